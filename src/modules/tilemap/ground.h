#pragma once
#include "modules/tilemap/live.h"

/// A tile's `cost` property as paths take it, or 0 if it has none. `tile` may be NULL.
uint8_t rk_tile_cost(const rk_map_tile *tile);
/// Sets `cost_at`, unless the maps are one rectangle in which no tile has a cost. Warns of costs that do not fit.
void rk_tiles_choose_costs(rk_tiles *tiles, rk_report *report);
