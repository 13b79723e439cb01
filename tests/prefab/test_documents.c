#include "prefab/project.h"

static void assert_refused(project *self, const char *entities, const char *problem) {
    assert_false(project_try(self, entities));
    assert_contains(project_problems(self), problem);
}

static void two_instances_keep_their_references_apart_and_others_reach_their_parts(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, "{'name': 'x', 'components': {'Weapon': {'slots': [{'owner': 'one/gun'}, {'owner': '2/gun/tip'},"
                       " {'owner': 'gun'}]}}}, {'name': 'gun'},"
                       "{'id': 'one', 'name': 'a', 'prefab': 'bat.prefab'}, {'id': 2, 'prefab': 'bat.prefab'}");

    assert_int_equal(rk_world_count(self->world), 8);
    assert_same_entity(AT(self, "a", Health).pal, project_find(self, "a/gun"));
    assert_same_entity(AT(self, "bat", Health).pal, project_find(self, "bat/gun"));
    assert_same_entity(AT(self, "bat/gun", Weapon).slots[0].owner, project_find(self, "bat"));
    const Weapon outsider = AT(self, "x", Weapon);
    assert_same_entity(outsider.slots[0].owner, project_find(self, "a/gun"));
    assert_same_entity(outsider.slots[1].owner, project_find(self, "bat/gun/tip"));
    assert_int_equal(outsider.slots[2].owner.index, 1);
    project_reopen_dump(self);
}

static void an_instance_takes_overrides_components_and_children(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, "{'prefab': 'bat.prefab', 'components': {'Health': {'left': 1, 'pal': 'x'}, 'Age': {}},"
                       " 'overrides': {'Health.max': 8, 'Health.pal': null, 'rk_transform.position': [10, 20],"
                       "  'gun/Weapon.slots[2].count': 1, 'gun/Weapon.slots[1]': {'owner': 'x'},"
                       "  'gun/rk_transform.position.y': 3, 'gun/tip/active': false},"
                       " 'children': [{'name': 'hat'}]},"
                       "{'name': 'x', 'prefab': 'bat.prefab', 'active': false, 'parent': 'bat/gun'},"
                       "{'name': 'ghost', 'prefab': 'bat.prefab', 'local': true}");

    const Health health = AT(self, "bat", Health);
    assert_true(health.max == 8 && health.left == 1 && rk_entity_is_none(health.pal) && HAS(self, "bat", Age));
    assert_int_equal(AT(self, "bat/gun", Weapon).slots[2].count, 1);
    assert_same_entity(AT(self, "bat/gun", Weapon).slots[1].owner, project_find(self, "x"));
    assert_int_equal(AT(self, "x/gun", Weapon).slots[2].count, 7);
    assert_placed(self, "bat/gun/tip", 14, 24);
    assert_placed(self, "bat/hat", 10, 20);
    assert_placed(self, "bat/gun/x/gun", 18, 23);
    assert_true(HAS(self, "bat/gun/tip", rk_inactive) && HAS(self, "x/gun", rk_under_inactive));
    assert_true(rk_entity_is_local(project_find(self, "ghost/gun/tip")));
}

static void prefabs_nest_and_a_variant_builds_on_its_base(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_write_prefab(
        self, "big.prefab",
        "{'prefab': 'bat.prefab', 'active': false, 'overrides': {'Health.max': 50},"
        " 'children': [{'id': 'horn', 'name': 'horn', 'components': {'Health': {'pal': 'gun/tip'}}}]}");
    project_write(self, "big.prefab.meta", "{'format': 1, 'guid': '0123456789abcdef0123456789abcdef'}");
    project_write_prefab(self, "pair.prefab",
                         "{'children': [{'id': 'l', 'name': 'left', 'prefab': 'big.prefab', 'active': true},"
                         " {'id': 'r', 'name': 'right', 'prefab': 'guid://0123456789abcdef0123456789abcdef',"
                         "  'overrides': {'horn/Health.pal': 'l/horn'}}]}");

    project_open(self, "{'name': 'p', 'prefab': 'pair.prefab', 'overrides': {'r/gun/Weapon.slots[0].count': 4}}");

    assert_int_equal(rk_world_count(self->world), 9);
    assert_int_equal(AT(self, "p/left", Health).max, 50);
    assert_true(!HAS(self, "p/left", rk_inactive) && HAS(self, "p/right", rk_inactive));
    assert_same_entity(AT(self, "p/left/horn", Health).pal, project_find(self, "p/left/gun/tip"));
    assert_same_entity(AT(self, "p/right/horn", Health).pal, project_find(self, "p/left/horn"));
    assert_int_equal(AT(self, "p/right/gun", Weapon).slots[0].count, 4);
    assert_int_equal(AT(self, "p/left/gun", Weapon).slots[0].count, 0);
}

