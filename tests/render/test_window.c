// Runs under xvfb-run, and works the window from outside with xdotool.
#include "render/pictures.h"

#include "base/os/clock.h"
#include "base/os/process.h"
#include "host/backend.h"
#include "host/view_map.h"
#include "render/codes.h"
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <pthread.h>
#include <signal.h>

#define PATIENCE_NS 20000000000u

static bool run(const char *const *arguments) {
    rk_text output = {0};
    int status = 1;
    const bool started = rk_process_run(arguments, &output, &status, NULL);
    rk_array_free(&output);
    return started && status == 0;
}

#define XDOTOOL(...) run((const char *const[]){"xdotool", __VA_ARGS__, NULL})
/// Waits for the window with that title, and gives it the keyboard.
#define FOCUS(title) XDOTOOL("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")

static rk_window_event wait_for(const rk_display *display, rk_window_event_kind kind) {
    const uint64_t deadline = rk_clock_ns() + PATIENCE_NS;
    rk_window_event event;
    while (!display->backend->poll(display->window, &event) || event.kind != kind) {
        assert_true(rk_clock_ns() < deadline);
        rk_sleep_ns(1000000);
    }
    return event;
}

static void keys_and_resizes_arrive_as_events(void **state) {
    (void)state;
    rk_display display;
    assert_true(rk_display_open(&display, &(rk_window_desc){"first", 320, 200, .resizable = true}, NULL, NULL));
    display.backend->set_title(display.window, "second");
    assert_true(FOCUS("second"));
    assert_true(XDOTOOL("key", "w", "Left", "0", "9", "F12", "Return", "KP_Add"));
    const rk_key keys[] = {RK_KEY_W, RK_KEY_LEFT, RK_KEY_0, RK_KEY_9, RK_KEY_F12, RK_KEY_ENTER, RK_KEY_KEYPAD_PLUS};
    for (size_t i = 0; i < RK_COUNT(keys); i++) {
        assert_int_equal(wait_for(&display, RK_WINDOW_KEY_DOWN).key, keys[i]);
        assert_int_equal(wait_for(&display, RK_WINDOW_KEY_UP).key, keys[i]);
    }

    assert_true(XDOTOOL("search", "--name", "second", "windowsize", "400", "300"));
    wait_for(&display, RK_WINDOW_RESIZED);
    uint32_t width = 0;
    uint32_t height = 0;
    display.backend->size(display.window, &width, &height);
    assert_int_equal(width, 400);
    assert_int_equal(height, 300);

    Display *screen = XOpenDisplay(NULL);
    XSetInputFocus(screen, None, RevertToNone, CurrentTime);
    XCloseDisplay(screen);
    wait_for(&display, RK_WINDOW_FOCUS_LOST);
    rk_display_close(&display);
}

static unsigned long pixel_in_middle_of_screen(int right) {
    Display *screen = XOpenDisplay(NULL);
    XImage *image = XGetImage(screen, DefaultRootWindow(screen), DisplayWidth(screen, 0) / 2 + right,
                              DisplayHeight(screen, 0) / 2, 1, 1, AllPlanes, ZPixmap);
    const unsigned long pixel = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    XCloseDisplay(screen);
    return pixel;
}

static void a_frame_reaches_the_screen_and_no_signal_handler_is_installed(void **state) {
    (void)state;
    // A shell starts a background job with these ignored, and SDL would then leave them alone in any case.
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    rk_display display;
    assert_true(rk_display_open(&display, &(rk_window_desc){.width = 200, .height = 100, .vsync = true}, NULL, NULL));
    assert_true(signal(SIGINT, SIG_DFL) == SIG_DFL && signal(SIGTERM, SIG_DFL) == SIG_DFL);

    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, (rk_viewport){{0, 0}, 1, 200, 100}, (rk_color){0x10, 0x20, 0x30, 255}, 0);
    rk_render_frame_add_sprite(&frame, NULL, &(rk_quad){{-10, -10}, {20, 0}, {0, 20}, .color = {0xf0, 0x80, 0x08, 255}},
                               (rk_depth){0});
    rk_render_frame_end(&frame);
    assert_true(display.backend->present(display.window, &frame, NULL));
    assert_int_equal(pixel_in_middle_of_screen(0), 0xf08008);
    assert_int_equal(pixel_in_middle_of_screen(30), 0x102030);
    rk_render_frame_free(&frame);
    rk_display_close(&display);
}

static void *zoom_pan_and_quit(void *unused) {
    if (FOCUS("viewed.tmx")) {
        XDOTOOL("key", "equal", "keydown", "d", "sleep", "0.2", "keyup", "d", "key", "Escape");
    }
    return unused;
}

static void the_map_viewer_zooms_pans_and_quits(void **state) {
    test_write_sheet(*state, "sheet.png", 240, 160, 7);
    const char *map = test_write(*state, "viewed.tmx",
                                 "<map width='15' height='10' tilewidth='16' tileheight='16'>"
                                 "<imagelayer><image source='sheet.png'/></imagelayer></map>");
    const char *shot = test_path(*state, "shot.png");
    rk_report report = rk_report_to_stderr();
    assert_true(rk_view_map(map, &(rk_view_map_options){.headless = true, .screenshot = shot}, &report));
    assert_texel(test_load_image(*state, shot), 640 + 40, 360 + 40, 120 + 10, 80 + 10, 7);

    pthread_t user;
    assert_int_equal(pthread_create(&user, NULL, zoom_pan_and_quit, NULL), 0);
    const uint64_t start = rk_clock_ns();
    assert_true(
        rk_view_map(map, &(rk_view_map_options){.has_ticks = true, .ticks = 512 * 30, .screenshot = shot}, &report));
    assert_true(rk_clock_ns() - start < PATIENCE_NS);
    pthread_join(user, NULL);
    const rk_color pixel = test_pixel(test_load_image(*state, shot), 640 - 4, 360 + 40);
    assert_int_equal(pixel.g, 80 + 5);
    assert_true(pixel.r > 120);
}

static void assert_no_window(const char *reason) {
    rk_display display;
    rk_error err = {0};
    assert_false(rk_display_open(&display, &(rk_window_desc){0}, NULL, &err));
    assert_int_equal(err.code, RK_CODE_WINDOW_NO_DISPLAY);
    assert_contains(err.message, reason);
    assert_null(display.window);
}

/// Comes last, as it takes the display away.
static void without_a_display_opening_fails_with_the_reason(void **state) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_no_window("\"dummy\"");
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    assert_no_window("\"offscreen\"");
    unsetenv("SDL_VIDEODRIVER");
    setenv("DISPLAY", "no display", 1);
    assert_no_window("\"no display\" does not answer");
    unsetenv("DISPLAY");
    assert_no_window("neither DISPLAY nor WAYLAND_DISPLAY");

    const char *map = test_write(*state, "empty.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'/>");
    rk_report report = {0};
    assert_true(rk_view_map(map, &(rk_view_map_options){.screenshot = test_path(*state, "shot.png")}, &report));
    assert_int_equal(report.warning_count, 1);
    assert_int_equal(test_load_image(*state, test_path(*state, "shot.png")).width, 1280);
    assert_false(rk_view_map(map, &(rk_view_map_options){0}, &report));
}

int main(void) {
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_resizes_arrive_as_events),
        cmocka_unit_test(a_frame_reaches_the_screen_and_no_signal_handler_is_installed),
        TEST_IN_SPACE(the_map_viewer_zooms_pans_and_quits),
        TEST_IN_SPACE(without_a_display_opening_fails_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
