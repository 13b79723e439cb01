#include "stage.h"

#include "heap_watch.h"

static void play_a_round(stage *on) {
    for (int i = 0; i < 8; i++) {
        stage_run(on, 60);
        assert_true(rk_sim_rollback(on->sim, rk_sim_now(on->sim) - 52, NULL));
        stage_run(on, 52);
    }
    assert_true(rk_sim_rewind(on->sim, 0, NULL));
}

static void hooks_views_events_and_timers_allocate_nothing_once_warm(void **state) {
    (void)state;
    stage on;
    stage_start(&on, (rk_sim_desc){.history.rewind_ticks = 512});
    SPAWN(&on, RK_VALUE(Brawler));
    play_a_round(&on);
    play_a_round(&on);
    const uint64_t when_warm = heap_allocation_count();

    play_a_round(&on);

    assert_true(when_warm > 0);
    assert_int_equal(heap_allocation_count(), when_warm);
    stage_stop(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hooks_views_events_and_timers_allocate_nothing_once_warm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
