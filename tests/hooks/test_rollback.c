// Behaviours, events, timers, owners, failures and the flow, all at once, through mispredictions.
#include "stage.h"

#include "base/hash.h"
#include "sim/sync_test.h"

enum { TICKS = 600 };

static void start_brawl(stage *on, rk_sim_desc desc) {
    desc.seed = 11;
    stage_start(on, desc);
    SPAWN(on, RK_VALUE(Brawler));
    SPAWN(on, RK_VALUE(Brawler));
}

static void give_input(const stage *on, uint64_t tick) {
    const int16_t level = rk_hash_combine(tick / 5, 3) % 2 == 0;
    assert_true(rk_sim_set_input(on->sim, (rk_input_change){tick, 0, 0, level}, NULL));
}

static uint64_t hash_without_mispredictions(void) {
    stage on;
    start_brawl(&on, (rk_sim_desc){.history.off = true, .thread_count = 1});
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        give_input(&on, tick);
        rk_sim_tick(on.sim);
    }
    const char *log = stage_run(&on, 0);
    assert_contains(log, "failed three times running");
    assert_contains(log, "removed");
    assert_true(stage_tally(&on).deaths > 20);
    const uint64_t hash = rk_sim_hash(on.sim);
    stage_stop(&on);
    return hash;
}

// The hash covers the id allocator, the order of rows and every draw, so a peer that rolled back across spawns must
// have the ids and the random numbers of one that never did.
static void late_inputs_give_the_ids_order_and_draws_of_timely_ones(void **state) {
    (void)state;
    const uint64_t expected = hash_without_mispredictions();
    for (uint64_t delay = 3; delay <= 50; delay += 47) {
        stage on;
        start_brawl(&on, (rk_sim_desc){.thread_count = 2, .always_parallel = true});
        for (uint64_t tick = 0; tick < TICKS + delay; tick++) {
            if (tick >= delay) {
                give_input(&on, tick - delay);
                assert_true(rk_sim_rollback(on.sim, rk_sim_now(on.sim), NULL));
            }
            stage_run(&on, tick < TICKS);
        }
        assert_int_equal(rk_sim_hash(on.sim), expected);
        stage_stop(&on);
    }
}

static void chaos_changes_nothing(void **state) {
    (void)state;
    stage on;
    start_brawl(&on, (rk_sim_desc){0});
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        give_input(&on, tick);
        rk_sim_tick(on.sim);
        rk_error err;
        if (!rk_sync_test_run((rk_sync_test){.depth = 9, .chaos = true}, on.sim, &err)) {
            fail_msg("%s", err.message);
        }
    }
    assert_int_equal(rk_sim_hash(on.sim), hash_without_mispredictions());
    stage_stop(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_inputs_give_the_ids_order_and_draws_of_timely_ones),
        cmocka_unit_test(chaos_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
