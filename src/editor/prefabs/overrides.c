#include "editor/prefabs/prefabs.h"

#include "editor/prefabs/instances.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/edits.h"
#include "editor/scenes/properties.h"
#include "editor/scenes/property_parts.h"
#include "editor/scenes/references.h"

#define ACTIVE "active"

typedef struct listing {
    rk_document *document;
    rk_arena *arena;
    RK_ARRAY(rk_override) found;
} listing;

static bool is_added(const rk_outline_node *node, const char *path) {
    return rk_outline_value(node, path) != NULL && rk_outline_value(node->base, path) == NULL;
}

bool rk_prefab_is_placement(const rk_outline_node *node, const char *path) {
    return node == node->instance &&
           (rk_path_is_within(path, "rk_transform.position") || rk_path_is_within(path, "rk_parent"));
}

static void list_one(listing *work, const rk_outline_node *node, const char *path) {
    rk_property_info info;
    if ((strcmp(path, ACTIVE) != 0 && !rk_property_describe(work->document, node->handle, path, &info)) ||
        rk_prefab_is_placement(node, path)) {
        return;
    }
    for (size_t i = 0; i < work->found.count; i++) {
        if (work->found.items[i].entity == node->handle && rk_path_is_within(path, work->found.items[i].path)) {
            return;
        }
    }
    rk_array_push(&work->found, (rk_override){node->handle, rk_arena_string(work->arena, path)});
}

static void list_written(listing *work, const rk_outline_node *node, const char *path, json_t *value) {
    if (!json_is_object(value) || is_added(node, path)) {
        list_one(work, node, path);
        return;
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        list_one(work, node, rk_arena_format(work->arena, "%s.%s", path, json_object_iter_key(at)));
    }
}

const rk_override *rk_prefab_overrides(rk_document *document, rk_handle instance, rk_arena *arena, size_t *count) {
    const rk_outline_node *node = rk_outline_find(document, instance);
    const rk_outline_node *root = node != NULL ? node->instance : NULL;
    const json_t *written = root != NULL ? root->written : NULL;
    listing work = {document, arena};
    if (root != NULL && json_object_get(written, ACTIVE) != NULL) {
        list_one(&work, root, ACTIVE);
    }
    json_t *components = json_object_get(written, "components");
    for (void *at = json_object_iter(components); root != NULL && at != NULL;
         at = json_object_iter_next(components, at)) {
        list_written(&work, root, json_object_iter_key(at), json_object_iter_value(at));
    }
    json_t *overrides = json_object_get(written, "overrides");
    for (void *at = json_object_iter(overrides); root != NULL && at != NULL;
         at = json_object_iter_next(overrides, at)) {
        const char *path = NULL;
        const rk_outline_node *base = rk_expansion_follow(root->expanded, json_object_iter_key(at), &path);
        if (base != NULL) {
            list_written(&work, root + (base - root->base), path, json_object_iter_value(at));
        }
    }
    rk_override *list = RK_ARENA_NEW(arena, rk_override, work.found.count + 1);
    for (size_t i = 0; i < work.found.count; i++) {
        list[i] = work.found.items[i];
    }
    *count = work.found.count;
    rk_array_free(&work.found);
    return list;
}

/// Those that a call is about. NULL, with the draft's error, if the entity is in no instance.
static const rk_override *choose(rk_draft *draft, rk_handle entity, const char *path, size_t *count) {
    *count = 0;
    if (rk_draft_find_instance(draft, entity) == NULL) {
        return NULL;
    }
    if (path == NULL) {
        return rk_prefab_overrides(draft->document, entity, &draft->arena, count);
    }
    rk_override *one = RK_ARENA_NEW(&draft->arena, rk_override, 1);
    *one = (rk_override){entity, path};
    *count = 1;
    return one;
}

static bool revert_all(rk_document *document, const rk_override *list, size_t count, rk_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const rk_outline_node *node = rk_outline_find(document, list[i].entity);
        rk_property_info info;
        if (strcmp(list[i].path, ACTIVE) == 0) {
            ok = rk_outline_set_active(document, &list[i].entity, 1, node->base->is_active, err);
        } else if (is_added(node, list[i].path)) {
            ok = rk_outline_remove_component(document, &list[i].entity, 1, list[i].path, err);
        } else if (i == 0 || rk_property_describe(document, list[i].entity, list[i].path, &info)) {
            ok = rk_property_set(document, &list[i].entity, 1, list[i].path, NULL, err);
        }
    }
    return ok;
}

