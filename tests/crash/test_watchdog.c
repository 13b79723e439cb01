#include "base/os/clock.h"
#include "wreck.h"
#include <signal.h>
#include <sys/resource.h>

#define SECOND_NS UINT64_C(1000000000)

#define SLEEPER(body)                                                                                                  \
    "#include <stdio.h>\n#include <unistd.h>\n"                                                                        \
    "RK_COMPONENT(Dice) { uint32_t total; };\n"                                                                        \
    "static void announce(void) { fputs(\"under way\\n\", stderr); }\n" body

/// A tick that lasts until the file "go" is there.
static test_background start_waiting_tick(test_space *space, const char *setting) {
    need_supervisor();
    write_game(space,
               rk_arena_format(&space->arena,
                               SLEEPER("RK_SYSTEM() void linger(Dice *dice) {\n"
                                       "    announce();\n"
                                       "    while (access(\"%s\", F_OK) != 0) dice->total += usleep(1000);\n"
                                       "}\n"),
                               test_path(space, "go")),
               DICE_ENTITY);
    const test_background game =
        BESIDE("run", test_path(space, "game"), "--headless", "--ticks", "1", "--set", setting);
    await_line(space, &game, "under way");
    return game;
}

static void time_spent_stopped_does_not_count(void **state) {
    test_background game = start_waiting_tick(*state, "crash.stuck_seconds=2");

    rk_sleep_ns(SECOND_NS / 4);
    kill(game.id, SIGSTOP);
    rk_sleep_ns(SECOND_NS * 5 / 2);
    kill(game.id, SIGCONT);
    rk_sleep_ns(SECOND_NS / 4);
    test_write(*state, "go", "");

    assert_status(await_end(*state, &game, 0), 0);
}

static void a_tick_that_waits_is_stuck_unless_there_is_no_limit(void **state) {
    test_background game = start_waiting_tick(*state, "crash.stuck_seconds=0.3");
    const outcome stuck = await_end(*state, &game, 0);
    assert_status(stuck, 1);
    assert_contains(stuck.err, "error RK2243: at tick 0, system linger, entity 0 \"die\": linger() did not return");

    game = start_waiting_tick(*state, "crash.stuck_seconds=0");
    rk_sleep_ns(SECOND_NS / 2);
    test_write(*state, "go", "");
    assert_status(await_end(*state, &game, 0), 0);
}

static void a_frame_that_waits_is_not_stuck(void **state) {
    need_supervisor();
    write_game(*state,
               SLEEPER("RK_FRAME_SYSTEM() void nap(const rk_frame *frame) { if (frame->number == 0) sleep(1); }\n"),
               DICE_ENTITY);

    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "50", "--set", "crash.stuck_seconds=0.3"), 0);
}

static void a_signal_from_outside_does_what_it_always_does(void **state) {
    test_background game = start_waiting_tick(*state, "crash.stuck_seconds=0");

    assert_status(await_end(*state, &game, SIGABRT), 128 + SIGABRT);
}

static void catching_can_be_turned_off(void **state) {
    plant(*state, (fuse){IN_HOOK, 0, 0});

    assert_status(CRASH(*state, "--set", "crash.catch=false"), 128 + SIGSEGV);
}

int main(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(time_spent_stopped_does_not_count),
        TEST_IN_SPACE(a_tick_that_waits_is_stuck_unless_there_is_no_limit),
        TEST_IN_SPACE(a_frame_that_waits_is_not_stuck),
        TEST_IN_SPACE(a_signal_from_outside_does_what_it_always_does),
        TEST_IN_SPACE(catching_can_be_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
