#include "prefab/project.h"

#include <retick/query.h>

#define FAMILY                                                                                                         \
    "{'name': 'c', 'parent': 'a/b', 'components': {'rk_transform': {'position': [0, 1]}, 'Age': {}, 'Sparkle': {}}},"  \
    "{'name': 'a', 'components': {'rk_transform': {'position': [100, 0], 'scale': [2, 2]}, 'Age': {}, 'Spin': {}},"    \
    " 'children': [{'name': 'b', 'components': {'rk_transform': {'position': [10, 0]}, 'Age': {}}}]}"

static void set(project *self, const char *path, rk_value value) {
    assert_true(rk_world_add(self->world, project_find(self, path), value, NULL));
}

static uint32_t count_rows(project *self, rk_query_desc query) {
    uint32_t count = 0;
    for (rk_rows rows = rk_query_begin(self->world, &query); rk_query_next(&rows);) {
        count += rows.count;
    }
    return count;
}

static void children_follow_in_the_same_tick_and_a_rollback_puts_them_back(void **state) {
    project *self = *state;
    project_open(self, FAMILY);
    assert_placed(self, "c", 120, 2);
    set(self, "a", RK_VALUE(Spin, .speed = RK_PI / 2));

    project_tick(self, 1);

    assert_placed(self, "a/b", 100, 20);
    assert_placed(self, "a/b/c", 98, 20);
    assert_float_equal(AT(self, "c", rk_transform).rotation, RK_PI / 2, 1e-6);
    assert_float_equal(AT(self, "c", rk_transform).scale.x, 2, 0);
    project_tick(self, 20);
    assert_true(rk_sim_rollback(self->sim, 1, NULL));
    assert_placed(self, "c", 98, 20);
    project_reopen_dump(self);
}

static void a_mirrored_parent_mirrors_place_and_rotation(void **state) {
    project *self = *state;
    project_open(self, "{'components': {'rk_transform': {'scale': [-1, 1]}}, 'children': [{'name': 'arm',"
                       " 'components': {'rk_transform': {'position': [3, 1], 'rotation': 0.5}}}]}");
    assert_placed(self, "arm", -3, 1);
    assert_float_equal(AT(self, "arm", rk_transform).rotation, -0.5, 0);
}

static void descendants_go_with_their_parent_and_come_back_with_a_rollback(void **state) {
    project *self = *state;
    project_write_prefab(self, "empty.prefab", "{}");
    project_open(self,
                 FAMILY ", {'components': {'Nest': {'prefab': 'empty.prefab', 'last': 'a'}, 'rk_transform': {}}}");
    const rk_entity grandchild = project_find(self, "c");

    project_tick(self, 1);

    assert_int_equal(rk_world_count(self->world), 2);
    assert_true(rk_entity_is_none(rk_world_find(self->world, "c")));
    assert_true(rk_sim_rollback(self->sim, 0, NULL));
    assert_same_entity(project_find(self, "a/b/c"), grandchild);
}

static void inactive_entities_and_their_descendants_are_passed_over(void **state) {
    project *self = *state;
    project_open(self, FAMILY);
    set(self, "a", RK_VALUE(rk_inactive));
    assert_true(rk_world_update_hierarchy(self->world, NULL));

    project_tick(self, 3);
    rk_game_set_paused(self->game, true);
    rk_game_frame(self->game, 1);

    assert_int_equal(AT(self, "a", Age).ticks + AT(self, "c", Age).ticks + AT(self, "c", Age).ticks_asleep, 0);
    assert_int_equal(AT(self, "a", Age).ticks_asleep, 3);
    assert_float_equal(AT(self, "c", Sparkle).phase, 0, 0);
    assert_int_equal(count_rows(self, (rk_query_desc){0}), 0);
    assert_int_equal(count_rows(self, (rk_query_desc){.with = RK_TYPES(RK_TYPE(rk_under_inactive))}), 2);
    assert_int_equal(count_rows(self, (rk_query_desc){.includes_inactive = true}), 3);

    assert_true(rk_world_remove(self->world, project_find(self, "b"), RK_TYPE(rk_parent), NULL));
    project_tick(self, 2);
    rk_game_frame(self->game, 2);

    assert_int_equal(AT(self, "c", Age).ticks, 1);
    assert_float_equal(AT(self, "c", Sparkle).phase, 1, 0);
    assert_true(rk_sim_rollback(self->sim, 2, NULL));
    assert_true(HAS(self, "a/b/c", rk_under_inactive));
}

static void count_message(void *user, const rk_message *message) {
    assert_contains(message->text, "run in a circle");
    ++*(int *)user;
}

static void a_circle_is_harmless_and_reported_once(void **state) {
    (void)state;
    int message_count = 0;
    rk_sim *sim = rk_sim_create(&(rk_sim_desc){.on_message = count_message, .user = &message_count}, NULL);
    rk_world *world = rk_sim_world(sim);
    const rk_entity entity = rk_world_spawn(world, &RK_VALUE(rk_transform, .position = {1, 2}), 1, NULL);
    assert_true(rk_world_add(world, entity, RK_VALUE(rk_parent, .entity = entity, .position = {5, 5}), NULL));

    for (int i = 0; i < 20; i++) {
        rk_sim_tick(sim);
    }
    assert_true(rk_sim_rollback(sim, 3, NULL));

    rk_transform transform = {0};
    assert_true(rk_world_get(world, entity, RK_TYPE(rk_transform), &transform));
    assert_float_equal(transform.position.x, 1, 0);
    assert_int_equal(message_count, 1);
    rk_error err;
    assert_false(rk_world_update_hierarchy(world, &err));
    assert_int_equal(err.code, 1400);
    rk_sim_destroy(sim);
}

