#pragma once
#include <retick/base.h>

/// The shape of a change over time. IN starts slowly, OUT ends slowly, and IN_OUT does both.
typedef enum rk_easing {
    RK_EASE_LINEAR,
    RK_EASE_QUAD_IN,
    RK_EASE_QUAD_OUT,
    RK_EASE_QUAD_IN_OUT,
    RK_EASE_CUBIC_IN,
    RK_EASE_CUBIC_OUT,
    RK_EASE_CUBIC_IN_OUT,
    RK_EASE_QUART_IN,
    RK_EASE_QUART_OUT,
    RK_EASE_QUART_IN_OUT,
    RK_EASE_QUINT_IN,
    RK_EASE_QUINT_OUT,
    RK_EASE_QUINT_IN_OUT,
    RK_EASE_SINE_IN,
    RK_EASE_SINE_OUT,
    RK_EASE_SINE_IN_OUT,
    RK_EASE_EXPO_IN,
    RK_EASE_EXPO_OUT,
    RK_EASE_EXPO_IN_OUT,
    RK_EASE_CIRC_IN,
    RK_EASE_CIRC_OUT,
    RK_EASE_CIRC_IN_OUT,
    RK_EASE_BACK_IN,
    RK_EASE_BACK_OUT,
    RK_EASE_BACK_IN_OUT,
    RK_EASE_ELASTIC_IN,
    RK_EASE_ELASTIC_OUT,
    RK_EASE_ELASTIC_IN_OUT,
    RK_EASE_BOUNCE_IN,
    RK_EASE_BOUNCE_OUT,
    RK_EASE_BOUNCE_IN_OUT,
} rk_easing;

/// A number of `loops` that never runs out.
#define RK_LOOP_FOREVER UINT32_MAX

/// Exactly 0 for `progress` up to 0, and exactly 1 from 1 on. BACK and ELASTIC overshoot in between. The bits are
/// the same on every machine.
RK_API RK_TICK_SAFE float rk_ease(rk_easing easing, float progress);
