#pragma once
#include <retick/error.h>
#include <retick/reflect.h>

// The frame side: code that runs at the display's rate, on one machine, and may call anything. It reads everything,
// but changes only volatile data and local entities.

typedef struct rk_game rk_game;
typedef struct rk_scene rk_scene;
typedef struct rk_world rk_world;
typedef struct rk_services rk_services;
typedef struct rk_builder rk_builder;

/// What a game is running for. Ticks run only in RK_MODE_PLAY.
typedef enum rk_mode {
    RK_MODE_PLAY = 1,
    RK_MODE_PREVIEW = 2, ///< An editor shows effects and animation.
    RK_MODE_EDIT = 4,
} rk_mode;

/// When frame-side code runs. docs/runtime.md has the whole order of a frame.
typedef enum rk_phase {
    RK_PHASE_UPDATE,      ///< After the frame's ticks.
    RK_PHASE_PRE_UPDATE,  ///< Before them.
    RK_PHASE_LATE_UPDATE, ///< After RK_PHASE_UPDATE: for whatever follows other things.
    RK_PHASE_PRE_RENDER,  ///< Last, just before the scene is drawn.
    RK_PHASE_GAME_START,  ///< Once, when the first scene is there and before it starts.
    RK_PHASE_SCENE_START,
    RK_PHASE_SCENE_STOP,
    RK_PHASE_GAME_STOP, ///< Once, after the last scene has stopped and while it is still there.
    // These three are for engine modules, through `rk_builder_add_hook`.
    RK_PHASE_AUDIO,
    RK_PHASE_CAPTURE, ///< Before the last tick that a frame will show, for whatever blends between ticks.
    RK_PHASE_PUBLISH, ///< Hands the finished picture to the render thread.
    // These three are for RK_ON(effect) and its kin, which run once for each effect.
    RK_PHASE_EFFECT,
    RK_PHASE_EFFECT_CONFIRMED,
    RK_PHASE_EFFECT_CANCELLED,
    RK_PHASE_COUNT,
} rk_phase;

/// The frame that is running. It lasts for the call that it is passed to.
typedef struct rk_frame {
    uint64_t number;            ///< 0 in the first frame.
    float dt;                   ///< Seconds since the last frame, times the time scale. 0 while paused.
    float unscaled_dt;          ///< The same by the clock.
    double time, unscaled_time; ///< The sums of each.
    float blend;                ///< How far the present lies between the last two ticks, from 0 to 1.
    rk_mode mode;
    rk_game *game;
    rk_scene *scene;
    rk_world *world;       ///< The scene's. It refuses changes to simulated state.
    rk_services *services; ///< The scene's.
    /// The engine's own.
    struct {
        const struct rk_resident *resident;
    } engine;
} rk_frame;

/// Runs the function that follows in each frame: once, or, if it has components among its parameters or a `with`, on
/// each simulated and local entity that has them. Options: `phase` (`pre_update`, `update`, `late_update`,
/// `pre_render`, `game_start`, `scene_start`, `scene_stop`, `game_stop`), `order`, `name`, and the repeatable `mode`
/// (`play`, `preview`, `edit`), `with`, `without`, `before`, `after`.
#define RK_FRAME_SYSTEM(...) RK_MARK("frame_system:" #__VA_ARGS__)

/// Runs the function that follows while the game is being built, to add services, scenes, options and importers:
/// `RK_SETUP bool set_up(rk_builder *builder, rk_error *err)`.
#define RK_SETUP RK_MARK("setup")

/// Logs that the running frame system has failed. After three frames running it is disabled until the next reload.
RK_API void rk_frame_fail(const rk_frame *frame, const char *format, ...) RK_PRINTF(2, 3);
