#include "assets/image/codecs.h"

#include "assets/image/codes.h"
#include "base/check.h"
#include "base/os/file.h"
#include <spng.h>

/// Text and colour profiles can be compressed, so a small file could otherwise unpack to any size.
#define MAX_METADATA_SIZE ((size_t)1 << 28)

static bool fail_damaged(const char *path, int status, rk_error *err) {
    const bool cut_short = status == SPNG_IO_EOF || status == SPNG_EOF;
    return rk_fail(err, RK_CODE_IMAGE_DAMAGED, (rk_place){path}, "the PNG is damaged (%s); export or copy it again",
                   cut_short ? "it is cut short" : spng_strerror(status));
}

static bool decode(spng_ctx *decoder, rk_image *image, const char *path, rk_error *err) {
    struct spng_ihdr header;
    int status = spng_get_ihdr(decoder, &header);
    if (status != 0) {
        return fail_damaged(path, status, err);
    }
    if (!rk_image_check_size(header.width, header.height, path, err)) {
        return false;
    }
    *image = rk_image_create(header.width, header.height);
    const size_t size = (size_t)header.width * header.height * 4;
    status = spng_decode_image(decoder, image->pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    return status == 0 || fail_damaged(path, status, err);
}

bool rk_png_decode(rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err) {
    spng_ctx *decoder = spng_ctx_new(0);
    RK_ASSERT(decoder != NULL);
    spng_set_chunk_limits(decoder, MAX_METADATA_SIZE, MAX_METADATA_SIZE);
    spng_set_png_buffer(decoder, bytes, size);
    const bool decoded = decode(decoder, image, path, err);
    spng_ctx_free(decoder);
    return decoded;
}

bool rk_image_save_png(const rk_image *image, const char *path, rk_error *err) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    RK_ASSERT(encoder != NULL);
    struct spng_ihdr header = {
        .width = image->width, .height = image->height, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    // Tiles repeat exactly, which deflate finds as well without filters, and sooner.
    spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_ihdr(encoder, &header);
    size_t size = (size_t)image->width * image->height * 4;
    int status = spng_encode_image(encoder, image->pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    void *bytes = status == 0 ? spng_get_png_buffer(encoder, &size, &status) : NULL;
    spng_ctx_free(encoder);
    if (bytes == NULL) {
        return rk_fail(err, RK_CODE_IMAGE_NOT_ENCODED, (rk_place){path},
                       "the picture could not be encoded (%s); try a smaller one", spng_strerror(status));
    }
    const bool written = rk_write_file(path, bytes, size, err);
    free(bytes);
    return written;
}
