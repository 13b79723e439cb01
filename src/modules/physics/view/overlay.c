#include "modules/physics/view/overlay.h"

#include "modules/physics/view/sketch.h"
#include "modules/ui/key_option.h"
#include "runtime/scene_instance.h"
#include <retick/ui.h>

#define SHOWN_OPTION "debug.physics"
#define KEY_OPTION "debug.physics_key"
#define TEXT_SIZE 13

typedef struct rk_physics_overlay {
    rk_key key;
    bool starts_shown, is_shown;
} rk_physics_overlay;

static void *create_overlay(rk_services *services, void *user, rk_error *err) {
    (void)user;
    const rk_options *options = RK_SERVICE(services, rk_options, err);
    rk_physics_overlay *overlay = RK_NEW(rk_physics_overlay, 1);
    overlay->key = rk_key_option_read(options, KEY_OPTION);
    overlay->starts_shown = rk_options_bool(options, SHOWN_OPTION);
    overlay->is_shown = overlay->starts_shown;
    return overlay;
}

static void destroy_overlay(void *instance, void *user) {
    (void)user;
    free(instance);
}

static void paint(void *user, const rk_painting *painting) {
    const rk_physics_overlay *overlay = user;
    if (overlay->is_shown) {
        rk_physics_sketch(painting);
    }
}

static void add_painter(void *user, rk_scene *scene) {
    (void)user;
    rk_painters *painters = RK_SERVICE(scene->services, rk_painters, NULL);
    rk_physics_overlay *overlay = RK_SERVICE(scene->services, rk_physics_overlay, NULL);
    rk_array_push(painters, (rk_painter){.paint_world = paint, .user = overlay});
}

static void show_legend(void *user, const rk_frame *frame) {
    (void)user;
    rk_ui *ui = RK_SERVICE(frame->services, rk_ui, NULL);
    rk_physics_overlay *overlay = RK_SERVICE(frame->services, rk_physics_overlay, NULL);
    overlay->is_shown = rk_ui_overlay(ui, "Physics", .key = overlay->key, .is_hidden = !overlay->starts_shown,
                                      .anchor = RK_ANCHOR_TOP_RIGHT, .gap = 1, .text_size = TEXT_SIZE + 2);
    if (!overlay->is_shown) {
        return;
    }
    for (const rk_sketch_ink *ink = rk_sketch_inks; ink < rk_sketch_inks + RK_SKETCH_PART_COUNT; ink++) {
        rk_ui_label(ui, ink->name, .color = ink->color, .text_size = TEXT_SIZE, .literal = true);
    }
    rk_ui_end(ui);
}

void rk_builder_add_physics_overlay(rk_builder *builder) {
    rk_builder_add_option(builder, &(rk_option_desc){SHOWN_OPTION, RK_OPTION_BOOL,
                                                     .help = "Starts with colliders, contacts and joints drawn."});
    rk_builder_add_key_option(builder, KEY_OPTION, "F2", "The key that shows and hides them.");
    rk_builder_add_service(
        builder, &(rk_service_desc){"rk_physics_overlay", RK_LIFETIME_SINGLETON, create_overlay, destroy_overlay});
    rk_builder_add_scene_listener(builder, &(rk_scene_listener){.start = add_painter});
    rk_builder_add_hook(
        builder,
        &(rk_hook_desc){.name = "rk_physics_overlay", .phase = RK_PHASE_PUBLISH, .order = -3, .run = show_legend});
}
