#include "base/os/path.h"
#include "loaded.h"
#include "toolchain/build.h"

#define ENGINE "#include <retick/retick.h>\n"
#define WIND_HEADER                                                                                                    \
    "#pragma once\n" ENGINE "RK_COMPONENT(Wind) { RK_FIELD(default = 3) int32_t speed; };\n"                           \
    "static inline int32_t gust(int32_t speed) { return speed + 5; }\nint32_t hidden(void);\n"                         \
    "RK_SYSTEM() static void blow(Wind *wind) { wind->speed = 1; }\n"

/// `rest` stands on the second line.
static void write_manifest(test_space *space, const char *id, const char *rest) {
    test_write(space, rk_arena_format(&space->arena, "game/plugins/%s/plugin.json", id),
               rk_arena_format(&space->arena,
                               "{\"id\": \"%s\", \"version\": \"1.2.3\", \"engine\": \"" RK_VERSION "\"%s\n%s}", id,
                               *rest ? "," : "", rest));
}

static const char *ids_of(test_space *space, const test_code *loaded) {
    const char *ids = "";
    for (size_t i = 0; i < loaded->code.plugins.count; i++) {
        ids = rk_arena_format(&space->arena, "%s%s ", ids, loaded->code.plugins.items[i].id);
    }
    return ids;
}

static void dependants_use_a_plugins_types_and_helpers_and_only_it_lists_them(void **state) {
    test_write_game(*state, "");
    write_manifest(*state, "weather", "\"sources\": [\".\"]");
    test_write(*state, "game/plugins/weather/include/weather/wind.h", WIND_HEADER);
    test_write(*state, "game/plugins/weather/editor/panel.c", "#error not for games\n");
    write_manifest(*state, "sails", "\"dependencies\": {\"weather\": \"1.1\"}");
    test_write(*state, "game/plugins/sails/src/a.c",
               "#include <weather/wind.h>\nRK_SYSTEM() void fill(Wind *wind) { wind->speed = gust(1); }\n");
    test_write(*state, "game/scripts/a.c",
               "#include <weather/wind.h>\nRK_SYSTEM() void f(Wind *wind) {\n"
               "    wind->speed = gust(((const Wind *)RK_VALUE(Wind).data)->speed);\n}\n");
    test_code loaded = test_load_code(*state);
    assert_string_equal(loaded.problems, "");
    assert_string_equal(ids_of(*state, &loaded), "weather sails ");
    const rk_loaded_plugin *plugins = loaded.code.plugins.items;
    assert_string_equal(plugins[1].dependencies[0], "weather");
    assert_string_equal(plugins[0].module->types[0]->name, "Wind");
    assert_null(plugins[1].module->types[0]);
    assert_null(loaded.code.scripts->types[0]);
    assert_null(loaded.code.scripts->systems[1]);
    assert_int_equal(test_call_system(plugins[0].module), 1);
    assert_int_equal(test_call_system(plugins[1].module), 6);
    assert_int_equal(test_call_system(loaded.code.scripts), 8);
    assert_contains(test_read(*state, "game/.retick/compile_commands.json"), "plugins/sails/src/a.c");

    // With no compiler to be found, only the cache can answer.
    const char *search_path = rk_arena_string(&((test_space *)*state)->arena, getenv("PATH"));
    setenv("PATH", test_path(*state, "nowhere"), 1);
    test_code again = test_load_code(*state);
    setenv("PATH", search_path, 1);
    assert_string_equal(again.problems, "");
    assert_int_equal(again.code.plugins.items[1].source_hash, plugins[1].source_hash);

    test_write(*state, "game/scripts/a.c", "#include <weather/wind.h>\nint f(void) { return hidden(); }\n");
    assert_contains(test_load_code(*state).problems, "a.c:2:22: error RK0704: `hidden` is not defined in its plugin's");
    rk_project_code_unload(&loaded.code);
    rk_project_code_unload(&again.code);
}

