#include "render/texture.h"

#include "base/hash.h"
#include "base/memory.h"

#define PLACEHOLDER_SIDE 16

rk_texture *rk_texture_create_blank(uint32_t width, uint32_t height) {
    rk_texture *texture = rk_alloc(1, sizeof *texture + (size_t)width * height * sizeof(uint32_t));
    texture->width = width;
    texture->height = height;
    return texture;
}

rk_texture *rk_texture_seal(rk_texture *texture) {
    const uint64_t hash = rk_hash_bytes(texture->pixels, (size_t)texture->width * texture->height * sizeof(uint32_t));
    texture->id = rk_hash_combine(hash, texture->width);
    return texture;
}

rk_texture *rk_texture_create(const rk_image *image, const rk_color *key) {
    rk_texture *texture = rk_texture_create_blank(image->width, image->height);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *bytes = image->pixels + i * 4;
        const rk_color color = {bytes[0], bytes[1], bytes[2], bytes[3]};
        const bool keyed = key != NULL && color.r == key->r && color.g == key->g && color.b == key->b && color.a == 255;
        texture->pixels[i] = keyed ? 0 : rk_pixel_of(color);
    }
    return rk_texture_seal(texture);
}

rk_texture *rk_texture_create_keyed(const rk_texture *source, rk_color key) {
    const uint32_t keyed = rk_pixel_of((rk_color){key.r, key.g, key.b, 255});
    rk_texture *texture = rk_texture_create_blank(source->width, source->height);
    for (size_t i = 0; i < (size_t)source->width * source->height; i++) {
        texture->pixels[i] = source->pixels[i] == keyed ? 0 : source->pixels[i];
    }
    return rk_texture_seal(texture);
}

rk_texture *rk_texture_create_placeholder(void) {
    rk_texture *texture = rk_texture_create_blank(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
    for (uint32_t y = 0; y < PLACEHOLDER_SIDE; y++) {
        for (uint32_t x = 0; x < PLACEHOLDER_SIDE; x++) {
            const bool bright = (x < PLACEHOLDER_SIDE / 2) == (y < PLACEHOLDER_SIDE / 2);
            texture->pixels[y * PLACEHOLDER_SIDE + x] = bright ? 0xffff00ffu : 0xff000000u;
        }
    }
    return rk_texture_seal(texture);
}