static bool end_step(rk_editor *editor, bool ok) {
    (ok ? rk_editor_commit : rk_editor_cancel)(editor);
    return ok;
}

bool rk_prefab_revert(rk_document *document, rk_handle entity, const char *path, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    size_t count = 0;
    const rk_override *list = choose(&draft, entity, path, &count);
    rk_editor_begin(document->editor, "Revert to prefab");
    const bool ok = end_step(document->editor, list != NULL && revert_all(document, list, count, err));
    rk_draft_free(&draft);
    return ok;
}

/// An override in the terms of the prefab's document.
typedef struct transfer {
    rk_handle entity;
    const char *path, *component;
    json_t *value;
} transfer;

typedef struct translating {
    rk_draft *draft;
    const rk_outline_node *instance;
    bool leads_outside;
} translating;

static json_t *translate(void *user, json_t *reference) {
    translating *work = user;
    const rk_outline_node *target = rk_expansion_find(work->draft->now, (rk_handle)json_integer_value(reference));
    const bool is_inside = target != NULL && target->instance == work->instance;
    work->leads_outside |= !is_inside;
    return is_inside ? json_integer((json_int_t)target->base->handle) : json_null();
}

static bool prepare(rk_draft *draft, rk_override override, transfer *result) {
    const rk_outline_node *node = rk_expansion_find(draft->now, override.entity);
    *result = (transfer){node->base->handle, override.path};
    if (strcmp(override.path, ACTIVE) == 0) {
        result->value = json_boolean(node->is_active);
        return true;
    }
    rk_property property;
    if (!rk_property_find(draft, override.entity, override.path, false, &property)) {
        return false;
    }
    const rk_value_spot spot = property.spot;
    json_t *value = is_added(node, override.path)
                        ? rk_value_json_brief((rk_value_origin){draft->now->plan.catalog}, spot.type, spot.bytes)
                        : rk_spot_json(draft, spot);
    translating work = {draft, node->instance};
    result->component = property.whole.type->name;
    result->value = rk_json_map_references(spot.type, value, translate, &work);
    json_decref(value);
    return !work.leads_outside ||
           rk_draft_fail(draft, RK_CODE_PREFAB_EDIT,
                         "'%s' refers to an entity outside the instance, which a prefab cannot; leave it an override",
                         override.path);
}

static bool carry_out(rk_document *prefab, const transfer *change, rk_error *err) {
    if (change->component == NULL) {
        return rk_outline_set_active(prefab, &change->entity, 1, json_is_true(change->value), err);
    }
    return rk_outline_add_component(prefab, &change->entity, 1, change->component, err) &&
           rk_property_set(prefab, &change->entity, 1, change->path, json_incref(change->value), err);
}

bool rk_prefab_apply(rk_document *document, rk_handle entity, const char *path, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    const rk_outline_node *instance = rk_draft_find_instance(&draft, entity);
    rk_document *prefab = instance != NULL ? rk_prefab_open(document, instance->handle, err) : NULL;
    // Opening it has had the instance made anew.
    draft.now = rk_outline_expansion(document);
    size_t count = 0;
    const rk_override *list = prefab != NULL ? choose(&draft, entity, path, &count) : NULL;
    transfer *transfers = RK_ARENA_NEW(&draft.arena, transfer, count + 1);
    rk_override *moved = RK_ARENA_NEW(&draft.arena, rk_override, count + 1);
    size_t moved_count = 0;
    bool ok = list != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        // Of all of them, those that cannot go stay overrides.
        if (prepare(&draft, list[i], &transfers[moved_count])) {
            moved[moved_count++] = list[i];
        } else {
            json_decref(transfers[moved_count].value);
            ok = path == NULL;
        }
    }
    rk_editor_begin(document->editor, "Apply to prefab");
    // This document first, so that undoing shows it rather than the prefab.
    ok = ok && revert_all(document, moved, moved_count, err);
    for (size_t i = 0; i < moved_count; i++) {
        ok = ok && carry_out(prefab, &transfers[i], err);
        json_decref(transfers[i].value);
    }
    rk_draft_free(&draft);
    return end_step(document->editor, ok);
}
