#pragma once
#include <retick/base.h>

// For ticks, positions and times.

RK_INLINE uint64_t rk_earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

RK_INLINE uint64_t rk_later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/// `a - b`, but never below 0.
RK_INLINE uint64_t rk_since(uint64_t a, uint64_t b) {
    return a > b ? a - b : 0;
}
