#pragma once
#include <retick/time.h>

// How the clocks of <retick/time.h> advance. They take the members apart, since each may lie in a column of its own.

/// Less than half a step counts as nothing, so a cooldown ends in the tick nearest to its time.
RK_INLINE void rk_count_down(float *left, float *carry, float step) {
    const float change = *carry - step;
    const float sum = *left + change;
    const bool goes_on = sum >= step / 2;
    *carry = goes_on & (sum < RK_FOREVER) ? change - (sum - *left) : 0;
    *left = goes_on ? sum : 0;
}

/// In doubles, so that after 18 ticks at 60 Hz it shows the very float that `0.3f` is.
RK_INLINE void rk_count_up(float *seconds, float *carry, double step) {
    const double sum = (double)*seconds + (double)*carry + step;
    *seconds = (float)sum;
    *carry = rk_is_finite(*seconds) ? (float)(sum - (double)*seconds) : 0;
}
