#pragma once
#include "editor/documents/json_tree.h"
#include "editor/scenes/expansion.h"

/// A value, or a part of one.
typedef struct rk_value_spot {
    const rk_type *type;
    const uint8_t *bytes; ///< NULL to go by the type alone.
    const rk_field *field;
} rk_value_spot;

/// NULL unless it is an array, a list or a bounded list.
const rk_type *rk_item_type(const rk_type *type);
const uint8_t *rk_default_bytes(const rk_type *type, rk_arena *arena);
/// Returns false if there is no such field or item. With an `arena`, an item past the end is one with its defaults.
bool rk_spot_enter(rk_value_spot *spot, rk_json_step step, rk_arena *arena);

/// Whose handles a value has.
typedef struct rk_value_origin {
    const rk_catalog *catalog;
    const rk_outline_node *instance; ///< For a value of this one's prefab, so that they become those of its parts.
} rk_value_origin;

/// As a document would have it, with every field, and with handles for entities.
json_t *rk_value_json(rk_value_origin origin, const rk_type *type, const uint8_t *bytes);
/// The same for a whole component, without the fields that have their defaults.
json_t *rk_value_json_brief(rk_value_origin origin, const rk_type *type, const uint8_t *bytes);
