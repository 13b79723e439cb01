// Named scenes, and the way from one to the next as frames ask for it.
#include "rig.h"

static rig *rig_of(rk_scene *scene) {
    return RK_SERVICE(rk_scene_services(scene), rig, NULL);
}

static void note_thread(rk_scene *scene, const char *hook) {
    const rk_tasks *tasks = RK_SERVICE(rk_scene_services(scene), rk_tasks, NULL);
    rig_note(rig_of(scene), "%s%s", hook, rk_tasks_is_game_thread(tasks) ? "" : "(away)");
}

static bool initialise_cellar(rk_scene *scene, rk_report *report) {
    (void)report;
    note_thread(scene, "initialise");
    *(int *)rk_scene_state(scene) += 1;
    return true;
}

static bool load_cellar(rk_scene *scene, rk_report *report) {
    (void)report;
    note_thread(scene, "load");
    *(int *)rk_scene_state(scene) += 10;
    return rk_world_set_resource(rk_scene_world(scene), RK_VALUE(Tally, .ticks = 500), NULL);
}

static void unload_cellar(rk_scene *scene) {
    note_thread(scene, "unload");
}

static bool listen_to_prepare(void *user, rk_scene *scene, rk_report *report) {
    (void)report;
    note_thread(scene, user);
    return rk_scene_parameter(scene, "unprepared") == NULL;
}

static void listen_to_start(void *user, rk_scene *scene) {
    rig_note(rig_of(scene), "start-%s", (const char *)user);
}

static void listen_to_stop(void *user, rk_scene *scene) {
    rig_note(rig_of(scene), "stop-%s", (const char *)user);
}

static void add_listener(rig *r, const char *name) {
    rk_builder_add_scene_listener(r->builder, &(rk_scene_listener){listen_to_prepare, listen_to_start, listen_to_stop,
                                                                   rk_arena_string(&r->space->arena, name)});
}

static void hooks_listeners_and_events_come_in_order_each_on_its_thread(void **state) {
    rig *r = *state;
    add_listener(r, "x");
    add_listener(r, "y");
    rk_builder_add_scene(
        r->builder, &(rk_scene_desc){"cellar", sizeof(int), initialise_cellar, load_cellar, .unload = unload_cellar});
    START(r);
    rig_note_scene_events(r);
    char parameter[] = "depth=3=4";
    rk_game_load_scene(r->game, &(rk_scene_request){"cellar", RK_STRINGS("depth=1", parameter, "empty="), -1});
    parameter[0] = '\0';
    rig_finish_loading(r);

    assert_notes(r, "loading:depth=1 initialise load(away) x(away) y(away) stopping:first stop-y stop-x unload:first "
                    "start-x start-y started:cellar ");
    rk_scene *scene = rk_game_scene(r->game);
    assert_string_equal(rk_scene_parameter(scene, "depth"), "3=4");
    assert_string_equal(rk_scene_parameter(scene, "empty"), "");
    assert_null(rk_scene_parameter(scene, "dept"));
    assert_int_equal(*(int *)rk_scene_state(scene), 11);
    assert_int_equal(rig_tally(r).ticks, 500);
    assert_ptr_equal(RK_SERVICE(rk_scene_services(scene), rk_world, NULL), rig_world(r));
    rig_stop(r);
    assert_notes(r, "stopping:cellar stop-y stop-x unload ");
}

static void the_running_scene_ticks_on_while_the_next_shows_its_progress(void **state) {
    rig *r = *state;
    START(r);
    assert_false(rk_game_is_loading(r->game, NULL));
    LOAD_ROOM(r, "id=slow", "gate=shut");
    AWAIT(r->loads_at_gate == 1, (void)0)
    rig_frames(r, 10, 10 * MS);
    float progress = 0;
    assert_true(rk_game_is_loading(r->game, &progress));
    assert_true(progress == 0.5f);
    assert_int_equal(rig_tally(r).ticks, 10);

    r->gate_is_open = true;
    rig_finish_loading(r);
    assert_string_equal(rig_room(r), "slow");
    assert_int_equal(rig_tally(r).ticks, 0);
}

static void await_note(rig *r, const char *note) {
    AWAIT(strstr(rig_take_notes(r), note) != NULL, rig_frame(r, 0))
}

