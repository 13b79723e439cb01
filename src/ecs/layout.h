#pragma once
#include "base/memory.h"
#include <retick/entity.h>
#include <retick/reflect.h>

/// A run of scalars inside a struct: one field, or a whole array of numbers, enums, entities or asset references.
/// Leaves cover every value and no padding, so hashes, snapshots and comparisons all go by them.
typedef struct rk_leaf {
    const char *path;    ///< "position.x", "slots[2].count".
    const rk_type *type; ///< Of one scalar.
    uint32_t offset;     ///< From the start of the struct.
    uint32_t count;
} rk_leaf;

/// The part of a struct that is stored as one column.
typedef struct rk_column {
    uint32_t offset, size;
    const rk_leaf *leaves;
    uint32_t leaf_count;
    uint32_t packed_size; ///< Without padding.
    bool has_floats, only_floats, has_entities;
} rk_column;

/// How one type is stored.
typedef struct rk_layout {
    const rk_type *type;
    uint32_t index; ///< Its place among the world's types, which are sorted by name.
    const rk_column *columns;
    const rk_leaf *leaves;
    uint32_t column_count, leaf_count;
    bool has_entities;
    const uint8_t *defaults;
    // A registry fills in these. Each is NULL where the type has no such badge, or is no badge.
    const struct rk_layout *disabled, *running, *dormant;
    const struct rk_layout *subject;
} rk_layout;

/// Plain temporal, static and volatile components get a column per field, as <retick/module.h> defines. Anything else
/// with data is one column of whole structs. `arena` owns what the result points to.
rk_layout rk_layout_of(rk_arena *arena, const rk_type *type);

/// Returns NULL if there is no such leaf.
const rk_leaf *rk_layout_find_leaf(const rk_layout *layout, const char *path);

/// Columns of plain `uint32_t`, such as the halves of entity ids.
extern const rk_column rk_column_of_uint32;
extern const rk_type rk_type_of_uint32;

/// Where a leaf starts inside one row of its column.
RK_INLINE uint32_t rk_leaf_offset_in(const rk_column *column, const rk_leaf *leaf) {
    return leaf->offset - column->offset;
}

/// False for static and cold components, which are written only when added.
RK_INLINE bool rk_layout_is_writable(const rk_layout *layout) {
    return layout->type->tier == RK_TIER_TEMPORAL || layout->type->tier == RK_TIER_VOLATILE;
}
