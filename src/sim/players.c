#include "sim/players.h"

#include "sim/bots.h"
#include "sim/codes.h"
#include "sim/sim.h"
#include "sim/souls.h"
#include <retick/math.h>

/// In a tick that is only there to be rolled back, each player sends each of the bots' commands one time in this many.
enum { WRONG_TICKS_PER_COMMAND = 8 };

static uint64_t first_seats(uint32_t count) {
    return rk_player_bit(count) - 1;
}

static bool list_types(rk_players *players, const rk_registry *registry, rk_error *err) {
    for (uint32_t i = 0; i < registry->count; i++) {
        const rk_type *type = registry->types[i];
        if (type->purpose == RK_PURPOSE_JOIN_DATA) {
            rk_array_push(&players->join_data, type);
        } else if (type->purpose != RK_PURPOSE_COMMAND) {
            continue;
        } else if (type->is_for_bots) {
            rk_array_push(&players->bot_commands, type);
        }
        if (type->size > RK_MAX_COMMAND_SIZE) {
            return rk_fail(err, RK_CODE_PLAYER_LIMIT, (rk_place){type->file, type->line},
                           "%s takes %u bytes, and what a player sends may take %d; make it smaller, or split it",
                           type->name, type->size, RK_MAX_COMMAND_SIZE);
        }
    }
    return true;
}

bool rk_players_init(rk_sim *sim, rk_error *err) {
    rk_players *players = &sim->players;
    const rk_bound_hooks *joined = &sim->hooks.by_kind[RK_HOOK_JOINED];
    if (joined->count > RK_MAX_JOINED_HOOKS) {
        const rk_system *last = &joined->items[joined->count - 1]->hook->system;
        return rk_fail(err, RK_CODE_PLAYER_LIMIT, (rk_place){last->file, last->line},
                       "there are %zu `joined` hooks and the limit is %d; merge some", joined->count,
                       RK_MAX_JOINED_HOOKS);
    }
    if (!list_types(players, &sim->world->registry, err)) {
        return false;
    }
    players->has_souls = joined->count > 0 || rk_hooks_has(sim, RK_HOOK_LEFT) || rk_hooks_has(sim, RK_HOOK_SPAWN) ||
                         players->join_data.count > 0;
    players->bank = rk_state_add_bank(sim->world->state, "players", RK_TYPE(rk_players_row), 1);
    const uint32_t seats = sim->desc.player_count;
    const uint32_t starting = seats > sim->desc.empty_seats ? seats - sim->desc.empty_seats : 0;
    rk_players_write(players)->empty = first_seats(seats) & ~first_seats(starting);
    return true;
}

void rk_players_free(rk_players *players) {
    rk_array_free(&players->join_data);
    rk_array_free(&players->bot_commands);
    rk_array_free(&players->found);
}

/// A snapshot may come from a session with more seats.
static uint64_t present_in(const rk_sim *sim) {
    return rk_players_read(&sim->players)->present & first_seats(sim->desc.player_count);
}

bool rk_sim_player_is_present(const rk_sim *sim, uint32_t player) {
    return (present_in(sim) & rk_player_bit(player)) != 0;
}

bool rk_player_is_present(const rk_tick *tick, uint32_t player) {
    return rk_sim_player_is_present(tick->engine.world->sim, player);
}

uint32_t rk_players_present(const rk_tick *tick) {
    return (uint32_t)__builtin_popcountll(present_in(tick->engine.world->sim));
}

uint64_t rk_players_logged(const rk_sim *sim, rk_entry_kind kind) {
    const rk_command_log *log = &sim->commands;
    uint64_t players = 0;
    for (size_t i = rk_command_log_find(log, sim->now, 0); i < log->entries.count; i++) {
        if (log->entries.items[i].tick != sim->now) {
            break;
        }
        players |= log->entries.items[i].kind == kind ? rk_player_bit(log->entries.items[i].player) : 0;
    }
    return players;
}

