#pragma once
#include "sim/diff.h"
#include "sim/tape/tape.h"
#include <retick/game.h>

// Where two runs part. Use it on the games' thread, between ticks. Each side plays in a scene of its own, so the games
// stay as they are, need not have started, and may be one.

/// A run or a state, and the game whose code is to make sense of it.
typedef struct rk_run_side {
    rk_game *game;
    const rk_tape *tape; ///< NULL for a snapshot.
    bool is_state;       ///< Only the tape's end counts, as for a save.
    rk_keyframe snapshot;
    const char *name; ///< For messages.
} rk_run_side;

typedef enum rk_verdict {
    RK_RUNS_AGREE,         ///< Up to `tick`, where one or both end.
    RK_RUNS_PART,          ///< In `tick`, with `difference`.
    RK_RUNS_DIFFER_UNSEEN, ///< Only in `inputs`, or in their ticks: nothing of the game follows from it up to `tick`.
    /// They play alike here, but their recorded hashes differ at `tick`: other code or another machine made one.
    RK_RUNS_WERE_RECORDED_APART,
} rk_verdict;

typedef struct rk_run_diff {
    rk_verdict verdict;
    uint64_t tick;
    const char *longer; ///< The name of a side that goes on after `tick`, or NULL.
    /// How their seeds, inputs, commands, rewinds or edits first differ, with the tick. NULL if they do not.
    const char *inputs;
    const char *who; ///< The step after which they differ. NULL where no step leads there, as between two states.
    rk_place source; ///< Of a system or a hook, in the second side's code.
    bool has_difference;
    uint64_t difference_tick; ///< Later than `tick` if it is between two recorded keyframes.
    rk_difference difference; ///< Its `in_first` is empty.
    const char *first_name, *second_name;
    rk_arena arena;
} rk_run_diff;

/// Two runs are compared step by step from the first tick that both have, and a run with a state at that state's tick.
/// Free `comparison->arena` either way.
bool rk_compare_runs(const rk_run_side *first, const rk_run_side *second, rk_run_diff *comparison, rk_error *err);
/// Appends whole lines.
void rk_run_diff_describe(rk_text *text, const rk_run_diff *comparison);
