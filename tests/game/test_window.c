// The three threads of a game in a window, with a stand-in for the window.
#include "base/os/clock.h"
#include "host/screen.h"
#include "host/threads.h"
#include "render/canvas.h"
#include "rig.h"

enum { WIDEST = 64, HEIGHT = 32 };

/// It acts as a player would, taking each step once it has seen the result of the one before.
struct rk_window {
    rig *r;
    uint32_t step, width;
    uint64_t give_up_at;
    bool fails;
    _Atomic uint32_t drawn_width, presses, close_requests, scenes_started;
    atomic_bool saw_fade, has_stopped;
    uint64_t input_thread, game_thread, render_thread;
    uint32_t pixels[WIDEST * HEIGHT];
};

static bool take_step(rk_window *window, rk_window_event *event) {
    switch (window->step) {
    case 0:
        *event = (rk_window_event){RK_WINDOW_KEY_DOWN, RK_KEY_SPACE};
        return window->drawn_width != 0;
    case 1:
        window->width = WIDEST;
        *event = (rk_window_event){RK_WINDOW_RESIZED};
        return window->presses == 1;
    case 2:
        *event = (rk_window_event){RK_WINDOW_HIDDEN};
        return window->drawn_width == WIDEST && window->scenes_started > 5 && window->saw_fade;
    case 3:
    case 4:
        *event = (rk_window_event){RK_WINDOW_QUIT};
        return window->close_requests == window->step - 3;
    default:
        return false;
    }
}

static bool poll_window(rk_window *window, rk_window_event *event) {
    window->input_thread = rk_thread_id();
    if (rk_clock_ns() > window->give_up_at) {
        rk_game_quit(window->r->game, 100 + (int)window->step);
    }
    const bool has_event = take_step(window, event);
    window->step += has_event;
    return has_event;
}

static void size_of_window(const rk_window *window, uint32_t *width, uint32_t *height) {
    *width = window->width;
    *height = HEIGHT;
}

static bool present(rk_window *window, const rk_render_frame *frame, rk_error *err) {
    window->render_thread = rk_thread_id();
    if (window->fails) {
        return rk_fail(err, 1, (rk_place){0}, "the card is gone");
    }
    // Slowly, so that scenes end while their frames are being drawn.
    rk_sleep_ns(3 * MS);
    rk_canvas_draw(&(rk_canvas){window->pixels, frame->width, HEIGHT, WIDEST}, frame);
    window->drawn_width = frame->width;
    return true;
}

static void stop_presenting(rk_window *window) {
    window->has_stopped = window->render_thread == rk_thread_id();
}

static uint64_t refresh_ns(const rk_window *window) {
    (void)window;
    return 3 * MS;
}

static void set_typing(rk_window *window, bool is_typing) {
    (void)window;
    assert_false(is_typing);
}

static void direct(void *user, const rk_frame *frame) {
    rk_window *window = user;
    window->game_thread = rk_thread_id();
    window->presses |= rig_tally(window->r).presses;
    if (rk_game_fade(frame->game) > 0) {
        window->saw_fade = true;
    }
    if (window->presses > 0 && !rk_game_is_loading(frame->game, NULL)) {
        const bool shows_map = window->scenes_started++ % 2 == 0;
        rk_game_load_scene(frame->game,
                           &(rk_scene_request){shows_map ? "map" : "scene",
                                               RK_STRINGS(shows_map ? "map=front.tmx" : "path=main.scene"), 0.01f});
    }
}

static void refuse_first_close(void *user, const rk_close_requested *event, rk_delivery *delivery) {
    (void)event;
    rk_window *window = user;
    if (window->close_requests++ == 0) {
        rk_delivery_cancel(delivery);
    }
}

static float scale_of_window(const rk_window *window) {
    (void)window;
    return 1;
}

static int run_in_window(rk_window *window, const char *setting, sig_atomic_t interrupted) {
    static const rk_window_backend backend = {.poll = poll_window,
                                              .size = size_of_window,
                                              .present = present,
                                              .stop_presenting = stop_presenting,
                                              .set_typing = set_typing,
                                              .refresh_ns = refresh_ns,
                                              .scale = scale_of_window};
    rig *r = window->r;
    window->width = WIDEST / 2;
    window->give_up_at = rk_clock_ns() + 60 * SECOND;
    rk_builder_add_hook(r->builder, &(rk_hook_desc){.name = "direct", .run = direct, .user = window});
    r->game = rk_builder_build(r->builder, &(rk_game_desc){.ignores_user = true, .settings = RK_STRINGS(setting)});
    rig_attach(r);
    RK_SERVICE(rk_game_services(r->game), rk_screen, NULL)->loads_images = true;
    RK_SUBSCRIBE(r->events, rk_close_requested, refuse_first_close, .user = window);
    rk_run_in_window(r->game, &(rk_display){.backend = &backend, .window = window}, NULL, &interrupted);
    assert_true(rk_tasks_is_game_thread(r->tasks));
    return rig_stop(r);
}

static void play_through(rig *r, const char *setting) {
    rk_window window = {.r = r};
    assert_int_equal(run_in_window(&window, setting, 0), 0);
    assert_int_equal(window.close_requests, 2);
    assert_true(window.has_stopped);
    assert_int_equal(window.input_thread, rk_thread_id());
    assert_int_not_equal(window.game_thread, window.input_thread);
    assert_int_not_equal(window.render_thread, window.input_thread);
    assert_int_not_equal(window.render_thread, window.game_thread);
    assert_string_equal(rig_problems(r), "");
}

static void keys_resizes_scene_changes_and_closing_cross_the_threads(void **state) {
    play_through(*state, "profiler.enabled=true");
}

static void they_do_so_without_vsync_too(void **state) {
    play_through(*state, "frame.vsync=false");
}

static void a_window_that_cannot_be_drawn_ends_the_game_with_the_reason(void **state) {
    assert_int_equal(run_in_window(&(rk_window){.r = *state, .fails = true}, NULL, 0), 1);
    assert_contains(rig_problems(*state), "the card is gone");
}

static void an_interrupt_ends_the_game_in_good_order(void **state) {
    rk_window window = {.r = *state, .step = 5};
    assert_int_equal(run_in_window(&window, NULL, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(keys_resizes_scene_changes_and_closing_cross_the_threads),
        TEST_IN_RIG(they_do_so_without_vsync_too),
        TEST_IN_RIG(a_window_that_cannot_be_drawn_ends_the_game_with_the_reason),
        TEST_IN_RIG(an_interrupt_ends_the_game_in_good_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
