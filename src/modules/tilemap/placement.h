#pragma once
#include "modules/tilemap/layout.h"

// Where a tile goes, for its picture and its collision shapes alike. The same on every machine, but for a box that is
// turned by other than a multiple of 30 degrees.

/// The upright box that a tile fills, and a clockwise turn about (0, 0) that follows.
typedef struct rk_tile_box {
    rk_point corner, size;
    double degrees;
} rk_tile_box;

/// Where a tile's top-left corner goes, and where its top and left edges lead from there.
typedef struct rk_placement {
    rk_point corner, across, down;
} rk_placement;

/// Relative to the cell's corner, for a tile whose own size is `natural`.
rk_tile_box rk_box_in_cell(const rk_map_layout *layout, const rk_map_tileset *tileset, rk_point natural);
rk_placement rk_place_tile(const rk_map_layout *layout, const rk_map_brush *brush, rk_point natural, rk_tile_box box);
rk_outline_kind rk_outline_kind_of(rk_map_shape shape);
/// Widens `area` to hold every point of some outlines.
rk_area rk_area_with_outlines(rk_area area, const rk_outline *outlines);
/// As the next, for a tile that fills `box`.
const rk_outline *rk_place_outlines_in(rk_arena *arena, const rk_map_layout *layout, const rk_map_brush *brush,
                                       rk_tile_box box);
/// The collision shapes of a brush in a cell, relative to its corner. `arena` owns them. They end with one of no kind.
const rk_outline *rk_place_outlines(rk_arena *arena, const rk_map_layout *layout, const rk_map_brush *brush);
