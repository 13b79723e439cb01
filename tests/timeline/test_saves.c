#include "quarry_couch.h"

#include "base/check.h"
#include "runtime/codes.h"
#include "runtime/options.h"
#include "sim/codes.h"

static void start(couch *c, const char *const *settings, rk_session_desc session) {
    setenv("XDG_DATA_HOME", test_path(c->space, "data"), 1);
    quarry_start(c, settings, session);
    c->game->desc.ignores_user = false;
}

static void assert_loading_is_as_never_stopping(couch *c, const char *const *settings) {
    start(c, settings, WITH_BOTS);
    couch_run(c, 50);
    couch_load(c, "next.scene");
    couch_run(c, 400);
    assert_true(rk_game_save(c->game, "slot", NULL));
    couch_run(c, 300);
    const uint64_t hash = quarry_hash(c);
    assert_true(quarry_memory(c).presses > 3);

    const char *path = test_path(c->space, "a.replay");
    start(c, NULL, (rk_session_desc){.has_bots = true, .record = path});
    c->game->desc.seed = 99;
    couch_run(c, 7);
    assert_true(rk_game_load(c->game, "slot", NULL));
    assert_string_equal(rk_scene_parameter(rk_game_scene(c->game), "path"), "next.scene");
    couch_run(c, 300);

    assert_int_equal(quarry_hash(c), hash);
    assert_int_equal(quarry_verify(c, path), hash);
}

static void loading_and_running_on_is_as_never_stopping(void **state) {
    assert_loading_is_as_never_stopping(*state, RK_STRINGS("history.rewind_seconds=0", "history.rewind_key="));
}

static void rewinds_after_loading_reach_behind_the_save_as_they_would_have(void **state) {
    couch *c = *state;
    const char *const *settings = RK_STRINGS("resources.Rules.rewind_ticks=40");
    start(c, settings, WITH_BOTS);
    couch_run(c, 900);
    assert_true(rk_game_save(c->game, "slot", NULL));
    const uint64_t saved_tick = quarry_tick(c);
    uint64_t hashes[2];
    for (int loads = 0; loads < 2; loads++) {
        if (loads) {
            start(c, settings, WITH_BOTS);
            assert_true(rk_game_load(c->game, "slot", NULL));
        }
        rk_game_rewind(c->game, 1000);
        assert_true(quarry_tick(c) < saved_tick);
        couch_run(c, 300);
        hashes[loads] = quarry_hash(c);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_save_brings_its_own_players(void **state) {
    couch *c = *state;
    start(c, RK_STRINGS("players.seats=3", "players.local=2"), (rk_session_desc){0});
    couch_run(c, 5);
    assert_true(rk_game_save(c->game, "two", NULL));
    start(c, NULL, (rk_session_desc){0});

    assert_true(rk_game_load(c->game, "two", NULL));
    couch_run(c, 5);

    assert_int_equal(rk_game_seat_count(c->game), 3);
    assert_true(rk_game_player_is_local(c->game, 1) && rk_game_player_is_present(c->game, 1));
    assert_false(rk_game_player_is_present(c->game, 2));
}

static void load_from_a_frame(void *user) {
    couch *c = user;
    assert_true(rk_game_load(c->game, "slot", NULL));
    couch_note(c, "%llu", (unsigned long long)quarry_tick(c));
}

static void a_load_from_a_frame_switches_before_the_next_tick(void **state) {
    couch *c = *state;
    start(c, NULL, (rk_session_desc){0});
    couch_run(c, 10);
    assert_true(rk_game_save(c->game, "slot", NULL));
    couch_run(c, 30);

    rk_tasks_post(c->game->tasks, load_from_a_frame, c);
    couch_run(c, 1);

    assert_notes(c, "40 ");
    assert_int_equal(quarry_tick(c), 11);
}

static void any_name_is_kept_inside_the_folder_and_listed(void **state) {
    couch *c = *state;
    start(c, NULL, (rk_session_desc){0});
    const char *const names[] = {"../Zo\xc3\xab's 100%", "nul", "con.save", "slot"};
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        assert_true(rk_game_save(c->game, names[i], NULL));
    }
    rk_error err;
    assert_false(rk_game_save(c->game, "", &err));
    assert_int_equal(err.code, RK_CODE_SAVE_NAME);
    assert_true(rk_game_delete_save(c->game, "slot", NULL) && rk_game_delete_save(c->game, "slot", NULL));

    rk_save_info saves[4];
    assert_int_equal(rk_game_list_saves(c->game, NULL, 0), 3);
    assert_int_equal(rk_game_list_saves(c->game, saves, 4), 3);
    for (size_t i = 0; i < 3; i++) {
        assert_true(rk_is_among(saves[i].name, RK_STRINGS(names[0], names[1], names[2])) && saves[i].saved_at > 0);
        assert_true(rk_game_load(c->game, saves[i].name, NULL));
    }

    // On Windows, nul.save would be the device.
    rk_arena *arena = &c->space->arena;
    const char *data = rk_user_data_folder(arena, c->game->parts->project.name);
    assert_int_equal(rk_path_kind_of(rk_arena_format(arena, "%s/saves/%%6Eul.save", data)), RK_PATH_FILE);
}

static void assert_refused(couch *c, const rk_text *bytes, size_t size, uint32_t code) {
    const char *path = test_path(c->space, "bad.save");
    const uint64_t hash = quarry_hash(c);
    assert_true(rk_write_file(path, bytes->items, size, NULL));
    rk_error err;
    assert_false(rk_timeline_load(c->game, path, &err));
    assert_int_equal(err.code, code);
    assert_int_equal(quarry_hash(c), hash);
}

static void a_bad_save_is_refused_with_its_cause_and_the_game_goes_on(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "good.save");
    start(c, NULL, WITH_BOTS);
    couch_load(c, "next.scene");
    couch_run(c, 20);
    rk_text save = {0};
    rk_text replay = {0};
    assert_true(rk_timeline_save(c->game, path, NULL) && rk_read_file(path, &save, NULL));
    assert_true(rk_game_write_replay(c->game, path, NULL) && rk_read_file(path, &replay, NULL));
    couch_run(c, 20);

    assert_refused(c, &replay, replay.count, RK_CODE_TAPE_FOREIGN);
    assert_refused(c, &save, save.count - 1, RK_CODE_TAPE_CUT_OFF);
    couch_write(c, "assets/next.scene", "{'entities': 3}");
    assert_refused(c, &save, save.count, RK_CODE_SCENE_WRONG_TYPE);
    RK_ASSERT(save.items != NULL);
    save.items[save.count / 2] ^= 1;
    assert_refused(c, &save, save.count, RK_CODE_TAPE_DAMAGED);

    couch_run(c, 1);
    assert_int_equal(quarry_tick(c), 41);
    assert_int_equal(couch_stop(c), 0);
    assert_string_equal(couch_problems(c), "");
    rk_array_free(&save);
    rk_array_free(&replay);
}

