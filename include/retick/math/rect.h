#pragma once
#include <retick/math/vec2.h>

/// An upright rectangle. It holds its top and left edges, and not the others. A zeroed one is empty.
typedef struct rk_rect {
    rk_vec2 min, max;
} rk_rect;

RK_INLINE rk_rect rk_rect_around(rk_vec2 center, rk_vec2 size) {
    const rk_vec2 half = rk_vec2_scale(size, 0.5f);
    return (rk_rect){rk_vec2_sub(center, half), rk_vec2_add(center, half)};
}

RK_INLINE bool rk_rect_is_empty(rk_rect rect) {
    return !((rect.min.x < rect.max.x) & (rect.min.y < rect.max.y));
}

RK_INLINE rk_vec2 rk_rect_center(rk_rect rect) {
    return rk_vec2_scale(rk_vec2_add(rect.min, rect.max), 0.5f);
}

RK_INLINE rk_vec2 rk_rect_size(rk_rect rect) {
    return rk_vec2_sub(rect.max, rect.min);
}

RK_INLINE bool rk_rect_contains(rk_rect rect, rk_vec2 point) {
    return (point.x >= rect.min.x) & (point.x < rect.max.x) & (point.y >= rect.min.y) & (point.y < rect.max.y);
}

/// False if either is empty, or if they only touch.
RK_INLINE bool rk_rect_overlaps(rk_rect a, rk_rect b) {
    const bool meet = (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y);
    const bool a_is_empty = rk_rect_is_empty(a);
    const bool b_is_empty = rk_rect_is_empty(b);
    return meet & !a_is_empty & !b_is_empty;
}
