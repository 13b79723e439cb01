#include "sim/tape/tape.h"
#include "wreck.h"
#include <signal.h>

/// Faults once so many jumps have been made. It keeps to the rules of a match.
#define JUMPER(when)                                                                                                   \
    "RK_COMPONENT(Dice) { uint32_t total, jumps; };\n"                                                                 \
    "RK_RESOURCE(Sand, timeless = true) { uint32_t turns; };\n"                                                        \
    "RK_SYSTEM() void roll(Dice *dice, const rk_tick *tick) {\n"                                                       \
    "    dice->jumps += rk_button_pressed(tick, 0, ACTION_JUMP);\n"                                                    \
    "    if (" when ") *(volatile int *)(uintptr_t)dice->total = 1;\n"                                                 \
    "}\n"
#define DIE "system roll, entity 0 \"die\""

typedef struct stretch {
    uint64_t first_tick, end_tick;
} stretch;

static stretch stretch_of(test_space *space, const char *name) {
    rk_tape tape;
    assert_true(rk_tape_load(&tape, RK_TAPE_RECORDING, name[0] == '/' ? name : test_path(space, name), NULL));
    assert_false(tape.is_cut_off);
    const rk_segment *last = rk_tape_segment(&tape, rk_tape_end(&tape).serial);
    const stretch result = {tape.segments.items[0]->first_tick, rk_segment_tick_at(last, last->end)};
    rk_tape_free(&tape);
    return result;
}

static void check_repeats(test_space *space, const char *replay, const char *said) {
    const outcome replayed = RETICK(space, "replay", replay, "--project", "game", "--verify");
    assert_status(replayed, 1);
    assert_lacks(replayed.err, "RK086");
    assert_string_equal(strstr(verdict_in(space, replayed.err), "error"), strstr(verdict_in(space, said), "error"));
}

static void the_replay_of_a_long_run_has_its_last_minute_and_the_recording_has_all(void **state) {
    plant(*state, (fuse){IN_HOOK, 0, 100000});

    const outcome crashed = CRASH(*state, "--record", "all.replay");

    const uint64_t tick = tick_in(verdict_in(*state, crashed.err));
    const stretch kept = stretch_of(*state, replay_in(*state, crashed.err));
    assert_int_equal(kept.end_tick, tick + 1);
    assert_in_range(tick - kept.first_tick, 30 * 512, 91 * 512);
    check_repeats(*state, replay_in(*state, crashed.err), crashed.err);
    assert_int_equal(stretch_of(*state, "all.replay").first_tick, 0);
    assert_int_equal(stretch_of(*state, "all.replay").end_tick, tick + 1);
    check_repeats(*state, "all.replay", crashed.err);
}

static void a_recording_gives_a_replay_even_without_history(void **state) {
    plant(*state, (fuse){IN_HOOK, 0, 40000});

    const outcome crashed = CRASH(*state, "--record", "all.replay", "--no-history");

    assert_contains(verdict_in(*state, crashed.err), "entity 1 \"bomb\"");
    check_repeats(*state, "all.replay", crashed.err);
}

static void ticks_without_input_are_in_the_replay(void **state) {
    need_supervisor();
    write_game(*state, JUMPER("tick->number == 77777"), DICE_ENTITY);

    const outcome crashed = RETICK(*state, "run", "game", "--headless", "--ticks", "100000");

    assert_contains(crashed.err, "at tick 77777, " DIE);
    check_repeats(*state, replay_in(*state, crashed.err), crashed.err);
}

static void a_crash_after_rewinds_that_go_far_back_is_repeated(void **state) {
    need_supervisor();
    write_game(*state,
               JUMPER("false") "RK_SYSTEM(with = Dice) void turn(Sand *sand, const rk_tick *tick, rk_commands *c) {\n"
                               "    if (tick->number == 70000 + sand->turns) {\n"
                               "        sand->turns++;\n"
                               "        rk_request_rewind(c, 50000);\n"
                               "    }\n"
                               "    if (sand->turns == 3 && tick->number == 21000) *(volatile int *)tick->number = 1;\n"
                               "}\n",
               DICE_ENTITY);

    const outcome crashed = CRASH(*state, "--set", "history.rewind_seconds=100");

    assert_contains(crashed.err, "at tick 21000, system turn, entity 0");
    check_repeats(*state, replay_in(*state, crashed.err), crashed.err);
}

