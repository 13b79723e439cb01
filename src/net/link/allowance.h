#pragma once
#include <retick/base.h>

#define RK_SECOND_NS UINT64_C(1000000000)

/// How much of something is let through: a steady rate, and what can be saved up for a burst. Neither is 0.
typedef struct rk_rate {
    uint32_t per_second, burst;
} rk_rate;

/// What is left of a rate. A zeroed one is full.
typedef struct rk_allowance {
    uint64_t full_at_ns;
} rk_allowance;

/// Takes `amount` and returns true, or takes nothing if there is not so much left.
RK_INLINE bool rk_allowance_take(rk_allowance *allowance, rk_rate rate, uint32_t amount, uint64_t now_ns) {
    const uint64_t start = allowance->full_at_ns > now_ns ? allowance->full_at_ns : now_ns;
    const uint64_t full_at = start + amount * RK_SECOND_NS / rate.per_second;
    if (full_at - now_ns > rate.burst * RK_SECOND_NS / rate.per_second) {
        return false;
    }
    allowance->full_at_ns = full_at;
    return true;
}
