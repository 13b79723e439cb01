// What a builder keeps of modules and plugins.
#include "rig.h"
#include "runtime/builder.h"
#include <retick/asset_manager.h>

static bool count_as_prepared(void *user, rk_scene *scene, rk_report *report) {
    (void)user;
    (void)report;
    rig_note(RK_SERVICE(rk_scene_services(scene), rig, NULL), "listener");
    return true;
}

static void count_as_run(void *user, const rk_frame *frame) {
    (void)user;
    rig_note(RK_SERVICE(frame->services, rig, NULL), "hook");
}

static char *read_nothing_good(void *user, const char *path) {
    (void)user;
    (void)path;
    return strdup("{}");
}

static bool register_everything(rk_builder *builder, rk_error *err) {
    (void)err;
    rk_builder_add_service(builder, &(rk_service_desc){.name = "extra", .instance = builder});
    rk_builder_add_option(builder, &(rk_option_desc){"extra.size", RK_OPTION_INTEGER});
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = "extra"});
    rk_builder_add_scene_listener(builder, &(rk_scene_listener){.prepare = count_as_prepared});
    rk_builder_add_document_source(builder, &(rk_document_source){read_nothing_good});
    rk_builder_add_hook(builder, &(rk_hook_desc){.name = "extra", .run = count_as_run});
    return true;
}

static bool refuse(rk_builder *builder, rk_error *err) {
    (void)builder;
    return rk_fail(err, 1, (rk_place){0}, "no licence");
}

static bool refuse_silently(rk_builder *builder, rk_error *err) {
    (void)builder;
    (void)err;
    return false;
}

static bool add_nameless_service(rk_builder *builder, rk_error *err) {
    (void)err;
    rk_builder_add_service(builder, &(rk_service_desc){.instance = builder});
    return true;
}

static bool declare_the_engines_option(rk_builder *builder, rk_error *err) {
    (void)err;
    rk_builder_add_option(builder, &(rk_option_desc){"tick_rate", RK_OPTION_INTEGER});
    return true;
}

static bool add_hook_named_as_the_engines(rk_builder *builder, rk_error *err) {
    (void)err;
    rk_builder_add_hook(builder, &(rk_hook_desc){.name = "rk_draw", .phase = RK_PHASE_PUBLISH, .run = count_as_run});
    return true;
}

/// `last` may be NULL.
static rk_module *module_of(rig *r, rk_setup *last) {
    rk_setup **setups = RK_ARENA_NEW(&r->space->arena, rk_setup *, 3);
    setups[0] = register_everything;
    setups[1] = last;
    rk_module *module = RK_ARENA_NEW(&r->space->arena, rk_module, 1);
    *module = (rk_module){.format = RK_MODULE_FORMAT, .name = "extra", .setups = setups};
    return module;
}

/// Starts the game, and counts what it has of `register_everything`.
static int count_registrations(rig *r) {
    START(r, .scene = {"scene", RK_STRINGS("path=main.scene")});
    rk_services *services = rk_game_services(r->game);
    const char *notes = rig_take_notes(r);
    int count = (strstr(notes, "listener") != NULL) + (strstr(notes, "hook") != NULL);
    count += rk_world_count(rig_world(r)) == 0;
    count += rk_services_get(services, "extra", NULL) != NULL;
    count += rk_options_find(RK_SERVICE(services, rk_options, NULL), "extra.size") != NULL;
    rk_game_load_scene(r->game, &(rk_scene_request){"extra", NULL, -1});
    rig_finish_loading(r);
    return count + (strcmp(rig_room(r), "extra") == 0);
}

static void a_module_keeps_all_that_it_registers(void **state) {
    assert_true(rk_builder_add_module(((rig *)*state)->builder, module_of(*state, NULL)));
    assert_int_equal(count_registrations(*state), 6);
}

static void assert_refused(rig *r, const rk_module *module, const char *message) {
    rk_array_free(&r->problems.lines);
    assert_false(rk_builder_add_module(r->builder, module));
    assert_contains(rig_problems(r), message);
}

static void a_module_that_fails_keeps_nothing(void **state) {
    rig *r = *state;
    assert_refused(r, module_of(r, refuse), "no licence");
    assert_refused(r, module_of(r, refuse_silently), "an RK_SETUP function returned false");
    assert_refused(r, &toy_module, "there is already a system named");
    rk_module *module = module_of(r, NULL);
    module->format++;
    assert_refused(r, module, "build it again");
    assert_int_equal(count_registrations(r), 0);
}

