// Bodies that meet: closed forms, stacks, fast bodies, layers and platforms.
#include "yard.h"

#include <retick/rng.h>

#define CRATE RK_VALUE(rk_collider, .box = {32, 32})

static double height_of_bounce(yard *place, rk_entity ball, double rest_y) {
    while (yard_velocity(place, ball).y >= 0) {
        assert_true(rk_sim_now(place->sim) < 100000);
        yard_tick(place, 8);
    }
    double highest = 0;
    while (yard_velocity(place, ball).y < 0) {
        yard_tick(place, 8);
        highest = fmax(highest, rest_y - yard_position(place, ball).y);
    }
    return highest;
}

static void a_bounce_keeps_the_square_of_the_restitution_of_its_height(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    for (int tenths = 3; tenths <= 10; tenths++) {
        const float restitution = (float)tenths / 10;
        const rk_value shapes[] = {RK_VALUE(rk_collider, .radius = 16, .restitution = restitution),
                                   RK_VALUE(rk_collider, .box = {32, 32}, .restitution = restitution)};
        for (size_t i = 0; i < RK_COUNT(shapes); i++) {
            const rk_entity ball = SPAWN(place, AT(0, -176), RK_VALUE(rk_body), shapes[i]);
            assert_near(height_of_bounce(place, ball, -16), 160 * restitution * restitution, 2);
            assert_near(GET(place, ball, rk_body).spin, 0, 0.05);
            assert_true(rk_world_despawn(place->world, ball, NULL));
        }
    }
}

static void a_collision_keeps_momentum_and_an_elastic_one_energy(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    for (int halves = 0; halves <= 2; halves++) {
        const double restitution = halves / 2.0;
        const float y = 100 * (float)halves;
        const rk_value ball = RK_VALUE(rk_collider, .radius = 16, .restitution = (float)restitution);
        const rk_entity light = SPAWN(place, AT(0, y), RK_VALUE(rk_body, .velocity = {200, 0}, .mass = 1), ball);
        const rk_entity heavy = SPAWN(place, AT(100, y), RK_VALUE(rk_body, .mass = 3), ball);
        yard_run(place, 1);
        assert_near(yard_velocity(place, light).x + 3 * yard_velocity(place, heavy).x, 200, 0.001);
        assert_near(yard_velocity(place, heavy).x - yard_velocity(place, light).x, 200 * restitution, 0.01);
    }
}

/// How far a box goes in two seconds. Their frictions combine to 0.6.
static double slide_down(yard *place, double angle) {
    const rk_vec2 up = {(float)sin(angle), (float)-cos(angle)};
    const rk_entity slope = SPAWN(place, RK_VALUE(rk_transform, .rotation = (float)angle),
                                  RK_VALUE(rk_collider, .box = {4000, 32}, .friction = 0.9f));
    const rk_vec2 start = rk_vec2_scale(up, 24);
    const rk_entity box = SPAWN(place, RK_VALUE(rk_transform, .position = start, .rotation = (float)angle),
                                RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {32, 16}, .friction = 0.4f));
    yard_run(place, 2);
    const double distance = rk_vec2_distance(start, yard_position(place, box));
    assert_true(rk_world_despawn(place->world, slope, NULL) && rk_world_despawn(place->world, box, NULL));
    return distance;
}

static void a_box_slides_once_the_slopes_tangent_passes_the_friction(void **state) {
    yard *place = *state;
    assert_near(slide_down(place, atan(0.59)), 0, 0.2);
    for (int hundredths = 61; hundredths < 100; hundredths += 19) {
        const double angle = atan(hundredths / 100.0);
        const double expected = GRAVITY * (sin(angle) - 0.6 * cos(angle)) * 2;
        assert_near(slide_down(place, angle), expected, 0.3 + expected / 100);
    }
}

static void a_disc_rolls_down_at_two_thirds_of_a_slide(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){90, 300});
    yard_add_ground(place->world);
    const rk_entity disc = SPAWN(place, AT(0, -16), RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 16));
    yard_run(place, 2);
    assert_near(yard_velocity(place, disc).x, 120, 0.5);
    assert_near(GET(place, disc, rk_body).spin, 120 / 16.0, 0.05);
}

