#include "yard.h"

#define CRATE RK_VALUE(rk_collider, .box = {32, 32})

static void a_landing_tells_both_sides_once_with_its_place_and_force(void **state) {
    yard *place = *state;
    const rk_entity ground = yard_add_ground(place->world);
    assert_true(rk_world_add(place->world, ground, RK_VALUE(Ear), NULL));
    const rk_entity crate = SPAWN(place, AT(50, -56), RK_VALUE(rk_body, .never_sleeps = true), CRATE, RK_VALUE(Ear));
    yard_run(place, 1.5);
    assert_string_equal(yard_take_said(place), "0: touched 1\n1: touched 0\n");
    const Ear ear = GET(place, crate, Ear);
    assert_near(ear.point.x, 50, 0.01);
    assert_near(ear.point.y, 0, 1.5);
    assert_near(ear.normal.y, -1, 1e-6);
    assert_near(GET(place, ground, Ear).normal.y, 1, 1e-6);
    assert_near(ear.speed, 160, 5);
    assert_near(ear.impulse, GRAVITY / 64, 0.01);
    assert_in_range(ear.contact_stays, 62, 64);

    SET(place, crate, rk_body, velocity.y, -200);
    yard_run(place, 0.1);
    assert_string_equal(yard_take_said(place), "0: parted from 1\n1: parted from 0\n");
}

static void a_contact_lasts_through_sleep_and_ends_when_the_other_goes(void **state) {
    yard *place = *state;
    const rk_entity ground = yard_add_ground(place->world);
    const rk_entity crate = SPAWN(place, AT(0, -16), RK_VALUE(rk_body), CRATE, RK_VALUE(Ear));
    yard_run(place, 1);
    assert_true(yard_is_asleep(place, crate));
    const uint32_t stays = GET(place, crate, Ear).contact_stays;
    yard_run(place, 1);
    assert_int_equal(GET(place, crate, Ear).contact_stays, stays);
    SET(place, crate, rk_body, velocity.x, 20);
    yard_run(place, 1);
    assert_string_equal(yard_take_said(place), "1: touched 0\n");
    assert_true(yard_is_asleep(place, crate) && GET(place, crate, Ear).contact_stays > stays);
    assert_true(rk_world_despawn(place->world, ground, NULL));
    yard_tick(place, 8);
    assert_string_equal(yard_take_said(place), "1: parted from 0\n");
}

static void the_pieces_of_a_collider_make_one_contact_that_outlasts_a_change_of_shape(void **state) {
    yard *place = *state;
    const rk_chain floor = {.points = {{{-100, 0}, {0, 0}, {40, 0}, {80, 0}, {900, 0}}, 5}};
    SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .friction = 0), RK_VALUE_OF(rk_chain, floor));
    const rk_entity crate = SPAWN(place, AT(-50, -16), RK_VALUE(rk_body, .velocity = {100, 0}), CRATE, RK_VALUE(Ear));
    yard_run(place, 1);
    SET(place, crate, rk_collider, box.x, 60);
    yard_run(place, 1);
    assert_string_equal(yard_take_said(place), "1: touched 0\n");
}

static void a_childs_collider_tells_itself_and_its_body(void **state) {
    yard *place = *state;
    const rk_entity ground = SPAWN(place, AT(0, 16), RK_VALUE(rk_collider, .box = {400, 32}), RK_VALUE(Ear));
    const rk_entity body = SPAWN(place, AT(0, -40), RK_VALUE(rk_body), RK_VALUE(Ear));
    const rk_entity foot = SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = body, .position = {0, 20}),
                                 RK_VALUE(rk_collider, .radius = 8), RK_VALUE(Ear));
    yard_run(place, 1);
    assert_string_equal(yard_take_said(place), "0: touched 1\n2: touched 0\n1: touched 0\n");
    assert_true(rk_entity_equal(GET(place, body, Ear).collider, foot));
    assert_true(rk_entity_equal(GET(place, ground, Ear).other, body));
}