static void each_plugin_that_cannot_be_used_is_named_and_the_rest_load(void **state) {
    static const char *const cases[][3] = {
        {"a", "\"dependencies\": {\"z\": \"1.2.3\", \"b\": \"1\"}", NULL},
        {"b", "", NULL},
        {"z", "\"description\": \"Last by id.\"", NULL},
        {"off", "\"enabled\": false, \"sources\": 1", NULL},
        {"lacks", "\"dependencies\": {\"gone\": \"1.0.0\"}", "2:18: error RK1322: the plugin 'lacks'"},
        {"newer", "\"dependencies\": {\"b\": \"1.2.4\"}", "2:18: error RK1322: the plugin 'newer'"},
        {"older", "\"dependencies\": {\"b\": \"0.9.0\"}", "2:18: error RK1322: the plugin 'older'"},
        {"on", "\"dependencies\": {\"off\": \"1\"}", "2:18: error RK1322: the plugin 'on'"},
        {"self", "\"dependencies\": {\"self\": \"1\"}", "2:18: error RK1323: the plugin 'self'"},
        {"egg", "\"dependencies\": {\"hen\": \"1\"}", "2:18: error RK1323: the plugin 'egg'"},
        {"hen", "\"dependencies\": {\"egg\": \"1\"}", "2:18: error RK1323: the plugin 'hen'"},
        {"cook", "\"dependencies\": {\"hen\": \"1\"}", "2:18: error RK1322: the plugin 'cook'"},
        {"vague", "\"dependencies\": {\"b\": \">=1\"}", "2:23: error RK1314"},
        {"number", "\"dependencies\": {\"b\": 1.2}", "2:23: error RK1311"},
        {"future", "\"format\": 2", "2:11: error RK1310"},
        {"torn", "oops", "2:1: error RK0010"},
        {"o d d", "", "1:8: error RK1313"},
        {"both", "\"library\": \"a.so\", \"sources\": [\"src\"]", "2:12: error RK1315"},
        {"unbuilt", "\"library\": \"a.so\"", "2:12: error RK1301"},
        {"text", "\"library\": \"plugin.json\"", "2:12: error RK0021"},
        {"wrong", "", "1:8: error RK1320: the plugin 'wrong' is left out, as its code does not build"},
        {"above", "\"dependencies\": {\"wrong\": \"1\"}", "2:18: error RK1322: the plugin 'above'"},
    };
    test_space *space = *state;
    test_write_game(space, "");
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        write_manifest(space, cases[i][0], cases[i][1]);
    }
    test_write(space, "game/plugins/wrong/src/a.c", "int f(void) { return x; }\n");
    test_write(space, "game/plugins/README.md", "");
    test_code loaded = test_load_code(space);
    assert_true(loaded.succeeded);
    assert_string_equal(ids_of(space, &loaded), "b z a ");
    assert_int_equal(loaded.code.left_out_count, RK_COUNT(cases) - 4);
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const char *file = rk_arena_format(&space->arena, "plugins/%s/plugin.json:", cases[i][0]);
        if (cases[i][2]) {
            assert_contains(loaded.problems, rk_arena_format(&space->arena, "%s%s", file, cases[i][2]));
            assert_contains(loaded.problems,
                            rk_arena_format(&space->arena, "the plugin '%s' is left out", cases[i][0]));
        } else {
            assert_lacks(loaded.problems, file);
        }
    }
    assert_contains(loaded.problems, "(hen -> egg -> hen)");
    assert_contains(loaded.problems, "plugins/wrong/src/a.c:1:22: error RK0700");
    rk_project_code_unload(&loaded.code);
}

static void a_manifest_needs_its_id_and_versions_and_this_engine(void **state) {
    test_write_game(*state, "");
    test_write(*state, "game/plugins/far/plugin.json", "{\"id\": \"far\", \"engine\": \"99.0\", \"version\": []}");
    test_write(*state, "game/plugins/moved/plugin.json", "{\"id\": \"was\", \"version\": \"1.0\", \"enabeld\": true}");
    test_write(*state, "game/plugins/bare/src/a.c", "");
    test_code loaded = test_load_code(*state);
    assert_int_equal(loaded.code.left_out_count, 3);
    assert_contains(loaded.problems,
                    "far/plugin.json:1:25: error RK1321: the plugin 'far' is left out, as it is for Retick 99.0");
    assert_lacks(loaded.problems, "RK1311");
    assert_contains(loaded.problems, "RK1313: 'id' differs");
    assert_contains(loaded.problems, "RK1314: 'engine' is missing");
    assert_contains(loaded.problems, "RK1314: 'version' is not a version");
    assert_contains(loaded.problems, "warning RK1312");
    assert_contains(loaded.problems, "RK1320: the plugin 'bare'");
    rk_project_code_unload(&loaded.code);
}

