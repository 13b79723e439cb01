#pragma once
#include "base/os/cpu.h"
#include "modules/physics/geometry/fours.h"

// Floats side by side, RK_LANES at a time: define that as 4 or 8 first. Each lane comes to the same bits either way.

#if RK_LANES == 8 && defined(__x86_64__)
#define RK_LANE_FUNCTION RK_WIDE
// Each half does what the four lanes below do.
#define RK_SHUFFLE_(a, b, i, j, k, l)                                                                                  \
    __builtin_shufflevector(a, b, (i) + (i) / 4 * 4, (j) + (j) / 4 * 4, (k) + (k) / 4 * 4, (l) + (l) / 4 * 4,          \
                            (i) + (i) / 4 * 4 + 4, (j) + (j) / 4 * 4 + 4, (k) + (k) / 4 * 4 + 4,                       \
                            (l) + (l) / 4 * 4 + 4)
#else
#undef RK_LANES
#define RK_LANES 4
#define RK_LANE_FUNCTION
#define RK_SHUFFLE_(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif

#define RK_LANE_INLINE RK_INLINE RK_LANE_FUNCTION

typedef float rk_lanes __attribute__((vector_size(4 * RK_LANES)));
typedef int32_t rk_lane_mask __attribute__((vector_size(4 * RK_LANES)));

/// Four floats for each lane.
typedef struct rk_lane_quad {
    rk_lanes x, y, z, w;
} rk_lane_quad;

RK_LANE_INLINE rk_lanes rk_lanes_of(float value) {
    return value - (rk_lanes){0};
}

RK_LANE_INLINE rk_lanes rk_lanes_select(rk_lane_mask mask, rk_lanes if_set, rk_lanes otherwise) {
    return (rk_lanes)((mask & (rk_lane_mask)if_set) | (~mask & (rk_lane_mask)otherwise));
}

// Compilers do not see that these two selects are single instructions.

/// `a` if it is greater, else `b`.
RK_LANE_INLINE rk_lanes rk_lanes_max(rk_lanes a, rk_lanes b) {
#if RK_LANES == 8
    return __builtin_ia32_maxps256(a, b);
#else
    return rk_four_max(a, b);
#endif
}

/// `a` if it is less, else `b`.
RK_LANE_INLINE rk_lanes rk_lanes_min(rk_lanes a, rk_lanes b) {
#if RK_LANES == 8
    return __builtin_ia32_minps256(a, b);
#else
    return rk_four_min(a, b);
#endif
}

RK_LANE_INLINE rk_lane_quad rk_lanes_transpose(rk_lane_quad rows) {
    const rk_lanes low_xy = RK_SHUFFLE_(rows.x, rows.y, 0, 4, 1, 5);
    const rk_lanes low_zw = RK_SHUFFLE_(rows.z, rows.w, 0, 4, 1, 5);
    const rk_lanes high_xy = RK_SHUFFLE_(rows.x, rows.y, 2, 6, 3, 7);
    const rk_lanes high_zw = RK_SHUFFLE_(rows.z, rows.w, 2, 6, 3, 7);
    return (rk_lane_quad){RK_SHUFFLE_(low_xy, low_zw, 0, 1, 4, 5), RK_SHUFFLE_(low_xy, low_zw, 2, 3, 6, 7),
                          RK_SHUFFLE_(high_xy, high_zw, 0, 1, 4, 5), RK_SHUFFLE_(high_xy, high_zw, 2, 3, 6, 7)};
}

RK_LANE_INLINE rk_lanes rk_lanes_load_row_(const uint8_t *base, const uint32_t *offsets) {
    const rk_four low = rk_four_load(base + offsets[0]);
#if RK_LANES == 8
    const rk_lanes widened = __builtin_shufflevector(low, low, 0, 1, 2, 3, -1, -1, -1, -1);
    return __builtin_ia32_vinsertf128_ps256(widened, rk_four_load(base + offsets[4]), 1);
#else
    return low;
#endif
}

RK_LANE_INLINE void rk_lanes_store_row_(uint8_t *base, const uint32_t *offsets, rk_lanes row) {
    rk_four_store(base + offsets[0], __builtin_shufflevector(row, row, 0, 1, 2, 3));
#if RK_LANES == 8
    rk_four_store(base + offsets[4], __builtin_shufflevector(row, row, 4, 5, 6, 7));
#endif
}

/// Gives each lane the four floats that lie its offset, in bytes, from `base`.
RK_LANE_INLINE rk_lane_quad rk_lanes_gather(const void *base, const uint32_t offsets[RK_LANES]) {
    return rk_lanes_transpose((rk_lane_quad){rk_lanes_load_row_(base, offsets), rk_lanes_load_row_(base, offsets + 1),
                                             rk_lanes_load_row_(base, offsets + 2),
                                             rk_lanes_load_row_(base, offsets + 3)});
}

RK_LANE_INLINE void rk_lanes_scatter(void *base, const uint32_t offsets[RK_LANES], rk_lane_quad values) {
    const rk_lane_quad rows = rk_lanes_transpose(values);
    rk_lanes_store_row_(base, offsets, rows.x);
    rk_lanes_store_row_(base, offsets + 1, rows.y);
    rk_lanes_store_row_(base, offsets + 2, rows.z);
    rk_lanes_store_row_(base, offsets + 3, rows.w);
}
