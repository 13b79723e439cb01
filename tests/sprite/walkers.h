#pragma once
#include <retick/retick.h>

/// Moves each tick, and turns back at a solid cell.
RK_COMPONENT(Walker) {
    RK_FIELD(unit = "px") rk_vec2 step;
};

/// Spawns one sprite in the first tick: a bullet if the player fires, and otherwise a pickup.
RK_TAG(Dispenser);
