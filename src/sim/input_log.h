#pragma once
#include "base/array.h"
#include <retick/sim.h>

/// Changes of input, sorted by tick. What is held between changes is in the world's pages.
typedef RK_ARRAY(rk_input_change) rk_input_log;

/// The position of the first change at or after `tick`.
size_t rk_input_log_find(const rk_input_log *log, uint64_t tick);
/// Replaces any change for the same tick, player and action.
void rk_input_log_put(rk_input_log *log, rk_input_change change);
/// May keep some, so that the cost of moving the rest is spread out.
void rk_input_log_forget_before(rk_input_log *log, uint64_t tick);

RK_INLINE bool rk_action_accepts(rk_action_desc action, int32_t level) {
    return action.axis_steps == 0 ? level == 0 || level == 1
                                  : level >= -action.axis_steps && level <= action.axis_steps;
}
