#include "modules/lighting/parts.h"

enum { FALLOFF_SIDE = 512, FRINGE_SIDE = 256 };

/// `away` runs from 0 at the light to 1 at its radius.
static float brightness_at(rk_falloff falloff, float away) {
    const float inside = 1 - away * away;
    switch (falloff) {
    case RK_FALLOFF_LINEAR:
        return 1 - away;
    case RK_FALLOFF_STEEP:
        return inside / (1 + 14 * away * away);
    case RK_FALLOFF_FLAT:
        return rk_min((1 - away) * 12, 1);
    default:
        return inside * inside;
    }
}

const rk_texture *rk_falloff_texture(rk_lighting *lighting, rk_falloff falloff) {
    falloff = (size_t)falloff < RK_COUNT(lighting->falloffs) ? falloff : RK_FALLOFF_SMOOTH;
    if (lighting->falloffs[falloff] != NULL) {
        return lighting->falloffs[falloff];
    }
    rk_texture *texture = rk_texture_create_blank(FALLOFF_SIDE, FALLOFF_SIDE);
    const float radius = FALLOFF_SIDE / 2.0f;
    for (uint32_t y = 0; y < FALLOFF_SIDE; y++) {
        for (uint32_t x = 0; x < FALLOFF_SIDE; x++) {
            const float away = rk_vec2_length((rk_vec2){(float)x + 0.5f - radius, (float)y + 0.5f - radius}) / radius;
            const uint8_t alpha = rk_to_uint8(brightness_at(falloff, rk_min(away, 1)) * 255 + 0.5f);
            texture->pixels[y * FALLOFF_SIDE + x] = rk_pixel_of((rk_color){255, 255, 255, alpha});
        }
    }
    lighting->falloffs[falloff] = rk_texture_seal(texture);
    return texture;
}

const rk_texture *rk_fringe_texture(rk_lighting *lighting) {
    if (lighting->fringe != NULL) {
        return lighting->fringe;
    }
    rk_texture *texture = rk_texture_create_blank(FRINGE_SIDE, FRINGE_SIDE);
    for (uint32_t y = 0; y < FRINGE_SIDE; y++) {
        for (uint32_t x = 0; x < FRINGE_SIDE; x++) {
            const float share = ((float)x + 0.5f) / (float)(x + y + 1);
            const uint8_t alpha = rk_to_uint8(share * share * (3 - 2 * share) * 255 + 0.5f);
            texture->pixels[y * FRINGE_SIDE + x] = rk_pixel_of((rk_color){0, 0, 0, alpha});
        }
    }
    lighting->fringe = rk_texture_seal(texture);
    return texture;
}
