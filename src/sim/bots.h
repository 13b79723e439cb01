#pragma once
#include "sim/command_log.h"
#include <retick/sim.h>

/// Logs what a bot does with one player's actions and commands in the coming tick. It depends on the session's seed,
/// the player and `age` alone, so bots play alike on every machine and need no state of their own. `age` is the tick,
/// but goes on counting through a rewind.
void rk_bot_play(rk_sim *sim, uint32_t player, uint64_t age);

/// A level that `action` accepts, chosen by the low 48 bits of `bits`. Rest and full tilt come up often, as with a
/// keyboard.
int16_t rk_random_level(rk_action_desc action, uint64_t bits);
/// For one `key` in `odds`, writes a random command of that type and returns true.
bool rk_random_command(const rk_type *type, uint64_t key, uint32_t odds, uint8_t *value);
/// The two halves of `rk_bot_play`, for any tick and without logging them in the sim. `levels` start as what is held.
void rk_bot_press(const rk_sim *sim, uint64_t tick, uint32_t player, int16_t *levels);
void rk_bot_send_commands(const rk_sim *sim, uint64_t tick, uint32_t player, rk_command_log *log);
/// `rk_bot_press` for the coming tick, which fills `levels` with what is held first.
void rk_bot_choose(const rk_sim *sim, uint64_t age, uint32_t player, int16_t *levels);
