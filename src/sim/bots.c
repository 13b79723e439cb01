#include "sim/bots.h"

#include "base/hash.h"
#include "base/text.h"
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

static uint64_t key_of(const rk_sim *sim, uint64_t tick) {
    return rk_hash_combine(rk_hash_combine(rk_hash_name("bot"), sim->desc.seed), tick);
}

static void send_commands(const rk_sim *sim, uint64_t tick, uint64_t age, uint32_t player, rk_command_log *log) {
    for (size_t i = 0; i < sim->players.bot_commands.count; i++) {
        _Alignas(8) uint8_t value[RK_MAX_COMMAND_SIZE];
        const rk_type *type = sim->players.bot_commands.items[i];
        if (rk_random_command(type, rk_hash_combine(key_of(sim, age), player), sim->desc.tick_rate, value) &&
            rk_command_log_count(log, tick, player, RK_ENTRY_COMMAND) < RK_MAX_COMMANDS_PER_TICK) {
            memcpy(rk_command_log_add(log, (rk_log_entry){tick, player, RK_ENTRY_COMMAND, type}), value, type->size);
        }
    }
}

void rk_bot_send_commands(const rk_sim *sim, uint64_t tick, uint32_t player, rk_command_log *log) {
    send_commands(sim, tick, tick, player, log);
}

/// The coarse part of a pointer, which <retick/actions.h> lays out. A bot that moved it would aim far outside any map.
static bool is_page_of_pointer(rk_action_desc action) {
    return action.name != NULL &&
           (rk_ends_with_ignoring_case(action.name, ".x_page") || rk_ends_with_ignoring_case(action.name, ".y_page"));
}

void rk_bot_press(const rk_sim *sim, uint64_t tick, uint32_t player, int16_t *levels) {
    const uint64_t key = key_of(sim, tick);
    const uint32_t mean_wait = sim->desc.tick_rate / DECISIONS_PER_SECOND + 1;
    for (uint32_t action = 0; action < sim->desc.action_count; action++) {
        const uint64_t bits = rk_hash_combine(key, player * RK_MAX_ACTIONS + action);
        if ((tick == 0 || (bits >> 48) % mean_wait == 0) && !is_page_of_pointer(sim->desc.actions[action])) {
            levels[action] = rk_random_level(sim->desc.actions[action], bits);
        }
    }
}

void rk_bot_choose(const rk_sim *sim, uint64_t age, uint32_t player, int16_t *levels) {
    for (uint32_t action = 0; action < sim->desc.action_count; action++) {
        levels[action] = rk_sim_input(sim, player, action);
    }
    rk_bot_press(sim, age, player, levels);
}

void rk_bot_play(rk_sim *sim, uint32_t player, uint64_t age) {
    int16_t levels[RK_MAX_ACTIONS] = {0};
    rk_bot_choose(sim, age, player, levels);
    for (uint32_t action = 0; action < sim->desc.action_count; action++) {
        if (levels[action] != rk_sim_input(sim, player, action)) {
            rk_input_log_put(&sim->inputs,
                             (rk_input_change){sim->now, (uint8_t)player, (uint8_t)action, levels[action]});
        }
    }
    send_commands(sim, sim->now, age, player, &sim->commands);
}
