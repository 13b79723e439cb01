#pragma once
#include "modules/physics/geometry/sides.h"

// Which normals an edge may give: its own, and at a corner that juts out, those from its own to its neighbour's.

/// In radians. Directions that differ by less count as the same.
#define RK_SAME_DIRECTION 1e-4f

typedef struct rk_join {
    rk_vec2 limit; ///< The last normal that the edge may give at this end.
    bool juts;     ///< The corner is convex, or the end is free.
} rk_join;

/// `end` is 0 for where the edge starts, or 1.
RK_INLINE rk_join rk_join_at(const rk_convex *edge, uint32_t end) {
    const rk_vec2 normal = rk_convex_normal(edge, 0);
    const rk_vec2 way =
        end ? rk_vec2_sub(edge->after, rk_convex_point(edge, 1)) : rk_vec2_sub(rk_convex_point(edge, 0), edge->before);
    const rk_vec2 neighbour = rk_vec2_normalize((rk_vec2){way.y, -way.x});
    const float bend = end ? rk_vec2_cross(normal, neighbour) : rk_vec2_cross(neighbour, normal);
    if (bend > RK_SAME_DIRECTION) {
        return (rk_join){neighbour, true};
    }
    // A neighbour that doubles straight back is the other face of a line.
    const bool is_free = bend >= -RK_SAME_DIRECTION && rk_vec2_dot(normal, neighbour) <= 0;
    return (rk_join){is_free ? rk_vec2_negate(normal) : normal, is_free};
}

RK_INLINE uint32_t rk_edge_end_toward(const rk_convex *edge, rk_vec2 direction) {
    return rk_vec2_cross(rk_convex_normal(edge, 0), direction) > 0;
}

/// `join` is at the end toward `direction`.
RK_INLINE bool rk_join_allows(const rk_convex *edge, rk_join join, rk_vec2 direction) {
    const float short_of_limit = rk_vec2_cross(direction, join.limit);
    const rk_vec2 midway = rk_vec2_add(rk_convex_normal(edge, 0), join.limit);
    return (rk_edge_end_toward(edge, direction) ? short_of_limit : -short_of_limit) > -RK_SAME_DIRECTION &&
           rk_vec2_dot(direction, midway) > -RK_SAME_DIRECTION;
}

RK_INLINE bool rk_edge_allows(const rk_convex *edge, rk_vec2 direction) {
    return rk_join_allows(edge, rk_join_at(edge, rk_edge_end_toward(edge, direction)), direction);
}

/// How high a core is above a line.
typedef struct rk_heights {
    float lowest, middle;
} rk_heights;

/// `offset` is from a point of the line to the shape's origin.
RK_INLINE rk_heights rk_heights_over(rk_vec2 normal, const rk_convex *convex, rk_vec2 offset) {
    const float origin = rk_vec2_dot(normal, offset);
    const float lowest = rk_convex_lowest(convex, normal);
    const float highest = -rk_convex_lowest(convex, rk_vec2_negate(normal));
    return (rk_heights){origin + lowest, origin + (lowest + highest) / 2};
}

RK_INLINE rk_heights rk_heights_over_edge(const rk_convex *edge, const rk_convex *convex, rk_vec2 offset) {
    return rk_heights_over(rk_convex_normal(edge, 0), convex, rk_vec2_sub(offset, rk_convex_point(edge, 0)));
}