static void the_deepest_chain_works_and_one_more_does_not(void **state) {
    project *self = *state;
    project_open(self, "{'name': 'top'}");
    rk_entity last = project_find(self, "top");
    for (int depth = 1; depth <= RK_MAX_HIERARCHY_DEPTH + 1; depth++) {
        const rk_value link[] = {RK_VALUE(rk_transform), RK_VALUE(rk_parent, .entity = last, .position = {1, 0})};
        last = rk_world_spawn(self->world, link, RK_COUNT(link), NULL);
        const bool fits = depth <= RK_MAX_HIERARCHY_DEPTH;
        assert_int_equal(rk_world_update_hierarchy(self->world, NULL), fits);
        assert_float_equal(GET(self, last, rk_transform).position.x, (fits ? (float)depth : 0), 0);
    }
}

static void a_local_child_follows_and_dies_with_a_simulated_parent(void **state) {
    project *self = *state;
    project_open(self, FAMILY ", {'name': 'halo', 'local': true, 'parent': 'b', 'children': [{'name': 'mote'}]}");
    rk_game_set_paused(self->game, true);
    set(self, "a", RK_VALUE(rk_transform, .position = {0, 7}));
    set(self, "a", RK_VALUE(rk_inactive));
    project_tick(self, 1);

    rk_game_frame(self->game, 1);

    assert_placed(self, "a/b/halo/mote", 10, 7);
    assert_true(rk_entity_is_local(project_find(self, "mote")) && HAS(self, "mote", rk_under_inactive));
    assert_true(rk_world_despawn(self->world, project_find(self, "b"), NULL));
    rk_game_frame(self->game, 2);
    assert_true(rk_entity_is_none(rk_world_find(self->world, "mote")));
}

static void children_are_listed_in_id_order_as_they_change(void **state) {
    project *self = *state;
    project_open(self, FAMILY);
    const rk_entity parent = project_find(self, "a");
    rk_entity children[2];
    assert_int_equal(rk_world_children(self->world, parent, NULL, 0), 1);
    project_tick(self, 1);
    assert_int_equal(rk_world_children(self->world, parent, NULL, 0), 1);

    set(self, "c", RK_VALUE(rk_parent, .entity = parent));
    set(self, "c", RK_VALUE(rk_parent, .entity = parent));

    assert_int_equal(rk_world_children(self->world, parent, children, 2), 2);
    assert_same_entity(children[0], project_find(self, "c"));
    assert_same_entity(children[1], rk_world_find_child(self->world, parent, "b"));
    assert_true(rk_entity_is_none(rk_world_find(self->world, "a/b/c")));
    assert_true(rk_sim_rollback(self->sim, 0, NULL));
    assert_int_equal(rk_world_children(self->world, project_find(self, "b"), NULL, 0), 1);
}

static void a_name_survives_the_reuse_of_its_index_and_a_rollback(void **state) {
    project *self = *state;
    project_open(self, "{'name': 'first'}, {'name': 'twin'}, {'name': 'twin'}, {'name': 'maps/a.tmx'}");
    const rk_entity first = project_find(self, "first");
    project_tick(self, 1);
    assert_true(rk_world_despawn(self->world, first, NULL));
    const rk_entity second = rk_world_spawn(self->world, NULL, 0, NULL);
    assert_int_equal(second.index, first.index);
    rk_world_set_name(self->world, second, "second");
    rk_world_set_name(self->world, project_find(self, "twin"), "renamed");
    project_tick(self, 130);
    assert_true(rk_entity_is_none(rk_world_find(self->world, "first")));

    assert_true(rk_sim_rollback(self->sim, 0, NULL));

    assert_string_equal(rk_world_name(self->world, first), "first");
    assert_same_entity(project_find(self, "first"), first);
    assert_true(rk_entity_is_none(rk_world_find(self->world, "second")));
    assert_int_equal(project_find(self, "twin").index, 2);
    assert_int_equal(project_find(self, "maps/a.tmx").index, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(children_follow_in_the_same_tick_and_a_rollback_puts_them_back),
        TEST_IN_PROJECT(a_mirrored_parent_mirrors_place_and_rotation),
        TEST_IN_PROJECT(descendants_go_with_their_parent_and_come_back_with_a_rollback),
        TEST_IN_PROJECT(inactive_entities_and_their_descendants_are_passed_over),
        cmocka_unit_test(a_circle_is_harmless_and_reported_once),
        TEST_IN_PROJECT(the_deepest_chain_works_and_one_more_does_not),
        TEST_IN_PROJECT(a_local_child_follows_and_dies_with_a_simulated_parent),
        TEST_IN_PROJECT(children_are_listed_in_id_order_as_they_change),
        TEST_IN_PROJECT(a_name_survives_the_reuse_of_its_index_and_a_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