static void an_override_that_matches_nothing_warns_with_the_nearest_path(void **state) {
    static const char *const cases[][2] = {
        {"Helth.max", "did you mean 'Health.max'?"},
        {"Health.mx", "did you mean 'Health.max'?"},
        {"gunn/Weapon.shot", "did you mean 'gun/Weapon.shot'?"},
        {"tip/Age.ticks", "did you mean 'gun/tip/Age.ticks'?"},
        {"Weapon.shot", "did you mean 'gun/Weapon.shot'?"},
        {"gun/Weapon.slots[3].count", "did you mean 'gun/Weapon.slots[2].count'?"},
        {"gun/Weapon.slots[99999999999999999999]", "not a property's path"},
        {"gun/Weapon.slots[1]x", "not a property's path"},
        {"gun/Weapon.slots[", "not a property's path"},
        {"Health[0]", "no array"},
        {"Health.max.more", "no field 'more'"},
        {"", "no component ''"},
        {"/", "no part"},
    };
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_true(
            project_try(self, rk_arena_format(&self->space->arena, "{'prefab': 'bat.prefab', 'overrides': {'%s': 1}}",
                                              cases[i][0])));
        assert_contains(project_problems(self), "main.scene:2:40: warning RK1415");
        assert_contains(project_problems(self), cases[i][1]);
    }
    assert_true(project_try(self, "{'prefab': 'bat.prefab', 'overrides': {'gun/Weapon.slots[0].count': 100}}"));
    assert_contains(project_problems(self), "'gun/Weapon.slots[0].count' should be at most 99");
}

static void a_prefab_that_contains_itself_is_named_with_every_link(void **state) {
    project *self = *state;
    project_write_prefab(self, "a.prefab", "{'children': [{'prefab': 'b.prefab'}]}");
    project_write_prefab(self, "b.prefab", "{'prefab': 'a.prefab'}");

    assert_refused(self, "", "needs itself");

    const char *problems = project_problems(self);
    assert_true(strstr(problems, "a.prefab -> b.prefab -> a.prefab") ||
                strstr(problems, "b.prefab -> a.prefab -> b.prefab"));
    assert_contains(problems, "a.prefab:2:34: error");
    assert_contains(problems, "b.prefab:2:20: error");
    project_write_prefab(self, "b.prefab", "{'prefab': 'b.prefab'}");
    assert_refused(self, "", "b.prefab -> b.prefab");
}

static void mistakes_in_a_scene_are_errors_with_a_position(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    assert_refused(self, "{'prefab': 'bats.prefab'}", "main.scene:2:12: error RK0150");
    assert_refused(self, "{'prefab': 'main.scene'}", "main.scene:2:12: error RK0151");
    assert_refused(self, "{'prefab': 'bat.prefab', 'overrides': {'Health.max': 'x'}}", "'Health.max' is a string");
    assert_refused(self, "{'id': 'b', 'prefab': 'bat.prefab'}, {'parent': 'b/gum'}", "did you mean 'b/gun'?");
    assert_refused(self, "{'prefab': 'bat.prefab'}, {'parent': 'gun'}", "error RK0211");
    assert_refused(self, "{'id': 1, 'parent': 2},\n{'id': 2, 'parent': 1}", "main.scene:2: error RK1410");
    assert_refused(self, "{'id': 1, 'local': true}, {'parent': 1}", "error RK0213");
    assert_refused(self, "{'local': true, 'children': [{'local': false}]}", "error RK0213");
    assert_refused(self, "{'name': 'a', 'children': [{'name': 'b'}, {'name': 'b'}]}, {'parent': 'a/b'}",
                   "error RK0212");
    assert_refused(self, "{'children': [3]}", "error RK0201");
}

static void mistakes_in_a_prefab_are_errors_even_if_nothing_uses_it(void **state) {
    static const char *const cases[][2] = {
        {"{'format': 2, 'root': {}}", "bad.prefab:1:12: error RK0200"},
        {"{'components': {}}", "error RK1411"},
        {"{'root': null}", "error RK0201"},
        {"{'root': {'local': true}}", "error RK1414"},
        {"{'root': {'parent': 'x'}}", "error RK1414"},
        {"{'root': {'prefab': 'gone.prefab'}}", "bad.prefab:1:21: error RK0150"},
        {"{'root': {'components': {'Health': {'pal': 'outsider'}}}}", "error RK0211"},
        {"{'root': {'prefab': 'bat.prefab', 'children': [{'id': 'gun'}]}}", "error RK0210"},
    };
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        project_write(self, "bad.prefab", cases[i][0]);
        assert_refused(self, "{'name': 'outsider'}", cases[i][1]);
    }
}

static void prefabs_that_multiply_or_nest_without_end_are_stopped(void **state) {
    project *self = *state;
    rk_arena *arena = &self->space->arena;
    const char *nested = "{}";
    for (int depth = 0; depth <= RK_MAX_HIERARCHY_DEPTH; depth++) {
        nested = rk_arena_format(arena, "{'children': [%s]}", nested);
    }
    assert_refused(self, nested, "error RK1410");

    project_write_prefab(self, "0.prefab", "{}");
    for (int level = 1; level < 40; level++) {
        project_write_prefab(self, rk_arena_format(arena, "%d.prefab", level),
                             rk_arena_format(arena, "{'children': [{'prefab': '%d.prefab'}, {'prefab': '%d.prefab'}]}",
                                             level - 1, level - 1));
    }
    assert_refused(self, "", "16.prefab:2:48: error RK1413");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(two_instances_keep_their_references_apart_and_others_reach_their_parts),
        TEST_IN_PROJECT(an_instance_takes_overrides_components_and_children),
        TEST_IN_PROJECT(prefabs_nest_and_a_variant_builds_on_its_base),
        TEST_IN_PROJECT(an_override_that_matches_nothing_warns_with_the_nearest_path),
        TEST_IN_PROJECT(a_prefab_that_contains_itself_is_named_with_every_link),
        TEST_IN_PROJECT(mistakes_in_a_scene_are_errors_with_a_position),
        TEST_IN_PROJECT(mistakes_in_a_prefab_are_errors_even_if_nothing_uses_it),
        TEST_IN_PROJECT(prefabs_that_multiply_or_nest_without_end_are_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
