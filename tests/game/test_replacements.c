// The engine's own services, replaced through public headers.
#include "rig.h"

static void lend(rig *r, const char *name, void *instance) {
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = name, .instance = instance});
}

static void note_post(void *user) {
    rig_note(user, "post");
}

static void hold_worker(void *user, const rk_work *work) {
    rig *r = user;
    r->loads_at_gate++;
    for (uint32_t waits = 0; !r->gate_is_open && !rk_work_is_cancelled(work);) {
        rig_nap(&waits);
    }
}

static void note_resumed(void *user, bool cancelled) {
    rig_note(user, cancelled ? "cancelled" : "resumed");
}

static void lent_tasks_bring_their_workers_and_outlive_each_game(void **state) {
    rig *r = *state;
    enum { MORE_THAN_USUAL = 7 };
    rk_tasks *tasks = rk_tasks_create(&(rk_tasks_desc){.worker_count = MORE_THAN_USUAL});
    for (int round = 0; round < 2; round++) {
        assert_true(rk_tasks_post(tasks, note_post, r));
        lend(r, "rk_tasks", tasks);
        START(r);
        assert_contains(rig_take_notes(r), "post");
        r->loads_at_gate = 0;
        for (int i = 0; i < MORE_THAN_USUAL; i++) {
            rk_tasks_start(r->tasks, &(rk_work_desc){hold_worker, note_resumed, r});
        }
        AWAIT(r->loads_at_gate == MORE_THAN_USUAL, rig_frame(r, 0))
        rig_stop(r);
        assert_int_equal(rig_occurrences(rig_take_notes(r), "cancelled"), MORE_THAN_USUAL);
        rig_begin(r);
    }
    rk_tasks_destroy(tasks);
}

static void note_for_host(void *user, const rk_scene_started *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rig_note(user, "host");
}

static void note_for_game(void *user, const rk_scene_started *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rig_note(user, "game");
}

static void never_finish(void *user, const rk_close_requested *event, rk_delivery *delivery) {
    (void)user;
    (void)event;
    rk_delivery_defer(delivery);
}

static void a_lent_bus_hears_the_first_scene_and_keeps_nothing_of_a_game(void **state) {
    rig *r = *state;
    rk_events *events = rk_events_create();
    RK_SUBSCRIBE(events, rk_scene_started, note_for_host, .user = r);
    for (int round = 0; round < 2; round++) {
        lend(r, "rk_events", events);
        START(r);
        assert_notes(r, "initialise:first host ");
        RK_SUBSCRIBE(r->events, rk_scene_started, note_for_game, .user = r);
        RK_SUBSCRIBE(r->events, rk_close_requested, never_finish);
        RK_PUBLISH_THEN(r->events, rk_close_requested, &(rk_close_requested){0}, &(rk_completion){note_resumed, r});
        RK_QUEUE(r->events, rk_scene_started, &(rk_scene_started){rk_game_scene(r->game)});
        rig_stop(r);
        assert_notes(r, "unload:first cancelled ");
        rig_begin(r);
    }
    rk_events_destroy(events);
}

static void lent_timers_carry_the_hosts_delay_into_the_next_game(void **state) {
    rig *r = *state;
    rk_timers *timers = rk_timers_create();
    const rk_timer_desc delay = {.seconds = 0.25f, .run = note_post, .user = r};
    rk_timers_start(timers, &delay);
    lend(r, "rk_timers", timers);
    START(r);
    const rk_timer games = rk_timers_start(RK_SERVICE(rk_game_services(r->game), rk_timers, NULL), &delay);
    rig_frames(r, 2, 100 * MS);
    assert_true(rk_timers_is_running(timers, games));
    rig_stop(r);
    assert_false(rk_timers_is_running(timers, games));

    rig_begin(r);
    lend(r, "rk_timers", timers);
    START(r);
    assert_null(strstr(rig_take_notes(r), "post"));
    rig_frame(r, 100 * MS);
    assert_notes(r, "post ");
    rig_stop(r);
    rk_timers_destroy(timers);
}

