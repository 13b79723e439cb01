#include "world_fixture.h"

static void a_value_starts_from_its_defaults(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_entity entity = SPAWN(world, RK_VALUE(Health, .regrowth = 2), (rk_value){RK_TYPE(rk_transform)});

    rk_transform transform;
    assert_true(rk_world_get(world, entity, RK_TYPE(rk_transform), &transform));
    assert_true(transform.scale.x == 1 && transform.scale.y == 1);
    assert_int_equal(health_of(world, entity), 100);
}

static void a_stale_id_names_nothing_when_its_index_is_reused(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_entity first = SPAWN(world, RK_VALUE(Health, .left = 1));
    rk_world_set_name(world, first, "first");
    assert_true(rk_world_despawn(world, first, NULL));
    const rk_entity second = SPAWN(world, RK_VALUE(Health, .left = 2));

    rk_error err;
    assert_int_equal(second.index, first.index);
    assert_false(rk_world_is_alive(world, first));
    assert_false(rk_world_is_alive(world, (rk_entity){0}));
    assert_false(rk_world_set(world, first, RK_VALUE(Health), &err));
    assert_int_equal(err.code, RK_CODE_ENTITY_GONE);
    assert_true(rk_world_despawn(world, first, NULL));
    assert_int_equal(health_of(world, second), 2);
    assert_null(rk_world_name(world, second));
}

static void adding_and_removing_keeps_the_other_components(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_entity entity = SPAWN(world, RK_VALUE(Health, .left = 5), RK_VALUE(Trail, .points[2] = {3, 4}));

    assert_true(rk_world_add(world, entity, RK_VALUE(Asleep), NULL));
    assert_true(rk_world_remove(world, entity, RK_TYPE(Health), NULL));

    Trail trail;
    assert_true(rk_world_has(world, entity, RK_TYPE(Asleep)));
    assert_false(rk_world_has(world, entity, RK_TYPE(Health)));
    assert_true(rk_world_get(world, entity, RK_TYPE(Trail), &trail));
    assert_true(trail.points[2].y == 4);
}

static void a_wrong_request_is_refused_by_name(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_entity entity = SPAWN(world, RK_VALUE(Asleep));
    const uint64_t hash = rk_world_hash(world);
    rk_error err;

    assert_false(rk_world_set(world, entity, RK_VALUE(Health), &err));
    assert_contains(err.message, "has no Health");
    assert_true(rk_entity_is_none(rk_world_spawn(world, &RK_VALUE(Score), 1, &err)));
    assert_contains(err.message, "Score is not a component");
    assert_false(rk_world_set_resource(world, RK_VALUE(Health), &err));
    assert_contains(err.message, "Health is not a resource");
    assert_int_equal(rk_world_hash(world), hash);
}

static void two_modules_cannot_declare_one_name(void **state) {
    (void)state;
    rk_error err;
    const rk_module *const modules[] = {&things_module, &things_module, NULL};

    assert_null(rk_world_create(&(rk_world_desc){.modules = modules}, &err));
    assert_int_equal(err.code, RK_CODE_TYPE_TWICE);
    assert_null(rk_world_create(&(rk_world_desc){.chunk_rows = 1000}, &err));
    assert_int_equal(err.code, RK_CODE_BAD_SETTING);
}

static void resources_start_at_their_defaults_and_roll_back(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    rk_sim_tick(sim);
    assert_true(rk_world_set_resource(world, RK_VALUE(Score, .lives = 1), NULL));
    rk_sim_tick(sim);
    rk_sim_tick(sim);

    Score score;
    assert_true(rk_sim_rollback(sim, 2, NULL));
    assert_true(rk_world_get_resource(world, RK_TYPE(Score), &score));
    assert_int_equal(score.lives, 1);
    assert_true(rk_sim_rollback(sim, 0, NULL));
    assert_true(rk_world_get_resource(world, RK_TYPE(Score), &score));
    assert_int_equal(score.lives, 3);
}

