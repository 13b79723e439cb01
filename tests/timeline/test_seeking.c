// Going to any point of a run, and on from there.
#include "quarry_couch.h"

#include "base/hash.h"

static void assert_seeks_find_the_same(couch *c, const quarry_hashes *hashes, uint32_t count) {
    const rk_timeline line = rk_game_timeline(c->game);
    for (uint32_t i = 0; i < count; i++) {
        // Near and far, in both directions.
        const uint64_t bits = rk_hash_combine(7, i);
        const uint64_t near = quarry_position(c) + bits % 40 - 25;
        const uint64_t position = line.first + (i % 2 ? near - line.first : bits) % (line.end - line.first + 1);
        rk_game_seek(c->game, position);
        assert_int_equal(quarry_position(c), position);
        assert_true(hashes->items[position] == 0 || hashes->items[position] == quarry_hash(c));
    }
}

static void a_seek_finds_the_state_that_was_there_across_scenes_and_rewinds(void **state) {
    couch *c = *state;
    quarry_hashes hashes = {0};
    quarry_start(c, NULL, WITH_BOTS);
    quarry_follow(c, 300, &hashes);
    couch_load(c, "next.scene");
    quarry_follow(c, 150, &hashes);
    couch_key(c, RK_KEY_R, true);
    quarry_follow(c, 30, &hashes);
    couch_key(c, RK_KEY_R, false);
    quarry_follow(c, 100, &hashes);
    assert_true(quarry_tick(c) < quarry_position(c) - 50);
    couch_take_notes(c);

    assert_seeks_find_the_same(c, &hashes, 60);

    couch_frame(c, 0);
    assert_notes(c, "");
    assert_string_equal(couch_problems(c), "");
    rk_array_free(&hashes);
}

static void after_a_seek_the_tape_plays_to_its_end_and_then_the_player_does(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    couch_run(c, 10);
    quarry_press(c);
    couch_load(c, "next.scene");
    couch_run(c, 20);
    const uint64_t hash = quarry_hash(c);
    couch_take_notes(c);

    rk_game_seek(c->game, 5);
    assert_true(rk_game_timeline(c->game).is_playing_back);
    assert_false(rk_game_send_command(c->game, 0, RK_VALUE(Gift, .amount = 1)));
    quarry_press(c);
    couch_run(c, 25);
    assert_notes(c, "pressed click ");
    assert_int_equal(quarry_hash(c), hash);

    quarry_press(c);
    assert_false(rk_game_timeline(c->game).is_playing_back);
    assert_int_equal(quarry_tally(c).presses, 1);
}

static void taking_control_replaces_the_rest_of_the_tape_and_of_the_recording(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "a.replay");
    quarry_start(c, NULL, (rk_session_desc){.record = path});
    couch_run(c, 120);
    quarry_press(c);
    couch_load(c, "next.scene");
    couch_run(c, 200);

    rk_game_seek(c->game, 110);
    rk_game_take_control(c->game);
    assert_int_equal(rk_game_timeline(c->game).end, 110);
    rk_game_send_command(c->game, 0, RK_VALUE(Gift, .amount = 4));
    couch_run(c, 30);

    assert_true(quarry_tally(c).presses == 0 && quarry_tally(c).gifts == 4 && quarry_tally(c).ticks == 140);
    const uint64_t hash = quarry_hash(c);
    assert_int_equal(quarry_verify(c, path), hash);
}

static void a_player_can_take_over_a_replay(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "a.replay");
    quarry_start(c, NULL, WITH_BOTS);
    couch_run(c, 200);
    assert_true(rk_game_write_replay(c->game, path, NULL));
    rk_tape tape;
    assert_true(rk_tape_load(&tape, RK_TAPE_RECORDING, path, NULL));
    quarry_start(c, NULL, (rk_session_desc){.replay = &tape});

    rk_game_seek(c->game, 150);
    rk_game_take_control(c->game);
    couch_run(c, 1);
    const uint32_t presses = quarry_tally(c).presses;
    quarry_press(c);
    couch_run(c, 100);

    assert_true(!rk_game_is_over(c->game) && quarry_tally(c).presses == presses + 1);
    assert_int_equal(couch_stop(c), 0);
    rk_tape_free(&tape);
}

static void seek_from_a_frame(void *user) {
    couch *c = user;
    rk_game_seek(c->game, 20);
    rk_game_take_control(c->game);
    couch_note(c, "%llu", (unsigned long long)quarry_position(c));
}

static void a_frame_s_orders_wait_for_the_next_tick_and_keep_their_order(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    couch_run(c, 50);

    rk_tasks_post(c->game->tasks, seek_from_a_frame, c);
    couch_run(c, 1);

    assert_notes(c, "50 ");
    assert_true(quarry_position(c) == 21 && rk_game_timeline(c->game).end == 21);
}

