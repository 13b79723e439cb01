#pragma once
#include "modules/physics/geometry/convex.h"

// Points in results are from the first shape's origin. Every loop here is bounded, whatever the numbers are.

/// The shortest way between two shapes. An edge counts as a plain segment.
typedef struct rk_gap {
    float distance; ///< Between the surfaces. 0 or less if they overlap, but no measure of how far.
    rk_vec2 on_a, on_b;
    rk_vec2 normal; ///< From the first to the second. Zero if they overlap even without their radii.
} rk_gap;

rk_gap rk_convex_gap(const rk_convex *a, const rk_convex *b, rk_vec2 offset);

typedef struct rk_impact {
    bool is_hit;
    float fraction; ///< Of the motion. 0 if they touch or overlap from the start.
    rk_vec2 point;  ///< On the first shape.
    rk_vec2 normal; ///< Out of the first shape. Zero if the second starts inside it.
} rk_impact;

/// A ray from `from` to `from + way`. One that meets an edge from behind passes.
rk_impact rk_convex_cast_ray(const rk_convex *a, rk_vec2 from, rk_vec2 way);
/// Moves `b` by `way`, without turning it, until it is `gap` from `a`, within a quarter of `slop`. If it starts nearer
/// than that but apart, it hits only if it moves closer. An edge is passed from behind, and as in `rk_collide` it never
/// gives a normal that its neighbours hide.
rk_impact rk_convex_cast(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_vec2 way, float gap, float slop);

/// A shape's steady motion: `pivot` goes along a line while the shape turns about it.
typedef struct rk_sweep {
    rk_vec2 pivot;     ///< Among the shape's own, unturned points.
    rk_vec2 from, way; ///< Where the pivot starts, from an origin that both sweeps share, and how far it goes.
    float angle, turning;
} rk_sweep;

/// As `rk_convex_cast` with a gap of `slop`, for two unturned shapes that both move and turn. `point` is from the
/// shared origin. If it runs out of iterations, it gives the last fraction that is known to be safe.
rk_impact rk_convex_sweep(const rk_convex *a, rk_sweep sweep_a, const rk_convex *b, rk_sweep sweep_b, float slop);
