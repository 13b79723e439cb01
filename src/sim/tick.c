// The order of a tick, once its inputs are in. docs/simulation.md says the same for makers.
#include "base/hash.h"
#include "sim/sim.h"
#include <retick/tick_events.h>

static void settle_behaviours(rk_sim *sim) {
    rk_sim_begin_step(sim, "behaviours");
    sim->hooks.is_unsettled = true;
    rk_lifecycle_settle(sim);
}

static void deliver_events(rk_sim *sim) {
    rk_sim_begin_step(sim, "events");
    rk_tick_events_deliver(sim);
}

static void run_hooks(rk_sim *sim, rk_hook_kind kind) {
    rk_sim_begin_step(sim, "behaviours");
    rk_hooks_run(sim, kind);
}

/// Runs the hooks that are owed for what has happened so far.
static void catch_up(rk_sim *sim) {
    settle_behaviours(sim);
    deliver_events(sim);
}

static void run_systems(rk_sim *sim, const rk_tick *tick, uint64_t seed) {
    rk_steppers_before_systems(sim);
    rk_lookups_keep(sim->world, sim->now);
    rk_schedule_run(sim->schedule, tick, seed, &sim->failures_bank->strip);
    rk_lookups_release(sim->world);
    sim->world->is_ticking = true;
}

static void run_behaviours(rk_sim *sim) {
    settle_behaviours(sim);
    rk_hooks_run(sim, RK_HOOK_PHYSICS_STEP);
    rk_steppers_after_systems(sim);
    run_hooks(sim, RK_HOOK_TICK);
}

static void step_hierarchy(rk_sim *sim) {
    const rk_entity too_deep = rk_world_is_known_childless(sim->world) ? (rk_entity){0} : rk_hierarchy_step(sim->world);
    if (rk_entity_is_none(too_deep) || sim->is_silent || sim->has_reported_depth) {
        return;
    }
    sim->has_reported_depth = true;
    rk_error err;
    rk_hierarchy_fail_too_deep(sim->world, too_deep, &err);
    rk_sim_say_of_step(sim, RK_TYPE(rk_parent), RK_MESSAGE_WARNING, err.message);
}

// What goes with its owner or its parent has `removed` hooks, which may despawn more. No event outlasts its tick.
static void tidy_up(rk_sim *sim) {
    for (uint32_t round = 1; round <= RK_MAX_EVENT_CHAIN; round++) {
        rk_sim_begin_step(sim, "owners");
        while (rk_owners_step(sim->world)) {
        }
        const uint32_t count = rk_world_count(sim->world);
        rk_sim_begin_step(sim, "hierarchy");
        step_hierarchy(sim);
        rk_sim_begin_step(sim, "owners");
        const bool has_lost_more = rk_world_count(sim->world) != count && rk_owners_step(sim->world);
        if (rk_hooks_play_commands(sim)) {
            catch_up(sim);
        } else if (!has_lost_more) {
            return;
        }
    }
}

void rk_sim_run_steps(rk_sim *sim, uint64_t seed) {
    const rk_action_state *actions[RK_MAX_ACTIONS];
    for (size_t i = 0; sim->desc.player_count > 0 && i < sim->desc.action_count; i++) {
        actions[i] = (const rk_action_state *)rk_strip_read(&sim->action_banks[i]->strip, 0);
    }
    const rk_tick tick = {
        .number = sim->now,
        .dt = 1.0f / (float)sim->desc.tick_rate,
        .span = 1,
        .rate = sim->desc.tick_rate,
        .player_count = sim->desc.player_count,
        .scene_start = rk_sim_scene_row(sim)->start,
        .engine = {.actions = actions,
                   .action_count = (uint32_t)sim->desc.action_count,
                   .draws_debug = sim->desc.draws_debug,
                   .resident = sim->world->resident,
                   .world = sim->world},
    };
    sim->hooks.tick = &tick;
    sim->hooks.tick_key = rk_hash_combine(rk_hash_combine(0, seed), sim->now);
    sim->hooks.serial = 0;
    sim->events.sent_count = 0;
    sim->events.timer_count = 0;
    sim->world->is_ticking = true;
    sim->world->hierarchy.has_links = false;

    rk_sim_begin_step(sim, "paces");
    rk_paces_fix(sim->world, tick.rate);
    rk_sim_begin_step(sim, "timers");
    rk_delays_release_held(sim);
    rk_sim_begin_step(sim, "players");
    rk_players_step(sim, seed);
    catch_up(sim);
    run_systems(sim, &tick, seed);
    run_behaviours(sim);
    rk_time_advance(sim);
    rk_sim_begin_step(sim, "timers");
    rk_delays_advance(sim);
    rk_steppers_after_hooks(sim);
    deliver_events(sim);
    run_hooks(sim, RK_HOOK_LATE_TICK);
    deliver_events(sim);
    tidy_up(sim);
    rk_sim_begin_step(sim, NULL);

    sim->world->is_ticking = false;
    sim->hooks.tick = NULL;
}
