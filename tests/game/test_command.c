// Plugins, outside code, options and the profiler, through the real command.
#include "cli/cli.h"
#include <stdio.h>
#include <stdlib.h>

#define HEADLESS "run", "game", "--headless"

static void write_settings(test_space *space, const char *more) {
    test_write(space, "game/game.json",
               rk_arena_format(&space->arena,
                               "{\"name\": \"game\", \"start_scene\": \"main.scene\", %s\n"
                               " \"actions\": {\"jump\": {\"type\": \"button\", \"keys\": [\"Space\"]}}}\n",
                               more));
}

static void write_plugin(test_space *space, const char *id, const char *engine, const char *source) {
    test_write(
        space, rk_arena_format(&space->arena, "game/plugins/%s/plugin.json", id),
        rk_arena_format(&space->arena, "{\"id\": \"%s\", \"version\": \"1.0.0\", \"engine\": \"%s\"}", id, engine));
    test_write(space, rk_arena_format(&space->arena, "game/plugins/%s/src/plugin.c", id), source);
}

static const char weather[] =
    "#include <retick/retick.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    "RK_COMPONENT(Wind) { int32_t gusts; };\n"
    "RK_RESOURCE(Sky) { RK_FIELD(default = 1) int32_t force; };\n"
    "RK_SYSTEM() void blow(Wind *wind, const Sky *sky) { wind->gusts += sky->force; }\n"
    "typedef struct vane { int frames; } vane;\n"
    "static void *create(rk_services *s, void *user, rk_error *err) { return calloc(1, sizeof(vane)); }\n"
    "static void destroy(void *instance, void *user) { free(instance); }\n"
    "RK_FRAME_SYSTEM() void turn(vane *v) { v->frames++; }\n"
    "RK_FRAME_SYSTEM(phase = game_stop) void tell(const Wind *wind, vane *v, rk_options *o) {\n"
    "    printf(\"%d gusts, %d frames, %s %s %s %s\\n\", wind->gusts, v->frames, rk_options_text(o, \"w.a\"),\n"
    "           rk_options_text(o, \"w.b\"), rk_options_text(o, \"w.c\"), rk_options_text(o, \"w.d\"));\n}\n"
    "static void look(rk_scene *scene, const rk_frame *frame) {}\n"
    "static bool load(rk_scene *s, rk_report *report) { return rk_scene_load_document(s, \"main.scene\", report); }\n"
    "RK_SETUP bool set_up(rk_builder *builder, rk_error *err) {\n"
    "    rk_builder_add_service(builder, &(rk_service_desc){\"vane\", RK_LIFETIME_SCENE, create, destroy});\n"
    "    rk_builder_add_scene(builder, &(rk_scene_desc){\"sky\", .load = load, .update = look, .render = look});\n"
    "    for (const char *const *key = RK_STRINGS(\"w.a\", \"w.b\", \"w.c\", \"w.d\"); *key; key++) {\n"
    "        rk_builder_add_option(builder, &(rk_option_desc){*key, RK_OPTION_TEXT, {.text = \"-\"}});\n"
    "    }\n    return true;\n}\n";

static const char script[] =
    DICE_SCRIPT "RK_TRUSTED int abs(int);\nint twice(int x);\n"
                "RK_SYSTEM() void double_up(Dice *dice) { dice->jumps = (uint32_t)twice(abs(-21)); }\n";

/// The tests share one project, so that it is built once.
static int write_project(void **state) {
    test_space_create(state);
    write_game(*state, script, "{\"components\": {\"Dice\": {}, \"Wind\": {}}}");
    write_plugin(*state, "weather", RK_VERSION, weather);
    test_write(*state, "game/extra/twice.c", "int twice(int x) { return 2 * x; }\n");
    write_settings(*state, "\"sources\": [\"extra\"],");
    setenv("XDG_CONFIG_HOME", test_path(*state, "config"), 1);
    return 0;
}

