// Faults that other rollback engines have had. One peer wrongly predicts a press, and the other never does.
#include "stage.h"

enum { PRESSED_AT = 3, CORRECTED_AT = 12, END = 20 };

typedef struct peers {
    stage steady, corrected;
    rk_entity trigger, victim;
} peers;

static void fill(peers *both, stage *on) {
    stage_start(on, (rk_sim_desc){.seed = 5});
    both->victim = SPAWN(on, RK_VALUE(Health, .left = 7), RK_VALUE(rk_transform, .position = {4, 2}), RK_VALUE(Diarist),
                         RK_VALUE(Glow, .brightness = 0.5f));
    both->trigger = SPAWN(on, RK_VALUE(Trigger, .target = both->victim));
}

static int play_both(void **state) {
    peers *both = RK_NEW(peers, 1);
    *state = both;
    fill(both, &both->steady);
    fill(both, &both->corrected);
    stage_run(&both->steady, END);

    rk_sim *sim = both->corrected.sim;
    assert_true(rk_sim_set_input(sim, (rk_input_change){PRESSED_AT, 0, 0, 1}, NULL));
    stage_run(&both->corrected, CORRECTED_AT);
    assert_false(rk_world_is_alive(both->corrected.world, both->victim));
    assert_true(rk_sim_set_input(sim, (rk_input_change){PRESSED_AT, 0, 0, 0}, NULL));
    assert_true(rk_sim_rollback(sim, CORRECTED_AT, NULL));
    stage_run(&both->corrected, END - CORRECTED_AT);
    return 0;
}

static int stop_both(void **state) {
    peers *both = *state;
    stage_stop(&both->steady);
    stage_stop(&both->corrected);
    free(both);
    return 0;
}

static void ids_and_their_order_are_the_same_after_rolling_back_across_spawns(void **state) {
    const peers *both = *state;
    const rk_query_desc aged = {.with = RK_TYPES(RK_TYPE(Age))};
    rk_rows expected = rk_query_begin(both->steady.world, &aged);
    rk_rows found = rk_query_begin(both->corrected.world, &aged);

    assert_true(rk_query_next(&expected) && rk_query_next(&found));
    assert_int_equal(found.count, END);
    for (uint32_t row = 0; row < END; row++) {
        assert_true(rk_entity_equal(rk_rows_entity(&found, row), rk_rows_entity(&expected, row)));
    }
    rk_query_end(&expected);
    rk_query_end(&found);
}

static void an_entity_that_a_misprediction_killed_comes_back_whole_with_what_draws_it(void **state) {
    const peers *both = *state;

    assert_int_equal(READ(&both->corrected, both->victim, Health).left, 7);
    assert_float_equal(READ(&both->corrected, both->victim, rk_transform).position.x, 4, 0);
    assert_float_equal(READ(&both->corrected, both->victim, Glow).brightness, 0.5f, 0);
    assert_true(rk_world_has_enabled(both->corrected.world, both->victim, RK_TYPE(Diarist)));
}

static void extra_draws_in_a_misprediction_change_no_later_one(void **state) {
    const peers *both = *state;

    assert_int_equal(READ(&both->corrected, both->trigger, Trigger).last_draw,
                     READ(&both->steady, both->trigger, Trigger).last_draw);
    assert_int_equal(rk_sim_hash(both->corrected.sim), rk_sim_hash(both->steady.sim));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_and_their_order_are_the_same_after_rolling_back_across_spawns),
        cmocka_unit_test(an_entity_that_a_misprediction_killed_comes_back_whole_with_what_draws_it),
        cmocka_unit_test(extra_draws_in_a_misprediction_change_no_later_one),
    };
    return cmocka_run_group_tests(tests, play_both, stop_both);
}
