#include "prefab/project.h"

#include "ecs/world.h"
#include "runtime/scene_instance.h"
#include "sim/sync_test.h"

#define NEST "{'name': 'nest', 'components': {'rk_transform': {'position': [30, 0]}, 'Nest': {'prefab': 'bat.prefab'}}}"

static void a_tick_makes_a_whole_instance_whose_id_works_like_a_spawns(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, NEST);

    project_tick(self, 1);

    const rk_entity root = project_find(self, "bat");
    assert_same_entity(AT(self, "nest", Nest).last, root);
    assert_true(root.index == 1 && project_find(self, "bat/gun").index == 2 && project_find(self, "tip").index == 3);
    const Health health = GET(self, root, Health);
    assert_true(health.max == 9 && health.left == 0 && rk_entity_equal(health.pal, project_find(self, "nest")));
    assert_int_equal(GET(self, root, Age).ticks, 100);
    assert_same_entity(AT(self, "gun", Weapon).slots[0].owner, root);
    assert_float_equal(AT(self, "gun", Sparkle).phase, 2, 0);
    assert_placed(self, "gun", 30 + 4 * rk_cos(0.25f), 50 + 4 * rk_sin(0.25f));
}

static void a_rollback_brings_back_instances_with_their_names(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, NEST);
    project_tick(self, 1000);
    const rk_entity tip = project_find(self, "bat/gun/tip");
    const uint64_t hash = rk_sim_hash(self->sim);
    project_tick(self, 200);

    assert_true(rk_sim_rollback(self->sim, 1000, NULL));

    assert_int_equal(rk_sim_hash(self->sim), hash);
    assert_same_entity(project_find(self, "bat/gun/tip"), tip);
    assert_int_equal(rk_world_count(self->world), 4);
}

static void a_host_makes_instances_that_are_in_place_at_once(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, "{'name': 'perch', 'active': false, 'components': {'rk_transform': {'position': [0, 100]}}}");
    const rk_value perched = RK_VALUE(rk_parent, .entity = project_find(self, "perch"), .scale = {2, 2});
    const rk_instance_desc desc = {prefab_at("bat.prefab"), {1, 2}, &perched, 1};

    const rk_entity root = rk_world_instantiate(self->world, &desc, NULL);
    const rk_entity local = rk_world_instantiate_local(self->world, &desc, NULL);
    const rk_entity later = rk_instantiate(rk_world_commands(self->world), desc.prefab, (rk_vec2){7, 8});
    rk_add(rk_world_commands(self->world), later, RK_VALUE(Spin));
    assert_true(rk_world_flush(self->world, NULL));

    assert_same_entity(project_find(self, "perch/bat"), root);
    assert_placed(self, "perch/bat/gun/tip", 9, 104);
    assert_true(HAS(self, "perch/bat/gun/tip", rk_under_inactive));
    const rk_entity local_gun = rk_world_find_child(self->world, local, "gun");
    assert_true(rk_entity_is_local(local_gun) && rk_entity_equal(GET(self, local, Health).pal, local_gun));
    assert_float_equal(GET(self, local_gun, rk_transform).position.x, 9, 0);
    assert_float_equal(GET(self, ((rk_entity){6, 1}), rk_transform).position.y, 9, 0);
    assert_true(rk_world_has(self->world, (rk_entity){4, 1}, RK_TYPE(Spin)));
}

static void count_failed_command(void *user, const rk_message *message) {
    assert_int_equal(message->kind, RK_MESSAGE_FAILED_COMMAND);
    assert_contains(message->text, "the reference to instantiate");
    ++*(int *)user;
}

