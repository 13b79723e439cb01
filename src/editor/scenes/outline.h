#pragma once
#include "assets/problems.h"
#include "base/array.h"
#include "base/memory.h"
#include <retick/editor/scenes.h>
#include <retick/reflect.h>
#include <retick/transform.h>

// What a scene or a prefab document comes to, with its instances expanded, as the engine's own loader reads it.

typedef RK_ARRAY(rk_handle) rk_handles;

/// An entity. It lasts until any document, the catalog or the edit game next changes: keep its handle instead.
typedef struct rk_outline_node {
    rk_handle handle;
    const char *name; ///< May be NULL.
    /// The document's own node for one at the top, and NULL for that. However it is written, it is never in a circle.
    struct rk_outline_node *parent;
    struct rk_outline_node **children;
    uint32_t child_count;
    bool is_active, is_local;

    json_t *written;    ///< Its object in the document. NULL for a part of an instance.
    const char *prefab; ///< For an instance, even one that is a part: its prefab's path from `assets/`. Otherwise NULL.
    /// For a part, the instance that is written in this document. For that, itself. Otherwise NULL.
    struct rk_outline_node *instance;
    const struct rk_outline_node *base;  ///< With `instance`: what it is in that one's prefab.
    const struct rk_expansion *expanded; ///< With `instance`: that prefab.
    /// The node among whose "children" it is written, which "parent" or an `rk_parent` may overrule.
    struct rk_outline_node *container;

    /// As it would be spawned, but with a handle in each `rk_entity`. `data` is NULL only for tags.
    rk_value *values;
    uint32_t value_count;
} rk_outline_node;

void rk_editor_add_outlines(rk_editor *editor);

/// NULL if it is gone, or if the document is no scene or prefab. The handle 0 gives the document's own node.
const rk_outline_node *rk_outline_find(rk_document *document, rk_handle entity);
/// All but that one, in the order of their spawning.
const rk_outline_node *rk_outline_nodes(rk_document *document, size_t *count);
/// What is wrong with it now, without positions. Each has been said in the Console once, with its position.
const rk_problems *rk_outline_problems(rk_document *document);

RK_INLINE bool rk_outline_is_part(const rk_outline_node *node) {
    return node->written == NULL;
}

/// Whether it is `ancestor` or lies below it.
bool rk_outline_is_within(const rk_outline_node *node, const rk_outline_node *ancestor);
/// NULL if it has no such component.
const rk_value *rk_outline_value(const rk_outline_node *node, const char *type_name);
/// The names of the components to show, or of the resources that are written, in `arena`. It ends with NULL. Unknown
/// ones, which `rk_editor_find_type` does not find, come last. What stands for its parent or for `is_active` is left
/// out.
const char *const *rk_outline_components(const rk_outline_node *node, rk_arena *arena);
/// Relative to its parent.
rk_transform rk_outline_pose(const rk_outline_node *node);
rk_transform rk_outline_world_pose(const rk_outline_node *node);
/// The pose that is at `world_pose` under a parent that is at `above`.
rk_transform rk_pose_under(rk_transform above, rk_transform world_pose);

typedef enum rk_outline_flag {
    RK_OUTLINE_ADDED = 1 << 0, ///< Each entity that comes or goes has a change of its own, with no other flag.
    RK_OUTLINE_REMOVED = 1 << 1,
    RK_OUTLINE_MOVED = 1 << 2,    ///< It has another parent.
    RK_OUTLINE_CHILDREN = 1 << 3, ///< It has other children, or has them in another order.
    RK_OUTLINE_RENAMED = 1 << 4,
    RK_OUTLINE_STATE = 1 << 5,      ///< Whether it is active, local, hidden, locked or an instance.
    RK_OUTLINE_COMPONENTS = 1 << 6, ///< Which it has, or their types.
    RK_OUTLINE_VALUES = 1 << 7,     ///< Values, or which of them are overridden.
} rk_outline_flag;

typedef struct rk_outline_change {
    rk_handle entity;
    uint32_t flags;
    /// The known ones that have come, gone or changed. It ends with NULL. A child's pose counts as `rk_transform`.
    const char *const *components;
} rk_outline_change;

/// After an edit, an undo, a reload, or a change of a prefab or of the types. Removals come first. The edit world and
/// the selection have followed before handlers of priority 0 run. A handler must not edit.
RK_EVENT(rk_outline_changed, {
    rk_document *document;
    const rk_outline_change *changes;
    size_t count;
});

// For the rest of the model.

/// NULL if the document is no scene or prefab.
struct rk_expansion *rk_outline_expansion(rk_document *document);
/// Takes the expansion of a tree that the document is about to get, so that it need not be made again.
void rk_outline_expect(rk_document *document, struct rk_expansion *next);