static void a_pyramid_stands(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, sleep, false);
    yard_add_ground(place->world);
    const rk_entity top = yard_add_pyramid(place->world, 0, 20);
    yard_run(place, 3);
    assert_near(yard_position(place, top).x, 0, 0.5);
    assert_near(yard_position(place, top).y, -624, 1);
    assert_near(rk_vec2_length(yard_velocity(place, top)), 0, 0.2);
}

static void every_shape_comes_to_rest_on_every_floor(void **state) {
    yard *place = *state;
    const rk_chain line = {.points = {{{-200, 0}, {-100, 0}, {0, 0}, {100, 0}, {200, 0}}, 5}};
    const rk_polygon arch = {.points = {{{-20, -10}, {20, -10}, {20, 10}, {10, 10}, {0, 0}, {-10, 10}, {-20, 10}}, 7}};
    SPAWN(place, AT(0, 0), RK_VALUE(rk_collider), RK_VALUE_OF(rk_chain, line));
    SPAWN(place, AT(1000, 16), RK_VALUE(rk_collider, .box = {400, 32}));
    for (int floor = 0; floor < 2; floor++) {
        const float x = 1000 * (float)floor;
        const rk_value body = RK_VALUE(rk_body);
        const rk_entity dropped[] = {
            SPAWN(place, AT(x - 100, -50), body, RK_VALUE(rk_collider, .radius = 10)),
            SPAWN(place, AT(x - 50, -50), body, RK_VALUE(rk_collider, .box = {40, 20}, .radius = 10)),
            SPAWN(place, AT(x, -50), body, RK_VALUE(rk_collider, .box = {40, 20})),
            SPAWN(place, AT(x + 50, -50), body, RK_VALUE(rk_collider), RK_VALUE_OF(rk_polygon, arch)),
            SPAWN(place, RK_VALUE(rk_transform, .position = {x + 100, -50}, .scale = {-2, 2}), body,
                  RK_VALUE(rk_collider, .box = {10, 6}, .offset = {0, 2}))};
        yard_run(place, 2);
        for (size_t i = 0; i < RK_COUNT(dropped); i++) {
            assert_near(yard_position(place, dropped[i]).y, -10, 0.2);
            assert_true(yard_is_asleep(place, dropped[i]));
        }
    }
}

static void a_ball_falls_into_the_hollow_of_a_concave_polygon(void **state) {
    yard *place = *state;
    const rk_polygon cup = {
        .points = {{{-40, -60}, {-30, -60}, {-30, 0}, {30, 0}, {30, -60}, {40, -60}, {40, 10}, {-40, 10}}, 8}};
    SPAWN(place, AT(0, 0), RK_VALUE(rk_collider), RK_VALUE_OF(rk_polygon, cup));
    const rk_entity ball = SPAWN(place, AT(0, -100), RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 10));
    yard_run(place, 2);
    assert_near(yard_position(place, ball).y, -10, 0.2);
}

static void nothing_fast_goes_through_a_thin_wall(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    const rk_body_kind kinds[] = {RK_BODY_STATIC, RK_BODY_KINEMATIC, RK_BODY_DYNAMIC};
    const rk_value shots[] = {RK_VALUE(rk_collider, .radius = 2), RK_VALUE(rk_collider, .box = {6, 3})};
    for (size_t i = 0; i < 60; i++) {
        const float speed = 150 * powf(1.12f, (float)i);
        const rk_entity wall = SPAWN(place, AT(61, 0), RK_VALUE(rk_body, .kind = kinds[i % 3], .mass = 1e6f),
                                     RK_VALUE(rk_collider, .box = {1, 40000}));
        const rk_entity shot =
            SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .velocity = {speed, speed / 20}, .spin = (float)i), shots[i % 2]);
        yard_run(place, 0.5);
        assert_true(yard_position(place, shot).x < yard_position(place, wall).x);
        assert_true(yard_velocity(place, shot).x < speed / 2);
        assert_true(rk_world_despawn(place->world, wall, NULL) && rk_world_despawn(place->world, shot, NULL));
    }
}

