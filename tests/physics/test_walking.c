// Characters among things that stand still.
#include "walkers.h"

static rk_entity add_chain(yard *place, rk_chain chain, bool is_one_way) {
    return SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .is_one_way = is_one_way), RK_VALUE_OF(rk_chain, chain));
}

static rk_entity add_block(yard *place, float left, float top, float width, float height) {
    return SPAWN(place, AT(left + width / 2, top + height / 2), RK_VALUE(rk_collider, .box = {width, height}));
}

static void what_a_hook_asks_for_is_done_in_that_tick(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 0);
    for (uint32_t phase = 0; phase < 8; phase++) {
        yard_tick(place, 8);
        const float before = feet_of(place, walker).x;
        SET(place, walker, Walker, speed, 512);
        yard_tick(place, 1);
        assert_near(feet_of(place, walker).x - before, 1, 1e-4);
        SET(place, walker, Walker, speed, 0);
    }
}

static void a_jump_follows_its_parabola_and_lands_with_one_bump(void **state) {
    yard *place = *state;
    const rk_entity ground = yard_add_ground(place->world);
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 8, 50);
    yard_tick(place, 1);
    SET(place, walker, Walker, bumps, 0);
    SET(place, walker, rk_character, velocity.y, -160);
    yard_run(place, 0.5);
    assert_near(feet_of(place, walker).y, -160 * 160 / (2 * GRAVITY), 0.1);
    assert_false(CHARACTER(place, walker).is_on_ground);
    yard_run(place, 0.6);
    const Walker after = GET(place, walker, Walker);
    assert_int_equal(after.bumps, 1);
    assert_near(after.bump_speed, 160, 1);
    assert_true(rk_entity_equal(after.bumped, ground) && rk_entity_equal(CHARACTER(place, walker).ground, ground));
    assert_near(feet_of(place, walker).x, 55, 0.2);
    assert_true(CHARACTER(place, walker).velocity.y == 0);
}

static void walls_and_ceilings_stop_it_at_any_speed_and_are_told(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity wall = add_block(place, 1000, -200, 1, 200);
    const rk_entity ceiling = add_block(place, 900, -61, 100, 1);
    assert_true(rk_world_add(place->world, ceiling, RK_VALUE(Ear), NULL));
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 100000);
    yard_tick(place, 20);
    assert_near(feet_of(place, walker).x, 992, 0.1);
    rk_character character = CHARACTER(place, walker);
    assert_true(character.is_on_wall && character.wall_normal.x == -1 && character.velocity.x == 0);
    assert_true(rk_entity_equal(character.wall, wall));

    SET(place, walker, Walker, speed, 100);
    SET(place, walker, rk_character, velocity.y, -50000);
    yard_tick(place, 1);
    character = CHARACTER(place, walker);
    assert_true(character.is_on_ceiling && character.velocity.y == 0);
    assert_near(feet_of(place, walker).y, -28, 0.1);
    assert_true(rk_entity_equal(GET(place, ceiling, Ear).other, walker) && GET(place, ceiling, Ear).normal.y == -1);
    yard_run(place, 0.25);
    assert_near(feet_of(place, walker).y, -28 + GRAVITY / 32, 0.2);
}

static void seams_between_boxes_catch_nothing(void **state) {
    yard *place = *state;
    for (int i = -2; i < 40; i++) {
        add_block(place, 16 * (float)i, 0, 16, 16);
        add_block(place, -32, -16 * (float)i, 16, 16);
    }
    for (size_t i = 0; i < RK_COUNT(roundings); i++) {
        const rk_entity walker = add_walker(place, (rk_vec2){0}, roundings[i], 256);
        SET(place, walker, rk_character, step_height, 0);
        keep_to_the_ground(place, walker, 2);
        assert_near(feet_of(place, walker).x, 512, 0.01);
        assert_int_equal(GET(place, walker, Walker).bumps, 1);

        SET(place, walker, rk_transform, position, (rk_vec2){-7, -500});
        SET(place, walker, Walker, speed, -100);
        yard_run(place, 1);
        assert_near(yard_position(place, walker).y, -500 + GRAVITY / 2, 1);
        remove_entity(place, walker);
    }
}

