#pragma once
#include "sim/diff.h"
#include "sim/stepped_tick.h"

/// Where two runs of a tick part.
typedef struct rk_parting {
    /// Of the second sim, unless only the first took it. It has an entity only if its hook was called on just that one.
    /// If they differed already, it is the engine's "before the tick".
    rk_trace_step step;
    rk_difference difference; ///< Just after that step.
} rk_parting;

/// Runs one tick of each sim, whose inputs for it must be logged. They may have other code. Gives false if they are the
/// same afterwards, and otherwise finds the first step after which they differ. It is far slower than a plain tick, so
/// find the tick with `rk_first_difference` first.
bool rk_sims_find_parting(rk_sim *first, rk_sim *second, rk_parting *parting);
typedef bool rk_difference_finder(const rk_state *first, const rk_state *second, rk_difference *difference);
/// The same, with `find` in place of `rk_first_difference`, so that some differences do not count.
bool rk_sims_find_parting_by(rk_sim *first, rk_sim *second, rk_difference_finder *find, rk_parting *parting);
/// The same for ticks that have run, on two states or on one. It leaves each showing its end, the second last.
bool rk_stepped_ticks_find_parting(const rk_stepped_tick *first, const rk_stepped_tick *second, rk_parting *parting);

/// Appends `tick 28, system cheat, entity 1 "die": Dice.total was 1 here and 2 there`.
void rk_parting_describe(rk_text *text, const rk_parting *parting, const char *first_words, const char *second_words);
