#include "runtime/local_players.h"

#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include "runtime/tasks.h"
#include "sim/player_commands.h"
#include "sim/sanitise.h"
#include "sim/sim.h"
#include "sim/souls.h"

void rk_local_players_free(rk_local_players *local) {
    rk_command_log_free(&local->waiting);
    rk_command_log_free(&local->join_data);
    rk_array_free(&local->values);
}

static size_t first_of(const rk_command_log *log, uint32_t player) {
    return rk_command_log_find(log, 0, player);
}

static size_t count_of(const rk_command_log *log, uint32_t player) {
    return log->entries.count > 0 ? first_of(log, player + 1) - first_of(log, player) : 0;
}

static bool is_taken(const rk_sim *sim, uint32_t player) {
    return (rk_players_read(&sim->players)->empty & rk_player_bit(player)) == 0;
}

static void log_join(rk_local_players *local, rk_sim *sim, uint32_t player) {
    const rk_command_log *data = &local->join_data;
    local->values.count = 0;
    for (size_t i = first_of(data, player); i < first_of(data, player + 1); i++) {
        rk_array_push(&local->values, rk_command_log_value(data, &data->entries.items[i]));
    }
    rk_sim_join(sim, sim->now, player, local->values.items, local->values.count, NULL);
}

bool rk_local_players_plays_next(rk_local_players *local, uint32_t player) {
    if (count_of(&local->waiting, player) == 0) {
        return (local->wanted & rk_player_bit(player)) != 0;
    }
    const size_t first = first_of(&local->waiting, player);
    const bool plays = local->waiting.entries.items[first].kind != RK_ENTRY_LEAVE;
    rk_command_log_remove(&local->waiting, first, !plays);
    return plays;
}

const rk_log_entry *rk_local_players_next_command(const rk_local_players *local, uint32_t player) {
    const rk_command_log *waiting = &local->waiting;
    const rk_log_entry *next =
        count_of(waiting, player) > 0 ? &waiting->entries.items[first_of(waiting, player)] : NULL;
    return next != NULL && next->kind == RK_ENTRY_COMMAND ? next : NULL;
}

void rk_local_players_drop_command(rk_local_players *local, uint32_t player) {
    rk_command_log_remove(&local->waiting, first_of(&local->waiting, player), 1);
}

bool rk_local_players_seat(rk_local_players *local, rk_sim *sim, uint32_t player) {
    if ((local->managed & rk_player_bit(player)) == 0) {
        return false;
    }
    const bool plays = rk_local_players_plays_next(local, player);
    if (!plays && is_taken(sim, player)) {
        rk_sim_leave(sim, sim->now, player, NULL);
    } else if (plays && !rk_sim_player_is_present(sim, player)) {
        log_join(local, sim, player);
    }
    return plays;
}

void rk_local_players_send(rk_local_players *local, rk_sim *sim, uint32_t player) {
    const rk_log_entry *command = rk_local_players_next_command(local, player);
    while (command != NULL && rk_sim_has_room_for_command(sim, sim->now, player)) {
        rk_sim_send_command(sim, sim->now, player, rk_command_log_value(&local->waiting, command), NULL);
        rk_local_players_drop_command(local, player);
        command = rk_local_players_next_command(local, player);
    }
}

static void remap(rk_command_log *log, const rk_carried *carried, const rk_world *world) {
    for (size_t i = 0; i < log->entries.count; i++) {
        const rk_log_entry *entry = &log->entries.items[i];
        if (entry->type != NULL) {
            rk_carried_remap(carried, rk_registry_find_id(&world->registry, entry->type->id),
                             log->bytes.items + entry->offset);
        }
    }
}

void rk_local_players_follow(rk_local_players *local, const rk_carried *carried, const rk_world *world) {
    remap(&local->waiting, carried, world);
    remap(&local->join_data, carried, world);
}

static bool takes_orders(const rk_game *game, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->scene != NULL && !game->timeline.is_playing_back && player < game->session.seating.seat_count &&
           (game->session.seating.own_seats & rk_player_bit(player)) != 0;
}

