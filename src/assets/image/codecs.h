#pragma once
#include "assets/image.h"

// What `rk_image_decode` chooses between. On failure the caller frees `image`.

bool rk_png_decode(rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err);
bool rk_jpeg_decode(rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err);
