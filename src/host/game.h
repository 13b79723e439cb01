#pragma once
#include "host/run_options.h"
#include "host/stage.h"
#include "host/status.h"
#include "runtime/engine_options.h"
#include "runtime/project.h"
#include "sim/recorder.h"
#include "sim/replay.h"

/// A project with its scripts built: all that a game is made from.
typedef struct rk_content {
    const rk_project *project;
    rk_engine_settings settings;
    const rk_module *scripts; ///< NULL if the project has none.
    uint64_t source_hash;
} rk_content;

/// Everything here must outlive the game.
typedef struct rk_game_desc {
    rk_content content;
    rk_run_options options;
    const rk_replay *replay; ///< To play, or NULL. It then decides the scene, the seed and the players.
    bool verify;             ///< With `replay`: a hash that differs ends the game, rather than waiting for a keyframe.
    rk_report *report;
} rk_game_desc;

/// One run of a scene, with its bots, recording, replay and sync test. Whoever holds it decides when it ticks.
typedef struct rk_game {
    rk_game_desc desc;
    rk_sim *sim;
    rk_assets *assets;
    rk_stage *stage;
    rk_recorder *recorder;
    uint32_t tick_rate;
    rk_status status;
    bool has_started;
    bool has_diverged;      ///< From the replay, at any time so far.
    uint64_t failure_count; ///< Of assertions and commands in ticks.
    rk_render_frame frame;
    rk_arena arena;
} rk_game;

/// Returns a sim of the project's and the engine's modules, with an empty world. `desc` gives the rest.
rk_sim *rk_content_create_sim(const rk_content *content, rk_sim_desc desc, rk_error *err);

/// Loads the scene. `game` must not move afterwards. Whether or not this succeeds, call `rk_game_finish`.
bool rk_game_start(rk_game *game, const rk_game_desc *desc);
/// Writes what the options ask for at the end, releases the game, and returns how it went.
rk_status rk_game_finish(rk_game *game);

/// True once it has run its ticks, reached the end of its replay, or failed.
bool rk_game_is_over(const rk_game *game);
/// True if a person's keys steer player 0.
bool rk_game_takes_input(const rk_game *game);
void rk_game_tick(rk_game *game);
/// Goes back `ticks`, or as far as history reaches.
void rk_game_rewind(rk_game *game, uint64_t ticks);
/// Returns the game's picture, which lasts until the next call. `blend` is as in `rk_stage_shot`.
const rk_render_frame *rk_game_draw(rk_game *game, uint32_t width, uint32_t height, float blend);

/// Reports a problem that ends the game with `status`, unless it has ended already. Always returns false.
bool rk_game_fail(rk_game *game, rk_status status, const rk_error *err);
