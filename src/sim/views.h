#pragma once
#include "ecs/world.h"

/// A copy of one component whose fields lie in several columns.
typedef struct rk_open_view {
    const rk_layout *layout;
    rk_table *table;
    uint32_t row;
    bool writes;
    uint64_t key;
    uint8_t *copy;
} rk_open_view;

/// What the running hook has reached for. No row moves until it returns. A zeroed one is ready.
typedef struct rk_views {
    RK_ARRAY(rk_open_view) open;
    rk_map by_key; ///< Of those past the first few.
    rk_arena copies;
} rk_views;

/// Points at the component in one row of a table that has it. Asking again gives the same pointer.
void *rk_views_open(rk_views *views, rk_table *table, uint32_t row, const rk_layout *layout, bool writes);
/// Stores what has changed, and forgets every view.
void rk_views_close(rk_views *views);
void rk_views_free(rk_views *views);
