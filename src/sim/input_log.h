#pragma once
#include "base/array.h"
#include <retick/sim.h>

/// Changes of input, sorted by tick, then by player, then by action. What is held between changes is in the world's
/// pages.
typedef RK_ARRAY(rk_input_change) rk_input_log;

/// The position of the first change at or after `tick`.
size_t rk_input_log_find(const rk_input_log *log, uint64_t tick);
/// Replaces any change for the same tick, player and action.
void rk_input_log_put(rk_input_log *log, rk_input_change change);
/// Puts those of the ticks from `first` up to `end`.
void rk_input_log_copy_ticks(rk_input_log *log, const rk_input_log *from, uint64_t first, uint64_t end);
/// May keep some, so that the cost of moving the rest is spread out.
void rk_input_log_forget_before(rk_input_log *log, uint64_t tick);

RK_INLINE bool rk_action_accepts(rk_action_desc action, int32_t level) {
    return action.axis_steps == 0 ? level == 0 || level == 1
                                  : level >= -action.axis_steps && level <= action.axis_steps;
}

RK_INLINE bool rk_input_change_is_before(const rk_input_change *a, const rk_input_change *b) {
    return a->tick != b->tick       ? a->tick < b->tick
           : a->player != b->player ? a->player < b->player
                                    : a->action < b->action;
}
