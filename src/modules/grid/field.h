#pragma once
#include "ecs/state.h"
#include "modules/grid/field_banks.h"
#include <retick/flow_fields.h>

// A flow field is spread in scratch memory, stored in pages, and read from a flat copy of those, which a vectorised
// loop can index. It lies on the cells of the solid bits, carried on to wherever the maps reach.

enum {
    RK_FIELD_SIDE = 1 << RK_FLOW_BLOCK_SHIFT_,
    RK_FIELD_BLOCK = RK_FIELD_SIDE * RK_FIELD_SIDE,
    RK_FIELD_MOST_BLOCKS = 1024,
    /// In blocks, along each axis.
    RK_FIELD_MOST_SPAN = 1024,
    /// How far from the origin a block may lie. Positions that are too far out to place come beyond it.
    RK_FIELD_REACH = (RK_FLOW_REACH_ >> RK_FLOW_BLOCK_SHIFT_) / 2 - 1,
    /// More than the dearest step costs.
    RK_FIELD_BUCKETS = 4096,
};

typedef struct rk_field_banks {
    rk_strip *blocks, *cells;
} rk_field_banks;

/// A rectangle of blocks, with its last column and row.
typedef struct rk_block_box {
    int32_t left, top, right, bottom;
} rk_block_box;

#define RK_NO_BLOCKS ((rk_block_box){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

RK_INLINE rk_block_box rk_block_box_with(rk_block_box box, int32_t x, int32_t y) {
    return (rk_block_box){rk_min_int(box.left, x), rk_min_int(box.top, y), rk_max_int(box.right, x),
                          rk_max_int(box.bottom, y)};
}

/// The middle of a cell, in the world.
RK_INLINE rk_vec2 rk_field_middle(const rk_flow_fields *view, int32_t column, int32_t row) {
    const rk_vec2 cells = {(float)column + 0.5f + (float)(row & 1) * view->shift, (float)row + (1 + view->tip) / 2};
    return rk_flow_transposed_(rk_vec2_add(view->origin, rk_vec2_mul(cells, view->cell_size)), view->is_transposed);
}

typedef struct rk_field_visit {
    int32_t column, row;
    uint32_t next; ///< In its bucket. 0 for none.
} rk_field_visit;

/// A zeroed one is ready. Only its memory outlasts a call.
typedef struct rk_field_scratch {
    RK_ARRAY(rk_vec2) goals;
    RK_ARRAY(uint32_t) table; ///< Where each block starts among the next two, or 0.
    RK_ARRAY(uint8_t) costs;
    RK_ARRAY(int32_t) words;
    RK_ARRAY(rk_field_visit) visits;
    uint32_t buckets[RK_FIELD_BUCKETS];
} rk_field_scratch;

/// Spreads a field from `scratch->goals`, and writes the pages that differ. Returns whether any did.
bool rk_field_spread(rk_field_scratch *scratch, const rk_flow_fields *view, const rk_tiles *tiles, uint32_t range,
                     rk_field_banks banks);
void rk_field_scratch_free(rk_field_scratch *scratch);

/// A zeroed one is ready.
typedef struct rk_field_copies {
    rk_flow_fields view;
    RK_ARRAY(int32_t) words;
    size_t room[RK_FLOW_FIELD_COUNT];
} rk_field_copies;

/// Makes the view show what one field's banks hold. If no field could be like that, it shows none.
void rk_field_copy(rk_field_copies *copies, uint32_t field, rk_field_banks banks);
