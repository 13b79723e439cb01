#include "editor/scenes/draft.h"

#include "base/hash.h"
#include "editor/documents/entity_keys.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/references.h"
#include <stdarg.h>
#include <stdio.h>

rk_draft rk_draft_of(rk_expansion *expansion, rk_error *err) {
    return (rk_draft){.now = expansion, .err = err, .owned = json_array()};
}

rk_draft rk_draft_begin(rk_document *document, rk_error *err) {
    rk_draft draft = rk_draft_of(rk_outline_expansion(document), err);
    draft.document = document;
    return draft;
}

void rk_draft_free(rk_draft *draft) {
    rk_expansion_destroy(draft->pasted);
    rk_map_free(&draft->successors);
    rk_map_free(&draft->replaced);
    rk_map_free(&draft->removed);
    rk_map_free(&draft->inserted);
    rk_map_free(&draft->receivers);
    json_decref(draft->top);
    json_decref(draft->owned);
    rk_arena_free(&draft->arena);
}

bool rk_draft_fail(const rk_draft *draft, uint32_t code, const char *format, ...) {
    char message[sizeof draft->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return rk_fail(draft->err, code, (rk_place){draft->document != NULL ? draft->document->path : NULL}, "%s", message);
}

const char *rk_draft_title(rk_draft *draft, const rk_outline_node *node) {
    return node->name != NULL ? rk_arena_format(&draft->arena, "'%s'", node->name) : "the entity";
}

const rk_outline_node *rk_draft_find(rk_draft *draft, rk_handle handle) {
    const rk_outline_node *node = draft->now != NULL ? rk_expansion_find(draft->now, handle) : NULL;
    if (node == NULL) {
        rk_draft_fail(draft, RK_CODE_NO_SUCH_ENTITY, "there is no such entity; choose one of an open scene or prefab");
    }
    return node;
}

const rk_outline_node *rk_draft_find_written(rk_draft *draft, rk_handle handle, const char *verb) {
    const rk_outline_node *node = rk_draft_find(draft, handle != 0 ? handle : UINT64_MAX);
    if (node != NULL && rk_outline_is_part(node)) {
        rk_draft_fail(
            draft, RK_CODE_BELONGS_TO_PREFAB,
            "%s is a part of an instance of %s, so it cannot be %s here; open the prefab, or unpack the instance",
            rk_draft_title(draft, node), node->instance->prefab, verb);
        return NULL;
    }
    return node;
}

static bool is_in_prefab(const rk_draft *draft) {
    return draft->now->plan.kind == RK_PLAN_PREFAB;
}

bool rk_draft_find_topmost(rk_draft *draft, const rk_handle *entities, size_t count, const char *verb, bool takes_root,
                           rk_outline_node_list *nodes) {
    rk_map named = {0};
    bool ok = rk_draft_find(draft, 0) != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = rk_draft_find(draft, entities[i] != 0 ? entities[i] : UINT64_MAX) != NULL;
        rk_map_put(&named, entities[i], 0);
    }
    for (size_t i = 0; ok && i < draft->now->nodes.count; i++) {
        const rk_outline_node *node = &draft->now->nodes.items[i];
        const rk_outline_node *above = rk_map_get(&named, node->handle, NULL) ? node->parent : node;
        while (above != node && above != NULL && !rk_map_get(&named, above->handle, NULL)) {
            above = above->parent;
        }
        if (above == NULL) {
            rk_array_push(nodes, node);
            ok = rk_draft_find_written(draft, node->handle, verb) != NULL &&
                 (takes_root || i > 0 || !is_in_prefab(draft) ||
                  rk_draft_fail(draft, RK_CODE_BAD_PLACE,
                                "a prefab has one root, which cannot be %s; choose another entity", verb));
        }
    }
    rk_map_free(&named);
    return ok;
}

static const char *list_key(const rk_outline_node *holder) {
    return holder->handle != 0 ? "children" : "entities";
}

