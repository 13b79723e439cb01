#include "modules/physics/geometry/manifold.h"

#include "modules/physics/geometry/joins.h"

/// In slops: by how much one side must beat another to take its place, so that rounding does not choose.
#define PREFERENCE 0.1f
/// A disc has one point, which stays the same as it rolls from side to corner.
#define DISC_FEATURE 1

/// Two shapes in the order that the work needs, which may not be the caller's.
typedef struct pair {
    const rk_convex *own, *other;
    rk_vec2 offset; ///< From `own` to `other`.
    bool is_swapped;
    rk_tolerances tolerances;
} pair;

RK_INLINE pair swapped(pair p) {
    return (pair){p.other, p.own, rk_vec2_negate(p.offset), !p.is_swapped, p.tolerances};
}

/// How far apart the cores may be.
RK_INLINE float reach_of(pair p) {
    return p.own->radius + p.other->radius + p.tolerances.margin;
}

/// Names a point by a corner of each shape, so that it is the same whichever shape gives the normal.
RK_INLINE uint32_t feature_of(pair p, uint32_t own, uint32_t other) {
    return 1 + (p.is_swapped ? other * RK_CONVEX_POINTS + own : own * RK_CONVEX_POINTS + other);
}

/// The other core is `height` along `normal` from `foot`, a point of the own one.
RK_INLINE void add_point(pair p, rk_vec2 foot, rk_vec2 normal, float height, uint32_t feature, rk_manifold *manifold) {
    const float separation = height - (p.own->radius + p.other->radius);
    if (separation <= p.tolerances.margin) {
        const rk_vec2 at = rk_vec2_add(foot, rk_vec2_scale(normal, p.own->radius + separation / 2));
        manifold->normal = p.is_swapped ? rk_vec2_negate(normal) : normal;
        manifold->points[manifold->count++] =
            (rk_manifold_point){p.is_swapped ? rk_vec2_sub(at, p.offset) : at, separation, feature};
    }
}

RK_INLINE rk_vec2 disc_center(pair p) {
    return rk_vec2_add(p.offset, rk_convex_point(p.other, 0));
}

/// `fallback` is the normal if the disc's centre is at `corner`.
RK_INLINE void corner_and_disc(pair p, rk_vec2 corner, rk_vec2 fallback, rk_manifold *manifold) {
    const rk_vec2 way = rk_vec2_sub(disc_center(p), corner);
    const float square = rk_vec2_length_squared(way);
    if (square <= reach_of(p) * reach_of(p)) {
        const float distance = rk_sqrt(square);
        const rk_vec2 normal = square >= RK_LEAST_NORMAL_ ? (rk_vec2){way.x / distance, way.y / distance} : fallback;
        add_point(p, corner, normal, distance, DISC_FEATURE, manifold);
    }
}

static __attribute__((noinline)) void sides_and_disc(pair p, rk_manifold *manifold) {
    const rk_vec2 center = disc_center(p);
    const rk_pick side = rk_shallowest_side_for_point(p.own, center);
    const float height = -side.value;
    if (!(height <= reach_of(p))) {
        return;
    }
    const rk_vec2 normal = rk_convex_normal(p.own, side.index);
    const rk_vec2 from = rk_convex_point(p.own, side.index);
    const rk_vec2 to = rk_convex_point(p.own, rk_convex_next(p.own, side.index));
    const bool is_before = rk_vec2_cross(normal, rk_vec2_sub(center, from)) < 0;
    const bool is_after = rk_vec2_cross(normal, rk_vec2_sub(center, to)) > 0;
    if ((is_before || is_after) && (height > 0 || p.own->count == 2)) {
        corner_and_disc(p, is_before ? from : to, normal, manifold);
    } else {
        add_point(p, rk_vec2_sub(center, rk_vec2_scale(normal, height)), normal, height, DISC_FEATURE, manifold);
    }
}

RK_INLINE void add_place(pair p, const rk_facing *facing, rk_vec2 place, uint32_t feature, rk_manifold *manifold) {
    const rk_vec2 foot = rk_vec2_add(facing->start, rk_vec2_scale(rk_vec2_perpendicular(facing->normal), place.x));
    add_point(p, foot, facing->normal, place.y, feature, manifold);
}

RK_INLINE void add_clipped(pair p, const rk_facing *facing, const rk_vec2 clipped[2], rk_manifold *manifold) {
    add_place(p, facing, clipped[0], feature_of(p, facing->own[0], facing->other[0]), manifold);
    add_place(p, facing, clipped[1], feature_of(p, facing->own[1], facing->other[1]), manifold);
}

/// Whether `edge`, which is one of the pair or NULL, may give a normal that points out of the own shape.
static bool is_allowed(pair p, const rk_convex *edge, rk_vec2 normal) {
    return !edge || rk_edge_allows(edge, edge == p.own ? normal : rk_vec2_negate(normal));
}

