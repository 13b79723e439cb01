#pragma once
#include "runtime/builder.h"
#include "runtime/engine_options.h"
#include "runtime/frame_input.h"
#include "runtime/frame_systems.h"
#include "runtime/online/lobby.h"
#include "runtime/profiles.h"
#include "runtime/scene_changes.h"
#include "runtime/session.h"
#include "runtime/timeline/timeline.h"
#include "runtime/window.h"
#include <retick/log.h>
#include <retick/timers.h>
#include <stdatomic.h>

// The inside of a game, for the rest of the runtime and for hosts.

/// The steps of a frame that are not phases.
typedef enum rk_frame_step {
    RK_STEP_FRAME,
    RK_STEP_POSTED_WORK,
    RK_STEP_INPUT,
    RK_STEP_EVENTS,
    RK_STEP_TIMERS,
    RK_STEP_TICKS,
    RK_STEP_EFFECTS,
    RK_STEP_SCENE_CHANGE,
    RK_STEP_SCENE_UPDATE,
    RK_STEP_SCENE_RENDER,
    RK_STEP_COUNT,
} rk_frame_step;

/// Turns a host's time into ticks.
typedef struct rk_game_clock {
    bool has_started;
    uint64_t counted_to; ///< The host's time up to which ticks have been owed.
    uint64_t last_frame;
    double ticks_owed; ///< Below 1 once they have run, where it is the blend between the last two.
    uint32_t steps_owed;
    float scale;
    bool is_paused, is_rewinding;
    bool is_held;          ///< A host or a tool has paused it, which the game's own code cannot undo.
    bool waits_for_reload; ///< It is paused before a crash, and the next reload lets it go on.
} rk_game_clock;

struct rk_game {
    rk_builder *parts;
    rk_report *report;
    rk_game_desc desc; ///< Its pointers are not kept.
    rk_options *options;
    rk_engine_settings settings;

    rk_services *services;
    rk_logger *logger;
    rk_tasks *tasks;
    rk_events *events;
    rk_timers *timers;
    rk_profiler *profiler;
    rk_assets *assets;
    rk_input_source *input_source;
    rk_profiles profiles;

    rk_scene *scene; ///< NULL until the game has started.
    rk_scene_changes changes;
    rk_session_state session;
    rk_timeline_state timeline;
    rk_lobby lobby;
    struct rk_online *online;     ///< NULL while it is in no match, and on its way to none.
    struct rk_reloader *reloader; ///< The host's. NULL if the game is never reloaded.
    bool is_reloaded_on_saving;
    rk_frame_input input;
    rk_frame_systems frame_systems;
    rk_game_clock clock;
    rk_game_window window;
    rk_frame frame;
    bool is_in_frame, is_guarded;
    /// How much longer, in all, frames on made-up time will wait for background work. 0 if they do not.
    uint64_t patience_ns;

    rk_marker step_markers[RK_STEP_COUNT];
    rk_map system_markers; ///< By the address of the system.
    _Atomic int status;
    atomic_bool is_over;
};

/// The first half of `rk_builder_build`: a game with no scene yet.
rk_game *rk_builder_assemble(rk_builder *builder, const rk_game_desc *desc, const rk_session_desc *session);
/// The second half. On failure the game is over. With `first_scene` NULL, a match is to give it one.
bool rk_game_start(rk_game *game, const rk_scene_request *first_scene);

/// Between frames: runs the ticks that are due, for a host that wakes for each.
void rk_game_run_ticks(rk_game *game, uint64_t now_ns, uint64_t next_frame_ns);
/// When the next tick is due. UINT64_MAX if ticks stand still.
uint64_t rk_game_next_tick_at(const rk_game *game);

/// Pauses or plays as a host would, even from frame-side code.
void rk_game_hold(rk_game *game, bool is_held);

/// Points `frame` at the running scene.
void rk_game_aim_frame(rk_game *game);
/// Whether the scene's world refuses changes to simulated state, as it must while frame-side code runs in Play mode.
/// Returns what it was.
bool rk_game_guard_world(rk_game *game, bool is_guarded);
/// Reports a problem that ends the game. Always returns false.
bool rk_game_fail(rk_game *game, rk_status status, const rk_error *err);
