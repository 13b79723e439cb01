#include "timed_game.h"

#define assert_trace(game, entity, expected) assert_string_equal(GET(game, entity, Boxer).trace.text, expected)

static void go(timed_game *game, rk_entity entity, Stance stance) {
    Boxer boxer = GET(game, entity, Boxer);
    RK_GO(&boxer.stance, stance);
    assert_true(boxer.stance.state == stance && RK_SECONDS_IN_STATE(&boxer.stance) == 0);
    SET(game, entity, Boxer, boxer);
}

static void each_tick_has_one_during_and_each_change_an_exit_and_an_enter(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Boxer));
    timed_press(game, 2);
    timed_tick(game, 2);
    assert_trace(game, entity, "I");
    timed_run(game, 0.25);
    assert_trace(game, entity, "IiP");
    timed_tick(game, 1);
    assert_trace(game, entity, "IiPpI");
    const Boxer boxer = GET(game, entity, Boxer);
    assert_true(boxer.stays == rk_sim_now(game->sim) && boxer.last_punch_seconds == 0.25f);
    assert_int_equal(rk_world_count(game->world), 2);
}

static void a_first_state_other_than_zero_gets_its_enter_and_no_exit_before_it(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Boxer, .stance.state = PUNCH));
    timed_tick(game, 1);
    assert_trace(game, entity, "P");
}

static void a_go_from_outside_runs_exit_then_enter_and_to_the_same_state_restarts_it(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Boxer, .stance.state = PUNCH));
    timed_run(game, 0.2);
    go(game, entity, PUNCH);
    timed_run(game, 0.25);
    assert_trace(game, entity, "PpP");
    assert_true(RK_SECONDS_IN_STATE(&GET(game, entity, Boxer).stance) == 0.25f);

    // Its enter returns from the function.
    go(game, entity, IDLE);
    go(game, entity, HURT);
    timed_tick(game, 3);
    assert_trace(game, entity, "PpPpH");
}

static void a_ring_of_enters_goes_on_in_the_next_tick(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Boxer, .stance.state = PING));
    timed_tick(game, 3);
    assert_int_equal(GET(game, entity, Boxer).enters, 3 * RK_MAX_ENTERS_PER_RUN);
}

static void an_event_hook_sends_a_behaviour_through_exit_and_enter(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Sentry));
    timed_run(game, 0.2);
    ORDER(game, DEED_RING, .target = entity);
    timed_run(game, 0.2);
    assert_string_equal(GET(game, entity, Sentry).trace.text, "1iH1");
    timed_run(game, 0.2);
    assert_string_equal(GET(game, entity, Sentry).trace.text, "1iH12");
}

static void machines_roll_back(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Boxer));
    timed_check_rollback(game, 0.6);
    assert_contains(GET(game, entity, Boxer).trace.text, "IiPpIiPpIiP");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_EACH_RATE(each_tick_has_one_during_and_each_change_an_exit_and_an_enter),
        TEST_AT_EACH_RATE(a_first_state_other_than_zero_gets_its_enter_and_no_exit_before_it),
        TEST_AT_EACH_RATE(a_go_from_outside_runs_exit_then_enter_and_to_the_same_state_restarts_it),
        TEST_AT_EACH_RATE(a_ring_of_enters_goes_on_in_the_next_tick),
        TEST_AT_EACH_RATE(an_event_hook_sends_a_behaviour_through_exit_and_enter),
        TEST_AT_EACH_RATE(machines_roll_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