/// For sides that are nearest past an end of the own one. `clipped` is NULL if no part of the other is over it.
static void meet_at_corner(pair p, const rk_facing *facing, const rk_vec2 *clipped, const rk_convex *edge,
                           rk_manifold *manifold) {
    const float preference = PREFERENCE * p.tolerances.slop;
    const rk_corner_way corner = rk_facing_corner(facing);
    const uint32_t feature = feature_of(p, facing->own[corner.end], facing->other[corner.other_end]);
    const bool are_apart = rk_min(facing->ends[0].y, facing->ends[1].y) > -preference && corner.length > preference;
    // A sharp corner that skims an edge would be stopped dead by a normal that lies all but along it.
    const bool is_sharp_on_edge = edge && p.own->radius + p.other->radius == 0;
    if (are_apart && !is_sharp_on_edge &&
        !(clipped && rk_min(clipped[0].y, clipped[1].y) <= corner.length + preference)) {
        const rk_vec2 normal = rk_vec2_normalize(rk_facing_vector(facing, corner.way));
        if (is_allowed(p, edge, normal)) {
            add_point(p, rk_convex_point(p.own, facing->own[corner.end]), normal, corner.length, feature, manifold);
            return;
        }
    }
    if (clipped) {
        add_clipped(p, facing, clipped, manifold);
    } else if (!edge || rk_abs(corner.way.x) <= p.tolerances.slop) {
        // An edge reaches a little past its ends, so that rounding leaves no crack at a join.
        add_place(p, facing, rk_vec2_add(corner.from, corner.way), feature, manifold);
    }
}

RK_INLINE void meet_side(pair p, rk_pick side, const rk_convex *edge, rk_manifold *manifold) {
    const rk_facing facing = rk_facing_of(p.own, side.index, p.other, p.offset);
    rk_vec2 clipped[2] = {0};
    const bool is_over = rk_facing_clip(&facing, clipped);
    const float nearest_face = PREFERENCE * p.tolerances.slop - side.value;
    if (is_over && (side.value >= 0 || rk_min(clipped[0].y, clipped[1].y) <= nearest_face)) {
        add_clipped(p, &facing, clipped, manifold);
        return;
    }
    // Copies, so that the common case can keep its own in registers.
    const rk_facing rare_facing = facing;
    const rk_vec2 rare_clipped[2] = {clipped[0], clipped[1]};
    meet_at_corner(p, &rare_facing, is_over ? rare_clipped : NULL, edge, manifold);
}

static __attribute__((noinline)) void sides_and_sides(const rk_convex *a, const rk_convex *b, rk_vec2 offset,
                                                      rk_tolerances tolerances, rk_manifold *manifold) {
    const pair p = {a, b, offset, false, tolerances};
    const rk_pick of_a = rk_shallowest_side(a, b, offset);
    const rk_pick of_b = rk_shallowest_side(b, a, rk_vec2_negate(offset));
    if (!(-of_a.value <= reach_of(p) && -of_b.value <= reach_of(p))) {
        return;
    }
    if (of_b.value < of_a.value - PREFERENCE * tolerances.slop) {
        meet_side(swapped(p), of_b, NULL, manifold);
    } else {
        meet_side(p, of_a, NULL, manifold);
    }
}

static void edge_and_disc(pair p, float height, rk_manifold *manifold) {
    const rk_vec2 center = disc_center(p);
    const rk_vec2 normal = rk_convex_normal(p.own, 0);
    const float before = -rk_vec2_cross(normal, rk_vec2_sub(center, rk_convex_point(p.own, 0)));
    const float after = rk_vec2_cross(normal, rk_vec2_sub(center, rk_convex_point(p.own, 1)));
    const float past = rk_max(before, after);
    const rk_vec2 corner = rk_convex_point(p.own, after > before);
    if (past > 0 && rk_edge_allows(p.own, rk_vec2_normalize(rk_vec2_sub(center, corner)))) {
        corner_and_disc(p, corner, normal, manifold);
    } else if (past <= p.tolerances.slop) {
        add_point(p, rk_vec2_sub(center, rk_vec2_scale(normal, height)), normal, height, DISC_FEATURE, manifold);
    }
}

/// The shallowest side of the other shape whose normal the edge may give. Its depth is infinite if there is none, and
/// minus infinity if a side shows that they do not meet.
static rk_pick shallowest_allowed_side(pair p, const rk_join joins[2], float own_depth) {
    float depths[RK_CONVEX_POINTS];
    rk_four_store(depths, rk_side_depths(p.other, 0, p.own, rk_vec2_negate(p.offset)));
    rk_four_store(depths + 4, rk_side_depths(p.other, 4, p.own, rk_vec2_negate(p.offset)));
    rk_pick best = {RK_INFINITY, 0};
    bool passes_under = false;
    for (uint32_t i = 0; i < rk_convex_count(p.other); i++) {
        const rk_vec2 direction = rk_vec2_negate(rk_convex_normal(p.other, i));
        const bool allowed = rk_join_allows(p.own, joins[rk_edge_end_toward(p.own, direction)], direction);
        passes_under |= !allowed && depths[i] < 0 && rk_vec2_dot(direction, rk_convex_normal(p.own, 0)) < 0;
        if (!(-depths[i] <= reach_of(p))) {
            return (rk_pick){-RK_INFINITY, 0};
        }
        if (allowed && depths[i] < best.value) {
            best = (rk_pick){depths[i], i};
        }
    }
    // A rounded shape can hook round a thin platform, in reach of its top. A sharp tip under an edge has come in
    // through a neighbour, and must be pushed out.
    return passes_under && p.other->radius > 0 && rk_min(best.value, own_depth) > 0 ? (rk_pick){-RK_INFINITY, 0} : best;
}

