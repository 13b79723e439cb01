#pragma once
#include <retick/retick.h>

/// Sets a cell of the layer "ground" in each tick: to a random tile at a random place, or else as told, once.
RK_COMPONENT(Miner) {
    bool is_random;
    int32_t x, y;
    rk_tile tile;
};