static rk_player player_at(const rk_sim *sim, uint32_t index) {
    return (rk_player){index, rk_soul_of(sim, index)};
}

static void leave(rk_sim *sim, uint32_t player) {
    if (rk_sim_player_is_present(sim, player) && sim->players.has_souls) {
        rk_hooks_announce(sim, RK_HOOK_LEFT, player_at(sim, player), (rk_value){0});
        rk_soul_end(sim, player);
    }
    const uint64_t bit = rk_player_bit(player);
    rk_players_row *row = rk_players_write(&sim->players);
    row->empty |= bit;
    row->present &= ~bit;
    row->unwelcomed &= ~bit;
    row->unspawned &= ~bit;
    row->respawning &= ~bit;
    row->ticks_to_respawn[player] = 0;
}

static void await_hooks(rk_sim *sim, uint64_t to_welcome, uint64_t to_spawn) {
    rk_players_row *row = rk_players_write(&sim->players);
    row->unwelcomed |= rk_hooks_has(sim, RK_HOOK_JOINED) ? to_welcome : 0;
    row->unspawned |= rk_hooks_has(sim, RK_HOOK_SPAWN) ? to_spawn : 0;
}

static void join(rk_sim *sim, uint32_t player) {
    const uint64_t bit = rk_player_bit(player);
    rk_players_write(&sim->players)->empty &= ~bit;
    rk_players_write(&sim->players)->present |= bit;
    if (!sim->players.has_souls) {
        return;
    }
    const rk_entity soul = rk_soul_provide(sim, player);
    const rk_command_log *log = &sim->commands;
    const size_t end = rk_command_log_find(log, sim->now, player + 1);
    for (size_t i = rk_command_log_find(log, sim->now, player); i < end; i++) {
        if (log->entries.items[i].kind == RK_ENTRY_JOIN_DATA) {
            rk_world_add(sim->world, soul, rk_command_log_value(log, &log->entries.items[i]), NULL);
        }
    }
    // The soul in a dump has its body already.
    await_hooks(sim, bit, rk_entity_is_none(rk_body_of(sim, player)) ? bit : 0);
}

static void take_joins_and_leaves(rk_sim *sim) {
    for (uint64_t left = rk_players_logged(sim, RK_ENTRY_LEAVE); left != 0; left &= left - 1) {
        leave(sim, rk_lowest_player(left));
    }
    const rk_players_row *row = rk_players_read(&sim->players);
    const uint64_t wanting = ~row->empty | rk_players_logged(sim, RK_ENTRY_JOIN);
    for (uint64_t left = wanting & ~row->present & first_seats(sim->desc.player_count); left != 0; left &= left - 1) {
        join(sim, rk_lowest_player(left));
    }
}

static bool can_run(const rk_sim *sim, rk_bound_hook *bound) {
    if (bound->hook->system.with == NULL) {
        return true;
    }
    rk_hooks_match(sim->world, bound);
    for (size_t i = 0; i < bound->tables.count; i++) {
        if (rk_table_count(bound->tables.items[i]) > 0) {
            return true;
        }
    }
    return false;
}

/// Never 0, which ends the list.
static uint32_t mark_of(const rk_bound_hook *bound) {
    return (uint32_t)bound->name_hash | 1;
}

static bool has_run(const rk_welcomed *welcomed, const rk_bound_hook *bound) {
    for (size_t i = 0; i < RK_MAX_JOINED_HOOKS && welcomed->hooks[i] != 0; i++) {
        if (welcomed->hooks[i] == mark_of(bound)) {
            return true;
        }
    }
    return false;
}