static void a_module_whose_registrations_would_stop_the_game_is_left_out_instead(void **state) {
    rig *r = *state;
    assert_refused(r, module_of(r, add_nameless_service), "a service has no name");
    assert_refused(r, module_of(r, declare_the_engines_option), "the option 'tick_rate'");
    assert_refused(r, module_of(r, add_hook_named_as_the_engines), "there is already a system named rk_draw");
    const rk_frame_system twin = {.system = {.name = "rk_draw", .file = "twin.c", .line = 3}, RK_PHASE_PUBLISH};
    rk_module *module = module_of(r, NULL);
    const rk_frame_system *const systems[] = {&twin, NULL};
    module->frame_systems = systems;
    assert_refused(r, module, "rk_draw");
    assert_int_equal(count_registrations(r), 0);
}

static void note_loaded(void *user, const rk_plugin_loaded *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "+%s@%s", event->id, event->version);
}

static void note_unloading(void *user, const rk_plugin_unloading *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "-%s@%s", event->id, event->version);
}

static void subscribe_to_plugins(void *user, const rk_frame *frame) {
    rk_events *events = RK_SERVICE(frame->services, rk_events, NULL);
    RK_SUBSCRIBE(events, rk_plugin_loaded, note_loaded, .user = user);
    RK_SUBSCRIBE(events, rk_plugin_unloading, note_unloading, .user = user);
}

static void plugins_are_announced_but_for_one_that_fails_and_those_that_need_it(void **state) {
    rig *r = *state;
    rk_builder_add_hook(r->builder, &(rk_hook_desc){"hear", RK_PHASE_GAME_START, .run = subscribe_to_plugins, r});
    assert_true(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){"a", "1"}));
    assert_false(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){"b", "2", .module = module_of(r, refuse)}));
    assert_false(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){"c", "3", .dependencies = RK_STRINGS("b")}));
    assert_true(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){"d", "4", .dependencies = RK_STRINGS("a")}));
    assert_contains(rig_problems(r), "plugin b is left out");
    assert_contains(rig_problems(r), "plugin c is left out, as is b");
    START(r);
    rig_stop(r);
    assert_notes(r, "initialise:first +a@1 +d@4 unload:first -d@4 -a@1 ");
}

static void note_run(void *user, const rk_frame *frame) {
    rig_note(RK_SERVICE(frame->services, rig, NULL), "%s", (const char *)user);
}

static void add_hook(rk_builder *builder, const char *name, const char *const *before, const char *const *after) {
    rk_builder_add_hook(builder, &(rk_hook_desc){name, .before = before, .after = after, note_run, (void *)name});
}

static bool add_late_hook(rk_builder *builder, rk_error *err) {
    (void)err;
    static const char *const games[] = {"games", NULL};
    add_hook(builder, "a_late", NULL, games);
    return true;
}

static bool add_follower(rk_builder *builder, rk_error *err) {
    (void)err;
    static const char *const extra[] = {"extra", NULL};
    add_hook(builder, "follower", NULL, extra);
    return true;
}

static void add_plugin(rig *r, const char *id, rk_setup *setup) {
    rk_setup **setups = RK_ARENA_NEW(&r->space->arena, rk_setup *, 2);
    setups[0] = setup;
    rk_module *module = RK_ARENA_NEW(&r->space->arena, rk_module, 1);
    *module = (rk_module){.format = RK_MODULE_FORMAT, .name = id, .setups = setups};
    assert_true(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){id, "1", .module = module}));
}

static void a_plugin_that_names_no_system_is_left_out_with_those_that_lean_on_it(void **state) {
    rig *r = *state;
    const rk_system lost = {.name = "lost", .file = "lost.c", .line = 3, .every = 1, .after = RK_STRINGS("nobody")};
    rk_module *module = module_of(r, NULL);
    module->systems = (const rk_system *const[]){&lost, NULL};
    add_plugin(r, "a", add_follower);
    assert_true(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){"b", "1", .module = module}));
    assert_true(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){"c", "1", .dependencies = RK_STRINGS("b")}));
    add_plugin(r, "d", add_late_hook);
    add_hook(r->builder, "games", NULL, NULL);
    assert_int_equal(count_registrations(r), 0);
    assert_contains(rig_problems(r), "system lost is ordered against \"nobody\"");
    assert_contains(rig_problems(r), "plugin b is left out, with all");
    assert_contains(rig_problems(r), "plugin c is left out, as is b");
    assert_contains(rig_problems(r), "plugin a is left out, with all");
    rig_take_notes(r);
    rig_frame(r, 0);
    assert_notes(r, "games a_late ");
}

static void a_circle_costs_the_plugin_that_closes_it(void **state) {
    rig *r = *state;
    add_plugin(r, "a", add_late_hook);
    add_plugin(r, "b", register_everything);
    add_plugin(r, "c", add_follower);
    add_hook(r->builder, "games", RK_STRINGS("extra"), NULL);
    rk_module *module = RK_ARENA_NEW(&r->space->arena, rk_module, 1);
    const rk_frame_system knot = {
        {.name = "knot", .file = "knot.c", .every = 1, .before = RK_STRINGS("games"), .after = RK_STRINGS("follower")}};
    *module = (rk_module){RK_MODULE_FORMAT, .frame_systems = (const rk_frame_system *const[]){&knot, NULL}};
    assert_true(rk_builder_add_plugin(r->builder, &(rk_loaded_plugin){"d", "1", .module = module}));
    START(r);
    assert_contains(rig_take_notes(r), "games a_late hook follower ");
    assert_contains(rig_problems(r), "form a cycle");
    assert_contains(rig_problems(r), "plugin d is left out");
    assert_int_equal(r->problems.report.error_count, 2);
}

