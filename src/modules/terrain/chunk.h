#pragma once
#include "modules/physics/terrain.h"
#include "modules/terrain/materials.h"
#include "modules/terrain/plane.h"

// The world is cut into squares. A chunk has the edges of the cells, on any layer, whose corners are in its square. It
// is made in four steps: gather the solids in and around it, weld them, find the boundary of their union, and link
// that.

/// In pixels. Points that are nearer than this were meant to meet.
#define RK_WELD 0.5
/// In pixels. What rounding can amount to.
#define RK_HAIR 1e-3
/// In pixels: how far around a chunk's solids the boundary is found, for its edges' neighbours.
#define RK_FRINGE 2.0

/// A layer that can be solid.
typedef struct rk_solid_layer {
    const rk_live_layer *live;
    rk_area cover; ///< What a cell's shapes can cover, from its corner.
} rk_solid_layer;

typedef RK_ARRAY(rk_solid_layer) rk_solid_layers;

/// The corners that a cell of `layer` can have if it is to meet `area`.
RK_INLINE rk_area rk_corners_reaching(rk_area cover, rk_area area) {
    return (rk_area){rk_point_sub(area.min, cover.max), rk_point_sub(area.max, cover.min)};
}

/// One shape of one cell. Its points go clockwise; those of a line go there and back.
typedef struct rk_solid {
    size_t first, count; ///< Among the work's points.
    rk_area bounds;
    rk_tile_material material;
    uint32_t map_layer;
    uint32_t rank;     ///< Of two sides in one place, that of the higher rank is kept.
    uint64_t identity; ///< A hash of its cell and shape.
    bool is_owned, is_whole_cell, is_round;
    bool hides; ///< It has an inside, and is not one-way.
} rk_solid;

/// A part of a solid's side that is on the boundary.
typedef struct rk_stretch {
    rk_point from, to, direction;
    const rk_solid *solid;
} rk_stretch;

/// Points are from the corner of the chunk's square.
typedef struct rk_chunk_work {
    rk_point origin;
    RK_ARRAY(rk_solid) solids; ///< In the order of layers, rows, cells and shapes.
    RK_ARRAY(rk_point) points;
    RK_ARRAY(rk_stretch) stretches;
} rk_chunk_work;

typedef struct rk_chunk_edge {
    rk_rect bounds; ///< In the world.
    rk_terrain_edge edge;
} rk_chunk_edge;

/// One allocation, which never changes.
typedef struct rk_terrain_chunk {
    size_t count;
    rk_chunk_edge edges[];
} rk_terrain_chunk;

RK_INLINE rk_point rk_solid_point(const rk_chunk_work *work, const rk_solid *solid, size_t index) {
    return work->points.items[solid->first + (index < solid->count ? index : 0)];
}

/// Takes the cells whose corners are in `surroundings`, which holds `square`. Takes none if none is in `square`.
void rk_chunk_gather(rk_chunk_work *work, const rk_solid_layers *layers, rk_area square, rk_area surroundings);
void rk_chunk_weld(rk_chunk_work *work);
void rk_chunk_find_boundary(rk_chunk_work *work);
/// Free the result.
rk_terrain_chunk *rk_chunk_link(const rk_chunk_work *work);
