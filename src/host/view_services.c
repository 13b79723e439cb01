#include "host/view_services.h"

#include "base/text.h"
#include "host/screen.h"

static const char *const scalings[] = {
    [RK_SCALING_EXPAND] = "expand", [RK_SCALING_LETTERBOX] = "letterbox", [RK_SCALING_PIXEL] = "pixel", NULL};

static bool check_scaling(const char *text, rk_error *err) {
    return rk_is_among(text, scalings) ||
           rk_fail(err, 0, (rk_place){0}, "'%s' is not a way to scale; use expand, letterbox or pixel", text);
}

const char *const rk_light_quality_names[] = {[RK_LIGHTING_MEDIUM] = "medium",
                                              [RK_LIGHTING_OFF] = "off",
                                              [RK_LIGHTING_LOW] = "low",
                                              [RK_LIGHTING_HIGH] = "high",
                                              NULL};

static bool check_quality(const char *text, rk_error *err) {
    return rk_is_among(text, rk_light_quality_names) ||
           rk_fail(err, 0, (rk_place){0}, "'%s' is not a quality; use off, low, medium or high", text);
}

/// The option's check has made sure that it is among them.
static uint32_t choice_of(const rk_options *options, const char *key, const char *const *words) {
    uint32_t choice = 0;
    while (words[choice + 1] != NULL && strcmp(words[choice], rk_options_text(options, key)) != 0) {
        choice++;
    }
    return choice;
}

rk_light_quality rk_light_quality_from_options(const rk_options *options) {
    return (rk_light_quality)choice_of(options, "lighting.quality", rk_light_quality_names);
}

static uint32_t side_of(const rk_options *options, const char *key, const char *fallback) {
    const int64_t side = rk_options_integer(options, key);
    return (uint32_t)(side != 0 ? side : rk_options_integer(options, fallback));
}

rk_framing_desc rk_framing_from_options(const rk_options *options) {
    return (rk_framing_desc){(rk_scaling)choice_of(options, "view.scaling", scalings),
                             side_of(options, "view.width", "window.width"),
                             side_of(options, "view.height", "window.height")};
}

static void *create_cameras(rk_services *services, void *user, rk_error *err) {
    (void)user;
    rk_cameras *cameras = RK_NEW(rk_cameras, 1);
    cameras->framing = rk_screen_framing(RK_SERVICE(services, rk_screen, err));
    return cameras;
}

static void destroy_cameras(void *instance, void *user) {
    (void)user;
    free(instance);
}

static void *create_painters(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    return RK_NEW(rk_painters, 1);
}

static void destroy_painters(void *instance, void *user) {
    (void)user;
    rk_array_free((rk_painters *)instance);
    free(instance);
}

void rk_builder_add_views(rk_builder *builder) {
    static const rk_option_desc options[] = {
        {"view.scaling",
         RK_OPTION_TEXT,
         {.text = "expand"},
         .help = "expand, letterbox or pixel.",
         .check = check_scaling},
        {"lighting.quality",
         RK_OPTION_TEXT,
         {.text = "medium"},
         .help = "off, low, medium or high.",
         .check = check_quality},
        {"view.width", RK_OPTION_INTEGER, {.integer = 0}, 0, 16384, "Of a scaled picture. 0 means window.width."},
        {"view.height", RK_OPTION_INTEGER, {.integer = 0}, 0, 16384, "Of a scaled picture. 0 means window.height."},
    };
    for (size_t i = 0; i < RK_COUNT(options); i++) {
        rk_builder_add_option(builder, &options[i]);
    }
    rk_builder_add_service(builder,
                           &(rk_service_desc){"rk_cameras", RK_LIFETIME_SCENE, create_cameras, destroy_cameras});
    rk_builder_add_service(builder,
                           &(rk_service_desc){"rk_painters", RK_LIFETIME_SCENE, create_painters, destroy_painters});
}
