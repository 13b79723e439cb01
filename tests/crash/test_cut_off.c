#include "base/os/clock.h"
#include "wreck.h"
#include <signal.h>
#include <sys/stat.h>

#define ENDLESS_TICKS "100000000000"

static const char *make_game(test_space *space) {
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    assert_status(RETICK(space, "run", "game", "--headless", "--ticks", "0"), 0);
    return test_path(space, "game");
}

/// It must end where a run that was never cut off has the same hash.
static void check_opens(test_space *space) {
    const outcome replayed = RETICK(space, "replay", "cut.replay", "--project", "game", "--verify", "--hash");
    assert_contains(replayed.err, "the recording is cut off after tick ");
    const uint64_t tick = tick_in(strstr(replayed.err, "cut off"));
    assert_true(tick >= 512);
    const char *ticks = rk_arena_format(&space->arena, "%llu", (unsigned long long)tick);
    assert_string_equal(replayed.out,
                        RETICK(space, "run", "game", "--headless", "--bots", "1", "--ticks", ticks, "--hash").out);
}

static void a_recording_of_a_killed_game_opens(void **state) {
    const char *path = test_path(*state, "cut.replay");
    test_background game =
        BESIDE("run", make_game(*state), "--headless", "--bots", "1", "--ticks", ENDLESS_TICKS, "--record", path);
    struct stat status = {0};
    for (int naps = 0; naps < 60000 && (stat(path, &status) != 0 || status.st_size < 40000); naps++) {
        rk_sleep_ns(1000000);
    }

    assert_status(await_end(*state, &game, SIGKILL), 128 + SIGKILL);

    check_opens(*state);
}

static void a_recording_that_runs_out_of_room_says_so_and_opens(void **state) {
    test_background game = test_background_start((const char *const[]){
        "/bin/sh", "-c", "ulimit -f 81 && exec \"$@\"", "sh", RETICK_PROGRAM, "run", make_game(*state), "--headless",
        "--bots", "1", "--ticks", ENDLESS_TICKS, "--record", test_path(*state, "cut.replay"), NULL});

    const outcome ended = await_end(*state, &game, 0);

    assert_status(ended, 1);
    assert_contains(ended.err, "cut.replay: error RK");
    assert_contains(ended.err, "cannot write this file (File too large); raise the limit");
    check_opens(*state);
}

static void a_full_disk_is_named(void **state) {
    make_game(*state);

    const outcome ended = RETICK(*state, "run", "game", "--headless", "--ticks", "5000", "--record", "/dev/full");

    assert_status(ended, 1);
    assert_contains(ended.err, "(No space left on device); free some space");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_recording_of_a_killed_game_opens),
        TEST_IN_SPACE(a_recording_that_runs_out_of_room_says_so_and_opens),
        TEST_IN_SPACE(a_full_disk_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
