#include "render/pictures.h"

rk_image test_sheet(test_space *space, uint32_t width, uint32_t height, uint8_t mark) {
    rk_color *pixels = RK_ARENA_NEW(&space->arena, rk_color, (size_t)width * height);
    for (uint32_t i = 0; i < width * height; i++) {
        pixels[i] = (rk_color){(uint8_t)(i % width), (uint8_t)(i / width), mark, 255};
    }
    return (rk_image){width, height, (uint8_t *)pixels};
}

const char *test_write_sheet(test_space *space, const char *name, uint32_t width, uint32_t height, uint8_t mark) {
    const rk_image sheet = test_sheet(space, width, height, mark);
    const char *path = test_write(space, name, "");
    assert_true(rk_image_save_png(&sheet, path, NULL));
    return path;
}

static rk_image move_to_space(test_space *space, rk_image image) {
    const size_t size = (size_t)image.width * image.height * 4;
    const rk_image kept = {image.width, image.height,
                           memcpy(rk_arena_alloc(&space->arena, size, 1), image.pixels, size)};
    rk_image_free(&image);
    return kept;
}

rk_image test_load_image(test_space *space, const char *path) {
    rk_image image;
    rk_error err = {0};
    if (!rk_image_load(&image, path, &err)) {
        fail_msg("%s: %s", path, err.message);
    }
    return move_to_space(space, image);
}

rk_image test_draw(test_space *space, const rk_render_frame *frame) {
    return move_to_space(space, rk_render_frame_to_image(frame));
}

rk_color test_pixel(rk_image image, uint32_t x, uint32_t y) {
    assert_true(x < image.width && y < image.height);
    const uint8_t *bytes = image.pixels + ((size_t)y * image.width + x) * 4;
    return (rk_color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

void test_check_pixel(rk_image image, uint32_t x, uint32_t y, const int expected[4], int tolerance, const char *file,
                      int line) {
    const rk_color found = test_pixel(image, x, y);
    if (abs(found.r - expected[0]) > tolerance || abs(found.g - expected[1]) > tolerance ||
        abs(found.b - expected[2]) > tolerance || abs(found.a - expected[3]) > tolerance) {
        print_error("pixel (%u, %u) is [%d, %d, %d, %d], not [%d, %d, %d, %d]\n", x, y, found.r, found.g, found.b,
                    found.a, expected[0], expected[1], expected[2], expected[3]);
        _fail(file, line);
    }
}

void assert_images_equal(rk_image a, rk_image b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    assert_memory_equal(a.pixels, b.pixels, (size_t)a.width * a.height * 4);
}
