#pragma once
#include "net/rules.h"

// Finds the tick that a client should be at. It measures what the authority's clock says as the client's own packets
// arrive, so it needs no guess at how the round trip divides between the two ways.

/// A mean that follows its samples, and how far they stray from it.
typedef struct rk_drifting_mean {
    double mean, spread;
    uint32_t count;
    int32_t strays; ///< How many in a row have been far above it, or if negative, below.
} rk_drifting_mean;

/// A zeroed one has no samples. All is in seconds.
typedef struct rk_clock_sync {
    rk_drifting_mean round_trip;
    rk_drifting_mean offset; ///< The authority's time as a packet arrives, less the client's as it left.
} rk_clock_sync;

void rk_drifting_mean_add(rk_drifting_mean *mean, double sample);

RK_INLINE bool rk_clock_sync_is_known(const rk_clock_sync *sync) {
    return sync->offset.count > 0;
}

/// The authority's time up to which turns that leave at `now_ns` should reach, to arrive just in time.
double rk_clock_sync_target(const rk_clock_sync *sync, uint64_t now_ns);
/// How fast to tick when that many seconds behind the target. It is near 1, so that nobody sees it.
double rk_clock_sync_speed(double lag);
