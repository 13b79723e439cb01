#pragma once
#include <retick/retick.h>

/// sprites.png has this many players in its first row. The next two rows are the creatures' two frames.
enum { LOOKS = 4, SHEET_CELL = 16 };

/// Moves its entity, and turns it back at solid tiles.
RK_COMPONENT(Motion) {
    RK_FIELD(unit = "px/s") rk_vec2 velocity;
};

RK_COMPONENT(Player) {
    /// Whose inputs steer it.
    uint32_t index;
    RK_FIELD(unit = "px/s", default = 130) float speed;
};

RK_COMPONENT(Creature, tier = static) {
    RK_FIELD(unit = "px/s", default = 40) float speed;
    /// Creatures with the same number drift along together.
    float current;
};

/// What creatures know of the first few players.
RK_RESOURCE(Presence) {
    rk_vec2 positions[LOOKS];
    /// How far away a player's call is heard. 0 while it is silent.
    RK_FIELD(unit = "px") float call_ranges[LOOKS];
    /// How near creatures dare come. 0 where there is no player.
    RK_FIELD(unit = "px") float shy_ranges[LOOKS];
};
