// This machine's players' turns.
#include "runtime/online/online.h"

#include "sim/bots.h"

/// A stick or a pointer that moves is sent so often at most. Its start, its return and its limit are sent at once.
#define STICK_RATE 64

static bool is_sudden(rk_action_desc action, int16_t before, int16_t after) {
    return before != after && (before == 0 || after == 0 || abs(after) == action.axis_steps);
}

// All of a player's changes go together, since two actions may be the halves of one number.
static void add_changes(rk_online *online, uint32_t player, uint64_t tick, const int16_t *levels) {
    const rk_rules *rules = &online->match->rules;
    rk_own_turns *own = &online->own;
    int16_t *held = own->levels[player];
    bool is_due = tick >= own->sticks_rest_until[player];
    uint32_t count = 0;
    for (uint32_t action = 0; action < rules->action_count; action++) {
        is_due |= is_sudden(rules->actions[action], held[action], levels[action]);
        count += levels[action] != held[action];
    }
    is_due = is_due && rk_allowance_take(&own->changes[player], RK_CHANGE_RATION, count, online->now_ns);
    for (uint32_t action = 0; is_due && action < rules->action_count; action++) {
        if (levels[action] != held[action]) {
            held[action] = levels[action];
            own->sticks_rest_until[player] = tick + rules->tick_rate / STICK_RATE;
            rk_input_log_put(&own->turns.inputs,
                             (rk_input_change){tick, (uint8_t)player, (uint8_t)action, levels[action]});
        }
    }
}

static void add_inputs(rk_online *online, uint32_t player, uint64_t tick) {
    rk_game *game = online->game;
    int16_t levels[RK_MAX_ACTIONS];
    memcpy(levels, online->own.levels[player], sizeof levels);
    if (game->session.desc.has_bots) {
        rk_bot_press(rk_online_sim(online), tick, player, levels);
        rk_bot_send_commands(rk_online_sim(online), tick, player, &online->own.turns.entries);
    } else if (!rk_session_sample(game, tick, player, levels)) {
        return;
    }
    add_changes(online, player, tick, levels);
}

/// Returns false if it must wait. Join data counts too, but is never held back.
static bool is_within_ration(rk_online *online, const rk_type *type) {
    return rk_allowance_take(&online->own.commands, RK_COMMAND_RATION, rk_entry_cost(type), online->now_ns);
}

static void add_commands(rk_online *online, uint32_t player, uint64_t tick) {
    rk_local_players *local = &online->game->session.local_players;
    rk_command_log *entries = &online->own.turns.entries;
    const rk_log_entry *command = rk_local_players_next_command(local, player);
    while (command != NULL &&
           rk_command_log_count(entries, tick, player, RK_ENTRY_COMMAND) < RK_MAX_COMMANDS_PER_TICK &&
           is_within_ration(online, command->type)) {
        rk_command_log_copy(entries, &local->waiting, command, tick);
        rk_local_players_drop_command(local, player);
        command = rk_local_players_next_command(local, player);
    }
}

static void add_join(rk_online *online, uint32_t player, uint64_t tick) {
    const rk_command_log *data = &online->game->session.local_players.join_data;
    rk_command_log *entries = &online->own.turns.entries;
    rk_command_log_add(entries, (rk_log_entry){tick, player, RK_ENTRY_JOIN});
    for (size_t i = 0; i < data->entries.count; i++) {
        if (data->entries.items[i].player == player) {
            is_within_ration(online, data->entries.items[i].type);
            rk_command_log_copy(entries, data, &data->entries.items[i], tick);
        }
    }
}

static void add_turn(rk_online *online, uint32_t player, uint64_t tick) {
    rk_own_turns *own = &online->own;
    const bool plays = rk_local_players_plays_next(&online->game->session.local_players, player);
    const bool has_joined = (own->joined & rk_player_bit(player)) != 0;
    own->joined ^= plays != has_joined ? rk_player_bit(player) : 0;
    if (plays && !has_joined) {
        add_join(online, player, tick);
    } else if (!plays && has_joined) {
        rk_command_log_add(&own->turns.entries, (rk_log_entry){tick, player, RK_ENTRY_LEAVE});
        memset(own->levels[player], 0, sizeof own->levels[player]);
    }
    if (plays) {
        add_inputs(online, player, tick);
        add_commands(online, player, tick);
    }
}

void rk_online_take_turns(rk_online *online) {
    rk_own_turns *own = &online->own;
    rk_sim *sim = rk_online_sim(online);
    const uint64_t tick =
        rk_later(rk_later(sim->now + own->delay * online->has_begun, online->confirmed), online->news.welcome.own_from);
    // A player does not appear in the world while their machine is still on its way to the present.
    own->has_caught_up |= sim->now >= online->confirmed;
    if (online->news.welcome.seats == 0 || !own->has_caught_up || tick < own->next_tick) {
        return;
    }
    own->next_tick = tick + 1;
    rk_ledger_restart(&own->turns, tick);
    rk_ledger_restart(&own->placed, tick);
    RK_EACH_PLAYER_IN(player, online->news.welcome.seats) {
        add_turn(online, player, tick);
    }
    rk_mutex_lock(online->match->lock);
    rk_client_take_turns(&online->match->client, &own->turns, &own->placed);
    rk_mutex_unlock(online->match->lock);
    rk_input_log_copy_ticks(&sim->inputs, &own->placed.inputs, 0, UINT64_MAX);
    rk_command_log_copy_ticks(&sim->commands, &own->placed.entries, 0, UINT64_MAX);
}
