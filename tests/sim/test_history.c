#include "support.h"

#include "churn_game.h"
#include "sim/codes.h"
#include "sim/sim.h"
#include "sim/sync_test.h"

static uint64_t hash_after(rk_sim_desc desc, uint64_t ticks) {
    rk_sim *sim = churn_create_crowd(desc, 1500);
    churn_play(sim, ticks);
    const uint64_t hash = rk_sim_hash(sim);
    rk_sim_destroy(sim);
    return hash;
}

static void one_hash_whatever_the_threads_chunks_history_or_loops(void **state) {
    (void)state;
    const rk_sim_desc ways[] = {
        {.thread_count = 2, .always_parallel = true, .chunk_rows = 256},
        {.thread_count = 16, .always_parallel = true, .chunk_rows = 512},
        {.history.checkpoint_interval = 1, .chunk_rows = 16384},
        {.history.checkpoint_interval = 13},
        {.history.off = true},
        {.no_simd = true},
    };
    const uint64_t expected = hash_after((rk_sim_desc){0}, 150);

    for (size_t i = 0; i < RK_COUNT(ways); i++) {
        assert_int_equal(hash_after(ways[i], 150), expected);
    }
    assert_int_not_equal(hash_after((rk_sim_desc){.seed = 1}, 150), expected);
}

static void a_long_rewind_reaches_every_tick_of_its_window_and_no_further(void **state) {
    (void)state;
    enum { TICKS = 900, REACH = 500 };
    rk_sim *sim = churn_create_crowd((rk_sim_desc){.history = {.rollback_ticks = 20, .rewind_ticks = REACH}}, 60);
    uint64_t hashes[TICKS];
    for (int i = 0; i < TICKS; i++) {
        hashes[i] = rk_sim_hash(sim);
        churn_play(sim, 1);
    }

    rk_error err;
    assert_false(rk_sim_rollback(sim, TICKS + 1, NULL));
    assert_false(rk_sim_rollback(sim, TICKS - REACH - 80, &err));
    assert_int_equal(err.code, RK_CODE_OUTSIDE_HISTORY);
    for (uint64_t tick = TICKS - 1; tick >= TICKS - REACH; tick--) {
        assert_true(rk_sim_rewind(sim, tick, NULL));
        assert_int_equal(rk_sim_hash(sim), hashes[tick]);
    }
    rk_sim_destroy(sim);
}

static void with_history_off_there_is_no_way_back(void **state) {
    (void)state;
    rk_sim *sim = churn_create_crowd((rk_sim_desc){.history.off = true}, 10);
    churn_play(sim, 20);

    assert_int_equal(rk_sim_oldest(sim), 20);
    assert_false(rk_sim_rollback(sim, 19, NULL));
    rk_sim_destroy(sim);
}

static void a_chaotic_sync_test_passes_and_leaves_the_result_alone(void **state) {
    (void)state;
    const uint32_t depths[] = {1, 8, 11};
    rk_sim *plain = churn_create_crowd((rk_sim_desc){0}, 300);
    churn_play(plain, 100);

    for (size_t i = 0; i < RK_COUNT(depths); i++) {
        rk_sim *sim = churn_create_crowd((rk_sim_desc){.history.rollback_ticks = depths[i]}, 300);
        while (rk_sim_now(sim) < 100) {
            churn_play(sim, 1);
            assert_true(rk_sync_test_run((rk_sync_test){.depth = depths[i], .chaos = true}, sim, NULL));
        }
        assert_int_equal(rk_sim_hash(sim), rk_sim_hash(plain));
        rk_sim_destroy(sim);
    }
    rk_sim_destroy(plain);
}

static void an_id_that_only_looks_provisional_is_left_alone(void **state) {
    (void)state;
    const rk_entity nobody = {UINT32_MAX, 0};
    rk_sim *sim = churn_create((rk_sim_desc){0});
    rk_world *world = rk_sim_world(sim);
    const rk_entity holder = rk_world_spawn(world, (const rk_value[]){RK_VALUE(Bag, .child = nobody)}, 1, NULL);
    for (int i = 0; i < 2000; i++) {
        rk_world_spawn(world, (const rk_value[]){RK_VALUE(Bag)}, 1, NULL);
    }

    rk_sim_tick(sim);

    Bag bag;
    assert_true(rk_world_get(world, holder, RK_TYPE(Bag), &bag));
    assert_false(bag.is_open);
    assert_int_equal(bag.child.index, nobody.index);
    rk_sim_destroy(sim);
}

static void thinning_keeps_every_eighth_checkpoint_and_each_edit(void **state) {
    (void)state;
    rk_sim *sim = churn_create_crowd((rk_sim_desc){.history = {.rollback_ticks = 8, .rewind_ticks = 1000}}, 10);
    churn_play(sim, 72);
    rk_world_spawn(rk_sim_world(sim), (const rk_value[]){RK_VALUE(Marked)}, 1, NULL);
    churn_play(sim, 20);
    const uint64_t after_edit = rk_sim_hash(sim);
    churn_play(sim, 548);

    assert_in_range(sim->history.moments.count, 640 / 64 + 1, 640 / 64 + 5);
    assert_true(rk_sim_rollback(sim, 92, NULL));
    assert_int_equal(rk_sim_hash(sim), after_edit);
    rk_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_hash_whatever_the_threads_chunks_history_or_loops),
        cmocka_unit_test(a_long_rewind_reaches_every_tick_of_its_window_and_no_further),
        cmocka_unit_test(with_history_off_there_is_no_way_back),
        cmocka_unit_test(a_chaotic_sync_test_passes_and_leaves_the_result_alone),
        cmocka_unit_test(an_id_that_only_looks_provisional_is_left_alone),
        cmocka_unit_test(thinning_keeps_every_eighth_checkpoint_and_each_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
