// The types that the scripts and the tests share. Scenes and prefabs use the same names.
#pragma once
#include <retick/retick.h>

/// Runs and jumps as the player says.
RK_BEHAVIOUR(Hero) {
    RK_FIELD(unit = "px/s", min = 0, default = 110) float speed;
    RK_FIELD(unit = "px/s²", min = 0, default = 900) float acceleration;
    RK_FIELD(unit = "px/s", min = 0, default = 290) float jump_speed;

    /// Where it comes back after a fall.
    RK_FIELD(header = "State") rk_vec2 start;
    /// While this runs, it can still jump from ground that it has left.
    rk_cooldown footing;
    rk_press jump_press;
};

/// Each object of the class "coin" in level.tmx spawns coin.prefab, which has this.
RK_BEHAVIOUR(Coin){};

/// The world has exactly one of each resource.
RK_RESOURCE(Coins) {
    uint32_t collected, total;
};
