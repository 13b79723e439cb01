#pragma once
#include "sim/tape/tape.h"

typedef struct rk_tape_budget {
    size_t bytes;
    /// Where the game is, then where it will go back to. The last keyframes up to each are spared.
    uint64_t focus, anchor;
    rk_tape_place kept; ///< No step from here on is forgotten.
} rk_tape_budget;

/// Thins out keyframes, the old ones more. Once that would leave gaps of over a minute, or the steps alone take half
/// of the budget, it forgets the oldest steps. What is spared may leave it over.
void rk_tape_fit(rk_tape *tape, const rk_tape_budget *budget);
