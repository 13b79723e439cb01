// The types that the scripts and the tests share. Scenes and prefabs use the same names.
#pragma once
#include <retick/retick.h>

/// Walks and shoots as the player says.
RK_BEHAVIOUR(Hero) {
    RK_FIELD(unit = "px/s", min = 0, default = 85) float speed;
    RK_FIELD(unit = "px/s", min = 0, default = 240) float bolt_speed;
    RK_FIELD(unit = "s", min = 0, default = 0.25) float reload_seconds;

    /// The way that it last walked, which is the way that it shoots.
    RK_FIELD(header = "State", default = {1, 0}) rk_vec2 facing;
    rk_cooldown reload;
};

/// Each object of the class "slime" in level.tmx spawns slime.prefab, which has this.
RK_BEHAVIOUR(Slime) {
    RK_FIELD(unit = "px/s", min = 0, default = 36) float speed;
    rk_cooldown bite;
};

RK_TAG(Bolt);

RK_COMPONENT(Health) {
    RK_FIELD(default = 1) int32_t left;
};

/// Takes one from the Health of whatever it is sent to.
RK_TICK_EVENT(Hit){};

/// Ends the level, and starts it again.
RK_BEHAVIOUR(Rules) {
    uint32_t slimes;
    bool is_won, is_lost;
    rk_sequence script;
};
