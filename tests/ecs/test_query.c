#include "world_fixture.h"

static void a_query_picks_up_archetypes_made_after_its_first_use(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_query_desc awake = {.with = RK_TYPES(RK_TYPE(Health)), .without = RK_TYPES(RK_TYPE(Asleep))};
    SPAWN(world, RK_VALUE(Health));
    assert_int_equal(count_matches(world, awake), 1);

    SPAWN(world, RK_VALUE(Health), RK_VALUE(Trail));
    SPAWN(world, RK_VALUE(Health), RK_VALUE(Asleep));
    SPAWN(world, RK_VALUE(Trail));

    assert_int_equal(count_matches(world, awake), 2);
}

static void archetypes_come_in_the_order_of_their_names_not_of_their_making(void **state) {
    rk_world *world = rk_sim_world(*state);
    SPAWN(world, RK_VALUE(Health, .left = 3), RK_VALUE(Trail));
    SPAWN(world, RK_VALUE(Health, .left = 2));
    SPAWN(world, RK_VALUE(Health, .left = 1), RK_VALUE(Asleep));

    int32_t expected = 1;
    for (rk_rows rows = rk_query_begin(world, &(rk_query_desc){0}); rk_query_next(&rows);) {
        assert_int_equal(RK_READ_COLUMN(&rows, Health, left)[0], expected++);
    }
    assert_int_equal(expected, 4);
}

static void a_write_through_a_raw_column_leaves_the_past_alone(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    rk_entity last = {0};
    for (int i = 0; i < 600; i++) {
        last = SPAWN(world, RK_VALUE(Health, .left = i), RK_VALUE(Trail, .points[1] = {2, 0}));
    }
    const uint64_t hash = rk_world_hash(world);
    rk_sim_tick(sim);

    for (rk_rows rows = rk_query_begin(world, &(rk_query_desc){0}); rk_query_next(&rows);) {
        int32_t *left = RK_WRITE_COLUMN(&rows, Health, left);
        for (uint32_t row = 0; row < rows.count; row++) {
            left[row] *= (int32_t)RK_READ_COLUMN(&rows, Trail, points)[row][1].x;
        }
    }

    assert_int_equal(health_of(world, last), 1198);
    assert_int_not_equal(rk_world_hash(world), hash);
    assert_true(rk_sim_rollback(sim, 0, NULL));
    assert_int_equal(health_of(world, last), 599);
    assert_int_equal(rk_world_hash(world), hash);
}

static void a_structural_change_is_refused_while_iterating(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_entity entity = SPAWN(world, RK_VALUE(Health));
    rk_error err;

    rk_rows rows = rk_query_begin(world, &(rk_query_desc){0});
    assert_true(rk_query_next(&rows));
    assert_false(rk_world_despawn(world, entity, &err));
    assert_int_equal(err.code, RK_CODE_CHANGE_WHILE_ITERATING);
    assert_false(rk_world_add(world, entity, RK_VALUE(Asleep), NULL));
    assert_false(rk_world_remove(world, entity, RK_TYPE(Health), NULL));
    assert_true(rk_entity_is_none(SPAWN(world, RK_VALUE(Health))));
    assert_false(rk_world_flush(world, NULL));
    assert_true(rk_world_set(world, entity, RK_VALUE(Health, .left = 4), NULL));
    rk_query_end(&rows);

    assert_int_equal(health_of(world, entity), 4);
    assert_true(rk_world_despawn(world, entity, NULL));
}

