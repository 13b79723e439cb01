#include "yard.h"

#define BOB RK_VALUE(rk_collider, .radius = 8)
#define PI 3.14159265358979323846

/// From the times at which `entity` passes x = `middle` to the right.
static double period_about(yard *place, rk_entity entity, double middle) {
    enum { SWINGS = 4 };
    double first = 0;
    double before = yard_position(place, entity).x - middle;
    for (int passes = 0, step = 0; step < 64 * 60; step++) {
        yard_tick(place, 8);
        const double now = yard_position(place, entity).x - middle;
        if (before < 0 && now >= 0) {
            const double time = (step + before / (before - now)) / 64;
            first = passes == 0 ? time : first;
            if (passes++ == SWINGS) {
                return (time - first) / SWINGS;
            }
        }
        before = now;
    }
    return 0;
}

static void a_pendulum_swings_with_its_period(void **state) {
    yard *place = *state;
    const double angle = 0.2;
    const double for_the_angle = 1 + angle * angle / 16;
    const rk_vec2 start = {(float)(100 * sin(angle)), (float)(100 * cos(angle))};
    const rk_entity on_a_rod =
        SPAWN(place, AT(start.x, start.y), RK_VALUE(rk_body), BOB, RK_VALUE(rk_joint, .kind = RK_JOINT_DISTANCE));
    assert_near(period_about(place, on_a_rod, 0), 2 * PI * sqrt(100 / GRAVITY) * for_the_angle, 0.004);
    assert_near(rk_vec2_length(yard_position(place, on_a_rod)), 100, 0.02);

    // A plank that hangs by its end swings as a point at two thirds of its length would.
    const rk_entity plank =
        SPAWN(place, RK_VALUE(rk_transform, .position = {1000 + start.x, start.y}, .rotation = (float)-angle),
              RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {2, 200}), RK_VALUE(rk_joint, .anchor = {0, -100}));
    assert_near(period_about(place, plank, 1000), 2 * PI * sqrt(400 / 3.0 / GRAVITY) * for_the_angle, 0.004);
}

static void a_spring_swings_at_its_frequency_and_a_damped_one_settles(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    const rk_entity bob = SPAWN(place, AT(130, 0), RK_VALUE(rk_body), BOB,
                                RK_VALUE(rk_joint, .kind = RK_JOINT_DISTANCE, .rest = 100, .spring_hertz = 2));
    assert_near(period_about(place, bob, 100), 0.5, 0.002);
    SET(place, bob, rk_joint, spring_damping, 1);
    yard_run(place, 2);
    assert_near(yard_position(place, bob).x, 100, 0.05);
}

static void a_rope_is_slack_until_its_limit_and_then_bears_the_weight(void **state) {
    yard *place = *state;
    const rk_entity bob = SPAWN(place, AT(0, 20), RK_VALUE(rk_body, .mass = 3), BOB,
                                RK_VALUE(rk_joint, .kind = RK_JOINT_DISTANCE, .has_limits = true, .upper = 100));
    yard_run(place, 0.5);
    assert_near(yard_velocity(place, bob).y, GRAVITY / 2, 0.01);
    yard_run(place, 1);
    assert_near(GET(place, bob, rk_joint).position, 100, 0.02);
    assert_near(GET(place, bob, rk_joint).load, 3 * GRAVITY, 0.1);
}

static void a_hinges_motor_turns_within_its_strength_and_its_limits(void **state) {
    yard *place = *state;
    // Its inertia is 32 kg px².
    const rk_entity wheel =
        SPAWN(place, AT(5, 5), RK_VALUE(rk_body, .mass = 1), BOB,
              RK_VALUE(rk_joint, .motor_speed = 6, .motor_strength = 64, .has_limits = true, .lower = -1, .upper = 20));
    yard_run(place, 1);
    assert_near(GET(place, wheel, rk_body).spin, 2, 0.001);
    yard_run(place, 3);
    assert_near(GET(place, wheel, rk_body).spin, 6, 0.001);
    assert_near(GET(place, wheel, rk_joint).position, 15, 0.02);
    yard_run(place, 3);
    assert_near(GET(place, wheel, rk_joint).position, 20, 0.01);
    assert_true(yard_is_asleep(place, wheel));
    SET(place, wheel, rk_joint, motor_speed, -6);
    yard_run(place, 7);
    assert_near(GET(place, wheel, rk_joint).position, -1, 0.01);
    assert_near(rk_vec2_distance(yard_position(place, wheel), (rk_vec2){5, 5}), 0, 0.01);
}

static void a_slide_keeps_to_its_axis_and_its_motor_lifts_it(void **state) {
    yard *place = *state;
    const rk_entity car =
        SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .mass = 1, .spin = 3), RK_VALUE(rk_collider, .box = {20, 10}),
              RK_VALUE(rk_joint, .kind = RK_JOINT_PRISMATIC, .anchor = {10, 0}, .axis = {4, 3}, .has_limits = true,
                       .lower = -50, .upper = 200));
    yard_run(place, 1);
    assert_near(GET(place, car, rk_joint).position, GRAVITY * 0.6 / 2, 0.5);
    yard_run(place, 1);
    assert_near(rk_vec2_distance(yard_position(place, car), (rk_vec2){160, 120}), 0, 0.05);
    SET(place, car, rk_joint, motor_speed, -100);
    SET(place, car, rk_joint, motor_strength, (float)GRAVITY * 0.59f);
    yard_run(place, 1);
    assert_near(GET(place, car, rk_joint).position, 200, 0.05);
    SET(place, car, rk_joint, motor_strength, 10000);
    yard_run(place, 3);
    assert_near(rk_vec2_distance(yard_position(place, car), (rk_vec2){-40, -30}), 0, 0.2);
    assert_near(GET(place, car, rk_transform).rotation, 0, 0.002);
}

