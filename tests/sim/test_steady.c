#include "support.h"

#include "churn_game.h"
#include "heap_watch.h"

// The same stretch of play over and over, so that the world's peaks repeat as those of a steady game do.
static void play_a_round(rk_sim *sim) {
    for (int i = 0; i < 8; i++) {
        churn_play(sim, 60);
        assert_true(rk_sim_rollback(sim, rk_sim_now(sim) - 52, NULL));
        churn_play(sim, 52);
        rk_sim_hash(sim);
    }
    assert_true(rk_sim_rewind(sim, 0, NULL));
}

static void ticks_that_spawn_despawn_hash_and_roll_back_allocate_nothing_once_warm(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 2; threads++) {
        const uint64_t at_start = heap_allocation_count();
        const rk_sim_desc desc = {.thread_count = threads, .always_parallel = true, .history.rewind_ticks = 512};
        rk_sim *sim = churn_create_crowd(desc, 3000);
        play_a_round(sim);
        play_a_round(sim);
        const uint64_t when_warm = heap_allocation_count();

        play_a_round(sim);

        assert_true(when_warm > at_start);
        assert_int_equal(heap_allocation_count(), when_warm);
        rk_sim_destroy(sim);
    }
}

static void data_that_does_not_change_costs_nothing_to_keep(void **state) {
    (void)state;
    rk_sim *sim = churn_create((rk_sim_desc){0});
    const size_t when_empty = heap_bytes_in_use();
    for (int i = 0; i < 100000; i++) {
        rk_world_spawn(rk_sim_world(sim), &RK_VALUE(Heritage), 1, NULL);
    }
    const size_t when_filled = heap_bytes_in_use();

    churn_play(sim, 600);

    assert_true(heap_bytes_in_use() < when_filled + (when_filled - when_empty) / 20);
    rk_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_that_spawn_despawn_hash_and_roll_back_allocate_nothing_once_warm),
        cmocka_unit_test(data_that_does_not_change_costs_nothing_to_keep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
