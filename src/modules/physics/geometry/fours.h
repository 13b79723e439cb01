#pragma once
#include <retick/math.h>
#include <string.h>

// Four floats at once. The SSE forms give what the plain ones do, for NaNs and zeros too.

typedef float rk_four __attribute__((vector_size(16)));
typedef int32_t rk_four_mask __attribute__((vector_size(16)));

RK_INLINE rk_four rk_four_load(const void *from) {
    rk_four four;
    memcpy(&four, from, sizeof four);
    return four;
}

RK_INLINE void rk_four_store(void *to, rk_four four) {
    memcpy(to, &four, sizeof four);
}

#ifdef __SSE2__
RK_INLINE rk_four rk_four_min(rk_four a, rk_four b) {
    return __builtin_ia32_minps(a, b);
}

RK_INLINE rk_four rk_four_max(rk_four a, rk_four b) {
    return __builtin_ia32_maxps(a, b);
}

RK_INLINE uint32_t rk_four_bits(rk_four_mask mask) {
    return (uint32_t)__builtin_ia32_movmskps((rk_four)mask);
}
#else
RK_INLINE rk_four rk_four_select_(rk_four_mask mask, rk_four if_set, rk_four otherwise) {
    return (rk_four)((mask & (rk_four_mask)if_set) | (~mask & (rk_four_mask)otherwise));
}

RK_INLINE rk_four rk_four_min(rk_four a, rk_four b) {
    return rk_four_select_(a < b, a, b);
}

RK_INLINE rk_four rk_four_max(rk_four a, rk_four b) {
    return rk_four_select_(a > b, a, b);
}

RK_INLINE uint32_t rk_four_bits(rk_four_mask mask) {
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
#endif

/// One of several numbers, and which.
typedef struct rk_pick {
    float value;
    uint32_t index;
} rk_pick;

/// The first of the least.
RK_INLINE rk_pick rk_four_least(rk_four four) {
    const rk_four halves = rk_four_min(four, __builtin_shufflevector(four, four, 2, 3, 0, 1));
    const rk_four least = rk_four_min(halves, __builtin_shufflevector(halves, halves, 1, 0, 3, 2));
    const uint32_t none = 1u << 4;
    return (rk_pick){least[0], (uint32_t)__builtin_ctz(rk_four_bits(four == least) | none) % 4};
}

RK_INLINE rk_pick rk_eight_least(rk_pick first_four, rk_four last_four) {
    const rk_pick other = rk_four_least(last_four);
    return other.value < first_four.value ? (rk_pick){other.value, other.index + 4} : first_four;
}
