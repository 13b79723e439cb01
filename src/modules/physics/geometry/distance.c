#include "modules/physics/geometry/distance.h"

#include "modules/physics/geometry/sides.h"

// Of all the sides of two convex shapes, the one that the other shape is highest above is where they are nearest, or
// ends there. So no search is needed, and a side gives its normal exactly.

static rk_gap between_points(rk_vec2 on_a, rk_vec2 on_b) {
    const rk_vec2 way = rk_vec2_sub(on_b, on_a);
    return (rk_gap){rk_vec2_length(way), on_a, on_b, rk_vec2_normalize(way)};
}

static rk_gap over_side(const rk_facing *facing, rk_vec2 place) {
    const rk_vec2 foot = rk_facing_point(facing, (rk_vec2){place.x, 0});
    if (place.y < 0) {
        return (rk_gap){.on_a = foot, .on_b = foot};
    }
    return (rk_gap){place.y, foot, rk_facing_point(facing, place), facing->normal};
}

static rk_gap from_side(const rk_convex *a, rk_pick side, const rk_convex *b, rk_vec2 offset) {
    const rk_facing facing = rk_facing_of(a, side.index, b, offset);
    rk_vec2 clipped[2] = {0};
    if (rk_facing_clip(&facing, clipped)) {
        const rk_vec2 lowest = clipped[clipped[1].y < clipped[0].y];
        if (lowest.y <= rk_max(0, rk_min(facing.ends[0].y, facing.ends[1].y))) {
            return over_side(&facing, lowest);
        }
    }
    const rk_corner_way corner = rk_facing_corner(&facing);
    const rk_vec2 on_a = rk_convex_point(a, facing.own[corner.end]);
    // Segments in one line are apart although no side parts them.
    if (side.value > 0 && (a->count > 2 || b->count > 2)) {
        return (rk_gap){.on_a = on_a, .on_b = on_a};
    }
    const rk_vec2 way = rk_facing_vector(&facing, corner.way);
    const rk_vec2 other_side = rk_vec2_negate(rk_convex_normal(b, facing.other[1]));
    const bool is_square_on = corner.is_to_side && rk_vec2_dot(way, other_side) >= 0;
    return (rk_gap){corner.length, on_a, rk_vec2_add(on_a, way), is_square_on ? other_side : rk_vec2_normalize(way)};
}

static rk_gap between_cores(const rk_convex *a, const rk_convex *b, rk_vec2 offset) {
    if (a->count <= 1 && b->count <= 1) {
        return between_points(rk_convex_point(a, 0), rk_vec2_add(offset, rk_convex_point(b, 0)));
    }
    const rk_vec2 back = rk_vec2_negate(offset);
    const rk_pick no_side = {RK_INFINITY, 0};
    const rk_pick of_a = a->count > 1 ? rk_shallowest_side(a, b, offset) : no_side;
    const rk_pick of_b = b->count > 1 ? rk_shallowest_side(b, a, back) : no_side;
    if (!(of_b.value < of_a.value)) {
        return from_side(a, of_a, b, offset);
    }
    const rk_gap gap = from_side(b, of_b, a, back);
    return (rk_gap){gap.distance, rk_vec2_add(gap.on_b, offset), rk_vec2_add(gap.on_a, offset),
                    rk_vec2_negate(gap.normal)};
}

rk_gap rk_convex_gap(const rk_convex *a, const rk_convex *b, rk_vec2 offset) {
    const rk_gap cores = between_cores(a, b, offset);
    return (rk_gap){.distance = cores.distance - (a->radius + b->radius),
                    .on_a = rk_vec2_add(cores.on_a, rk_vec2_scale(cores.normal, a->radius)),
                    .on_b = rk_vec2_sub(cores.on_b, rk_vec2_scale(cores.normal, b->radius)),
                    .normal = cores.normal};
}
