// Gamepads for a game whose picture and keys go through another program.
#include "backends/sdl/gamepads.h"
#include "base/memory.h"

struct rk_window {
    rk_sdl_gamepads gamepads;
};

static rk_window *start(const rk_window_desc *desc, rk_error *err) {
    (void)desc;
    (void)err;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    rk_window *window = RK_NEW(rk_window, 1);
    rk_sdl_gamepads_start(&window->gamepads);
    return window;
}

static void stop(rk_window *window) {
    rk_sdl_gamepads_stop(&window->gamepads);
    free(window);
    SDL_Quit();
}

static bool poll_gamepads(rk_window *window, rk_window_event *event) {
    for (SDL_Event next; window->gamepads.has_started && SDL_PollEvent(&next);) {
        *event = (rk_window_event){0};
        if (rk_sdl_gamepads_translate(&window->gamepads, &next, event)) {
            return true;
        }
    }
    return false;
}

static void rumble(rk_window *window, uint32_t gamepad, float heavy, float light, float seconds) {
    rk_sdl_gamepads_rumble(&window->gamepads, gamepad, heavy, light, seconds);
}

RK_API const rk_window_backend rk_gamepad_backend_table = {
    .format = RK_WINDOW_BACKEND_FORMAT, .open = start, .close = stop, .poll = poll_gamepads, .rumble = rumble};