static void the_hash_ignores_padding_and_nan_payloads_but_not_the_sign_of_zero(void **state) {
    rk_world *world = rk_sim_world(*state);
    const rk_entity entity = SPAWN(world, RK_VALUE(Health), RK_VALUE(Recipe));
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t nan_bits = i == 0 ? 0x7fc00000 : 0xffc01234;
        Health health = {0};
        memcpy(&health.regrowth, &nan_bits, sizeof nan_bits);
        Recipe recipe = {0};
        memset(&recipe, (int)i, offsetof(Recipe, amounts));
        recipe.kind = 9;
        assert_true(rk_world_set(world, entity, (rk_value){RK_TYPE(Health), &health}, NULL));
        assert_true(rk_world_add(world, entity, (rk_value){RK_TYPE(Recipe), &recipe}, NULL));
        hashes[i] = rk_world_hash(world);
    }
    assert_int_equal(hashes[0], hashes[1]);

    assert_true(rk_world_set(world, entity, RK_VALUE(Health, .regrowth = 0.0f), NULL));
    const uint64_t with_zero = rk_world_hash(world);
    assert_true(rk_world_set(world, entity, RK_VALUE(Health, .regrowth = -0.0f), NULL));
    assert_int_not_equal(rk_world_hash(world), with_zero);
}

static void the_hash_covers_the_id_allocator(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    const rk_entity entities[] = {SPAWN(world, RK_VALUE(Asleep)), SPAWN(world, RK_VALUE(Asleep))};
    uint64_t hashes[2];
    for (int first = 0; first < 2; first++) {
        rk_sim_tick(sim);
        assert_true(rk_world_despawn(world, entities[first], NULL));
        assert_true(rk_world_despawn(world, entities[1 - first], NULL));
        hashes[first] = rk_world_hash(world);
        assert_true(rk_sim_rollback(sim, 0, NULL));
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

static void note_change(void *user, const rk_world *world, const rk_change *change) {
    static const char *const verbs[] = {"spawn", "add", "remove", "despawn", "restore"};
    rk_text_printf(user, "%s %s, ", verbs[change->kind], change->type != NULL ? change->type->name : "-");
    if (change->type != NULL) {
        assert_true(rk_world_has(world, change->entity, change->type));
    }
}

static void an_observer_hears_of_structural_changes_only(void **state) {
    rk_sim *sim = *state;
    rk_world *world = rk_sim_world(sim);
    rk_text heard = {0};
    rk_sim_tick(sim);
    rk_world_observe(world, note_change, &heard);

    const rk_entity entity = SPAWN(world, RK_VALUE(Health));
    assert_true(rk_world_set(world, entity, RK_VALUE(Health, .left = 1), NULL));
    assert_true(rk_world_add(world, entity, RK_VALUE(Asleep), NULL));
    assert_true(rk_world_remove(world, entity, RK_TYPE(Health), NULL));
    assert_true(rk_world_despawn(world, entity, NULL));
    assert_true(rk_sim_rollback(sim, 0, NULL));
    rk_world_unobserve(world, note_change, &heard);
    SPAWN(world, RK_VALUE(Health));

    assert_string_equal(heard.items,
                        "spawn -, add Health, add Asleep, remove Health, remove Asleep, despawn -, restore -, ");
    rk_array_free(&heard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_value_starts_from_its_defaults),
        WORLD_TEST(a_stale_id_names_nothing_when_its_index_is_reused),
        WORLD_TEST(adding_and_removing_keeps_the_other_components),
        WORLD_TEST(a_wrong_request_is_refused_by_name),
        cmocka_unit_test(two_modules_cannot_declare_one_name),
        WORLD_TEST(resources_start_at_their_defaults_and_roll_back),
        WORLD_TEST(the_hash_ignores_padding_and_nan_payloads_but_not_the_sign_of_zero),
        WORLD_TEST(the_hash_covers_the_id_allocator),
        WORLD_TEST(an_observer_hears_of_structural_changes_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
