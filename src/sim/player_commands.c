// The way into the log of commands, joins and leaves. All that comes this way is taken for another machine's.
#include "sim/player_commands.h"

#include "sim/codes.h"
#include "sim/sanitise.h"
#include "sim/sim.h"

static bool check_seat(const rk_sim *sim, uint64_t tick, uint32_t player, rk_error *err) {
    if (player >= sim->desc.player_count) {
        return rk_fail(err, RK_CODE_NO_SUCH_SEAT, (rk_place){0},
                       "there is no player %u, as the session has %u seats; raise the option players.seats", player,
                       sim->desc.player_count);
    }
    return rk_sim_check_in_reach(sim, tick, err);
}

const rk_type *rk_sim_find_sendable(const rk_sim *sim, const rk_type *type, rk_purpose purpose, rk_error *err) {
    const rk_layout *layout = rk_registry_find_component(&sim->world->registry, type);
    if (layout != NULL && layout->type->purpose == purpose && layout->type->size == type->size) {
        return layout->type;
    }
    const bool is_command = purpose == RK_PURPOSE_COMMAND;
    rk_fail(err, RK_CODE_WRONG_PURPOSE, (rk_place){0}, "%s is not %s of this game; declare it with %s", type->name,
            is_command ? "a player's command" : "join data", is_command ? "RK_PLAYER_COMMAND" : "RK_JOIN_DATA");
    return NULL;
}

void rk_sim_log_entry(rk_sim *sim, rk_log_entry entry, const void *data) {
    uint8_t *value = rk_command_log_add(&sim->commands, entry);
    if (entry.type != NULL) {
        rk_sanitise((rk_value){entry.type, data}, value);
    }
    if (entry.tick < sim->now && entry.tick < sim->earliest_late_input) {
        sim->earliest_late_input = entry.tick;
    }
}

bool rk_sim_has_room_for_command(const rk_sim *sim, uint64_t tick, uint32_t player) {
    return rk_command_log_count(&sim->commands, tick, player, RK_ENTRY_COMMAND) < RK_MAX_COMMANDS_PER_TICK;
}

bool rk_sim_send_command(rk_sim *sim, uint64_t tick, uint32_t player, rk_value command, rk_error *err) {
    const rk_type *type = rk_sim_find_sendable(sim, command.type, RK_PURPOSE_COMMAND, err);
    if (type == NULL || !check_seat(sim, tick, player, err)) {
        return false;
    }
    for (uint64_t delay = 0; delay < RK_MAX_WAITING_COMMANDS / RK_MAX_COMMANDS_PER_TICK; delay++) {
        if (rk_sim_has_room_for_command(sim, tick + delay, player)) {
            rk_sim_log_entry(sim, (rk_log_entry){tick + delay, player, RK_ENTRY_COMMAND, type}, command.data);
            return true;
        }
    }
    return rk_fail_too_many_commands(player, err);
}

bool rk_fail_too_many_commands(uint32_t player, rk_error *err) {
    return rk_fail(err, RK_CODE_TOO_MANY_COMMANDS, (rk_place){0},
                   "player %u has %d commands waiting already, so this one is refused; send fewer", player,
                   RK_MAX_WAITING_COMMANDS);
}

static void forget_coming_and_going(rk_command_log *log, uint64_t tick, uint32_t player) {
    const size_t first = rk_command_log_find(log, tick, player);
    for (size_t i = rk_command_log_find(log, tick, player + 1); i-- > first;) {
        if (log->entries.items[i].kind != RK_ENTRY_COMMAND) {
            rk_command_log_remove(log, i, 1);
        }
    }
}

static bool is_replaced_later(const rk_value *values, size_t at, size_t count) {
    for (size_t later = at + 1; later < count; later++) {
        if (values[later].type->id == values[at].type->id) {
            return true;
        }
    }
    return false;
}

bool rk_sim_join(rk_sim *sim, uint64_t tick, uint32_t player, const rk_value *data, size_t count, rk_error *err) {
    bool ok = check_seat(sim, tick, player, err);
    for (size_t i = 0; ok && i < count; i++) {
        ok = rk_sim_find_sendable(sim, data[i].type, RK_PURPOSE_JOIN_DATA, err) != NULL;
    }
    if (!ok) {
        return false;
    }
    forget_coming_and_going(&sim->commands, tick, player);
    rk_sim_log_entry(sim, (rk_log_entry){tick, player, RK_ENTRY_JOIN}, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!is_replaced_later(data, i, count)) {
            const rk_type *type = rk_sim_find_sendable(sim, data[i].type, RK_PURPOSE_JOIN_DATA, NULL);
            rk_sim_log_entry(sim, (rk_log_entry){tick, player, RK_ENTRY_JOIN_DATA, type}, data[i].data);
        }
    }
    return true;
}

bool rk_sim_leave(rk_sim *sim, uint64_t tick, uint32_t player, rk_error *err) {
    if (!check_seat(sim, tick, player, err)) {
        return false;
    }
    forget_coming_and_going(&sim->commands, tick, player);
    rk_sim_log_entry(sim, (rk_log_entry){tick, player, RK_ENTRY_LEAVE}, NULL);
    return true;
}
