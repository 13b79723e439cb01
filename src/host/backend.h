#pragma once
#include "base/os/library.h"
#include "render/window.h"

/// An open window and the backend that shows it: `display.backend->poll(display.window, &event)`.
typedef struct rk_display {
    const rk_window_backend *backend;
    rk_window *window;
    rk_library *library;
} rk_display;

/// Loads the window backend from `../lib/retick` beside the running program, and opens a window. Fails, with the
/// reason, if the backend or the display is missing; `display` is then zeroed.
bool rk_display_open(rk_display *display, const rk_window_desc *desc, rk_error *err);
/// A zeroed display is left alone.
void rk_display_close(rk_display *display);
