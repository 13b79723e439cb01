#pragma once
#include <retick/retick.h>

/// sprites.png has this many players in its first row, and this many creatures in each of the next two.
enum { LOOKS = 4, SHEET_CELL = 16, CREATURE_SIZE = 8 };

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
    /// Which of the sheet's creatures it is. Each kind drifts on a current of its own.
    RK_FIELD(max = LOOKS - 1) uint32_t kind;
};

/// What creatures know of the first few players.
RK_RESOURCE(Presence) {
    rk_vec2 positions[LOOKS];
    /// How far away a player's call is heard. 0 while it is silent.
    RK_FIELD(unit = "px") float call_ranges[LOOKS];
    /// How near creatures dare come. 0 where there is no player.
    RK_FIELD(unit = "px") float shy_ranges[LOOKS];
};
