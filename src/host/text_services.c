#include "host/text_services.h"

#include "host/draw.h"
#include "modules/text/font_file.h"
#include "modules/text/lettering.h"
#include "modules/text/string_table.h"
#include "runtime/scene_instance.h"

static const rk_text_style usual_style = {0};

void rk_draw_text(rk_draw *draw, const char *text, rk_vec2 position, rk_pen pen, const rk_text_style *style) {
    rk_lettering_add(RK_SERVICE(draw->frame->services, rk_lettering, NULL), text, position, pen,
                     style != NULL ? style : &usual_style);
}

rk_vec2 rk_draw_measure_text(rk_draw *draw, const char *text, const rk_text_style *style) {
    rk_typesetter *typesetter = RK_SERVICE(draw->frame->services, rk_typesetter, NULL);
    style = style != NULL ? style : &usual_style;
    return rk_typesetter_measure(typesetter, rk_typesetter_wording(typesetter, text, style), style);
}

static void *create_typesetter(rk_services *services, void *user, rk_error *err) {
    (void)user;
    return rk_typesetter_create(RK_SERVICE(services, rk_game, err),
                                &RK_SERVICE(services, rk_screen, err)->loads_images);
}

static void destroy_typesetter(void *instance, void *user) {
    (void)user;
    rk_typesetter_destroy(instance);
}

static void *create_lettering(rk_services *services, void *user, rk_error *err) {
    (void)user;
    rk_lettering *lettering = RK_NEW(rk_lettering, 1);
    lettering->typesetter = RK_SERVICE(services, rk_typesetter, err);
    return lettering;
}

static void destroy_lettering(void *instance, void *user) {
    (void)user;
    rk_lettering_free(instance);
    free(instance);
}

static bool check_option(void *user, rk_scene *scene, rk_report *report) {
    (void)user;
    rk_check_asset_option(scene, "strings", RK_STRINGS_OPTION, report);
    return true;
}

static void add_painter(void *user, rk_scene *scene) {
    (void)user;
    rk_painters *painters = RK_SERVICE(scene->services, rk_painters, NULL);
    rk_array_push(painters, rk_lettering_painter(RK_SERVICE(scene->services, rk_lettering, NULL)));
}

static void publish(void *user, const rk_frame *frame) {
    (void)user;
    rk_lettering_publish(RK_SERVICE(frame->services, rk_lettering, NULL));
}

void rk_builder_add_text(rk_builder *builder) {
    rk_builder_add_importer(builder, &rk_font_importer);
    rk_builder_add_importer(builder, &rk_strings_importer);
    rk_builder_add_option(builder, &(rk_option_desc){RK_STRINGS_OPTION, RK_OPTION_TEXT,
                                                     .help = "The string table that all text is looked up in."});
    rk_builder_add_service(
        builder, &(rk_service_desc){"rk_typesetter", RK_LIFETIME_SINGLETON, create_typesetter, destroy_typesetter});
    rk_builder_add_service(builder,
                           &(rk_service_desc){"rk_lettering", RK_LIFETIME_SCENE, create_lettering, destroy_lettering});
    rk_builder_add_scene_listener(builder, &(rk_scene_listener){.prepare = check_option, .start = add_painter});
    rk_builder_add_hook(builder,
                        &(rk_hook_desc){.name = "rk_text", .phase = RK_PHASE_PUBLISH, .order = -1, .run = publish});
}
