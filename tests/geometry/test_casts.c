#include "geometry/shapes.h"

#define SAMPLES 40
#define ROUNDING 2e-3

static rk_vec2 along(rk_vec2 from, rk_vec2 way, float fraction) {
    return rk_vec2_add(from, rk_vec2_scale(way, fraction));
}

static void gaps_agree_with_the_model(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 50000; trial++) {
        const rk_convex a = any_shape(&seed);
        const rk_convex b = any_shape(&seed);
        const rk_vec2 offset = any_vector(&seed, 60);
        const double distance = model_distance(&a, &b, offset);
        const rk_gap gap = rk_convex_gap(&a, &b, offset);
        check(distance > 0 ? fabs(gap.distance - distance) < ROUNDING : gap.distance < ROUNDING);
        if (distance > 0.05) {
            check(model_separation(&a, &b, offset, gap.normal) > distance - 10 * ROUNDING);
            check(fabs(model_point_distance(&a, gap.on_a)) < ROUNDING);
            check(fabs(model_point_distance(&b, rk_vec2_sub(gap.on_b, offset))) < ROUNDING);
        }
    }
}

static void rays_and_casts_stop_at_the_first_touch(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < 8000; trial++) {
        const bool is_ray = trial % 2 == 0;
        const rk_convex a = any_shape(&seed);
        const rk_convex b = is_ray ? (rk_convex){.count = 1} : any_shape(&seed);
        const float gap = trial % 4 == 1 ? 0.2f : 0;
        const rk_vec2 from = any_vector(&seed, 80);
        const rk_vec2 way = rk_vec2_sub(any_vector(&seed, 40), from);
        const rk_impact hit = is_ray ? rk_convex_cast_ray(&a, from, way) : rk_convex_cast(&a, &b, from, way, gap, SLOP);
        const double start = model_distance(&a, &b, from);
        if (start < gap + ROUNDING) {
            check(start > -ROUNDING || (hit.is_hit && hit.fraction == 0 && rk_vec2_length(hit.normal) == 0));
            continue;
        }
        const double allowed = is_ray ? ROUNDING : SLOP / 4 + ROUNDING;
        const float end = hit.is_hit ? hit.fraction : 1;
        for (int i = 1; i <= SAMPLES; i++) {
            check(model_distance(&a, &b, along(from, way, end * (float)i / SAMPLES)) > gap - allowed);
        }
        check(!hit.is_hit || fabs(model_separation(&a, &b, along(from, way, end), hit.normal) - gap) < allowed);
        check(!hit.is_hit || model_distance(&a, &b, along(from, way, end)) < gap + allowed);
        check(!hit.is_hit || fabs(model_point_distance(&a, hit.point)) < ROUNDING);
    }
}

static void sliding_at_the_gap_hits_nothing_and_pressing_gives_the_exact_normal(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 400; trial++) {
        const bool of_boxes = trial % 4 == 0;
        const float slope = trial % 3 == 0 ? 0 : between(&seed, -1, 1);
        const rk_vec2 forward = rk_vec2_from_angle(slope);
        const rk_vec2 down = rk_vec2_perpendicular(forward);
        rk_convex floors[8];
        for (int i = 0; i < 8; i++) {
            const float at = 16 * (float)(i - 4);
            floors[i] = turned(of_boxes ? rk_convex_box((rk_vec2){at + 8, 8}, (rk_vec2){16, 16}, 0)
                                        : rk_convex_edge((rk_vec2){at - 16, 0}, (rk_vec2){at, 0}, (rk_vec2){at + 16, 0},
                                                         (rk_vec2){at + 32, 0}),
                               slope);
        }
        const rk_convex shape = any_shape(&seed);
        const float gap = between(&seed, 0.1f, 0.3f);
        const float height =
            gap - (float)model_separation(&(rk_convex){.count = 1}, &shape, (rk_vec2){0}, rk_vec2_negate(down));
        for (int move = 0; move < 200; move++) {
            const rk_vec2 place = along(rk_vec2_scale(down, -height), forward, between(&seed, -20, 20));
            const rk_vec2 way = rk_vec2_scale(forward, between(&seed, 0.02f, 1) * (move % 2 ? 1.0f : -1.0f));
            int holds = 0;
            for (int i = 0; i < 8; i++) {
                check(!rk_convex_cast(&floors[i], &shape, place, way, gap, SLOP).is_hit);
                const rk_impact hit = rk_convex_cast(&floors[i], &shape, place, rk_vec2_scale(down, 0.02f), gap, SLOP);
                const rk_vec2 own = rk_convex_normal(&floors[i], 0);
                check(of_boxes || !hit.is_hit || (hit.normal.x == own.x && hit.normal.y == own.y));
                holds += hit.is_hit && hit.fraction < 0.01f;
            }
            check(holds > 0);
        }
    }
}

