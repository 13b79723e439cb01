#pragma once
#include "net/rules.h"

/// How much of something a peer may use: so much a second, and so much at once.
typedef struct rk_ration {
    double per_second, burst;
} rk_ration;

/// What has been used of a ration. A zeroed one has used nothing.
typedef struct rk_allowance {
    double used;
    uint64_t at_ns;
} rk_allowance;

/// Returns false, and takes nothing, if there is not that much left.
RK_INLINE bool rk_allowance_take(rk_allowance *allowance, rk_ration ration, double amount, uint64_t now_ns) {
    const double regained = (double)rk_since(now_ns, allowance->at_ns) * 1e-9 * ration.per_second;
    allowance->used = allowance->used > regained ? allowance->used - regained : 0;
    allowance->at_ns = rk_later(now_ns, allowance->at_ns);
    const bool fits = allowance->used + amount <= ration.burst;
    allowance->used += fits ? amount : 0;
    return fits;
}
