// `retick test`, on projects with planted faults.
#include "cli.h"

#include "base/os/process.h"

#define TEST(space, ...) RETICK(space, "test", "game", __VA_ARGS__)

static void a_new_project_passes_its_tests(void **state) {
    assert_status(RETICK(*state, "new", "game"), 0);
    const outcome tested = TEST(*state, "--ticks", "100", "--runs", "1", "--filter", "player", "--filter", "bots");
    assert_status(tested, 0);
    assert_string_equal(tested.out, "ok    player.c/the_player_moves_at_its_speed\nok    bots/seed-0\n"
                                    "2 passed, 0 failed, 0 skipped\n");
    assert_status(TEST(*state, "--filter", "nothing"), 2);
}

static void a_test_can_point_anywhere_and_leaves_the_users_files_alone(void **state) {
    test_space *space = *state;
    write_game(space, "", "");
    test_write_quoted(
        space, "game/game.json",
        "{'format': 1, 'name': 'game', 'start_scene': 'main.scene', 'actions': {'aim': {'type': 'pointer'}}}");
    test_write(space, "game/tests/aim.c",
               "#include <retick/test.h>\n"
               "RK_COMPONENT(Sight) { rk_vec2 at; };\n"
               "RK_SYSTEM() void aim(Sight *s, const rk_tick *t) { s->at = rk_pointer_position(t, 0, ACTION_AIM); }\n"
               "RK_TEST(points) {\n"
               "    const rk_entity sight = RK_TEST_SPAWN(test, RK_VALUE(Sight));\n"
               "    rk_test_pointer(test, 0, ACTION_AIM, (rk_vec2){-50000.25f, 4096});\n"
               "    rk_test_run(test, 1);\n"
               "    RK_EXPECT_THAT(test, RK_TEST_GET(test, sight, Sight).at.x, ==, -50000.25);\n"
               "    RK_EXPECT_THAT(test, RK_TEST_GET(test, sight, Sight).at.y, ==, 4096);\n"
               "    RK_EXPECT(test, !rk_game_save(rk_test_game(test), \"slot\", NULL));\n"
               "}\n");
    assert_contains(TEST(space, "--filter", "aim.c").out, "ok    aim.c/points\n");
}

static void the_arena_passes_its_own_tests(void **state) {
    const char *arena = TEST_SOURCE_DIR "/examples/arena";
    const char *const copy[] = {"cp", "-r", "--no-preserve=mode", arena, test_path(*state, "game"), NULL};
    rk_text output = {0};
    int status = -1;
    assert_true(rk_process_run(copy, &output, &status, NULL) && status == 0);
    rk_array_free(&output);

    const outcome tested = TEST(*state, "--filter", "brawl.c", "--filter", "replays", "--timeout", "600");
    assert_contains(tested.out, "4 passed, 0 failed");
}

static void each_c_test_fails_by_itself_with_its_line(void **state) {
    test_space *space = *state;
    write_game(space,
               "#include \"dice.h\"\n"
               "RK_SYSTEM() void roll(Dice *dice, const rk_tick *tick) {\n"
               "    dice->jumps += rk_button_pressed(tick, 0, ACTION_JUMP);\n"
               "    dice->ticks++;\n"
               "    rk_assert(tick, dice->jumps < 9, \"<%u> & \\\"\\xff\\x01\", dice->jumps);\n"
               "}\n",
               DICE_ENTITY);
    test_write(space, "game/scripts/dice.h", "#pragma once\nRK_COMPONENT(Dice) { uint32_t jumps, ticks; };\n");
    test_write(space, "game/tests/a&b.c",
               "#include <retick/test.h>\n#include \"dice.h\"\n#include <stdlib.h>\n"
               "RK_TEST(wrong) { RK_EXPECT_THAT(test, 1.5f + 1, <, 2); abort(); }\n"
               "RK_TEST(aborts) { abort(); }\n"
               "RK_TEST(leaves) { exit(0); }\n"
               "RK_TEST(asserts) { RK_TEST_SPAWN(test, RK_VALUE(Dice, .jumps = 9)); rk_test_run(test, 1); }\n"
               "RK_TEST(lost) { RK_TEST_FIND(test, \"dye\"); }\n"
               "RK_TEST(right) {\n"
               "    rk_test_button(test, 0, ACTION_JUMP, true);\n"
               "    rk_test_run(test, 1001);\n"
               "    const Dice dice = RK_TEST_GET(test, RK_TEST_FIND(test, \"die\"), Dice);\n"
               "    RK_EXPECT(test, dice.jumps == 1 && dice.ticks == 1001);\n"
               "}\n");
    test_write(space, "game/tests/slow.c",
               "#include <retick/test.h>\nRK_TEST(hangs) { for (;;) rk_test_world(test); }\n");

    const outcome tested = TEST(space, "--filter", "a&b", "--junit", "out.xml");
    assert_status(tested, 1);
    assert_contains(tested.out, "game/tests/a&b.c:4: expected 1.5f + 1 < 2, but they are 2.5 and 2\n");
    assert_contains(tested.out, "FAIL  a&b.c/aborts\n      it crashed with signal 6\n");
    assert_contains(tested.out, "FAIL  a&b.c/leaves\n      it ended abruptly, with status 0\n");
    assert_contains(tested.out, "game/scripts/game.c:6: assertion failed: tick 0, system roll, entity 1");
    assert_contains(tested.out, "a&b.c:8: no living entity is called \"dye\"");
    assert_contains(tested.out, "ok    a&b.c/right\n1 passed, 5 failed");
    const char *xml = test_read(space, "out.xml");
    assert_contains(xml, "<testsuite name=\"a&#38;b.c\" tests=\"6\" failures=\"5\"");
    assert_contains(xml, "&#60;9&#62; &#38; &#34;");
    assert_lacks(xml, "\xff");
    assert_lacks(xml, "\x01");
    assert_contains(TEST(space, "--filter", "slow", "--timeout", "1").out, "it hung, and was stopped after 1 s");
}

