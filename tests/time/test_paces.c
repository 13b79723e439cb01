#include "timed_game.h"

#define MISSED(game, entity) (rk_sim_now((game)->sim) - GET(game, entity, Walker).runs)
#define HAS_PACE(game, entity) rk_world_has((game)->world, entity, RK_TYPE(rk_pace))

static void assert_pace(timed_game *game, rk_entity entity, float pace) {
    assert_true(rk_world_pace(game->world, entity) == pace);
    assert_true(GET(game, entity, Walker).dt == 1.0f / (float)game->rate * pace);
}

static void a_freeze_counts_from_the_next_tick_for_its_time_and_then_comes_off(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Walker));
    const rk_entity other = SPAWN(game, RK_VALUE(Walker));
    ORDER(game, DEED_FREEZE, .target = entity, .seconds = 0.5f);
    timed_tick(game, 1);
    assert_int_equal(MISSED(game, entity), 0);
    timed_run(game, 0.5);
    assert_true(GET(game, entity, Walker).runs == 1 && rk_world_pace(game->world, entity) == 0);
    timed_tick(game, 1);
    assert_false(HAS_PACE(game, entity));

    const Walker walker = GET(game, entity, Walker);
    assert_true(walker.runs == 2 && walker.real_runs == rk_sim_now(game->sim) && MISSED(game, other) == 0);
    assert_true(walker.lived.seconds == 2.0f / (float)game->rate);
}

static void a_shorter_freeze_leaves_a_longer_and_zero_ends_even_an_endless_one(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Walker));
    ORDER(game, DEED_FREEZE, .target = entity, .seconds = 0.5f);
    ORDER(game, DEED_FREEZE, .target = entity, .seconds = 0.1f);
    timed_run(game, 1);
    assert_int_equal(MISSED(game, entity), timed_ticks(game, 0.5));
    ORDER(game, DEED_FREEZE, .target = entity, .seconds = RK_FOREVER);
    timed_run(game, 2);
    ORDER(game, DEED_FREEZE, .target = entity, .seconds = 0);
    timed_run(game, 1);
    assert_int_equal(MISSED(game, entity), timed_ticks(game, 2.5));
}

static void scales_multiply_and_a_hit_stop_does_not_cancel_a_slow(void **state) {
    timed_game *game = *state;
    const rk_entity plain = SPAWN(game, RK_VALUE(Walker));
    const rk_entity enemy = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Enemy));
    const rk_entity bat = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Enemy), RK_VALUE(Flier));
    ORDER(game, DEED_SLOW_WORLD, .number = 0.5f, .seconds = RK_FOREVER);
    ORDER(game, DEED_SLOW_ENEMIES, .number = 0.25f, .seconds = RK_FOREVER);
    ORDER(game, DEED_SLOW_FLIERS, .number = 3, .seconds = RK_FOREVER);
    ORDER(game, DEED_SLOW, .target = bat, .number = 0.125f, .seconds = RK_FOREVER);
    ORDER(game, DEED_FREEZE, .target = bat, .seconds = 0.1f);
    timed_run(game, 1);
    assert_pace(game, plain, 0.5f);
    assert_pace(game, enemy, 0.125f);
    assert_pace(game, bat, 0.125f * 3 * 0.125f);
    assert_true(rk_world_pace(game->world, (rk_entity){0}) == 0.5f);

    const float before = GET(game, enemy, Walker).lived.seconds;
    timed_run(game, 2);
    assert_float_equal(GET(game, enemy, Walker).lived.seconds - before, 0.25f, 1e-6f);
    ORDER(game, DEED_SLOW_ENEMIES, .number = 0.25f, .seconds = 0);
    timed_tick(game, 2);
    assert_pace(game, bat, 0.5f * 3 * 0.125f);
}

static void the_worlds_seconds_are_real_and_the_others_are_the_worlds(void **state) {
    timed_game *game = *state;
    const rk_entity plain = SPAWN(game, RK_VALUE(Walker));
    const rk_entity frozen = SPAWN(game, RK_VALUE(Walker));
    const rk_entity enemy = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Enemy));
    ORDER(game, DEED_SLOW_WORLD, .number = 0.5f, .seconds = 2);
    ORDER(game, DEED_FREEZE_WORLD, .seconds = 0.25f);
    ORDER(game, DEED_FREEZE, .target = frozen, .seconds = 0.25f);
    ORDER(game, DEED_FREEZE_ENEMIES, .seconds = 0.5f);
    timed_run(game, 2);
    timed_tick(game, 1);
    assert_pace(game, plain, 0.5f);
    timed_tick(game, 1);
    assert_pace(game, plain, 1);
    assert_int_equal(MISSED(game, plain), timed_ticks(game, 0.25));
    assert_int_equal(MISSED(game, frozen), timed_ticks(game, 0.75));
    assert_int_equal(MISSED(game, enemy), timed_ticks(game, 1.25));
}

