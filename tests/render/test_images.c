#include "render/pictures.h"

#include "assets/image/codes.h"
#include <stdio.h>

// libjpeg's header needs <stdio.h> first.
#include <jpeglib.h>
#include <spng.h>
#include <zlib.h>

/// Writes two pixels side by side, given as the format's own bytes.
static const char *write_png(test_space *space, struct spng_ihdr header, const char *bytes, size_t size,
                             struct spng_trns *transparency) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    header.width = 2;
    header.height = 1;
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    assert_int_equal(spng_set_ihdr(encoder, &header), 0);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        assert_int_equal(spng_set_plte(encoder, &(struct spng_plte){2, {{1, 2, 3}, {4, 5, 6}}}), 0);
    }
    if (transparency != NULL) {
        assert_int_equal(spng_set_trns(encoder, transparency), 0);
    }
    assert_int_equal(spng_encode_image(encoder, bytes, size, SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
    int status = 0;
    void *file = spng_get_png_buffer(encoder, &size, &status);
    assert_true(rk_write_file(test_path(space, "two.png"), file, size, NULL));
    free(file);
    spng_ctx_free(encoder);
    return test_path(space, "two.png");
}

static void every_png_colour_type_becomes_rgba(void **state) {
    struct {
        uint8_t type, depth, interlace;
        const char *bytes;
        size_t size;
        struct spng_trns *transparency;
        uint8_t expected[8];
    } cases[] = {
        {0, 1, 0, "\x40", 1, NULL, {0, 0, 0, 255, 255, 255, 255, 255}},
        {0, 8, 0, "\x07\x09", 2, &(struct spng_trns){.gray = 9}, {7, 7, 7, 255, 9, 9, 9, 0}},
        {0, 16, 0, "\x07\x07\x09\x09", 4, NULL, {7, 7, 7, 255, 9, 9, 9, 255}},
        {2, 8, 1, "\1\2\3\4\5\6", 6, &(struct spng_trns){.red = 1, .green = 2, .blue = 3}, {1, 2, 3, 0, 4, 5, 6, 255}},
        {3,
         4,
         0,
         "\x10",
         1,
         &(struct spng_trns){.n_type3_entries = 1, .type3_alpha = {50}},
         {4, 5, 6, 255, 1, 2, 3, 50}},
        {4, 8, 0, "\1\2\3\4", 4, NULL, {1, 1, 1, 2, 3, 3, 3, 4}},
        {6, 16, 0, "\1\1\2\2\3\3\4\4\5\5\6\6\7\7\7\7", 16, NULL, {1, 2, 3, 4, 5, 6, 7, 7}},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const struct spng_ihdr header = {
            .color_type = cases[i].type, .bit_depth = cases[i].depth, .interlace_method = cases[i].interlace};
        const char *path = write_png(*state, header, cases[i].bytes, cases[i].size, cases[i].transparency);
        assert_images_equal(test_load_image(*state, path), (rk_image){2, 1, cases[i].expected});
    }
}

static void a_saved_png_reads_back_the_same(void **state) {
    const rk_image sheet = test_sheet(*state, 37, 21, 9);
    sheet.pixels[3] = 77;
    assert_true(rk_image_save_png(&sheet, test_path(*state, "sheet.png"), NULL));
    assert_images_equal(test_load_image(*state, test_path(*state, "sheet.png")), sheet);
}

/// A square of one colour, under a name that suggests another format.
static const char *write_jpeg(test_space *space, J_COLOR_SPACE colors, int channels, const uint8_t *color) {
    enum { SIDE = 64 };
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = SIDE;
    jpeg.input_components = channels;
    jpeg.in_color_space = colors;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    uint8_t row[SIDE * 4];
    for (int i = 0; i < SIDE * channels; i++) {
        row[i] = color[i % channels];
    }
    while (jpeg.next_scanline < SIDE) {
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_true(rk_write_file(test_path(space, "photo.png"), bytes, size, NULL));
    free(bytes);
    return test_path(space, "photo.png");
}

static void a_jpeg_is_known_by_its_content_and_read_in_grey_rgb_or_cmyk(void **state) {
    const uint8_t color[] = {200, 100, 50, 255};
    assert_pixel_near(test_load_image(*state, write_jpeg(*state, JCS_RGB, 3, color)), 63, 63, 200, 100, 50, 255);
    assert_pixel_near(test_load_image(*state, write_jpeg(*state, JCS_GRAYSCALE, 1, color)), 5, 5, 200, 200, 200, 255);
    const uint8_t inks[] = {200, 100, 50, 128};
    assert_pixel_near(test_load_image(*state, write_jpeg(*state, JCS_CMYK, 4, inks)), 5, 5, 100, 50, 25, 255);
}

static rk_error refusal_of(const rk_text *bytes, size_t size) {
    rk_image image;
    rk_error err = {0};
    assert_false(rk_image_decode(&image, "art.png", (const uint8_t *)bytes->items, size, &err));
    assert_null(image.pixels);
    assert_string_equal(err.file, "art.png");
    return err;
}

static void a_truncated_image_says_that_it_is_cut_short(void **state) {
    const char *paths[] = {test_write_sheet(*state, "sheet.png", 32, 32, 0),
                           write_jpeg(*state, JCS_RGB, 3, (const uint8_t[]){1, 2, 3})};
    for (size_t i = 0; i < RK_COUNT(paths); i++) {
        rk_text bytes = {0};
        assert_true(rk_read_file(paths[i], &bytes, NULL));
        // A PNG's last 20 bytes are checksums and its end mark.
        for (size_t size = 8; size < bytes.count - 20; size += 13) {
            assert_contains(refusal_of(&bytes, size).message, "cut short");
        }
        rk_array_free(&bytes);
    }
}

static void a_corrupt_or_oversized_png_is_refused(void **state) {
    rk_text bytes = {0};
    assert_true(rk_read_file(test_write_sheet(*state, "sheet.png", 32, 32, 0), &bytes, NULL));
    bytes.items[bytes.count / 2] ^= 0x55;
    assert_int_equal(refusal_of(&bytes, bytes.count).code, RK_CODE_IMAGE_DAMAGED);

    // The header is the 17 bytes from 12 on, with the width and the height after its name and a checksum behind it.
    bytes.items[18] = bytes.items[22] = 0x7f;
    const uint32_t checksum = __builtin_bswap32((uint32_t)crc32(0, (const Bytef *)bytes.items + 12, 17));
    memcpy(bytes.items + 29, &checksum, sizeof checksum);
    const rk_error err = refusal_of(&bytes, bytes.count);
    assert_int_equal(err.code, RK_CODE_IMAGE_TOO_LARGE);
    assert_contains(err.message, "32544 by 32544");
    rk_array_free(&bytes);
}

static void another_format_is_named(void **state) {
    (void)state;
    rk_text bytes = {0};
    rk_text_append(&bytes, "GIF89a");
    assert_contains(refusal_of(&bytes, bytes.count).message, "a GIF image");
    assert_contains(refusal_of(&bytes, 0).message, "empty");
    rk_array_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(every_png_colour_type_becomes_rgba),
        TEST_IN_SPACE(a_saved_png_reads_back_the_same),
        TEST_IN_SPACE(a_jpeg_is_known_by_its_content_and_read_in_grey_rgb_or_cmyk),
        TEST_IN_SPACE(a_truncated_image_says_that_it_is_cut_short),
        TEST_IN_SPACE(a_corrupt_or_oversized_png_is_refused),
        cmocka_unit_test(another_format_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
