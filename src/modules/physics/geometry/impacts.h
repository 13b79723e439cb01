#pragma once
#include "modules/physics/geometry/distance.h"
#include "modules/physics/geometry/joins.h"

// What casts and sweeps share.

RK_INLINE bool rk_gap_is_overlap(const rk_gap *gap) {
    return gap->distance < 0 || (gap->normal.x == 0 && gap->normal.y == 0 && gap->distance == 0);
}

/// The normal with which `edge` stops `other`, which has come up to it along `normal`. Zero if it lets it by. `way`
/// is the rest of its motion, and to sink by `harmless` is no hit.
RK_INLINE rk_vec2 rk_edge_stop(const rk_convex *edge, const rk_convex *other, rk_vec2 offset, rk_vec2 normal,
                               rk_vec2 way, float harmless) {
    const rk_vec2 own = rk_convex_normal(edge, 0);
    const rk_heights heights = rk_heights_over_edge(edge, other, offset);
    if (!(heights.middle >= -harmless)) {
        return (rk_vec2){0};
    }
    if (rk_abs(rk_vec2_cross(own, normal)) < RK_SAME_DIRECTION) {
        return rk_vec2_dot(own, normal) > 0 ? own : (rk_vec2){0};
    }
    const rk_join join = rk_join_at(edge, rk_edge_end_toward(edge, normal));
    if (rk_join_allows(edge, join, normal)) {
        return normal;
    }
    // What slides along the neighbour, nearer than the gap, meets the end of a ramp before its face. At a
    // corner that juts, the neighbour lets by what only brushes its end, and that must not fall through here.
    const bool meets_face = !join.juts || heights.lowest >= other->radius;
    return meets_face && -rk_vec2_dot(own, way) > harmless ? own : (rk_vec2){0};
}

/// The same for a pair of which either, or neither, may be an edge. `impact` is where they meet as plain shapes.
RK_INLINE rk_impact rk_impact_among_edges(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_vec2 way,
                                          float harmless, rk_impact impact) {
    if (a->is_edge) {
        impact.normal = rk_edge_stop(a, b, offset, impact.normal, way, harmless);
    } else if (b->is_edge) {
        const rk_vec2 normal = rk_vec2_negate(impact.normal);
        impact.normal =
            rk_vec2_negate(rk_edge_stop(b, a, rk_vec2_negate(offset), normal, rk_vec2_negate(way), harmless));
    }
    return rk_vec2_length_squared(impact.normal) > 0 ? impact : (rk_impact){0};
}

/// For shapes that overlap from the start.
RK_INLINE rk_impact rk_impact_at_start(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_vec2 point) {
    const bool is_behind = (a->is_edge && rk_heights_over_edge(a, b, offset).middle < 0) ||
                           (b->is_edge && rk_heights_over_edge(b, a, rk_vec2_negate(offset)).middle < 0);
    return is_behind ? (rk_impact){0} : (rk_impact){.is_hit = true, .point = point};
}