static bool is_wanted(const rk_game *game, uint32_t player) {
    return (game->session.local_players.wanted & rk_player_bit(player)) != 0;
}

/// Returns NULL, having reported it, if `type` has another purpose.
static const rk_type *find_type(rk_game *game, const rk_type *type, rk_purpose purpose) {
    rk_error err;
    const rk_type *own = rk_sim_find_sendable(game->scene->sim, type, purpose, &err);
    if (own == NULL) {
        rk_report_add(game->report, &err);
    }
    return own;
}

static bool has_room(rk_game *game, uint32_t player) {
    rk_local_players *local = &game->session.local_players;
    const bool is_full = count_of(&local->waiting, player) >= RK_MAX_WAITING_COMMANDS;
    if (is_full && !local->has_warned) {
        local->has_warned = true;
        rk_error err;
        rk_fail_too_many_commands(player, &err);
        err.severity = RK_SEVERITY_WARNING;
        rk_report_add(game->report, &err);
    }
    return !is_full;
}

bool rk_game_send_command(rk_game *game, uint32_t player, rk_value command) {
    const rk_type *type = takes_orders(game, player) ? find_type(game, command.type, RK_PURPOSE_COMMAND) : NULL;
    if (type == NULL || !is_wanted(game, player) || !has_room(game, player)) {
        return false;
    }
    rk_command_log *waiting = &game->session.local_players.waiting;
    rk_sanitise((rk_value){type, command.data},
                rk_command_log_add(waiting, (rk_log_entry){0, player, RK_ENTRY_COMMAND, type}));
    return true;
}

bool rk_game_set_join_data(rk_game *game, uint32_t player, rk_value data) {
    const rk_type *type = takes_orders(game, player) ? find_type(game, data.type, RK_PURPOSE_JOIN_DATA) : NULL;
    if (type == NULL) {
        return false;
    }
    rk_command_log *kept = &game->session.local_players.join_data;
    for (size_t i = first_of(kept, player + 1); i-- > first_of(kept, player);) {
        rk_command_log_remove(kept, i, kept->entries.items[i].type == type);
    }
    rk_sanitise((rk_value){type, data.data},
                rk_command_log_add(kept, (rk_log_entry){0, player, RK_ENTRY_JOIN_DATA, type}));
    return true;
}

bool rk_game_join(rk_game *game, uint32_t player) {
    rk_local_players *local = &game->session.local_players;
    if (!takes_orders(game, player) || is_wanted(game, player) || !has_room(game, player) ||
        ((local->managed & rk_player_bit(player)) == 0 && is_taken(game->scene->sim, player))) {
        return false;
    }
    local->wanted |= rk_player_bit(player);
    local->managed |= rk_player_bit(player);
    return true;
}

bool rk_game_leave(rk_game *game, uint32_t player) {
    rk_local_players *local = &game->session.local_players;
    if (!takes_orders(game, player) || !is_wanted(game, player)) {
        return false;
    }
    local->wanted &= ~rk_player_bit(player);
    rk_command_log_add(&local->waiting, (rk_log_entry){0, player, RK_ENTRY_LEAVE});
    return true;
}

uint32_t rk_game_seat_count(const rk_game *game) {
    return game->session.seating.seat_count;
}

bool rk_game_player_is_present(const rk_game *game, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->scene != NULL && rk_sim_player_is_present(game->scene->sim, player);
}

bool rk_game_player_is_local(const rk_game *game, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->timeline.is_playing_back ? rk_game_player_is_present(game, player) : is_wanted(game, player);
}

rk_entity rk_game_player_soul(const rk_game *game, uint32_t player) {
    return rk_game_player_is_present(game, player) ? rk_soul_of(game->scene->sim, player) : (rk_entity){0};
}

rk_entity rk_game_player_body(const rk_game *game, uint32_t player) {
    return rk_game_player_is_present(game, player) ? rk_body_of(game->scene->sim, player) : (rk_entity){0};
}
