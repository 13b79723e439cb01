#pragma once
#include "modules/tilemap/model.h"
#include <retick/tilemap.h>

/// The most cells in the grid that all of a scene's solid cells are put on. Each takes one bit.
#define RK_MAX_SOLID_CELLS (1 << 30)
/// The most along one side, so that a float counts them exactly.
#define RK_MAX_SOLID_SIDE (1 << 24)

typedef struct rk_placed_map {
    const rk_map_model *model;
    rk_point origin; ///< Where its point (0, 0) lies in the world, within RK_MAP_MAX_PIXELS.
} rk_placed_map;

/// Builds the view of some maps' solid cells. Where cell sizes or offsets differ, it uses the coarsest grid that fits
/// them all. Fails if that grid is too large. `tiles` needs no freeing on failure.
bool rk_tiles_build(rk_tiles *tiles, const rk_placed_map *maps, size_t count, rk_report *report);
void rk_tiles_free(rk_tiles *tiles);
/// Covers all that the view's readers can return, and is the same on every machine.
uint64_t rk_tiles_hash(const rk_tiles *tiles);
