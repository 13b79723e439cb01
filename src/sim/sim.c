#include "sim/sim.h"

#include "base/hash.h"
#include "base/jobs.h"
#include "base/os/cpu.h"
#include "sim/bots.h"
#include "sim/codes.h"
#include "sim/snapshot.h"
#include <rk_core_module.h>

enum {
    DEFAULT_CHECKPOINT_INTERVAL = 8,
    TICKS_BETWEEN_SWEEPS = 64,
    TICKS_BETWEEN_TRIMS = 64 * TICKS_BETWEEN_SWEEPS,
    /// Enough for minutes of one player's input, so that a steady game does not allocate.
    FIRST_INPUT_CAPACITY = 4096,
};

static bool check_limit(const char *what, size_t value, size_t limit, rk_error *err) {
    return value <= limit ||
           rk_fail(err, RK_CODE_BAD_SETTING, (rk_place){0}, "%zu %s are too many; use at most %zu", value, what, limit);
}

static bool check_desc(const rk_sim_desc *desc, rk_error *err) {
    bool ok = check_limit("ticks a second", desc->tick_rate, RK_MAX_TICK_RATE, err) &&
              check_limit("players", desc->player_count, RK_MAX_PLAYERS, err) &&
              check_limit("actions", desc->action_count, RK_MAX_ACTIONS, err) &&
              check_limit("threads", desc->thread_count, RK_MAX_THREADS, err);
    for (size_t i = 0; ok && i < desc->action_count; i++) {
        ok = check_limit("steps of an axis", desc->actions[i].axis_steps, INT16_MAX, err);
    }
    return ok;
}

static uint32_t or_default(uint32_t value, uint32_t fallback) {
    return value != 0 ? value : fallback;
}

static void keep_desc(rk_sim *sim, const rk_sim_desc *given) {
    rk_sim_desc *desc = &sim->desc;
    *desc = *given;
    desc->tick_rate = or_default(desc->tick_rate, RK_DEFAULT_TICK_RATE);
    desc->thread_count =
        or_default(desc->thread_count, rk_cpu_count() < RK_MAX_THREADS ? rk_cpu_count() : RK_MAX_THREADS);
    desc->history.checkpoint_interval = or_default(desc->history.checkpoint_interval, DEFAULT_CHECKPOINT_INTERVAL);
    desc->history.rollback_ticks = or_default(desc->history.rollback_ticks, (desc->tick_rate + 1) / 2);

    size_t module_count = 0;
    while (given->modules != NULL && given->modules[module_count] != NULL) {
        module_count++;
    }
    const rk_module **modules = RK_ARENA_NEW(&sim->arena, const rk_module *, module_count + 2);
    modules[0] = &rk_core_module;
    for (size_t i = 0; i < module_count; i++) {
        modules[i + 1] = given->modules[i];
    }
    desc->modules = modules;

    rk_action_desc *actions = RK_ARENA_NEW(&sim->arena, rk_action_desc, desc->action_count);
    for (size_t i = 0; i < desc->action_count; i++) {
        actions[i] = given->actions[i];
        actions[i].name = rk_arena_string(&sim->arena, given->actions[i].name);
    }
    desc->actions = actions;
}

static void play_farewells(void *user) {
    rk_hooks_play_commands(user);
}

static bool equip(rk_sim *sim, rk_error *err) {
    const rk_schedule_desc schedule_desc = {.modules = sim->desc.modules,
                                            .thread_count = sim->desc.thread_count,
                                            .no_simd = sim->desc.no_simd,
                                            .always_parallel = sim->desc.always_parallel,
                                            .on_message = rk_sim_pass_message,
                                            .on_request = rk_sim_take_request,
                                            .after_commands = play_farewells,
                                            .user = sim};
    sim->world->sim = sim;
    sim->events.delay = rk_registry_find_name(&sim->world->registry, "rk_delay");
    sim->flow.layout = rk_registry_find_name(&sim->world->registry, "rk_flow_state");
    sim->schedule = rk_schedule_create(sim->world, &schedule_desc, err);
    return sim->schedule != NULL && rk_lookups_declare(sim->world, sim->desc.modules, err) && rk_hooks_bind(sim, err) &&
           rk_players_init(sim, err);
}

