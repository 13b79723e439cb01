#pragma once
#include "assets/image.h"
#include <retick/color.h>

/// A picture ready to be drawn. It never changes, so any thread may read it; it must outlive the frames that use it.
typedef struct rk_texture {
    /// Equal for equal pictures, so that a renderer can keep a copy by it. For a frame's target, its place among those.
    uint64_t id;
    uint32_t width, height;
    bool is_target;    ///< Its pixels are whatever a view of its frame draws, and only a renderer may touch them.
    uint32_t pixels[]; ///< As `rk_pixel_of` makes them, row by row.
} rk_texture;

#define RK_WHITE ((rk_color){255, 255, 255, 255})

/// Multiplies two values for which 255 means one, to the nearest.
RK_INLINE uint8_t rk_multiply_bytes(uint32_t a, uint32_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

/// 0xAARRGGBB with the colour premultiplied by alpha: the format of textures and canvases, and of most screens.
RK_INLINE uint32_t rk_pixel_of(rk_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)rk_multiply_bytes(color.r, color.a) << 16 |
           (uint32_t)rk_multiply_bytes(color.g, color.a) << 8 | rk_multiply_bytes(color.b, color.a);
}

/// A transparent one, to be filled and then sealed. Release it with `free`.
rk_texture *rk_texture_create_blank(uint32_t width, uint32_t height);
/// Gives it its `id`, after which it must not change. Returns it.
rk_texture *rk_texture_seal(rk_texture *texture);
/// Pixels that have the colour of `key`, which may be NULL, become transparent. Release the result with `free`.
rk_texture *rk_texture_create(const rk_image *image, const rk_color *key);
/// The same for a texture that was made without a key.
rk_texture *rk_texture_create_keyed(const rk_texture *source, rk_color key);
/// Magenta and black squares, to stand in for an image that could not be loaded. Release it with `free`.
rk_texture *rk_texture_create_placeholder(void);
