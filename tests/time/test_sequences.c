#include "timed_game.h"

static void a_sequence_waits_for_times_and_conditions_while_the_code_after_it_runs(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Director));
    timed_run(game, 1.5);
    Director director = GET(game, entity, Director);
    assert_true(director.marks.count == 2 && !rk_sequence_is_done(&director.waves));
    director.is_cleared = true;
    SET(game, entity, Director, director);
    timed_run(game, 0.5);

    director = GET(game, entity, Director);
    const uint64_t half = timed_ticks(game, 0.5);
    assert_int_equal(director.marks.count, 4);
    assert_memory_equal(director.marks.items, ((const uint64_t[]){0, half, 3 * half, 3 * half + 1}), 4 * sizeof half);
    assert_true(rk_sequence_is_done(&director.waves) && director.runs == 4 * half);
}

static void a_condition_that_already_holds_costs_no_tick(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Director, .is_cleared = true));
    timed_run(game, 1.5);
    assert_int_equal(GET(game, entity, Director).marks.items[2], game->rate);
}

static void a_sequence_restarts_from_inside_and_from_outside(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Director));
    timed_run(game, 0.75);
    Director director = GET(game, entity, Director);
    assert_int_equal(director.blink_count, 3);
    rk_sequence_restart(&director.waves);
    SET(game, entity, Director, director);
    timed_tick(game, 1);
    director = GET(game, entity, Director);
    assert_true(director.wave == 0 && director.marks.count == 3);
}

static void steps_count_from_each_sequences_own_start_and_a_lost_one_ends_it(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Director));
    const rk_entity lost = SPAWN(game, RK_VALUE(Director, .waves.step = 9));
    timed_tick(game, 1);
    assert_true(GET(game, entity, Director).blinks.step == 2 && GET(game, entity, Director).waves.step == 2);
    assert_true(rk_sequence_is_done(&GET(game, lost, Director).waves) && GET(game, lost, Director).marks.count == 0);
}

static void sequences_roll_back(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Director, .is_cleared = true));
    timed_check_rollback(game, 0.75);
    assert_int_equal(GET(game, entity, Director).marks.count, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_EACH_RATE(a_sequence_waits_for_times_and_conditions_while_the_code_after_it_runs),
        TEST_AT_EACH_RATE(a_condition_that_already_holds_costs_no_tick),
        TEST_AT_EACH_RATE(a_sequence_restarts_from_inside_and_from_outside),
        TEST_AT_EACH_RATE(steps_count_from_each_sequences_own_start_and_a_lost_one_ends_it),
        TEST_AT_EACH_RATE(sequences_roll_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
