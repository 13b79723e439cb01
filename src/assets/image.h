#pragma once
#include <retick/error.h>

#define RK_MAX_IMAGE_SIDE 32768
#define RK_MAX_IMAGE_PIXELS (1u << 28)

/// Rows of red, green, blue and straight alpha bytes, from the top, with no padding. A zeroed image is empty.
typedef struct rk_image {
    uint32_t width, height;
    uint8_t *pixels;
} rk_image;

/// Fails unless an image of this size is within the limits and has a pixel. `path` is only for the message.
bool rk_image_check_size(uint64_t width, uint64_t height, const char *path, rk_error *err);
/// Makes a transparent image of a size that `rk_image_check_size` accepts.
rk_image rk_image_create(uint32_t width, uint32_t height);
void rk_image_free(rk_image *image);

/// Reads a PNG, a JPEG or the first frame of an Aseprite file, whatever its name ends with. `image` needs no freeing on
/// failure.
bool rk_image_load(rk_image *image, const char *path, rk_error *err);
/// As `rk_image_load`, from memory. `path` is only for messages.
bool rk_image_decode(rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err);
/// Replaces the file atomically.
bool rk_image_save_png(const rk_image *image, const char *path, rk_error *err);
