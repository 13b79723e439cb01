#pragma once
#include "modules/physics/step.h"

// The narrow phase: which pairs touch, and where.

/// Wakes the sleeping bodies that something has come to touch. Returns whether there were any.
bool rk_touches_wake_sleepers(rk_step *step);
/// Lists the touches for the solver, tells the meetings of what overlaps, and drops the pairs that have parted.
void rk_touches_find(rk_step *step);
/// Copies the solver's impulses to the pairs.
void rk_touches_keep_impulses(rk_step *step);

/// Whether a one-way piece, whose top faces `up`, stops what lies along `normal` from it.
RK_INLINE bool rk_is_on_top(rk_vec2 normal, rk_vec2 up) {
    const float cosine_of_steepest = 0.3f;
    return rk_vec2_dot(normal, up) > cosine_of_steepest;
}

RK_INLINE rk_convex rk_convex_of_edge(const rk_terrain_edge *edge) {
    return rk_convex_edge(edge->before, edge->from, edge->to, edge->after);
}
