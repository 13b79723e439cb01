#include "host/crash/probe.h"
#include "wreck.h"

#define BOMB ", entity 1 \"bomb\": "
#define QUICKLY "--set", "crash.stuck_seconds=1"

typedef struct planted {
    fuse bomb;
    const char *file, *mark, *code, *words;
} planted;

static void check_planted(test_space *space, const planted *fault) {
    plant(space, fault->bomb);

    const outcome crashed = CRASH(space, QUICKLY, "--threads", "2");

    assert_status(crashed, 1);
    assert_lacks(crashed.err, "warning RK22");
    const char *verdict = verdict_in(space, crashed.err);
    assert_contains(verdict, rk_arena_format(&space->arena, "%serror %s: ",
                                             marked_place(space, fault->file, fault->mark), fault->code));
    assert_contains(verdict, fault->words);
    assert_true(tick_in(verdict) >= fault->bomb.tick);
    const outcome replayed =
        RETICK(space, "replay", replay_in(space, crashed.err), "--project", "game", "--verify", QUICKLY);
    assert_status(replayed, 1);
    // Where the heap ends differs from run to run.
    const char *address = strstr(verdict, ", at 0x");
    assert_memory_equal(verdict_in(space, replayed.err), verdict,
                        address != NULL ? (size_t)(address - verdict) : strlen(verdict) + 1);
}

static void each_fault_is_named_with_its_line_and_its_replay_repeats_it(void **state) {
    static const planted faults[] = {
        {{IN_SYSTEM, WILD_WRITE, 700},
         "faults.c",
         "@wild",
         "RK2240",
         "system burn" BOMB "go_wrong() used memory that is not its own, at 0x123456780;"},
        {{IN_SYSTEM, OVERFLOW, 700}, "faults.c", "@overflow", "RK2242", "system burn" BOMB "descend() overflowed"},
        {{IN_SYSTEM, ENDLESS, 700}, "faults.c", "@endless", "RK2243", BOMB "go_wrong() did not return within 1 s"},
        {{IN_SYSTEM, ABORT, 700}, "faults.c", "@abort", "RK2244", "system burn" BOMB "go_wrong() aborted"},
        {{IN_SYSTEM, NULL_CALL, 0}, "faults.c", "@call", "RK2240", "system burn" BOMB "go_wrong() used a NULL"},
        {{IN_SYSTEM, IN_HEADER, 700}, "faults.c", "@header", "RK2240", "system burn" BOMB "go_wrong() used a NULL"},
        {{IN_SYSTEM, WILD_WRITE, 20, 300, 3000}, "faults.c", "@wild", "RK2240", "system burn" BOMB},
        {{IN_SYSTEM, TRAMPLE_UP, 700}, "faults.c", "@trample", "RK2240", "system burn" BOMB "trample() used memory"},
        {{IN_SYSTEM, TRAMPLE_DOWN, 700}, "faults.c", "@trample", "RK2240", "system burn" BOMB "trample() used memory"},
        {{IN_HOOK, 0, 700}, "game.c", "@get", "RK2240", "hook think of behaviour Boss" BOMB "think() used a NULL"},
        {{IN_FRAME, WILD_WRITE, 700}, "faults.c", "@wild", "RK2240", "frame system show, entity 1: go_wrong()"},
        {{IN_FRAME, ENDLESS, 700}, "faults.c", "@endless", "RK2243", "frame system show, entity 1: go_wrong()"},
#ifdef __x86_64__
        {{IN_SYSTEM, DIVISION, 700}, "faults.c", "@division", "RK2241", "system burn" BOMB "go_wrong() divided"},
        {{IN_EVENT, 0, 700}, "game.c", "@share", "RK2241", "hook take_hit" BOMB "take_hit() divided"},
#endif
    };
    for (size_t i = 0; i < RK_COUNT(faults); i++) {
        check_planted(*state, &faults[i]);
    }
}

static void the_tick_is_the_first_that_cannot_be_run(void **state) {
    plant(*state, (fuse){IN_HOOK, 0, 700});
    const uint64_t tick = tick_in(verdict_in(*state, CRASH(*state, "--hash").err));
    rk_arena *arena = &((test_space *)*state)->arena;

    for (uint64_t more = 0; more <= 1; more++) {
        const char *ticks = rk_arena_format(arena, "%llu", (unsigned long long)tick + more);
        assert_status(RETICK(*state, "run", "game", "--headless", "--bots", "1", "--ticks", ticks), (int)more);
    }
}

