#include "editor/scenes/outline_changes.h"

#include "editor/documents/entity_keys.h"
#include "editor/documents/json_tree.h"
#include <retick/requests.h>

/// A patch leaves the values that it replaces in the expansion's memory.
#define MOST_PATCHES 50000
/// Beyond about this many entities, reading all again is quicker.
#define MOST_ENTITIES_PER_PATCH 1000

static const char *const no_names[] = {NULL};

static bool is_same_text(const char *a, const char *b) {
    return a == b || (a != NULL && b != NULL && strcmp(a, b) == 0);
}

static const rk_value *find_value(const rk_outline_node *node, const rk_type *type) {
    for (uint32_t i = 0; i < node->value_count; i++) {
        if (node->values[i].type->id == type->id) {
            return &node->values[i];
        }
    }
    return NULL;
}

static bool has_same_keys(json_t *a, const json_t *b) {
    bool is_same = json_object_size(a) == json_object_size(b);
    for (void *at = a != b ? json_object_iter(a) : NULL; is_same && at != NULL; at = json_object_iter_next(a, at)) {
        is_same = json_object_get(b, json_object_iter_key(at)) != NULL;
    }
    return is_same;
}

static uint32_t compare_written(const rk_outline_node *before, const rk_outline_node *after) {
    const json_t *old = before->instance != NULL ? before->instance->written : before->written;
    const json_t *new = after->instance != NULL ? after->instance->written : after->written;
    if (old == new) {
        return 0;
    }
    const char *key = after->handle != 0 ? "components" : "resources";
    json_t *old_values = json_object_get(before->written, key);
    json_t *new_values = json_object_get(after->written, key);
    const bool is_same = rk_json_is_same(old_values, new_values) &&
                         rk_json_is_same(json_object_get(old, "overrides"), json_object_get(new, "overrides"));
    return (is_same ? 0u : RK_OUTLINE_VALUES) | (has_same_keys(old_values, new_values) ? 0u : RK_OUTLINE_COMPONENTS);
}

static void compare_values(const rk_outline_node *before, const rk_outline_node *after, uint32_t flags,
                           rk_outline_changes *changes) {
    const char *names[2 * RK_MAX_COMPONENTS_PER_ENTITY + 2];
    size_t count = 0;
    for (uint32_t i = 0; i < after->value_count + before->value_count && count + 2 < RK_COUNT(names); i++) {
        const bool is_new = i < after->value_count;
        const rk_value *value = is_new ? &after->values[i] : &before->values[i - after->value_count];
        const rk_value *other = find_value(is_new ? before : after, value->type);
        if (other == NULL || (is_new && other->type != value->type)) {
            flags |= RK_OUTLINE_COMPONENTS;
        } else if (!is_new || value->data == other->data || memcmp(value->data, other->data, value->type->size) == 0) {
            continue;
        }
        flags |= RK_OUTLINE_VALUES;
        names[count++] = value->type->name;
        if (strcmp(value->type->name, "rk_parent") == 0) {
            names[count++] = "rk_transform";
        }
    }
    flags |= before->is_active != after->is_active ? RK_OUTLINE_STATE : 0u;
    if (flags != 0) {
        const char **kept = RK_ARENA_NEW(&changes->arena, const char *, count + 1);
        memcpy((void *)kept, (const void *)names, count * sizeof *names);
        rk_array_push(&changes->list, (rk_outline_change){after->handle, flags, kept});
    }
}

static void compare_nodes(const rk_outline_node *before, const rk_outline_node *after, rk_outline_changes *changes) {
    bool has_same_children = before->child_count == after->child_count;
    for (uint32_t i = 0; has_same_children && i < after->child_count; i++) {
        has_same_children = before->children[i]->handle == after->children[i]->handle;
    }
    uint32_t flags = compare_written(before, after);
    flags |= has_same_children ? 0u : RK_OUTLINE_CHILDREN;
    flags |= after->parent != NULL && before->parent->handle != after->parent->handle ? RK_OUTLINE_MOVED : 0u;
    flags |= is_same_text(before->name, after->name) ? 0u : RK_OUTLINE_RENAMED;
    flags |= before->is_local == after->is_local && is_same_text(before->prefab, after->prefab) ? 0u : RK_OUTLINE_STATE;
    compare_values(before, after, flags, changes);
}

