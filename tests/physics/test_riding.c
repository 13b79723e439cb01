// Characters among things that move.
#include "walkers.h"

#define SLAB RK_VALUE(rk_collider, .box = {200, 16})
#define CRATE RK_VALUE(rk_collider, .box = {32, 32})

static void platforms_carry_it_evenly_however_they_are_moved(void **state) {
    yard *place = *state;
    const rk_vec2 ways[] = {{80, 0}, {-50, -300}, {30, 300}};
    for (size_t i = 0; i < 4 * RK_COUNT(ways); i++) {
        const rk_vec2 way = ways[i / 4];
        const bool glides = i % 2 == 0;
        const rk_entity platform =
            SPAWN(place, AT(0, 8), RK_VALUE(rk_collider, .box = {200, 16}, .is_one_way = i % 4 < 2),
                  RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC), RK_VALUE(Glider));
        const rk_entity walker = add_walker(place, (rk_vec2){0}, 8, 0);
        yard_tick(place, 8);
        SET(place, platform, Glider, velocity, glides ? way : (rk_vec2){0});
        SET(place, platform, rk_body, velocity, glides ? (rk_vec2){0} : way);
        keep_to_the_ground(place, walker, 0.25);
        for (int tick = 0; tick < 16; tick++) {
            const rk_vec2 before = feet_of(place, walker);
            yard_tick(place, 1);
            assert_near(feet_of(place, walker).x - before.x, way.x / 512, 0.01);
            assert_near(feet_of(place, walker).y - before.y, way.y / 512, 0.01);
        }
        assert_near(CHARACTER(place, walker).ground_velocity.y, way.y, 1);
        remove_entity(place, walker);
        remove_entity(place, platform);
    }
}

static void a_rising_one_way_lift_catches_it_and_adds_to_its_jump(void **state) {
    yard *place = *state;
    SPAWN(place, AT(0, 60), RK_VALUE(rk_collider, .box = {200, 4}, .is_one_way = true),
          RK_VALUE(Glider, .velocity = {0, -400}));
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 0);
    yard_run(place, 0.2);
    keep_to_the_ground(place, walker, 0.3);
    SET(place, walker, rk_character, velocity.y, -100);
    yard_tick(place, 1);
    assert_near(CHARACTER(place, walker).velocity.y, -500, 2);
}

static void a_turning_platform_takes_it_round(void **state) {
    yard *place = *state;
    SPAWN(place, AT(0, 8), SLAB, RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .spin = -0.5f));
    const rk_entity walker = add_walker(place, (rk_vec2){80, 0}, 8, 0);
    keep_to_the_ground(place, walker, 1);
    assert_near(rk_vec2_distance(feet_of(place, walker), (rk_vec2){0, 8}), hypot(80, 8), 1);
    assert_near(feet_of(place, walker).y, -38, 2);
}

static void a_moving_wall_pushes_it_and_crushes_it_but_never_through_another(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    SPAWN(place, AT(100, -100), RK_VALUE(rk_collider, .box = {2, 200}));
    SPAWN(place, AT(-120, -100), RK_VALUE(rk_collider, .box = {200, 200}),
          RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .velocity = {100, 0}));
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 0);
    keep_to_the_ground(place, walker, 0.75);
    assert_near(feet_of(place, walker).x, 63, 0.3);
    assert_false(CHARACTER(place, walker).is_crushed);
    keep_to_the_ground(place, walker, 0.4);
    assert_near(feet_of(place, walker).x, 91, 0.2);
    assert_true(CHARACTER(place, walker).is_crushed);
}

static void it_pushes_a_crate_at_its_own_speed_unless_that_is_too_heavy(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    for (size_t i = 0; i < RK_COUNT(roundings); i++) {
        const rk_entity crate = SPAWN(place, AT(40, -16), RK_VALUE(rk_body), CRATE);
        const rk_entity walker = add_walker(place, (rk_vec2){0}, roundings[i], 0);
        yard_run(place, 1);
        assert_true(yard_is_asleep(place, crate));
        SET(place, walker, Walker, speed, 80);
        keep_to_the_ground(place, walker, 2);
        assert_near(feet_of(place, walker).x, 155, 6);
        assert_near(yard_position(place, crate).x - feet_of(place, walker).x, 24, 1.5);
        assert_near(GET(place, crate, rk_transform).rotation, 0, 0.01);
        assert_int_equal(GET(place, walker, Walker).bumps, 2);

        SET(place, crate, rk_body, mass, 20);
        yard_run(place, 1);
        const float stuck = yard_position(place, crate).x;
        keep_to_the_ground(place, walker, 1);
        assert_near(yard_position(place, crate).x, stuck, 0.1);
        remove_entity(place, walker);
        remove_entity(place, crate);
    }
}

