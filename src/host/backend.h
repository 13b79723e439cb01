#pragma once
#include "host/card.h"
#include "render/window.h"

struct rk_pane;

/// An open window and the backend that shows it: `display.backend->poll(display.window, &event)`.
typedef struct rk_display {
    const rk_window_backend *backend;
    rk_window *window;
    rk_library *library;
    rk_drawing drawing; ///< Its wish is the renderer in use.
    rk_card card;       ///< Zeroed unless that is Vulkan.
    rk_error card_failure;
} rk_display;

/// Loads the window backend, opens a window, chooses its renderer and logs why. With no `drawing` that is the software
/// one. Fails, with the reason, if the backend or the display is missing; `display` is then zeroed.
bool rk_display_open(rk_display *display, const rk_window_desc *desc, const rk_drawing *drawing, rk_error *err);
/// The same for the editor's pane, which must outlast the display.
void rk_display_open_pane(rk_display *display, struct rk_pane *pane, const rk_drawing *drawing);
/// A zeroed display is left alone.
void rk_display_close(rk_display *display);
/// As the backend's `present`, with the chosen renderer. If Vulkan fails, the software renderer takes over for good,
/// and `card_failure` has the reason.
bool rk_display_present(rk_display *display, const rk_render_frame *frame, rk_error *err);
