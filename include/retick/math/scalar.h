#pragma once
#include <retick/base.h>

// The rules for all of retick/math/: only IEEE + - * / sqrt and integer operations; selects rather than branches; and
// no float is converted to an integer that cannot hold it. Processors disagree on the sign and payload of a NaN, so
// those bits may only ever reach a result that is itself NaN.

#define RK_PI 3.14159265358979323846f
#define RK_TAU 6.28318530717958647692f
#define RK_INFINITY (__builtin_inff())

#define RK_NAN_ (__builtin_nanf(""))
#define RK_SIGN_BIT_ 0x80000000u
/// The least float that has all its digits.
#define RK_LEAST_NORMAL_ 0x1p-126f
/// A sum with this has no fraction, and its low bits hold the other term, rounded, as an integer.
#define RK_ROUNDER_ 0x1.8p52

typedef union rk_float_pun_ {
    float number;
    uint32_t bits;
} rk_float_pun_;

typedef union rk_double_pun_ {
    double number;
    uint64_t bits;
} rk_double_pun_;

RK_INLINE uint32_t rk_float_bits_(float x) {
    return (rk_float_pun_){.number = x}.bits;
}

RK_INLINE float rk_float_from_bits_(uint32_t bits) {
    return (rk_float_pun_){.bits = bits}.number;
}

RK_INLINE uint64_t rk_double_bits_(double x) {
    return (rk_double_pun_){.number = x}.bits;
}

RK_INLINE double rk_double_from_bits_(uint64_t bits) {
    return (rk_double_pun_){.bits = bits}.number;
}

/// Negates `x` if the top bit of `bits` is set.
RK_INLINE float rk_flip_sign_(float x, uint32_t bits) {
    return rk_float_from_bits_(rk_float_bits_(x) ^ (bits & RK_SIGN_BIT_));
}

RK_INLINE bool rk_is_nan(float x) {
    return __builtin_isnan(x);
}

RK_INLINE float rk_abs(float x) {
    return __builtin_fabsf(x);
}

/// False for NaN and the infinities.
RK_INLINE bool rk_is_finite(float x) {
    return rk_abs(x) < RK_INFINITY;
}

/// NaN below zero.
RK_INLINE float rk_sqrt(float x) {
    return __builtin_sqrtf(x);
}

/// `a` unless `b` is less: so `a` if either is NaN, or if both are zeros.
RK_INLINE float rk_min(float a, float b) {
    return b < a ? b : a;
}

/// `a` unless `b` is greater: so `a` if either is NaN, or if both are zeros.
RK_INLINE float rk_max(float a, float b) {
    return b > a ? b : a;
}

/// NaN stays NaN. `high` wins if it is below `low`.
RK_INLINE float rk_clamp(float x, float low, float high) {
    return rk_min(rk_max(x, low), high);
}

RK_INLINE int32_t rk_min_int(int32_t a, int32_t b) {
    return b < a ? b : a;
}

RK_INLINE int32_t rk_max_int(int32_t a, int32_t b) {
    return b > a ? b : a;
}

/// `high` wins if it is below `low`.
RK_INLINE int32_t rk_clamp_int(int32_t x, int32_t low, int32_t high) {
    return rk_min_int(rk_max_int(x, low), high);
}

/// -1 or 1, and 0 for zeros and NaN.
RK_INLINE float rk_sign(float x) {
    return (x > 0.0f ? 1.0f : 0.0f) - (x < 0.0f ? 1.0f : 0.0f);
}

RK_INLINE float rk_floor(float x) {
    // From 2^23 on a float has no fraction, so the sum rounds to a whole number.
    const float size = rk_abs(x);
    const float whole = size < 0x1p23f ? (size + 0x1p23f) - 0x1p23f : size;
    const float nearest = rk_flip_sign_(whole, rk_float_bits_(x));
    return nearest > x ? nearest - 1.0f : nearest;
}

RK_INLINE float rk_ceil(float x) {
    return -rk_floor(-x);
}

/// Halves go away from zero.
RK_INLINE float rk_round(float x) {
    const float below = rk_floor(rk_abs(x));
    return rk_flip_sign_(rk_abs(x) - below >= 0.5f ? below + 1.0f : below, rk_float_bits_(x));
}

/// Wraps `x` into the range from 0 up to, but never reaching, `period`: `rk_mod(-1, 5)` is 4.
/// NaN if `period` is 0 or either is not finite.
RK_INLINE float rk_mod(float x, float period) {
    const double size = (double)rk_abs(period);
    const double along = (double)rk_flip_sign_(x, rk_float_bits_(period));
    const double rest = along - ((along / size + RK_ROUNDER_) - RK_ROUNDER_) * size;
    const float wrapped = (float)(rest < 0.0 ? rest + size : rest);
    // Rounding can reach the period, and a huge quotient can miss the range altogether.
    const bool outside = (wrapped >= rk_abs(period)) | (wrapped <= 0.0f);
    return rk_flip_sign_(outside ? 0.0f : wrapped, rk_float_bits_(period));
}

/// Exactly `from` when `t` is 0 and exactly `to` when it is 1. `t` is not clamped.
RK_INLINE float rk_lerp(float from, float to, float t) {
    return t == 1.0f ? to : from + (to - from) * t;
}

/// Goes from `from` towards `to` by at most `step`, and never past it.
RK_INLINE float rk_move_toward(float from, float to, float step) {
    return rk_abs(to - from) <= step ? to : from + rk_sign(to - from) * step;
}
