#include "assets/image/codecs.h"

#include "assets/image/codes.h"
#include <setjmp.h>
#include <stdio.h>

// libjpeg's headers need <stdio.h> first, and their own in this order.
#include <jpeglib.h>

#include <jerror.h>

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape; ///< libjpeg's error handler must not return.
} decoder;

static _Noreturn void escape(j_common_ptr jpeg) {
    decoder *self = jpeg->client_data;
    longjmp(self->escape, 1);
}

/// libjpeg only warns of missing or corrupt data, and paints it grey. A few of its warnings leave the picture whole.
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                          code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) {
        escape(jpeg);
    }
}

/// CMYK files store each ink inverted, so 255 means none.
static void convert_inks(rk_image *image) {
    const size_t count = (size_t)image->width * image->height;
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + count * 4; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
        }
        pixel[3] = 255;
    }
}

static bool read_pixels(j_decompress_ptr jpeg, rk_image *image, const char *path, rk_error *err) {
    jpeg_read_header(jpeg, TRUE);
    if (!rk_image_check_size(jpeg->image_width, jpeg->image_height, path, err)) {
        return false;
    }
    const bool has_inks = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    *image = rk_image_create(jpeg->output_width, jpeg->output_height);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = image->pixels + (size_t)jpeg->output_scanline * image->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (has_inks) {
        convert_inks(image);
    }
    return true;
}

static bool decode(decoder *self, rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err) {
    if (setjmp(self->escape) != 0) {
        char reason[JMSG_LENGTH_MAX];
        self->errors.format_message((j_common_ptr)&self->jpeg, reason);
        return rk_fail(err, RK_CODE_IMAGE_DAMAGED, (rk_place){path},
                       "the JPEG is damaged (%s); export or copy it again",
                       self->errors.msg_code == JWRN_JPEG_EOF ? "it is cut short" : reason);
    }
    jpeg_create_decompress(&self->jpeg);
    jpeg_mem_src(&self->jpeg, bytes, (unsigned long)size);
    return read_pixels(&self->jpeg, image, path, err);
}

bool rk_jpeg_decode(rk_image *image, const char *path, const uint8_t *bytes, size_t size, rk_error *err) {
    decoder self = {0};
    self.jpeg.client_data = &self;
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = escape;
    self.errors.emit_message = on_message;
    const bool decoded = decode(&self, image, path, bytes, size, err);
    jpeg_destroy_decompress(&self.jpeg);
    return decoded;
}
