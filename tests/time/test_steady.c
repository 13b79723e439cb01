#include "timed_game.h"

#include "heap_watch.h"

// The same stretch of play over and over, so that the world's peaks repeat as those of a steady game do.
static void play_a_round(timed_game *game) {
    timed_run(game, 0.4);
    assert_true(rk_sim_rewind(game->sim, 0, NULL));
}

static void clocks_paces_and_tweens_allocate_nothing_once_warm(void **state) {
    timed_game *game = *state;
    for (int i = 0; i < 40; i++) {
        const rk_entity entity = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Gun), RK_VALUE(Paint), RK_VALUE(rk_transform));
        SPAWN(game, RK_VALUE(Imp, .victim = entity), RK_VALUE(Sentry), RK_VALUE(rk_parent, .entity = entity));
    }
    const uint64_t at_start = heap_allocation_count();
    play_a_round(game);
    play_a_round(game);
    const uint64_t when_warm = heap_allocation_count();
    play_a_round(game);
    assert_true(when_warm > at_start);
    assert_int_equal(heap_allocation_count(), when_warm);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_AT_EACH_RATE(clocks_paces_and_tweens_allocate_nothing_once_warm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
