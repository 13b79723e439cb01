#include "geometry/shapes.h"

#include "modules/physics/geometry/split.h"

static void measures_agree_with_counted_squares(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 24; trial++) {
        const rk_convex shape = any_shape(&seed);
        const rk_convex_bulk bulk = rk_convex_measure(&shape);
        const rk_rect bounds = rk_convex_bounds(&shape);
        const rk_vec2 size = rk_rect_size(bounds);
        const int samples = 10000;
        double inside = 0;
        double squares = 0;
        rk_vec2 sum = {0};
        for (int i = 0; i < samples; i++) {
            const rk_vec2 part = {((float)i + 0.5f) / (float)samples, (float)fmod(i * 0.6180339887, 1)};
            const rk_vec2 point = rk_vec2_add(bounds.min, rk_vec2_mul(size, part));
            if (model_point_distance(&shape, point) < 0) {
                inside++;
                sum = rk_vec2_add(sum, point);
                squares += rk_vec2_length_squared(rk_vec2_sub(point, bulk.center));
                check(rk_vec2_length(point) <= rk_convex_reach(&shape, (rk_vec2){0}));
            }
        }
        check(fabs(inside / samples * size.x * size.y / bulk.area - 1) < 0.01);
        check(fabs(squares / inside / bulk.spread - 1) < 0.02);
        check(rk_vec2_distance(rk_vec2_scale(sum, 1 / (float)inside), bulk.center) < 0.1f);
        check(fabs(model_point_distance(&shape, bulk.center) + bulk.thickness) < 1e-3);
    }
}

static bool polygon_holds(const rk_vec2 *points, uint32_t count, rk_vec2 point) {
    bool holds = false;
    for (uint32_t i = 0; i < count; i++) {
        const rk_vec2 a = points[i];
        const rk_vec2 b = points[(i + 1) % count];
        holds ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return holds;
}

static void pieces_cover_their_polygon_once(void **state) {
    (void)state;
    uint64_t seed = 2;
    rk_splitter splitter = {0};
    rk_convexes pieces = {0};
    for (int trial = 0; trial < 300; trial++) {
        rk_vec2 points[64];
        const uint32_t count = (uint32_t)between(&seed, 4, 65);
        for (uint32_t i = 0; i < count; i++) {
            // Stars, and skylines on a grid, whose points often lie in one line.
            const rk_vec2 star =
                rk_vec2_scale(rk_vec2_from_angle(RK_TAU * (float)i / (float)count), between(&seed, 10, 50));
            const rk_vec2 roof = i < 2 ? (rk_vec2){i == 0 ? (float)count - 1 : 2, 20}
                                       : (rk_vec2){(float)i, -10 * rk_floor(between(&seed, 0, 3))};
            points[trial % 2 ? i : count - 1 - i] = trial % 4 < 2 ? star : roof;
        }
        pieces.count = 0;
        check(rk_split_polygon(&splitter, points, count, 1e-4f, &pieces) == RK_SPLIT_DONE);
        check(pieces.count <= count - 2);
        for (int sample = 0; sample < 100; sample++) {
            const rk_vec2 point = any_vector(&seed, 50);
            int holders = 0;
            for (size_t i = 0; i < pieces.count; i++) {
                holders += model_point_distance(&pieces.items[i], point) < 0;
            }
            check(holders == polygon_holds(points, count, point));
        }
    }
    rk_array_free(&pieces);
    rk_splitter_free(&splitter);
}

static void bad_polygons_are_told_apart_and_simple_ones_stay_few(void **state) {
    (void)state;
    rk_splitter splitter = {0};
    rk_convexes pieces = {0};
    const rk_vec2 bow[] = {{0, 0}, {9, 9}, {9, 0}, {0, 9}};
    const rk_vec2 line[] = {{0, 0}, {5, 0.01f}, {9, 0}, {9, 0}};
    const rk_vec2 ell[] = {{0, 0}, {4, 0}, {4, 6}, {9, 6}, {9, 9}, {5, 9}, {0, 9}, {0, 0}};
    assert_int_equal(rk_split_polygon(&splitter, bow, 4, SLOP, &pieces), RK_SPLIT_CROSSES_ITSELF);
    assert_int_equal(rk_split_polygon(&splitter, line, 4, SLOP, &pieces), RK_SPLIT_NO_AREA);
    assert_int_equal(rk_split_polygon(&splitter, NULL, 0, SLOP, &pieces), RK_SPLIT_NO_AREA);
    assert_int_equal(pieces.count, 0);
    assert_int_equal(rk_split_polygon(&splitter, ell, 8, SLOP, &pieces), RK_SPLIT_DONE);
    assert_int_equal(pieces.count, 2);
    rk_array_free(&pieces);
    rk_splitter_free(&splitter);
}

static rk_convex spoilt(uint64_t *seed) {
    const float poisons[] = {NAN, INFINITY, -INFINITY, 0, 3e38f, -1e-40f, -1};
    rk_convex shape = any_shape(seed);
    for (int i = 0; i < 4; i++) {
        const size_t word = (size_t)between(seed, 0, (float)sizeof shape / 4);
        memcpy((char *)&shape + 4 * word, &poisons[(size_t)between(seed, 0, 7)], sizeof(float));
    }
    return shape;
}

static void nonsense_ends_with_results_in_range(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 50000; trial++) {
        const rk_convex a = spoilt(&seed);
        const rk_convex b = spoilt(&seed);
        const rk_convex numbers = spoilt(&seed);
        const rk_vec2 offset = rk_convex_point(&numbers, 0);
        const rk_vec2 way = rk_convex_point(&numbers, 1);
        rk_manifold manifold;
        rk_collide(&a, &b, offset, TOLERANCES, &manifold);
        check(manifold.count <= 2);
        check(!(rk_convex_measure(&a).area < 0));
        const rk_impact hits[] = {rk_convex_cast_ray(&a, offset, way), rk_convex_cast(&a, &b, offset, way, 0.2f, SLOP),
                                  rk_convex_sweep(&a, (rk_sweep){0}, &b,
                                                  (rk_sweep){.from = offset, .way = way, .turning = numbers.x[2]},
                                                  SLOP)};
        for (size_t i = 0; i < RK_COUNT(hits); i++) {
            check(hits[i].fraction >= 0 && hits[i].fraction <= 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_agree_with_counted_squares),
        cmocka_unit_test(pieces_cover_their_polygon_once),
        cmocka_unit_test(bad_polygons_are_told_apart_and_simple_ones_stay_few),
        cmocka_unit_test(nonsense_ends_with_results_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
