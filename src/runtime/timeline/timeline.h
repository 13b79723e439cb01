#pragma once
#include "base/os/file.h"
#include "sim/pulse.h"
#include "sim/tape/recorder.h"
#include <retick/timeline.h>

// A game's tape and its place on it, as the rest of the runtime and hosts see them. All of it belongs to the game
// thread. Nothing here is put off as the public calls are, so none of it is for frame-side code unless it says so.

typedef enum rk_time_order_kind {
    RK_ORDER_SEEK,
    RK_ORDER_TAKE_CONTROL,
    RK_ORDER_LOOP,
    RK_ORDER_RERUN,
    RK_ORDER_REWIND,
    RK_ORDER_ARRIVE,
} rk_time_order_kind;

typedef struct rk_time_order {
    rk_time_order_kind kind;
    uint64_t first, end;
} rk_time_order;

typedef struct rk_time_loop {
    bool is_on, is_once;
    uint64_t first, end;
} rk_time_loop;

/// The file of `--record`.
typedef struct rk_recording {
    rk_stream *stream; ///< NULL if there is none.
    rk_recorder recorder;
    rk_text bytes;
} rk_recording;

/// A save whose scene has loaded, and waits for the switch.
typedef struct rk_arrival {
    rk_tape tape;
    rk_scene *scene;
} rk_arrival;

typedef struct rk_timeline_state {
    rk_tape *tape;
    bool owns_tape;
    rk_tape_place at; ///< While a tick runs, already where that leads.
    bool is_playing_back;
    bool is_replay;  ///< The tape is a file's, so its end is the game's, until the player takes control.
    bool was_sought; ///< Someone is looking around in it, and would not want that.
    /// The state may not be the tape's, since other code has led to it, or a hash has differed.
    bool is_astray;
    bool has_warned_of_content, has_warned_of_hash;
    bool shows_bar; ///< It is here so that it outlasts a hot reload.
    rk_time_loop loop;
    RK_ARRAY(rk_time_order) orders;
    rk_arrival arrival;

    const rk_terms *entering; ///< While the scene for a segment that exists is loaded, or started.
    bool is_rebuilding;

    bool keeps_keyframes;
    size_t file_bytes;             ///< What the tape took when it was read. That is beyond the budget.
    uint64_t work_ns, keyframe_ns; ///< What the ticks since the last keyframe have cost, and what that did.
    rk_recording recording;
    /// May be NULL. Called before each tick, which is on the tape by then, and before the tape forgets anything.
    void (*watch)(void *user, rk_game *game);
    void *watch_user;
    rk_pulse *pulse; ///< May be NULL. Frame systems beat it; `watch` gives it to each sim.
} rk_timeline_state;

// keeping.c

/// `replay` is borrowed, and may be NULL.
void rk_timeline_init(rk_timeline_state *timeline, rk_tape *replay);
/// Call while the last scene is still there.
void rk_timeline_finish(rk_game *game);
void rk_timeline_free(rk_timeline_state *timeline);
/// Call once a scene is the running one. It `goes_on` if it has taken over from another.
void rk_timeline_start_scene(rk_game *game, bool goes_on);
/// Of the running scene. Its strings last as long as that.
rk_billing rk_timeline_billing(const rk_game *game);
/// Starts a segment from the running scene's present state.
void rk_timeline_begin_segment(rk_game *game, rk_origin origin);
/// Does that if a host has changed the state behind the tape's back.
void rk_timeline_catch_up(rk_game *game);
/// Tapes and runs a new tick, whose inputs are in the sim's logs.
void rk_timeline_tick(rk_game *game);
/// Online: tapes the ticks up to the sim's, which must be confirmed.
void rk_timeline_follow_match(rk_game *game);
/// How many ticks have run since the last step that was none, or the start of the segment.
uint64_t rk_timeline_steady_ticks(const rk_game *game);
/// What bots go by.
uint64_t rk_timeline_age(const rk_game *game);
/// Takes a keyframe here, so that coming back is quick and exact. None is taken of a state that is astray.
void rk_timeline_mark(rk_game *game);

// recording.c

/// Ends the file of `--record`, or drops the wish for one.
void rk_timeline_stop_recording(rk_game *game);

// playback.c

/// Starts a replay's first scene.
void rk_timeline_start_replay(rk_game *game);
/// Plays the step at the present position, aloud, and compares the result with the tape.
void rk_timeline_play_step(rk_game *game);
/// True if a replay has no step and no segment left.
bool rk_timeline_is_played_out(const rk_game *game);
/// Whether the next step on the tape is a rewind, which belongs to the tick before.
bool rk_timeline_is_about_to_rewind(const rk_game *game);

// seeking.c

/// Fails, changing nothing, if the tape has no keyframe for `place` or its scene does not load. That is reported.
bool rk_timeline_seek(rk_game *game, rk_tape_place place);
void rk_timeline_take_control(rk_game *game);

// rewinding.c

/// Rewinding as a mechanic. `duration` is how many ticks' time that stands for.
void rk_timeline_rewind(rk_game *game, uint64_t ticks, uint32_t duration);
/// After a new tick: does what `rk_request_rewind` has asked in it.
void rk_timeline_follow_rewind_request(rk_game *game);

// orders.c

/// Between two ticks: carries out what has been put off, starts a loop again, and goes on to the next segment.
void rk_timeline_settle(rk_game *game);

// edits.c

/// Makes a live edit, which docs/formats.md describes, and tapes it. It takes control first, and fails online. It may
/// be called from posted work. An edit that does not read changes nothing.
bool rk_timeline_edit(rk_game *game, const char *edit, rk_report *report);

// saves.c

// As `rk_game_save` and `rk_game_load`, for any file.
bool rk_timeline_save(rk_game *game, const char *path, rk_error *err);
bool rk_timeline_load(rk_game *game, const char *path, rk_error *err);
