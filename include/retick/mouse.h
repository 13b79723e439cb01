#pragma once
#include <retick/events.h>
#include <retick/math/vec2.h>

// The mouse, as frames hear of it. Positions are in pixels from the window's top left corner, with y down. While a
// button is held they may lie outside the window.

typedef enum rk_mouse_button {
    RK_MOUSE_LEFT,
    RK_MOUSE_RIGHT,
    RK_MOUSE_MIDDLE,
    RK_MOUSE_BACK,
    RK_MOUSE_FORWARD,
    RK_MOUSE_BUTTON_COUNT,
} rk_mouse_button;

RK_EVENT(rk_mouse_moved, {
    rk_vec2 position;
    rk_vec2 delta; ///< From the position before, or zero if this is the first.
});
RK_EVENT(rk_mouse_button_changed, {
    rk_vec2 position;
    rk_mouse_button button;
    bool is_down;
});
RK_EVENT(rk_mouse_scrolled, {
    rk_vec2 position;
    rk_vec2 notches; ///< To the right and down. A touchpad gives fractions.
});
