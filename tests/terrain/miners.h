#pragma once
#include <retick/physics.h>
#include <retick/retick.h>

/// Sets a cell of the layer "ground" in each tick: to a random tile at a random place, or else as told, once.
RK_COMPONENT(Miner) {
    bool is_random;
    int32_t x, y;
    rk_tile tile;
};

/// Counts what it meets.
RK_BEHAVIOUR(Visitor) {
    uint32_t entries, exits;
    rk_entity trigger;
    rk_map_cell cell;
};
