#pragma once
#include "base/array.h"
#include "base/memory.h"
#include "ecs/hierarchy.h"
#include <retick/builder.h>
#include <retick/effects.h>
#include <retick/profiler.h>

/// A frame system or a hook, ready to run.
typedef struct rk_frame_job {
    rk_system system; ///< First, so that the order of systems leads back here.
    uint32_t modes;
    const rk_frame_system *generated; ///< NULL for a hook.
    rk_hook_desc hook;
    void **arguments;
    /// Its filters without the volatile types, which simulated entities keep apart from their archetypes.
    const rk_type *const *stored_with, *const *stored_without;
    bool is_for_local_only; ///< It writes a component that frames may not change on a simulated entity.
    rk_marker marker;
    uint32_t failure_streak;
    bool has_failed, is_silenced;
    bool has_reported_argument; ///< That it could not be given. Once is enough.
} rk_frame_job;

typedef struct rk_frame_systems {
    RK_ARRAY(rk_frame_job *) phases[RK_PHASE_COUNT]; ///< Each in its order.
    rk_marker phase_markers[RK_PHASE_COUNT];
    rk_frame_job *running;
    rk_entities entities;
    rk_arena arena;
} rk_frame_systems;

/// Fills the game's own. Free them whether or not this fails.
bool rk_frame_systems_build(rk_game *game, rk_error *err);
void rk_frame_systems_free(rk_frame_systems *systems);
void rk_frame_systems_run(rk_game *game, rk_phase phase);
/// Runs the hooks of an effect's phase that take its type, in any mode: it may outlast the Play mode that emitted it.
void rk_frame_systems_run_on_effect(rk_game *game, rk_phase phase, rk_value value, const rk_effect *effect);
/// Reports each service that a frame system takes and `services` cannot give.
void rk_frame_systems_check_services(const rk_game *game, rk_services *services);
/// Gives those that were disabled another chance.
void rk_frame_systems_forgive(rk_frame_systems *systems);
/// Turns off one that has crashed, for as long as this game lasts.
void rk_frame_systems_silence(rk_frame_systems *systems, const char *name);
