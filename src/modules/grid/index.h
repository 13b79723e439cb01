#pragma once
#include "base/os/thread.h"
#include "modules/grid/carriers.h"
#include <retick/neighbours.h>
#include <stdatomic.h>

// The index is made in two steps. Its columns are copied before the systems of a tick in which anyone might ask, and
// sorted into cells when someone does. The cells wrap round, so positions can lie anywhere, and a row of them is one
// run of entries.

typedef struct rk_index_entry {
    rk_vec2 position;
    float radius;
    uint32_t source; ///< Its place in the copied columns.
} rk_index_entry;

typedef enum rk_index_stage {
    RK_INDEX_STALE,
    RK_INDEX_COPIED,
    RK_INDEX_SORTED,
    /// Sorted for whoever asked between one tick's end and the next one's systems.
    RK_INDEX_BETWEEN_TICKS,
    RK_INDEX_BEFORE_SYSTEMS,
} rk_index_stage;

/// When a system or a hook that takes the view is due.
typedef RK_ARRAY(uint32_t) rk_periods;

typedef struct rk_neighbour_index {
    rk_neighbours view;
    struct rk_sim *sim;
    rk_placed_carriers members;
    rk_periods periods;
    _Atomic rk_index_stage stage;
    uint64_t made_at;
    rk_mutex *sorting;

    uint32_t count;
    RK_ARRAY(float) xs, ys, radii;
    RK_ARRAY(uint32_t) indices, generations, buckets;
    RK_ARRAY(uint8_t) layers;

    float cell_size, cells_per_pixel;
    float padding;          ///< No entry in a cell has a greater radius.
    uint32_t columns, rows; ///< Powers of two.
    /// Where each cell's entries start. After the cells come those too large for one, and those that are nowhere.
    RK_ARRAY(uint32_t) starts;
    RK_ARRAY(rk_index_entry) entries;
} rk_neighbour_index;

/// Any thread may call it while the systems run.
void rk_index_prepare(rk_neighbour_index *index);

/// Never less for a greater coordinate. Take it modulo the columns or rows.
RK_INLINE uint32_t rk_index_cell(float coordinate, float cells_per_pixel) {
    const float reach = 0x1p29f;
    const float cells = rk_min(reach, rk_max(-reach, coordinate * cells_per_pixel));
    const int32_t whole = (int32_t)cells;
    return (uint32_t)(whole - (cells < (float)whole));
}
