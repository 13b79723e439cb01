#include "render/window.h"

#include "backends/sdl/gamepads.h"
#include "backends/sdl/keys.h"
#include "backends/sdl/presenter.h"
#include "backends/sdl/scale.h"
#include "base/memory.h"
#include "base/os/process.h"
#include "base/text.h"
#include "render/codes.h"

struct rk_window {
    SDL_Window *handle;
    rk_sdl_presenter presenter;
    rk_sdl_gamepads gamepads;
    bool is_typing;
    rk_text typed; ///< An input method may hand over more at once than one event of ours holds.
    size_t typed_bytes_sent;
};

/// SDL3 has a new name for this environment variable, and also reads the old one.
static const char *driver_variable(void) {
    const char *name = SDL_HINT_VIDEO_DRIVER;
    return rk_environment(name) != NULL ? name : "SDL_VIDEODRIVER";
}

static bool fail_without_display(rk_error *err) {
    const char *x11 = rk_environment("DISPLAY");
    const char *name = x11 != NULL ? x11 : rk_environment("WAYLAND_DISPLAY");
    const char *driver = rk_environment(driver_variable());
    if (driver != NULL) {
        return rk_fail(err, RK_CODE_WINDOW_NO_DISPLAY, (rk_place){0},
                       "there is no display, as %s is \"%s\" and that driver shows none; unset it, or run "
                       "with --headless",
                       driver_variable(), driver);
    }
    if (name != NULL) {
        return rk_fail(err, RK_CODE_WINDOW_NO_DISPLAY, (rk_place){0},
                       "the display \"%s\" does not answer; start it, correct %s, or run with --headless", name,
                       x11 != NULL ? "DISPLAY" : "WAYLAND_DISPLAY");
    }
    return rk_fail(
        err, RK_CODE_WINDOW_NO_DISPLAY, (rk_place){0},
        "there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set; run from a desktop, or with --headless");
}

static void stop_video(void) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (SDL_WasInit(0) == 0) {
        SDL_Quit();
    }
}

/// These drivers open windows that nobody can see.
static bool is_unseen(const char *driver) {
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
}

static bool start_video(rk_error *err) {
    if (strcmp(SDL_GetPlatform(), "Linux") == 0) {
        // Left to itself SDL tries each driver, with noise from each, and may take over the console.
        const bool has_x11 = rk_environment("DISPLAY") != NULL;
        const bool has_wayland = rk_environment("WAYLAND_DISPLAY") != NULL;
        if (!has_x11 && !has_wayland && rk_environment(driver_variable()) == NULL) {
            return fail_without_display(err);
        }
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, !has_wayland ? "x11" : has_x11 ? "x11,wayland" : "wayland");
    }
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO) || is_unseen(SDL_GetCurrentVideoDriver())) {
        stop_video();
        return fail_without_display(err);
    }
    return true;
}

static SDL_Window *create_window(const rk_window_desc *desc, uint32_t width, uint32_t height, uint32_t flags) {
    flags |= desc->resizable ? SDL_WINDOW_RESIZABLE : 0;
    return SDL_CreateWindow(desc->title != NULL ? desc->title : "Retick", (int)width, (int)height,
                            flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY);
}

