#include "yard.h"

#include "modules/physics/space.h"

/// What came to pass in a stretch of ticks.
typedef struct census {
    uint32_t spawns, despawns, sleeps, wakes;
} census;

static void count_while_checking(yard *place, uint32_t ticks, uint32_t depth, census *seen) {
    for (uint32_t i = 0; i < ticks; i++) {
        const uint32_t entities = rk_world_count(place->world);
        const uint32_t sleepers = rk_space_state(rk_space_of(place->sim))->sleeper_count;
        yard_check_rollback(place, 1, depth);
        seen->spawns += rk_world_count(place->world) > entities;
        seen->despawns += rk_world_count(place->world) < entities;
        seen->sleeps += rk_space_state(rk_space_of(place->sim))->sleeper_count > sleepers;
        seen->wakes += rk_space_state(rk_space_of(place->sim))->sleeper_count < sleepers;
    }
}

static void check_depth(uint32_t depth) {
    void *state = NULL;
    yard_create(&state);
    yard *place = state;
    yard_add_playground(place->world, 0.1f);
    // The first toys fall asleep just after this. Each depth starts at another tick.
    yard_tick(place, 250 + depth % 32);
    census seen = {0};
    for (int round = 0; round < 60 && !(seen.spawns && seen.despawns && seen.sleeps > 1 && seen.wakes > 1); round++) {
        count_while_checking(place, 30, depth, &seen);
    }
    assert_true(seen.spawns && seen.despawns && seen.sleeps > 1 && seen.wakes > 1);
    yard_destroy(&state);
}

static void the_sync_test_passes_at_each_depth_as_bodies_come_go_sleep_and_wake(void **state) {
    (void)state;
    for (uint32_t depth = 1; depth <= 17; depth++) {
        check_depth(depth);
    }
    check_depth(52);
    check_depth(128);
}

static uint64_t hash_after_play(rk_sim_desc desc) {
    rk_sim *sim = yard_create_sim(desc);
    yard_add_playground(rk_sim_world(sim), 0.3f);
    for (int tick = 0; tick < 1500; tick++) {
        rk_sim_tick(sim);
    }
    const uint64_t hash = rk_sim_hash(sim);
    rk_sim_destroy(sim);
    return hash;
}

static void the_hash_is_the_same_for_any_lanes_threads_chunks_and_history(void **state) {
    (void)state;
    const uint64_t hash = hash_after_play((rk_sim_desc){.thread_count = 1});
    assert_true(hash_after_play((rk_sim_desc){.no_simd = true}) == hash);
    assert_true(hash_after_play((rk_sim_desc){.thread_count = 3, .always_parallel = true, .chunk_rows = 256}) == hash);
    assert_true(hash_after_play((rk_sim_desc){.history.off = true}) == hash);
    assert_true(hash_after_play((rk_sim_desc){.history.checkpoint_interval = 3}) == hash);
    assert_true(hash_after_play((rk_sim_desc){.seed = 1}) != hash);
}

// Row 24 of the known faults. The client joins late, has entities of its own, and keeps guessing wrong, so its tables,
// trees and memory have another history than the server's.
static void a_client_with_another_history_solves_and_reports_as_the_server_does(void **state) {
    yard *server = *state;
    yard_add_playground(server->world, 0.3f);
    yard_run(server, 1);
    rk_sim *client = yard_create_sim((rk_sim_desc){.no_simd = true});
    rk_world_spawn_local(rk_sim_world(client), &RK_VALUE(rk_transform), 1, NULL);
    size_t size = 0;
    uint8_t *snapshot = rk_sim_save(server->sim, &size);
    assert_true(rk_sim_load(client, snapshot, size, NULL, &(rk_report){0}));
    free(snapshot);
    for (uint64_t round = 0; round < 50; round++) {
        const uint64_t agreed = rk_sim_now(client);
        for (int tick = 0; tick < 40; tick++) {
            rk_sim_tick_wrongly(client, round + 1);
        }
        assert_true(rk_sim_rollback(client, agreed, NULL));
        for (int tick = 0; tick < 21; tick++) {
            rk_sim_tick(client);
            rk_sim_tick(server->sim);
        }
        assert_true(rk_sim_hash(client) == rk_sim_hash(server->sim));
    }
    uint32_t events = 0;
    for (rk_entity entity = {0}; !rk_entity_is_none(entity = rk_world_next(server->world, entity));) {
        Tally tally = {0};
        rk_world_get(server->world, entity, RK_TYPE(Tally), &tally);
        events += tally.count;
    }
    assert_true(events > 200);
    rk_sim_destroy(client);
}

static void a_write_that_is_rolled_back_and_made_again_wakes_the_sleeper_again(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity crate = yard_add_pyramid(place->world, 0, 1);
    yard_tick(place, 513);
    SET(place, crate, rk_body, velocity.y, -100);
    yard_tick(place, 40);
    const uint64_t hash = rk_sim_hash(place->sim);
    assert_true(rk_sim_rollback(place->sim, 513, NULL));
    assert_true(yard_is_asleep(place, crate));
    yard_tick(place, 40);
    assert_true(yard_position(place, crate).y < -20);
    assert_true(rk_sim_hash(place->sim) == hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(the_sync_test_passes_at_each_depth_as_bodies_come_go_sleep_and_wake),
        TEST_IN_YARD(the_hash_is_the_same_for_any_lanes_threads_chunks_and_history),
        TEST_IN_YARD(a_client_with_another_history_solves_and_reports_as_the_server_does),
        TEST_IN_YARD(a_write_that_is_rolled_back_and_made_again_wakes_the_sleeper_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