static void a_save_that_claims_an_endless_past_opens_without_it(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "a.save");
    start(c, RK_STRINGS("history.rewind_seconds=1"), (rk_session_desc){0});
    couch_run(c, 20);
    assert_true(rk_timeline_save(c->game, path, NULL));
    // Two billion ticks, and a rewind that takes them all back, so that it still ends in its state.
    rk_tape tape;
    assert_true(rk_tape_load(&tape, RK_TAPE_SAVE, path, NULL));
    rk_segment *segment = tape.segments.items[0];
    segment->end += INT32_MAX;
    rk_segment_add_rewind(segment, 20, 0);
    segment->keyframes.items[segment->keyframes.count - 1].position = segment->end;
    assert_true(rk_tape_save(&tape, RK_TAPE_SAVE, rk_tape_start(&tape), rk_tape_end(&tape), path, NULL));
    rk_tape_free(&tape);

    assert_true(rk_timeline_load(c->game, path, NULL));

    assert_int_equal(quarry_position(c), 20);
    couch_run(c, 5);
    rk_game_rewind(c->game, 100);
    assert_int_equal(quarry_tick(c), 20);
}

static void a_tape_that_plays_back_touches_no_save(void **state) {
    couch *c = *state;
    start(c, NULL, WITH_BOTS);
    couch_run(c, 20);
    assert_true(rk_game_save(c->game, "slot", NULL));
    rk_game_seek(c->game, 5);

    rk_error err;
    assert_false(rk_game_save(c->game, "slot", &err));
    assert_int_equal(err.code, RK_CODE_PLAYING_BACK);
    assert_false(rk_game_delete_save(c->game, "slot", NULL) || rk_game_load(c->game, "slot", NULL));

    rk_game_take_control(c->game);
    assert_true(rk_game_load(c->game, "slot", NULL));
    assert_int_equal(quarry_tick(c), 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(loading_and_running_on_is_as_never_stopping),
        TEST_ON_COUCH(rewinds_after_loading_reach_behind_the_save_as_they_would_have),
        TEST_ON_COUCH(a_save_that_claims_an_endless_past_opens_without_it),
        TEST_ON_COUCH(a_save_brings_its_own_players),
        TEST_ON_COUCH(a_load_from_a_frame_switches_before_the_next_tick),
        TEST_ON_COUCH(any_name_is_kept_inside_the_folder_and_listed),
        TEST_ON_COUCH(a_bad_save_is_refused_with_its_cause_and_the_game_goes_on),
        TEST_ON_COUCH(a_tape_that_plays_back_touches_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
