#pragma once
#include "runtime/local_players.h"
#include "runtime/status.h"
#include "sim/recorder.h"
#include "sim/replay.h"
#include "sim/sync_test.h"
#include <retick/frame.h>

/// What surrounds a game's ticks: where their inputs come from, and what checks or records them.
typedef struct rk_session_desc {
    bool has_bots; ///< Every player is one.
    bool no_simd;
    bool has_tick_limit;
    uint64_t tick_limit;
    rk_sync_test sync_test;    ///< A depth of 0 means none.
    uint32_t confirmation_lag; ///< How many of the latest ticks stay unconfirmed, for a host that corrects them.
    const char *record;        ///< The file to record into, or NULL.
    const rk_replay *replay;   ///< To play, or NULL. It decides the scenes, the seed, the players and their inputs.
    bool verify; ///< With `replay`: a hash that differs ends the game, rather than waiting for a keyframe.
} rk_session_desc;

typedef struct rk_session_state {
    rk_session_desc desc;
    uint32_t seat_count, empty_seats;
    rk_local_players local_players;
    rk_recorder *recorder;
    bool has_diverged, has_warned_of_content;
    uint64_t failure_count; ///< Of assertions, commands and systems in ticks.
} rk_session_state;

/// Call once the options are read.
void rk_session_seat_players(rk_game *game);
/// For each scene's sim.
rk_sim_desc rk_session_sim_desc(rk_game *game);
/// Call once a scene is the running one, before its first tick.
void rk_session_start_scene(rk_game *game);
/// Runs one new tick.
void rk_session_tick(rk_game *game);
/// Goes back `ticks`, or as far as history reaches.
void rk_session_rewind(rk_game *game, uint64_t ticks);
/// Runs the hooks of the effects that have news. With `is_last`, no more of the scene's ticks will run.
void rk_session_deliver_effects(rk_game *game, bool is_last);
/// Starts a scene's sim from where the running one has got to.
void rk_session_hand_over(rk_game *game, rk_scene *next);
void rk_session_stop_recording(rk_game *game);
/// Call while the last scene is still there.
void rk_session_finish(rk_game *game);

/// True if the replay starts another scene at the present tick.
bool rk_session_scene_is_due(const rk_game *game);