static void a_cancelled_or_replaced_load_is_unloaded_without_a_complaint(void **state) {
    rig *r = *state;
    START(r);
    rig_note_scene_events(r);
    LOAD_ROOM(r, "id=a", "gate=shut", "fail=load");
    AWAIT(r->loads_at_gate == 1, (void)0)
    rk_game_cancel_loading(r->game);
    assert_false(rk_game_is_loading(r->game, NULL));
    assert_notes(r, "loading:id=a initialise:a cancelled:id=a ");
    await_note(r, "unload:a");

    LOAD_ROOM(r, "id=b", "gate=shut");
    LOAD_ROOM(r, "id=c", "gate=shut");
    assert_notes(r, "loading:id=b initialise:b loading:id=c initialise:c cancelled:id=b ");
    await_note(r, "unload:b");
    r->gate_is_open = true;
    rig_finish_loading(r);
    assert_notes(r, "stopping:first unload:first started:c ");
    assert_string_equal(rig_problems(r), "");
}

static void veto(void *user, const rk_scene_loading *event, rk_delivery *delivery) {
    (void)user;
    (void)event;
    rk_delivery_cancel(delivery);
}

static void a_listener_can_keep_a_scene_from_loading(void **state) {
    rig *r = *state;
    START(r);
    RK_SUBSCRIBE(r->events, rk_scene_loading, veto, .user = NULL);
    LOAD_ROOM(r, "id=b");
    assert_false(rk_game_is_loading(r->game, NULL));
    assert_notes(r, "initialise:first ");
}

static void fall_back_to_menu(void *user, const rk_scene_load_failed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rig *r = user;
    assert_true(r->notes.count < 1000);
    LOAD_ROOM(r, "id=menu");
}

static void a_listener_that_answers_every_failure_with_a_scene_cannot_hang_the_game(void **state) {
    rig *r = *state;
    START(r);
    RK_SUBSCRIBE(r->events, rk_scene_load_failed, fall_back_to_menu, .user = r);
    LOAD_ROOM(r, "id=a", "gate=shut");
    LOAD_ROOM(r, "id=b");
    rig_finish_loading(r);
    assert_string_equal(rig_room(r), "b");
    LOAD_ROOM(r, "id=c", "fail=load");
    rig_finish_loading(r);
    assert_string_equal(rig_room(r), "menu");
}

static void the_screen_fades_out_once_loaded_and_in_after_the_switch(void **state) {
    rig *r = *state;
    START(r, .settings = RK_STRINGS("scenes.fade_seconds=0.5"));
    rk_game_set_paused(r->game, true);
    rk_game_load_scene(r->game, &(rk_scene_request){"room", RK_STRINGS("id=b", "gate=shut")});
    rig_frames(r, 3, 125 * MS);
    assert_true(rk_game_fade(r->game) == 0);
    r->gate_is_open = true;
    AWAIT(rk_game_fade(r->game) > 0, rig_frame(r, 125 * MS))

    static const float fades[] = {0.25f, 0.5f, 0.75f, 1, 0.75f, 0.5f, 0.25f, 0, 0};
    for (size_t i = 0; i < RK_COUNT(fades); i++) {
        assert_float_equal(rk_game_fade(r->game), fades[i], 1e-6f);
        assert_string_equal(rig_room(r), i < 3 ? "first" : "b");
        rig_frame(r, 125 * MS);
    }
}

static void cancelling_in_the_middle_of_a_fade_brings_the_scene_back(void **state) {
    rig *r = *state;
    START(r);
    rk_game_load_scene(r->game, &(rk_scene_request){"room", RK_STRINGS("id=b"), 1});
    AWAIT(rk_game_fade(r->game) == 0.5f, rig_frame(r, 250 * MS))
    rk_game_cancel_loading(r->game);
    rig_frame(r, 250 * MS);
    assert_true(rk_game_fade(r->game) == 0.25f);
    assert_notes(r, "initialise:first initialise:b unload:b ");
}

static void assert_load_fails(rig *r, const char *name, const char *parameter, const char *message) {
    rk_array_free(&r->problems.lines);
    const uint32_t ticks = rig_tally(r).ticks;
    rk_game_load_scene(r->game, &(rk_scene_request){name, RK_STRINGS(parameter), -1});
    rig_finish_loading(r);
    rig_frame(r, 10 * MS);
    assert_contains(rig_problems(r), message);
    assert_int_equal(rig_occurrences(rig_problems(r), "\n"), 1);
    assert_int_equal(rig_tally(r).ticks, ticks + 1);
    const char *notes = rig_take_notes(r);
    assert_int_equal(rig_occurrences(notes, "failed:"), 1);
    assert_int_equal(rig_occurrences(notes, "unload:"), strcmp(name, "room") == 0 && strstr(message, "door") == NULL);
}