bool rk_draft_find_place(rk_draft *draft, rk_handle parent, rk_handle before, rk_draft_place *place) {
    const rk_outline_node *node = rk_draft_find(draft, parent);
    if (node == NULL) {
        return false;
    }
    if (parent == 0 && is_in_prefab(draft)) {
        if (draft->now->nodes.count == 0) {
            return rk_draft_fail(draft, RK_CODE_BAD_PLACE, "this prefab has no \"root\"; give it one in a text editor");
        }
        node = draft->now->nodes.items;
    }
    *place = (rk_draft_place){node, rk_outline_is_part(node) ? node->instance : node};
    const json_t *list = json_object_get(place->holder->written, list_key(place->holder));
    if (list != NULL && !json_is_array(list)) {
        return rk_draft_fail(draft, RK_CODE_BAD_PLACE, "\"%s\" is not a list there; correct that in a text editor",
                             list_key(place->holder));
    }
    bool is_past = false;
    for (uint32_t i = 0; i < node->child_count && place->anchor == 0; i++) {
        is_past |= node->children[i]->handle == before;
        place->anchor = is_past && node->children[i]->container == place->holder ? node->children[i]->handle : 0;
    }
    return true;
}

static json_t *look_up(const rk_map *map, uint64_t key) {
    uint64_t address = 0;
    return map->count > 0 && rk_map_get(map, key, &address) ? (json_t *)(uintptr_t)address : NULL;
}

static json_t *keep(rk_draft *draft, rk_map *map, uint64_t key, json_t *value) {
    json_array_append_new(draft->owned, value);
    rk_map_put(map, key, (uintptr_t)value);
    return value;
}

static json_t *root_of(const rk_draft *draft) {
    return draft->now != NULL ? draft->now->root : draft->document->root;
}

json_t *rk_draft_object(rk_draft *draft, const rk_outline_node *node) {
    if (node == NULL || node->handle == 0) {
        draft->top = draft->top != NULL ? draft->top : json_copy(root_of(draft));
        return draft->top;
    }
    json_t *copy = look_up(&draft->replaced, node->handle);
    return copy != NULL ? copy : keep(draft, &draft->replaced, node->handle, json_copy(node->written));
}

void rk_draft_put(rk_draft *draft, const rk_outline_node *node, const char *group, const char *key, json_t *value) {
    json_t *object = rk_draft_object(draft, node);
    json_t *old = json_object_get(object, group);
    if (value == NULL && json_object_get(old, key) == NULL) {
        return;
    }
    json_t *members = json_is_object(old) ? json_copy(old) : json_object();
    if (value != NULL) {
        json_object_set_new(members, key, value);
    } else {
        json_object_del(members, key);
    }
    json_object_set_new(object, group, members);
    if (json_object_size(members) == 0) {
        json_object_del(object, group);
    }
}

static uint64_t gap_key(rk_handle holder, rk_handle anchor, bool is_after) {
    return rk_hash_combine(holder, anchor << 1 | is_after);
}

void rk_draft_insert(rk_draft *draft, rk_draft_place place, json_t *entity) {
    const uint64_t key = gap_key(place.holder->handle, place.anchor, place.is_after);
    json_t *gap = look_up(&draft->inserted, key);
    json_array_append_new(gap != NULL ? gap : keep(draft, &draft->inserted, key, json_array()), entity);
    rk_map_put(&draft->receivers, place.holder->handle, 0);
    draft->is_structural = true;
}

void rk_draft_lift(rk_draft *draft, const rk_outline_node *node) {
    rk_map_put(&draft->removed, node->handle, 0);
    draft->is_structural = true;
}

static void lift_family(rk_draft *draft, const rk_outline_node *node) {
    rk_draft_lift(draft, node);
    for (uint32_t i = 0; i < node->child_count; i++) {
        lift_family(draft, node->children[i]);
    }
}

void rk_draft_delete(rk_draft *draft, const rk_outline_node_list *nodes) {
    for (size_t i = 0; i < nodes->count; i++) {
        lift_family(draft, nodes->items[i]);
    }
    // One that is written inside them but names another parent lives on.
    const rk_outline_node *refuge = is_in_prefab(draft) ? draft->now->nodes.items : &draft->now->top;
    for (size_t i = 0; i < draft->now->nodes.count; i++) {
        const rk_outline_node *node = &draft->now->nodes.items[i];
        if (node->container != node->parent && node->container != NULL &&
            rk_map_get(&draft->removed, node->container->handle, NULL) &&
            !rk_map_get(&draft->removed, node->handle, NULL)) {
            rk_draft_insert(draft, (rk_draft_place){refuge, refuge}, json_incref(node->written));
        }
    }
}