static void hills_are_walked_at_one_speed_without_leaving_the_ground(void **state) {
    yard *place = *state;
    add_chain(place, (rk_chain){.points = {{{-900, 0}, {0, 0}, {80, -60}, {160, 0}, {260, 100}, {2000, 100}}, 6}},
              false);
    for (size_t i = 0; i < 2 * RK_COUNT(roundings); i++) {
        const float speed = i < RK_COUNT(roundings) ? 100 : 3000;
        const rk_entity walker = add_walker(place, (rk_vec2){-100, 0}, roundings[i % 2], speed);
        keep_to_the_ground(place, walker, 600 / speed);
        assert_near(feet_of(place, walker).x, 600 - 100 - (100 + 100 + 100 * sqrt(2)) + 260, speed < 200 ? 3 : 12);
        SET(place, walker, Walker, speed, -speed);
        keep_to_the_ground(place, walker, 600 / speed);
        assert_near(feet_of(place, walker).y, 0, 0.1);
        remove_entity(place, walker);
    }
}

static void it_stands_exactly_still_on_a_slope(void **state) {
    yard *place = *state;
    add_chain(place, (rk_chain){.points = {{{-100, 100}, {100, -100}}, 2}}, false);
    for (size_t i = 0; i < RK_COUNT(roundings); i++) {
        const rk_entity walker = add_walker(place, (rk_vec2){0, -30}, roundings[i], 0);
        yard_run(place, 0.5);
        const rk_vec2 landed = feet_of(place, walker);
        keep_to_the_ground(place, walker, 1);
        assert_near(landed.x, 0, 0.01);
        assert_true(feet_of(place, walker).x == landed.x && feet_of(place, walker).y == landed.y);
        remove_entity(place, walker);
    }
}

static void a_steep_slope_cannot_be_climbed_or_clung_to(void **state) {
    yard *place = *state;
    add_chain(place, (rk_chain){.points = {{{-900, 0}, {0, 0}, {200, -300}}, 3}}, false);
    for (size_t i = 0; i < RK_COUNT(roundings); i++) {
        const rk_entity walker = add_walker(place, (rk_vec2){-30, 0}, roundings[i], 200);
        keep_to_the_ground(place, walker, 1);
        assert_true(CHARACTER(place, walker).is_on_wall);
        assert_near(feet_of(place, walker).y, 0, 0.1);
        SET(place, walker, rk_transform, position, (rk_vec2){80, -160});
        yard_run(place, 1.3);
        assert_near(feet_of(place, walker).y, 0, 0.1);
        remove_entity(place, walker);
    }
}

static void a_gully_between_two_steep_slopes_is_ground(void **state) {
    yard *place = *state;
    add_chain(place, (rk_chain){.points = {{{-100, -300}, {0, 0}, {100, -300}}, 3}}, false);
    for (size_t i = 0; i < RK_COUNT(roundings); i++) {
        const rk_entity walker = add_walker(place, (rk_vec2){10, -100}, roundings[i], 0);
        yard_run(place, 1);
        keep_to_the_ground(place, walker, 0.2);
        assert_near(feet_of(place, walker).x, 0, 0.2);
        remove_entity(place, walker);
    }
}

static void stairs_are_walked_up_and_down_but_a_higher_step_is_a_wall(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    for (int i = 1; i <= 4; i++) {
        add_block(place, 20 * (float)i, -8 * (float)i, 200, 8);
    }
    add_block(place, 120, -41, 20, 9);
    const float speeds[] = {10, 100, 900};
    for (size_t i = 0; i < 2 * RK_COUNT(speeds); i++) {
        const float speed = speeds[i / 2];
        const rk_entity walker = add_walker(place, (rk_vec2){0}, roundings[i % 2], speed);
        keep_to_the_ground(place, walker, 160 / speed);
        assert_near(feet_of(place, walker).x, 112, 0.1);
        assert_near(feet_of(place, walker).y, -32, 0.1);
        SET(place, walker, Walker, speed, -speed);
        keep_to_the_ground(place, walker, 160 / speed);
        assert_near(feet_of(place, walker).y, 0, 0.1);
        remove_entity(place, walker);
    }
}

