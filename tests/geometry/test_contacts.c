#include "geometry/shapes.h"

#define CHAIN_POINTS 40

static rk_manifold collide(const rk_convex *a, const rk_convex *b, rk_vec2 offset) {
    rk_manifold manifold;
    rk_collide(a, b, offset, TOLERANCES, &manifold);
    return manifold;
}

static float least_separation(rk_manifold manifold) {
    float least = RK_INFINITY;
    for (uint32_t i = 0; i < manifold.count; i++) {
        least = rk_min(least, manifold.points[i].separation);
    }
    return least;
}

static void contacts_agree_with_the_model(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 60000; trial++) {
        const rk_convex a = any_shape(&seed);
        const rk_convex b = any_shape(&seed);
        rk_vec2 offset = trial % 50 == 0 ? (rk_vec2){0} : any_vector(&seed, 45);
        const rk_gap gap = rk_convex_gap(&a, &b, offset);
        if (trial % 2 == 1) {
            offset = rk_vec2_sub(offset, rk_vec2_scale(gap.normal, gap.distance + between(&seed, -1, 1)));
        }
        const double distance = model_distance(&a, &b, offset);
        const rk_manifold manifold = collide(&a, &b, offset);
        check(manifold.count > 0 || distance > TOLERANCES.margin - SLOP / 4);
        if (manifold.count == 0) {
            continue;
        }
        check(rk_abs(rk_vec2_length(manifold.normal) - 1) < 1e-5f);
        check(model_separation(&a, &b, offset, manifold.normal) > distance - SLOP / 2);
        check(least_separation(manifold) > distance - SLOP / 4);
        check(distance < -1 || least_separation(manifold) < distance + SLOP / 2);
        check(manifold.count == 1 || manifold.points[0].feature != manifold.points[1].feature);
        for (uint32_t i = 0; i < manifold.count && distance > -1; i++) {
            const rk_manifold_point point = manifold.points[i];
            const rk_vec2 half = rk_vec2_scale(manifold.normal, point.separation / 2);
            check(point.feature > 0 && point.separation <= TOLERANCES.margin);
            check(model_point_distance(&a, rk_vec2_sub(point.at, half)) < SLOP);
            check(model_point_distance(&b, rk_vec2_sub(rk_vec2_add(point.at, half), offset)) < SLOP);
        }
    }
}

static void a_trembling_stack_keeps_two_points_and_their_features(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < 6000; trial++) {
        const rk_convex shape = rk_convex_box((rk_vec2){0}, (rk_vec2){32, 16}, (float)(trial % 3) * 4);
        const rk_manifold still = collide(&shape, &shape, (rk_vec2){0, -16});
        const rk_convex top = turned(shape, between(&seed, -0.003f, 0.003f));
        const rk_manifold moved = collide(&shape, &top, rk_vec2_add((rk_vec2){0, -16}, any_vector(&seed, 0.1f)));
        check(still.count == 2 && moved.count == 2 && moved.normal.y < -0.999f);
        const uint32_t first = moved.points[0].at.x > moved.points[1].at.x;
        check(moved.points[first].feature == still.points[0].feature);
        check(moved.points[1 - first].feature == still.points[1].feature);
    }
}

static void capsules_in_a_line_meet_end_to_end(void **state) {
    (void)state;
    const rk_convex capsule = rk_convex_box((rk_vec2){0}, (rk_vec2){40, 10}, 5);
    const rk_manifold manifold = collide(&capsule, &capsule, (rk_vec2){39, 0});
    assert_true(manifold.count == 1 && manifold.normal.x == 1 && manifold.points[0].separation == -1);
    assert_int_equal(collide(&capsule, &capsule, (rk_vec2){41, 0}).count, 0);
    assert_true(rk_convex_gap(&capsule, &capsule, (rk_vec2){43, 0}).distance == 3);
}

static double chain_distance(const rk_vec2 *points, const rk_convex *shape, rk_vec2 place) {
    double least = INFINITY;
    for (int i = 0; i + 1 < CHAIN_POINTS; i++) {
        const rk_convex edge = edge_of(points, CHAIN_POINTS, i);
        least = fmin(least, model_distance(&edge, shape, place));
    }
    return least;
}

