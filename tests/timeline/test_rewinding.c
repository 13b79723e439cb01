// Rewinding as a part of the game.
#include "quarry_couch.h"

static void a_tick_can_rewind_all_but_the_timeless(void **state) {
    couch *c = *state;
    quarry_start(c, RK_STRINGS("resources.Rules.rewind_ticks=30"), (rk_session_desc){0});
    couch_run(c, 99);

    couch_key(c, RK_KEY_SPACE, true);
    couch_run(c, 1);
    assert_true(quarry_tick(c) == 70 && quarry_tally(c).ticks == 70 && quarry_tally(c).presses == 0);
    assert_true(quarry_memory(c).ticks == 100 && quarry_memory(c).presses == 1);

    // The button is still down, and that is no new press.
    couch_run(c, 50);
    assert_true(quarry_tick(c) == 120 && quarry_memory(c).presses == 1);
}

static void it_goes_no_further_than_its_time_below_the_highest_tick_or_the_scene_s_start(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    couch_run(c, 333);
    rk_game_rewind(c->game, 150);
    couch_run(c, 10);
    rk_game_rewind(c->game, 150);
    assert_int_equal(quarry_tick(c), 133);

    couch_load(c, "next.scene");
    couch_run(c, 10);
    rk_game_rewind(c->game, 150);
    assert_int_equal(quarry_tick(c), 133);
}

static uint64_t play_with_rewinding_bots(couch *c, const char *setting, rk_session_desc session) {
    session.has_bots = true;
    quarry_start(c, RK_STRINGS("resources.Rules.rewind_ticks=45", setting), session);
    couch_run(c, 600);
    assert_true(quarry_memory(c).presses > 3 && quarry_tick(c) < 500);
    return quarry_hash(c);
}

static void its_replay_verifies(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "a.replay");
    const uint64_t hash = play_with_rewinding_bots(c, NULL, (rk_session_desc){.record = path});
    assert_int_equal(quarry_verify(c, path), hash);
}

static void neither_checkpoints_nor_the_budget_nor_a_sync_test_change_it(void **state) {
    couch *c = *state;
    const uint64_t hash = play_with_rewinding_bots(c, NULL, (rk_session_desc){0});
    assert_int_equal(play_with_rewinding_bots(c, "history.checkpoint_interval=3", (rk_session_desc){0}), hash);
    assert_int_equal(play_with_rewinding_bots(c, "history.memory_mb=0", (rk_session_desc){0}), hash);
    assert_int_equal(play_with_rewinding_bots(c, NULL, (rk_session_desc){.sync_test = {3, .chaos = true}}), hash);
    assert_string_equal(couch_problems(c), "");
}

static void it_reaches_as_far_after_a_seek_which_leaves_no_history(void **state) {
    couch *c = *state;
    uint64_t hashes[2];
    for (int seeks = 0; seeks < 2; seeks++) {
        quarry_start(c, NULL, WITH_BOTS);
        couch_run(c, 250);
        if (seeks) {
            rk_timeline_mark(c->game);
            couch_run(c, 400);
            rk_game_seek(c->game, 250);
            rk_game_take_control(c->game);
        }
        rk_game_rewind(c->game, 190);
        assert_int_equal(quarry_tick(c), 60);
        hashes[seeks] = quarry_hash(c);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_held_key_s_rewind_takes_as_long_to_play_back_as_it_did(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, WITH_BOTS);
    couch_run(c, 150);
    couch_key(c, RK_KEY_R, true);
    for (int frame = 0; frame < 10; frame++) {
        couch_frame(c, 40000000);
    }
    couch_key(c, RK_KEY_R, false);
    couch_run(c, 20);
    const uint64_t end = quarry_position(c);

    rk_game_seek(c->game, 150);
    uint32_t ticks = 0;
    for (; quarry_position(c) < end; ticks++) {
        couch_run(c, 1);
    }

    assert_in_range(ticks, 55, 65);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(a_tick_can_rewind_all_but_the_timeless),
        TEST_ON_COUCH(it_goes_no_further_than_its_time_below_the_highest_tick_or_the_scene_s_start),
        TEST_ON_COUCH(its_replay_verifies),
        TEST_ON_COUCH(neither_checkpoints_nor_the_budget_nor_a_sync_test_change_it),
        TEST_ON_COUCH(it_reaches_as_far_after_a_seek_which_leaves_no_history),
        TEST_ON_COUCH(a_held_key_s_rewind_takes_as_long_to_play_back_as_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
