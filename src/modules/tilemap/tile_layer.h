#pragma once
#include "modules/tilemap/changed_art.h"

/// What adding one tile layer to a frame takes.
typedef struct rk_tile_pass {
    rk_render_frame *frame;
    const rk_map_model *model;
    const rk_map_layout *layout;
    const rk_map_layer *layer;
    rk_area reach;       ///< All that the layer's tiles cover, from the corner of their cell.
    rk_tile_chunk chunk; ///< Has the `looks`, `origin` and `color` that all its chunks share.
    int32_t depth;
    rk_cell_range used;        ///< Holds every cell that may show something.
    const rk_live_layer *live; ///< NULL if no cell has been set.
    rk_changed_art *changed;
} rk_tile_pass;

/// Adds the blocks that can be seen, in the order in which Tiled draws their cells. Looks at no others.
void rk_tile_pass_run(const rk_tile_pass *pass);