static json_t *rewrite(rk_draft *draft, json_t *object, rk_handle handle, const char *key);

static json_t *rewrite_entity(rk_draft *draft, json_t *entity, rk_handle handle) {
    json_t *copy = look_up(&draft->replaced, handle);
    return handle != 0 ? rewrite(draft, copy != NULL ? copy : entity, handle, "children") : json_incref(entity);
}

static void fill_gap(rk_draft *draft, uint64_t key, json_t *list) {
    const json_t *gap = look_up(&draft->inserted, key);
    for (size_t i = 0; i < json_array_size(gap); i++) {
        json_t *entity = json_array_get(gap, i);
        json_array_append_new(list, rewrite_entity(draft, entity, rk_entity_key(entity)));
    }
}

/// Returns a new reference to `object`, or to a copy if its list `key` has changed.
static json_t *rewrite(rk_draft *draft, json_t *object, rk_handle handle, const char *key) {
    const json_t *old = json_object_get(object, key);
    const bool receives = draft->receivers.count > 0 && rk_map_get(&draft->receivers, handle, NULL);
    if (json_array_size(old) == 0 && !receives) {
        return json_incref(object);
    }
    json_t *list = json_array();
    bool differs = receives;
    for (size_t i = 0; i < json_array_size(old); i++) {
        json_t *item = json_array_get(old, i);
        const rk_handle child = rk_entity_key(item);
        if (receives && child != 0) {
            fill_gap(draft, gap_key(handle, child, false), list);
        }
        json_t *next = rk_map_get(&draft->removed, child, NULL) ? NULL : rewrite_entity(draft, item, child);
        differs |= next != item;
        json_array_append_new(list, next);
        if (receives && child != 0) {
            fill_gap(draft, gap_key(handle, child, true), list);
        }
    }
    fill_gap(draft, gap_key(handle, 0, false), list);
    json_t *result = differs ? json_copy(object) : json_incref(object);
    if (differs && json_array_size(list) == 0 && handle != 0) {
        json_object_del(result, key);
    } else if (differs) {
        json_object_set(result, key, list);
    }
    json_decref(list);
    return result;
}

json_t *rk_draft_tree(rk_draft *draft) {
    json_t *root = draft->top != NULL ? draft->top : root_of(draft);
    if (draft->now == NULL) {
        return json_incref(root);
    }
    if (!is_in_prefab(draft)) {
        return rewrite(draft, root, 0, "entities");
    }
    json_t *entity = json_object_get(root, "root");
    json_t *tree = json_copy(root);
    json_object_set_new(tree, "root", rewrite_entity(draft, entity, rk_entity_key(entity)));
    return tree;
}

static bool is_sound(const rk_draft *draft, const rk_expansion *after) {
    if (after->has_circle && !draft->now->has_circle) {
        return rk_draft_fail(draft, RK_CODE_PREFAB_EDIT,
                             "the prefab would contain itself; choose another to put into it");
    }
    return after->fault_count <= draft->now->fault_count ||
           rk_draft_fail(draft, after->last_fault.code, "%s", after->last_fault.message);
}

bool rk_draft_end(rk_draft *draft, bool ok, const char *label, const char *merge_key) {
    rk_document *document = draft->document;
    json_t *root = ok ? rk_draft_tree(draft) : NULL;
    if (ok && draft->is_structural && draft->now != NULL) {
        rk_expansion *after =
            rk_expand_mended(draft, &(rk_expansion_desc){root, document->kind, document->path}, false);
        json_decref(root);
        ok = after != NULL && is_sound(draft, after);
        root = ok ? json_incref(after->root) : NULL;
        rk_outline_expect(document, after);
    }
    if (ok) {
        rk_document_replace(document, root, label, merge_key);
    }
    if (draft->is_structural && draft->now != NULL) {
        rk_outline_expect(document, NULL);
    }
    rk_draft_free(draft);
    return ok;
}
