#include "assets/image.h"

#include "assets/aseprite/aseprite.h"
#include "assets/image/codecs.h"
#include "assets/image/codes.h"
#include "base/os/file.h"
#include <inttypes.h>

bool rk_image_check_size(uint64_t width, uint64_t height, const char *path, rk_error *err) {
    const bool sides_fit = width >= 1 && height >= 1 && width <= RK_MAX_IMAGE_SIDE && height <= RK_MAX_IMAGE_SIDE;
    if (sides_fit && width * height <= RK_MAX_IMAGE_PIXELS) {
        return true;
    }
    return rk_fail(err, RK_CODE_IMAGE_TOO_LARGE, (rk_place){path},
                   "the picture measures %" PRIu64 " by %" PRIu64
                   " pixels; keep each side between 1 and %d pixels, and the whole within %u",
                   width, height, RK_MAX_IMAGE_SIDE, RK_MAX_IMAGE_PIXELS);
}

rk_image rk_image_create(uint32_t width, uint32_t height) {
    return (rk_image){.width = width, .height = height, .pixels = rk_alloc((size_t)width * height, 4)};
}

void rk_image_free(rk_image *image) {
    free(image->pixels);
    *image = (rk_image){0};
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

static bool refuse_format(const char *path, const uint8_t *bytes, size_t size, rk_error *err) {
    static const struct {
        const char *signature, *description;
    } formats[] = {
        {"GIF8", "a GIF image"},
        {"BM", "a BMP image"},
        {"RIFF", "a WebP image or other RIFF data"},
        {"II*", "a TIFF image"},
        {"8BPS", "a Photoshop document"},
        {"<", "SVG or other markup"},
        {"version https://git-lfs", "a Git LFS pointer whose image has not been pulled"},
    };
    const char *description = size == 0 ? "empty" : "neither a PNG nor a JPEG image";
    for (size_t i = 0; i < RK_COUNT(formats); i++) {
        if (starts_with(bytes, size, formats[i].signature)) {
            description = formats[i].description;
        }
    }
    return rk_fail(err, RK_CODE_IMAGE_UNKNOWN_FORMAT, (rk_place){path}, "the file is %s; replace it with a PNG or JPEG",
                   description);
}

static bool decode_first_frame(rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err) {
    rk_aseprite sprite;
    const bool decoded =
        rk_aseprite_read(&sprite, path, bytes, size, err) && rk_aseprite_draw(&sprite, 0, NULL, image, err);
    rk_aseprite_free(&sprite);
    return decoded;
}

bool rk_image_decode(rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err) {
    *image = (rk_image){0};
    const bool is_png = starts_with(bytes, size, "\x89PNG");
    if (!is_png && !starts_with(bytes, size, "\xff\xd8\xff")) {
        return rk_is_aseprite(bytes, size) ? decode_first_frame(image, path, bytes, size, err)
                                           : refuse_format(path, bytes, size, err);
    }
    const bool decoded = (is_png ? rk_png_decode : rk_jpeg_decode)(image, path, bytes, size, err);
    if (!decoded) {
        rk_image_free(image);
    }
    return decoded;
}

bool rk_image_load(rk_image *image, const char *path, rk_error *err) {
    *image = (rk_image){0};
    rk_text bytes = {0};
    const bool loaded =
        rk_read_file(path, &bytes, err) && rk_image_decode(image, path, (const uint8_t *)bytes.items, bytes.count, err);
    rk_array_free(&bytes);
    return loaded;
}
