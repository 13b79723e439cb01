#include "runtime/builtin.h"

#include "runtime/codes.h"
#include "runtime/game.h"
#include "runtime/log.h"
#include "runtime/scene_instance.h"
#include <retick/hierarchy.h>
#include <retick/profiler.h>
#include <retick/tasks.h>

// The game is provided before anything is asked for, so these cannot fail to find it.
static rk_game *game_of(rk_services *services) {
    return RK_SERVICE(services, rk_game, NULL);
}

static void *create_logger(rk_services *services, void *user, rk_error *err) {
    (void)user;
    rk_logger *logger = rk_logger_create();
    if (!rk_logger_set_filter(logger, game_of(services)->settings.log_filter, err)) {
        rk_logger_destroy(logger);
        return NULL;
    }
    return logger;
}

static void destroy_logger(void *instance, void *user) {
    (void)user;
    rk_logger_destroy(instance);
}

static void *create_profiler(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    return rk_profiler_create(&(rk_profiler_desc){0});
}

static void destroy_profiler(void *instance, void *user) {
    (void)user;
    rk_profiler_destroy(instance);
}

static void *create_tasks(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    return rk_tasks_create(&(rk_tasks_desc){0});
}

static void destroy_tasks(void *instance, void *user) {
    (void)user;
    rk_tasks_destroy(instance);
}

static void *create_events(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    return rk_events_create();
}

static void destroy_events(void *instance, void *user) {
    (void)user;
    rk_events_destroy(instance);
}

static void *create_timers(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    return rk_timers_create();
}

static void destroy_timers(void *instance, void *user) {
    (void)user;
    rk_timers_destroy(instance);
}

static void *create_assets(rk_services *services, void *user, rk_error *err) {
    (void)user;
    return rk_assets_create(services, &(rk_assets_desc){0}, err);
}

static void destroy_assets(void *instance, void *user) {
    (void)user;
    rk_assets_destroy(instance);
}

static void *find_keyboard(rk_services *services, void *user, rk_error *err) {
    (void)user;
    (void)err;
    return &game_of(services)->input.source;
}

static bool load_document_scene(rk_scene *scene, rk_report *report) {
    const char *path = rk_scene_parameter(scene, "path");
    if (path == NULL) {
        return rk_report_error(report, RK_CODE_SCENE_PARAMETER, (rk_place){0},
                               "the scene \"scene\" was not told which document to load; give it \"path=FILE\"");
    }
    return rk_scene_load_document(scene, path, report);
}

static void update_local_hierarchy(void *user, const rk_frame *frame) {
    (void)user;
    rk_error err;
    if (!rk_world_update_hierarchy(frame->world, &err) && !frame->scene->has_reported_depth) {
        frame->scene->has_reported_depth = true;
        err.severity = RK_SEVERITY_WARNING;
        rk_report_add(&frame->scene->report, &err);
    }
}

void rk_builder_add_builtins(rk_builder *builder) {
    const rk_service_desc services[] = {
        {.name = "rk_game"},
        {.name = "rk_options"},
        {.name = "rk_scene", .lifetime = RK_LIFETIME_SCENE},
        {.name = "rk_world", .lifetime = RK_LIFETIME_SCENE},
        {.name = "rk_logger", .create = create_logger, .destroy = destroy_logger},
        {.name = "rk_profiler", .create = create_profiler, .destroy = destroy_profiler},
        {.name = "rk_tasks", .create = create_tasks, .destroy = destroy_tasks},
        {.name = "rk_events", .create = create_events, .destroy = destroy_events},
        {.name = "rk_timers", .create = create_timers, .destroy = destroy_timers},
        {.name = "rk_assets", .create = create_assets, .destroy = destroy_assets},
        {.name = "rk_input_source", .create = find_keyboard},
    };
    for (size_t i = 0; i < RK_COUNT(services); i++) {
        rk_service_desc service = services[i];
        service.is_default = true;
        rk_builder_add_service(builder, &service);
    }
    rk_builder_add_input_options(builder);
    rk_builder_add_online_options(builder);
    const rk_runtime_importers importers = rk_runtime_importers_for(&builder->game_types);
    for (size_t i = 0; i < importers.count; i++) {
        rk_builder_add_importer(builder, &importers.items[i]);
    }
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = "scene", .load = load_document_scene});
    rk_builder_add_hook(builder, &(rk_hook_desc){.name = "rk_hierarchy",
                                                 .phase = RK_PHASE_PRE_RENDER,
                                                 .order = INT32_MAX,
                                                 .run = update_local_hierarchy});
}