static void a_worker_that_overflows_its_stack_or_is_stuck_still_gives_the_line(void **state) {
    const planted faults[] = {{{ON_WORKER, OVERFLOW, 0, 300, 3000}, .mark = "@overflow"},
                              {{ON_WORKER, ENDLESS, 0, 300, 3000}, .mark = "@endless"}};
    for (size_t i = 0; i < RK_COUNT(faults); i++) {
        plant(*state, faults[i].bomb);

        // With no history nothing is run again, so all that is said is what the worker has noted.
        const outcome crashed = CRASH(*state, QUICKLY, "--threads", "2", "--no-history");

        assert_status(crashed, 1);
        assert_contains(crashed.err, "warning RK2248");
        assert_contains(verdict_in(*state, crashed.err), marked_place(*state, "faults.c", faults[i].mark));
        assert_contains(verdict_in(*state, crashed.err), ": at tick ");
        assert_lacks(crashed.err, "Replay: ");
    }
}

static void a_fault_that_does_not_come_again_is_told_as_it_was_first_seen(void **state) {
    plant(*state, (fuse){IN_SYSTEM, ONLY_ONCE, 700});
    test_write(*state, "armed", "");

    const outcome crashed = CRASH(*state, "--hash");

    assert_status(crashed, 1);
    assert_contains(crashed.err, "warning RK2247");
    assert_contains(verdict_in(*state, crashed.err), marked_place(*state, "faults.c", "@once"));
    assert_contains(verdict_in(*state, crashed.err), ", under burn(): go_wrong() reached a trap");
}

static void a_fault_outside_game_code_is_not_blamed_on_it(void **state) {
    plant(*state, (fuse){IN_SYSTEM, ELSEWHERE, 700});

    const outcome crashed = CRASH(*state, "--hash");

    assert_status(crashed, 1);
    assert_contains(crashed.err, "\nerror RK2246: ");
    assert_contains(crashed.err, "the engine, or a library of the system, aborted");
}

static void without_addr2line_the_place_is_that_of_the_function(void **state) {
    test_space *space = *state;
    plant(space, (fuse){IN_HOOK, 0, 700});
    assert_status(RETICK(space, "run", "game", "--headless", "--ticks", "0"), 0);

    test_background game = test_background_start((const char *const[]){"/usr/bin/env", "PATH=/nowhere", RETICK_PROGRAM,
                                                                       "run", test_path(space, "game"), "--headless",
                                                                       "--bots", "1", "--ticks", "50000", NULL});
    const outcome crashed = await_end(space, &game, 0);

    assert_status(crashed, 1);
    assert_contains(crashed.err, "warning RK2250");
    assert_contains(verdict_in(space, crashed.err), marked_place(space, "game.c", "void think("));
    assert_contains(crashed.err, "hook think of behaviour Boss" BOMB "game code used a NULL pointer");
}

static void the_probe_gives_its_finding_as_data(void **state) {
    test_space *space = *state;
    plant(space, (fuse){0});
    assert_status(RETICK(space, "run", "game", "--headless", "--bots", "1", "--ticks", "40000", "--record", "a.replay"),
                  0);
    rk_probe_desc probe = {test_path(space, "game"), test_path(space, "a.replay"), RETICK_PROGRAM};
    rk_crash crash;
    rk_error err;
    assert_true(rk_probe_replay(&probe, &crash, &err));
    assert_int_equal(crash.kind, RK_FAULT_NONE);

    // Long before the last keyframe, and not at the end.
    const char *late = "RK_SYSTEM(with = Boss) void late(rk_entity entity, const rk_tick *tick) {\n"
                       "    if (tick->number == 900 && entity.index == 2) *(volatile int *)tick->number = 1;\n"
                       "}\n";
    test_write(space, "game/scripts/game.c",
               rk_arena_format(&space->arena, "%s%s", test_read(space, "game/scripts/game.c"), late));
    assert_true(rk_probe_replay(&probe, &crash, &err));

    assert_int_equal(crash.kind, RK_FAULT_NULL_POINTER);
    assert_int_equal(crash.tick, 900);
    assert_string_equal(crash.step, "system late");
    assert_int_equal(crash.entity.index, 2);
    assert_string_equal(crash.entity_name, "calm");
    assert_string_equal(crash.file, test_path(space, "game/scripts/game.c"));
    assert_non_null(
        strstr(marked_place(space, "game.c", "== 900"), rk_arena_format(&space->arena, ":%u:", crash.line)));

    probe.replay = test_path(space, "game/game.json");
    assert_false(rk_probe_replay(&probe, &crash, &err));
    assert_contains(err.message, "not a Retick recording");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(each_fault_is_named_with_its_line_and_its_replay_repeats_it),
        TEST_IN_SPACE(the_tick_is_the_first_that_cannot_be_run),
        TEST_IN_SPACE(a_worker_that_overflows_its_stack_or_is_stuck_still_gives_the_line),
        TEST_IN_SPACE(a_fault_that_does_not_come_again_is_told_as_it_was_first_seen),
        TEST_IN_SPACE(a_fault_outside_game_code_is_not_blamed_on_it),
        TEST_IN_SPACE(without_addr2line_the_place_is_that_of_the_function),
        TEST_IN_SPACE(the_probe_gives_its_finding_as_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
