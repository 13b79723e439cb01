#include "arena.h"

#include "sim/sync_test.h"

enum { TICKS = 60 };

static uint64_t play(arena *self, uint32_t layout, rk_sim_desc desc, uint32_t depth) {
    self->rng = rk_rng_for(layout, (rk_entity){0});
    arena_open(self, layout, 15, desc);
    arena_populate(self);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        arena_tick(self, 1);
        if (depth > 0) {
            // As a frame would, which other machines do not run.
            rk_neighbours_nearest(self->neighbours, (rk_vec2){0}, 100, (rk_neighbour_filter){0});
            assert_true(rk_sync_test_run((rk_sync_test){depth, true}, self->sim, NULL));
        }
    }
    return rk_sim_hash(self->sim);
}

static void threads_loops_and_rollbacks_change_nothing(void **state) {
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout += 4) {
        const uint64_t expected = play(*state, layout, (rk_sim_desc){.thread_count = 1, .no_simd = true}, 0);
        const rk_sim_desc parallel = {.thread_count = 4, .always_parallel = true, .chunk_rows = 256};
        assert_int_equal(play(*state, layout, parallel, 0), expected);
        assert_int_equal(play(*state, layout, (rk_sim_desc){.thread_count = 1}, layout + 2), expected);
    }
}

static Census census_of(const arena *self, rk_entity entity) {
    Census census;
    assert_true(rk_world_get(self->world, entity, RK_TYPE(Census), &census));
    return census;
}

static void hooks_see_the_start_of_the_systems_and_frames_the_present(void **state) {
    arena *self = *state;
    arena_open(self, 0, 0, (rk_sim_desc){0});
    const rk_vec2 start = rk_grid_center(&self->grid, arena_cell(self, 0));
    const rk_neighbour_filter all = {0};
    assert_true(rk_entity_is_none(rk_neighbours_nearest(self->neighbours, start, 9, all).entity));
    SPAWN_AT(self, rk_grid_center(&self->grid, arena_cell(self, 9)), RK_VALUE(rk_goal));
    SPAWN_AT(self, start, RK_VALUE(Follower), RK_VALUE(rk_neighbour));
    const rk_entity counter = SPAWN_AT(self, start, RK_VALUE(Census));

    arena_tick(self, 1);
    assert_true(census_of(self, counter).at_first == 1 && census_of(self, counter).of_late == 1);
    assert_true(rk_neighbours_nearest(self->neighbours, start, 9, all).distance == 1);
    arena_tick(self, 1);
    assert_int_equal(census_of(self, counter).of_late, 0);
    assert_true(rk_neighbours_nearest(self->neighbours, start, 9, all).distance == 2);
    assert_true(rk_sim_rollback(self->sim, 1, NULL));
    assert_true(rk_neighbours_nearest(self->neighbours, start, 9, all).distance == 1);
}

static void a_frame_does_not_find_whom_a_rollback_has_undone(void **state) {
    arena *self = *state;
    arena_open(self, 0, 0, (rk_sim_desc){0});
    const rk_vec2 place = {5, 5};
    const rk_neighbour_filter all = {0};
    SPAWN_AT(self, place, RK_VALUE(Latecomer));
    arena_tick(self, 1);
    assert_true(rk_sim_rollback(self->sim, 0, NULL));
    assert_true(rk_entity_is_none(rk_neighbours_nearest(self->neighbours, place, 9, all).entity));
    arena_tick(self, 1);
    assert_false(rk_entity_is_none(rk_neighbours_nearest(self->neighbours, place, 9, all).entity));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_ARENA(threads_loops_and_rollbacks_change_nothing),
        TEST_IN_ARENA(hooks_see_the_start_of_the_systems_and_frames_the_present),
        TEST_IN_ARENA(a_frame_does_not_find_whom_a_rollback_has_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
