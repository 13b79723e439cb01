#pragma once
#include "modules/tilemap/live.h"

/// The most cells in the grid that all of a scene's solid cells are put on. Each takes one bit.
#define RK_MAX_SOLID_CELLS (1 << 30)
/// The most along one side, so that a float counts them exactly.
#define RK_MAX_SOLID_SIDE (1 << 24)

/// Builds the view of some maps, whose models must outlive it. Where cell sizes or offsets differ, it uses the coarsest
/// grid that fits them all. Fails if that grid is too large. `tiles` needs no freeing on failure.
bool rk_tiles_build(rk_tiles *tiles, const rk_placed_map *maps, size_t count, rk_report *report);
void rk_tiles_free(rk_tiles *tiles);
/// Covers all that the view's readers can return before any change, and is the same on every machine.
uint64_t rk_tiles_hash(const rk_tiles *tiles);
/// Call after a cell has changed.
void rk_tiles_update_solid(const rk_tiles *tiles, const rk_live_layer *layer, int32_t x, int32_t y);
