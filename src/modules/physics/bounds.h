#pragma once
#include <retick/math.h>

// Rectangles as bounds, which hold all their edges.

RK_INLINE bool rk_bounds_meet(rk_rect a, rk_rect b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}

RK_INLINE bool rk_bounds_hold(rk_rect outer, rk_rect inner) {
    return (outer.min.x <= inner.min.x) & (outer.min.y <= inner.min.y) & (inner.max.x <= outer.max.x) &
           (inner.max.y <= outer.max.y);
}

RK_INLINE rk_rect rk_bounds_join(rk_rect a, rk_rect b) {
    return (rk_rect){{rk_min(a.min.x, b.min.x), rk_min(a.min.y, b.min.y)},
                     {rk_max(a.max.x, b.max.x), rk_max(a.max.y, b.max.y)}};
}

RK_INLINE rk_rect rk_bounds_grow(rk_rect bounds, float margin) {
    return (rk_rect){{bounds.min.x - margin, bounds.min.y - margin}, {bounds.max.x + margin, bounds.max.y + margin}};
}

RK_INLINE rk_rect rk_bounds_shift(rk_rect bounds, rk_vec2 shift) {
    return (rk_rect){rk_vec2_add(bounds.min, shift), rk_vec2_add(bounds.max, shift)};
}

/// All that they pass over on the way.
RK_INLINE rk_rect rk_bounds_sweep(rk_rect bounds, rk_vec2 way) {
    return rk_bounds_join(bounds, rk_bounds_shift(bounds, way));
}

RK_INLINE float rk_bounds_girth(rk_rect bounds) {
    return (bounds.max.x - bounds.min.x) + (bounds.max.y - bounds.min.y);
}
