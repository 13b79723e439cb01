#include "options_module.h"
#include "options_types.h"
#include "runtime/engine_options.h"
#include "runtime/options.h"
#include "support.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const rk_option_desc declarations[] = {
    {"sea.depth", RK_OPTION_NUMBER, {.number = 0.1}, 0, 100, .affects_simulation = true},
    {"sea.name", RK_OPTION_TEXT, .affects_simulation = true},
    {"sea.waves.on", RK_OPTION_BOOL, .affects_simulation = true},
    {"sea.fish", RK_OPTION_INTEGER},
};

typedef struct sources {
    const char *project, *user_file; ///< What stands between the braces.
    rk_options_desc desc;
    const char *problems;
} sources;

static const char *keep_lines(test_space *space, test_report *problems) {
    const char *lines = rk_arena_string(&space->arena, rk_text_string(&problems->lines));
    rk_array_free(&problems->lines);
    return lines;
}

static rk_options *create(test_space *space, sources *from) {
    setenv("XDG_CONFIG_HOME", test_path(space, "config"), 1);
    test_write(space, "tide/assets/main.scene", "{}");
    test_write(space, "tide/game.json",
               rk_arena_format(&space->arena, "{\"start_scene\": \"main.scene\"%s\n%s}", from->project ? "," : "",
                               from->project ? from->project : ""));
    test_write(space, "config/retick/tide/options.json",
               rk_arena_format(&space->arena, "{%s}", from->user_file ? from->user_file : ""));
    test_report problems;
    test_report_start(&problems);
    rk_project project;
    assert_true(rk_project_load(&project, test_path(space, "tide"), &problems.report));
    rk_options_desc desc = from->desc;
    desc.project = &project;
    desc.declarations = declarations;
    desc.declaration_count = RK_COUNT(declarations);
    rk_options *options = rk_options_create(&desc, &problems.report);
    rk_project_free(&project);
    assert_int_equal(options != NULL, problems.report.error_count == 0);
    from->problems = keep_lines(space, &problems);
    return options;
}

static const char *of_simulation(test_space *space, const rk_options *options) {
    const char *text = "";
    for (const char *const *setting = rk_options_of_simulation(options, NULL); *setting; setting++) {
        text = rk_arena_format(&space->arena, "%s%s;", text, *setting);
    }
    return text;
}

static void each_layer_wins_over_those_before_it(void **state) {
    setenv("RETICK_WINDOW_HEIGHT", "3", 1);
    setenv("RETICK_SEA_FISH", "3", 1);
    sources from = {
        "\"threads\": 1, \"window\": {\"width\": 1, \"height\": 1}, \"sea\": {\"fish\": 1}",
        "\"format\": 1, \"window.width\": 2, \"window\": {\"height\": 2}, \"sea\": {\"fish\": 2}",
        {.settings = LIST("sea.fish=9", "sea.fish=4", "history.rewind_key=R,Space", "history.rewind_seconds=1")}};
    rk_options *options = create(*state, &from);
    assert_string_equal(from.problems, "");
    const char *const keys[] = {"frame.max_fps", "threads", "window.width", "window.height", "sea.fish"};
    for (size_t layer = 0; layer < RK_COUNT(keys); layer++) {
        assert_int_equal(rk_options_integer(options, keys[layer]), layer);
        assert_int_equal(rk_options_origin(options, keys[layer]).layer, layer);
    }
    const rk_place place = rk_options_origin(options, "threads").place;
    assert_contains(place.file, "tide/game.json");
    assert_true(place.line == 2 && place.column == 12);
    assert_string_equal(rk_options_origin(options, "window.height").place.file, "RETICK_WINDOW_HEIGHT");
    assert_true(rk_key_set_has(rk_engine_settings_from(options).history.rewind_key, RK_KEY_SPACE));
    assert_int_equal(rk_engine_settings_from(options).max_catch_up_ticks, 52);
    rk_options_destroy(options);

    from.desc = (rk_options_desc){.ignores_user_file = true, .ignores_environment = true};
    options = create(*state, &from);
    assert_int_equal(rk_options_integer(options, "sea.fish"), 1);
    rk_options_destroy(options);
    unsetenv("RETICK_WINDOW_HEIGHT");
    unsetenv("RETICK_SEA_FISH");
}