static void a_plugins_system_and_service_and_outside_code_run(void **state) {
    const outcome result = RETICK(*state, HEADLESS, "--ticks", "512", "--dump", "end.scene");
    assert_status(result, 0);
    assert_string_equal(result.out, "512 gusts, 61 frames, - - - -\n");
    assert_contains(test_read(*state, "end.scene"), "\"jumps\": 42");
    assert_status(RETICK(*state, "check", "game"), 0);
}

static void the_profile_and_the_trace_name_every_step_and_system(void **state) {
    static const char *const names[] = {
        "frame",        "posted work",  "input",        "events",      "audio",       "timers",
        "pre-update",   "ticks",        "update",       "late update", "pre-render",  "publish",
        "scene change", "scene update", "scene render", "system blow", "system roll", "frame system turn"};
    test_space *space = *state;
    assert_status(
        RETICK(space, HEADLESS, "--ticks", "64", "--scene", "sky", "--profile", "p.json", "--trace", "t.json"), 0);
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        const char *quoted = rk_arena_format(&space->arena, "\"%s\"", names[i]);
        assert_contains(test_read(space, "p.json"), quoted);
        assert_contains(test_read(space, "t.json"), quoted);
    }
    assert_status(RETICK(space, HEADLESS, "--ticks", "64", "--profile", "p.txt"), 0);
    assert_contains(test_read(space, "p.txt"), "p95");
}

static void a_recording_restores_the_options_of_its_simulation(void **state) {
    const outcome played = RETICK(*state, HEADLESS, "--ticks", "120", "--hash", "--record", "a.replay", "--set",
                                  "tick_rate=60", "--set", "resources.Sky.force=3");
    assert_contains(played.out, "360 gusts, 121 frames");
    const outcome replayed = RETICK(*state, "replay", "a.replay", "--project", "game", "--verify", "--hash");
    assert_status(replayed, 0);
    assert_string_equal(replayed.out, played.out);
}

static void each_layer_of_options_wins_over_those_before_it(void **state) {
    write_settings(*state,
                   "\"sources\": [\"extra\"], \"w\": {\"a\": \"project\", \"b\": \"x\", \"c\": \"x\", \"d\": \"x\"},");
    test_write(*state, "config/retick/game/options.json", "{\"w\": {\"b\": \"user\", \"c\": \"x\", \"d\": \"x\"}}");
    setenv("RETICK_W_C", "variable", 1);
    setenv("RETICK_W_D", "x", 1);
    assert_contains(RETICK(*state, HEADLESS, "--ticks", "1", "--set", "w.d=flag").out, "project user variable flag\n");
    assert_contains(RETICK(*state, "check", "game").err, "Errors: 0. Warnings: 0.");
    unsetenv("RETICK_W_C");
    unsetenv("RETICK_W_D");

    write_settings(*state, "\"sources\": [\"extra\"], \"w.a\": 5,");
    const outcome checked = RETICK(*state, "check", "game");
    write_settings(*state, "\"sources\": [\"extra\"],");
    assert_status(checked, 1);
    assert_contains(checked.err, "game/game.json:1:");
}

static void a_plugin_with_a_wrong_order_is_named_and_the_rest_runs(void **state) {
    write_plugin(*state, "early", RK_VERSION,
                 "#include <retick/retick.h>\n"
                 "RK_SYSTEM(before = roll, after = blow) void fine(rk_transform *t) {}\n");
    write_plugin(*state, "lost", RK_VERSION,
                 "#include <retick/retick.h>\n"
                 "RK_SYSTEM(after = rol) void stray(rk_transform *t) {}\n");
    const outcome results[] = {RETICK(*state, HEADLESS, "--ticks", "5"), RETICK(*state, "check", "game")};
    assert_true(rk_remove_tree(test_path(*state, "game/plugins/early"), NULL));
    assert_true(rk_remove_tree(test_path(*state, "game/plugins/lost"), NULL));
    for (size_t i = 0; i < RK_COUNT(results); i++) {
        assert_status(results[i], 1);
        assert_contains(results[i].err, "game/plugins/lost/src/plugin.c:2:");
        assert_contains(results[i].err, "plugin lost is left out");
    }
    assert_contains(results[0].out, "5 gusts");
    assert_contains(results[1].err, "Errors: 2.");
}

