#pragma once
#include <retick/tilemap.h>

/// One cell that a tick has set, on an entity of its own, so that it is hashed, dumped, saved and rolled back as any
/// other. Scripts cannot name it.
RK_COMPONENT(rk_tile_change) {
    rk_map_cell cell;
    rk_tile tile;
};