static void descendants_share_a_pace_for_as_long_as_they_hang_from_it(void **state) {
    timed_game *game = *state;
    const rk_entity root = SPAWN(game, RK_VALUE(Walker));
    const rk_entity child = SPAWN(game, RK_VALUE(Walker), RK_VALUE(rk_parent, .entity = root));
    const rk_entity leaf = SPAWN(game, RK_VALUE(Walker), RK_VALUE(rk_parent, .entity = child));
    ORDER(game, DEED_FREEZE, .target = root, .seconds = 0.25f);
    ORDER(game, DEED_SLOW, .target = root, .number = 0.5f, .seconds = 1);
    ORDER(game, DEED_SLOW, .target = child, .number = 0.25f, .seconds = 1);
    timed_run(game, 0.5);
    assert_int_equal(MISSED(game, leaf), timed_ticks(game, 0.25));
    assert_pace(game, root, 0.5f);
    assert_pace(game, leaf, 0.125f);
    assert_true(rk_world_remove(game->world, leaf, RK_TYPE(rk_parent), NULL));
    timed_tick(game, 1);
    assert_false(HAS_PACE(game, leaf));
    timed_run(game, 0.75);
    assert_false(HAS_PACE(game, root) || HAS_PACE(game, child));
}

static void a_census_meets_the_frozen_with_no_time_unless_the_world_is_frozen(void **state) {
    timed_game *game = *state;
    const rk_entity frozen = SPAWN(game, RK_VALUE(Walker));
    SPAWN(game, RK_VALUE(Walker), RK_VALUE(Enemy));
    ORDER(game, DEED_FREEZE, .target = frozen, .seconds = RK_FOREVER);
    ORDER(game, DEED_FREEZE_ENEMIES, .seconds = RK_FOREVER);
    timed_tick(game, 9);
    ORDER(game, DEED_FREEZE_WORLD, .seconds = RK_FOREVER);
    timed_tick(game, 10);
    assert_true(ROUND(game).counted == 20 && ROUND(game).counted_dt == 2.0f / (float)game->rate);
}

static void a_pausing_behaviour_stops_the_world_but_not_real_time(void **state) {
    timed_game *game = *state;
    const rk_entity walker = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Clerk), RK_VALUE(Gun));
    const rk_entity menu = SPAWN(game, RK_VALUE(Menu));
    timed_run(game, 0.5);
    assert_true(GET(game, walker, Walker).runs == 0 && ROUND(game).played.seconds == 0);
    assert_true(GET(game, walker, Clerk).worked.seconds == 0.5f && GET(game, menu, Menu).open.seconds == 0.5f);
    assert_int_equal(timed_pages_written_by_a_tick(game, RK_TYPE(Gun)), 0);

    const rk_type *const switches[] = {RK_TYPE(rk_inactive), &RK_TYPE(Menu)->badges[RK_BADGE_DISABLED]};
    for (uint32_t i = 0; i < RK_COUNT(switches); i++) {
        assert_true(rk_world_add(game->world, menu, (rk_value){switches[i]}, NULL));
        timed_tick(game, 1);
        assert_true(rk_world_remove(game->world, menu, switches[i], NULL));
        timed_tick(game, 1);
        assert_int_equal(GET(game, walker, Walker).runs, i + 1);
    }
}

static void hooks_that_run_by_time_follow_the_pace_and_events_still_arrive(void **state) {
    timed_game *game = *state;
    const rk_entity frozen = SPAWN(game, RK_VALUE(Sentry));
    const rk_entity slowed = SPAWN(game, RK_VALUE(Sentry));
    const rk_entity enemy = SPAWN(game, RK_VALUE(Sentry), RK_VALUE(Enemy));
    const rk_entity plain = SPAWN(game, RK_VALUE(Sentry), RK_VALUE(Flier));
    ORDER(game, DEED_FREEZE, .target = frozen, .seconds = RK_FOREVER);
    ORDER(game, DEED_SLOW, .target = slowed, .number = 0.5f, .seconds = RK_FOREVER);
    ORDER(game, DEED_SLOW_ENEMIES, .number = 0.25f, .seconds = RK_FOREVER);
    timed_tick(game, 20);
    ORDER(game, DEED_RING, .target = frozen);
    timed_tick(game, 1);

    const Sentry still = GET(game, frozen, Sentry);
    const float dt = 1.0f / (float)game->rate;
    assert_true(still.ticks == 1 && still.late_ticks == 1 && still.steps == 1 && still.bells == 1);
    assert_true(GET(game, slowed, Sentry).dt == dt / 2 && GET(game, slowed, Sentry).step_dt == dt * 4);
    assert_true(GET(game, enemy, Sentry).dt == dt / 4 && GET(game, plain, Sentry).dt == dt);
}