static void assert_not_built(rig *r, rk_game_desc desc, const char *message) {
    desc.ignores_user = true;
    assert_null(rk_builder_build(r->builder, &desc));
    rig_begin(r);
    assert_contains(rig_problems(r), message);
}

static void a_game_that_cannot_start_says_why(void **state) {
    rig *r = *state;
    assert_not_built(r, (rk_game_desc){.scene = {"room", RK_STRINGS("fail=load")}}, "no floor");
    assert_not_built(r, (rk_game_desc){.settings = RK_STRINGS("tick_rate=0")}, "tick_rate");
    assert_not_built(r, (rk_game_desc){.player_count = 100000}, "100000");
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = "rk_timers"});
    assert_not_built(r, (rk_game_desc){0}, "the service 'rk_timers' has no factory");
    rk_builder_add_hook(r->builder, &(rk_hook_desc){"lost", .after = RK_STRINGS("nobody"), .run = count_as_run});
    assert_not_built(r, (rk_game_desc){0}, "\"nobody\"");
}

static void the_games_own_circle_is_not_blamed_on_a_plugin(void **state) {
    rig *r = *state;
    add_plugin(r, "a", register_everything);
    add_hook(r->builder, "games", RK_STRINGS("extra"), RK_STRINGS("extra"));
    assert_not_built(r, (rk_game_desc){0}, "form a cycle");
    assert_int_equal(r->problems.report.error_count, 1);
}

static void note_reload(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "reloaded:%s", event->path);
}

static void a_reloaded_asset_is_announced(void **state) {
    rig *r = *state;
    START(r);
    RK_SUBSCRIBE(r->events, rk_asset_reloaded, note_reload, .user = r);
    rk_assets *assets = RK_SERVICE(rk_game_services(r->game), rk_assets, NULL);
    const rk_loaded_asset *map = rk_assets_load(assets, "back.tmx", "map", &r->problems.report);
    rk_scene_hold(rk_game_scene(r->game), map);
    rig_take_notes(r);
    test_write(r->space, "assets/back.tmx", test_read(r->space, "assets/front.tmx"));
    rk_assets_reload(assets, map->id);
    AWAIT(r->notes.count > 0, rig_frame(r, 0))
    assert_notes(r, "reloaded:back.tmx ");
}

static void frame_code_can_report_problems_with_the_games_own(void **state) {
    rig *r = *state;
    START(r);
    rk_assets *assets = RK_SERVICE(rk_game_services(r->game), rk_assets, NULL);
    assert_null(rk_assets_load(assets, "nowhere.png", "image", rk_game_report(r->game)));
    assert_contains(rig_problems(r), "nowhere.png");
}

static void a_misread_option_is_reported_once_and_the_game_goes_on(void **state) {
    rig *r = *state;
    START(r);
    const rk_options *options = RK_SERVICE(rk_game_services(r->game), rk_options, NULL);
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(rk_options_integer(options, "tick_rat"), 0);
        assert_string_equal(rk_options_text(options, "tick_rate"), "");
        rig_frame(r, 0);
    }
    assert_contains(rig_problems(r), "'tick_rat', which nothing declares; did you mean 'tick_rate'?");
    assert_contains(rig_problems(r), "with rk_options_text, but it has another type; use rk_options_integer");
    assert_int_equal(r->problems.report.error_count, 2);
    assert_int_equal(rk_options_origin(options, "after.the.last.frame").layer, RK_OPTION_FROM_DEFAULT);
    rig_stop(r);
    assert_int_equal(r->problems.report.error_count, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(a_module_keeps_all_that_it_registers),
        TEST_IN_RIG(a_module_that_fails_keeps_nothing),
        TEST_IN_RIG(a_module_whose_registrations_would_stop_the_game_is_left_out_instead),
        TEST_IN_RIG(plugins_are_announced_but_for_one_that_fails_and_those_that_need_it),
        TEST_IN_RIG(a_plugin_that_names_no_system_is_left_out_with_those_that_lean_on_it),
        TEST_IN_RIG(a_circle_costs_the_plugin_that_closes_it),
        TEST_IN_RIG(a_game_that_cannot_start_says_why),
        TEST_IN_RIG(the_games_own_circle_is_not_blamed_on_a_plugin),
        TEST_IN_RIG(a_reloaded_asset_is_announced),
        TEST_IN_RIG(frame_code_can_report_problems_with_the_games_own),
        TEST_IN_RIG(a_misread_option_is_reported_once_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
