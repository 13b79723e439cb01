#pragma once
#include "ecs/state.h"

/// What diff.c learns of two states before it looks at single entities.
typedef struct rk_pairing {
    const rk_layout **twins; ///< By the first side's layout index: the second's of that name, or NULL.
    bool has_same_types;
    uint32_t index_count; ///< Of the side that has more.
    bool *is_suspect;     ///< By entity index. Any other has the same components and values on both sides.
} rk_pairing;

rk_pairing rk_pairing_make(const rk_state *first, const rk_state *second);
void rk_pairing_free(rk_pairing *pairing);

/// Whether the same bytes mean the same in both.
bool rk_layouts_are_alike(const rk_layout *a, const rk_layout *b);
/// Whether both strips, whose columns are alike, are sure to have the same RK_BLOCK_ROWS rows from `first_row` on.
bool rk_blocks_are_same(const rk_strip *a, const rk_strip *b, uint32_t first_row);
