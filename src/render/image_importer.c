#include "render/image_importer.h"

#include "assets/settings.h"
#include "render/texture.h"
#include <stdlib.h>

static void *import_image(rk_import *import, void *user) {
    (void)user;
    rk_image image;
    rk_error err = {0};
    if (!rk_image_load(&image, import->file, &err)) {
        rk_report_add(import->report, &err);
        return NULL;
    }
    rk_import_depend_on_settings(import);
    json_t *settings = rk_import_settings(import->file);
    const json_t *written = json_object_get(settings, "transparent");
    rk_color key;
    const bool has_key = rk_setting_parse_color(json_string_value(written), &key);
    if (written != NULL && !has_key) {
        rk_setting_refuse(import->report, import->file, "transparent", "a colour such as \"#ff00ff\"");
    }
    json_decref(settings);
    rk_texture *texture = rk_texture_create(&image, has_key ? &key : NULL);
    rk_image_free(&image);
    return texture;
}

static void destroy_image(void *value, void *user) {
    (void)user;
    free(value);
}

const rk_importer rk_image_importer = {
    .name = "image",
    .extensions = (const char *const[]){".png", ".jpg", ".jpeg", NULL},
    .import = import_image,
    .destroy = destroy_image,
};
