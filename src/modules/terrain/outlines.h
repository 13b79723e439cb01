#pragma once
#include "modules/tilemap/live.h"

// The shapes of a solid cell, as points from the cell's corner.

#define RK_MOST_MADE_POINTS 34

/// Holds the points of a shape that the map does not list: a whole cell, an ellipse or a capsule.
typedef struct rk_made_points {
    rk_vec2 items[RK_MOST_MADE_POINTS];
} rk_made_points;

typedef struct rk_cell_shape {
    rk_outline outline;       ///< A polygon, a polyline, or of no kind if there is nothing to collide with.
    rk_properties properties; ///< The shape's own.
    bool is_whole_cell, is_round;
} rk_cell_shape;

/// Makes an ellipse or a capsule a polygon. Other outlines stay as they are.
rk_outline rk_outline_straightened(rk_outline outline, rk_made_points *made);
/// Whether it has a side. A point, and a shape of no size, have none.
bool rk_outline_has_sides(const rk_outline *outline);

/// 0 if the cell is not solid.
uint32_t rk_cell_shape_count(const rk_live_layer *layer, const rk_live_brush *brush);
rk_cell_shape rk_cell_shape_at(const rk_live_layer *layer, const rk_live_brush *brush, uint32_t index,
                               rk_made_points *made);

/// All that the shapes of any tile of a map can cover, however it is flipped, from its cell's corner.
rk_area rk_map_shapes_cover(const rk_map_model *model);
/// Holds those cells of a layer's extent whose corners are in `area`, and perhaps others.
rk_cell_range rk_cells_cornered_in(const rk_live_layer *layer, rk_area area);