static void too_many_plugins_are_refused_unread(void **state) {
    test_space *space = *state;
    test_write_game(space, "");
    for (int i = 0; i <= RK_MAX_PLUGINS; i++) {
        const char *folder = test_path(space, rk_arena_format(&space->arena, "game/plugins/%d", i));
        assert_true(rk_make_folder(folder, NULL));
        assert_true(rk_stream_close(rk_stream_create(rk_path_join(&space->arena, folder, "x"), NULL), NULL));
    }
    test_code loaded = test_load_code(space);
    assert_contains(loaded.problems, "RK1326");
    assert_lacks(loaded.problems, "RK1320");
    rk_project_code_unload(&loaded.code);
}

static void a_type_belongs_to_one_module(void **state) {
    test_write_game(*state, "");
    write_manifest(*state, "first", "");
    write_manifest(*state, "second", "");
    test_write(*state, "game/plugins/first/src/a.c", ENGINE "RK_TAG(Wet);\n");
    test_write(*state, "game/plugins/second/src/a.c", ENGINE "RK_TAG(Wet);\n");
    test_code loaded = test_load_code(*state);
    assert_string_equal(ids_of(*state, &loaded), "first ");
    assert_contains(loaded.problems, "RK1325: `Wet` at plugins/second/src/a.c:2 is also a type of the plugin 'first'");
    rk_project_code_unload(&loaded.code);
}

/// As docs/plugins.md shows.
static void build_library(test_space *space, const char *module) {
    rk_script_build engine = {0};
    assert_true(rk_find_engine(&engine, rk_usual_engine_places(&engine.arena)));
    const char *out = test_path(space, module);
    test_run_tool((const char *[]){engine.generator, "--module", module, "--engine", engine.engine_folder, "--strict",
                                   "--out", out, test_write(space, "wind.h", WIND_HEADER), NULL});
    test_run_tool((const char *[]){"cc", "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-Bsymbolic", "-I",
                                   engine.engine_folder, rk_arena_format(&space->arena, "%s/%s.c", out, module),
                                   rk_arena_format(&space->arena, "%s/%s_0.c", out, module), "-o",
                                   test_path(space, "game/plugins/weather/weather.so"), NULL});
    rk_arena_free(&engine.arena);
}

static void a_built_library_loads_if_it_has_a_module_that_suits_its_header(void **state) {
    test_write_game(*state, "");
    write_manifest(*state, "weather", "\"library\": \"weather.so\"");
    build_library(*state, "misnamed");
    test_code loaded = test_load_code(*state);
    assert_contains(loaded.problems, "plugin.json:2:12: error RK1324");
    rk_project_code_unload(&loaded.code);

    build_library(*state, RK_PLUGIN_MODULE);
    test_write(*state, "game/plugins/weather/include/wind.h", WIND_HEADER);
    test_write(*state, "game/scripts/a.c", "#include <wind.h>\n");
    loaded = test_load_code(*state);
    assert_string_equal(loaded.problems, "");
    assert_int_equal(test_call_system(loaded.code.plugins.items[0].module), 1);
    rk_project_code_unload(&loaded.code);

    test_write(*state, "game/plugins/weather/include/wind.h", ENGINE "RK_COMPONENT(Wind) { float speed; };\n");
    loaded = test_load_code(*state);
    assert_false(loaded.succeeded);
    assert_contains(loaded.problems, "RK1325: `Wind` at plugins/weather/include/wind.h:2 has other fields");
}

static void a_plugin_without_code_gets_a_warning_only_if_it_has_a_stray_source(void **state) {
    test_write_game(*state, "");
    write_manifest(*state, "weather", "");
    test_write(*state, "game/plugins/weather/editor/panel.c", "");
    test_code loaded = test_load_code(*state);
    assert_string_equal(loaded.problems, "");
    rk_project_code_unload(&loaded.code);

    test_write(*state, "game/plugins/weather/wind.c", "");
    loaded = test_load_code(*state);
    assert_true(loaded.succeeded);
    assert_contains(loaded.problems, "warning RK1327: the plugin 'weather' has no code, as 'wind.c'");
    rk_project_code_unload(&loaded.code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(dependants_use_a_plugins_types_and_helpers_and_only_it_lists_them),
        TEST_IN_SPACE(each_plugin_that_cannot_be_used_is_named_and_the_rest_load),
        TEST_IN_SPACE(a_manifest_needs_its_id_and_versions_and_this_engine),
        TEST_IN_SPACE(too_many_plugins_are_refused_unread),
        TEST_IN_SPACE(a_type_belongs_to_one_module),
        TEST_IN_SPACE(a_built_library_loads_if_it_has_a_module_that_suits_its_header),
        TEST_IN_SPACE(a_plugin_without_code_gets_a_warning_only_if_it_has_a_stray_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
