#include "terrain/ground.h"

#include "base/os/thread.h"
#include "ecs/world.h"

#define TICKS 24

static void open_mine(project *self, const char *orientation) {
    ground_write(self, orientation, 20, 20, ground_random_layer(self, "name='ground'", 400, PAIR, 7));
    project_open(self, LEVEL ", {'components': {'Miner': {'is_random': true}}}");
}

static void edges_follow_changes_and_rollbacks_as_if_built_afresh(void **state) {
    project *self = *state;
    for (size_t i = 0; i < ORIENTATION_COUNT; i++) {
        open_mine(self, orientations[i]);
        const rk_terrain *terrain = ground_terrain(self);
        uint64_t hashes[TICKS];
        for (size_t tick = 0; tick < TICKS; tick++) {
            hashes[tick] = hash_of_edges(terrain);
            terrain->drop_caches(terrain->source);
            assert_int_equal(hash_of_edges(terrain), hashes[tick]);
            project_tick(self, 1);
        }
        assert_true(hashes[0] != hashes[TICKS - 1]);
        for (size_t back = 3; back < TICKS; back += 5) {
            assert_true(rk_sim_rollback(self->sim, TICKS - back, NULL));
            assert_int_equal(hash_of_edges(terrain), hashes[TICKS - back]);
        }
    }
}

typedef struct asker {
    const rk_terrain *terrain;
    uint64_t hash;
} asker;

static void ask(void *argument) {
    asker *self = argument;
    self->hash = hash_of_edges(self->terrain);
}

static void threads_that_ask_at_once_get_the_same_edges(void **state) {
    project *self = *state;
    open_mine(self, ORTHOGONAL);
    const rk_terrain *terrain = ground_terrain(self);
    for (int round = 0; round < 8; round++) {
        asker askers[4];
        rk_thread *threads[RK_COUNT(askers)];
        for (size_t i = 0; i < RK_COUNT(askers); i++) {
            askers[i] = (asker){terrain};
            threads[i] = rk_thread_start("asker", ask, &askers[i]);
        }
        for (size_t i = 0; i < RK_COUNT(askers); i++) {
            rk_thread_join(threads[i]);
            assert_int_equal(askers[i].hash, hash_of_edges(terrain));
        }
        terrain->drop_caches(terrain->source);
    }
}

static RK_ARRAY(rk_rect) heard;

static void hear(rk_world *world, rk_rect area) {
    (void)world;
    rk_array_push(&heard, area);
}

static void the_world_hears_of_real_changes_but_not_of_rollbacks(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 2, 1, GROUND("1,6"));
    self->world->after_tile_change = hear;
    ground_set(self, 0, 0, FULL);
    ground_set(self, 1, 0, 0);
    assert_true(rk_sim_rollback(self->sim, rk_sim_now(self->sim) - 1, NULL));
    assert_int_equal(heard.count, 1);
    assert_memory_equal(heard.items, (&(rk_rect){{9, -6}, {41, 27}}), sizeof(rk_rect));
    rk_array_free(&heard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(edges_follow_changes_and_rollbacks_as_if_built_afresh),
        TEST_IN_PROJECT(threads_that_ask_at_once_get_the_same_edges),
        TEST_IN_PROJECT(the_world_hears_of_real_changes_but_not_of_rollbacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
