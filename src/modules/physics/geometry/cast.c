#include "modules/physics/geometry/impacts.h"

#define MAX_CAST_STEPS 32
/// In slops: how near to the gap is near enough, and how far into it a shape may brush without a hit.
#define ARRIVED 0.0625f
#define BRUSH 0.25f
/// In radians: motion that sinks by less is parallel. Within the brush, the greater angle counts.
#define PARALLEL 1e-5f
#define NEARLY_PARALLEL 1e-3f
/// A side reaches past its ends by this part of their distance from a ray's start, so that no ray slips through a join.
#define RAY_OVERLAP 1e-6f

static void keep_first(rk_impact *first, float fraction, rk_vec2 normal) {
    if (fraction >= 0 && fraction <= 1 && (!first->is_hit || fraction < first->fraction)) {
        *first = (rk_impact){.is_hit = true, .fraction = fraction, .normal = normal};
    }
}

static float taxicab_length(rk_vec2 v) {
    return rk_abs(v.x) + rk_abs(v.y);
}

static void ray_and_side(const rk_convex *a, uint32_t side, rk_vec2 from, rk_vec2 way, rk_impact *first) {
    const rk_vec2 normal = rk_convex_normal(a, side);
    const float approach = -rk_vec2_dot(normal, way);
    const rk_vec2 lift = rk_vec2_sub(rk_vec2_scale(normal, a->radius), from);
    const rk_vec2 start = rk_vec2_add(rk_convex_point(a, side), lift);
    const rk_vec2 end = rk_vec2_add(rk_convex_point(a, rk_convex_next(a, side)), lift);
    const float overlap = RAY_OVERLAP * taxicab_length(way) * (taxicab_length(start) + taxicab_length(end));
    if (approach > 0 && rk_vec2_cross(way, start) >= -overlap && rk_vec2_cross(way, end) <= overlap) {
        keep_first(first, -rk_vec2_dot(normal, start) / approach, normal);
    }
}

static void ray_and_disc(rk_vec2 to_center, float radius, rk_vec2 way, rk_impact *first) {
    const float length = rk_vec2_length(way);
    const rk_vec2 forward = rk_vec2_normalize(way);
    const float ahead = rk_vec2_dot(forward, to_center);
    const float aside = rk_vec2_cross(forward, to_center);
    if (ahead > 0 && rk_abs(aside) <= radius) {
        const float half_chord = rk_sqrt((radius - aside) * (radius + aside));
        const rk_vec2 normal = rk_vec2_normalize(rk_vec2_turn((rk_vec2){-half_chord, -aside}, forward));
        keep_first(first, rk_max(ahead - half_chord, 0) / length, normal);
    }
}

rk_impact rk_convex_cast_ray(const rk_convex *a, rk_vec2 from, rk_vec2 way) {
    if (!a->is_edge) {
        const rk_convex point = {.count = 1};
        const rk_gap start = rk_convex_gap(a, &point, from);
        if (rk_gap_is_overlap(&start)) {
            return (rk_impact){.is_hit = true, .point = from};
        }
    }
    rk_impact first = {0};
    const uint32_t count = a->is_edge ? 1 : rk_convex_count(a);
    for (uint32_t i = 0; i < count; i++) {
        if (a->count > 1) {
            ray_and_side(a, i, from, way, &first);
        }
        if (a->radius > 0) {
            ray_and_disc(rk_vec2_sub(rk_convex_point(a, i), from), a->radius, way, &first);
        }
    }
    if (first.is_hit) {
        first.point = rk_vec2_add(from, rk_vec2_scale(way, first.fraction));
    }
    return first;
}

/// Whether the whole line of the motion keeps its gap, or all but. This is what lets a shape slide from one box to the
/// next. A very thin shape gets less leeway, or it would slip between them.
static bool brushes_past(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_vec2 way, float gap, float slop) {
    const rk_vec2 aside = rk_vec2_perpendicular(rk_vec2_normalize(way));
    const rk_heights of_a = rk_heights_over(aside, a, (rk_vec2){0});
    const rk_heights of_b = rk_heights_over(aside, b, offset);
    const float half_a = of_a.middle - of_a.lowest + a->radius;
    const float half_b = of_b.middle - of_b.lowest + b->radius + gap;
    return rk_abs(of_b.middle - of_a.middle) - half_a - half_b > -rk_min(BRUSH * slop, half_b / 2);
}

// The distance is a convex function of the fraction, so a step along its tangent never goes too far, and from a side
// it arrives at once.
rk_impact rk_convex_cast(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_vec2 way, float gap, float slop) {
    rk_gap now = rk_convex_gap(a, b, offset);
    if (rk_gap_is_overlap(&now)) {
        return rk_impact_at_start(a, b, offset, now.on_a);
    }
    const float length = rk_vec2_length(way);
    const float rounding = PARALLEL * (length + slop);
    const float least_distance = gap - BRUSH * slop;
    float fraction = 0;
    for (uint32_t step = 0; step < MAX_CAST_STEPS; step++) {
        const float approach = -rk_vec2_dot(now.normal, way);
        const bool only_brushes = now.distance - approach * (1 - fraction) >= least_distance;
        if (!(approach > (only_brushes ? NEARLY_PARALLEL * length : 0) + rounding)) {
            return (rk_impact){0};
        }
        const bool has_arrived = now.distance - gap <= ARRIVED * slop;
        fraction += rk_max(now.distance - gap, 0) / approach;
        if (!(fraction <= 1)) {
            return (rk_impact){0};
        }
        if (has_arrived) {
            break;
        }
        const rk_gap next = rk_convex_gap(a, b, rk_vec2_add(offset, rk_vec2_scale(way, fraction)));
        if (next.normal.x == 0 && next.normal.y == 0) {
            now.on_a = next.on_a;
            break;
        }
        now = next;
    }
    if (brushes_past(a, b, offset, way, gap, slop)) {
        return (rk_impact){0};
    }
    const rk_vec2 there = rk_vec2_add(offset, rk_vec2_scale(way, fraction));
    return rk_impact_among_edges(a, b, there, way, NEARLY_PARALLEL * length + rounding,
                                 (rk_impact){true, fraction, now.on_a, now.normal});
}
