#include <retick/easing.h>

#include <retick/math.h>

/// Makes BACK overshoot by a tenth.
#define BACK_PULL 1.70158f
/// Swings of ELASTIC in one pass.
#define ELASTIC_SWINGS (10.0f / 3)
/// BOUNCE falls for one unit of time, then bounces for 1, 1/2 and 1/4.
#define BOUNCE_TIME 2.75f

static float bounce_out(float progress) {
    float time = progress * BOUNCE_TIME - 1;
    if (time < 0) {
        return (time + 1) * (time + 1);
    }
    float length = 1;
    for (int bounce = 0; bounce < 2 && time > length; bounce++) {
        time -= length;
        length /= 2;
    }
    return 1 - time * (length - time);
}

/// Reaches 1 when `t` does.
static float doubled_ten_times(float t) {
    return rk_pow(2, 10 * (t - 1));
}

static float ease_in(rk_easing family, float t) {
    switch (family) {
    case RK_EASE_QUAD_IN:
        return t * t;
    case RK_EASE_CUBIC_IN:
        return t * t * t;
    case RK_EASE_QUART_IN:
        return t * t * t * t;
    case RK_EASE_QUINT_IN:
        return t * t * t * t * t;
    case RK_EASE_SINE_IN:
        return 1 - rk_cos(t * RK_PI / 2);
    case RK_EASE_EXPO_IN:
        return doubled_ten_times(t);
    case RK_EASE_CIRC_IN:
        return 1 - rk_sqrt(1 - t * t);
    case RK_EASE_BACK_IN:
        return t * t * (t + BACK_PULL * (t - 1));
    case RK_EASE_ELASTIC_IN:
        return doubled_ten_times(t) * rk_cos((t - 1) * ELASTIC_SWINGS * RK_TAU);
    case RK_EASE_BOUNCE_IN:
        return 1 - bounce_out(1 - t);
    default:
        return t;
    }
}

float rk_ease(rk_easing easing, float progress) {
    if (!(progress > 0) || progress >= 1) {
        return progress >= 1 ? 1 : 0;
    }
    if (easing == RK_EASE_LINEAR) {
        return progress;
    }
    // Each family is three constants in a row: IN, OUT and IN_OUT.
    const unsigned direction = (unsigned)(easing - RK_EASE_QUAD_IN) % 3;
    const rk_easing family = (rk_easing)(easing - direction);
    if (direction < 2) {
        return direction == 0 ? ease_in(family, progress) : 1 - ease_in(family, 1 - progress);
    }
    return progress < 0.5f ? ease_in(family, 2 * progress) / 2 : 1 - ease_in(family, 2 - 2 * progress) / 2;
}
