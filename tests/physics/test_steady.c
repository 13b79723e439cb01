#include "yard.h"

#include "heap_watch.h"

// The same stretch of play over and over, so that the world's peaks repeat as those of a steady game do.
static void play_a_round(yard *place) {
    const uint64_t start = rk_sim_now(place->sim);
    yard_run(place, 0.45);
    assert_true(rk_sim_rewind(place->sim, start, NULL));
}

static void physics_allocates_nothing_once_warm(void **state) {
    yard *place = *state;
    yard_add_playground(place->world, 0.3f);
    yard_run(place, 0.4);
    const uint64_t at_start = heap_allocation_count();
    for (int i = 0; i < 3; i++) {
        play_a_round(place);
    }
    const uint64_t when_warm = heap_allocation_count();
    play_a_round(place);
    assert_true(when_warm > at_start);
    assert_int_equal(heap_allocation_count(), when_warm);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_YARD(physics_allocates_nothing_once_warm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
