#include "arena.h"

#include "heap_watch.h"

// The same stretch of play each time, so that the peaks repeat as those of a steady game do.
static void play_a_round(arena *self) {
    for (int i = 0; i < 5; i++) {
        arena_tick(self, 40);
        assert_true(rk_sim_rollback(self->sim, rk_sim_now(self->sim) - 20, NULL));
        arena_tick(self, 20);
    }
    assert_true(rk_sim_rewind(self->sim, 0, NULL));
}

static void paths_fields_and_neighbours_allocate_nothing_in_a_steady_game(void **state) {
    arena *self = *state;
    arena_open(self, 0, 15, (rk_sim_desc){.thread_count = 1, .history = {.rewind_ticks = 512}});
    arena_populate(self);
    play_a_round(self);
    play_a_round(self);
    const uint64_t before = heap_allocation_count();
    play_a_round(self);
    assert_int_equal(heap_allocation_count(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_ARENA(paths_fields_and_neighbours_allocate_nothing_in_a_steady_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