/// Whether a sharp shape that is yet to reach a corner will pass over it, sunk by no more than `depth`. Then it is not
/// stopped, so that it can slide from a platform onto a ledge.
static bool skims(pair p, float depth_ahead, float depth) {
    return p.other->radius == 0 && depth_ahead < 0 && rk_abs(depth) <= p.tolerances.slop;
}

/// Whether a neighbour, round a corner that juts, has a shorter way to push the shape out than `depth`.
static bool is_for_neighbour(pair p, const rk_join joins[2], float depth) {
    for (uint32_t end = 0; end < 2; end++) {
        if (joins[end].juts) {
            const rk_vec2 from_corner = rk_vec2_sub(p.offset, rk_convex_point(p.own, end));
            const rk_heights heights = rk_heights_over(joins[end].limit, p.other, from_corner);
            const bool is_shorter = -heights.lowest < depth - PREFERENCE * p.tolerances.slop;
            const bool passes = skims(p, depth, -heights.lowest);
            if (heights.middle > p.tolerances.slop && (is_shorter || passes)) {
                return true;
            }
        }
    }
    return false;
}

static __attribute__((noinline)) void edge_and_shape(pair p, rk_manifold *manifold) {
    const rk_heights heights = rk_heights_over_edge(p.own, p.other, p.offset);
    if (p.other->is_edge || !(heights.middle >= 0 && heights.lowest <= reach_of(p))) {
        return;
    }
    if (p.other->count <= 1) {
        edge_and_disc(p, heights.lowest, manifold);
        return;
    }
    const rk_join joins[2] = {rk_join_at(p.own, 0), rk_join_at(p.own, 1)};
    const rk_pick own = {-heights.lowest, 0};
    const rk_pick other = shallowest_allowed_side(p, joins, own.value);
    if (other.value == -RK_INFINITY || is_for_neighbour(p, joins, rk_min(own.value, other.value))) {
        return;
    }
    const bool takes_other =
        other.value < own.value - PREFERENCE * p.tolerances.slop && !skims(p, other.value, own.value);
    meet_side(takes_other ? swapped(p) : p, takes_other ? other : own, p.own, manifold);
}

static bool is_level_with(pair p, rk_vec2 normal, rk_vec2 corner) {
    const float lowest = rk_heights_over(normal, p.other, rk_vec2_sub(p.offset, corner)).lowest;
    return rk_abs(lowest - p.other->radius) <= p.tolerances.slop;
}

/// The same as `skims`, for a round shape. The slanted normal of a corner that it has yet to reach would throw it up.
static bool rolls_onto_corner(pair p, const rk_manifold *manifold) {
    if (p.other->radius == 0 || manifold->count != 1 || manifold->points[0].separation <= 0) {
        return false;
    }
    const rk_vec2 own = rk_convex_normal(p.own, 0);
    const rk_vec2 normal = p.is_swapped ? rk_vec2_negate(manifold->normal) : manifold->normal;
    const uint32_t end = rk_edge_end_toward(p.own, normal);
    const rk_vec2 corner = rk_convex_point(p.own, end);
    return rk_abs(rk_vec2_cross(own, normal)) > RK_SAME_DIRECTION &&
           (is_level_with(p, own, corner) || is_level_with(p, rk_join_at(p.own, end).limit, corner));
}

static __attribute__((noinline)) void unlike_shapes(const rk_convex *a, const rk_convex *b, rk_vec2 offset,
                                                    rk_tolerances tolerances, rk_manifold *manifold) {
    const pair p = {a, b, offset, false, tolerances};
    if (a->is_edge | b->is_edge) {
        const pair edge_first = a->is_edge ? p : swapped(p);
        edge_and_shape(edge_first, manifold);
        if (rolls_onto_corner(edge_first, manifold)) {
            *manifold = (rk_manifold){0};
        }
    } else {
        sides_and_disc(a->count > 1 ? p : swapped(p), manifold);
    }
}

void rk_collide(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_tolerances tolerances,
                rk_manifold *manifold) {
    *manifold = (rk_manifold){0};
    if ((a->count | b->count) <= 1) {
        corner_and_disc((pair){a, b, offset, false, tolerances}, rk_convex_point(a, 0), (rk_vec2){0, -1}, manifold);
    } else if (a->count > 1 && b->count > 1 && !(a->is_edge | b->is_edge)) {
        sides_and_sides(a, b, offset, tolerances, manifold);
    } else {
        unlike_shapes(a, b, offset, tolerances, manifold);
    }
}
