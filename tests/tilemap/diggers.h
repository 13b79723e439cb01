#pragma once
#include <retick/retick.h>

/// Sets a random cell of the layer "ground" in each tick, and sums up what it finds there.
RK_COMPONENT(Digger) {
    uint32_t found;
};

/// Sets one cell, and goes.
RK_COMPONENT(Order) {
    rk_map_cell cell;
    rk_tile tile;
};
