// Bodies in flight, against the closed forms.
#include "yard.h"

#include "modules/physics/space.h"

/// A substep's gravity is all added before it moves, which puts a fall ahead by so much in each second.
#define LEAD_A_SECOND (GRAVITY / 256 / 2)

static void a_body_falls_by_half_g_t_squared(void **state) {
    yard *place = *state;
    const rk_entity stone = SPAWN(place, AT(0, 0), RK_VALUE(rk_body));
    yard_run(place, 2);
    assert_near(yard_velocity(place, stone).y, GRAVITY * 2, 0.01);
    assert_near(yard_position(place, stone).y, GRAVITY * 2 + 2 * LEAD_A_SECOND, 0.01);
    assert_string_equal(yard_take_said(place), "");
}

static void a_projectile_follows_its_parabola(void **state) {
    yard *place = *state;
    const rk_entity shot =
        SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .velocity = {200, -320}), RK_VALUE(rk_collider, .radius = 4));
    for (int quarter = 1; quarter <= 8; quarter++) {
        yard_run(place, 0.25);
        const double time = quarter * 0.25;
        assert_near(yard_position(place, shot).x, 200 * time, 0.01);
        assert_near(yard_position(place, shot).y, (GRAVITY * time / 2 - 320 + LEAD_A_SECOND) * time, 0.01);
    }
}

static void damping_and_gravity_scale_act_at_their_rates(void **state) {
    yard *place = *state;
    const rk_entity feather = SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .gravity_scale = -0.5f));
    const rk_entity puck =
        SPAWN(place, AT(0, 0),
              RK_VALUE(rk_body, .velocity = {100, 0}, .spin = 10, .gravity_scale = 0, .damping = 1, .spin_damping = 2));
    yard_run(place, 1);
    assert_near(yard_velocity(place, feather).y, -GRAVITY / 2, 0.01);
    assert_near(yard_velocity(place, puck).x, 100 * exp(-1), 0.1);
    assert_near(GET(place, puck, rk_body).spin, 10 * exp(-2), 0.02);
}

static void a_force_in_every_tick_can_hold_a_body_still(void **state) {
    yard *place = *state;
    const rk_entity drone =
        SPAWN(place, AT(0, 0), RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {64, 32}, .density = 3),
              RK_VALUE(Engine, .force = {0, -6 * (float)GRAVITY}, .torque = 2560));
    // The first step has had the force of one tick in eight.
    yard_tick(place, 1);
    SET(place, drone, rk_body, velocity, (rk_vec2){0});
    const double start = yard_position(place, drone).y;
    yard_run(place, 1);
    assert_near(yard_position(place, drone).y, start, 0.001);
    assert_near(GET(place, drone, rk_body).spin, 2560 / (6 * (64 * 64 + 32 * 32) / 12.0), 0.003);
}

static void an_impulse_off_the_centre_also_turns_a_body(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    const rk_value disc = RK_VALUE(rk_collider, .radius = 16);
    const rk_entity turning = SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .mass = 2), disc);
    const rk_entity upright = SPAWN(place, AT(0, 100), RK_VALUE(rk_body, .mass = 2, .fixed_rotation = true), disc);
    SPAWN(place, RK_VALUE(Order, .deed = DEED_IMPULSE_AT, .target = turning, .impulse = {40, 0}, .point = {0, -16}));
    SPAWN(place, RK_VALUE(Order, .deed = DEED_IMPULSE_AT, .target = upright, .impulse = {40, 0}, .point = {0, 84}));
    yard_tick(place, 16);
    assert_near(yard_velocity(place, turning).x, 20, 1e-4);
    assert_near(GET(place, turning, rk_body).spin, 40 * 16 / (2 * 16 * 16 / 2.0), 1e-4);
    assert_near(yard_velocity(place, upright).x, 20, 1e-4);
    assert_near(GET(place, upright, rk_body).spin, 0, 0);
}

static void a_body_of_several_colliders_turns_about_their_centre_of_mass(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    const rk_entity handle =
        SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .spin = RK_PI), RK_VALUE(rk_collider, .radius = 8));
    const rk_entity head = SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = handle, .position = {40, 0}),
                                 RK_VALUE(rk_collider, .radius = 8, .density = 3));
    yard_run(place, 1);
    assert_near(yard_position(place, handle).x, 60, 0.01);
    assert_near(yard_position(place, handle).y, 0, 0.01);
    assert_near(yard_position(place, head).x, 20, 0.01);
}

static void a_dynamic_child_starts_at_its_offset_and_then_moves_by_itself(void **state) {
    yard *place = *state;
    const rk_entity group = SPAWN(place, AT(100, 0));
    const rk_entity stone =
        SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = group, .position = {5, 0}), RK_VALUE(rk_body));
    const rk_entity moss = SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = stone, .position = {0, -3}));
    yard_run(place, 1);
    assert_near(yard_position(place, stone).x, 105, 0);
    assert_near(yard_position(place, stone).y, GRAVITY / 2, 1);
    assert_near(yard_position(place, moss).y, yard_position(place, stone).y - 3, 1e-4);
    assert_true(rk_world_despawn(place->world, group, NULL));
    yard_tick(place, 2);
    assert_int_equal(rk_world_count(place->world), 0);
}