rk_sim *rk_sim_create(const rk_sim_desc *desc, rk_error *err) {
    if (!check_desc(desc, err)) {
        return NULL;
    }
    rk_sim *sim = RK_NEW(rk_sim, 1);
    keep_desc(sim, desc);
    sim->earliest_late_input = UINT64_MAX;
    sim->history.desc = sim->desc.history;
    rk_array_reserve(&sim->inputs, (size_t)FIRST_INPUT_CAPACITY);
    sim->world = rk_world_create(&(rk_world_desc){.modules = sim->desc.modules, .chunk_rows = desc->chunk_rows}, err);
    if (sim->world == NULL || !equip(sim, err)) {
        rk_sim_destroy(sim);
        return NULL;
    }
    for (size_t i = 0; i < desc->action_count; i++) {
        const char *name = rk_arena_format(&sim->arena, "action %s", desc->actions[i].name);
        sim->action_banks[i] = rk_state_add_bank(sim->world->state, name, RK_TYPE(rk_action_row), desc->player_count);
    }
    sim->scene_bank = rk_state_add_bank(sim->world->state, "the scene", RK_TYPE(rk_scene_row), 1);
    sim->failures_bank = rk_state_add_bank(sim->world->state, "failing systems", RK_TYPE(rk_failures_row), 1);
    sim->hook_failures_bank = rk_state_add_bank(sim->world->state, "failing hooks", RK_TYPE(rk_failures_row), 1);
    rk_time_start(sim);
    rk_steppers_start(sim);
    return sim;
}

void rk_sim_destroy(rk_sim *sim) {
    if (sim == NULL) {
        return;
    }
    rk_schedule_destroy(sim->schedule);
    rk_steppers_free(&sim->steppers);
    rk_hooks_free(&sim->hooks);
    rk_lifecycles_free(&sim->lifecycles);
    rk_tick_events_free(&sim->events);
    rk_flow_free(&sim->flow);
    if (sim->world != NULL) {
        rk_history_free(&sim->history, sim->world->state);
        rk_first_run_free(&sim->first_run, sim->world->state);
    }
    rk_world_destroy(sim->world);
    rk_time_free(&sim->time);
    rk_array_free(&sim->present);
    rk_array_free(&sim->inputs);
    rk_command_log_free(&sim->commands);
    rk_players_free(&sim->players);
    rk_effects_free(&sim->effects);
    rk_message_memory_free(&sim->messages);
    rk_debug_shapes_free(&sim->debug_shapes);
    rk_arena_free(&sim->arena);
    free(sim);
}

rk_world *rk_sim_world(rk_sim *sim) {
    return sim->world;
}

bool rk_sim_lend(rk_sim *sim, rk_value view, rk_error *err) {
    return rk_world_lend(sim->world, view, err);
}

void rk_sim_set_resident(rk_sim *sim, const rk_resident *resident) {
    sim->world->resident = resident;
}

uint64_t rk_sim_now(const rk_sim *sim) {
    return sim->now;
}

uint64_t rk_sim_oldest(const rk_sim *sim) {
    return rk_history_oldest(&sim->history, sim->now);
}

uint64_t rk_sim_hash(rk_sim *sim) {
    return rk_hash_combine(rk_world_hash(sim->world), sim->now);
}

int16_t rk_sim_input(const rk_sim *sim, uint32_t player, uint32_t action) {
    if (player >= sim->desc.player_count || action >= sim->desc.action_count) {
        return 0;
    }
    return (int16_t)((const rk_action_state *)rk_strip_read(&sim->action_banks[action]->strip, player))->level;
}

bool rk_sim_check_in_reach(const rk_sim *sim, uint64_t tick, rk_error *err) {
    return tick >= rk_sim_oldest(sim) ||
           rk_fail(err, RK_CODE_OUTSIDE_HISTORY, (rk_place){0},
                   "history goes back only to tick %llu, not to tick %llu; keep a longer history",
                   (unsigned long long)rk_sim_oldest(sim), (unsigned long long)tick);
}

