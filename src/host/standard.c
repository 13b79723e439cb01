// The engine's own modules, as the plugin that they are.
#include "host/devices.h"
#include "host/draw.h"
#include "host/map_events.h"
#include "host/map_objects.h"
#include "host/map_scene.h"
#include "host/network.h"
#include "host/particle_service.h"
#include "host/reload/notices.h"
#include "host/screen.h"
#include "host/sound.h"
#include "host/text_services.h"
#include "host/view_services.h"
#include "modules/physics/view/overlay.h"
#include "modules/sprite/sheets.h"
#include "modules/ui/services.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include <retick/host.h>
#include <rk_flow_field_module.h>
#include <rk_neighbour_module.h>
#include <rk_physics_module.h>

#define SMOOTHING_MS_OPTION "net.smoothing_ms"
#define SMOOTHING_PX_OPTION "net.smoothing_px"

static rk_smoothing_desc smoothing_from_options(const rk_options *options) {
    return (rk_smoothing_desc){(float)rk_options_integer(options, SMOOTHING_MS_OPTION) / 1000,
                               (float)rk_options_number(options, SMOOTHING_PX_OPTION)};
}

static void *create_screen(rk_services *services, void *user, rk_error *err) {
    (void)user;
    const rk_game *game = RK_SERVICE(services, rk_game, err);
    rk_screen *screen = RK_NEW(rk_screen, 1);
    screen->width = game->settings.window.width;
    screen->height = game->settings.window.height;
    screen->framing = rk_framing_from_options(game->options);
    screen->light_quality = rk_light_quality_from_options(game->options);
    screen->smoothing = smoothing_from_options(game->options);
    rk_exchange_init(&screen->exchange);
    return screen;
}

static void destroy_screen(void *instance, void *user) {
    (void)user;
    rk_screen_free(instance);
    free(instance);
}

static void *create_shared_stage(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    rk_shared_stage *shared = RK_NEW(rk_shared_stage, 1);
    shared->references = 1;
    return shared;
}

static void destroy_shared_stage(void *instance, void *user) {
    (void)user;
    rk_shared_stage_release(instance);
}

static void *create_network(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    rk_network *network = RK_NEW(rk_network, 1);
    *network = rk_udp_network();
    return network;
}

static void destroy_network(void *instance, void *user) {
    (void)user;
    free(instance);
}

static rk_shared_stage *stage_of(rk_scene *scene) {
    return RK_SERVICE(scene->services, rk_shared_stage, NULL);
}

static bool prepare_stage(void *user, rk_scene *scene, rk_report *report) {
    (void)user;
    const rk_screen *screen = RK_SERVICE(scene->services, rk_screen, NULL);
    const rk_stage_desc desc = {.assets = scene->game->assets,
                                .report = report,
                                .without_images = !screen->loads_images,
                                .forgives = scene->forgives,
                                .cameras = RK_SERVICE(scene->services, rk_cameras, NULL),
                                .smoothing = screen->smoothing};
    rk_stage *stage = rk_stage_create(rk_scene_world(scene), &desc);
    stage_of(scene)->stage = stage;
    if (stage == NULL) {
        return false;
    }
    scene->tiles_hash = rk_stage_tiles_hash(stage);
    rk_scene_cover(scene, scene->tiles_hash);
    return rk_sim_lend(scene->sim, (rk_value){RK_TYPE(rk_tiles), rk_stage_tiles(stage)}, NULL) &&
           rk_sim_lend(scene->sim, (rk_value){RK_TYPE(rk_terrain), rk_stage_terrain(stage)}, NULL);
}

/// The stage takes errors that are mended off the scene's count, and the game's has to follow.
static void show_change(rk_scene *scene, uint64_t id) {
    rk_report *report = scene->game->report;
    const uint32_t other_errors = report->error_count - scene->report.error_count;
    rk_stage_reload(stage_of(scene)->stage, id);
    report->error_count = other_errors + scene->report.error_count;
}

static void show_reloaded(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    show_change(user, event->id);
}

static void show_added(void *user, const rk_asset_added *event, rk_delivery *delivery) {
    (void)delivery;
    show_change(user, event->id);
}

static void start_stage(void *user, rk_scene *scene) {
    (void)user;
    RK_SUBSCRIBE(scene->game->events, rk_asset_reloaded, show_reloaded, .user = scene, .owner = scene);
    RK_SUBSCRIBE(scene->game->events, rk_asset_added, show_added, .user = scene, .owner = scene);
}

