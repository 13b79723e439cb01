#include "rig.h"

#include "base/os/clock.h"
#include <retick/host.h>
#include <stdio.h>

void rig_note(rig *r, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rk_mutex_lock(r->lock);
    rk_text_printf(&r->notes, "%s ", text);
    rk_mutex_unlock(r->lock);
}

const char *rig_take_notes(rig *r) {
    rk_mutex_lock(r->lock);
    const char *notes = rk_arena_string(&r->space->arena, r->notes.count > 0 ? r->notes.items : "");
    rk_array_free(&r->notes);
    rk_mutex_unlock(r->lock);
    return notes;
}

static bool has_parameter(const rk_scene *scene, const char *key, const char *value) {
    const char *given = rk_scene_parameter(scene, key);
    return given != NULL && strcmp(given, value) == 0;
}

static const char *id_of(const rk_scene *scene) {
    const char *id = rk_scene_parameter(scene, "id");
    return id != NULL ? id : rk_scene_name(scene);
}

static rig *rig_of(rk_scene *scene) {
    return RK_SERVICE(rk_scene_services(scene), rig, NULL);
}

static bool initialise_room(rk_scene *scene, rk_report *report) {
    rig_note(rig_of(scene), "initialise:%s", id_of(scene));
    return !has_parameter(scene, "fail", "initialise") || rk_report_error(report, 1, (rk_place){0}, "no door");
}

static bool load_room(rk_scene *scene, rk_report *report) {
    rig *r = rig_of(scene);
    if (has_parameter(scene, "gate", "shut")) {
        rk_scene_set_progress(scene, 0.5f);
        r->loads_at_gate++;
        while (!r->gate_is_open && !rk_scene_is_cancelled(scene)) {
            rk_sleep_ns(MS / 10);
        }
        r->loads_at_gate--;
    }
    if (has_parameter(scene, "fail", "load")) {
        return rk_report_error(report, 1, (rk_place){0}, "no floor");
    }
    rk_world_spawn(rk_scene_world(scene), &RK_VALUE(Clerk), 1, NULL);
    return !has_parameter(scene, "fail", "silently") && !rk_scene_is_cancelled(scene);
}

static void unload_room(rk_scene *scene) {
    rig_note(rig_of(scene), "unload:%s", id_of(scene));
}

void rig_begin(rig *r) {
    r->builder = rk_builder_create(&(rk_builder_desc){.project = r->space->folder, .report = &r->problems.report});
    assert_non_null(r->builder);
    rk_builder_add_standard(r->builder);
    assert_true(rk_builder_add_module(r->builder, &toy_module));
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = "rig", .instance = r});
    rk_builder_add_scene(
        r->builder,
        &(rk_scene_desc){.name = "room", .initialise = initialise_room, .load = load_room, .unload = unload_room});
}

#define MAP(width, objects)                                                                                            \
    "<map orientation='orthogonal' width='" width "' height='4' tilewidth='16' tileheight='16'>"                       \
    "<objectgroup offsetx='100'>" objects "</objectgroup></map>"

int rig_create(void **state) {
    test_space_create(state);
    rig *r = RK_NEW(rig, 1);
    r->space = *state;
    r->lock = rk_mutex_create();
    test_report_start(&r->problems);
    test_write(r->space, "game.json",
               "{\"start_scene\": \"main.scene\", \"tick_rate\": 100, \"threads\": 1, \"assets.watch\": false,\n"
               " \"history\": {\"rewind_seconds\": 2, \"rewind_key\": \"R\"},\n"
               " \"actions\": {\"jump\": {\"type\": \"button\", \"keys\": [\"Space\"]}}}");
    test_write(r->space, "assets/main.scene",
               "{\"entities\": [{\"name\": \"saved\",\n"
               " \"components\": {\"Clerk\": {}, \"rk_transform\": {}, \"rk_sprite\": {}}}]}");
    test_write(r->space, "assets/back.tmx", MAP("10", ""));
    test_write(r->space, "assets/front.tmx",
               MAP("2", "<object id='1' name='door' x='8' y='20' width='4' height='10'/>"));
    rig_begin(r);
    *state = r;
    return 0;
}

