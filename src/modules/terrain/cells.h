#pragma once
#include "modules/terrain/chunk.h"

// From points to cells, as `rk_terrain` describes. These build nothing.

rk_map_cell rk_cell_behind(const rk_solid_layers *layers, const rk_terrain_edge *edge, rk_vec2 point);
rk_map_cell rk_cell_holding(const rk_solid_layers *layers, rk_vec2 point, uint32_t physics_layers);