static void each_mistake_names_its_source(void **state) {
    static const struct {
        const char *project, *user_file, *variable, *setting, *expected;
    } cases[] = {
        {"\"sea\": {\"dpeth\": 1}",
         .expected = "2:9: warning RK0104: 'sea' takes no key 'dpeth', so it is ignored; did you mean 'depth'?"},
        {"\"sea\": 3", .expected = "2:8: error RK0102: 'sea' is a number"},
        {"\"start_scen\": 3", .expected = "did you mean 'start_scene'?"},
        {"\"history\": {\"rewind_key\": [\"R\", \"Spcae\"]}", .expected = "error RK0113"},
        {"\"resources\": {\"Weather\": 1}", .expected = "2:26: error RK1115"},
        {.user_file = "\"sea\": {\"depth\": 101}",
         .expected = "options.json:1:19: error RK1111: 'sea.depth' is out of range; give it a value from 0 to 100"},
        {.user_file = "\"format\": 2", .expected = "error RK1114"},
        {.user_file = "\"threads\": ", .expected = "options.json:1:"},
        {.variable = "RETICK_TICK_RATE", .expected = "RETICK_TICK_RATE: error RK1110: 'tick_rate' cannot be 'x'"},
        {.variable = "RETICK_WINDOW_WITDH", .expected = "RETICK_WINDOW_WITDH: warning RK1112"},
        {.variable = "RETICK_TICKRATE", .expected = "did you mean 'RETICK_TICK_RATE'?"},
        {.setting = "sea.dept=1",
         .expected = "--set sea.dept=1: error RK1112: there is no option 'sea.dept'; did you mean 'sea.depth'?"},
        {.setting = "sea.depth", .expected = "write it as key=value"},
        {.setting = "sea.depth=nan", .expected = "error RK1110"},
        {.setting = "tick_rate=0", .expected = "error RK1111"},
        {.setting = "log.level=loud", .expected = "--set log.level=loud: error RK1120"},
        {.setting = "resources.Weather.wind=[1,", .expected = "is not JSON"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const char *variable = cases[i].variable ? cases[i].variable : "RETICK_WERROR";
        setenv(variable, "x", 1);
        sources from = {cases[i].project, cases[i].user_file, {.settings = LIST(cases[i].setting)}};
        rk_options_destroy(create(*state, &from));
        unsetenv(variable);
        assert_contains(from.problems, cases[i].expected);
        assert_lacks(from.problems, "RETICK_WERROR");
    }
}

static void a_bad_declaration_is_refused(void **state) {
    static const rk_option_desc cases[] = {
        {"a..b"}, {"tick_rate"},   {"window"}, {"window_width"},
        {"name"}, {"resources.x"}, {NULL},     {"lives", RK_OPTION_INTEGER, .min = 1, .max = 9}};
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        test_report problems;
        test_report_start(&problems);
        assert_null(rk_options_create(&(rk_options_desc){&cases[i], 1}, &problems.report));
        assert_contains(keep_lines(*state, &problems), "error RK1113");
    }
}

static void a_recording_gets_its_simulation_options_back_exactly(void **state) {
    sources from = {"\"tick_rate\": 60, \"resources\": {\"Weather\": {\"wind\": [0.1, -0.0]}}",
                    .desc.settings = LIST("sea.depth=0.30000000000000004", "sea.name=a=b", "window.width=9")};
    rk_options *recorded = create(*state, &from);
    assert_string_equal(of_simulation(*state, recorded),
                        "resources.Weather.wind=[0.1,-0.0];sea.depth=0.30000000000000004;sea.name=a=b;sea.waves.on="
                        "false;tick_rate=60;");

    from = (sources){.desc = {.settings = LIST("tick_rate=30", "resources.Weather.rain=1", "sea.fish=5"),
                              .recorded = rk_options_of_simulation(recorded, NULL)}};
    rk_options *replayed = create(*state, &from);
    assert_string_equal(of_simulation(*state, replayed), of_simulation(*state, recorded));
    assert_int_equal(rk_options_integer(replayed, "sea.fish"), 5);
    rk_options_destroy(replayed);
    rk_options_destroy(recorded);

    from.desc.recorded = (const char *const[]){NULL};
    replayed = create(*state, &from);
    assert_string_equal(of_simulation(*state, replayed), "sea.depth=0.1;sea.name=;sea.waves.on=false;tick_rate=512;");
    rk_options_destroy(replayed);
}