static void a_loop_repeats_its_stretch_until_control_is_taken(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    couch_run(c, 30);
    quarry_press(c);
    couch_run(c, 8);
    couch_take_notes(c);

    rk_game_loop(c->game, 20, 40);
    couch_run(c, 65);
    assert_notes(c, "pressed click pressed click pressed click ");
    assert_int_equal(quarry_position(c), 25);

    rk_game_take_control(c->game);
    couch_run(c, 65);
    assert_true(quarry_position(c) == 90 && quarry_tally(c).presses == 0);
}

static void a_long_run_keeps_to_its_budget_and_what_it_keeps_is_right(void **state) {
    couch *c = *state;
    quarry_hashes hashes = {0};
    const char *path = test_path(c->space, "a.replay");
    quarry_start(c, RK_STRINGS("history.memory_mb=1"), WITH_BOTS);
    // Each edit starts a segment, with a keyframe.
    for (uint32_t round = 0; round < 300; round++) {
        rk_world_set_resource(c->world, RK_VALUE(Memory, .presses = round), NULL);
        quarry_follow(c, 10, &hashes);
        assert_true(rk_game_timeline(c->game).bytes <= 1 << 20);
    }
    const uint64_t hash = quarry_hash(c);
    assert_true(rk_game_timeline(c->game).first > 0 && rk_game_timeline(c->game).first < 2900);
    assert_true(rk_game_write_replay(c->game, path, NULL));

    assert_seeks_find_the_same(c, &hashes, 20);
    assert_int_equal(quarry_verify(c, path), hash);
    rk_array_free(&hashes);
}

/// Fills the budget with edits that change nothing, so that the tape must forget the start of its only segment.
static void run_wastefully(couch *c, uint32_t rounds, int edit_size, quarry_hashes *hashes) {
    const char *edit = rk_arena_format(&c->space->arena, "{%*s}", edit_size, "");
    for (uint32_t round = 0; round < rounds; round++) {
        assert_true(rk_timeline_edit(c->game, edit, &c->problems.report));
        quarry_follow(c, 10, hashes);
        rk_timeline_mark(c->game);
    }
}

static void what_is_left_of_a_segment_still_has_its_commands_and_rewinds(void **state) {
    couch *c = *state;
    quarry_hashes hashes = {0};
    const char *path = test_path(c->space, "a.replay");
    quarry_start(c, RK_STRINGS("history.memory_mb=1", "history.rewind_seconds=1", "resources.Rules.rewind_ticks=15"),
                 WITH_BOTS);
    run_wastefully(c, 150, 10000, &hashes);
    const uint64_t hash = quarry_hash(c);
    assert_true(rk_game_timeline(c->game).first > 0);
    assert_true(rk_game_write_replay(c->game, path, NULL));

    assert_seeks_find_the_same(c, &hashes, 20);
    assert_int_equal(quarry_verify(c, path), hash);
    rk_array_free(&hashes);
}

static void a_full_tape_keeps_what_the_game_may_rewind_to(void **state) {
    couch *c = *state;
    quarry_hashes hashes = {0};
    quarry_start(c, RK_STRINGS("history.memory_mb=1", "history.rewind_seconds=2"), (rk_session_desc){0});
    const uint32_t reach = 2 * c->game->settings.tick_rate;
    run_wastefully(c, reach / 5, 200000, &hashes);
    const uint64_t end = quarry_tick(c);

    rk_game_seek(c->game, 0);

    assert_in_range(quarry_tick(c), 1, end - reach);
    rk_array_free(&hashes);
}

static void with_no_memory_for_it_there_is_no_tape_but_still_a_recording(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "a.replay");
    quarry_start(c, RK_STRINGS("history.memory_mb=0"), (rk_session_desc){.has_bots = true, .record = path});
    couch_run(c, 450);
    const uint64_t hash = quarry_hash(c);

    rk_game_seek(c->game, 100);

    const rk_timeline line = rk_game_timeline(c->game);
    assert_true(line.first == 450 && line.position == 450 && !line.is_playing_back && line.bytes < 4096);
    rk_error err;
    assert_false(rk_game_write_replay(c->game, test_path(c->space, "b.replay"), &err));
    assert_contains(err.message, "history.memory_mb");
    assert_int_equal(quarry_verify(c, path), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(a_seek_finds_the_state_that_was_there_across_scenes_and_rewinds),
        TEST_ON_COUCH(after_a_seek_the_tape_plays_to_its_end_and_then_the_player_does),
        TEST_ON_COUCH(taking_control_replaces_the_rest_of_the_tape_and_of_the_recording),
        TEST_ON_COUCH(a_player_can_take_over_a_replay),
        TEST_ON_COUCH(a_frame_s_orders_wait_for_the_next_tick_and_keep_their_order),
        TEST_ON_COUCH(a_loop_repeats_its_stretch_until_control_is_taken),
        TEST_ON_COUCH(a_long_run_keeps_to_its_budget_and_what_it_keeps_is_right),
        TEST_ON_COUCH(what_is_left_of_a_segment_still_has_its_commands_and_rewinds),
        TEST_ON_COUCH(a_full_tape_keeps_what_the_game_may_rewind_to),
        TEST_ON_COUCH(with_no_memory_for_it_there_is_no_tape_but_still_a_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