static void buffered_commands_are_made_at_the_flush_with_their_ids_filled_in(void **state) {
    rk_world *world = rk_sim_world(*state);
    SPAWN(world, RK_VALUE(Health));
    rk_commands *commands = rk_world_commands(world);
    for (rk_rows rows = rk_query_begin(world, &(rk_query_desc){0}); rk_query_next(&rows);) {
        const rk_entity leader = rk_spawn(commands, RK_VALUE(Asleep));
        rk_add(commands, leader, RK_VALUE(Health, .left = 8));
        rk_spawn(commands, RK_VALUE(Trail, .leader = leader));
        rk_despawn(commands, rk_rows_entity(&rows, 0));
        rk_despawn(commands, rk_rows_entity(&rows, 0));
    }
    assert_int_equal(rk_world_count(world), 1);

    assert_true(rk_world_flush(world, NULL));

    Trail trail;
    assert_int_equal(rk_world_count(world), 2);
    assert_true(
        rk_world_get(world, rk_world_next(world, rk_world_next(world, (rk_entity){0})), RK_TYPE(Trail), &trail));
    assert_int_equal(health_of(world, trail.leader), 8);
}

static void chunks_stay_dense_after_a_mass_despawn(void **state) {
    rk_world *world = rk_sim_world(*state);
    for (int i = 0; i < 10000; i++) {
        SPAWN(world, RK_VALUE(Health, .left = i));
    }
    for (uint32_t i = 0; i < 10000; i++) {
        assert_true(i % 10 == 0 || rk_world_despawn(world, (rk_entity){i, 1}, NULL));
    }

    uint32_t chunk_count = 0;
    for (rk_rows rows = rk_query_begin(world, &(rk_query_desc){0}); rk_query_next(&rows); chunk_count++) {
        assert_int_equal(rows.count, chunk_count < 3 ? 256 : 1000 - 3 * 256);
        for (uint32_t row = 0; row < rows.count; row++) {
            assert_int_equal(RK_READ_COLUMN(&rows, Health, left)[row], rk_rows_entity(&rows, row).index);
        }
    }
    assert_int_equal(chunk_count, 4);
}

static void a_hash_taken_inside_a_loop_does_not_hide_its_later_writes(void **state) {
    rk_world *world = rk_sim_world(*state);
    SPAWN(world, RK_VALUE(Health));
    uint64_t before = 0;

    for (rk_rows rows = rk_query_begin(world, &(rk_query_desc){0}); rk_query_next(&rows);) {
        int32_t *left = RK_WRITE_COLUMN(&rows, Health, left);
        before = rk_world_hash(world);
        left[0] = 1;
    }

    assert_int_not_equal(rk_world_hash(world), before);
}

static void an_unknown_type_matches_nothing_in_any_scope(void **state) {
    rk_world *world = rk_sim_world(*state);
    rk_type stranger = *RK_TYPE(Glow);
    stranger.id++;
    SPAWN(world, RK_VALUE(Glow));

    for (rk_scope scope = RK_SCOPE_SIMULATED; scope <= RK_SCOPE_VOLATILE; scope++) {
        assert_int_equal(count_matches(world, (rk_query_desc){.with = RK_TYPES(&stranger), .scope = scope}), 0);
    }
}

static void a_query_follows_the_world_into_a_loaded_snapshot(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    const rk_entity entity = SPAWN(world, RK_VALUE(Health));
    size_t size = 0;
    uint8_t *saved = rk_sim_save(sim, &size);
    assert_true(rk_world_despawn(world, entity, NULL));
    assert_int_equal(count_matches(world, (rk_query_desc){0}), 0);
    rk_report report = {0};

    assert_true(rk_sim_load(sim, saved, size, NULL, &report));

    assert_int_equal(count_matches(world, (rk_query_desc){0}), 1);
    free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_query_picks_up_archetypes_made_after_its_first_use),
        WORLD_TEST(archetypes_come_in_the_order_of_their_names_not_of_their_making),
        WORLD_TEST(a_write_through_a_raw_column_leaves_the_past_alone),
        WORLD_TEST(a_structural_change_is_refused_while_iterating),
        WORLD_TEST(buffered_commands_are_made_at_the_flush_with_their_ids_filled_in),
        WORLD_TEST(chunks_stay_dense_after_a_mass_despawn),
        WORLD_TEST(a_hash_taken_inside_a_loop_does_not_hide_its_later_writes),
        WORLD_TEST(an_unknown_type_matches_nothing_in_any_scope),
        WORLD_TEST(a_query_follows_the_world_into_a_loaded_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
