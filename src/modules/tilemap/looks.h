#pragma once
#include "modules/tilemap/images.h"
#include "modules/tilemap/layout.h"
#include "render/frame.h"

/// Turns brushes into quads, placed, flipped and scaled as Tiled does it.
typedef struct rk_look_maker {
    rk_arena *arena; ///< Owns the stills.
    rk_map_images *images;
    const rk_map_layout *layout;
} rk_look_maker;

/// The quads are relative to the cell's corner.
rk_tile_look rk_look_of_cell(const rk_look_maker *maker, const rk_map_brush *brush);
/// The quads are relative to the point where the object lies.
rk_tile_look rk_look_of_object(const rk_look_maker *maker, const rk_map_brush *brush, const rk_map_object *object);
/// The image at its own size, from (0, 0).
rk_tile_look rk_look_of_image(const rk_look_maker *maker, const rk_map_image *image);
/// Holds all its stills.
rk_area rk_look_bounds(const rk_tile_look *look);
/// A chunk of one cell. Its strides are 0, so more columns or rows repeat that cell.
rk_tile_chunk rk_chunk_of_look(const rk_tile_look *look, rk_point origin, rk_color color);