static void it_walks_off_a_ledge_that_is_higher_than_it_snaps(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    add_block(place, -50, -40, 50, 40);
    for (size_t i = 0; i < RK_COUNT(roundings); i++) {
        const rk_entity walker = add_walker(place, (rk_vec2){-10, -40}, roundings[i], 100);
        yard_run(place, 0.3);
        assert_false(CHARACTER(place, walker).is_on_ground);
        assert_true(feet_of(place, walker).y < -28);
        remove_entity(place, walker);
    }
}

static void one_way_ground_is_jumped_through_stood_on_and_dropped_through(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    SPAWN(place, AT(0, -36), RK_VALUE(rk_collider, .box = {100, 8}, .is_one_way = true));
    add_chain(place, (rk_chain){.points = {{{150, -40}, {250, -40}}, 2}}, true);
    for (size_t i = 0; i < 2 * RK_COUNT(roundings); i++) {
        const rk_entity walker = add_walker(place, (rk_vec2){i < 2 ? 0 : 200, 0}, roundings[i % 2], 0);
        SET(place, walker, rk_character, velocity.y, -140);
        yard_run(place, 1);
        assert_near(feet_of(place, walker).y, 0, 0.1);
        SET(place, walker, rk_character, velocity.y, -200);
        yard_run(place, 1.2);
        assert_near(feet_of(place, walker).y, -40, 0.1);
        SET(place, walker, rk_character, drops_through, true);
        yard_run(place, 0.6);
        assert_near(feet_of(place, walker).y, 0, 0.1);
        assert_false(CHARACTER(place, walker).drops_through);
        remove_entity(place, walker);
    }
}

// The known fault: walking up a one-way slope dropped the player through it, while walking down worked.
static void a_one_way_slope_bears_it_both_up_and_down(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    add_chain(place, (rk_chain){.points = {{{0, 0}, {50, -25}, {100, -75}, {300, -75}}, 4}}, true);
    for (size_t i = 0; i < 2 * RK_COUNT(roundings); i++) {
        const float speed = i < 2 ? 60 : 1200;
        const rk_entity walker = add_walker(place, (rk_vec2){-30, 0}, roundings[i % 2], speed);
        keep_to_the_ground(place, walker, 240 / speed);
        assert_near(feet_of(place, walker).y, -75, 0.1);
        SET(place, walker, Walker, speed, -speed);
        keep_to_the_ground(place, walker, 260 / speed);
        assert_true(feet_of(place, walker).x < -20);

        SET(place, walker, rk_transform, position, (rk_vec2){150, -16.08f});
        keep_to_the_ground(place, walker, 200 / speed);
        assert_true(feet_of(place, walker).x < -40);
        remove_entity(place, walker);
    }
}

static void seen_from_above_it_slides_along_walls_and_rests_in_corners(void **state) {
    yard *place = *state;
    add_block(place, 50, -500, 10, 1000);
    add_chain(place, (rk_chain){.points = {{{-100, 50}, {100, 250}}, 2}}, false);
    const rk_entity walker =
        SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .radius = 10),
              RK_VALUE(rk_character, .is_top_down = true, .velocity = {100, 100}), RK_VALUE(Walker, .speed = 100));
    yard_run(place, 1);
    assert_near(yard_position(place, walker).x, 40, 0.1);
    assert_near(yard_position(place, walker).y, 100, 0.01);
    assert_true(CHARACTER(place, walker).is_on_wall && !CHARACTER(place, walker).is_on_ground);
    yard_run(place, 1);
    const rk_vec2 cornered = yard_position(place, walker);
    assert_near(cornered.y, 190 - 10 * sqrt(2), 0.2);
    yard_run(place, 0.2);
    assert_true(rk_vec2_distance(yard_position(place, walker), cornered) == 0);
}

static void up_may_point_anywhere(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){-192, 256});
    add_chain(place, (rk_chain){.points = {{{-400, -300}, {400, 300}}, 2}}, false);
    const rk_entity walker = SPAWN(place, AT(6, -8), RK_VALUE(rk_collider, .radius = 10),
                                   RK_VALUE(rk_character, .up = {3, -4}, .velocity = {80, 60}));
    keep_to_the_ground(place, walker, 1);
    assert_near(yard_position(place, walker).x, 86, 0.1);
}