static void the_step_rate_is_a_setting_that_hooks_follow(void **state) {
    yard *place = *state;
    const rk_entity stone = SPAWN(place, AT(0, 0), RK_VALUE(rk_body), RK_VALUE(Ear));
    SET_PHYSICS(place, every, 2);
    yard_run(place, 1);
    assert_int_equal(GET(place, stone, Ear).steps, 256);
    assert_near(GET(place, stone, Ear).step_seconds, 1.0 / 256, 0);
    assert_near(yard_position(place, stone).y, GRAVITY / 2 + LEAD_A_SECOND / 4, 0.01);
}

static void a_slowed_or_frozen_body_keeps_its_course(void **state) {
    yard *place = *state;
    const rk_value thrown = RK_VALUE(rk_body, .velocity = {100, 0});
    const rk_entity slowed = SPAWN(place, AT(0, 0), thrown, RK_VALUE(rk_pace, .slow.left = 100, .scale = 0.5f));
    const rk_entity frozen = SPAWN(place, AT(0, 0), thrown, RK_VALUE(rk_pace, .freeze.left = 1));
    yard_run(place, 0.9);
    assert_near(yard_position(place, frozen).x, 0, 0);
    assert_near(yard_velocity(place, frozen).x, 100, 0);
    yard_run(place, 1.1);
    const rk_entity both[] = {slowed, frozen};
    for (size_t i = 0; i < RK_COUNT(both); i++) {
        assert_near(yard_position(place, both[i]).x, 100, 0.01);
        assert_near(yard_position(place, both[i]).y, GRAVITY / 2, 1);
        assert_near(yard_velocity(place, both[i]).y, GRAVITY, 0.01);
    }
}

static void the_worlds_pace_reaches_every_body(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity top = yard_add_pyramid(place->world, 500, 5);
    const rk_entity puck = SPAWN(place, AT(0, -100), RK_VALUE(rk_body, .velocity = {100, 0}, .gravity_scale = 0));
    SPAWN(place, RK_VALUE(Order, .deed = DEED_SLOW_WORLD, .scale = 0.25f, .seconds = 1));
    yard_run(place, 1.01);
    assert_near(yard_position(place, puck).x, 25, 2);
    SPAWN(place, RK_VALUE(Order, .deed = DEED_FREEZE_WORLD, .seconds = 1));
    yard_run(place, 1);
    assert_near(yard_position(place, puck).x, 25, 2);
    assert_near(yard_position(place, top).y, -144, 0.3);
}

static void a_parent_that_gains_a_body_takes_the_colliders_below_it(void **state) {
    yard *place = *state;
    const rk_value box = RK_VALUE(rk_collider, .box = {32, 32});
    for (int own = 0; own <= 1; own++) {
        const rk_entity parent = SPAWN(place, AT(200 * (float)own, 0), own ? box : RK_VALUE(Toy));
        const rk_entity between = SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = parent));
        SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = between, .position = {20, 0}), box);
        yard_tick(place, 16);
        assert_true(rk_world_add(place->world, parent, RK_VALUE(rk_body, .gravity_scale = 0), NULL));
        yard_tick(place, 16);
        assert_near(rk_colliders_body_facts(&rk_space_of(place->sim)->view, parent).mass, 1 + own, 1e-4);
        assert_near(yard_position(place, parent).x, 200 * own, 0);
    }
}

static void forces_on_a_static_body_do_not_pile_up_for_when_it_is_let_go(void **state) {
    yard *place = *state;
    const rk_entity crate = SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .box = {32, 32}),
                                  RK_VALUE(rk_body, .kind = RK_BODY_STATIC), RK_VALUE(Engine, .force = {100, 0}));
    yard_run(place, 2);
    SET(place, crate, rk_body, kind, RK_BODY_DYNAMIC);
    yard_run(place, 0.5);
    assert_near(yard_velocity(place, crate).x, 50, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_body_falls_by_half_g_t_squared),
        TEST_IN_YARD(a_projectile_follows_its_parabola),
        TEST_IN_YARD(damping_and_gravity_scale_act_at_their_rates),
        TEST_IN_YARD(a_force_in_every_tick_can_hold_a_body_still),
        TEST_IN_YARD(an_impulse_off_the_centre_also_turns_a_body),
        TEST_IN_YARD(a_body_of_several_colliders_turns_about_their_centre_of_mass),
        TEST_IN_YARD(a_dynamic_child_starts_at_its_offset_and_then_moves_by_itself),
        TEST_IN_YARD(the_step_rate_is_a_setting_that_hooks_follow),
        TEST_IN_YARD(a_slowed_or_frozen_body_keeps_its_course),
        TEST_IN_YARD(the_worlds_pace_reaches_every_body),
        TEST_IN_YARD(a_parent_that_gains_a_body_takes_the_colliders_below_it),
        TEST_IN_YARD(forces_on_a_static_body_do_not_pile_up_for_when_it_is_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
