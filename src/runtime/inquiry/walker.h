#pragma once
#include "runtime/scene_instance.h"
#include "sim/tape/tape.h"
#include "sim/turning.h"

/// Plays a tape in a scene of its own, in silence and with no frames. The game only lends its code and assets: it need
/// not have started, and nothing of it changes. Start with `{game, tape}`, on the game thread.
typedef struct rk_walker {
    rk_game *game;
    const rk_tape *tape;
    rk_scene *scene; ///< NULL until it has gone somewhere.
    rk_tape_place at;
} rk_walker;

RK_INLINE const rk_segment *rk_walker_segment(const rk_walker *walker) {
    return rk_tape_segment(walker->tape, walker->at.serial);
}

RK_INLINE rk_sim *rk_walker_sim(const rk_walker *walker) {
    return walker->scene->sim;
}

RK_INLINE rk_state *rk_walker_state(const rk_walker *walker) {
    return walker->scene->sim->world->state;
}

/// `keyframe` may be NULL, which fails as a tape that has kept none.
bool rk_walker_enter(rk_walker *walker, uint64_t serial, const rk_keyframe *keyframe, rk_error *err);
/// By the nearest keyframe.
bool rk_walker_go_to(rk_walker *walker, rk_tape_place place, rk_error *err);
/// Starts the tape, or its next segment, as playback does: a scene comes from the game's files and not from a keyframe.
bool rk_walker_start_segment(rk_walker *walker, rk_error *err);
/// Shows a snapshot in the project's start scene. That walker has no tape.
bool rk_walker_show(rk_walker *walker, const rk_keyframe *snapshot, const char *file, rk_error *err);
/// Takes the next step of its segment, which must have one.
void rk_walker_step(rk_walker *walker);
void rk_walker_free(rk_walker *walker);

/// The last place where the game was at `tick`. False if it never was.
bool rk_tape_find_tick(const rk_tape *tape, uint64_t tick, rk_tape_place *place);
/// Where a step's system or hook is written, as a path to open. It has no file for the engine's own steps.
rk_place rk_step_place(rk_arena *arena, const rk_game *game, const rk_trace_step *step);
/// As `rk_trace_step_describe`, with any entity that a hook was called on. `arena` owns it.
const char *rk_step_words(rk_arena *arena, const rk_world *world, const rk_trace_step *step);