static void two_fast_bodies_meet_head_on_and_from_behind(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    const rk_value ball = RK_VALUE(rk_collider, .radius = 3);
    const float speeds[] = {-5000, -100, 100, 1000};
    for (size_t i = 0; i < RK_COUNT(speeds); i++) {
        const float y = 100 * (float)i;
        const rk_entity shot = SPAWN(place, AT(0, y), RK_VALUE(rk_body, .velocity = {5000, 0}), ball);
        const rk_entity target = SPAWN(place, AT(500, y), RK_VALUE(rk_body, .velocity = {speeds[i], 0}), ball);
        yard_run(place, 0.5);
        assert_near(yard_velocity(place, shot).x, (5000 + speeds[i]) / 2, 1);
        assert_near(yard_velocity(place, target).x, (5000 + speeds[i]) / 2, 1);
    }
}

static void a_box_slides_fast_along_a_chain_without_catching(void **state) {
    yard *place = *state;
    rk_chain floor = {.points.count = RK_MAX_CHAIN_POINTS};
    for (uint32_t i = 0; i < floor.points.count; i++) {
        floor.points.items[i].x = 16 * (float)i;
    }
    SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .friction = 0), RK_VALUE_OF(rk_chain, floor));
    const rk_entity box = SPAWN(place, AT(20, -16), RK_VALUE(rk_body, .velocity = {1500, 0}), CRATE);
    yard_run(place, 2);
    assert_near(yard_position(place, box).x, 3020, 0.1);
    assert_near(yard_position(place, box).y, -16, 0.2);
}

static void layers_that_ignore_each_other_pass_from_when_the_matrix_says_so(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity ghost =
        SPAWN(place, AT(0, -16), RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 16, .layer = 31));
    const rk_entity crate = SPAWN(place, AT(100, -16), RK_VALUE(rk_body), CRATE);
    yard_run(place, 1);
    assert_true(yard_is_asleep(place, ghost));
    SET_PHYSICS(place, ignored_layers[0], 1u << 31);
    yard_run(place, 1);
    assert_true(yard_position(place, ghost).y > 100);
    assert_near(yard_position(place, crate).y, -16, 0.1);
}

static void a_kinematic_platform_carries_a_crate_however_it_is_moved(void **state) {
    yard *place = *state;
    const rk_value deck = RK_VALUE(rk_collider, .box = {200, 16}, .friction = 1);
    const rk_entity platforms[] = {
        SPAWN(place, AT(0, 8), RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .velocity = {40, -30}), deck),
        SPAWN(place, AT(1000, 8), RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC), RK_VALUE(Glider, .velocity = {40, -30}),
              deck)};
    const rk_entity crates[] = {SPAWN(place, AT(0, -16), RK_VALUE(rk_body), CRATE),
                                SPAWN(place, AT(1000, -16), RK_VALUE(rk_body), CRATE)};
    yard_tick(place, 1025);
    for (size_t i = 0; i < 2; i++) {
        assert_near(yard_position(place, platforms[i]).y, 8 - 60, 0.5);
        assert_near(yard_position(place, crates[i]).y, yard_position(place, platforms[i]).y - 24, 0.2);
        assert_near(yard_position(place, crates[i]).x, yard_position(place, platforms[i]).x, 4);
        assert_near(yard_velocity(place, crates[i]).x, 40, 0.5);
    }
}

static void a_one_way_platform_is_passed_upward_and_landed_on(void **state) {
    yard *place = *state;
    SPAWN(place, AT(0, 4), RK_VALUE(rk_collider, .box = {200, 8}, .is_one_way = true));
    const rk_entity high = SPAWN(place, AT(-50, 60), RK_VALUE(rk_body, .velocity = {0, -700}), CRATE);
    const rk_entity low = SPAWN(place, AT(50, 60), RK_VALUE(rk_body, .velocity = {0, -200}), CRATE);
    yard_run(place, 5);
    assert_near(yard_position(place, high).y, -16, 0.2);
    assert_true(yard_position(place, low).y > 100);
}