int rig_destroy(void **state) {
    rig *r = *state;
    rig_stop(r);
    rk_builder_destroy(r->builder);
    rk_array_free(&r->problems.lines);
    rk_array_free(&r->notes);
    rk_array_free(&r->log);
    rk_mutex_destroy(r->lock);
    *state = r->space;
    free(r);
    return test_space_destroy(state);
}

static void keep_log(void *user, rk_log_level level, const char *category, const char *text) {
    rig *r = user;
    rk_mutex_lock(r->lock);
    rk_text_printf(&r->log, "[%s %s] %s\n", rk_log_level_name(level), category, text);
    rk_mutex_unlock(r->lock);
}

void rig_attach(rig *r) {
    r->builder = NULL;
    if (r->game == NULL) {
        fail_msg("the game was not built:\n%s", rig_problems(r));
    }
    rk_services *services = rk_game_services(r->game);
    r->events = RK_SERVICE(services, rk_events, NULL);
    r->tasks = RK_SERVICE(services, rk_tasks, NULL);
    rk_logger_set_sink(RK_SERVICE(services, rk_logger, NULL), keep_log, r);
}

void rig_start(rig *r, rk_game_desc desc) {
    const rk_scene_request first = {"room", RK_STRINGS("id=first")};
    desc.scene = desc.scene.name != NULL ? desc.scene : first;
    r->game = rk_builder_build(r->builder, &desc);
    rig_attach(r);
    // No host's clock starts at 0.
    r->now = 1000 * SECOND;
    rig_frame(r, 0);
}

int rig_stop(rig *r) {
    const int status = rk_game_destroy(r->game);
    r->game = NULL;
    return status;
}

void rig_frame(rig *r, uint64_t ns) {
    r->now += ns;
    rk_game_frame(r->game, r->now);
}

void rig_frames(rig *r, uint32_t count, uint64_t ns) {
    for (uint32_t i = 0; i < count; i++) {
        rig_frame(r, ns);
    }
}

void rig_nap(uint32_t *waits) {
    assert_true(++*waits < 600000);
    rk_sleep_ns(MS / 10);
}

void rig_finish_loading(rig *r) {
    AWAIT(!rk_game_is_loading(r->game, NULL), rig_frame(r, 0))
}

static const char *first_parameter(const rk_scene_request *request) {
    return request->parameters != NULL && request->parameters[0] != NULL ? request->parameters[0] : request->name;
}

static void note_loading(void *user, const rk_scene_loading *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "loading:%s", first_parameter(event->request));
}

static void note_failed(void *user, const rk_scene_load_failed *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "%s:%s", event->was_cancelled ? "cancelled" : "failed", first_parameter(event->request));
}

static void note_started(void *user, const rk_scene_started *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "started:%s", id_of(event->scene));
}

static void note_stopping(void *user, const rk_scene_stopping *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "stopping:%s", id_of(event->scene));
}

void rig_note_scene_events(rig *r) {
    RK_SUBSCRIBE(r->events, rk_scene_loading, note_loading, .user = r);
    RK_SUBSCRIBE(r->events, rk_scene_load_failed, note_failed, .user = r);
    RK_SUBSCRIBE(r->events, rk_scene_started, note_started, .user = r);
    RK_SUBSCRIBE(r->events, rk_scene_stopping, note_stopping, .user = r);
    rig_take_notes(r);
}

const char *rig_problems(rig *r) {
    return rk_text_string(&r->problems.lines);
}

uint32_t rig_occurrences(const char *text, const char *part) {
    uint32_t count = 0;
    for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

rk_world *rig_world(rig *r) {
    return rk_scene_world(rk_game_scene(r->game));
}

Tally rig_tally(rig *r) {
    Tally tally;
    assert_true(rk_world_get_resource(rig_world(r), RK_TYPE(Tally), &tally));
    return tally;
}

void rig_plan(rig *r, Plan plan) {
    assert_true(rk_world_set_resource(rig_world(r), (rk_value){RK_TYPE(Plan), &plan}, NULL));
}

const char *rig_room(rig *r) {
    return id_of(rk_game_scene(r->game));
}
