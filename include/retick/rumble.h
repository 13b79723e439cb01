#pragma once
#include <retick/effects.h>
#include <retick/marks.h>

/// Shakes a player's gamepad, if they have one on this machine.
RK_EFFECT(rk_rumbling) {
    uint32_t player;
    /// The two motors.
    RK_FIELD(min = 0, max = 1) float heavy;
    RK_FIELD(min = 0, max = 1) float light;
    RK_FIELD(unit = "s", min = 0, max = 60) float seconds;
};

/// Runs both motors, from 0 to 1. It starts once, however often the tick runs, and stops if it was mispredicted.
RK_ORDERED RK_INLINE void rk_rumble(rk_commands *commands, uint32_t player, float strength, float seconds) {
    rk_emit(commands, RK_VALUE_OF(rk_rumbling, {player, strength, strength, seconds}));
}