/// Most nodes are where they were.
static const rk_outline_node *counterpart(const rk_expansion *in, size_t position, rk_handle handle) {
    const bool is_there = position < in->nodes.count && in->nodes.items[position].handle == handle;
    return is_there ? &in->nodes.items[position] : rk_expansion_find(in, handle);
}

void rk_outline_compare(const rk_expansion *before, const rk_expansion *after, rk_outline_changes *changes) {
    for (size_t i = 0; i < before->nodes.count; i++) {
        const rk_handle handle = before->nodes.items[i].handle;
        if (counterpart(after, i, handle) == NULL) {
            rk_array_push(&changes->list, (rk_outline_change){handle, RK_OUTLINE_REMOVED, no_names});
        }
    }
    compare_nodes(&before->top, &after->top, changes);
    for (size_t i = 0; i < after->nodes.count; i++) {
        const rk_outline_node *node = &after->nodes.items[i];
        const rk_outline_node *old = counterpart(before, i, node->handle);
        if (old != NULL) {
            compare_nodes(old, node, changes);
        } else {
            rk_array_push(&changes->list, (rk_outline_change){node->handle, RK_OUTLINE_ADDED, no_names});
        }
    }
}

typedef struct patch {
    rk_outline_node *node;
    json_t *written;
    rk_outline_node *read; ///< NULL if only what lies below it differs.
    size_t count;
} patch;

typedef RK_ARRAY(patch) patches;

static bool differs_only_in(json_t *a, json_t *b, const char *const *keys) {
    for (int turn = 0; turn < 2; turn++) {
        json_t *one = turn == 0 ? a : b;
        for (void *at = json_object_iter(one); at != NULL; at = json_object_iter_next(one, at)) {
            const char *key = json_object_iter_key(at);
            if (!rk_is_among(key, keys) && json_object_get(a, key) != json_object_get(b, key)) {
                return false;
            }
        }
    }
    return true;
}

static bool gather_patches(rk_expansion *expansion, const json_t *before, const json_t *after, patches *found) {
    if (before != after &&
        (!json_is_array(before) || !json_is_array(after) || json_array_size(before) != json_array_size(after))) {
        return false;
    }
    const size_t count = before != after ? json_array_size(after) : 0;
    for (size_t i = 0; i < count; i++) {
        json_t *old = json_array_get(before, i);
        json_t *new = json_array_get(after, i);
        if (old == new) {
            continue;
        }
        patch next = {rk_entity_key(new) != 0 ? rk_expansion_find(expansion, rk_entity_key(new)) : NULL, new};
        if (next.node == NULL || found->count == MOST_ENTITIES_PER_PATCH ||
            !differs_only_in(old, new, RK_STRINGS("components", "overrides", "children"))) {
            return false;
        }
        if (!differs_only_in(old, new, RK_STRINGS("children"))) {
            next.read = rk_expansion_read_again(expansion, next.node, new, &next.count);
            if (next.read == NULL) {
                return false;
            }
        }
        rk_array_push(found, next);
        if (!gather_patches(expansion, json_object_get(old, "children"), json_object_get(new, "children"), found)) {
            return false;
        }
    }
    return true;
}

static void apply_patch(const patch *change, rk_outline_changes *changes) {
    if (change->read != NULL) {
        change->read->written = change->written;
    }
    for (size_t i = 0; change->read != NULL && i < change->count; i++) {
        rk_outline_node *node = &change->node[i];
        const rk_outline_node *read = &change->read[i];
        compare_values(node, read, compare_written(node, read), changes);
        node->values = read->values;
        node->value_count = read->value_count;
        node->is_active = read->is_active;
    }
    change->node->written = change->written;
}

bool rk_outline_patch(rk_expansion *expansion, json_t *root, rk_outline_changes *changes) {
    patches found = {0};
    const bool fits = expansion->plan.kind == RK_PLAN_SCENE && expansion->patch_count < MOST_PATCHES &&
                      differs_only_in(expansion->root, root, RK_STRINGS("entities")) &&
                      gather_patches(expansion, json_object_get(expansion->root, "entities"),
                                     json_object_get(root, "entities"), &found);
    for (size_t i = 0; fits && i < found.count; i++) {
        apply_patch(&found.items[i], changes);
    }
    if (fits) {
        json_decref(expansion->root);
        expansion->root = expansion->top.written = json_incref(root);
    }
    rk_array_free(&found);
    return fits;
}

void rk_outline_changes_free(rk_outline_changes *changes) {
    rk_array_free(&changes->list);
    rk_arena_free(&changes->arena);
}