static void a_plugin_for_another_engine_is_named_and_the_rest_runs(void **state) {
    write_plugin(*state, "future", "99.0", "#error never built\n");
    const outcome results[] = {RETICK(*state, HEADLESS, "--ticks", "5"), RETICK(*state, "check", "game")};
    test_write(*state, "game/plugins/future/plugin.json", "{\"enabled\": false}");
    for (size_t i = 0; i < RK_COUNT(results); i++) {
        assert_status(results[i], 1);
        assert_contains(results[i].err, "game/plugins/future/plugin.json:1:");
        assert_contains(results[i].err, "'future'");
        assert_contains(results[i].err, "99.0");
    }
    assert_contains(results[0].out, "5 gusts");
    assert_contains(results[1].err, "Errors: 1.");
}

static const char chores[] =
    "#include <retick/retick.h>\n#include <stdio.h>\n#include <unistd.h>\n"
    "static uint64_t frame_number;\nstatic rk_tasks *tasks;\n"
    "static void nothing(void *user) {}\n"
    "static void slow(void *user, const rk_work *work) { usleep(50000); }\n"
    "static void quick(void *user, const rk_work *work) {}\n"
    "static void calling(void *user, const rk_work *work) { rk_tasks_invoke(tasks, nothing, NULL); }\n"
    "static void tell(void *name, bool cancelled) { printf(\"%s after %d, \", (char *)name, (int)frame_number); }\n"
    "RK_FRAME_SYSTEM() void do_chores(const rk_frame *frame, rk_tasks *t) {\n"
    "    frame_number = frame->number;\n"
    "    if (frame_number == 2) {\n"
    "        tasks = t;\n"
    "        rk_tasks_start(t, &(rk_work_desc){slow, tell, \"slow\"});\n"
    "        rk_tasks_start(t, &(rk_work_desc){quick, tell, \"quick\"});\n"
    "    } else if (frame_number == 4) {\n"
    "        rk_tasks_start(t, &(rk_work_desc){calling, tell, \"calling\"});\n"
    "    }\n}\n";

static void headless_work_resumes_in_the_next_frame_and_in_order(void **state) {
    write_plugin(*state, "chores", RK_VERSION, chores);
    const outcome result = RETICK(*state, HEADLESS, "--ticks", "100");
    test_write(*state, "game/plugins/chores/plugin.json", "{\"enabled\": false}");
    assert_status(result, 0);
    assert_contains(result.out, "slow after 2, quick after 2, calling after 4, ");
}

static void a_frame_system_without_its_service_fails_both_run_and_check(void **state) {
    write_plugin(*state, "typo", RK_VERSION,
                 "#include <retick/retick.h>\ntypedef struct vame { int frames; } vame;\n"
                 "RK_FRAME_SYSTEM(phase = scene_start) void greet(vame *v) {}\n");
    const outcome results[] = {RETICK(*state, HEADLESS, "--ticks", "5"), RETICK(*state, "check", "game")};
    test_write(*state, "game/plugins/typo/plugin.json", "{\"enabled\": false}");
    for (size_t i = 0; i < RK_COUNT(results); i++) {
        assert_status(results[i], 1);
        assert_contains(results[i].err, "game/plugins/typo/src/plugin.c:3:");
        assert_contains(results[i].err, "error RK1100: there is no service 'vame'; did you mean 'vane'?");
    }
}