static void two_games_share_a_profiler_with_a_short_memory(void **state) {
    rig *r = *state;
    rk_profiler *profiler = rk_profiler_create(&(rk_profiler_desc){.frames = 8});
    const rk_marker frame = rk_profiler_marker(profiler, "frame");
    lend(r, "rk_profiler", profiler);
    START(r, .settings = RK_STRINGS("profiler.enabled=true"));
    rk_game *first = r->game;
    rig_begin(r);
    lend(r, "rk_profiler", profiler);
    START(r);
    assert_int_equal(rk_profiler_times(profiler, frame).frames, 2);
    rk_game_destroy(first);
    rig_frames(r, 20, MS);
    rig_stop(r);
    assert_int_equal(rk_profiler_times(profiler, frame).frames, 8);
    rk_profiler_destroy(profiler);
}

static void what_another_game_is_using_is_refused_and_left_running(void **state) {
    rig *r = *state;
    START(r);
    for (const char *const *name = RK_STRINGS("rk_tasks", "rk_events", "rk_timers", "rk_assets"); *name; name++) {
        rig_begin(r);
        lend(r, *name, rk_services_get(rk_game_services(r->game), *name, NULL));
        assert_null(rk_builder_build(r->builder, &(rk_game_desc){.ignores_user = true}));
        r->builder = NULL;
        assert_contains(rig_problems(r), rk_arena_format(&r->space->arena, "RK1105: the service '%s'", *name));
    }
    rig_take_notes(r);
    assert_true(rk_tasks_post(r->tasks, note_post, r));
    rig_frame(r, 0);
    assert_notes(r, "post ");
}

static void *create_assets(rk_services *services, void *folder, rk_error *err) {
    return rk_assets_create(services, &(rk_assets_desc){.folder = folder, .worker_count = 1}, err);
}

static void destroy_assets(void *instance, void *user) {
    (void)user;
    rk_assets_destroy(instance);
}

static void use_folder(rig *r, char *folder) {
    rk_builder_add_service(r->builder, &(rk_service_desc){"rk_assets", .create = create_assets,
                                                          .destroy = destroy_assets, .user = folder});
}

static void scenes_prefabs_and_maps_come_from_the_replacements_folder(void **state) {
    rig *r = *state;
    test_write_quoted(r->space, "mod/main.scene", "{'entities': [{'name': 'modded', 'prefab': 'hill.prefab'}]}");
    test_write_quoted(r->space, "mod/hill.prefab", "{'root': {'components': {'rk_tilemap': {'map': 'hill.tmx'}}}}");
    test_write(r->space, "mod/hill.tmx", test_read(r->space, "assets/back.tmx"));
    use_folder(r, "mod");
    START(r, .scene = {"scene", RK_STRINGS("path=main.scene")});
    assert_string_equal(rk_world_name(rig_world(r), rk_world_next(rig_world(r), (rk_entity){0})), "modded");
    assert_int_equal(rig_stop(r), 0);
    assert_string_equal(rig_problems(r), "");

    rig_begin(r);
    use_folder(r, "nowhere");
    assert_null(rk_builder_build(r->builder, &(rk_game_desc){.ignores_user = true}));
    r->builder = NULL;
    assert_contains(rig_problems(r), "nowhere: error RK0150");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(lent_tasks_bring_their_workers_and_outlive_each_game),
        TEST_IN_RIG(a_lent_bus_hears_the_first_scene_and_keeps_nothing_of_a_game),
        TEST_IN_RIG(lent_timers_carry_the_hosts_delay_into_the_next_game),
        TEST_IN_RIG(two_games_share_a_profiler_with_a_short_memory),
        TEST_IN_RIG(what_another_game_is_using_is_refused_and_left_running),
        TEST_IN_RIG(scenes_prefabs_and_maps_come_from_the_replacements_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
