#include "runtime/engine_options.h"
#include "runtime/options.h"
#include "support.h"

/// Loads a project that has these settings after its start scene, and returns its problems.
static const char *load(test_space *space, const char *settings, rk_project *project, rk_engine_settings *engine) {
    test_write(space, "my game/assets/main.scene", "{}");
    test_write(space, "my game/assets/levels/One.scene", "{}");
    test_write(space, "my game/assets/hero.PNG", "");
    test_write(space, "my game/game.json",
               *settings == '{' ? settings
                                : rk_arena_format(&space->arena, "{\"start_scene\": \"main.scene\"%s\n%s}",
                                                  *settings ? "," : "", settings));
    test_report problems;
    test_report_start(&problems);
    const bool loaded = rk_project_load(project, test_path(space, "my game"), &problems.report);
    assert_int_equal(loaded, problems.report.error_count == 0);
    const rk_options_desc desc = {.project = project, .ignores_user_file = true, .ignores_environment = true};
    rk_options *options = loaded ? rk_options_create(&desc, &problems.report) : NULL;
    assert_int_equal(options != NULL, problems.report.error_count == 0);
    if (options && engine) {
        *engine = rk_engine_settings_from(options);
        engine->window.title = rk_arena_string(&space->arena, engine->window.title);
    }
    rk_options_destroy(options);
    const char *lines = rk_arena_string(&space->arena, rk_text_string(&problems.lines));
    rk_array_free(&problems.lines);
    return lines;
}

static void a_start_scene_is_all_that_a_project_needs(void **state) {
    rk_project project;
    rk_engine_settings engine = {0};
    assert_string_equal(load(*state, "", &project, &engine), "");
    assert_string_equal(project.name, "my game");
    assert_string_equal(engine.window.title, "my game");
    assert_string_equal(project.start_scene.parameters[0], "path=main.scene");
    assert_null(project.play_scene.name);
    assert_int_equal(engine.tick_rate, 512);
    assert_true(engine.history.enabled);
    assert_int_equal(engine.history.checkpoint_interval, 8);
    assert_int_equal(engine.history.rollback_ms, 500);
    assert_int_equal(engine.window.width, 1280);
    rk_project_free(&project);

    assert_true(rk_project_load(&project, test_path(*state, "my game/game.json"), &(rk_report){0}));
    assert_string_equal(project.folder, test_path(*state, "my game"));
    rk_project_free(&project);
}

static void every_setting_is_read_and_actions_are_numbered_by_name(void **state) {
    const char *settings =
        "\"format\": 1, \"name\": \"Zoë\", \"play_scene\": \"./levels/One.scene\", \"tick_rate\": 60.0,"
        "\"history\": {\"enabled\": false, \"checkpoint_interval\": 2, \"rollback_ms\": 90, \"rewind_seconds\": 2.5,"
        "              \"rewind_key\": \"R\"},"
        "\"window\": {\"width\": 64, \"height\": 32, \"title\": \"Hi\", \"background\": \"#1a2B3c\"},"
        "\"actions\": {\"move\": {\"type\": \"axis\", \"negative\": [\"A\", \"left\"], \"positive\": \"D\"},"
        "              \"jump\": {\"type\": \"button\", \"keys\": [\"Space\"]},"
        "              \"Zoom\": {\"type\": \"axis\", \"steps\": 3}}";
    rk_project project;
    rk_engine_settings engine = {0};
    assert_string_equal(load(*state, settings, &project, &engine), "");
    assert_string_equal(project.name, "Zoë");
    assert_string_equal(project.play_scene.parameters[0], "path=levels/One.scene");
    assert_int_equal(engine.tick_rate, 60);
    assert_false(engine.history.enabled);
    assert_true(engine.history.checkpoint_interval == 2 && engine.history.rollback_ms == 90);
    assert_true(engine.history.rewind_seconds == 2.5f && rk_key_set_has(engine.history.rewind_key, RK_KEY_R));
    assert_true(engine.window.width == 64 && engine.window.height == 32 && engine.window.background == 0x1a2b3c);
    assert_string_equal(engine.window.title, "Hi");
    assert_int_equal(project.action_count, 3);
    assert_string_equal(project.actions[0].name, "Zoom");
    assert_true(project.actions[0].axis_steps == 3 && project.actions[1].axis_steps == 0);
    assert_int_equal(project.actions[2].axis_steps, 127);
    assert_true(rk_key_set_has(project.bindings[0][1].positive, RK_KEY_SPACE));
    assert_true(rk_key_set_has(project.bindings[0][2].negative, RK_KEY_LEFT));
    assert_true(rk_key_set_has(project.bindings[0][2].positive, RK_KEY_D));
    rk_project_free(&project);
}

