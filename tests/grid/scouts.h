#pragma once
#include <retick/flow_fields.h>
#include <retick/neighbours.h>

/// Walks down a flow field, a pixel in each tick.
RK_COMPONENT(Follower) {
    uint32_t field;
    float distance;
};

/// Walks to cells that it picks at random, and notes who is near.
RK_COMPONENT(Scout) {
    rk_path path;
    uint32_t met;
};

/// Counts its neighbours before the systems, and after them.
RK_BEHAVIOUR(Census) {
    uint32_t at_first, of_late;
};

/// Becomes a neighbour in its first tick, before the systems.
RK_BEHAVIOUR(Latecomer){};

/// Sets a cell, and goes.
RK_COMPONENT(Order) {
    rk_map_cell cell;
    rk_tile tile;
};

/// Draws field 0, and its scout's path.
RK_TAG(Painter);
