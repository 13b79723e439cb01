#pragma once
#include <retick/math/scalar.h>

// These work in doubles, so that results which a float can hold, such as 10 squared, come out exactly.

#define RK_LN2_ 0.69314718055994530942

/// Two to the power `x`, to 11 digits, over more than the range of a float.
RK_INLINE double rk_exp2_wide_(double x) {
    const double raised = x < -200.0 ? -200.0 : x;
    const double bounded = raised > 200.0 ? 200.0 : raised;
    const double rounded = bounded + RK_ROUNDER_;
    const double r = (bounded - (rounded - RK_ROUNDER_)) * RK_LN2_;
    const double tail = 1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * (1.0 / 40320 + r * (1.0 / 362880))));
    const double series = 1.0 + r * (1.0 + r * (1.0 / 2 + r * (1.0 / 6 + r * (1.0 / 24 + r * tail))));
    return series * rk_double_from_bits_((rk_double_bits_(rounded) + 1023) << 52);
}

/// The binary logarithm, to 13 digits, of an `x` that is finite and above 0. Any other gives a meaningless number.
RK_INLINE double rk_log2_wide_(float x) {
    // x = m * 2^exponent, with m between the square roots of 1/2 and 2. As a double, no float is denormal.
    const uint64_t root_of_half = 0x3fe6a09e667f3bcdu;
    const uint64_t bits = rk_double_bits_((double)x) + (rk_double_bits_(1.0) - root_of_half);
    const double exponent = rk_double_from_bits_(rk_double_bits_(RK_ROUNDER_) + (bits >> 52)) - (RK_ROUNDER_ + 1023);
    const double m = rk_double_from_bits_((bits & 0xfffffffffffffu) + root_of_half);
    // ln m = 2 atanh s.
    const double s = (m - 1.0) / (m + 1.0);
    const double z = s * s;
    const double tail = 1.0 / 9 + z * (1.0 / 11 + z * (1.0 / 13 + z * (1.0 / 15)));
    return exponent + s * (2 / RK_LN2_) * (1.0 + z * (1.0 / 3 + z * (1.0 / 5 + z * (1.0 / 7 + z * tail))));
}

/// `usual` where `x` has a finite logarithm, and otherwise what the logarithm of `x` is.
RK_INLINE float rk_logarithm_or_limit_(float x, float usual) {
    const float above_zero = x < RK_INFINITY ? usual : RK_INFINITY;
    const float elsewhere = x == 0.0f ? -RK_INFINITY : RK_NAN_;
    return x > 0.0f ? above_zero : elsewhere;
}

RK_INLINE float rk_exp(float x) {
    return (float)rk_exp2_wide_((double)x * (1 / RK_LN2_));
}

/// The natural logarithm: minus infinity at 0, and NaN below.
RK_INLINE float rk_ln(float x) {
    return rk_logarithm_or_limit_(x, (float)(rk_log2_wide_(x) * RK_LN2_));
}

/// Exact for powers of two.
RK_INLINE float rk_log2(float x) {
    return rk_logarithm_or_limit_(x, (float)rk_log2_wide_(x));
}

/// Every special case is as in C's `pow`. So a negative `base` gives NaN unless `exponent` is whole.
RK_INLINE float rk_pow(float base, float exponent) {
    const float size = rk_abs(base);
    const double logarithm = rk_log2_wide_(size) + (double)rk_logarithm_or_limit_(size, 0.0f);
    const float power = (float)rk_exp2_wide_(logarithm * (double)exponent);

    const bool whole = rk_floor(exponent) == exponent;
    const bool odd = whole & (rk_floor(exponent * 0.5f) * 2.0f != exponent);
    const float result = rk_flip_sign_(power, odd ? rk_float_bits_(base) : 0);
    const bool not_real = (base < 0.0f) & (size < RK_INFINITY) & !whole;
    const float real_result = not_real ? RK_NAN_ : result;
    const bool is_one = (exponent == 0.0f) | (base == 1.0f) | ((size == 1.0f) & (rk_abs(exponent) == RK_INFINITY));
    return is_one ? 1.0f : real_result;
}
