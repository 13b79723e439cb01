#pragma once
#include "sim/diff.h"
#include <retick/game.h>

// Edit and replay: runs the last seconds of the tape under the old code and the new, a little in each frame, on two
// scenes that nobody sees. The game plays on meanwhile. All of it belongs to the game thread.

typedef struct rk_comparison rk_comparison;

typedef enum rk_finding_kind {
    RK_FINDING_NONE, ///< The tape has nothing to run again.
    RK_FINDING_PENDING,
    RK_FINDING_SAME,
    RK_FINDING_DIFFERENT,
} rk_finding_kind;

typedef struct rk_finding {
    rk_finding_kind kind;
    uint64_t first_tick, end_tick; ///< Of the stretch.
    /// The tick that differs. Or else how far it came, which is less than `end_tick` if it ran out of time.
    uint64_t tick;
    char step[256];           ///< Such as "system burn". Empty if that is not known.
    rk_difference difference; ///< The old code is its first side. It has no `in_first`.
} rk_finding;

/// `game` has just succeeded the one that `retired` came from, which must outlive the comparison and is overwritten.
/// The stretch is the game's loop, or else its last `ticks`, back to a rewind or the start of the scene at most.
rk_comparison *rk_comparison_start(rk_game *game, rk_scene *retired, uint64_t ticks);
/// Between frames: works for about `duration_ns`, and returns the finding so far.
const rk_finding *rk_comparison_advance(rk_comparison *comparison, uint64_t duration_ns);
/// Before its game. NULL is fine.
void rk_comparison_destroy(rk_comparison *comparison);

/// Appends a sentence, for a finding that is neither of the first two kinds.
void rk_finding_describe(rk_text *text, const rk_finding *finding);
