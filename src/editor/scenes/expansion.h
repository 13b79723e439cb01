#pragma once
#include "editor/documents/documents.h"
#include "editor/scenes/outline.h"
#include "runtime/scene_plan.h"

/// One tree of a scene or a prefab, as the engine plans it. It has all that could be read, whatever is wrong with it.
typedef struct rk_expansion {
    rk_editor *editor;
    json_t *root;
    uint64_t asset_id; ///< For a prefab, of its file.
    rk_outline_node top;
    RK_ARRAY(rk_outline_node) nodes; ///< By the plan's positions.
    rk_map by_handle;
    rk_map uses; ///< The ids of the prefabs inside it, at any depth.
    rk_problems problems;
    uint32_t fault_count; ///< Of the problems that no edit may add to.
    rk_error last_fault;
    bool has_circle;
    size_t patch_count;

    rk_scene_plan plan;
    rk_map names;
    rk_prefab prefab; ///< For a prefab: what instances are made of.
} rk_expansion;

typedef struct rk_expansion_desc {
    json_t *root; ///< With entity keys. A reference is taken.
    rk_document_kind kind;
    const char *path;         ///< From the project's folder.
    rk_json_document *source; ///< That `root` was read from, for positions. May be NULL, as may the next.
    rk_report *report;        ///< Gets every problem, repeated ones too.
} rk_expansion_desc;

rk_expansion *rk_expand(rk_editor *editor, const rk_expansion_desc *desc);
/// NULL is fine.
void rk_expansion_destroy(rk_expansion *expansion);

rk_outline_node *rk_expansion_find(const rk_expansion *expansion, rk_handle handle);
/// The entity that an id, a name or a path means. NULL unless there is exactly one.
rk_outline_node *rk_expansion_resolve(rk_expansion *expansion, const json_t *label);
/// In a prefab: the steps from its root to a node, each ending with a slash. NULL if none lead there.
const char *rk_expansion_steps(const rk_expansion *prefab, const rk_outline_node *node, rk_arena *arena);
/// In a prefab: the node that an override's steps lead to, or NULL. `path` gets what follows them.
const rk_outline_node *rk_expansion_follow(const rk_expansion *prefab, const char *key, const char **path);
/// The handle that the entity `inner` of a prefab has in an instance.
rk_handle rk_part_handle(const rk_expansion *prefab, rk_handle instance, rk_handle inner);

/// Reads one written entity again, with its parts, from an object that differs only in its components and overrides.
/// Returns them, in `expansion`'s memory, or NULL if the change may reach further than that.
rk_outline_node *rk_expansion_read_again(rk_expansion *expansion, const rk_outline_node *node, json_t *written,
                                         size_t *count);

/// Replaces each `rk_entity` of a value, as its eight bytes.
void rk_value_map_entities(const rk_layout *layout, uint8_t *bytes, uint64_t (*map)(const void *user, uint64_t bits),
                           const void *user);

RK_INLINE rk_entity rk_entity_of_bits(uint64_t bits) {
    return (rk_entity){(uint32_t)bits, (uint32_t)(bits >> 32)};
}
