#pragma once
#include "modules/tilemap/live.h"
#include "modules/tilemap/looks.h"
#include "modules/tilemap/object_prefabs.h"

typedef struct rk_placed_object {
    rk_tile_look look;
    rk_point point;
    rk_color color;
    uint32_t next_in_square; ///< UINT32_MAX after the last.
} rk_placed_object;

/// The tile objects of one layer, filed by position so that a frame looks only at those near the view.
typedef struct rk_object_layer {
    RK_ARRAY(rk_placed_object) objects; ///< From back to front.
    rk_map first_in_square;
    RK_ARRAY(uint32_t) large; ///< Those that reach too far to be filed.
    rk_sorter found;
} rk_object_layer;

/// `objects` starts zeroed. Objects that stand for prefabs are left out, unless `classes` is NULL.
void rk_object_layer_build(rk_object_layer *objects, const rk_look_maker *maker, const rk_map_model *model,
                           const rk_map_layer *layer, rk_prefab_classes *classes);
/// Leaves out those whose middle is in a changed cell of `base`, which may be NULL.
void rk_object_layer_draw(rk_object_layer *objects, rk_render_frame *frame, rk_point origin, int32_t depth,
                          const rk_live_layer *base);
void rk_object_layer_free(rk_object_layer *objects);

/// A layer's tint, with its alpha multiplied by the layer's opacity and by `opacity`.
rk_color rk_layer_color(const rk_map_layer *layer, double opacity);
