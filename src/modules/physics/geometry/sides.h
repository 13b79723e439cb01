#pragma once
#include "modules/physics/geometry/convex.h"
#include "modules/physics/geometry/fours.h"

// How the sides of one shape lie to the points of another. All of it is about cores: shapes without their radii.

/// The least of the points (`x`, `y`) of a shape along `way`. They may be its normals.
RK_INLINE rk_pick rk_least_along(const float *x, const float *y, uint32_t count, rk_vec2 way) {
    const rk_pick first = rk_four_least(rk_four_load(x) * way.x + rk_four_load(y) * way.y);
    return count <= 4 ? first : rk_eight_least(first, rk_four_load(x + 4) * way.x + rk_four_load(y + 4) * way.y);
}

/// How low `convex` reaches along `way`, from its origin.
RK_INLINE float rk_convex_lowest(const rk_convex *convex, rk_vec2 way) {
    return rk_least_along(convex->x, convex->y, convex->count, way).value;
}

RK_INLINE rk_four rk_lowest_of_four_(const float *x, const float *y, rk_four way_x, rk_four way_y) {
    return rk_four_min(rk_four_min(way_x * x[0] + way_y * y[0], way_x * x[1] + way_y * y[1]),
                       rk_four_min(way_x * x[2] + way_y * y[2], way_x * x[3] + way_y * y[3]));
}

/// How far `point` is behind each of four sides of `a`, from `first` on.
RK_INLINE rk_four rk_point_depths(const rk_convex *a, uint32_t first, rk_vec2 point) {
    return rk_four_load(a->normal_x + first) * (rk_four_load(a->x + first) - point.x) +
           rk_four_load(a->normal_y + first) * (rk_four_load(a->y + first) - point.y);
}

/// The same for the deepest point of `b`.
RK_INLINE rk_four rk_side_depths(const rk_convex *a, uint32_t first, const rk_convex *b, rk_vec2 offset) {
    const rk_four normal_x = rk_four_load(a->normal_x + first);
    const rk_four normal_y = rk_four_load(a->normal_y + first);
    rk_four lowest = rk_lowest_of_four_(b->x, b->y, normal_x, normal_y);
    if (b->count > 4) {
        lowest = rk_four_min(lowest, rk_lowest_of_four_(b->x + 4, b->y + 4, normal_x, normal_y));
    }
    return rk_point_depths(a, first, offset) - lowest;
}

/// The side of `a` that `b` is least far behind, and that depth. It is below 0 if the side parts them.
RK_INLINE rk_pick rk_shallowest_side(const rk_convex *a, const rk_convex *b, rk_vec2 offset) {
    const rk_pick first = rk_four_least(rk_side_depths(a, 0, b, offset));
    return a->count <= 4 ? first : rk_eight_least(first, rk_side_depths(a, 4, b, offset));
}

RK_INLINE rk_pick rk_shallowest_side_for_point(const rk_convex *a, rk_vec2 point) {
    const rk_pick first = rk_four_least(rk_point_depths(a, 0, point));
    return a->count <= 4 ? first : rk_eight_least(first, rk_point_depths(a, 4, point));
}

/// A side of one shape, and the side of another that faces it most squarely. A "place" is how far along the first side
/// a point is, and how high above it.
typedef struct rk_facing {
    rk_vec2 start, normal;
    float length;
    rk_vec2 ends[2];           ///< The places of the other side's ends, in order along this one.
    uint32_t own[2], other[2]; ///< Which points the ends of the two sides are, in that order.
} rk_facing;

RK_INLINE rk_vec2 rk_facing_place(const rk_facing *facing, rk_vec2 from_start) {
    return (rk_vec2){rk_vec2_cross(facing->normal, from_start), rk_vec2_dot(facing->normal, from_start)};
}

/// Turns a difference of places back into a vector.
RK_INLINE rk_vec2 rk_facing_vector(const rk_facing *facing, rk_vec2 place) {
    return rk_vec2_add(rk_vec2_scale(rk_vec2_perpendicular(facing->normal), place.x),
                       rk_vec2_scale(facing->normal, place.y));
}

RK_INLINE rk_vec2 rk_facing_point(const rk_facing *facing, rk_vec2 place) {
    return rk_vec2_add(facing->start, rk_facing_vector(facing, place));
}

RK_INLINE rk_facing rk_facing_of(const rk_convex *a, uint32_t side, const rk_convex *b, rk_vec2 offset) {
    rk_facing facing;
    facing.start = rk_convex_point(a, side);
    facing.normal = rk_convex_normal(a, side);
    facing.own[0] = side;
    facing.own[1] = rk_convex_next(a, side);
    facing.length = rk_vec2_cross(facing.normal, rk_vec2_sub(rk_convex_point(a, facing.own[1]), facing.start));
    facing.other[1] = rk_least_along(b->normal_x, b->normal_y, b->count, facing.normal).index;
    facing.other[0] = rk_convex_next(b, facing.other[1]);
    const rk_vec2 shift = rk_vec2_sub(offset, facing.start);
    facing.ends[0] = rk_facing_place(&facing, rk_vec2_add(rk_convex_point(b, facing.other[0]), shift));
    facing.ends[1] = rk_facing_place(&facing, rk_vec2_add(rk_convex_point(b, facing.other[1]), shift));
    return facing;
}

/// Gives the ends of the part of the other side that is over this one. False if none is.
RK_INLINE bool rk_facing_clip(const rk_facing *facing, rk_vec2 clipped[2]) {
    const rk_vec2 first = facing->ends[0];
    const rk_vec2 last = facing->ends[1];
    if (!(last.x >= 0 && first.x <= facing->length)) {
        return false;
    }
    const float slope = (last.y - first.y) / rk_max(last.x - first.x, RK_LEAST_NORMAL_);
    clipped[0] = first.x < 0 ? (rk_vec2){0, first.y - first.x * slope} : first;
    clipped[1] = last.x > facing->length ? (rk_vec2){facing->length, last.y - (last.x - facing->length) * slope} : last;
    return true;
}

/// The shortest way from one end of a side to the side that faces it.
typedef struct rk_corner_way {
    uint32_t end;       ///< 0 or 1.
    uint32_t other_end; ///< The nearer one.
    rk_vec2 from, way;  ///< As places.
    float length;
    bool is_to_side; ///< It arrives between the other side's ends.
} rk_corner_way;

/// For a facing whose lowest end is not over the side. Then this is the shortest way between the two sides.
RK_INLINE rk_corner_way rk_facing_corner(const rk_facing *facing) {
    const rk_vec2 first = facing->ends[0];
    const rk_vec2 last = facing->ends[1];
    const rk_vec2 lowest = last.y < first.y ? last : first;
    rk_corner_way corner = {.end = lowest.x > facing->length / 2};
    corner.from = (rk_vec2){corner.end ? facing->length : 0, 0};
    const rk_vec2 span = rk_vec2_sub(last, first);
    const float along = rk_vec2_dot(rk_vec2_sub(corner.from, first), span);
    const float fraction = rk_clamp(along / rk_max(rk_vec2_length_squared(span), RK_LEAST_NORMAL_), 0, 1);
    corner.other_end = fraction > 0.5f;
    corner.is_to_side = fraction > 0 && fraction < 1;
    corner.way = rk_vec2_sub(rk_vec2_lerp(first, last, fraction), corner.from);
    corner.length = rk_vec2_length(corner.way);
    return corner;
}
