#include "timed_game.h"

static void a_press_stays_recent_for_its_window_and_is_taken_once(void **state) {
    timed_game *game = *state;
    const uint32_t window = timed_ticks(game, 0.25);
    const rk_entity ready = SPAWN(game, RK_VALUE(Buffer));
    const rk_entity in_time = SPAWN(game, RK_VALUE(Buffer, .busy_until = 10 + window));
    const rk_entity late = SPAWN(game, RK_VALUE(Buffer, .busy_until = 11 + window));
    timed_press(game, 10);
    timed_run(game, 1);
    assert_int_equal(GET(game, ready, Buffer).within_ticks, window + 1);
    assert_true(GET(game, ready, Buffer).takes == 1 && GET(game, ready, Buffer).last_take == 10);
    assert_true(GET(game, in_time, Buffer).takes == 1 && GET(game, in_time, Buffer).last_take == 10 + window);
    assert_int_equal(GET(game, late, Buffer).takes, 0);
}

static void a_press_during_a_hit_stop_is_taken_after_it(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Buffer));
    ORDER(game, DEED_FREEZE, .target = entity, .seconds = 0.25f);
    timed_press(game, 3);
    timed_run(game, 1);
    assert_true(GET(game, entity, Buffer).takes == 1);
    assert_int_equal(GET(game, entity, Buffer).last_take, timed_ticks(game, 0.25) + 1);
}

static void a_late_press_is_taken_in_the_rollback(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Buffer));
    timed_press(game, 2);
    timed_tick(game, 12);
    timed_press(game, 6);
    assert_true(rk_sim_rollback(game->sim, 12, NULL));
    assert_true(GET(game, entity, Buffer).takes == 2 && GET(game, entity, Buffer).last_take == 6);
    timed_check_rollback(game, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_EACH_RATE(a_press_stays_recent_for_its_window_and_is_taken_once),
        TEST_AT_EACH_RATE(a_press_during_a_hit_stop_is_taken_after_it),
        TEST_AT_EACH_RATE(a_late_press_is_taken_in_the_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
