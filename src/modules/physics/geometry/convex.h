#pragma once
#include <retick/math.h>

// The one kind of shape that physics knows. A shape has no place of its own: its points are about an origin, and what
// takes two of them takes the offset from the first one's origin to the second's, so that far places lose no precision.

#define RK_CONVEX_POINTS 8

/// All that lies within `radius` of a point, a segment or a convex polygon. It has no padding.
typedef struct rk_convex {
    // Points go clockwise on screen. Normal i points out of the side from point i to the next, and a segment has two
    // sides. Unused places repeat the last point and normal, so that a loop can take four or eight at once.
    float x[RK_CONVEX_POINTS], y[RK_CONVEX_POINTS];
    float normal_x[RK_CONVEX_POINTS], normal_y[RK_CONVEX_POINTS];
    float radius;
    uint32_t count;
    /// Not 0 for a segment of a chain, which has only side 0, and leaves to its neighbours what is theirs.
    uint32_t is_edge;
    rk_vec2 before, after; ///< Edges: the far ends of the neighbours. Where there is none, its own end.
} rk_convex;

/// Per kilogram for `spread`, and about `center`.
typedef struct rk_convex_bulk {
    float area;
    rk_vec2 center;
    float spread;    ///< The moment of inertia divided by the mass.
    float thickness; ///< From `center` to the nearest part of the outline.
} rk_convex_bulk;

RK_INLINE rk_vec2 rk_convex_point(const rk_convex *convex, uint32_t index) {
    return (rk_vec2){convex->x[index], convex->y[index]};
}

RK_INLINE rk_vec2 rk_convex_normal(const rk_convex *convex, uint32_t index) {
    return (rk_vec2){convex->normal_x[index], convex->normal_y[index]};
}

/// The point after `index`. Like `rk_convex_count`, it stays in range whatever `count` holds.
RK_INLINE uint32_t rk_convex_next(const rk_convex *convex, uint32_t index) {
    return index + 1 < convex->count ? (index + 1) % RK_CONVEX_POINTS : 0;
}

RK_INLINE uint32_t rk_convex_count(const rk_convex *convex) {
    return convex->count < RK_CONVEX_POINTS ? convex->count : RK_CONVEX_POINTS;
}

/// `turn` is an angle's cosine and sine.
RK_INLINE rk_vec2 rk_vec2_turn(rk_vec2 v, rk_vec2 turn) {
    return (rk_vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

RK_INLINE rk_vec2 rk_vec2_turn_back(rk_vec2 v, rk_vec2 turn) {
    return rk_vec2_turn(v, (rk_vec2){turn.x, -turn.y});
}

/// `points` are 1 to RK_CONVEX_POINTS distinct ones, convex and clockwise.
rk_convex rk_convex_of(const rk_vec2 *points, uint32_t count, float radius);
/// `size` is the whole size. `radius` rounds it, up to a capsule or a circle.
rk_convex rk_convex_box(rk_vec2 center, rk_vec2 size, float radius);
/// From left to right, it is a floor.
rk_convex rk_convex_edge(rk_vec2 before, rk_vec2 from, rk_vec2 to, rk_vec2 after);

/// Turns it about its origin. `turned` is another than `convex`.
void rk_convex_turn(const rk_convex *convex, rk_vec2 turn, rk_convex *turned);
/// Moves its points.
void rk_convex_shift(rk_convex *convex, rk_vec2 shift);
rk_rect rk_convex_bounds(const rk_convex *convex);
/// Exact for rounded shapes too. An edge has no area.
rk_convex_bulk rk_convex_measure(const rk_convex *convex);
/// How far its farthest part is from `point`.
float rk_convex_reach(const rk_convex *convex, rk_vec2 point);