bool rk_sim_check_input(const rk_sim *sim, rk_input_change change, rk_error *err) {
    if (change.player >= sim->desc.player_count || change.action >= sim->desc.action_count ||
        !rk_action_accepts(sim->desc.actions[change.action], change.level)) {
        return rk_fail(err, RK_CODE_BAD_INPUT, (rk_place){0},
                       "player %u cannot set action %u to %d; there are %u players and %zu actions, a button is 0 or "
                       "1, and an axis keeps within its steps",
                       change.player, change.action, change.level, sim->desc.player_count, sim->desc.action_count);
    }
    return true;
}

bool rk_sim_set_input(rk_sim *sim, rk_input_change change, rk_error *err) {
    if (!rk_sim_check_input(sim, change, err) || !rk_sim_check_in_reach(sim, change.tick, err)) {
        return false;
    }
    rk_input_log_put(&sim->inputs, change);
    if (change.tick < sim->now && change.tick < sim->earliest_late_input) {
        sim->earliest_late_input = change.tick;
    }
    return true;
}

static void apply_input(rk_sim *sim, uint32_t player, uint32_t action, int16_t level) {
    if (rk_sim_input(sim, player, action) == level) {
        return;
    }
    rk_action_state *state = (rk_action_state *)rk_strip_write(&sim->action_banks[action]->strip, player);
    if (state->level == 0) {
        state->pressed_at = sim->now + 1;
    } else if (level == 0) {
        state->released_at = sim->now + 1;
    }
    state->level = level;
    state->value = (float)level / (float)or_default(sim->desc.actions[action].axis_steps, 1);
}

static void refresh_views(rk_world *world) {
    if (world->refresh_tiles != NULL) {
        world->refresh_tiles(world);
    }
}

void rk_sim_note_history(rk_sim *sim) {
    if (sim->world->is_edited) {
        refresh_views(sim->world);
    }
    if (sim->world->is_edited && sim->now == rk_sim_scene_row(sim)->start) {
        // Loading a scene leaves behind the pages that its columns outgrew.
        rk_pool_trim(&sim->world->state->pool);
    }
    rk_history_note(&sim->history, sim->world->state, sim->now, sim->world->is_edited);
    sim->is_off_course |= sim->world->is_edited;
    sim->world->is_edited = false;
}

static void beat(rk_pulse *pulse, rk_sim *sim) {
    if (pulse->before_tick != NULL) {
        pulse->before_tick(pulse->user, sim);
    }
    pulse->tick = sim->now;
    rk_pulse_begin(pulse, RK_PULSE_TICK);
}

static rk_fpu_modes begin_tick(rk_sim *sim) {
    if (sim->pulse != NULL) {
        beat(sim->pulse, sim);
    }
    rk_sim_note_history(sim);
    if (sim->debug_shapes.shown.count > 0) {
        rk_debug_shapes_begin_tick(&sim->debug_shapes, &sim->history, sim->now);
    }
    rk_sim_begin_step(sim, "inputs");
    return rk_fpu_enter();
}

static void finish_tick(rk_sim *sim, uint64_t seed, rk_fpu_modes hosts_modes) {
    rk_sim_run_steps(sim, seed);
    sim->now++;
    rk_fpu_leave(hosts_modes);
    if (sim->pulse != NULL) {
        rk_pulse_end(sim->pulse);
        sim->pulse->tick = sim->now;
    }
}

static void forget_the_unreachable(rk_sim *sim) {
    const uint64_t oldest = rk_sim_oldest(sim);
    const uint64_t depth = (uint64_t)sim->desc.history.rollback_ticks + sim->desc.history.checkpoint_interval;
    rk_input_log_forget_before(&sim->inputs, oldest);
    rk_command_log_remove(&sim->commands, 0, rk_command_log_find(&sim->commands, oldest, 0));
    rk_messages_keep(&sim->messages, sim->now > depth ? sim->now - depth : 0, sim->now);
    rk_world_sweep_volatile(sim->world, sim->now, oldest);
    if (sim->now % TICKS_BETWEEN_TRIMS == 0) {
        rk_pool_trim_if_idle(&sim->world->state->pool);
    }
}