static void an_edge_is_passed_from_behind(void **state) {
    (void)state;
    const rk_convex edge = edge_of((rk_vec2[]){{-9, 0}, {9, 0}}, 2, 0);
    const rk_convex ball = rk_convex_box((rk_vec2){0}, (rk_vec2){0}, 2);
    for (int trial = -1; trial <= 1; trial += 2) {
        const rk_vec2 from = {0, (float)trial * 10};
        const rk_vec2 way = rk_vec2_scale(from, -2);
        const rk_sweep sweep = {.from = from, .way = way};
        check(rk_convex_cast_ray(&edge, from, way).is_hit == (trial < 0));
        check(rk_convex_cast(&edge, &ball, from, way, 0, SLOP).is_hit == (trial < 0));
        check(rk_convex_sweep(&edge, (rk_sweep){0}, &ball, sweep, SLOP).is_hit == (trial < 0));
        check(rk_convex_sweep(&ball, sweep, &edge, (rk_sweep){0}, SLOP).is_hit == (trial < 0));
    }
}

static rk_convex posed(rk_convex shape, rk_sweep sweep, float fraction) {
    rk_convex_shift(&shape, rk_vec2_negate(sweep.pivot));
    shape = turned(shape, sweep.angle + sweep.turning * fraction);
    rk_convex_shift(&shape, along(sweep.from, sweep.way, fraction));
    return shape;
}

static rk_sweep any_sweep(uint64_t *seed) {
    rk_sweep sweep = {.pivot = any_vector(seed, 5)};
    sweep.from = any_vector(seed, 100);
    sweep.way = rk_vec2_sub(any_vector(seed, 30), sweep.from);
    sweep.angle = between(seed, -4, 4);
    sweep.turning = between(seed, -2, 2);
    return sweep;
}

static void sweeps_never_tunnel_and_stop_only_when_near(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int trial = 0; trial < 2500; trial++) {
        const rk_convex a = any_shape(&seed);
        const rk_convex b = any_shape(&seed);
        const rk_sweep sweep_a = any_sweep(&seed);
        const rk_sweep sweep_b = any_sweep(&seed);
        const rk_impact hit = rk_convex_sweep(&a, sweep_a, &b, sweep_b, SLOP);
        const float end = hit.is_hit ? hit.fraction : 1;
        double distance = 0;
        for (int i = 1; i <= SAMPLES; i++) {
            const rk_convex first = posed(a, sweep_a, end * (float)i / SAMPLES);
            const rk_convex second = posed(b, sweep_b, end * (float)i / SAMPLES);
            distance = model_distance(&first, &second, (rk_vec2){0});
            check(end == 0 || distance > 0);
        }
        check(!hit.is_hit || distance < 1.3 * SLOP);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_agree_with_the_model),
        cmocka_unit_test(rays_and_casts_stop_at_the_first_touch),
        cmocka_unit_test(sliding_at_the_gap_hits_nothing_and_pressing_gives_the_exact_normal),
        cmocka_unit_test(an_edge_is_passed_from_behind),
        cmocka_unit_test(sweeps_never_tunnel_and_stop_only_when_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