/// The size comes first: a fullscreen window takes none, and would have the wrong one to go back to.
static void show_window(SDL_Window *handle, uint32_t width, uint32_t height, bool is_fullscreen) {
    rk_sdl_enlarge_to_scale(handle, width, height);
    SDL_SetWindowPosition(handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_SetWindowFullscreen(handle, is_fullscreen);
    SDL_ShowWindow(handle);
    SDL_SyncWindow(handle);
}

static rk_window *open_window(const rk_window_desc *desc, rk_error *err) {
    const uint32_t width = desc->width != 0 ? desc->width : RK_DEFAULT_WINDOW_WIDTH;
    const uint32_t height = desc->height != 0 ? desc->height : RK_DEFAULT_WINDOW_HEIGHT;
    if (!rk_image_check_size(width, height, NULL, err) || !start_video(err)) {
        return NULL;
    }
    SDL_Window *handle = desc->for_vulkan ? create_window(desc, width, height, SDL_WINDOW_VULKAN) : NULL;
    handle = handle != NULL ? handle : create_window(desc, width, height, 0);
    if (handle == NULL) {
        rk_fail(err, RK_CODE_WINDOW_FAILED, (rk_place){0},
                "the window did not open (%s); try a smaller one, or run with --headless", SDL_GetError());
        stop_video();
        return NULL;
    }
    // Otherwise holding a key may bring up an input method's accents.
    SDL_StopTextInput(handle);
    show_window(handle, width, height, desc->fullscreen);
    rk_window *window = RK_NEW(rk_window, 1);
    window->handle = handle;
    rk_sdl_presenter_init(&window->presenter, handle, desc->vsync);
    rk_sdl_gamepads_start(&window->gamepads);
    return window;
}

static void close_window(rk_window *window) {
    rk_sdl_gamepads_stop(&window->gamepads);
    rk_sdl_presenter_free(&window->presenter);
    SDL_DestroyWindow(window->handle);
    rk_array_free(&window->typed);
    free(window);
    stop_video();
}

static bool translate_window_event(Uint32 type, rk_window_event *event) {
    switch (type) {
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        event->kind = RK_WINDOW_FOCUS_LOST;
        return true;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        event->kind = RK_WINDOW_FOCUS_GAINED;
        return true;
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
    case SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED:
        event->kind = RK_WINDOW_RESIZED;
        return true;
    case SDL_EVENT_WINDOW_HIDDEN:
    case SDL_EVENT_WINDOW_MINIMIZED:
        event->kind = RK_WINDOW_HIDDEN;
        return true;
    default:
        event->kind = RK_WINDOW_SHOWN;
        return type == SDL_EVENT_WINDOW_SHOWN || type == SDL_EVENT_WINDOW_RESTORED ||
               type == SDL_EVENT_WINDOW_MAXIMIZED;
    }
}

static bool translate_button(const SDL_MouseButtonEvent *from, rk_window_event *event) {
    static const rk_mouse_button buttons[] = {[SDL_BUTTON_LEFT] = RK_MOUSE_LEFT,
                                              [SDL_BUTTON_MIDDLE] = RK_MOUSE_MIDDLE,
                                              [SDL_BUTTON_RIGHT] = RK_MOUSE_RIGHT,
                                              [SDL_BUTTON_X1] = RK_MOUSE_BACK,
                                              [SDL_BUTTON_X2] = RK_MOUSE_FORWARD};
    if (from->button < SDL_BUTTON_LEFT || from->button >= RK_COUNT(buttons)) {
        return false;
    }
    event->kind = from->type == SDL_EVENT_MOUSE_BUTTON_DOWN ? RK_WINDOW_MOUSE_DOWN : RK_WINDOW_MOUSE_UP;
    event->button = buttons[from->button];
    event->position = (rk_vec2){(float)from->x, (float)from->y};
    return true;
}

static bool take_typed(rk_window *window, rk_window_event *event) {
    if (window->typed_bytes_sent == window->typed.count) {
        return false;
    }
    *event = (rk_window_event){.kind = RK_WINDOW_TEXT};
    const size_t length =
        SDL_utf8strlcpy(event->text, window->typed.items + window->typed_bytes_sent, sizeof event->text);
    window->typed_bytes_sent += length;
    return length > 0;
}

static bool translate(rk_window *window, const SDL_Event *from, rk_window_event *event) {
    *event = (rk_window_event){.kind = RK_WINDOW_QUIT};
    switch (from->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        event->kind = from->type == SDL_EVENT_KEY_DOWN ? RK_WINDOW_KEY_DOWN : RK_WINDOW_KEY_UP;
        event->key = rk_sdl_key(rk_sdl_scancode(&from->key));
        event->kind = from->key.repeat != 0 ? RK_WINDOW_KEY_REPEATED : event->kind;
        return event->key != RK_KEY_NONE;
    case SDL_EVENT_TEXT_INPUT:
        window->typed.count = 0;
        window->typed_bytes_sent = 0;
        rk_text_append(&window->typed, from->text.text);
        return take_typed(window, event);
    case SDL_EVENT_MOUSE_MOTION:
        event->kind = RK_WINDOW_MOUSE_MOVED;
        event->position = (rk_vec2){(float)from->motion.x, (float)from->motion.y};
        return true;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return translate_button(&from->button, event);
    case SDL_EVENT_MOUSE_WHEEL:
        event->kind = RK_WINDOW_MOUSE_SCROLLED;
        // SDL's y points up. Subtracting, unlike negating, keeps a zero positive.
        event->notches = (rk_vec2){rk_sdl_notches(&from->wheel).x, 0 - rk_sdl_notches(&from->wheel).y};
        return true;
    case SDL_EVENT_QUIT:
        return true;
    default:
        return translate_window_event(rk_sdl_event_type(from), event);
    }
}

static bool poll_window(rk_window *window, rk_window_event *event) {
    bool has_event = take_typed(window, event);
    rk_mutex_lock(window->presenter.lock);
    for (SDL_Event next; !has_event && SDL_PollEvent(&next);) {
        has_event = translate(window, &next, event) || rk_sdl_gamepads_translate(&window->gamepads, &next, event);
    }
    if (has_event) {
        event->position = rk_vec2_scale(event->position, rk_sdl_pixels_per_point(window->handle));
    }
    rk_mutex_unlock(window->presenter.lock);
    return has_event;
}

static void size_of_window(const rk_window *window, uint32_t *width, uint32_t *height) {
    int size[2] = {0};
    rk_mutex_lock(window->presenter.lock);
    SDL_GetWindowSizeInPixels(window->handle, &size[0], &size[1]);
    rk_mutex_unlock(window->presenter.lock);
    *width = (uint32_t)rk_max_int(size[0], 1);
    *height = (uint32_t)rk_max_int(size[1], 1);
}

static void stop_presenting(rk_window *window) {
    rk_sdl_presenter_stop(&window->presenter);
}

static uint64_t refresh_ns(const rk_window *window) {
    return window->presenter.refresh_ns;
}

static bool present(rk_window *window, const rk_render_frame *frame, rk_error *err) {
    return rk_sdl_presenter_show(&window->presenter, frame) ||
           rk_fail(err, RK_CODE_WINDOW_FAILED, (rk_place){0},
                   "the window cannot be drawn (%s); start again, or run with --headless", SDL_GetError());
}

static void set_title(rk_window *window, const char *title) {
    rk_mutex_lock(window->presenter.lock);
    SDL_SetWindowTitle(window->handle, title);
    rk_mutex_unlock(window->presenter.lock);
}

static bool create_surface(rk_window *window, void *instance, uint64_t *surface) {
    VkSurfaceKHR made = 0;
    rk_mutex_lock(window->presenter.lock);
    const bool is_made = SDL_Vulkan_CreateSurface(window->handle, instance, NULL, &made);
    rk_mutex_unlock(window->presenter.lock);
    memcpy(surface, &made, sizeof *surface);
    return is_made;
}

static bool is_visible(const rk_window *window) {
    return rk_sdl_presenter_is_visible(&window->presenter);
}

static void keep_rhythm(rk_window *window, bool card_has_waited) {
    window->presenter.follows_vulkan = true;
    rk_sdl_presenter_keep_rhythm(&window->presenter, card_has_waited);
}

static void set_fullscreen(rk_window *window, bool is_fullscreen) {
    rk_mutex_lock(window->presenter.lock);
    SDL_SetWindowFullscreen(window->handle, is_fullscreen);
    rk_mutex_unlock(window->presenter.lock);
}

static float scale_of_window(const rk_window *window) {
    rk_mutex_lock(window->presenter.lock);
    const float scale = rk_sdl_display_scale(window->handle);
    rk_mutex_unlock(window->presenter.lock);
    return scale;
}

static void set_typing(rk_window *window, bool is_typing) {
    if (window->is_typing != is_typing) {
        window->is_typing = is_typing;
        rk_mutex_lock(window->presenter.lock);
        if (is_typing) {
            SDL_StartTextInput(window->handle);
        } else {
            SDL_StopTextInput(window->handle);
        }
        rk_mutex_unlock(window->presenter.lock);
    }
}

static void rumble(rk_window *window, uint32_t gamepad, float heavy, float light, float seconds) {
    rk_sdl_gamepads_rumble(&window->gamepads, gamepad, heavy, light, seconds);
}

RK_API const rk_window_backend rk_window_backend_table = {
    .format = RK_WINDOW_BACKEND_FORMAT,
    .open = open_window,
    .close = close_window,
    .poll = poll_window,
    .size = size_of_window,
    .present = present,
    .stop_presenting = stop_presenting,
    .refresh_ns = refresh_ns,
    .create_surface = create_surface,
    .is_visible = is_visible,
    .keep_rhythm = keep_rhythm,
    .set_title = set_title,
    .set_fullscreen = set_fullscreen,
    .scale = scale_of_window,
    .set_typing = set_typing,
    .rumble = rumble,
};