// A player who is not there holds nothing.
static void apply_logged_inputs(rk_sim *sim) {
    uint64_t absent = rk_players_read(&sim->players)->empty;
    if (rk_command_log_reaches(&sim->commands, sim->now)) {
        const uint64_t leaving = rk_players_logged(sim, RK_ENTRY_LEAVE);
        absent = (absent & ~rk_players_logged(sim, RK_ENTRY_JOIN)) | leaving;
        for (uint64_t left = leaving; left != 0; left &= left - 1) {
            for (uint32_t action = 0; action < sim->desc.action_count; action++) {
                apply_input(sim, rk_lowest_player(left), action, 0);
            }
        }
    }
    const rk_input_log *log = &sim->inputs;
    for (size_t i = rk_input_log_find(log, sim->now); i < log->count && log->items[i].tick == sim->now; i++) {
        if ((absent & rk_player_bit(log->items[i].player)) == 0) {
            apply_input(sim, log->items[i].player, log->items[i].action, log->items[i].level);
        }
    }
}

void rk_sim_tick(rk_sim *sim) {
    const rk_fpu_modes hosts_modes = begin_tick(sim);
    apply_logged_inputs(sim);
    finish_tick(sim, sim->desc.seed, hosts_modes);

    if (sim->now > sim->messages.first_new_tick) {
        sim->messages.first_new_tick = sim->now;
        if (sim->now % TICKS_BETWEEN_SWEEPS == 0) {
            forget_the_unreachable(sim);
        }
    }
}

void rk_sim_tick_wrongly(rk_sim *sim, uint64_t noise) {
    const rk_fpu_modes hosts_modes = begin_tick(sim);
    for (uint32_t player = 0; player < sim->desc.player_count; player++) {
        for (uint32_t action = 0; action < sim->desc.action_count; action++) {
            const uint64_t bits = rk_hash_combine(rk_hash_combine(noise, sim->now), player * RK_MAX_ACTIONS + action);
            if (bits >> 62 == 0) {
                apply_input(sim, player, action, rk_random_level(sim->desc.actions[action], bits));
            }
        }
    }
    sim->is_silent = true;
    sim->is_ticking_wrongly = true;
    finish_tick(sim, noise, hosts_modes);
    sim->is_ticking_wrongly = false;
    sim->is_silent = false;
}

bool rk_sim_rollback(rk_sim *sim, uint64_t tick, rk_error *err) {
    if (tick > sim->now) {
        return rk_fail(err, RK_CODE_OUTSIDE_HISTORY, (rk_place){0},
                       "tick %llu has not happened yet, the present being %llu; run the ticks in between",
                       (unsigned long long)tick, (unsigned long long)sim->now);
    }
    if (!rk_sim_check_in_reach(sim, tick, err) ||
        !rk_world_check_not_iterating(sim->world->state->store.iterations, err)) {
        return false;
    }
    // From before every late input, or whether one counted would depend on where the checkpoints happen to be.
    const uint64_t late = sim->earliest_late_input > rk_sim_oldest(sim) ? sim->earliest_late_input : rk_sim_oldest(sim);
    const uint64_t from = late < tick ? late : tick;
    sim->is_off_course |= late < sim->now;
    sim->earliest_late_input = UINT64_MAX;
    if (from == sim->now) {
        return true;
    }
    sim->now = rk_history_restore(&sim->history, sim->world->state, from);
    rk_effects_roll_back(sim);
    rk_debug_shapes_restore(&sim->debug_shapes, sim->now);
    sim->world->is_edited = false;
    refresh_views(sim->world);
    rk_steppers_after_rollback(&sim->steppers);
    rk_world_notify(sim->world, RK_CHANGE_RESTORED, (rk_entity){0}, NULL);
    while (sim->now < tick) {
        rk_sim_tick(sim);
    }
    return true;
}