static void one_that_starts_in_the_floor_comes_out_on_top(void **state) {
    yard *place = *state;
    for (int i = -4; i < 4; i++) {
        add_block(place, 32 * (float)i, 0, 32, 32);
    }
    const rk_entity walker = add_walker(place, (rk_vec2){5, 10}, 0, 0);
    yard_tick(place, 4);
    assert_near(feet_of(place, walker).y, 0, 0.1);
    assert_true(CHARACTER(place, walker).is_on_ground && !CHARACTER(place, walker).is_crushed);
}

static void it_enters_triggers_touches_spikes_and_passes_ignored_layers(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, ignored_layers[0], 1u << 3);
    yard_add_ground(place->world);
    SPAWN(place, AT(40, -10), RK_VALUE(rk_collider, .radius = 4, .is_trigger = true));
    SPAWN(place, AT(80, -20), RK_VALUE(rk_collider, .box = {10, 40}, .layer = 3));
    add_block(place, 120, -50, 10, 50);
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 200);
    assert_true(rk_world_add(place->world, walker, RK_VALUE(Ear), NULL));
    yard_run(place, 1);
    assert_string_equal(yard_take_said(place), "4: touched 0\n4: entered 1\n4: left 1\n4: touched 3\n");
}

static void a_wild_velocity_names_it_and_goes_no_further(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity walker = add_walker(place, (rk_vec2){0}, 0, 0);
    SET(place, walker, rk_character, velocity.y, NAN);
    SET(place, walker, rk_character, up.x, NAN);
    SET(place, walker, rk_character, step_height, INFINITY);
    SET(place, walker, rk_character, ground_normal.x, NAN);
    SET(place, walker, rk_character, is_on_ground, true);
    keep_to_the_ground(place, walker, 0.1);
    assert_non_null(strstr(yard_take_said(place), "1: its velocity"));
    assert_near(feet_of(place, walker).y, 0, 0.1);
}

static void sliding_down_an_overhang_is_one_bump(void **state) {
    yard *place = *state;
    add_chain(place, (rk_chain){.points = {{{300, 600}, {0, -50}}, 2}}, false);
    const rk_entity walker = add_walker(place, (rk_vec2){-20, 0}, 0, 200);
    yard_run(place, 0.9);
    assert_true(CHARACTER(place, walker).is_on_wall);
    assert_int_equal(GET(place, walker, Walker).bumps, 1);
    SET(place, walker, Walker, speed, 0);
    yard_tick(place, 1);
    assert_false(CHARACTER(place, walker).is_on_wall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(what_a_hook_asks_for_is_done_in_that_tick),
        TEST_IN_YARD(a_jump_follows_its_parabola_and_lands_with_one_bump),
        TEST_IN_YARD(walls_and_ceilings_stop_it_at_any_speed_and_are_told),
        TEST_IN_YARD(seams_between_boxes_catch_nothing),
        TEST_IN_YARD(hills_are_walked_at_one_speed_without_leaving_the_ground),
        TEST_IN_YARD(it_stands_exactly_still_on_a_slope),
        TEST_IN_YARD(a_steep_slope_cannot_be_climbed_or_clung_to),
        TEST_IN_YARD(a_gully_between_two_steep_slopes_is_ground),
        TEST_IN_YARD(stairs_are_walked_up_and_down_but_a_higher_step_is_a_wall),
        TEST_IN_YARD(it_walks_off_a_ledge_that_is_higher_than_it_snaps),
        TEST_IN_YARD(one_way_ground_is_jumped_through_stood_on_and_dropped_through),
        TEST_IN_YARD(a_one_way_slope_bears_it_both_up_and_down),
        TEST_IN_YARD(seen_from_above_it_slides_along_walls_and_rests_in_corners),
        TEST_IN_YARD(up_may_point_anywhere),
        TEST_IN_YARD(one_that_starts_in_the_floor_comes_out_on_top),
        TEST_IN_YARD(it_enters_triggers_touches_spikes_and_passes_ignored_layers),
        TEST_IN_YARD(a_wild_velocity_names_it_and_goes_no_further),
        TEST_IN_YARD(sliding_down_an_overhang_is_one_bump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
