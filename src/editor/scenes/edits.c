#include "editor/scenes/edits.h"

#include "editor/documents/entity_keys.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/property_parts.h"
#include "editor/scenes/references.h"

rk_handle rk_outline_create(rk_document *document, const char *name, rk_handle parent, rk_error *err) {
    return rk_outline_insert(document, json_pack("{ss*s{s{}}}", "name", name, "components", "rk_transform"), parent, 0,
                             err);
}

bool rk_outline_delete(rk_document *document, const rk_handle *entities, size_t count, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    rk_outline_node_list nodes = {0};
    const bool ok = rk_draft_find_topmost(&draft, entities, count, "deleted", false, &nodes);
    if (ok) {
        rk_draft_delete(&draft, &nodes);
    }
    rk_array_free(&nodes);
    return rk_draft_end(&draft, ok, "Delete", NULL);
}

bool rk_outline_replace(rk_document *document, rk_handle entity, json_t *written, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    const rk_outline_node *node = rk_draft_find_written(&draft, entity, "replaced");
    const bool ok =
        node != NULL && (json_is_object(written) ||
                         rk_draft_fail(&draft, RK_CODE_NOT_ENTITIES, "an entity is an object; write it in braces"));
    if (ok) {
        // As two prefabs, so that children which are still there keep their keys.
        json_t *earlier = json_pack("{sO}", "root", node->written);
        json_t *later = json_pack("{so}", "root", json_deep_copy(written));
        rk_document_take_keys(later, earlier, &document->last_key);
        json_t *object = rk_draft_object(&draft, node);
        json_object_clear(object);
        json_object_update(object, json_object_get(later, "root"));
        const char *const kept[] = {"parent", "children"};
        for (size_t i = 0; i < RK_COUNT(kept); i++) {
            if (json_object_get(object, kept[i]) == NULL) {
                json_object_set(object, kept[i], json_object_get(node->written, kept[i]));
            }
        }
        if (node->parent != node->container && json_object_get(object, "parent") == NULL) {
            json_object_set_new(object, "parent", rk_pin(node->parent->handle));
        }
        draft.is_structural = true;
        json_decref(earlier);
        json_decref(later);
    }
    json_decref(written);
    return rk_draft_end(&draft, ok, "Replace", NULL);
}

/// Other files may name a child of a prefab's root by its name. As its id, that goes on working.
static void keep_step(rk_draft *draft, const rk_outline_node *node) {
    const json_t *saved = json_object_get(json_object_get(draft->document->saved, "root"), "children");
    json_t *name = json_object_get(node->written, "name");
    for (size_t i = 0; i < json_array_size(saved) && json_object_get(node->written, "id") == NULL; i++) {
        const json_t *child = json_array_get(saved, i);
        if (rk_entity_key(child) == node->handle && json_equal(name, json_object_get(child, "name")) &&
            rk_expansion_resolve(draft->now, name) == node) {
            json_object_set(rk_draft_object(draft, node), "id", name);
        }
    }
}

static bool move_one(rk_draft *draft, const rk_outline_node *node, rk_draft_place place) {
    const rk_outline_node *around = place.holder;
    while (around->handle != 0 && around != node) {
        around = around->container;
    }
    if (around == node || rk_outline_is_within(place.parent, node)) {
        return rk_draft_fail(draft, RK_CODE_BAD_PLACE, "%s cannot go inside itself; choose a parent outside it",
                             rk_draft_title(draft, node));
    }
    rk_transform pose = rk_outline_pose(node);
    if (node->parent != place.parent) {
        pose = rk_pose_under(rk_outline_world_pose(place.parent), rk_outline_world_pose(node));
        keep_step(draft, node);
    }
    json_t *object = rk_draft_object(draft, node);
    const bool ok = rk_draft_unhook(draft, node, pose);
    if (place.parent != place.holder) {
        json_object_set_new(object, "parent", rk_pin(place.parent->handle));
    }
    if (node->is_local && !place.holder->is_local) {
        json_object_set_new(object, "local", json_true());
    } else if (!node->is_local && place.holder->is_local) {
        json_object_del(object, "local");
    }
    rk_draft_lift(draft, node);
    rk_draft_insert(draft, place, json_incref(object));
    return ok;
}

bool rk_outline_move(rk_document *document, const rk_handle *entities, size_t count, rk_handle parent, rk_handle before,
                     rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    rk_outline_node_list nodes = {0};
    rk_draft_place place = {0};
    bool ok = rk_draft_find_topmost(&draft, entities, count, "moved", false, &nodes) &&
              rk_draft_find_place(&draft, parent, before, &place);
    for (size_t i = 0; ok && i < nodes.count; i++) {
        ok = move_one(&draft, nodes.items[i], place);
    }
    rk_array_free(&nodes);
    return rk_draft_end(&draft, ok, "Move in the hierarchy", NULL);
}

static void set_member(json_t *object, const char *key, json_t *value) {
    if (value != NULL) {
        json_object_set_new(object, key, value);
    } else {
        json_object_del(object, key);
    }
}

