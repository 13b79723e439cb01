#include "modules/physics/geometry/impacts.h"

#define MAX_SWEEP_STEPS 48
/// In slops: how near is a hit, how far a shape must be about to sink for one, and how far one that is already as near
/// may sink before it is looked at again.
#define ARRIVED 1.25f
#define HARMLESS 0.25f
#define CREEP 0.125f

/// A shape at one moment of its sweep, with its pivot as its origin.
typedef struct posed {
    rk_convex shape;
    rk_vec2 place;
    float turning;
} posed;

static void pose(const rk_convex *about_pivot, const rk_sweep *sweep, float fraction, posed *result) {
    const float angle = sweep->angle + sweep->turning * fraction;
    rk_convex_turn(about_pivot, angle == 0 ? (rk_vec2){1, 0} : rk_vec2_from_angle(angle), &result->shape);
    result->place = rk_vec2_add(sweep->from, rk_vec2_scale(sweep->way, fraction));
    result->turning = sweep->turning;
}

/// How fast turning moves a point along `normal`.
static float turning_speed(const posed *body, rk_vec2 point, rk_vec2 normal) {
    return body->turning * rk_vec2_cross(point, normal);
}

/// The most that this speed can change.
static float turning_pull(const posed *body, rk_vec2 point) {
    return body->turning * body->turning * rk_vec2_length(point);
}

/// A fraction within which no two points come nearer than `target` along `normal`. Each pair's distance is bounded by a
/// parabola, so steps stay long for a shape that spins as it skims.
static float safe_step(const posed *a, const posed *b, rk_vec2 normal, float approach, float target) {
    const rk_vec2 offset = rk_vec2_sub(b->place, a->place);
    const float spare = rk_vec2_dot(normal, offset) - a->shape.radius - b->shape.radius - target;
    float step = RK_INFINITY;
    for (uint32_t i = 0; i < rk_convex_count(&a->shape); i++) {
        const rk_vec2 on_a = rk_convex_point(&a->shape, i);
        for (uint32_t j = 0; j < rk_convex_count(&b->shape); j++) {
            const rk_vec2 on_b = rk_convex_point(&b->shape, j);
            const float room = rk_max(spare + rk_vec2_dot(normal, rk_vec2_sub(on_b, on_a)), 0);
            const float speed = approach + turning_speed(a, on_a, normal) - turning_speed(b, on_b, normal);
            const float pull = turning_pull(a, on_a) + turning_pull(b, on_b);
            const float divisor = speed + rk_sqrt(speed * speed + 2 * pull * room);
            step = divisor > 0 ? rk_min(step, 2 * room / divisor) : step;
        }
    }
    return step;
}

rk_impact rk_convex_sweep(const rk_convex *a, rk_sweep sweep_a, const rk_convex *b, rk_sweep sweep_b, float slop) {
    rk_convex a_about_pivot = *a;
    rk_convex b_about_pivot = *b;
    rk_convex_shift(&a_about_pivot, rk_vec2_negate(sweep_a.pivot));
    rk_convex_shift(&b_about_pivot, rk_vec2_negate(sweep_b.pivot));
    const rk_vec2 way = rk_vec2_sub(sweep_b.way, sweep_a.way);
    rk_impact impact = {.is_hit = true};
    for (uint32_t step = 0;; step++) {
        posed first;
        posed second;
        pose(&a_about_pivot, &sweep_a, impact.fraction, &first);
        pose(&b_about_pivot, &sweep_b, impact.fraction, &second);
        const rk_vec2 offset = rk_vec2_sub(second.place, first.place);
        const rk_gap now = rk_convex_gap(&first.shape, &second.shape, offset);
        const bool overlaps = rk_gap_is_overlap(&now);
        impact.point = rk_vec2_add(first.place, now.on_a);
        if (overlaps && step == 0) {
            return rk_impact_at_start(&first.shape, &second.shape, offset, impact.point);
        }
        impact.normal = overlaps ? impact.normal : now.normal;

        const float rest = 1 - impact.fraction;
        const float approach = -rk_vec2_dot(now.normal, way);
        const float closing = approach + turning_speed(&first, now.on_a, now.normal) -
                              turning_speed(&second, rk_vec2_sub(now.on_b, offset), now.normal);
        const bool is_near = now.distance <= ARRIVED * slop;
        if (overlaps || (is_near && closing * rest > HARMLESS * slop) || step == MAX_SWEEP_STEPS) {
            return rk_impact_among_edges(&first.shape, &second.shape, offset, rk_vec2_scale(way, rest), slop, impact);
        }
        impact.fraction +=
            safe_step(&first, &second, now.normal, approach, is_near ? now.distance - CREEP * slop : slop);
        if (!(impact.fraction <= 1)) {
            return (rk_impact){0};
        }
    }
}
