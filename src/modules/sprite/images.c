#include "modules/sprite/images.h"

#include "render/codes.h"
#include <inttypes.h>

const rk_texture *rk_sprite_images_placeholder(rk_sprite_images *images) {
    if (images->placeholder == NULL) {
        images->placeholder = rk_texture_create_placeholder();
    }
    return images->placeholder;
}

static rk_texture *create_dot(bool is_soft) {
    const uint32_t side = 32;
    rk_texture *dot = rk_texture_create_blank(side, side);
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t row = i / side;
        const float radius = (float)side / 2;
        const float away =
            rk_vec2_length((rk_vec2){(float)(i % side) + 0.5f - radius, (float)row + 0.5f - radius}) / radius;
        const float inside = rk_max(1 - away * away, 0);
        const float cover = is_soft ? inside * inside : rk_min(inside * radius / 2, 1);
        dot->pixels[i] = rk_pixel_of((rk_color){255, 255, 255, rk_to_uint8(cover * 255)});
    }
    return rk_texture_seal(dot);
}

const rk_texture *rk_sprite_images_dot(rk_sprite_images *images, bool is_soft) {
    rk_texture **dot = is_soft ? &images->glow : &images->disc;
    if (*dot == NULL) {
        *dot = create_dot(is_soft);
    }
    return *dot;
}

static rk_sprite_image load(rk_sprite_images *images, uint64_t id) {
    const rk_asset *asset = rk_catalog_find(rk_assets_catalog(images->assets), id);
    const rk_loaded_asset *loaded =
        asset != NULL ? rk_assets_load_id(images->assets, id, "image", images->report) : NULL;
    if (loaded != NULL) {
        rk_array_push(&images->held, loaded);
        return (rk_sprite_image){loaded->value, asset->file};
    }
    if (asset == NULL) {
        rk_report_error(images->report, RK_CODE_SPRITE_IMAGE_GONE, (rk_place){0},
                        "a sprite's image (id %016" PRIx64
                        ") is not among the project's assets; restore the file, or choose "
                        "another image",
                        id);
    }
    return (rk_sprite_image){rk_sprite_images_placeholder(images)};
}

rk_sprite_image *rk_sprite_images_find(rk_sprite_images *images, rk_image_ref reference) {
    if (reference.id == 0) {
        return NULL;
    }
    uint64_t index = images->images.count;
    if (!rk_map_get(&images->index_by_id, reference.id, &index)) {
        const rk_sprite_image image = load(images, reference.id);
        rk_array_push(&images->images, image);
        rk_map_put(&images->index_by_id, reference.id, index);
    }
    return &images->images.items[index];
}

void rk_sprite_images_reload(rk_sprite_images *images, uint64_t id) {
    uint64_t index = 0;
    if (rk_map_get(&images->index_by_id, id, &index)) {
        images->images.items[index] = load(images, id);
    }
    rk_sheets_reload(images, id);
}

void rk_sprite_images_free(rk_sprite_images *images) {
    for (size_t i = 0; i < images->held.count; i++) {
        rk_asset_release(images->held.items[i]);
    }
    rk_shaders_free(&images->shaders);
    free(images->placeholder);
    free(images->disc);
    free(images->glow);
    rk_array_free(&images->held);
    rk_array_free(&images->images);
    rk_drawn_sheets_free(&images->sheets);
    rk_map_free(&images->index_by_id);
}