static void a_reference_to_no_prefab_is_a_failed_command(void **state) {
    (void)state;
    for (uint64_t id = 0; id < 2; id++) {
        int failure_count = 0;
        rk_sim *sim = rk_sim_create(&(rk_sim_desc){.modules = (const rk_module *const[]){&roost_module, NULL},
                                                   .on_message = count_failed_command,
                                                   .user = &failure_count},
                                    NULL);
        const rk_value values[] = {RK_VALUE(rk_transform), RK_VALUE(Nest, .prefab = {id})};
        const rk_entity entity = rk_world_spawn(rk_sim_world(sim), values, RK_COUNT(values), NULL);

        rk_sim_tick(sim);

        Nest nest = {0};
        assert_true(rk_world_get(rk_sim_world(sim), entity, RK_TYPE(Nest), &nest) && rk_entity_is_none(nest.last));
        assert_int_equal(failure_count, 1);
        assert_int_equal(rk_world_count(rk_sim_world(sim)), 1);
        rk_sim_destroy(sim);
    }
}

static void an_instance_that_fails_leaves_nothing_behind(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, "");
    const rk_type stranger = {.name = "Stranger", .id = 1, .role = RK_ROLE_TAG};
    rk_error err;

    const rk_entity root = rk_world_instantiate(
        self->world, &(rk_instance_desc){prefab_at("bat.prefab"), {0, 0}, &(rk_value){&stranger}, 1}, &err);

    assert_true(rk_entity_is_none(root));
    assert_contains(err.message, "Stranger");
    assert_int_equal(rk_world_count(self->world), 0);
}

static uint64_t hash_of_a_colony(project *self, rk_sim_desc desc, bool is_tested) {
    desc.modules = (const rk_module *const[]){&roost_module, NULL};
    rk_sim *sim = rk_sim_create(&desc, NULL);
    rk_sim_set_resident(sim, self->world->resident);
    for (int i = 0; i < 600; i++) {
        const rk_value values[] = {RK_VALUE(rk_transform, .position = {(float)i, 0}),
                                   RK_VALUE(Nest, .prefab = prefab_at("bat.prefab"), .odds = 30)};
        rk_world_spawn(rk_sim_world(sim), values, RK_COUNT(values), NULL);
    }
    for (int i = 0; i < 64; i++) {
        rk_sim_tick(sim);
        assert_true(!is_tested || rk_sync_test_run((rk_sync_test){.depth = 3, .chaos = true}, sim, NULL));
    }
    assert_true(rk_world_count(rk_sim_world(sim)) > 2000);
    const uint64_t hash = rk_sim_hash(sim);
    rk_sim_destroy(sim);
    return hash;
}

static void threads_chunks_and_chaos_change_no_result(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, "");
    const uint64_t plain = hash_of_a_colony(self, (rk_sim_desc){.thread_count = 1, .history.off = true}, false);
    const rk_sim_desc parallel = {.thread_count = 3, .always_parallel = true, .chunk_rows = 256, .no_simd = true};

    assert_int_equal(hash_of_a_colony(self, parallel, true), plain);
}

static uint64_t resident_hash_with(project *self, const char *root) {
    project_write_prefab(self, "a.prefab", root);
    project_open(self, "");
    return rk_game_scene(self->game)->resident.hash;
}

static void the_content_hash_follows_values_and_not_their_spelling(void **state) {
    const uint64_t hash = resident_hash_with(*state, "{'components': {'Health': {}, 'Age': {}}}");
    assert_int_equal(resident_hash_with(*state, "{'components': {'Age': {}, 'Health': {'max': 3}}}"), hash);
    assert_int_not_equal(resident_hash_with(*state, "{'components': {'Health': {'max': 4}, 'Age': {}}}"), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(a_tick_makes_a_whole_instance_whose_id_works_like_a_spawns),
        TEST_IN_PROJECT(a_rollback_brings_back_instances_with_their_names),
        TEST_IN_PROJECT(a_host_makes_instances_that_are_in_place_at_once),
        cmocka_unit_test(a_reference_to_no_prefab_is_a_failed_command),
        TEST_IN_PROJECT(an_instance_that_fails_leaves_nothing_behind),
        TEST_IN_PROJECT(threads_chunks_and_chaos_change_no_result),
        TEST_IN_PROJECT(the_content_hash_follows_values_and_not_their_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