static void welded_bodies_move_as_one_and_keep_their_momentum(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    const rk_value block = RK_VALUE(rk_collider, .box = {32, 32});
    const rk_entity left = SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .velocity = {0, 100}), block);
    const rk_entity right =
        SPAWN(place, RK_VALUE(rk_transform, .position = {30, 0}, .rotation = 0.5f), RK_VALUE(rk_body), block);
    SPAWN(place, RK_VALUE(rk_joint, .kind = RK_JOINT_WELD, .body = right, .other = left));
    yard_run(place, 2);
    assert_near(rk_vec2_distance(yard_position(place, left), yard_position(place, right)), 30, 0.02);
    assert_near(rk_wrap_angle(GET(place, right, rk_transform).rotation - GET(place, left, rk_transform).rotation), 0.5,
                0.002);
    assert_near(yard_velocity(place, left).y + yard_velocity(place, right).y, 100, 0.01);
    assert_near(GET(place, left, rk_body).spin, -1500 / (2 * (2048 / 12.0 + 225)), 0.03);
}

static void a_car_drives_on_its_sprung_wheels(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity chassis = SPAWN(place, AT(0, -22), RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {64, 12}));
    rk_entity wheel = {0};
    for (int side = -1; side <= 1; side += 2) {
        wheel = SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = chassis, .position = {24 * (float)side, 12}),
                      RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 10, .friction = 2),
                      RK_VALUE(rk_joint, .kind = RK_JOINT_WHEEL, .other = chassis, .axis = {0, 1}, .spring_hertz = 4,
                               .spring_damping = 0.7f, .motor_speed = 10, .motor_strength = 800));
    }
    yard_run(place, 4);
    assert_near(yard_velocity(place, chassis).x, 100, 0.5);
    assert_near(yard_position(place, wheel).x - yard_position(place, chassis).x, 24, 0.1);
    assert_near(yard_position(place, wheel).y, -10, 0.1);
    assert_near(GET(place, wheel, rk_joint).position, -1, 0.7);
    assert_string_equal(yard_take_said(place), "");
}

static rk_entity hang_chain(yard *place, rk_entity from, int links) {
    for (int i = 0; i < links; i++) {
        from = SPAWN(place, AT(0, 16 + 32 * (float)i), RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {8, 36}),
                     RK_VALUE(rk_joint, .other = from, .anchor = {0, -16}));
    }
    return from;
}

static void a_chain_hangs_sleeps_and_falls_when_its_joint_or_hook_goes(void **state) {
    yard *place = *state;
    for (int way = 0; way < 2; way++) {
        const rk_entity hook = SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .kind = RK_BODY_STATIC));
        const rk_entity first = hang_chain(place, hook, 1);
        const rk_entity last =
            SPAWN(place, AT(0, 48), RK_VALUE(rk_body), BOB, RK_VALUE(rk_joint, .other = first, .anchor = {0, -16}));
        yard_run(place, 2);
        assert_true(yard_is_asleep(place, last));
        assert_true(way == 0 ? rk_world_remove(place->world, first, RK_TYPE(rk_joint), NULL)
                             : rk_world_despawn(place->world, hook, NULL));
        yard_run(place, 1);
        assert_near(yard_position(place, last).y, 48 + GRAVITY / 2, 1);
    }
    assert_string_equal(yard_take_said(place), "");
}

static void a_long_chain_follows_its_hook_and_holds_together(void **state) {
    yard *place = *state;
    const rk_body_kind kinds[] = {RK_BODY_KINEMATIC, RK_BODY_STATIC};
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        const rk_entity hook = SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .kind = kinds[i]));
        const rk_entity last = hang_chain(place, hook, 20);
        yard_run(place, 3);
        assert_true(yard_is_asleep(place, last));
        assert_true(rk_world_add(place->world, hook, RK_VALUE(Glider, .velocity = {0, -20}), NULL));
        yard_run(place, 2);
        assert_near(yard_position(place, last).y, 624 - 40, 2);
        assert_true(rk_world_despawn(place->world, hook, NULL));
        yard_run(place, 3);
    }
}

static void joined_bodies_collide_only_when_asked_to(void **state) {
    yard *place = *state;
    const rk_entity ground = yard_add_ground(place->world);
    const rk_value slide =
        RK_VALUE(rk_joint, .kind = RK_JOINT_PRISMATIC, .other = ground, .axis = {0, 1}, .collides = true);
    const rk_entity bob = SPAWN(place, AT(0, -20), RK_VALUE(rk_body), BOB, slide);
    yard_run(place, 1);
    assert_near(yard_position(place, bob).y, -8, 0.1);
    SET(place, bob, rk_joint, collides, false);
    yard_run(place, 1);
    assert_true(yard_position(place, bob).y > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_pendulum_swings_with_its_period),
        TEST_IN_YARD(a_spring_swings_at_its_frequency_and_a_damped_one_settles),
        TEST_IN_YARD(a_rope_is_slack_until_its_limit_and_then_bears_the_weight),
        TEST_IN_YARD(a_hinges_motor_turns_within_its_strength_and_its_limits),
        TEST_IN_YARD(a_slide_keeps_to_its_axis_and_its_motor_lifts_it),
        TEST_IN_YARD(welded_bodies_move_as_one_and_keep_their_momentum),
        TEST_IN_YARD(a_car_drives_on_its_sprung_wheels),
        TEST_IN_YARD(a_chain_hangs_sleeps_and_falls_when_its_joint_or_hook_goes),
        TEST_IN_YARD(a_long_chain_follows_its_hook_and_holds_together),
        TEST_IN_YARD(joined_bodies_collide_only_when_asked_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