/// Applies the options to a world whose `wind` is {7, 7}, and returns the problems.
static const char *apply(test_space *space, sources from, Weather *weather) {
    rk_options *options = create(space, &from);
    rk_world *world = rk_world_create(&(rk_world_desc){(const rk_module *const[]){&options_module, NULL}}, NULL);
    rk_world_set_resource(world, RK_VALUE(Weather, .wind = {7, 7}), NULL);
    test_report problems;
    test_report_start(&problems);
    const bool is_applied = rk_options_apply_to_world(options, world, NULL, &problems.report);
    assert_int_equal(is_applied, problems.report.error_count == 0);
    rk_world_get_resource(world, RK_TYPE(Weather), weather);
    rk_world_destroy(world);
    rk_options_destroy(options);
    return keep_lines(space, &problems);
}

static void resource_options_change_only_the_fields_that_they_name(void **state) {
    Weather weather;
    const sources from = {"\"resources\": {\"Weather\": {\"hours\": {\"0\": 9}, \"wind\": {\"y\": 2}}}",
                          .desc.settings = LIST("resources.Weather.sky=STORMY", "resources.Weather={\"hours\": [1, 2]}",
                                                "resources.Weather.hours.2=3")};
    assert_string_equal(apply(*state, from, &weather), "");
    assert_true(weather.rain == 4 && weather.wind.x == 7 && weather.wind.y == 2 && weather.sky == STORMY);
    assert_memory_equal(weather.hours, ((uint8_t[]){1, 2, 3}), 3);
}

static void a_resource_option_that_does_not_fit_changes_nothing(void **state) {
    static const char *const cases[][2] = {
        {"resources.Wether.rain=1", "did you mean 'Weather'?"},
        {"resources.Weather.rian=1", "did you mean 'rain'?"},
        {"resources.Weather.hours.3=1", "error RK1115"},
        {"resources.Weather.sun=1", "refers to an entity"},
        {"resources.Weather.sky=STORMI", "did you mean 'STORMY'?"},
        {"resources.Weather.hours.0=256",
         "--set resources.Weather.hours.0=256: error RK1111: 'resources.Weather.hours.0'"},
    };
    Weather weather;
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_contains(
            apply(*state, (sources){.desc.settings = LIST("resources.Weather.rain=5", cases[i][0])}, &weather),
            cases[i][1]);
        assert_true(weather.rain == 4);
    }
    assert_contains(apply(*state, (sources){"\"resources\": {\"Gone\": {\"x\": 1}}"}, &weather),
                    "game.json:2:29: warning RK1115");
}

static void a_games_name_stays_one_part_of_the_users_path(void **state) {
    test_space *space = *state;
    setenv("XDG_CONFIG_HOME", "/c", 1);
    assert_string_equal(rk_options_user_file(&space->arena, "Zoë 2"), "/c/retick/Zoë 2/options.json");
    assert_string_equal(rk_options_user_file(&space->arena, ".."), "/c/retick/%2E%2E/options.json");
    assert_string_equal(rk_options_user_file(&space->arena, "Aux"), "/c/retick/%41ux/options.json");
    assert_string_equal(rk_options_user_file(&space->arena, "a/../b"), "/c/retick/a%2F..%2Fb/options.json");
    assert_true(strlen(rk_options_user_file(&space->arena, rk_arena_format(&space->arena, "%0999d", 1))) < 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(each_layer_wins_over_those_before_it),
        TEST_IN_SPACE(each_mistake_names_its_source),
        TEST_IN_SPACE(a_bad_declaration_is_refused),
        TEST_IN_SPACE(a_recording_gets_its_simulation_options_back_exactly),
        TEST_IN_SPACE(resource_options_change_only_the_fields_that_they_name),
        TEST_IN_SPACE(a_resource_option_that_does_not_fit_changes_nothing),
        TEST_IN_SPACE(a_games_name_stays_one_part_of_the_users_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
