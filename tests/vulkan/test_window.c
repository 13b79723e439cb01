// Runs under xvfb-run. Failures of the driver are made by putting other functions in volk's pointers.
#include "vulkan/card.h"

#include "base/os/clock.h"
#include "base/os/process.h"
#include "host/backend.h"
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#define PATIENCE_NS 20000000000u

static const rk_gpu_backend linked_backend = {.close = rk_vk_close, .facts = rk_vk_facts, .draw = rk_vk_draw};

typedef struct rig {
    rk_display display;
    test_card card;
    rk_render_frame frame;
    rk_text log;
    PFN_vkQueueSubmit submit;
    PFN_vkAcquireNextImageKHR acquire;
} rig;

static void note_line(void *user, rk_log_level level, const char *category, const char *text) {
    rig *r = user;
    rk_text_printf(&r->log, "%s %s: %s\n", rk_log_level_name(level), category, text);
}

static void open_rig(rig *r) {
    *r = (rig){0};
    const rk_drawing drawing = {RK_WISH_VULKAN, .logger = rk_logger_create()};
    rk_logger_set_sink(drawing.logger, note_line, r);
    assert_true(rk_display_open(&r->display, &(rk_window_desc){"drawn", 200, 100, .resizable = true}, &drawing, NULL));
    assert_contains(rk_text_string(&r->log), "info render: drawing with Vulkan on ");
    rk_card_close(&r->display.card);
    test_card_open(&r->card, (rk_gpu_desc){.create_surface = r->display.backend->create_surface,
                                           .window = r->display.window,
                                           .vsync = true});
    r->display.card = (rk_card){&linked_backend, r->card.gpu};
    r->submit = vkQueueSubmit;
    r->acquire = vkAcquireNextImageKHR;
}

static void close_rig(rig *r) {
    vkQueueSubmit = r->submit;
    vkAcquireNextImageKHR = r->acquire;
    rk_logger *logger = r->display.drawing.logger;
    rk_display_close(&r->display);
    rk_logger_destroy(logger);
    rk_render_frame_free(&r->frame);
    rk_array_free(&r->log);
    assert_int_equal(r->card.complaints, 0);
}

/// The frame is black, but for its bottom-right pixel.
static void present(rig *r, uint8_t red) {
    for (rk_window_event event; r->display.backend->poll(r->display.window, &event);) {
    }
    rk_viewport viewport = {.zoom = 1};
    r->display.backend->size(r->display.window, &viewport.width, &viewport.height);
    viewport.center = (rk_point){1 - viewport.width / 2.0, 1 - viewport.height / 2.0};
    rk_render_frame_begin(&r->frame, viewport, (rk_color){0, 0, 0, 255}, 0);
    rk_render_frame_add_sprite(&r->frame, NULL, &(rk_quad){{0, 0}, {1, 0}, {0, 1}, .color = {red, 0x80, 0x08, 255}},
                               (rk_depth){0});
    rk_render_frame_end(&r->frame);
    assert_true(rk_display_present(&r->display, &r->frame, NULL));
}

static unsigned long pixel_on_screen(int x, int y) {
    Display *screen = XOpenDisplay(NULL);
    XImage *image = XGetImage(screen, DefaultRootWindow(screen), x, y, 1, 1, AllPlanes, ZPixmap);
    const unsigned long pixel = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    XCloseDisplay(screen);
    return pixel;
}

/// The window opens in the middle of a screen of 640 by 480.
static void present_until_seen(rig *r, uint8_t red, int width, int height) {
    const uint64_t deadline = rk_clock_ns() + PATIENCE_NS;
    do {
        assert_true(rk_clock_ns() < deadline);
        present(r, red);
    } while (pixel_on_screen(220 + width - 1, 190 + height - 1) != ((unsigned long)red << 16 | 0x8008));
}

static void tell_window(const char *command, const char *first, const char *second) {
    rk_text output = {0};
    int status = 1;
    const char *const arguments[] = {"xdotool", "search", "--name", "drawn", command, first, second, NULL};
    assert_true(rk_process_run(arguments, &output, &status, NULL));
    assert_int_equal(status, 0);
    rk_array_free(&output);
}

static void the_picture_follows_a_resize_and_pauses_while_minimised(void **state) {
    (void)state;
    rig r;
    open_rig(&r);
    present_until_seen(&r, 1, 200, 100);
    tell_window("windowsize", "333", "222");
    present_until_seen(&r, 2, 333, 222);

    tell_window("windowunmap", "--sync", NULL);
    for (const uint64_t deadline = rk_clock_ns() + PATIENCE_NS; r.display.backend->is_visible(r.display.window);) {
        assert_true(rk_clock_ns() < deadline);
        present(&r, 3);
    }
    const uint64_t frames_drawn = r.card.gpu->device.frame;
    present(&r, 3);
    assert_int_equal(r.card.gpu->device.frame, frames_drawn);
    tell_window("windowmap", "--sync", NULL);
    present_until_seen(&r, 4, 333, 222);
    assert_non_null(r.display.card.gpu);
    close_rig(&r);
}

static VkResult lose_surface(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout, VkSemaphore semaphore,
                             VkFence fence, uint32_t *index) {
    (void)device, (void)swapchain, (void)timeout, (void)semaphore, (void)fence, (void)index;
    return VK_ERROR_SURFACE_LOST_KHR;
}

static void a_lost_surface_is_made_again_unless_it_stays_lost(void **state) {
    (void)state;
    rig r;
    open_rig(&r);
    for (uint8_t loss = 1; loss <= 5; loss++) {
        vkAcquireNextImageKHR = lose_surface;
        present(&r, 0);
        vkAcquireNextImageKHR = r.acquire;
        present_until_seen(&r, loss, 200, 100);
    }
    assert_non_null(r.display.card.gpu);
    vkAcquireNextImageKHR = lose_surface;
    present_until_seen(&r, 9, 200, 100);
    assert_null(r.display.card.gpu);
    assert_contains(r.display.card_failure.message, "the window's surface was lost");
    close_rig(&r);
}

static VkResult lose_device(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence) {
    (void)queue, (void)count, (void)submits, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

static void a_lost_device_hands_the_same_window_to_the_software_renderer(void **state) {
    (void)state;
    rig r;
    open_rig(&r);
    present_until_seen(&r, 1, 200, 100);
    vkQueueSubmit = lose_device;
    present_until_seen(&r, 2, 200, 100);
    assert_null(r.display.card.gpu);
    assert_contains(rk_text_string(&r.log),
                    "warning render: RK1601: drawing with the software renderer, as Vulkan could not "
                    "draw a frame (the device was lost");
    close_rig(&r);
}

int main(void) {
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_follows_a_resize_and_pauses_while_minimised),
        cmocka_unit_test(a_lost_surface_is_made_again_unless_it_stays_lost),
        cmocka_unit_test(a_lost_device_hands_the_same_window_to_the_software_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