static void follow_tick(void *user, const rk_world *world, bool has_run) {
    if (has_run) {
        rk_stage_after_tick(user, world);
    } else {
        rk_stage_before_tick(user, world);
    }
}

static void follow_correction(void *user, rk_world *world, bool has_run) {
    if (has_run) {
        rk_stage_after_correction(user, world);
    } else {
        rk_stage_before_correction(user, world);
    }
}

static void animate(void *user, const rk_frame *frame) {
    (void)user;
    rk_local_animations_advance(frame, &frame->scene->report);
}

static void capture(void *user, const rk_frame *frame) {
    (void)user;
    if (RK_SERVICE(frame->services, rk_screen, NULL)->is_watched) {
        rk_shared_stage *shared = stage_of(frame->scene);
        // Only from here on, so that a game which nobody watches pays nothing in its ticks.
        frame->scene->around_tick = follow_tick;
        frame->scene->around_correction = follow_correction;
        frame->scene->around_tick_user = shared->stage;
        shared->captured_at = rk_sim_now(frame->scene->sim);
        rk_stage_capture(shared->stage, frame->world, 1.0f / (float)frame->game->settings.tick_rate);
    }
}

static void publish(void *user, const rk_frame *frame) {
    (void)user;
    rk_screen *screen = RK_SERVICE(frame->services, rk_screen, NULL);
    if (screen->is_watched) {
        rk_screen_draw(screen, frame->game, frame->blend);
        rk_exchange_publish(&screen->exchange);
    }
}

void rk_builder_add_standard(rk_builder *builder) {
    rk_builder_add_module(builder, &rk_tilemap_module);
    rk_builder_add_module(builder, &rk_physics_module);
    rk_builder_add_module(builder, &rk_flow_field_module);
    rk_builder_add_module(builder, &rk_neighbour_module);
    rk_builder_add_module(builder, &rk_sprite_module);
    rk_builder_add_module(builder, &rk_camera_module);
    rk_builder_add_module(builder, &rk_lighting_module);
    const rk_stage_importers importers = rk_stage_list_importers();
    for (size_t i = 0; i < importers.count; i++) {
        rk_builder_add_importer(builder, &importers.items[i]);
    }
    rk_builder_add_service(builder,
                           &(rk_service_desc){"rk_screen", RK_LIFETIME_SINGLETON, create_screen, destroy_screen});
    rk_builder_add_service(
        builder, &(rk_service_desc){"rk_shared_stage", RK_LIFETIME_SCENE, create_shared_stage, destroy_shared_stage});
    rk_builder_add_service(
        builder, &(rk_service_desc){
                     .name = "rk_network", .create = create_network, .destroy = destroy_network, .is_default = true});
    rk_builder_add_option(builder, &(rk_option_desc){SMOOTHING_MS_OPTION,
                                                     RK_OPTION_INTEGER,
                                                     {.integer = 100},
                                                     0,
                                                     2000,
                                                     "How long a correction takes to show. 0 means at once."});
    rk_builder_add_option(builder, &(rk_option_desc){SMOOTHING_PX_OPTION,
                                                     RK_OPTION_NUMBER,
                                                     {.number = 256},
                                                     0,
                                                     1e6,
                                                     "A correction that is longer shows at once."});
    rk_builder_add_views(builder);
    rk_builder_add_draw(builder);
    rk_builder_add_particles(builder);
    rk_builder_add_text(builder);
    rk_builder_add_ui(builder);
    rk_builder_add_physics_overlay(builder);
    rk_builder_add_devices(builder);
    rk_builder_add_sound(builder);
    rk_builder_add_reloading(builder);
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = "map", .load = rk_map_scene_load});
    rk_builder_add_scene_listener(builder,
                                  &(rk_scene_listener){.prepare = rk_map_objects_spawn, .start = rk_map_events_start});
    rk_builder_add_scene_listener(builder, &(rk_scene_listener){.prepare = prepare_stage, .start = start_stage});
    rk_builder_add_hook(builder, &(rk_hook_desc){.name = "rk_animation", .phase = RK_PHASE_PRE_RENDER, .run = animate});
    rk_builder_add_hook(builder, &(rk_hook_desc){.name = "rk_capture", .phase = RK_PHASE_CAPTURE, .run = capture});
    rk_builder_add_hook(builder, &(rk_hook_desc){.name = "rk_draw", .phase = RK_PHASE_PUBLISH, .run = publish});
}