static void welcome(rk_sim *sim, uint32_t player) {
    const rk_bound_hooks *hooks = &sim->hooks.by_kind[RK_HOOK_JOINED];
    rk_welcomed before = {0};
    rk_world_get(sim->world, rk_soul_of(sim, player), RK_TYPE(rk_welcomed), &before);
    rk_welcomed after = {0};
    size_t count = 0;
    bool has_news = false;
    for (size_t i = 0; i < hooks->count; i++) {
        if (has_run(&before, hooks->items[i])) {
            after.hooks[count++] = mark_of(hooks->items[i]);
        } else if (can_run(sim, hooks->items[i])) {
            after.hooks[count++] = mark_of(hooks->items[i]);
            has_news = true;
            sim->hooks.serial++;
            sim->hooks.call.player = player_at(sim, player);
            rk_hook_run_on_all(sim, hooks->items[i], NULL);
            rk_lifecycle_settle(sim);
        }
    }
    if (has_news) {
        rk_world_add(sim->world, rk_soul_of(sim, player), (rk_value){RK_TYPE(rk_welcomed), &after}, NULL);
    }
    if (count == hooks->count) {
        rk_players_write(&sim->players)->unwelcomed &= ~rk_player_bit(player);
    }
}

static bool any_can_run(const rk_sim *sim, rk_hook_kind kind) {
    const rk_bound_hooks *hooks = &sim->hooks.by_kind[kind];
    bool can = false;
    for (size_t i = 0; !can && i < hooks->count; i++) {
        can = can_run(sim, hooks->items[i]);
    }
    return can;
}

/// A soul that the game has despawned, or that a snapshot lacks, starts afresh.
static void replace_lost_souls(rk_sim *sim, uint64_t players) {
    for (; players != 0; players &= players - 1) {
        if (rk_entity_is_none(rk_soul_of(sim, rk_lowest_player(players)))) {
            rk_soul_provide(sim, rk_lowest_player(players));
            await_hooks(sim, rk_player_bit(rk_lowest_player(players)), 0);
        }
    }
}

static void run_owed_hooks(rk_sim *sim) {
    const rk_players *players = &sim->players;
    replace_lost_souls(sim,
                       (rk_players_read(players)->unwelcomed | rk_players_read(players)->unspawned) & present_in(sim));
    sim->hooks.is_unsettled = true;
    rk_lifecycle_settle(sim);
    for (uint64_t left = rk_players_read(players)->unwelcomed & present_in(sim); left != 0; left &= left - 1) {
        welcome(sim, rk_lowest_player(left));
    }
    for (uint64_t left = present_in(sim); left != 0; left &= left - 1) {
        const uint64_t bit = rk_player_bit(rk_lowest_player(left));
        if ((rk_players_read(players)->unspawned & bit) != 0 && any_can_run(sim, RK_HOOK_SPAWN)) {
            rk_players_write(&sim->players)->unspawned &= ~bit;
            rk_hooks_announce(sim, RK_HOOK_SPAWN, player_at(sim, rk_lowest_player(left)), (rk_value){0});
        }
    }
}

static void count_down_respawns(rk_sim *sim) {
    rk_players_row *row = rk_players_write(&sim->players);
    const float pace = rk_pace_of_world(sim->world);
    for (uint64_t left = row->respawning; left != 0; left &= left - 1) {
        float *ticks = &row->ticks_to_respawn[rk_lowest_player(left)];
        *ticks -= pace;
        if (!(*ticks >= pace / 2) || *ticks <= 0) {
            *ticks = 0;
            row->respawning &= ~rk_player_bit(rk_lowest_player(left));
            await_hooks(sim, 0, rk_player_bit(rk_lowest_player(left)));
        }
    }
}

typedef struct respawn_body {
    uint32_t player;
    float seconds;
} respawn_body;

static bool start_respawn(rk_world *world, const rk_errand *errand, rk_error *err) {
    rk_sim *sim = world->sim;
    const respawn_body *asked = errand->body;
    if (!rk_hooks_has(sim, RK_HOOK_SPAWN)) {
        return rk_fail(err, RK_CODE_NO_SOULS, (rk_place){0},
                       "this game has no `spawn` hook, so nobody can respawn; write one with RK_ON(spawn)");
    }
    if (rk_sim_player_is_present(sim, asked->player)) {
        rk_players_row *row = rk_players_write(&sim->players);
        row->unspawned &= ~rk_player_bit(asked->player);
        row->respawning |= rk_player_bit(asked->player);
        row->ticks_to_respawn[asked->player] = asked->seconds > 0 ? asked->seconds * (float)sim->desc.tick_rate : 0;
    }
    return true;
}