static void a_crate_is_not_pushed_through_a_wall(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    SPAWN(place, AT(101, -100), RK_VALUE(rk_collider, .box = {2, 200}));
    const rk_entity crate = SPAWN(place, AT(40, -16), RK_VALUE(rk_body), CRATE);
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 300);
    keep_to_the_ground(place, walker, 2);
    assert_near(yard_position(place, crate).x, 84, 0.5);
    assert_near(feet_of(place, walker).x, 60, 0.7);
}

static void crates_sleep_under_it_and_rest_on_its_head(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity below = SPAWN(place, AT(0, -16), RK_VALUE(rk_body), CRATE);
    const rk_entity walker = add_walker(place, (rk_vec2){0, -40}, 0, 0);
    const rk_entity above = SPAWN(place, AT(0, -95), RK_VALUE(rk_body), CRATE);
    yard_run(place, 2);
    assert_near(feet_of(place, walker).y, -32, 0.2);
    assert_near(yard_position(place, above).y, -80, 0.3);
    assert_true(yard_is_asleep(place, below) && yard_is_asleep(place, above));
    SET(place, walker, Walker, speed, 300);
    yard_run(place, 1);
    assert_near(yard_position(place, above).y, -48, 1);
}

static void its_weight_tips_a_seesaw_and_a_motor_can_lift_it(void **state) {
    yard *place = *state;
    const rk_entity seesaw =
        SPAWN(place, AT(0, 8), SLAB, RK_VALUE(rk_body), RK_VALUE(rk_joint, .kind = RK_JOINT_REVOLUTE));
    const rk_entity lift =
        SPAWN(place, AT(500, 8), SLAB, RK_VALUE(rk_body),
              RK_VALUE(rk_joint, .kind = RK_JOINT_PRISMATIC, .axis = {0, -1}, .motor_strength = 1e5f));
    yard_run(place, 1);
    assert_true(yard_is_asleep(place, seesaw));
    const rk_entity tipper = add_walker(place, (rk_vec2){60, -1}, 8, 0);
    const rk_entity rider = add_walker(place, (rk_vec2){500, -1}, 0, 0);
    yard_run(place, 0.1);
    SET(place, lift, rk_joint, motor_speed, 100);
    keep_to_the_ground(place, rider, 0.5);
    assert_near(feet_of(place, rider).y, -50, 3);
    // Half the turning rate times the square of the time, for 1 kg at 60 px on a plank of 3.125 kg.
    const double rate = GRAVITY * 60 / (3.125 * (200 * 200 + 16 * 16) / 12);
    assert_near(GET(place, seesaw, rk_transform).rotation, rate * 0.52 * 0.52 / 2, 0.03);
    assert_true(rk_entity_equal(CHARACTER(place, tipper).ground, seesaw));
}

static void characters_block_and_carry_each_other(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity rider = add_walker(place, (rk_vec2){0, -33}, 0, 0);
    const rk_entity bearer = add_walker(place, (rk_vec2){0}, 0, 0);
    const rk_entity post = add_walker(place, (rk_vec2){100, 0}, 0, 0);
    yard_run(place, 0.2);
    SET(place, bearer, Walker, speed, 100);
    keep_to_the_ground(place, rider, 1.5);
    assert_near(feet_of(place, bearer).x, 84, 0.1);
    assert_near(feet_of(place, rider).x, 84, 0.5);
    assert_near(feet_of(place, post).x, 100, 0.01);
}

