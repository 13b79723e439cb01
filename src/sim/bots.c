#include "sim/bots.h"

#include "base/hash.h"
#include "base/text.h"
#include "sim/player_commands.h"
#include "sim/sanitise.h"
#include "sim/sim.h"

enum { DECISIONS_PER_SECOND = 4 };

int16_t rk_random_level(rk_action_desc action, uint64_t bits) {
    const int32_t steps = action.axis_steps;
    if (steps == 0) {
        return (int16_t)(bits & 1);
    }
    const int32_t anywhere = (int32_t)((uint32_t)(bits >> 8) % (uint32_t)(2 * steps + 1)) - steps;
    const int32_t levels[] = {0, -steps, steps, anywhere};
    return (int16_t)levels[bits % RK_COUNT(levels)];
}

bool rk_random_command(const rk_type *type, uint64_t key, uint32_t odds, uint8_t *value) {
    const uint64_t bits = rk_hash_combine(key, type->id);
    if (bits % odds != 0) {
        return false;
    }
    _Alignas(8) uint8_t raw[RK_MAX_COMMAND_SIZE];
    rk_randomise(type, bits, raw);
    rk_sanitise((rk_value){type, raw}, value);
    return true;
}

static void send_commands(rk_sim *sim, uint32_t player, uint64_t key) {
    for (size_t i = 0; i < sim->players.bot_commands.count; i++) {
        _Alignas(8) uint8_t value[RK_MAX_COMMAND_SIZE];
        const rk_type *type = sim->players.bot_commands.items[i];
        if (rk_random_command(type, rk_hash_combine(key, player), sim->desc.tick_rate, value) &&
            rk_sim_has_room_for_command(sim, sim->now, player)) {
            rk_sim_send_command(sim, sim->now, player, (rk_value){type, value}, NULL);
        }
    }
}

/// The coarse part of a pointer, which <retick/actions.h> lays out. A bot that moved it would aim far outside any map.
static bool is_page_of_pointer(rk_action_desc action) {
    return action.name != NULL &&
           (rk_ends_with_ignoring_case(action.name, ".x_page") || rk_ends_with_ignoring_case(action.name, ".y_page"));
}

void rk_bot_play(rk_sim *sim, uint32_t player) {
    const uint64_t key = rk_hash_combine(rk_hash_combine(rk_hash_name("bot"), sim->desc.seed), sim->now);
    const uint32_t mean_wait = sim->desc.tick_rate / DECISIONS_PER_SECOND + 1;
    for (uint32_t action = 0; action < sim->desc.action_count; action++) {
        const uint64_t bits = rk_hash_combine(key, player * RK_MAX_ACTIONS + action);
        const int16_t level = rk_random_level(sim->desc.actions[action], bits);
        const bool decides = sim->now == 0 || (bits >> 48) % mean_wait == 0;
        if (decides && !is_page_of_pointer(sim->desc.actions[action]) && level != rk_sim_input(sim, player, action)) {
            const rk_input_change change = {sim->now, (uint8_t)player, (uint8_t)action, level};
            rk_input_log_put(&sim->inputs, change);
        }
    }
    send_commands(sim, player, key);
}