void rk_outbox_respawn_(rk_outbox *outbox, uint32_t player, float seconds) {
    rk_outbox_errand(outbox, start_respawn, &(rk_errand){.body = &(respawn_body){player, seconds}},
                     sizeof(respawn_body));
}

static void take_commands(rk_sim *sim) {
    const rk_command_log *log = &sim->commands;
    const size_t end = rk_command_log_find(log, sim->now + 1, 0);
    for (size_t i = rk_command_log_find(log, sim->now, 0); i < end; i++) {
        const rk_log_entry *entry = &log->entries.items[i];
        if (entry->kind == RK_ENTRY_COMMAND && rk_sim_player_is_present(sim, entry->player)) {
            rk_hooks_announce(sim, RK_HOOK_COMMAND, player_at(sim, entry->player), rk_command_log_value(log, entry));
        }
    }
}

static void make_up_commands(rk_sim *sim, uint64_t noise) {
    _Alignas(8) uint8_t value[RK_MAX_COMMAND_SIZE];
    for (uint64_t left = present_in(sim); left != 0; left &= left - 1) {
        for (size_t i = 0; i < sim->players.bot_commands.count; i++) {
            const rk_type *type = sim->players.bot_commands.items[i];
            if (rk_random_command(type, rk_hash_combine(rk_hash_combine(noise, sim->now), rk_lowest_player(left)),
                                  WRONG_TICKS_PER_COMMAND, value)) {
                rk_hooks_announce(sim, RK_HOOK_COMMAND, player_at(sim, rk_lowest_player(left)),
                                  (rk_value){type, value});
            }
        }
    }
}

void rk_players_step(rk_sim *sim, uint64_t seed) {
    const rk_players_row *row = rk_players_read(&sim->players);
    const bool has_entries = rk_command_log_reaches(&sim->commands, sim->now);
    if (has_entries || (first_seats(sim->desc.player_count) & ~(row->empty | row->present)) != 0) {
        take_joins_and_leaves(sim);
    }
    if (rk_players_read(&sim->players)->respawning != 0) {
        count_down_respawns(sim);
    }
    row = rk_players_read(&sim->players);
    if ((row->unwelcomed | row->unspawned) != 0 && sim->players.has_souls) {
        run_owed_hooks(sim);
    }
    if (has_entries) {
        take_commands(sim);
    }
    if (sim->is_ticking_wrongly) {
        make_up_commands(sim, seed);
    }
}

/// Names take no part in the simulation, so they cannot choose which of the two to keep.
static void warn_of_doubles(rk_sim *next, rk_sim *previous) {
    const char *name = rk_persistent_namesake(previous->world, next->world);
    if (name != NULL) {
        rk_text text = {0};
        rk_text_printf(
            &text,
            "this scene has a persistent entity \"%.200s\", and another has come along from the last, so now "
            "there are both; keep it in a scene that is entered once",
            name);
        rk_sim_say_of_step(next, RK_TYPE(rk_persistent), RK_MESSAGE_WARNING, rk_text_string(&text));
        rk_array_free(&text);
    }
}

void rk_players_carry_over(rk_sim *next, rk_sim *previous, rk_carried *carried) {
    const rk_players_row *old = rk_players_read(&previous->players);
    rk_souls_remove(next, old->present);
    warn_of_doubles(next, previous);
    rk_carry_persistent(carried, previous->world, next->world);
    rk_players_row *row = rk_players_write(&next->players);
    *row = (rk_players_row){.empty = old->empty, .present = old->present, .unwelcomed = old->unwelcomed};
    for (size_t player = 0; player < RK_MAX_PLAYERS; player++) {
        row->souls[player] = rk_carried_id(carried, old->souls[player]);
    }
    await_hooks(next, 0, old->present);
}
