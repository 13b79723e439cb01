#pragma once
#include "runtime/game.h"

// Keeps the last half minute or more of a game's tape where no wild write can reach it, and where it outlasts the
// program: in two shared files, which are not even mapped.

/// Says what the files hold. It lies in shared memory, and is true between any two instructions.
typedef struct rk_box_index {
    int reel_file;      ///< A recording, of one segment.
    uint64_t reel_size; ///< 0 if there is none.
    uint64_t steps;     ///< From its start, with the running tick. The reel may have more, or lack quiet ones.

    int keyframe_file; ///< A recent keyframe, so that running the crash again is quick.
    uint64_t keyframe_size, keyframe_steps, keyframe_hash;
    bool is_astray; ///< The reel does not lead to that keyframe, so it only counts from there.

    bool is_online, has_recording;
    bool is_recorded; ///< The reel starts at `recorded_start`, counted from the start of the file of `--record`.
    rk_tape_place recorded_start;
} rk_box_index;

/// What shows that a tape has news other than quiet ticks.
typedef struct rk_tape_counts {
    uint64_t serial, first, cuts, inputs, entries, detours, keyframes, is_astray;
} rk_tape_counts;

typedef struct rk_black_box {
    rk_box_index *index;
    rk_game *game;
    rk_tape_counts counts;
    uint64_t position, due; ///< Where the game was last seen, and the last position that needs nothing written.
    bool has_reel;
    rk_recorder recorder;
    uint64_t start_tick, written_size, keyframe_written_ns;
    rk_text bytes, forecast;
} rk_black_box;

/// `index` is zeroed.
void rk_black_box_init(rk_black_box *box, rk_box_index *index);
void rk_black_box_free(rk_black_box *box);
/// For a timeline's `watch`.
void rk_black_box_follow(rk_black_box *box, rk_game *game);
/// A pulse's `before_tick` in a match, whose tape has only what is confirmed. It adds what the sim expects since.
void rk_black_box_forecast(void *black_box, rk_sim *sim);

/// Gives a tape whose last step is the last tick that began. Returns false if the box holds none.
bool rk_black_box_read(const rk_box_index *index, rk_tape *tape);
/// Makes the file of `--record` whole, with the ticks that only the box has. Returns whether it has got those.
bool rk_black_box_complete_recording(const rk_box_index *index, const char *path, rk_report *report);
void rk_box_index_close(const rk_box_index *index);