static void each_mistake_is_reported_where_it_stands(void **state) {
    static const char *const cases[][2] = {
        {"\"format\": 2", "game.json:2:11: error RK0101: this file has format 2"},
        {"\"format\": \"1\"", "error RK0101"},
        {"\"tick_rate\": \"60\"", "2:14: error RK0102: 'tick_rate' is a string"},
        {"\"tick_rate\": 0", "2:14: error RK0103: 'tick_rate' is out of range; give it a value from 1 to"},
        {"\"tickrate\": 60",
         "2:1: warning RK0104: game.json takes no key 'tickrate', so it is ignored; did you mean 'tick_rate'?"},
        {"\"window\": {\"background\": \"#12345\"}", "error RK0102: '#12345' is not a colour"},
        {"\"history\": {\"rewind_seconds\": -1}", "error RK0103: 'history.rewind_seconds'"},
        {"\"history\": {\"rewind_key\": \"R\"}", "warning RK0106"},
        {"{}", "1:1: error RK0105"},
        {"\"actions\": {\"move x\": {\"type\": \"axis\"}}", "2:13: error RK0110"},
        {"\"actions\": {\"go\": {\"type\": \"axis\"}, \"GO\": {\"type\": \"axis\"}}",
         "RK0110: the actions 'go' and 'GO'"},
        {"\"actions\": {\"go\": {}}", "error RK0111"},
        {"\"actions\": {\"go\": {\"type\": \"axis\", \"keys\": []}}",
         "warning RK0104: 'actions.go' takes no key 'keys'"},
        {"\"actions\": {\"go\": {\"type\": \"button\", \"keys\": [\"Spcae\"]}}",
         "2:47: error RK0113: there is no key called 'Spcae'; did you mean 'Space'?"},
        {"\"play_scene\": \"mian.scene\"",
         "2:15: error RK0150: the assets folder has no file 'mian.scene'; did you mean 'main.scene'?"},
        {"\"play_scene\": \"assets/main.scene\"", "did you mean 'main.scene'?"},
        {"\"play_scene\": \"One.scene\"", "did you mean 'levels/One.scene'?"},
        {"\"play_scene\": \"hero.PNG\"", "error RK0151"},
        {"\"play_scene\": \"levels\\\\one.scene\"", "warning RK0152"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        rk_project project;
        assert_contains(load(*state, cases[i][0], &project, NULL), cases[i][1]);
        rk_project_free(&project);
    }
}

static void one_action_too_many_is_refused(void **state) {
    rk_text settings = {0};
    for (int i = 0; i <= RK_MAX_ACTIONS; i++) {
        rk_text_printf(&settings, "%s\"a%d\": {\"type\": \"button\"}", i > 0 ? "," : "\"actions\": {", i);
    }
    rk_text_append(&settings, "}");
    rk_project project;
    assert_contains(load(*state, settings.items, &project, NULL), "error RK0112: there are 65 actions");
    rk_array_free(&settings);
}

static void what_is_no_project_is_refused(void **state) {
    test_space *space = *state;
    test_report problems;
    test_report_start(&problems);
    rk_project project;
    assert_false(rk_project_load(&project, space->folder, &problems.report));
    assert_false(rk_project_load(&project, test_path(space, "none"), &problems.report));
    assert_contains(problems.lines.items, "game.json: error RK0100: this file is missing");
    assert_contains(problems.lines.items, "none: error RK0100: there is no such file or folder");
    rk_array_free(&problems.lines);
}

static void a_catalog_tells_kinds_by_ending_and_json_maps_by_content(void **state) {
    test_space *space = *state;
    test_write(space, "a.JPG", "");
    test_write(space, "b.json", "{\"layers\": [], \"orientation\": \"orthogonal\", \"tilesets\": []}");
    test_write(space, "c.json", "{\"grid\": {\"orientation\": \"isometric\"}, \"tilecount\": 4}");
    test_write(space, "d/e.tmj", "");
    rk_catalog catalog;
    assert_true(rk_catalog_scan(&catalog, space->folder, NULL));
    assert_string_equal(catalog.assets.items[0].kind, "image");
    assert_string_equal(catalog.assets.items[1].kind, "map");
    assert_null(catalog.assets.items[2].kind);
    assert_string_equal(catalog.assets.items[3].kind, "map");
    assert_ptr_equal(rk_catalog_find(&catalog, catalog.assets.items[3].id), &catalog.assets.items[3]);
    assert_null(rk_catalog_find(&catalog, 0));
    rk_catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_start_scene_is_all_that_a_project_needs),
        TEST_IN_SPACE(every_setting_is_read_and_actions_are_numbered_by_name),
        TEST_IN_SPACE(each_mistake_is_reported_where_it_stands),
        TEST_IN_SPACE(one_action_too_many_is_refused),
        TEST_IN_SPACE(what_is_no_project_is_refused),
        TEST_IN_SPACE(a_catalog_tells_kinds_by_ending_and_json_maps_by_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
