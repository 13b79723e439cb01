#include "base/hash.h"
#include "runtime/scene.h"
#include "scene_module.h"
#include "scene_types.h"
#include "support.h"

typedef struct loaded_scene {
    rk_world *world;
    rk_catalog catalog;
    const char *problems;
} loaded_scene;

/// Scenes are written here with single quotes, which C need not escape.
static char *with_double_quotes(test_space *space, const char *text) {
    char *copy = rk_arena_string(&space->arena, text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

static const char *keep(test_space *space, rk_text *text) {
    const char *copy = rk_arena_string(&space->arena, rk_text_string(text));
    rk_array_free(text);
    return copy;
}

static loaded_scene load(test_space *space, const char *text) {
    test_write(space, "art/é.png", "");
    const char *path = test_write(space, "a.scene", with_double_quotes(space, text));
    loaded_scene scene = {rk_world_create(&(rk_world_desc){(const rk_module *const[]){&scene_module, NULL}}, NULL)};
    assert_true(rk_catalog_scan(&scene.catalog, space->folder, NULL));
    test_report problems;
    test_report_start(&problems);
    const bool loaded = rk_scene_load(scene.world, path, &scene.catalog, &problems.report);
    assert_int_equal(loaded, problems.report.error_count == 0);
    assert_true(loaded || rk_world_count(scene.world) == 0);
    scene.problems = keep(space, &problems.lines);
    return scene;
}

/// Releases the scene.
static const char *dump(test_space *space, loaded_scene *scene) {
    rk_text text = {0};
    rk_scene_dump(scene->world, &scene->catalog, &text);
    rk_world_destroy(scene->world);
    rk_catalog_free(&scene->catalog);
    return keep(space, &text);
}

static const char *load_and_dump(test_space *space, const char *text) {
    loaded_scene scene = load(space, text);
    assert_string_equal(scene.problems, "");
    return dump(space, &scene);
}

static rk_entity simulated(uint32_t index) {
    return (rk_entity){index, 1};
}

static void a_dump_has_every_field_with_the_defaults_filled_in(void **state) {
    const char *dumped = load_and_dump(
        *state,
        "{'entities': [{'name': 'a\\nb', 'components': {'Ghost': {}, 'Body': {'mood': 'ANGRY', 'solid': true}}},"
        "              {'components': {'Bag': {'slots': [{'owner': 'a\\nb'}], 'icon': 'art/é.png'}}}, {}]}");
    assert_string_equal(
        dumped,
        with_double_quotes(
            *state,
            "{\n"
            "  'format': 1,\n"
            "  'resources': {\n"
            "    'Rules': {'gravity': 980, 'leader': null}\n"
            "  },\n"
            "  'entities': [\n"
            "    {'id': 0, 'name': 'a\\nb', 'components': {\n"
            "      'Body': {'at': [1, 2], 'drag': 0, 'solid': true, 'mood': 'ANGRY'},\n"
            "      'Ghost': {}\n"
            "    }},\n"
            "    {'id': 1, 'components': {\n"
            "      'Bag': {'slots': [{'count': 3, 'owner': 0}, {'count': 3, 'owner': null}], 'icon': 'art/é.png'}\n"
            "    }},\n"
            "    {'id': 2, 'components': {}}\n"
            "  ]\n"
            "}\n"));
    assert_string_equal(load_and_dump(*state, dumped), dumped);
}

static void numbers_at_their_limits_survive(void **state) {
    const char *dumped = load_and_dump(
        *state,
        "{'entities': [{'components': {'Body': {'mood': -7, 'drag': 0.1}, 'Numbers': {'tiny': -128, 'small': 65535.0,"
        "  'wide': '-9223372036854775808', 'huge': '18446744073709551615', 'floats': [-0, 'NaN', '-Infinity', "
        "3.4028235e38]}}},"
        " {'components': {'Numbers': {'wide': -9007199254740992, 'huge': 9007199254740993}}}]}");
    assert_contains(
        dumped, with_double_quotes(*state, "{'tiny': -128, 'small': 65535, 'wide': '-9223372036854775808', 'huge': "
                                           "'18446744073709551615', 'floats': [-0.0, 'nan', '-inf', 3.4028235e38]}"));
    assert_contains(dumped, with_double_quotes(*state, "'wide': -9007199254740992, 'huge': '9007199254740993'"));
    assert_contains(dumped, "\"mood\": -7");
    assert_string_equal(load_and_dump(*state, dumped), dumped);
}

static void references_reach_forward_by_id_or_name_from_anywhere(void **state) {
    loaded_scene scene =
        load(*state, "{'entities': [{'components': {'Follow': {'target': 40}, 'Glow': {'lamp': 'lamp'}}},"
                     "              {'name': 'lamp', 'local': true, 'components': {'Follow': {'target': 'boss'}}},"
                     "              {'id': 40, 'name': 'boss'}, {'id': 'boss'}],"
                     " 'resources': {'Rules': {'leader': 40}}}");
    assert_string_equal(scene.problems, "");
    assert_int_equal(rk_world_count(scene.world), 3);
    Follow follow;
    Glow glow;
    Rules rules;
    assert_true(rk_world_get(scene.world, simulated(0), RK_TYPE(Follow), &follow));
    assert_true(rk_entity_equal(follow.target, simulated(1)));
    assert_true(rk_world_get(scene.world, simulated(0), RK_TYPE(Glow), &glow));
    assert_true(rk_world_get(scene.world, glow.lamp, RK_TYPE(Follow), &follow));
    assert_true(rk_entity_is_local(glow.lamp) && rk_entity_equal(follow.target, simulated(2)));
    assert_true(rk_world_get_resource(scene.world, RK_TYPE(Rules), &rules));
    assert_true(rk_entity_equal(rules.leader, simulated(1)));
    assert_lacks(dump(*state, &scene), "\"name\": \"lamp\"");
}

static void a_random_world_with_gaps_in_its_ids_dumps_the_same_after_loading(void **state) {
    loaded_scene scene = load(*state, "{}");
    for (uint64_t i = 0; i < 3000; i++) {
        uint64_t random[6];
        for (size_t word = 0; word < RK_COUNT(random); word++) {
            random[word] = rk_hash_combine(i, word);
        }
        Numbers numbers;
        memcpy(&numbers, random, sizeof numbers);
        const rk_entity other = simulated((uint32_t)(random[5] % 3000));
        const rk_value values[] = {RK_VALUE_OF(Numbers, numbers), RK_VALUE(Follow, other), RK_VALUE(Ghost)};
        rk_world_spawn(scene.world, values, random[0] % 4, NULL);
        if (i % 3 == 0) {
            assert_true(rk_world_despawn(scene.world, other, NULL));
        }
    }
    for (uint32_t index = 0; index < 3000; index += 7) {
        assert_true(rk_world_despawn(scene.world, simulated(index), NULL));
    }
    const char *dumped = dump(*state, &scene);
    assert_contains(dumped, "\"keep_ids\": true");
    assert_contains(dumped, "\"target\": null");
    assert_true(strcmp(load_and_dump(*state, dumped), dumped) == 0);
}

static void check_problem(test_space *space, const char *text, const char *expected) {
    loaded_scene scene = load(space, text);
    dump(space, &scene);
    assert_contains(scene.problems, expected);
}

static void each_mistake_in_a_component_is_reported_where_it_stands(void **state) {
    test_space *space = *state;
    static const char *const cases[][2] = {
        {"'Bdoy': {}",
         "a.scene:2:1: warning RK0204: there is no component 'Bdoy', so it is ignored; did you mean 'Body'?"},
        {"'Body': {'darg': 0}",
         "2:10: warning RK0205: 'Body' has no field 'darg', so it is ignored; did you mean 'drag'?"},
        {"'Body': {'drag': 0.2}", "2:18: warning RK0209: 'Body.drag' should be at most 0.1"},
        {"'Body': {'drag': '0.1'}", "2:18: error RK0201: 'Body.drag' is a string"},
        {"'Body': {'drag': null}", "error RK0201: 'Body.drag' is null; make it a number"},
        {"'Body': {'drag': 1e39}", "error RK0202"},
        {"'Body': {'solid': 1}", "error RK0201: 'Body.solid' is a number; make it true or false"},
        {"'Body': {'at': [1]}", "error RK0208: 'Body.at' needs 2 items and has 1; make it a list, [x, y]"},
        {"'Body': {'at': {'x': 1}}", "error RK0201: 'Body.at' is an object; make it a list, [x, y]"},
        {"'Body': {'at': [1, true]}", "2:20: error RK0201: 'Body.at[1]' is true"},
        {"'Body': {'mood': 'angry'}", "error RK0207: 'Body.mood' has no constant 'angry'; did you mean 'ANGRY'?"},
        {"'Body': {'mood': 'x'}", "use one of CALM, ANGRY"},
        {"'Numbers': {'tiny': 128}", "error RK0202: 'Numbers.tiny' is out of range; give it a value from -128 to 127"},
        {"'Numbers': {'small': -1}", "from 0 to 65535"},
        {"'Numbers': {'tiny': 1.5}", "error RK0201: 'Numbers.tiny' has a fraction"},
        {"'Numbers': {'huge': -1}", "error RK0202"},
        {"'Numbers': {'wide': 9007199254740993.0}", "error RK0202"},
        {"'Numbers': {'floats': [1, 2, 3, 4, 5]}", "error RK0208: 'Numbers.floats' has 5 items and room for 4"},
        {"'Bag': {'slots': [{}, {'count': 256}]}", "'Bag.slots[1].count' is out of range"},
        {"'Bag': {'icon': 'art/e.png'}", "2:17: error RK0150"},
        {"'Bag': {'icon': 'a.scene'}", "error RK0151"},
        {"'Ghost': true", "error RK0201: 'Ghost' is true; make it {}"},
        {"'Rules': {}", "2:1: error RK0206: 'Rules' is a resource"},
        {"'Follow': {'target': 9}", "2:22: error RK0211: no entity has the id 9"},
        {"'Follow': {'target': 'twim'}", "did you mean 'twin'?"},
        {"'Follow': {'target': 'twin'}", "error RK0212"},
        {"'Follow': {'target': 'lamp'}", "error RK0213"},
        {"'Ghost': {},", "2:12: error RK0010: JSON allows no trailing comma"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const char *others = "{'name': 'twin'}, {'name': 'twin'}, {'name': 'lamp', 'local': true}";
        check_problem(space,
                      rk_arena_format(&space->arena, "{'entities': [%s, {'components': {\n%s}}]}", others, cases[i][0]),
                      cases[i][1]);
    }
}

static void each_mistake_around_the_components_is_reported_where_it_stands(void **state) {
    static const char *const cases[][2] = {
        {"[]", "1:1: error RK0201: a scene is a list"},
        {"{'format': 2, 'entities': 5}", "1:12: error RK0200"},
        {"{'entities': {}}", "1:14: error RK0201: 'entities' is an object"},
        {"{'entities': [{},\n 5]}", "2:2: error RK0201: an entity is a number"},
        {"{'entites': []}", "1:2: warning RK0203"},
        {"{'entities': [{'Body': {}}]}", "warning RK0203: an entity takes no key 'Body'"},
        {"{'entities': [{'id': 1},\n{'id': 1.0}]}", "2:8: error RK0210: the entity on line 1 already has the id 1"},
        {"{'entities': [{'id': 'a'}, {'id': 'a'}]}", "error RK0210"},
        {"{'entities': [{},\n{}], 'resources': {'Rulez': {}}}", "2:20: warning RK0204: there is no resource 'Rulez'"},
        {"{'resources': {'Body': {}}}", "error RK0206: 'Body' is a component"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        check_problem(*state, cases[i][0], cases[i][1]);
    }
}

static void one_load_reports_every_problem_and_changes_nothing(void **state) {
    loaded_scene scene =
        load(*state, "{'resources': {'Rules': {'gravity': 1}}, 'entities': [{'name': 1}, {}, {'local': 1}]}");
    assert_contains(scene.problems, "'name' is a number");
    assert_contains(scene.problems, "'local' is a number");
    assert_string_equal(dump(*state, &scene), load_and_dump(*state, "{}"));
}

static void a_small_file_cannot_ask_for_unbounded_memory(void **state) {
    rk_text text = {0};
    for (int i = 0; i < 72000; i++) {
        rk_text_append(&text, i > 0 ? "," : "{'entities': [");
        rk_text_append(&text, "{'components':{'Ledger':{}}}");
    }
    rk_text_append(&text, "]}");
    check_problem(*state, keep(*state, &text), "error RK0214");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_dump_has_every_field_with_the_defaults_filled_in),
        TEST_IN_SPACE(numbers_at_their_limits_survive),
        TEST_IN_SPACE(references_reach_forward_by_id_or_name_from_anywhere),
        TEST_IN_SPACE(a_random_world_with_gaps_in_its_ids_dumps_the_same_after_loading),
        TEST_IN_SPACE(each_mistake_in_a_component_is_reported_where_it_stands),
        TEST_IN_SPACE(each_mistake_around_the_components_is_reported_where_it_stands),
        TEST_IN_SPACE(one_load_reports_every_problem_and_changes_nothing),
        TEST_IN_SPACE(a_small_file_cannot_ask_for_unbounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