// Row 18 of the known faults, for a body.
static void a_body_that_climbs_a_one_way_slope_stays_on_it(void **state) {
    yard *place = *state;
    const rk_chain hill = {.points = {{{-100, 0}, {0, 0}, {50, -25}, {100, -50}, {150, -50}, {250, 0}, {900, 0}}, 7}};
    SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .is_one_way = true), RK_VALUE_OF(rk_chain, hill));
    const rk_entity walker = SPAWN(place, AT(-50, -12), RK_VALUE(rk_body, .fixed_rotation = true),
                                   RK_VALUE(rk_collider, .box = {12, 24}, .radius = 6));
    for (int step = 0; step < 64 * 13; step++) {
        SET(place, walker, rk_body, velocity.x, step < 64 * 6 ? 80.0f : -80.0f);
        yard_tick(place, 8);
        const rk_vec2 at = yard_position(place, walker);
        assert_true(at.y < -11.5f - rk_clamp(rk_min(at.x, 250 - at.x) / 2, 0, 50));
        assert_true(step != 64 * 6 || at.x > 250);
        if (at.x < -60) {
            return;
        }
    }
    fail_msg("it did not come back");
}

static void fast_spinning_planks_stay_in_a_thin_pen(void **state) {
    yard *place = *state;
    const rk_chain loop = {.points = {{{-200, -200}, {-200, 200}, {200, 200}, {200, -200}}, 4}, .is_loop = true};
    SPAWN(place, AT(0, 0), RK_VALUE(rk_collider), RK_VALUE_OF(rk_chain, loop));
    for (int side = -201; side <= 201; side += 402) {
        SPAWN(place, AT(1000 + (float)side, 0), RK_VALUE(rk_collider, .box = {2, 600}));
        SPAWN(place, AT(1000, (float)side), RK_VALUE(rk_collider, .box = {600, 2}));
    }
    rk_rng rng = {.key = 1};
    for (int round = 0; round < 600; round++) {
        const rk_vec2 middle = {1000 * (float)(round % 2), 0};
        const rk_vec2 velocity = rk_vec2_scale(rk_vec2_from_angle(rk_rng_range(&rng, 0, RK_TAU)), 5000);
        const float spin = rk_rng_range(&rng, -50, 50);
        const rk_entity plank = SPAWN(place, AT(middle.x, 0), RK_VALUE(rk_collider, .box = {44, 5}),
                                      RK_VALUE(rk_body, .velocity = velocity, .spin = spin));
        yard_run(place, 0.4);
        assert_near(yard_position(place, plank).x, middle.x, 201);
        assert_near(yard_position(place, plank).y, 0, 201);
        assert_true(rk_world_despawn(place->world, plank, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_bounce_keeps_the_square_of_the_restitution_of_its_height),
        TEST_IN_YARD(a_collision_keeps_momentum_and_an_elastic_one_energy),
        TEST_IN_YARD(a_box_slides_once_the_slopes_tangent_passes_the_friction),
        TEST_IN_YARD(a_disc_rolls_down_at_two_thirds_of_a_slide),
        TEST_IN_YARD(a_pyramid_stands),
        TEST_IN_YARD(every_shape_comes_to_rest_on_every_floor),
        TEST_IN_YARD(a_ball_falls_into_the_hollow_of_a_concave_polygon),
        TEST_IN_YARD(nothing_fast_goes_through_a_thin_wall),
        TEST_IN_YARD(two_fast_bodies_meet_head_on_and_from_behind),
        TEST_IN_YARD(a_box_slides_fast_along_a_chain_without_catching),
        TEST_IN_YARD(layers_that_ignore_each_other_pass_from_when_the_matrix_says_so),
        TEST_IN_YARD(a_kinematic_platform_carries_a_crate_however_it_is_moved),
        TEST_IN_YARD(a_one_way_platform_is_passed_upward_and_landed_on),
        TEST_IN_YARD(a_body_that_climbs_a_one_way_slope_stays_on_it),
        TEST_IN_YARD(fast_spinning_planks_stay_in_a_thin_pen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
