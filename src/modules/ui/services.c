#include "modules/ui/services.h"

#include "modules/ui/looks.h"
#include "modules/ui/network.h"
#include "modules/ui/performance.h"
#include "modules/ui/steering.h"
#include "modules/ui/time_bar.h"
#include "runtime/scene_instance.h"

static void *create_ui(rk_services *services, void *user, rk_error *err) {
    (void)user;
    return rk_ui_create(RK_SERVICE(services, rk_game, err), RK_SERVICE(services, rk_typesetter, err));
}

static void destroy_ui(void *instance, void *user) {
    (void)user;
    rk_ui_destroy(instance);
}

static bool check_option(void *user, rk_scene *scene, rk_report *report) {
    (void)user;
    rk_check_asset_option(scene, "theme", RK_THEME_OPTION, report);
    return true;
}

static void add_painter(void *user, rk_scene *scene) {
    (void)user;
    rk_painters *painters = RK_SERVICE(scene->services, rk_painters, NULL);
    rk_array_push(painters, rk_ui_painter(RK_SERVICE(scene->services, rk_ui, NULL)));
}

static void repeat_held(void *user, const rk_frame *frame) {
    (void)user;
    rk_ui_repeat_held(RK_SERVICE(frame->services, rk_ui, NULL));
}

static void publish(void *user, const rk_frame *frame) {
    (void)user;
    rk_ui_publish(RK_SERVICE(frame->services, rk_ui, NULL));
}

void rk_builder_add_ui(rk_builder *builder) {
    rk_builder_add_importer(builder, &rk_theme_importer);
    rk_builder_add_option(builder, &(rk_option_desc){RK_THEME_OPTION, RK_OPTION_TEXT, .help = "How the UI looks."});
    rk_builder_add_service(builder, &(rk_service_desc){"rk_ui", RK_LIFETIME_SINGLETON, create_ui, destroy_ui});
    rk_builder_add_scene_listener(builder, &(rk_scene_listener){.prepare = check_option, .start = add_painter});
    rk_builder_add_hook(
        builder,
        &(rk_hook_desc){.name = "rk_ui_input", .phase = RK_PHASE_PRE_UPDATE, .order = INT32_MIN, .run = repeat_held});
    rk_builder_add_hook(builder,
                        &(rk_hook_desc){.name = "rk_ui", .phase = RK_PHASE_PUBLISH, .order = -2, .run = publish});
    rk_builder_add_performance_overlay(builder);
    rk_builder_add_network_overlay(builder);
    rk_builder_add_network_notices(builder);
    rk_builder_add_time_bar(builder);
}
