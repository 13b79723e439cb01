#pragma once
#include "modules/physics/geometry/convex.h"

typedef struct rk_manifold_point {
    rk_vec2 at;       ///< Midway between the two surfaces, from the first shape's origin.
    float separation; ///< Along the normal. Below 0 where they overlap.
    uint32_t feature; ///< From 1 to 65535. The same from step to step while the same corner meets the same side.
} rk_manifold_point;

/// Where two shapes touch, or are about to.
typedef struct rk_manifold {
    rk_vec2 normal; ///< From the first to the second.
    uint32_t count;
    rk_manifold_point points[2];
} rk_manifold;

typedef struct rk_tolerances {
    float slop;   ///< A length too small to matter: 5 mm.
    float margin; ///< Points farther apart than this are left out.
} rk_tolerances;

/// Two edges never touch. An edge gives nothing to a shape whose middle is behind it, and never a normal that its
/// neighbours hide, so that a chain acts as one surface.
void rk_collide(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_tolerances tolerances,
                rk_manifold *manifold);
