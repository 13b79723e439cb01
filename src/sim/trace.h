#pragma once
#include "base/text.h"
#include <retick/module.h>
#include <retick/sim.h>

// Shows a tick step by step. A traced tick runs on the calling thread, and gives the bits of any other.
//
// Steps never nest, and every change of a tick falls in exactly one. A step that calls a hook ends first, and goes on
// afterwards as another, with `is_resumed`.

typedef enum rk_trace_kind {
    RK_TRACE_ENGINE,   ///< "inputs", "players", "physics", "tweens" and so on.
    RK_TRACE_SYSTEM,   ///< On all its entities, or on none if it is not due.
    RK_TRACE_HOOK,     ///< One call.
    RK_TRACE_COMMANDS, ///< Those that a system or a hook has given.
} rk_trace_kind;

/// Its pointers last as long as the sim.
typedef struct rk_trace_step {
    rk_trace_kind kind;
    uint64_t tick;
    const char *name;         ///< Of the engine's step, the system or the hook.
    const rk_system *system;  ///< Has the file and line of a system or a hook. NULL for the engine's steps.
    const rk_tick_hook *hook; ///< Has the behaviour and the kind of hook. NULL but for a hook and its commands.
    rk_entity entity;         ///< What a hook was called on. May be the zero id.
    bool is_resumed;
} rk_trace_step;

/// It may read and hash the sim and take checkpoints of its state, but not change it or write a snapshot.
typedef void rk_step_watcher(void *user, rk_sim *sim, const rk_trace_step *step);

/// Any function may be NULL.
typedef struct rk_tracer {
    rk_step_watcher *before, *after;
    /// If given, systems meet one entity at a time, and this is told of each first, as it is of a hook's. It is called
    /// in the middle of a step, so it must leave the sim alone.
    void (*by_entity)(void *user, const rk_trace_step *step, rk_entity entity);
    void *user;
} rk_tracer;

/// Traces every tick from now on, those of a rollback too. `tracer` is copied, and NULL ends it. Not for within a tick.
void rk_sim_trace(rk_sim *sim, const rk_tracer *tracer);

/// Appends `system burn`, `hook think of behaviour Boss`, `the commands of system burn` or `the engine (physics)`.
void rk_trace_step_describe(rk_text *text, const rk_trace_step *step);

// The rest is for the code of a tick.

typedef struct rk_trace {
    bool is_on;
    rk_tracer tracer;
    rk_trace_step step; ///< It has no name between ticks.
} rk_trace;

/// While `is_on`: ends the running step, which it returns, and begins `step` unless that has no name. Pointers from
/// `rk_strip_write` do not outlast it.
rk_trace_step rk_trace_switch(rk_sim *sim, rk_trace_step step);
/// Goes on with a step that `rk_trace_switch` returned.
void rk_trace_resume(rk_sim *sim, rk_trace_step step);
