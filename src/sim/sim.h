#pragma once
#include "ecs/schedule.h"
#include "ecs/world.h"
#include "sim/banks.h"
#include "sim/debug_shapes.h"
#include "sim/effects.h"
#include "sim/events.h"
#include "sim/flow.h"
#include "sim/history.h"
#include "sim/input_log.h"
#include "sim/lifecycle.h"
#include "sim/messages.h"
#include "sim/players.h"
#include "sim/pulse.h"
#include "sim/snapshot.h"
#include "sim/steppers.h"
#include "sim/sync_test.h"
#include "sim/time.h"
#include "sim/trace.h"

// The inside of a sim, for the rest of src/sim.

struct rk_sim {
    rk_sim_desc desc; ///< With defaults filled in, and lists of its own.
    rk_world *world;
    rk_schedule *schedule;
    uint64_t now;
    rk_history history;
    rk_checkpoint present; ///< While it looks back.
    rk_input_log inputs;
    rk_command_log commands;
    rk_bank *action_banks[RK_MAX_ACTIONS]; ///< In the world's present state: a row for each player.
    rk_bank *scene_bank, *failures_bank, *hook_failures_bank;
    rk_hooks hooks;
    rk_lifecycles lifecycles;
    rk_tick_events events;
    rk_flow flow;
    uint64_t earliest_late_input; ///< The first tick that has run without an input that it now has. UINT64_MAX if none.
    rk_message_memory messages;
    rk_players players;
    rk_effects effects;
    rk_debug_shapes debug_shapes;
    rk_time time;
    rk_steppers steppers;
    rk_trace trace;
    rk_pulse *pulse;        ///< May be NULL.
    rk_first_run first_run; ///< Empty but under a sync test.
    bool has_reported_depth;
    bool is_silent, is_ticking_wrongly;
    bool is_off_course; ///< See `rk_sim_is_off_course`.
    rk_arena arena;
};

/// Takes in any edit, and a checkpoint if one is due.
void rk_sim_note_history(rk_sim *sim);
/// All of a tick that comes after its inputs.
void rk_sim_run_steps(rk_sim *sim, uint64_t seed);
/// Passes on a message of the running tick, unless it has been said before.
void rk_sim_pass_message(void *user, const rk_message *message);
/// The same, filling in the tick, the system's name and, if the message has none, its place.
void rk_sim_say(rk_sim *sim, const rk_system *system, rk_message message);
/// For a step of the engine's own, which goes by the component that it serves.
void rk_sim_say_of_step(rk_sim *sim, const rk_type *component, rk_message_kind kind, const char *text);
/// Runs one tick with inputs and random draws made up from `noise`, in silence: a timeline that is only there to be
/// rolled back.
void rk_sim_tick_wrongly(rk_sim *sim, uint64_t noise);
/// Goes on from `state` at `tick`, with no history. Returns the state that it replaces, for the caller to destroy.
rk_state *rk_sim_exchange_state(rk_sim *sim, rk_state *state, uint64_t tick);

/// Starts `next`, whose scene is loaded and has never ticked, at the tick and with the held inputs of `previous`.
/// Unless `carried` is NULL, the players and the persistent entities come too, and it gets their new ids.
void rk_sim_take_over(rk_sim *next, rk_sim *previous, rk_carried *carried);
/// Fails for a player, action or level out of range.
bool rk_sim_check_input(const rk_sim *sim, rk_input_change change, rk_error *err);
/// Fails for a tick that history no longer reaches.
bool rk_sim_check_in_reach(const rk_sim *sim, uint64_t tick, rk_error *err);
rk_snapshot_header rk_sim_snapshot_header(const rk_sim *sim);
/// The schedule's `on_request`.
void rk_sim_take_request(void *user, const void *body);

/// Tells any tracer that a step of the engine's own begins. NULL says that the tick is over.
RK_INLINE void rk_sim_begin_step(rk_sim *sim, const char *name) {
    if (sim->trace.is_on) {
        rk_trace_switch(sim, (rk_trace_step){.kind = RK_TRACE_ENGINE, .name = name});
    }
}

RK_INLINE const rk_scene_row *rk_sim_scene_row(const rk_sim *sim) {
    return (const rk_scene_row *)rk_strip_read(&sim->scene_bank->strip, 0);
}
