#pragma once
#include "base/numbers.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include "sim/turning.h"

// For the files of this folder.

RK_INLINE rk_segment *rk_timeline_segment(const rk_game *game) {
    return rk_tape_segment(game->timeline.tape, game->timeline.at.serial);
}

/// False online, and before the first scene.
RK_INLINE bool rk_timeline_is_free(const rk_game *game) {
    return game->scene != NULL && game->online == NULL;
}

RK_INLINE bool rk_timeline_is_at_end(const rk_timeline_state *timeline) {
    return !rk_tape_place_is_before(timeline->at, rk_tape_end(timeline->tape));
}

// keeping.c

/// Moves on by a tick that is on the tape, and whose inputs are in the sim's logs.
void rk_timeline_run_tick(rk_game *game, bool is_quiet);
/// After steps from position `before` on: takes the hashes and keyframes that are due, writes and thins out.
void rk_timeline_keep_up(rk_game *game, uint64_t before);
/// The same, once a segment has been appended that has its keyframes.
void rk_timeline_keep_segment(rk_game *game);

// recording.c

/// Starts the file that the session asks for, from the present segment, or writes what is new.
void rk_timeline_write_recording(rk_game *game);

// entering.c

/// Loads the scene that the terms name, with their seats and seed. The result is never NULL, may not have loaded, and
/// holds back its problems. If `stand_in` is not NULL, it replaces documents that no longer load.
rk_scene *rk_timeline_load_scene(rk_game *game, const rk_terms *terms, const rk_keyframe *stand_in);
/// Makes that the running scene. The timeline must be in its segment by then.
void rk_timeline_switch_scene(rk_game *game, rk_scene *scene, bool goes_on);
/// Puts a keyframe's state into a sim. `file` is only for messages.
bool rk_timeline_restore(rk_sim *sim, const rk_keyframe *keyframe, const char *file, rk_report *report);
/// Goes to a keyframe of a segment, in the running scene if that will do. Problems are reported, but for warnings if it
/// `is_quiet`.
bool rk_timeline_enter(rk_game *game, uint64_t serial, const rk_keyframe *keyframe, bool is_quiet);
/// Whether the running scene has the code and data that the present segment was made with.
bool rk_timeline_has_same_content(const rk_game *game);
/// Makes whoever is in the game this machine's players.
void rk_timeline_adopt_players(rk_game *game);

// playback.c

/// Plays the step at the present position.
void rk_timeline_take_step(rk_game *game, bool is_quiet);
/// Plays any step quietly, in a scene that is not the running one. A rewind goes no further than its history.
void rk_timeline_step_aside(rk_scene *scene, const rk_segment *segment, uint64_t position);
/// Starts each segment that is due.
void rk_timeline_play_on(rk_game *game);

// seeking.c

/// At the end of the tape: has ticks take their inputs from the players again.
void rk_timeline_go_live(rk_game *game);
/// Runs the last steps again if history does not reach back to `tick`. Returns the nearest tick that it reaches.
uint64_t rk_timeline_reach_back(rk_game *game, uint64_t tick);

// rewinding.c

/// The earliest tick that the game may rewind to.
uint64_t rk_timeline_rewind_limit(const rk_game *game);

// saves.c

/// Switches to the save that has been loaded.
void rk_timeline_arrive(rk_game *game);
void rk_timeline_drop_arrival(rk_timeline_state *timeline);

// succession.c

/// Wakes the scene's bodies if `other` has other maps, or they would sleep on a floor that is gone.
void rk_succession_wake_for_maps(rk_scene *scene, const rk_scene *other);

// orders.c

/// Carries it out at once, unless frame-side code is running.
void rk_timeline_order(rk_game *game, rk_time_order order);
