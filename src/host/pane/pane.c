#include "host/pane/pane.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/os/clock.h"
#include "host/backend_library.h"
#include "render/canvas.h"

#define REFRESH_NS (UINT64_C(1000000000) / 60)

struct rk_window {
    rk_pane *pane;
    // As they were last reported.
    uint32_t width, height, scale;
    bool is_hidden;

    uint64_t next_frame_at;
    const rk_window_backend *gamepad_backend;
    rk_window *gamepads; ///< NULL without SDL.
    rk_library *library;
};

rk_window *rk_pane_window_open(rk_pane *pane) {
    rk_window *window = RK_NEW(rk_window, 1);
    rk_error unused;
    window->pane = pane;
    window->gamepad_backend = rk_backend_load("librk_backend_sdl" RK_LIBRARY_ENDING, RK_GAMEPAD_BACKEND_SYMBOL,
                                              RK_WINDOW_BACKEND_FORMAT, &window->library, &unused);
    window->gamepads = window->gamepad_backend != NULL ? window->gamepad_backend->open(NULL, NULL) : NULL;
    return window;
}

static void close_window(rk_window *window) {
    if (window->gamepads != NULL) {
        window->gamepad_backend->close(window->gamepads);
    }
    rk_library_close(window->library);
    free(window);
}

static bool poll_state(rk_window *window, rk_window_event *event) {
    const rk_pane *pane = window->pane;
    if (window->width != pane->width || window->height != pane->height || window->scale != pane->scale) {
        window->width = pane->width;
        window->height = pane->height;
        window->scale = pane->scale;
        *event = (rk_window_event){RK_WINDOW_RESIZED};
        return true;
    }
    if (window->is_hidden != pane->is_hidden) {
        window->is_hidden = !window->is_hidden;
        *event = (rk_window_event){window->is_hidden ? RK_WINDOW_HIDDEN : RK_WINDOW_SHOWN};
        return true;
    }
    return false;
}

static bool poll_editor(rk_pane *pane, rk_window_event *event) {
    if (pane->events_taken == pane->events_sent) {
        return false;
    }
    *event = pane->events[pane->events_taken % RK_PANE_EVENTS];
    pane->events_taken++;
    return true;
}

/// Every client hears every gamepad. One that is not being played takes only what lets go.
static bool poll_gamepads(const rk_window *window, rk_window_event *event) {
    while (window->gamepads != NULL && window->gamepad_backend->poll(window->gamepads, event)) {
        const bool is_taken = window->pane->takes_gamepads;
        event->tilt = is_taken ? event->tilt : 0;
        if (is_taken || event->kind != RK_WINDOW_GAMEPAD_DOWN) {
            return true;
        }
    }
    return false;
}

static bool poll_window(rk_window *window, rk_window_event *event) {
    return poll_state(window, event) || poll_editor(window->pane, event) || poll_gamepads(window, event);
}

static void size_of_window(const rk_window *window, uint32_t *width, uint32_t *height) {
    *width = window->pane->width;
    *height = window->pane->height;
}

static bool is_visible(const rk_window *window) {
    return !window->pane->is_hidden;
}

static void keep_rhythm(rk_window *window, bool card_has_waited) {
    (void)card_has_waited;
    const uint64_t now = rk_clock_ns();
    rk_sleep_ns(rk_since(window->next_frame_at, now));
    window->next_frame_at = rk_later(window->next_frame_at, now) + REFRESH_NS;
}

static rk_canvas next_canvas(rk_pane *pane, uint32_t width, uint32_t height) {
    rk_pane_picture *picture = &pane->pictures[rk_exchange_filling(&pane->exchange)];
    picture->width = (uint32_t)rk_earlier(width, RK_PANE_SIDE);
    picture->height = (uint32_t)rk_earlier(height, RK_PANE_SIDE);
    return (rk_canvas){picture->pixels, picture->width, picture->height, picture->width};
}

static bool present(rk_window *window, const rk_render_frame *frame, rk_error *err) {
    (void)err;
    if (is_visible(window)) {
        const rk_canvas canvas = next_canvas(window->pane, frame->width, frame->height);
        rk_canvas_draw(&canvas, frame);
        rk_exchange_publish(&window->pane->exchange);
    }
    keep_rhythm(window, false);
    return true;
}

bool rk_pane_window_draw(rk_window *window, const rk_card *card, const rk_render_frame *frame, rk_error *err) {
    RK_ASSERT(frame->width <= RK_PANE_SIDE && frame->height <= RK_PANE_SIDE);
    if (!card->backend->read(card->gpu, frame, next_canvas(window->pane, frame->width, frame->height).pixels, err)) {
        return false;
    }
    rk_exchange_publish(&window->pane->exchange);
    return true;
}

static uint64_t refresh_ns(const rk_window *window) {
    (void)window;
    return REFRESH_NS;
}

static float scale_of_window(const rk_window *window) {
    return (float)window->pane->scale;
}

static void set_typing(rk_window *window, bool is_typing) {
    window->pane->is_typing = is_typing;
}

static void rumble(rk_window *window, uint32_t gamepad, float heavy, float light, float seconds) {
    if (window->gamepads != NULL && window->pane->takes_gamepads) {
        window->gamepad_backend->rumble(window->gamepads, gamepad, heavy, light, seconds);
    }
}

// A pane has nothing to stop, no title, and no screen to fill.

static void stop_presenting(rk_window *window) {
    (void)window;
}

static void set_title(rk_window *window, const char *title) {
    (void)window;
    (void)title;
}

static void set_fullscreen(rk_window *window, bool is_fullscreen) {
    (void)window;
    (void)is_fullscreen;
}

const rk_window_backend rk_pane_backend = {
    .format = RK_WINDOW_BACKEND_FORMAT,
    .close = close_window,
    .poll = poll_window,
    .size = size_of_window,
    .present = present,
    .stop_presenting = stop_presenting,
    .is_visible = is_visible,
    .keep_rhythm = keep_rhythm,
    .refresh_ns = refresh_ns,
    .set_title = set_title,
    .set_fullscreen = set_fullscreen,
    .scale = scale_of_window,
    .set_typing = set_typing,
    .rumble = rumble,
};
