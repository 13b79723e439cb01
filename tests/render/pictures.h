#pragma once
#include "support.h"

#include "render/canvas.h"

// Pictures whose every pixel tells where it came from: red is its x, green its y, and blue marks the picture.

/// Its pixels belong to the space.
rk_image test_sheet(test_space *space, uint32_t width, uint32_t height, uint8_t mark);
const char *test_write_sheet(test_space *space, const char *name, uint32_t width, uint32_t height, uint8_t mark);

/// Each returns an image whose pixels belong to the space.
rk_image test_load_image(test_space *space, const char *path);
rk_image test_draw(test_space *space, const rk_render_frame *frame);

rk_color test_pixel(rk_image image, uint32_t x, uint32_t y);

#define assert_pixel(image, x, y, r, g, b, a)                                                                          \
    test_check_pixel((image), (x), (y), (const int[]){r, g, b, a}, 0, __FILE__, __LINE__)
/// Allows for the rounding of a blend.
#define assert_pixel_near(image, x, y, r, g, b, a)                                                                     \
    test_check_pixel((image), (x), (y), (const int[]){r, g, b, a}, 2, __FILE__, __LINE__)
/// The pixel at (x, y) is the one from (source_x, source_y) of the sheet with that mark.
#define assert_texel(image, x, y, source_x, source_y, mark) assert_pixel(image, x, y, source_x, source_y, mark, 255)
#define assert_clear(image, x, y) assert_pixel(image, x, y, 0, 0, 0, 0)
void test_check_pixel(rk_image image, uint32_t x, uint32_t y, const int expected[4], int tolerance, const char *file,
                      int line);

void assert_images_equal(rk_image a, rk_image b);