static void a_failed_load_says_why_and_leaves_the_scene_running(void **state) {
    rig *r = *state;
    add_listener(r, "x");
    START(r);
    rig_note_scene_events(r);
    assert_load_fails(r, "rooom", NULL, "there is no scene named \"rooom\"; did you mean");
    assert_load_fails(r, "room", "fail=initialise", "no door");
    assert_load_fails(r, "room", "fail=load", "no floor");
    assert_load_fails(r, "room", "fail=silently", "the `load` of scene \"room\" returned false");
    assert_load_fails(r, "room", "unprepared=yes", "`prepare`");
    assert_load_fails(r, "scene", NULL, "path=FILE");
    assert_load_fails(r, "scene", "path=mian.scene", "mian.scene");
    assert_false(rk_game_is_over(r->game));
}

static char *read_unsaved(void *user, const char *path) {
    return strcmp(path, user) == 0 ? strdup("{\"entities\": [{\"name\": \"unsaved\"}]}") : NULL;
}

static void a_document_source_comes_before_the_projects_files(void **state) {
    rig *r = *state;
    static const char *const cases[][3] = {{"main.scene", "path=main.scene", "unsaved"},
                                           {"new.scene", "path=new.scene", "unsaved"},
                                           {"new.scene", "path=main.scene", "saved"}};
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        rk_builder_add_document_source(
            r->builder, &(rk_document_source){read_unsaved, rk_arena_string(&r->space->arena, cases[i][0])});
        START(r, .scene = {"scene", RK_STRINGS(cases[i][1])});
        assert_string_equal(rk_world_name(rig_world(r), rk_world_next(rig_world(r), (rk_entity){0})), cases[i][2]);
        rig_stop(r);
        rig_begin(r);
    }
}

static void note_timer(void *user) {
    rig_note(user, "timer");
}

static void note_pause(void *user, const rk_pause_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rig_note(user, "pause");
}

static void *create_purse(rk_services *services, void *user, rk_error *err) {
    rig_note(user, "purse:%s", rk_scene_parameter(RK_SERVICE(services, rk_scene, err), "id"));
    return user;
}

static void destroy_purse(void *instance, void *user) {
    (void)instance;
    rig_note(user, "no-purse");
}

static void a_scenes_services_timers_and_subscriptions_end_with_it(void **state) {
    rig *r = *state;
    rk_builder_add_service(r->builder, &(rk_service_desc){"purse", RK_LIFETIME_SCENE, create_purse, destroy_purse, r});
    START(r, .waits_for_scenes = true);
    rk_scene *scene = rk_game_scene(r->game);
    rk_services_get(rk_scene_services(scene), "purse", NULL);
    rk_timers_start(RK_SERVICE(rk_scene_services(scene), rk_timers, NULL),
                    &(rk_timer_desc){.seconds = 0.1f, .run = note_timer, .user = r, .owner = scene});
    RK_SUBSCRIBE(r->events, rk_pause_changed, note_pause, .user = r, .owner = scene);
    LOAD_ROOM(r, "id=b");
    rig_frames(r, 10, 50 * MS);
    rk_game_set_paused(r->game, true);
    rk_services_get(rk_scene_services(rk_game_scene(r->game)), "purse", NULL);
    assert_notes(r, "initialise:first purse:first initialise:b unload:first no-purse purse:b ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(hooks_listeners_and_events_come_in_order_each_on_its_thread),
        TEST_IN_RIG(the_running_scene_ticks_on_while_the_next_shows_its_progress),
        TEST_IN_RIG(a_cancelled_or_replaced_load_is_unloaded_without_a_complaint),
        TEST_IN_RIG(a_listener_can_keep_a_scene_from_loading),
        TEST_IN_RIG(a_listener_that_answers_every_failure_with_a_scene_cannot_hang_the_game),
        TEST_IN_RIG(the_screen_fades_out_once_loaded_and_in_after_the_switch),
        TEST_IN_RIG(cancelling_in_the_middle_of_a_fade_brings_the_scene_back),
        TEST_IN_RIG(a_failed_load_says_why_and_leaves_the_scene_running),
        TEST_IN_RIG(a_document_source_comes_before_the_projects_files),
        TEST_IN_RIG(a_scenes_services_timers_and_subscriptions_end_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
