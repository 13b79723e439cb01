#include "world_fixture.h"

static Glow glow_of(const rk_world *world, rk_entity entity) {
    Glow glow;
    assert_true(rk_world_get(world, entity, RK_TYPE(Glow), &glow));
    return glow;
}

static uint32_t count_glows(rk_world *world) {
    return count_matches(world, (rk_query_desc){.with = RK_TYPES(RK_TYPE(Glow)), .scope = RK_SCOPE_VOLATILE});
}

static void static_and_cold_components_are_written_only_when_added(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_entity entity = SPAWN(world, RK_VALUE(Look), RK_VALUE(Recipe, .amounts[999] = 6));
    rk_error err;

    assert_false(rk_world_set(world, entity, RK_VALUE(Look, .brightness = 1), &err));
    assert_int_equal(err.code, RK_CODE_COMPONENT_READ_ONLY);
    assert_false(rk_world_set(world, entity, RK_VALUE(Recipe), NULL));
    assert_true(rk_world_add(world, entity, RK_VALUE(Look, .brightness = 1), NULL));

    rk_rows rows = rk_query_begin(world, &(rk_query_desc){0});
    assert_true(rk_query_next(&rows));
    assert_null(RK_WRITE_COLUMN(&rows, Look, brightness));
    assert_true(RK_READ_COLUMN(&rows, Look, brightness)[0] == 1);
    assert_int_equal(((const Recipe *)rk_rows_read(&rows, RK_TYPE(Recipe), 0))[0].amounts[999], 6);
    rk_query_end(&rows);
}

static void an_entity_killed_by_a_misprediction_comes_back_with_every_tier(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    const rk_entity entity = SPAWN(world, RK_VALUE(Health, .left = 9), RK_VALUE(Look, .brightness = 2),
                                   RK_VALUE(Recipe, .amounts[5] = 1), RK_VALUE(Glow, .phase = 3));
    rk_sim_tick(sim);
    assert_true(rk_world_despawn(world, entity, NULL));
    const rk_entity usurper = SPAWN(world, RK_VALUE(Asleep), RK_VALUE(Glow, .phase = 4));
    assert_int_equal(usurper.index, entity.index);
    for (int i = 0; i < 200; i++) {
        rk_sim_tick(sim);
    }
    assert_int_equal(count_glows(world), 1);

    assert_true(rk_sim_rollback(sim, 0, NULL));

    Look look;
    Recipe recipe;
    assert_int_equal(health_of(world, entity), 9);
    assert_true(rk_world_get(world, entity, RK_TYPE(Look), &look) && look.brightness == 2);
    assert_true(rk_world_get(world, entity, RK_TYPE(Recipe), &recipe) && recipe.amounts[5] == 1);
    assert_true(glow_of(world, entity).phase == 3);
    assert_int_equal(count_glows(world), 1);
}

static void volatile_data_starts_from_static_data_and_is_neither_hashed_nor_rolled_back(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    const rk_entity entity = SPAWN(world, RK_VALUE(Look, .brightness = 2));
    assert_false(rk_world_has(world, SPAWN(world, RK_VALUE(Health)), RK_TYPE(Glow)));
    assert_true(glow_of(world, entity).brightness == 2 && glow_of(world, entity).phase == 7);
    const uint64_t hash = rk_world_hash(world);
    rk_sim_tick(sim);

    assert_true(rk_world_set(world, entity, RK_VALUE(Glow, .brightness = 5), NULL));

    assert_int_equal(rk_world_hash(world), hash);
    assert_true(rk_sim_rollback(sim, 0, NULL));
    assert_true(glow_of(world, entity).brightness == 5);
    assert_true(rk_world_remove(world, entity, RK_TYPE(Glow), NULL));
    assert_true(glow_of(world, entity).brightness == 2);
}

static void volatile_data_does_not_follow_an_id_that_a_rollback_hands_out_again(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    rk_sim_tick(sim);
    const rk_entity bullet = SPAWN(world, RK_VALUE(Trail), RK_VALUE(Glow));
    const uint32_t bullet_stamp = rk_world_stamp(world, bullet);
    assert_true(rk_sim_rollback(sim, 0, NULL));

    const rk_entity pickup = SPAWN(world, RK_VALUE(Health));

    assert_true(rk_entity_equal(pickup, bullet));
    assert_int_not_equal(rk_world_stamp(world, pickup), bullet_stamp);
    assert_false(rk_world_has(world, pickup, RK_TYPE(Glow)));
    assert_int_equal(count_glows(world), 0);
}

static void volatile_columns_keep_the_living_when_the_long_dead_are_swept(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    for (int i = 0; i < 600; i++) {
        SPAWN(world, RK_VALUE(Asleep), RK_VALUE(Glow, .phase = (float)i));
    }
    for (uint32_t i = 0; i < 600; i += 2) {
        assert_true(rk_world_despawn(world, (rk_entity){i, 1}, NULL));
    }
    for (int i = 0; i < 600; i++) {
        rk_sim_tick(sim);
    }

    const rk_query_desc glows = {.with = RK_TYPES(RK_TYPE(Glow)), .scope = RK_SCOPE_VOLATILE};
    for (rk_rows rows = rk_query_begin(world, &glows); rk_query_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            RK_WRITE_COLUMN(&rows, Glow, phase)[row] -= (float)rk_rows_entity(&rows, row).index;
        }
    }
    assert_int_equal(count_glows(world), 300);
    for (uint32_t i = 1; i < 600; i += 2) {
        assert_true(glow_of(world, (rk_entity){i, 1}).phase == 0);
    }
}

static void local_entities_touch_neither_the_simulations_ids_nor_its_hash(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    const uint64_t hash = rk_world_hash(world);
    rk_sim_tick(sim);

    const rk_entity local = rk_world_spawn_local(world, (const rk_value[]){RK_VALUE(Health), RK_VALUE(Glow)}, 2, NULL);
    assert_true(rk_sim_rollback(sim, 0, NULL));

    assert_true(rk_entity_is_local(local));
    assert_int_equal(health_of(world, local), 100);
    assert_int_equal(rk_world_hash(world), hash);
    assert_int_equal(count_matches(world, (rk_query_desc){0}), 0);
    assert_int_equal(count_matches(world, (rk_query_desc){.with = RK_TYPES(RK_TYPE(Glow)), .scope = RK_SCOPE_LOCAL}),
                     1);
    assert_int_equal(SPAWN(world, RK_VALUE(Health)).index, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(static_and_cold_components_are_written_only_when_added),
        WORLD_TEST(an_entity_killed_by_a_misprediction_comes_back_with_every_tier),
        WORLD_TEST(volatile_data_starts_from_static_data_and_is_neither_hashed_nor_rolled_back),
        WORLD_TEST(volatile_data_does_not_follow_an_id_that_a_rollback_hands_out_again),
        WORLD_TEST(volatile_columns_keep_the_living_when_the_long_dead_are_swept),
        WORLD_TEST(local_entities_touch_neither_the_simulations_ids_nor_its_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
