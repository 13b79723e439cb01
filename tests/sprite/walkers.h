#pragma once
#include <retick/retick.h>

/// Moves each tick, and turns back at a solid cell.
RK_COMPONENT(Walker) {
    RK_FIELD(unit = "px") rk_vec2 step;
};

/// Spawns one sprite in the first tick: a bullet if the player fires, and otherwise a pickup.
RK_TAG(Dispenser);

/// Each of these three moves once in 8 ticks: all together, staggered, and in the physics step.
RK_COMPONENT(Plodder) {
    RK_FIELD(unit = "px") float step;
};

RK_COMPONENT(Straggler) {
    RK_FIELD(unit = "px") float step;
};

RK_BEHAVIOUR(Stomper) {
    RK_FIELD(unit = "px") float step;
};

/// Turns in every tick.
RK_TAG(Spinner);

/// Punches when the player fires, and notes what its clips tell it.
RK_BEHAVIOUR(Boxer) {
    uint32_t steps, ends, ticks_with_a_box;
    uint64_t ended_at;
    rk_rect fist;
    rk_vec2 muzzle;
};