static void a_trigger_reports_what_passes_and_stops_nothing(void **state) {
    yard *place = *state;
    const rk_entity zone =
        SPAWN(place, AT(0, 100), RK_VALUE(rk_collider, .box = {100, 40}, .is_trigger = true), RK_VALUE(Ear));
    SPAWN(place, AT(40, 100), CRATE);
    const rk_entity stone = SPAWN(place, AT(0, 0), RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 5));
    yard_run(place, 1);
    assert_string_equal(yard_take_said(place), "0: entered 2\n0: left 2\n");
    assert_in_range(GET(place, zone, Ear).trigger_stays, 11, 13);
    assert_near(yard_velocity(place, stone).y, GRAVITY, 0.01);
}

static void a_trigger_finds_a_sleeper_and_does_not_wake_it(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity crate = SPAWN(place, AT(0, -16), RK_VALUE(rk_body), CRATE);
    yard_run(place, 1);
    const rk_entity zone =
        SPAWN(place, AT(0, -16), RK_VALUE(rk_collider, .radius = 30, .is_trigger = true), RK_VALUE(Ear));
    yard_run(place, 0.25);
    assert_string_equal(yard_take_said(place), "2: entered 1\n");
    assert_int_equal(GET(place, zone, Ear).trigger_stays, 15);
    SET(place, zone, rk_transform, position.x, 47);
    yard_tick(place, 8);
    assert_string_equal(yard_take_said(place), "2: left 1\n");
    assert_true(yard_is_asleep(place, crate));
}

static void what_crosses_a_trigger_within_a_step_enters_and_leaves_it(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    SPAWN(place, AT(130, 0), RK_VALUE(rk_collider, .box = {2, 20}, .is_trigger = true), RK_VALUE(Ear));
    SPAWN(place, AT(0, 0), RK_VALUE(rk_body, .velocity = {6400, 0}), RK_VALUE(rk_collider, .radius = 2));
    SPAWN(place, AT(330, 100), RK_VALUE(rk_collider, .box = {2, 20}));
    SPAWN(place, AT(0, 100), RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .velocity = {6400, 0}),
          RK_VALUE(rk_collider, .radius = 2, .is_trigger = true), RK_VALUE(Ear));
    yard_run(place, 0.25);
    assert_string_equal(yard_take_said(place), "0: entered 1\n0: left 1\n3: entered 2\n3: left 2\n");
}

static void events_come_in_the_order_of_ids_with_exits_first(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, gravity, (rk_vec2){0});
    const rk_entity zone =
        SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .box = {100, 100}, .is_trigger = true), RK_VALUE(Ear));
    const float places[] = {230, -30, 170, 30, 200};
    for (size_t i = 0; i < RK_COUNT(places); i++) {
        SPAWN(place, AT(places[i], 0), RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 5));
    }
    yard_tick(place, 8);
    yard_take_said(place);
    SET(place, zone, rk_transform, position.x, 200);
    yard_tick(place, 8);
    assert_string_equal(yard_take_said(place), "0: left 2\n0: left 4\n0: entered 1\n0: entered 3\n0: entered 5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_landing_tells_both_sides_once_with_its_place_and_force),
        TEST_IN_YARD(a_contact_lasts_through_sleep_and_ends_when_the_other_goes),
        TEST_IN_YARD(the_pieces_of_a_collider_make_one_contact_that_outlasts_a_change_of_shape),
        TEST_IN_YARD(a_childs_collider_tells_itself_and_its_body),
        TEST_IN_YARD(a_trigger_reports_what_passes_and_stops_nothing),
        TEST_IN_YARD(a_trigger_finds_a_sleeper_and_does_not_wake_it),
        TEST_IN_YARD(what_crosses_a_trigger_within_a_step_enters_and_leaves_it),
        TEST_IN_YARD(events_come_in_the_order_of_ids_with_exits_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