static void a_crash_of_new_code_on_an_old_recording_is_repeated(void **state) {
    need_supervisor();
    write_game(*state, JUMPER("false"), DICE_ENTITY);
    assert_status(RETICK(*state, "run", "game", "--headless", "--bots", "1", "--ticks", "40000", "--record", "old"), 0);
    // No keyframe of the recording has what this counts.
    write_game(*state, JUMPER("tick->number > 31000 && ++dice->total == 5000"), DICE_ENTITY);

    const outcome crashed = RETICK(*state, "replay", "old", "--project", "game", "--headless");

    assert_contains(crashed.err, "at tick 36000, " DIE);
    const outcome again = RETICK(*state, "replay", replay_in(*state, crashed.err), "--project", "game", "--headless");
    assert_contains(again.err, "at tick 36000, " DIE);
}

static void a_crash_in_the_first_tick_of_a_later_scene_is_repeated(void **state) {
    need_supervisor();
    write_game(*state,
               JUMPER("dice->total == 7") "RK_SYSTEM(with = Dice) void leave(const rk_tick *tick, rk_commands *c) {\n"
                                          "    if (tick->number == 900) rk_request_scene(c, ASSET_NEXT_SCENE);\n"
                                          "}\n",
               DICE_ENTITY);
    test_write_quoted(*state, "game/assets/next.scene",
                      "{'format': 1, 'entities': [{'name': 'late', 'components': {'Dice': {'total': 7}}}]}");

    const outcome crashed = CRASH(*state, "--record", "all.replay");

    assert_contains(verdict_in(*state, crashed.err), "system roll, entity 0 \"late\"");
    check_repeats(*state, replay_in(*state, crashed.err), crashed.err);
    check_repeats(*state, "all.replay", crashed.err);
    assert_int_equal(stretch_of(*state, "all.replay").first_tick, 0);
}

static void a_client_and_a_host_each_name_the_culprit(void **state) {
    test_space *space = *state;
    need_supervisor();
    // It takes a press in the very tick, which is not yet on the tape of either.
    write_game(space, JUMPER("tick->number > 100 && rk_button_pressed(tick, 0, ACTION_JUMP)"), DICE_ENTITY);
    assert_status(RETICK(space, "run", "game", "--headless", "--ticks", "0"), 0);
    const char *game = test_path(space, "game");
    test_background server = BESIDE("serve", game, "--listen", "127.0.0.1:0", "--players", "1", "--set", "net.lan=");
    const char *listening = strstr(await_line(space, &server, "listening on "), "127.0.0.1:");
    const char *address = rk_arena_format(&space->arena, "%.*s", (int)strcspn(listening, " ,;"), listening);

    const outcome client = RETICK(space, "run", "game", "--headless", "--join", address, "--bots", "1");

    assert_status(client, 1);
    assert_contains(verdict_in(space, client.err), DIE);
    check_repeats(space, replay_in(space, client.err), client.err);
    test_background_stop(&server, SIGKILL, NULL);

    write_game(space, JUMPER("tick->number == 300"), DICE_ENTITY);
    const outcome host = RETICK(space, "run", "game", "--headless", "--host", "127.0.0.1:0", "--bots", "1", "--set",
                                "net.lan=", "--record", "match.replay");
    assert_status(host, 1);
    assert_contains(host.err, "at tick 300, " DIE);
    check_repeats(space, "match.replay", host.err);
}

static void only_the_latest_replays_are_kept(void **state) {
    test_space *space = *state;
    plant(space, (fuse){IN_HOOK, 0, 0});
    for (int i = 10; i < 40; i++) {
        test_write(space, rk_arena_format(&space->arena, "game/.retick/crashes/crash-200001%d-1.replay", i), "");
    }
    const char *renamed = test_write(space, "game/.retick/crashes/a keeper.replay", "");

    const outcome crashed = CRASH(space, "--hash");

    rk_strings names = {0};
    rk_list_files(&space->arena, test_path(space, "game/.retick/crashes"), &names, NULL);
    assert_int_equal(names.count, 21);
    rk_array_free(&names);
    assert_int_equal(rk_path_kind_of(renamed), RK_PATH_FILE);
    assert_int_equal(rk_path_kind_of(test_path(space, replay_in(space, crashed.err))), RK_PATH_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(the_replay_of_a_long_run_has_its_last_minute_and_the_recording_has_all),
        TEST_IN_SPACE(a_recording_gives_a_replay_even_without_history),
        TEST_IN_SPACE(ticks_without_input_are_in_the_replay),
        TEST_IN_SPACE(a_crash_after_rewinds_that_go_far_back_is_repeated),
        TEST_IN_SPACE(a_crash_of_new_code_on_an_old_recording_is_repeated),
        TEST_IN_SPACE(a_crash_in_the_first_tick_of_a_later_scene_is_repeated),
        TEST_IN_SPACE(a_client_and_a_host_each_name_the_culprit),
        TEST_IN_SPACE(only_the_latest_replays_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
