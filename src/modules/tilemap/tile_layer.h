#pragma once
#include "modules/tilemap/layout.h"
#include "render/frame.h"

/// What adding one tile layer to a frame takes.
typedef struct rk_tile_pass {
    rk_render_frame *frame;
    const rk_map_model *model;
    const rk_map_layout *layout;
    const rk_map_layer *layer;
    rk_area reach;       ///< All that the layer's tiles cover, from the corner of their cell.
    rk_tile_chunk chunk; ///< Has the `looks`, `origin` and `color` that all its chunks share.
    int32_t depth;
} rk_tile_pass;

/// Adds the cells that can be seen, in the order in which Tiled draws them. Looks at no others.
void rk_tile_pass_run(const rk_tile_pass *pass);
