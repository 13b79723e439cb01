#pragma once
#include <retick/marks.h>
#include <retick/math/scalar.h>

// Clocks for ticks. Hold one anywhere in a temporal component, a behaviour or a resource: the engine advances it once a
// tick, at its entity's pace. `carry` is the engine's: it keeps what `float` rounds away, so that no clock drifts.

/// A number of seconds that never runs out.
#define RK_FOREVER RK_INFINITY

/// Counts down to exactly 0, in the nearest whole number of ticks. A zeroed one is ready.
typedef struct rk_cooldown {
    RK_FIELD(unit = "s", min = 0) float left;
    /// What it was last started with.
    RK_FIELD(unit = "s", min = 0) float total;
    float carry;
} rk_cooldown;

RK_INLINE void rk_cooldown_start(rk_cooldown *cooldown, float seconds) {
    cooldown->left = seconds > 0 ? seconds : 0;
    cooldown->total = cooldown->left;
    cooldown->carry = 0;
}

RK_INLINE bool rk_cooldown_is_ready(const rk_cooldown *cooldown) {
    return !(cooldown->left > 0);
}

/// If it is ready, starts it again and returns true.
RK_INLINE bool rk_cooldown_try(rk_cooldown *cooldown, float seconds) {
    const bool is_ready = rk_cooldown_is_ready(cooldown);
    if (is_ready) {
        rk_cooldown_start(cooldown, seconds);
    }
    return is_ready;
}

/// From 0, when it has just been started, to 1, when it is ready.
RK_INLINE float rk_cooldown_progress(const rk_cooldown *cooldown) {
    const float gone = cooldown->left < cooldown->total ? 1 - cooldown->left / cooldown->total : 0;
    return rk_cooldown_is_ready(cooldown) ? 1 : gone;
}

/// Counts up, from when its component is added.
typedef struct rk_stopwatch {
    RK_FIELD(unit = "s") float seconds;
    float carry;
} rk_stopwatch;

RK_INLINE void rk_stopwatch_restart(rk_stopwatch *stopwatch) {
    stopwatch->seconds = 0;
    stopwatch->carry = 0;
}
