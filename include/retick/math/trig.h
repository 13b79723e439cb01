#pragma once
#include <retick/math/scalar.h>

// Angles are radians. Every polynomial here is a Taylor series, on a range small enough for it.

#define RK_HALF_PI_ 1.57079632679489661923
// Half pi in two parts. The first has 25 bits, so its product with a count below 2^28 is exact.
#define RK_HALF_PI_HIGH_ 0x1.921fb5p0
#define RK_HALF_PI_LOW_ 0x1.110b4611a6263p-26

/// Beyond 2^28, floats are five turns apart and name no direction. Such an angle counts as 0; infinity gives NaN.
RK_INLINE double rk_angle_size_(float angle) {
    const float size = rk_abs(angle);
    return (double)(size * (size > 0x1p28f ? 0.0f : 1.0f));
}

/// An angle's size as whole quarter turns, and the sine and cosine of the rest, which is within an eighth of a turn.
typedef struct rk_quarters_ {
    uint32_t count;
    float sine, cosine;
} rk_quarters_;

RK_INLINE rk_quarters_ rk_split_angle_(float angle) {
    const double size = rk_angle_size_(angle);
    const double rounded = size * (1 / RK_HALF_PI_) + RK_ROUNDER_;
    const double quarters = rounded - RK_ROUNDER_;
    const float rest = (float)((size - quarters * RK_HALF_PI_HIGH_) - quarters * RK_HALF_PI_LOW_);
    const float z = rest * rest;
    const float odd = -1.0f / 6 + z * (1.0f / 120 + z * (-1.0f / 5040 + z * (1.0f / 362880)));
    const float even = 1.0f / 24 + z * (-1.0f / 720 + z * (1.0f / 40320 + z * (-1.0f / 3628800)));
    return (rk_quarters_){(uint32_t)rk_double_bits_(rounded), rest + rest * z * odd, 1.0f - z * (0.5f - z * even)};
}

RK_INLINE float rk_sin(float angle) {
    const rk_quarters_ split = rk_split_angle_(angle);
    return rk_flip_sign_(split.count & 1 ? split.cosine : split.sine, (split.count << 30) ^ rk_float_bits_(angle));
}

RK_INLINE float rk_cos(float angle) {
    const rk_quarters_ split = rk_split_angle_(angle);
    return rk_flip_sign_(split.count & 1 ? split.sine : split.cosine, (split.count + 1) << 30);
}

RK_INLINE float rk_tan(float angle) {
    return rk_sin(angle) / rk_cos(angle);
}

/// The same direction, from -RK_PI to RK_PI. `rk_wrap_angle(to - from)` is the shortest turn between two angles.
RK_INLINE float rk_wrap_angle(float angle) {
    const double size = rk_angle_size_(angle);
    // The bias keeps RK_PI, which is a hair above pi, from flipping to -RK_PI.
    const double quarters = 4 * (((size * (0.25 / RK_HALF_PI_) - 0x1p-26) + RK_ROUNDER_) - RK_ROUNDER_);
    const float rest = (float)((size - quarters * RK_HALF_PI_HIGH_) - quarters * RK_HALF_PI_LOW_);
    return rk_flip_sign_(rk_clamp(rest, -RK_PI, RK_PI), rk_float_bits_(angle));
}

/// The angle of a slope, from 0 to half pi. Neither side is negative, and they are not both 0 or both infinite.
RK_INLINE double rk_slope_angle_(double rise, double run) {
    const bool steep = rise > run;
    const double shorter = steep ? run : rise;
    const double longer = steep ? rise : run;
    // Past a sixteenth of a turn, measure from the diagonal instead.
    const bool near_diagonal = shorter > longer * 0.41421356237309503;
    const double t = (shorter - (near_diagonal ? longer : 0.0)) / (longer + (near_diagonal ? shorter : 0.0));
    const double z = t * t;
    const double tail = -1.0 / 11 + z * (1.0 / 13 + z * (-1.0 / 15 + z * (1.0 / 17 + z * (-1.0 / 19))));
    const double series = t + t * z * (-1.0 / 3 + z * (1.0 / 5 + z * (-1.0 / 7 + z * (1.0 / 9 + z * tail))));
    const double angle = series + (near_diagonal ? RK_HALF_PI_ / 2 : 0.0);
    return steep ? RK_HALF_PI_ - angle : angle;
}

/// The direction of (x, y), from -RK_PI to RK_PI. Zeros and infinities give what C's `atan2` gives.
RK_INLINE float rk_atan2(float y, float x) {
    // Bounds beyond any float's reach settle 0 / 0 and infinity / infinity, and change no other result.
    const double rise = (double)rk_abs(y);
    const double run = (double)rk_abs(x) + 0x1p-400;
    const double angle = rk_slope_angle_(rise > 0x1p400 ? 0x1p400 : rise, run > 0x1p400 ? 0x1p400 : run);
    const double turned = (int32_t)rk_float_bits_(x) < 0 ? 2 * RK_HALF_PI_ - angle : angle;
    return rk_flip_sign_((float)turned, rk_float_bits_(y));
}

/// NaN outside -1 to 1.
RK_INLINE float rk_asin(float x) {
    const double size = (double)rk_abs(x);
    return rk_flip_sign_((float)rk_slope_angle_(size, __builtin_sqrt(1.0 - size * size)), rk_float_bits_(x));
}

/// NaN outside -1 to 1.
RK_INLINE float rk_acos(float x) {
    const double size = (double)rk_abs(x);
    const double angle = rk_slope_angle_(__builtin_sqrt(1.0 - size * size), size);
    return (float)(x < 0.0f ? 2 * RK_HALF_PI_ - angle : angle);
}