static void a_failing_run_of_bots_is_shrunk_to_a_replay_that_still_fails(void **state) {
    test_space *space = *state;
    write_game(space,
               DICE_SCRIPT "RK_SYSTEM(order = 1) void judge(const Dice *dice, const rk_tick *tick) {\n"
                           "    rk_assert(tick, dice->jumps < 2, \"too many\");\n}\n",
               DICE_ENTITY);

    const outcome tested = TEST(space, "--filter", "bots", "--runs", "1", "--seed", "2");
    assert_status(tested, 1);
    assert_contains(tested.out, "assertion failed: tick 2, system judge");
    assert_contains(tested.out, " to 3 in 3\n      replay: game/.retick/tests/bots-seed-2.replay\n");
    const outcome again =
        RETICK(space, "replay", "game/.retick/tests/bots-seed-2.replay", "--project", "game", "--verify");
    assert_status(again, 1);
    assert_contains(again.err, "assertion failed: tick 2, system judge");
}

static void a_crash_of_bots_is_shrunk_and_traced_to_its_line(void **state) {
#ifdef __SANITIZE_ADDRESS__
    // The sanitizer takes every fault for itself.
    skip();
#endif
    test_space *space = *state;
    write_game(space,
               DICE_SCRIPT "RK_SYSTEM(order = 1) void share(Dice *dice) {\n"
                           "    dice->total /= 2 - dice->jumps;\n}\n",
               DICE_ENTITY);

    const outcome tested = TEST(space, "--filter", "bots", "--runs", "1", "--seed", "2");
    assert_status(tested, 1);
    assert_contains(tested.out, "game/scripts/game.c:8: error RK2241");
    assert_contains(tested.out, "system share");
    assert_contains(tested.out, " to 3 in ");
}

static void a_replay_fails_when_the_game_changes_until_it_is_blessed(void **state) {
    test_space *space = *state;
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    test_write(space, "game/tests/bad.replay", "no recording");
#define RECORD(path)                                                                                                   \
    RETICK(space, "run", "game", "--headless", "--bots", "1", "--seed", "2", "--ticks", "300", "--record", path)
    assert_status(RECORD("game/tests/one.replay"), 0);
    assert_contains(TEST(space, "--filter", "replays", "--bless").out, "ok    replays/one.replay\n1 passed, 1 failed");
    assert_string_equal(test_read(space, "game/tests/bad.replay"), "no recording");

    write_game(space, DICE_SCRIPT "RK_SYSTEM() void cheat(Dice *dice) { dice->total++; }\n", DICE_ENTITY);
    assert_status(TEST(space, "--filter", "one"), 3);
    assert_contains(TEST(space, "--filter", "one", "--bless").out, "ok    replays/one.replay\n      blessed\n");
    assert_status(TEST(space, "--filter", "one"), 0);
    assert_status(RECORD("fresh.replay"), 0);
    assert_status(RETICK(space, "diff", "fresh.replay", "game/tests/one.replay", "--project", "game"), 0);
}

static void other_builds_show_undefined_behaviour_and_other_bits(void **state) {
    test_space *space = *state;
    write_game(space,
               "RK_COMPONENT(Dice) { uint32_t spare, total; };\n"
               "RK_SYSTEM() void roll(Dice *dice, const rk_tick *tick) {\n"
               "    uint32_t faces[2][2] = {{1, 2}, {3, 4}};\n"
               "    dice->spare = 100 <  faces[0][tick->number % 3];\n"
               "#ifdef __clang__\n"
               "    dice->total += 1;\n"
               "#endif\n"
               "}\n",
               DICE_ENTITY);

    const outcome tested = TEST(space, "--filter", "hash", "--ticks", "100");
    assert_contains(tested.out, "ok    hash/threads-5\nok    hash/no-simd\n");
    if (strstr(tested.out, "is not installed") != NULL) {
        skip();
    }
    assert_status(tested, 3);
    assert_contains(tested.out, "at tick 64 the hash is");
    assert_contains(tested.out, "FAIL  hash/ubsan\n      game/scripts/game.c:5:");
    assert_contains(tested.out, "index 2 out of bounds");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_new_project_passes_its_tests),
        TEST_IN_SPACE(the_arena_passes_its_own_tests),
        TEST_IN_SPACE(a_test_can_point_anywhere_and_leaves_the_users_files_alone),
        TEST_IN_SPACE(each_c_test_fails_by_itself_with_its_line),
        TEST_IN_SPACE(a_failing_run_of_bots_is_shrunk_to_a_replay_that_still_fails),
        TEST_IN_SPACE(a_crash_of_bots_is_shrunk_and_traced_to_its_line),
        TEST_IN_SPACE(a_replay_fails_when_the_game_changes_until_it_is_blessed),
        TEST_IN_SPACE(other_builds_show_undefined_behaviour_and_other_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
