#include "modules/sprite/images.h"

#include "render/codes.h"
#include <inttypes.h>

static rk_sprite_image load(const rk_sprite_images *images, rk_image_ref reference) {
    const rk_asset *asset = rk_catalog_find(images->catalog, reference.id);
    rk_image image = {0};
    rk_error err = {0};
    if (asset == NULL) {
        rk_fail(&err, RK_CODE_SPRITE_IMAGE_GONE, (rk_place){0},
                "a sprite's image (id %016" PRIx64 ") is not among the project's assets; restore the file, or choose "
                "another image",
                reference.id);
    } else if (rk_image_load(&image, asset->file, &err)) {
        const rk_sprite_image loaded = {rk_texture_create(&image, NULL), asset->file};
        rk_image_free(&image);
        return loaded;
    }
    rk_report_add(images->report, &err);
    return (rk_sprite_image){rk_texture_create_placeholder()};
}

rk_sprite_image *rk_sprite_images_find(rk_sprite_images *images, rk_image_ref reference) {
    if (reference.id == 0) {
        return NULL;
    }
    uint64_t index = images->images.count;
    if (!rk_map_get(&images->index_by_id, reference.id, &index)) {
        const rk_sprite_image image = load(images, reference);
        rk_array_push(&images->images, image);
        rk_map_put(&images->index_by_id, reference.id, index);
    }
    return &images->images.items[index];
}

void rk_sprite_images_free(rk_sprite_images *images) {
    for (size_t i = 0; i < images->images.count; i++) {
        free(images->images.items[i].texture);
    }
    rk_array_free(&images->images);
    rk_map_free(&images->index_by_id);
}