bool rk_sim_rewind(rk_sim *sim, uint64_t tick, rk_error *err) {
    if (!rk_sim_rollback(sim, tick, err)) {
        return false;
    }
    sim->is_off_course = true;
    sim->inputs.count = rk_input_log_find(&sim->inputs, tick);
    rk_command_log_forget_from(&sim->commands, tick);
    rk_effects_rewind(sim);
    rk_messages_keep(&sim->messages,
                     sim->messages.first_remembered_tick < tick ? sim->messages.first_remembered_tick : tick, tick);
    return true;
}

rk_state *rk_sim_exchange_state(rk_sim *sim, rk_state *state, uint64_t tick) {
    rk_history_clear(&sim->history, sim->world->state);
    rk_first_run_free(&sim->first_run, sim->world->state);
    for (size_t i = 0; i < sim->desc.action_count; i++) {
        sim->action_banks[i] = rk_state_find_bank(state, sim->action_banks[i]->name);
    }
    sim->scene_bank = rk_state_find_bank(state, sim->scene_bank->name);
    sim->failures_bank = rk_state_find_bank(state, sim->failures_bank->name);
    sim->hook_failures_bank = rk_state_find_bank(state, sim->hook_failures_bank->name);
    sim->players.bank = rk_state_find_bank(state, sim->players.bank->name);
    sim->earliest_late_input = UINT64_MAX;
    sim->now = tick;
    rk_state *old = rk_world_exchange_state(sim->world, state);
    refresh_views(sim->world);
    rk_steppers_rebuild(&sim->steppers);
    rk_world_notify(sim->world, RK_CHANGE_RESTORED, (rk_entity){0}, NULL);
    return old;
}

void rk_sim_take_over(rk_sim *next, rk_sim *previous, rk_carried *carried) {
    for (size_t action = 0; action < next->desc.action_count; action++) {
        for (uint32_t player = 0; player < next->desc.player_count; player++) {
            memcpy(rk_strip_write(&next->action_banks[action]->strip, player),
                   rk_strip_read(&previous->action_banks[action]->strip, player), sizeof(rk_action_state));
        }
    }
    next->now = previous->now;
    ((rk_scene_row *)rk_strip_write(&next->scene_bank->strip, 0))->start = next->now;
    rk_messages_keep(&next->messages, next->now, next->now);
    next->effects.last_id = previous->effects.last_id;
    if (carried != NULL) {
        rk_players_carry_over(next, previous, carried);
    }
}

rk_snapshot_header rk_sim_snapshot_header(const rk_sim *sim) {
    return (rk_snapshot_header){.tick = sim->now, .seed = sim->desc.seed, .tick_rate = sim->desc.tick_rate};
}

uint8_t *rk_sim_save(const rk_sim *sim, size_t *size) {
    rk_text bytes = {0};
    rk_snapshot_write(sim->world->state, rk_sim_snapshot_header(sim), &bytes);
    *size = bytes.count;
    return (uint8_t *)bytes.items;
}

bool rk_sim_load(rk_sim *sim, const uint8_t *bytes, size_t size, const char *file, rk_report *report) {
    rk_error err;
    if (!rk_world_check_not_iterating(sim->world->state->store.iterations, &err)) {
        return rk_report_add(report, &err);
    }
    rk_snapshot_header header;
    rk_state *state =
        rk_snapshot_read(sim->world->state, (rk_reader){.at = bytes, .left = size}, file, &header, report);
    if (state == NULL) {
        return false;
    }
    if (header.tick_rate != sim->desc.tick_rate) {
        rk_report_warning(report, RK_CODE_SNAPSHOT_OTHER_RATE, (rk_place){.file = file},
                          "it was saved at %u ticks a second and goes on at %u, so whatever counts ticks changes its "
                          "pace; use the same tick rate if that matters",
                          header.tick_rate, sim->desc.tick_rate);
    }
    sim->desc.seed = header.seed;
    sim->is_off_course = true;
    rk_state_destroy(rk_sim_exchange_state(sim, state, header.tick));
    // How much of the log is left depends on the history's settings, so none of it may reach the loaded game.
    sim->inputs.count = 0;
    rk_command_log_forget_from(&sim->commands, 0);
    rk_effects_follow_snapshot(sim);
    rk_debug_shapes_free(&sim->debug_shapes);
    rk_messages_keep(&sim->messages, header.tick, header.tick);
    return true;
}
