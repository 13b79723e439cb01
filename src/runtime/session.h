#pragma once
#include "runtime/inquiry/watching.h"
#include "runtime/local_players.h"
#include "runtime/status.h"
#include "sim/sync_test.h"
#include "sim/tape/tape.h"
#include <retick/frame.h>

/// What surrounds a game's ticks: where their inputs come from, and what checks or records them.
typedef struct rk_session_desc {
    bool has_bots; ///< Every player is one.
    /// Stands in for `rk_bot_play`. May be NULL.
    void (*play_bot)(void *user, rk_sim *sim, uint32_t player, uint64_t age);
    void *bot_user;
    bool no_simd, always_parallel;
    bool pauses_at_end; ///< Of a replay, rather than ending the game.
    bool has_tick_limit;
    uint64_t tick_limit;
    rk_sync_test sync_test;    ///< A depth of 0 means none.
    uint32_t confirmation_lag; ///< How many of the latest ticks stay unconfirmed, for a host that corrects them.
    const char *record;        ///< The file to record into from the next segment on, or NULL.
    /// To play, or NULL. It decides the scenes, the seed, the players and their inputs, and becomes the game's tape.
    rk_tape *replay;
    bool verify; ///< With `replay`: a hash that differs ends the game, rather than waiting for a keyframe.
} rk_session_desc;

typedef struct rk_seating {
    uint32_t seat_count, empty_seats;
    uint32_t starting_players; ///< On this machine. They have the first of its seats.
    uint64_t own_seats;        ///< A bit for each that this machine may fill: offline, all.
} rk_seating;

typedef struct rk_session_state {
    rk_session_desc desc;
    rk_seating seating;
    rk_local_players local_players;
    uint64_t failure_count;   ///< Of assertions, commands and systems in ticks.
    rk_game_watcher *watcher; ///< NULL unless `rk_game_watch` has set one.
} rk_session_state;

/// Call once the options are read.
void rk_session_seat_players(rk_game *game);
/// On going online or offline. This machine's players keep their join data.
void rk_session_reseat(rk_game *game, const rk_seating *seating);
/// Which of this machine's players has a seat, counted from 0. That decides their keys and gamepads. For another
/// machine's seat it is RK_MAX_PLAYERS.
uint32_t rk_seating_local_number(const rk_seating *seating, uint32_t player);
/// The reverse.
uint32_t rk_seating_player(const rk_seating *seating, uint32_t local_number);
/// For each scene's sim.
rk_sim_desc rk_session_sim_desc(rk_game *game);
/// Ends an offline game at its tick limit, or at the end of its replay.
void rk_session_end_if_time_is_up(rk_game *game);
/// Asks the input source. `levels` start as what is held. Returns false, and ends the game, for one out of range.
bool rk_session_sample(rk_game *game, uint64_t tick, uint32_t player, int16_t *levels);
/// Offline: runs one new tick, or the next step of the tape.
void rk_session_tick(rk_game *game);
/// Runs the hooks of the effects that have news. With `is_last`, no more of the scene's ticks will run.
void rk_session_deliver_effects(rk_game *game, bool is_last);
/// If it `goes_on`, starts a scene's sim from where the running one has got to.
void rk_session_hand_over(rk_game *game, rk_scene *next, bool goes_on);
/// Call while the last scene is still there.
void rk_session_finish(rk_game *game);