static void a_sunk_shape_is_held_and_never_caught_by_a_gentle_chain(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 3000; trial++) {
        const float most_slope = trial % 2 == 0 ? 0 : 0.05f;
        rk_vec2 points[CHAIN_POINTS] = {{0}};
        for (int i = 1; i < CHAIN_POINTS; i++) {
            const float length = i == 1 || i == CHAIN_POINTS - 1 ? 3000 : between(&seed, 1, trial % 3 == 0 ? 1.5f : 16);
            points[i] = rk_vec2_add(points[i - 1], (rk_vec2){length, length * between(&seed, -most_slope, most_slope)});
        }
        const rk_convex shape = any_shape(&seed);
        rk_vec2 place = rk_vec2_add(points[CHAIN_POINTS / 2], (rk_vec2){between(&seed, -30, 30), -60});
        for (int i = 0; i < 6; i++) {
            place.y += (float)chain_distance(points, &shape, place);
        }
        const float sunk = between(&seed, 0, 4 * SLOP);
        place.y += sunk;
        const rk_rect bounds = rk_convex_bounds(&shape);
        float deepest = RK_INFINITY;
        for (int i = 0; i + 1 < CHAIN_POINTS; i++) {
            const rk_convex edge = edge_of(points, CHAIN_POINTS, i);
            const rk_manifold manifold = collide(&edge, &shape, place);
            const rk_manifold mirror = collide(&shape, &edge, rk_vec2_negate(place));
            check(manifold.count == mirror.count && manifold.normal.x == -mirror.normal.x);
            check(manifold.count == 0 || (manifold.normal.y < 0 && rk_abs(manifold.normal.x) < most_slope + 1e-3f));
            deepest = rk_min(deepest, least_separation(manifold));
        }
        // A spike in a dip is held by its flanks.
        const bool is_spike = shape.count == 3 && shape.radius == 0 && most_slope > 0;
        check(rk_rect_size(bounds).y < 3 || (is_spike ? deepest < SLOP : rk_abs(deepest + sunk) < SLOP));
    }
}

static void a_closed_chain_acts_as_its_polygon(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int trial = 0; trial < 20000; trial++) {
        rk_convex solid = any_shape(&seed);
        solid.radius = 0;
        const rk_convex shape = any_shape(&seed);
        const rk_vec2 far = rk_vec2_scale(rk_vec2_from_angle(between(&seed, -4, 4)), 70);
        const rk_gap gap = rk_convex_gap(&solid, &shape, far);
        const rk_vec2 place = rk_vec2_sub(far, rk_vec2_scale(gap.normal, gap.distance + between(&seed, 0, 3 * SLOP)));
        const double distance = model_distance(&solid, &shape, place);
        float deepest = RK_INFINITY;
        for (uint32_t i = 0; i < solid.count && solid.count > 1; i++) {
            const rk_convex edge = rk_convex_edge(
                rk_convex_point(&solid, (i + solid.count - 1) % solid.count), rk_convex_point(&solid, i),
                rk_convex_point(&solid, (i + 1) % solid.count), rk_convex_point(&solid, (i + 2) % solid.count));
            deepest = rk_min(deepest, least_separation(collide(&edge, &shape, place)));
        }
        // Two sharp tips may pass each other within the slop.
        const double least_depth = shape.radius > 0 ? 1e-3 : SLOP;
        check(solid.count == 1 || distance > -least_depth || fabs(deepest - distance) < 2 * SLOP);
    }
}

static void walls_and_free_ends_stop_a_box_but_a_flush_ledge_does_not(void **state) {
    (void)state;
    const rk_convex box = rk_convex_box((rk_vec2){0}, (rk_vec2){16, 16}, 0);
    const rk_vec2 step[] = {{-50, 0}, {0, 0}, {0, -2}, {50, -2}};
    const rk_convex riser = edge_of(step, 4, 1);
    const rk_convex tread = edge_of(step, 4, 2);
    const rk_convex loose = edge_of(step + 2, 2, 0);
    assert_true(collide(&riser, &box, (rk_vec2){-8.2f, -7.9f}).normal.x == -1);
    assert_true(collide(&loose, &box, (rk_vec2){-8.2f, -7.9f}).normal.x == -1);
    assert_int_equal(collide(&loose, &box, (rk_vec2){20, -1}).count, 0);
    assert_int_equal(collide(&loose, &riser, (rk_vec2){0}).count, 0);
    assert_true(collide(&riser, &box, (rk_vec2){-8.2f, -9.95f}).normal.x == 0);
    assert_true(collide(&tread, &box, (rk_vec2){-8.2f, -9.95f}).normal.x == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_agree_with_the_model),
        cmocka_unit_test(a_trembling_stack_keeps_two_points_and_their_features),
        cmocka_unit_test(capsules_in_a_line_meet_end_to_end),
        cmocka_unit_test(a_sunk_shape_is_held_and_never_caught_by_a_gentle_chain),
        cmocka_unit_test(a_closed_chain_acts_as_its_polygon),
        cmocka_unit_test(walls_and_free_ends_stop_a_box_but_a_flush_ledge_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
