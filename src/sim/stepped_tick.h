#pragma once
#include "ecs/state.h"
#include "sim/trace.h"

typedef struct rk_kept_step {
    rk_trace_step step; ///< The calls of one hook that follow each other count as one, with their commands.
    bool has_changed;
    uint64_t hash;
    rk_checkpoint after; ///< Empty unless it `has_changed` the state.
} rk_kept_step;

/// A tick that has run, with the state after each of its steps.
typedef struct rk_stepped_tick {
    rk_state *state;
    RK_ARRAY(rk_kept_step) steps; ///< The first stands for all that came before the tick.
} rk_stepped_tick;

/// Runs the sim's next tick. Any tracer that it has is left out of that.
void rk_stepped_tick_run(rk_stepped_tick *tick, rk_sim *sim);
/// Makes `tick->state` what it was after a step. Show the last before the sim goes on.
void rk_stepped_tick_show(const rk_stepped_tick *tick, size_t step);
/// Call it while the state is still there.
void rk_stepped_tick_free(rk_stepped_tick *tick);

/// Whether they are the same part of a tick, perhaps of two builds.
bool rk_steps_match(const rk_trace_step *a, const rk_trace_step *b);

/// For comparing two checkpoints of one state, which can show only one at a time. It works in the middle of a tick,
/// where a snapshot does not.
rk_state *rk_state_copy(const rk_state *state);
