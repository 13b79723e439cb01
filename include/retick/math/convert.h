#pragma once
#include <retick/math/scalar.h>

// A C cast of a float that does not fit is undefined, and processors disagree on it. These drop the fraction as a cast
// does, give the nearest limit for what does not fit, and give 0 for NaN.

/// `low` and `high` fit an `int32_t`.
RK_INLINE int32_t rk_to_int_within_(float x, float low, float high) {
    return (int32_t)rk_clamp(rk_is_nan(x) ? 0.0f : x, low, high);
}

RK_INLINE int8_t rk_to_int8(float x) {
    return (int8_t)rk_to_int_within_(x, INT8_MIN, INT8_MAX);
}

RK_INLINE int16_t rk_to_int16(float x) {
    return (int16_t)rk_to_int_within_(x, INT16_MIN, INT16_MAX);
}

RK_INLINE int32_t rk_to_int32(float x) {
    const int32_t within = rk_to_int_within_(x, -0x1p31f, 0x1.fffffep30f);
    return within | (x >= 0x1p31f ? INT32_MAX : 0);
}

RK_INLINE uint8_t rk_to_uint8(float x) {
    return (uint8_t)rk_to_int_within_(x, 0, UINT8_MAX);
}

RK_INLINE uint16_t rk_to_uint16(float x) {
    return (uint16_t)rk_to_int_within_(x, 0, UINT16_MAX);
}

RK_INLINE uint32_t rk_to_uint32(float x) {
    // AVX2 only converts to signed integers, so the top bit goes separately.
    const float rest = x - (x >= 0x1p31f ? 0x1p31f : 0.0f);
    return (uint32_t)rk_to_int32(rk_max(rest, 0.0f)) | (x >= 0x1p31f ? 0x80000000u : 0u);
}

RK_INLINE uint64_t rk_to_uint64(float x) {
    // AVX2 has no 64-bit conversion, so the digits are shifted into place. 190 is the exponent field of 2^63.
    const uint64_t bits = rk_float_bits_(x);
    const uint64_t whole = (bits << 40 | (uint64_t)1 << 63) >> ((190 - (bits >> 23)) & 63);
    const uint64_t kept = 0 - (uint64_t)(x >= 1.0f);
    const uint64_t saturated = 0 - (uint64_t)(x >= 0x1p64f);
    return (whole & kept) | saturated;
}

RK_INLINE int64_t rk_to_int64(float x) {
    const uint64_t size = rk_to_uint64(rk_min(rk_abs(x), 0x1p63f));
    return (int64_t)(x < 0.0f ? 0 - size : size - (size >> 63));
}

/// Rounds down rather than towards zero, as finding a position's tile needs: -0.5 gives -1.
RK_INLINE int32_t rk_floor_to_int(float x) {
    return rk_to_int32(rk_floor(x));
}