static void without_its_character_it_is_a_body_again(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity walker =
        SPAWN(place, AT(0, -16), CRATE, RK_VALUE(rk_character), RK_VALUE(rk_body, .velocity = {0, -160}));
    keep_to_the_ground(place, walker, 0.25);
    yard_check_rollback(place, 20, 9);
    assert_true(rk_world_remove(place->world, walker, RK_TYPE(rk_character), NULL));
    yard_run(place, 0.5);
    assert_near(yard_position(place, walker).y, -56, 1);
}

static void it_goes_at_its_own_pace(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity frozen = add_walker(place, (rk_vec2){0}, 0, 100);
    const rk_entity slowed = add_walker(place, (rk_vec2){100, 0}, 0, 100);
    SPAWN(place, RK_VALUE(Order, .deed = DEED_FREEZE, .target = frozen, .seconds = 2));
    SPAWN(place, RK_VALUE(Order, .deed = DEED_SLOW, .target = slowed, .scale = 0.25f, .seconds = 2));
    yard_run(place, 1);
    assert_near(feet_of(place, frozen).x, 0, 0.3);
    assert_near(feet_of(place, slowed).x, 125, 0.3);
}

static void riding_and_pushing_roll_back(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    SPAWN(place, AT(0, -8), SLAB, RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .velocity = {20, -20}));
    const rk_entity crate = SPAWN(place, AT(30, -32), RK_VALUE(rk_body), CRATE);
    add_walker(place, (rk_vec2){0, -17}, 8, 80);
    const rk_entity jumper = add_walker(place, (rk_vec2){-60, -17}, 0, -30);
    SET(place, jumper, Walker, jump, 30);
    yard_check_rollback(place, 300, 11);
    assert_true(yard_position(place, crate).x > 60 && GET(place, jumper, Walker).bumps > 1);
}

static rk_entity add_train(yard *place, float speed) {
    return SPAWN(place, AT(0, 8), RK_VALUE(rk_collider, .box = {2000, 16}),
                 RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .velocity = {speed, 0}));
}

static void a_jump_on_a_train_lands_where_it_began_and_stays_there(void **state) {
    yard *place = *state;
    const rk_entity train = add_train(place, 100);
    const rk_entity jumper = SPAWN(place, AT(0, -16), CRATE, RK_VALUE(rk_character));
    yard_run(place, 0.5);
    const float seat = feet_of(place, jumper).x - yard_position(place, train).x;
    for (int jump = 0; jump < 3; jump++) {
        SET(place, jumper, rk_character, velocity.y, -64);
        yard_run(place, 0.25);
        yard_check_rollback(place, 128, 3);
        assert_near(CHARACTER(place, jumper).velocity.x, 0, 0.1);
        assert_near(feet_of(place, jumper).x - yard_position(place, train).x, seat, 0.5);
    }
}

static void on_a_train_it_pushes_a_crate_either_way_at_its_own_speed(void **state) {
    yard *place = *state;
    for (int way = -1; way <= 1; way += 2) {
        const rk_entity train = add_train(place, 200);
        const rk_entity crate = SPAWN(place, AT(30 * (float)way, -16), RK_VALUE(rk_body, .velocity = {200, 0}), CRATE);
        const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 50 * (float)way);
        yard_run(place, 1);
        for (int step = 0; step < 32; step++) {
            yard_tick(place, 8);
            assert_near(yard_velocity(place, crate).x, 200 + 50 * way, 8);
        }
        remove_entity(place, walker);
        remove_entity(place, crate);
        remove_entity(place, train);
    }
}

static void it_cannot_drive_a_cart_by_pushing_it_from_inside(void **state) {
    yard *place = *state;
    SPAWN(place, AT(0, 32), RK_VALUE(rk_collider, .box = {4000, 32}, .friction = 0));
    const rk_entity cart = SPAWN(place, AT(0, 8), SLAB, RK_VALUE(rk_body));
    SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = cart, .position = {40, -28}),
          RK_VALUE(rk_collider, .box = {8, 40}));
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 100);
    yard_run(place, 1.5);
    assert_true(rk_entity_equal(CHARACTER(place, walker).wall, cart));
    assert_near(yard_position(place, cart).x, 0, 0.5);
}