static void a_scene_goes_by_its_bare_name_in_game_json_and_in_a_flag(void **state) {
    write_settings(*state, "\"sources\": [\"extra\"], \"play_scene\": \"sky\",");
    assert_status(RETICK(*state, HEADLESS, "--ticks", "1", "--bots", "1"), 0);
    write_settings(*state, "\"sources\": [\"extra\"], \"play_scene\": \"skye\",");
    const outcome results[] = {RETICK(*state, "check", "game"), RETICK(*state, HEADLESS, "--scene", "skyy")};
    write_settings(*state, "\"sources\": [\"extra\"],");
    assert_contains(results[0].err, "game/game.json:1:");
    for (size_t i = 0; i < RK_COUNT(results); i++) {
        assert_status(results[i], 1);
        assert_contains(results[i].err, "did you mean 'sky'?");
    }
}

static void a_recording_names_the_projects_own_scene_without_its_folder(void **state) {
    test_space *space = *state;
    assert_status(
        RETICK(space, HEADLESS, "--ticks", "5", "--scene", "game/assets/main.scene", "--record", "moved.replay"), 0);
    assert_int_equal(rename(test_path(space, "game"), test_path(space, "moved")), 0);
    const outcome result = RETICK(space, "replay", "moved.replay", "--project", "moved", "--verify");
    assert_int_equal(rename(test_path(space, "moved"), test_path(space, "game")), 0);
    assert_status(result, 0);
}

static void a_parameter_that_a_built_in_scene_does_not_take_is_named(void **state) {
    const outcome result =
        RETICK(*state, HEADLESS, "--ticks", "1", "--scene", "map", "--param", "map=none.tmx", "--param", "zom=2");
    assert_contains(result.err, "warning RK1011: the scene \"map\" takes no parameter 'zom'");
    assert_contains(result.err, "did you mean 'zoom'?");
}

static void a_headless_game_that_pauses_itself_still_reaches_its_last_tick(void **state) {
    write_plugin(*state, "menu", RK_VERSION,
                 "#include <retick/retick.h>\n"
                 "RK_FRAME_SYSTEM() void wait_for_key(rk_game *game) { rk_game_set_paused(game, true); }\n");
    const outcome result = RETICK(*state, HEADLESS, "--ticks", "100");
    assert_status(result, 0);
    assert_contains(result.out, "100 gusts");
    assert_contains(result.err, "has stood still for 10 seconds");
}

static void so_does_one_that_all_but_stops_time_and_leaves_play_mode(void **state) {
    write_plugin(*state, "menu", RK_VERSION,
                 "#include <retick/retick.h>\n"
                 "RK_FRAME_SYSTEM(phase = game_start) void freeze(rk_game *game) {\n"
                 "    rk_game_set_time_scale(game, 1e-9f);\n    rk_game_set_mode(game, RK_MODE_EDIT);\n}\n");
    const outcome result = RETICK(*state, HEADLESS, "--ticks", "100");
    assert_status(result, 0);
    assert_contains(result.out, "100 gusts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plugins_system_and_service_and_outside_code_run),
        cmocka_unit_test(the_profile_and_the_trace_name_every_step_and_system),
        cmocka_unit_test(a_recording_restores_the_options_of_its_simulation),
        cmocka_unit_test(each_layer_of_options_wins_over_those_before_it),
        cmocka_unit_test(a_plugin_with_a_wrong_order_is_named_and_the_rest_runs),
        cmocka_unit_test(a_plugin_for_another_engine_is_named_and_the_rest_runs),
        cmocka_unit_test(headless_work_resumes_in_the_next_frame_and_in_order),
        cmocka_unit_test(a_frame_system_without_its_service_fails_both_run_and_check),
        cmocka_unit_test(a_scene_goes_by_its_bare_name_in_game_json_and_in_a_flag),
        cmocka_unit_test(a_recording_names_the_projects_own_scene_without_its_folder),
        cmocka_unit_test(a_parameter_that_a_built_in_scene_does_not_take_is_named),
        cmocka_unit_test(a_headless_game_that_pauses_itself_still_reaches_its_last_tick),
        cmocka_unit_test(so_does_one_that_all_but_stops_time_and_leaves_play_mode),
    };
    return cmocka_run_group_tests(tests, write_project, test_space_destroy);
}