bool rk_outline_rename(rk_document *document, rk_handle entity, const char *name, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    const rk_outline_node *node = rk_draft_find_written(&draft, entity, "renamed");
    const bool has_name = name != NULL && name[0] != '\0';
    json_t *text = has_name && node != NULL ? json_string(name) : NULL;
    const bool ok =
        node != NULL && (text != NULL || !has_name ||
                         rk_draft_fail(&draft, RK_CODE_NOT_ENTITIES, "the name is not UTF-8; type another"));
    if (ok && !json_equal(text, json_object_get(node->written, "name"))) {
        keep_step(&draft, node);
        set_member(rk_draft_object(&draft, node), "name", json_incref(text));
        draft.is_structural = true;
    }
    json_decref(text);
    return rk_draft_end(&draft, ok, "Rename", NULL);
}

static bool set_active(rk_draft *draft, const rk_outline_node *node, bool is_active) {
    const bool is_usual = is_active == (node->base == NULL || node->base->is_active);
    rk_draft_drop_overrides(draft, node, "active");
    if (rk_outline_is_part(node)) {
        return is_usual || rk_draft_add_override(draft, node, "active", json_boolean(is_active));
    }
    rk_draft_put(draft, node, "components", "rk_inactive", NULL);
    set_member(rk_draft_object(draft, node), "active", is_usual ? NULL : json_boolean(is_active));
    return true;
}

bool rk_outline_set_active(rk_document *document, const rk_handle *entities, size_t count, bool is_active,
                           rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const rk_outline_node *node = rk_draft_find(&draft, entities[i] != 0 ? entities[i] : UINT64_MAX);
        ok = node != NULL && set_active(&draft, node, is_active);
    }
    return rk_draft_end(&draft, ok, is_active ? "Activate" : "Deactivate", NULL);
}

bool rk_outline_set_local(rk_document *document, const rk_handle *entities, size_t count, bool is_local,
                          rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    draft.is_structural = true;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const rk_outline_node *node =
            rk_draft_find_written(&draft, entities[i], is_local ? "made local" : "made simulated");
        ok = node != NULL;
        if (ok && node->is_local != is_local) {
            // Under a local parent "false" is written out, so that the loader says why it cannot be.
            set_member(rk_draft_object(&draft, node), "local",
                       is_local || node->container->is_local ? json_boolean(is_local) : NULL);
        }
    }
    return rk_draft_end(&draft, ok, is_local ? "Make local" : "Make simulated", NULL);
}

static const char *group_of(const rk_outline_node *node) {
    return node->handle != 0 ? "components" : "resources";
}

static bool add_component(rk_draft *draft, rk_handle entity, const char *name) {
    const rk_outline_node *node = rk_draft_find(draft, entity);
    if (node == NULL || rk_outline_value(node, name) != NULL) {
        return node != NULL;
    }
    const rk_type *type = rk_editor_find_type(draft->document->editor, name);
    const rk_role role = type != NULL ? type->role : RK_ROLE_VALUE;
    if (entity != 0 ? role != RK_ROLE_COMPONENT && role != RK_ROLE_TAG
                    : role != RK_ROLE_RESOURCE || draft->document->kind != RK_DOCUMENT_SCENE) {
        return rk_draft_fail(draft, RK_CODE_NO_SUCH_PROPERTY, "'%s' is no %s; choose one, or declare it in a script",
                             name, entity != 0 ? "component or tag" : "resource that this document can have");
    }
    if (entity != 0 && rk_draft_find_written(draft, entity, "given a component") == NULL) {
        return false;
    }
    draft->is_structural |= node->value_count >= RK_MAX_COMPONENTS_PER_ENTITY;
    rk_draft_put(draft, node, group_of(node), name, json_object());
    return true;
}

bool rk_outline_add_component(rk_document *document, const rk_handle *entities, size_t count, const char *name,
                              rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_component(&draft, entities[i], name);
    }
    return rk_draft_end(&draft, ok, rk_arena_format(&draft.arena, "Add %s", name), NULL);
}

static bool remove_component(rk_draft *draft, const rk_outline_node *node, const char *name) {
    if (node->base != NULL && rk_is_among(name, rk_outline_components(node->base, &draft->arena))) {
        return rk_draft_fail(draft, RK_CODE_BELONGS_TO_PREFAB,
                             "%s has its %s from %s; remove it in the prefab, or unpack the instance",
                             rk_draft_title(draft, node), name, node->instance->prefab);
    }
    if (!rk_outline_is_part(node)) {
        rk_draft_put(draft, node, group_of(node), name, NULL);
        rk_draft_drop_overrides(draft, node, name);
    }
    return true;
}

bool rk_outline_remove_component(rk_document *document, const rk_handle *entities, size_t count, const char *name,
                                 rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const rk_outline_node *node = rk_draft_find(&draft, entities[i]);
        ok = node != NULL && remove_component(&draft, node, name);
    }
    return rk_draft_end(&draft, ok, rk_arena_format(&draft.arena, "Remove %s", name), NULL);
}