static void a_delayed_event_waits_in_its_targets_time(void **state) {
    timed_game *game = *state;
    const rk_entity slowed = SPAWN(game, RK_VALUE(Sentry));
    const rk_entity real = SPAWN(game, RK_VALUE(Sentry), RK_VALUE(Clerk));
    ORDER(game, DEED_SLOW_WORLD, .number = 0.5f, .seconds = RK_FOREVER);
    ORDER(game, DEED_FREEZE, .target = slowed, .seconds = 0.25f);
    ORDER(game, DEED_RING_LATER, .target = slowed, .seconds = 60);
    ORDER(game, DEED_RING_LATER, .target = real, .seconds = 60);
    timed_run(game, 121);
    assert_int_equal(GET(game, slowed, Sentry).last_bell, timed_ticks(game, 120.5));
    assert_int_equal(GET(game, real, Sentry).last_bell, timed_ticks(game, 60));
}

static void a_covered_flow_state_goes_on_pausing(void **state) {
    timed_game *game = *state;
    const rk_entity sentry = SPAWN(game, RK_VALUE(Sentry));
    const rk_entity menu = SPAWN(game, RK_VALUE(Menu), RK_VALUE(rk_flow_state));
    timed_tick(game, 3);
    SPAWN(game, RK_VALUE(rk_flow_state, .height = 1));
    timed_tick(game, 3);
    assert_true(GET(game, sentry, Sentry).ticks == 0 && GET(game, menu, Menu).ticks == 3);
}

static void bad_numbers_and_groups_are_reported_and_change_nothing(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Walker));
    const Order orders[] = {{DEED_FREEZE, entity, -1},
                            {DEED_SLOW_WORLD, .seconds = 1, .number = -2},
                            {DEED_FREEZE_RESOURCE, .seconds = 1},
                            {DEED_FREEZE, {77, 1}, 1}};
    for (size_t i = 0; i < RK_COUNT(orders); i++) {
        SPAWN(game, RK_VALUE_OF(Order, orders[i]));
        timed_tick(game, 2);
    }
    assert_contains(game->said.items, "cannot last -1 seconds");
    assert_contains(game->said.items, "cannot run -2 times as fast");
    assert_contains(game->said.items, "Round is no group");
    assert_true(MISSED(game, entity) == 0 && !HAS_PACE(game, entity));
}

static void paces_and_tweens_roll_back(void **state) {
    timed_game *game = *state;
    rk_entity parent = {0};
    for (int i = 0; i < 12; i++) {
        const rk_entity entity = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Gun, .seconds = 0.02f), RK_VALUE(Paint),
                                       RK_VALUE(Sentry), RK_VALUE(rk_transform), RK_VALUE(rk_parent, .entity = parent),
                                       i % 2 == 0 ? RK_VALUE(Enemy) : RK_VALUE(Flier));
        SPAWN(game, RK_VALUE(Imp, .victim = entity));
        parent = i % 3 == 2 ? (rk_entity){0} : entity;
    }
    timed_check_rollback(game, 1);
    assert_in_range(MISSED(game, ((rk_entity){0, 1})), 1, rk_sim_now(game->sim) - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_EACH_RATE(a_freeze_counts_from_the_next_tick_for_its_time_and_then_comes_off),
        TEST_AT_EACH_RATE(a_shorter_freeze_leaves_a_longer_and_zero_ends_even_an_endless_one),
        TEST_AT_EACH_RATE(scales_multiply_and_a_hit_stop_does_not_cancel_a_slow),
        TEST_AT_EACH_RATE(the_worlds_seconds_are_real_and_the_others_are_the_worlds),
        TEST_AT_EACH_RATE(descendants_share_a_pace_for_as_long_as_they_hang_from_it),
        TEST_AT_EACH_RATE(a_census_meets_the_frozen_with_no_time_unless_the_world_is_frozen),
        TEST_AT_EACH_RATE(a_pausing_behaviour_stops_the_world_but_not_real_time),
        TEST_AT_EACH_RATE(hooks_that_run_by_time_follow_the_pace_and_events_still_arrive),
        TEST_AT_EACH_RATE(a_delayed_event_waits_in_its_targets_time),
        TEST_AT_EACH_RATE(a_covered_flow_state_goes_on_pausing),
        TEST_AT_EACH_RATE(bad_numbers_and_groups_are_reported_and_change_nothing),
        TEST_AT_EACH_RATE(paces_and_tweens_roll_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
