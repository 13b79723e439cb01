#pragma once
#include "ecs/strip.h"
#include <retick/time.h>

// How the clocks of <retick/time.h> advance. They take the members apart, since each may lie in a column of its own.

/// Less than half a step counts as nothing, so a cooldown ends in the tick nearest to its time.
RK_INLINE void rk_count_down(float *left, float *carry, float step) {
    const float change = *carry - step;
    const float sum = *left + change;
    const bool goes_on = sum >= step / 2;
    *carry = (goes_on & (sum < RK_FOREVER)) ? change - (sum - *left) : 0;
    *left = goes_on ? sum : 0;
}

/// In doubles, so that after 18 ticks at 60 Hz it shows the very float that `0.3f` is.
RK_INLINE void rk_count_up(float *seconds, float *carry, double step) {
    const double sum = (double)*seconds + (double)*carry + step;
    *seconds = (float)sum;
    *carry = rk_is_finite(*seconds) ? (float)(sum - (double)*seconds) : 0;
}

/// A write would copy the page for the history, so a clock that would not change is left alone.
RK_INLINE bool rk_clock_moves(float value, float pace, bool counts_up) {
    return (pace > 0) & (counts_up | ((value > 0) & (value < RK_FOREVER)));
}

/// Advances a stopwatch, or else a cooldown, by one tick of `rate` a second.
RK_INLINE void rk_clock_step(float *value, float *carry, float pace, uint32_t rate, bool counts_up) {
    if (counts_up) {
        rk_count_up(value, carry, (double)pace * (1.0 / rate));
    } else {
        rk_count_down(value, carry, pace * (1.0f / (float)rate));
    }
}

/// How fast time runs for some rows.
typedef struct rk_clock_pace {
    float shared;
    const rk_strip *own; ///< A float for each row, which multiplies that. May be NULL.
    uint32_t rate;
} rk_clock_pace;

/// Advances every row of a clock whose two members are columns of their own.
void rk_clock_columns_step(rk_strip *values, rk_strip *carries, rk_clock_pace pace, bool counts_up);
