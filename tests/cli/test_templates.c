#include "cli.h"

/// Without the hash suite, which would build the scripts three times more.
static void try_template(test_space *space, const char *name, const char *hint, const char *test) {
    const outcome made = RETICK(space, "new", "game", "--template", name);
    assert_status(made, 0);
    assert_contains(made.err, hint);
    assert_contains(test_read(space, "game/game.json"), "\"name\": \"game\"");
    assert_contains(RETICK(space, "--help").out, name);
    assert_string_equal(RETICK(space, "check", "game").err, "Errors: 0. Warnings: 0.\n");

    const outcome tested = RETICK(space, "test", "game", "--filter=.c/", "--filter=bots/", "--runs=1", "--ticks=2000");
    assert_status(tested, 0);
    assert_contains(tested.out, test);
    assert_contains(tested.out, "ok    bots/");

    const outcome synced =
        RETICK(space, "run", "game", "--headless", "--ticks=600", "--bots=2", "--sync-test=4", "--chaos");
    assert_status(synced, 0);
    assert_null(strstr(synced.err, "warning"));
}

static void the_empty_template_passes_its_tests(void **state) {
    try_template(*state, "empty", "steer", "ok    player.c/the_player_moves");
}

static void the_platformer_passes_its_tests(void **state) {
    try_template(*state, "platformer", "jumps", "ok    play.c/the_hero_walks_up_a_slope");
}

static void the_top_down_template_passes_its_tests(void **state) {
    try_template(*state, "top-down", "shoots", "ok    play.c/two_bolts_pop_a_slime");
}

static void the_online_template_passes_its_tests(void **state) {
    try_template(*state, "online", "host", "ok    play.c/enough_coins_win");
}

static void an_unknown_template_gets_the_nearest_and_the_list(void **state) {
    const outcome near = RETICK(*state, "new", "game", "--template", "topdown");
    assert_status(near, 2);
    assert_contains(near.err, "did you mean \"top-down\"?");
    assert_contains(RETICK(*state, "new", "game", "--template", "racing").err, "\n  platformer ");
    assert_contains(RETICK(*state, "new").err, "\n  online ");
    assert_false(test_exists(*state, "game"));
}

static void a_full_disk_leaves_nothing_in_the_way_of_the_next_try(void **state) {
    const outcome full =
        BARE(*state, "/bin/sh", "-c", "ulimit -f 4; exec \"$0\" new game --template platformer", RETICK_PROGRAM);
    assert_status(full, 1);
    assert_contains(full.err, "game/assets/");
    assert_status(RETICK(*state, "new", "game"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(the_empty_template_passes_its_tests),
        TEST_IN_SPACE(the_platformer_passes_its_tests),
        TEST_IN_SPACE(the_top_down_template_passes_its_tests),
        TEST_IN_SPACE(the_online_template_passes_its_tests),
        TEST_IN_SPACE(an_unknown_template_gets_the_nearest_and_the_list),
        TEST_IN_SPACE(a_full_disk_leaves_nothing_in_the_way_of_the_next_try),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
