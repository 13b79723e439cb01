#include "couch.h"

#include <din_module.h>

static void start(couch *c, rk_session_desc session) {
    couch_write(c, "assets/main.scene", "{'entities': [{'components': {'Gun': {}}}]}");
    couch_start(c, &din_module, NULL, session);
}

/// Takes two ticks.
static void fire(couch *c) {
    couch_key(c, RK_KEY_SPACE, true);
    couch_key(c, RK_KEY_SPACE, false);
    couch_run(c, 2);
}

static void offline_an_effect_is_confirmed_in_the_frame_that_delivers_it(void **state) {
    couch *c = *state;
    start(c, (rk_session_desc){0});
    fire(c);
    assert_notes(c, "bang0#1@0 kept#1@0 ");
    couch_key(c, RK_KEY_R, true);
    couch_run(c, 3);
    couch_key(c, RK_KEY_R, false);
    couch_frame(c, 0);
    fire(c);
    assert_notes(c, "bang0#2@0 kept#2@0 ");
}

static void a_sync_test_holds_confirmation_back_and_repeats_nothing(void **state) {
    couch *c = *state;
    start(c, (rk_session_desc){.sync_test = {8, true}});
    fire(c);
    fire(c);
    fire(c);
    assert_notes(c, "bang0#1@0 bang0#2@2 bang0#3@4 ");
    couch_run(c, 6);
    assert_notes(c, "kept#1@0 kept#2@2 ");
    couch_run(c, 100);
    assert_notes(c, "kept#3@4 medal7 ");
    assert_int_equal(couch_stop(c), 0);
}

static void a_change_of_scene_settles_every_effect(void **state) {
    couch *c = *state;
    start(c, (rk_session_desc){.confirmation_lag = 30});
    fire(c);
    fire(c);
    assert_notes(c, "bang0#1@0 bang0#2@2 ");
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){2, 0, 0, 0}, NULL));
    assert_true(rk_sim_rollback(c->sim, 4, NULL));
    couch_load(c, "main.scene");
    assert_notes(c, "cancelled0#2 kept#1@0 ");
    fire(c);
    assert_notes(c, "bang0#3@4 ");
    couch_stop(c);
    assert_notes(c, "kept#3@4 ");
}

static void the_last_tick_of_a_run_loses_nothing(void **state) {
    couch *c = *state;
    start(c, (rk_session_desc){.has_tick_limit = true, .tick_limit = 5, .sync_test = {8}});
    fire(c);
    fire(c);
    couch_take_notes(c);
    fire(c);
    assert_true(rk_game_is_over(c->game));
    assert_notes(c, "kept#1@0 kept#2@2 bang0#3@4 kept#3@4 medal7 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(offline_an_effect_is_confirmed_in_the_frame_that_delivers_it),
        TEST_ON_COUCH(a_sync_test_holds_confirmation_back_and_repeats_nothing),
        TEST_ON_COUCH(a_change_of_scene_settles_every_effect),
        TEST_ON_COUCH(the_last_tick_of_a_run_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
