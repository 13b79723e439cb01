#pragma once
#include "editor/scenes/draft.h"
#include "editor/scenes/value_json.h"

// What the reading and the writing of properties share, with each other and with other edits.

/// A property of one entity.
typedef struct rk_property {
    const rk_outline_node *node; ///< NULL in a .data document.
    const char *path;
    const rk_json_step *steps; ///< Those inside its component, resource or data.
    size_t step_count;
    rk_value_spot whole, spot;
} rk_property;

/// Fails with the draft's error. An entity counts as having an `rk_transform` if it `assumes_pose`.
bool rk_property_find(rk_draft *draft, rk_handle entity, const char *path, bool assumes_pose, rk_property *property);
/// Its value, or what resetting would make that. Each returns a new reference, with handles.
json_t *rk_spot_json(const rk_draft *draft, rk_value_spot spot);
json_t *rk_property_base_value(rk_draft *draft, const rk_property *property);

/// Whether `path` is `outer` or lies inside it.
bool rk_path_is_within(const char *path, const char *outer);
/// What follows the steps in the key of an override, if that is for this node of an instance. Otherwise NULL.
const char *rk_override_path(const rk_outline_node *node, const char *key);

// property_writing.c

/// Takes `value`, which is valid and has pins, or is NULL to reset it.
bool rk_draft_set(rk_draft *draft, const rk_property *property, json_t *value);
/// Relative to its parent. Unless it `writes_all`, fields that are right already are left alone.
bool rk_draft_set_pose(rk_draft *draft, const rk_outline_node *node, rk_transform pose, bool writes_all);
/// Removes a node's overrides of `path` and of all inside it.
void rk_draft_drop_overrides(rk_draft *draft, const rk_outline_node *node, const char *path);
/// Takes `value`. Fails if no steps lead to the node.
bool rk_draft_add_override(rk_draft *draft, const rk_outline_node *node, const char *path, json_t *value);
/// Takes away however a written entity names its parent, and writes that pose as its `rk_transform`.
bool rk_draft_unhook(rk_draft *draft, const rk_outline_node *node, rk_transform pose);
