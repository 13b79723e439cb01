#pragma once
#include "net/match.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include "sim/corrections.h"

// A game's part in one match, for the files of this folder. All of it belongs to the game thread.

/// How far back marks can be looked at, to repair and explain a desync.
#define RK_MARK_HISTORY_MS 3000

/// This machine's players, as of their last turn.
typedef struct rk_own_turns {
    uint64_t next_tick; ///< The first that can still get a turn.
    uint64_t joined;
    bool has_caught_up;
    uint32_t delay; ///< In ticks.
    int16_t levels[RK_MAX_PLAYERS][RK_MAX_ACTIONS];
    uint64_t sticks_rest_until[RK_MAX_PLAYERS];
    rk_allowance commands, changes[RK_MAX_PLAYERS];
    rk_ledger turns, placed;
} rk_own_turns;

/// One that has been found and not yet reported.
typedef struct rk_desync {
    rk_mark ours; ///< Its tick is 0 if there is none.
    uint64_t hosts_hash;
    rk_text state; ///< Ours at that tick, if history had it.
    rk_text replay_path;
} rk_desync;

typedef struct rk_online_meters {
    rk_online_status shown;
    uint64_t since_ns;
    rk_traffic traffic;
    uint32_t rollbacks;
    uint64_t deepest;
    double tick_ns; ///< What one costs, on average.
} rk_online_meters;

/// What the match's thread had when this frame asked.
typedef struct rk_online_news {
    bool is_welcome, is_over, has_run_its_course;
    rk_welcome welcome;
    rk_error problem;
    rk_mark last_mark;
    rk_clock_sync sync;
    rk_roster roster;
    rk_scene_order coming;
    rk_mark marks[RK_REMEMBERED_MARKS];
    char address[RK_ADDRESS_SIZE];
    rk_traffic traffic;

    uint32_t state_count;
    rk_state_header state_header;
    size_t state_received;
    rk_text state; ///< Empty until it is whole.
} rk_online_news;

typedef struct rk_online {
    rk_game *game;
    rk_match *match;
    bool is_host, is_from_flags, is_dedicated;
    uint64_t now_ns;
    uint64_t window; ///< The most ticks that it predicts.
    rk_online_news news;

    bool owns_scenes, is_in_match;
    rk_seating offline; ///< To go back to.
    rk_scene_order scene;
    rk_scene_order next_scene; ///< Its `size` is 0 until the authority has placed it.
    uint64_t loading;          ///< Stands for the last scene that it set out to load.
    uint32_t states_taken;
    bool awaits_state;

    uint64_t confirmed; ///< The sim's logs are the authority's before this tick.
    uint64_t settled;   ///< The last mark that is confirmed and has run, or the start of the scene or the state.
    uint64_t last_tick; ///< At which it stops.
    bool is_stranded;   ///< It cannot go on without a new state.
    rk_ledger timeline;
    rk_own_turns own;

    double speed;
    bool must_catch_up, has_begun;
    uint64_t first_lag;            ///< How far behind it was on taking its last state.
    rk_drifting_mean confirmation; ///< For a spectator: the time that is confirmed, less its own.

    rk_mark marks[RK_REMEMBERED_MARKS];
    uint64_t compared, agreed;
    rk_desync desync;

    bool ends_game;
    int end_status;
    uint64_t ended_at_ns; ///< When it came to `last_tick`, or 0.

    uint64_t announced; ///< For a host: stands for the scene that clients have been told to load.
    bool has_ordered_switch;
    rk_text record_path; ///< In `net.record_folder`, if the match is recorded there.

    rk_allowance chat;
    rk_online_meters meters;
} rk_online;

RK_INLINE rk_sim *rk_online_sim(const rk_online *online) {
    return online->game->scene->sim;
}

RK_INLINE uint64_t rk_online_ticks_in_ms(const rk_online *online, uint64_t ms) {
    return rk_ticks_in_ms(&online->match->rules, ms);
}

// opening.c

/// Opens what the lobby wishes for. Returns NULL if it cannot.
rk_online *rk_online_open(rk_game *game, uint64_t frame_ns, rk_error *err);
void rk_online_close(rk_online *online);

// arrivals.c. Those that return false have met a problem that ends the match.

/// Loads the scene of the host's state, and goes on from that once both are there. A host starts its first scene.
bool rk_online_arrive(rk_online *online, rk_error *err);
/// Loads the scene that is coming, and starts it at its tick.
bool rk_online_change_scene(rk_online *online, rk_error *err);
void rk_online_ask_for_state(rk_online *online, uint64_t tick);

// timeline.c

/// Gives the sim all that is confirmed or expected, and rolls back if it had predicted otherwise.
void rk_online_correct(rk_online *online);
/// Goes back to `tick`, or runs the ticks that were mispredicted again if that is the present.
void rk_online_roll_back(rk_online *online, uint64_t tick);
/// Hashes and records the marks that have become final.
void rk_online_settle(rk_online *online);
/// The tick that it may run up to.
uint64_t rk_online_limit(const rk_online *online);

// pace.c

void rk_online_pace(rk_online *online);

// turns.c

/// Samples this machine's players, if a tick is free for them.
void rk_online_take_turns(rk_online *online);

// desyncs.c

void rk_online_compare_marks(rk_online *online);
/// Reports the desync that is open, if any. `hosts` is the host's state at `tick`, or NULL if none came.
void rk_online_report_desync(rk_online *online, const rk_state *hosts, uint64_t tick);

// hosting.c

/// Gives the authority what it needs of the host's game.
void rk_online_serve(rk_online *online);

// status.c

void rk_online_time_ticks(rk_online *online, uint64_t start_ns, uint64_t ticks);
void rk_online_read_meters(rk_online *online);
