#include "render/image_importer.h"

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
    rk_texture *texture = rk_texture_create(&image, NULL);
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