static void pushing_a_crate_is_one_bump_at_any_speed(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    for (int speed = 10; speed <= 320; speed *= 2) {
        const rk_entity crate = SPAWN(place, AT(24, -12), RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {24, 24}));
        const rk_entity walker = add_walker(place, (rk_vec2){0}, 8, (float)speed);
        keep_to_the_ground(place, walker, 2);
        // The other is its landing.
        assert_int_equal(GET(place, walker, Walker).bumps, 2);
        remove_entity(place, walker);
        remove_entity(place, crate);
    }
}

static void a_crate_on_its_head_does_not_press_it_through_a_lift(void **state) {
    yard *place = *state;
    const rk_entity lift = add_train(place, 0);
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 0);
    const rk_entity crate = SPAWN(place, AT(0, -48.1f), RK_VALUE(rk_body), CRATE);
    for (int speed = 0; speed <= 300; speed += 4) {
        SET(place, lift, rk_body, velocity.y, (float)-speed);
        keep_to_the_ground(place, walker, 1.0 / 64);
    }
    keep_to_the_ground(place, walker, 0.5);
    assert_near(yard_position(place, crate).y - yard_position(place, lift).y, -56, 0.5);
}

static void a_moving_wall_does_not_crush_it_against_a_loose_crate(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    SPAWN(place, AT(-60, -50), RK_VALUE(rk_collider, .box = {100, 98}),
          RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .velocity = {50, 0}));
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 0);
    const rk_entity crate = SPAWN(place, AT(40, -16), RK_VALUE(rk_body), CRATE);
    for (int tick = 0; tick < 1024; tick++) {
        yard_tick(place, 1);
        assert_false(CHARACTER(place, walker).is_crushed);
    }
    assert_near(yard_position(place, crate).x - feet_of(place, walker).x, 24, 3);
}

static void a_one_way_lift_that_is_moved_now_and_then_catches_it(void **state) {
    yard *place = *state;
    for (int i = 0; i < 16; i++) {
        const rk_entity lift = SPAWN(place, AT(0, 30 + 0.7f * (float)i), RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC),
                                     RK_VALUE(rk_collider, .box = {100, 4}, .is_one_way = true));
        const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 0);
        for (int step = 0; step < 20; step++) {
            SET(place, lift, rk_transform, position.y, yard_position(place, lift).y - 3);
            yard_tick(place, 8);
        }
        assert_true(CHARACTER(place, walker).is_on_ground);
        SET(place, walker, rk_character, drops_through, true);
        yard_run(place, 0.5);
        assert_false(CHARACTER(place, walker).is_on_ground);
        remove_entity(place, walker);
        remove_entity(place, lift);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(platforms_carry_it_evenly_however_they_are_moved),
        TEST_IN_YARD(a_rising_one_way_lift_catches_it_and_adds_to_its_jump),
        TEST_IN_YARD(a_turning_platform_takes_it_round),
        TEST_IN_YARD(a_moving_wall_pushes_it_and_crushes_it_but_never_through_another),
        TEST_IN_YARD(it_pushes_a_crate_at_its_own_speed_unless_that_is_too_heavy),
        TEST_IN_YARD(a_crate_is_not_pushed_through_a_wall),
        TEST_IN_YARD(crates_sleep_under_it_and_rest_on_its_head),
        TEST_IN_YARD(its_weight_tips_a_seesaw_and_a_motor_can_lift_it),
        TEST_IN_YARD(characters_block_and_carry_each_other),
        TEST_IN_YARD(without_its_character_it_is_a_body_again),
        TEST_IN_YARD(it_goes_at_its_own_pace),
        TEST_IN_YARD(riding_and_pushing_roll_back),
        TEST_IN_YARD(a_jump_on_a_train_lands_where_it_began_and_stays_there),
        TEST_IN_YARD(on_a_train_it_pushes_a_crate_either_way_at_its_own_speed),
        TEST_IN_YARD(it_cannot_drive_a_cart_by_pushing_it_from_inside),
        TEST_IN_YARD(pushing_a_crate_is_one_bump_at_any_speed),
        TEST_IN_YARD(a_crate_on_its_head_does_not_press_it_through_a_lift),
        TEST_IN_YARD(a_moving_wall_does_not_crush_it_against_a_loose_crate),
        TEST_IN_YARD(a_one_way_lift_that_is_moved_now_and_then_catches_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
