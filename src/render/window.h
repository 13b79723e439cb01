#pragma once
#include "input/keys.h"
#include "render/frame.h"
#include <retick/mouse.h>

// What a backend that can show frames provides. Use a window from the thread that opened it, but for the calls
// from `present` to `keep_rhythm`, which belong to any one thread.

typedef struct rk_window rk_window;

typedef struct rk_window_desc {
    const char *title;      ///< UTF-8. NULL means "Retick".
    uint32_t width, height; ///< In points, which on some systems are several pixels wide. 0 means 1280 and 720.
    bool resizable;
    bool vsync; ///< `present` waits for the display's next frame, or for a timer at its rate if it cannot tell.
    bool fullscreen;
    bool for_vulkan; ///< `create_surface` may be called. The window opens even if there is no Vulkan.
} rk_window_desc;

#define RK_DEFAULT_WINDOW_WIDTH 1280
#define RK_DEFAULT_WINDOW_HEIGHT 720

typedef enum rk_window_event_kind {
    RK_WINDOW_QUIT,
    RK_WINDOW_KEY_DOWN, ///< Not sent again while the key is held.
    RK_WINDOW_KEY_UP,
    RK_WINDOW_FOCUS_LOST, ///< Keys that are held may never be reported as up.
    RK_WINDOW_RESIZED,    ///< `size` has the new size.
    RK_WINDOW_HIDDEN,
    RK_WINDOW_SHOWN,
    RK_WINDOW_FOCUS_GAINED,
    RK_WINDOW_MOUSE_MOVED,
    RK_WINDOW_MOUSE_DOWN,
    RK_WINDOW_MOUSE_UP,
    RK_WINDOW_MOUSE_SCROLLED,
    RK_WINDOW_KEY_REPEATED,
    RK_WINDOW_TEXT,
    RK_WINDOW_GAMEPAD_ADDED,
    RK_WINDOW_GAMEPAD_REMOVED,
    RK_WINDOW_GAMEPAD_DOWN,
    RK_WINDOW_GAMEPAD_UP,
    RK_WINDOW_GAMEPAD_AXIS,
} rk_window_event_kind;

typedef struct rk_window_event {
    rk_window_event_kind kind;
    rk_key key; ///< For the three kinds of key event.
    rk_mouse_button button;
    rk_vec2 position; ///< In pixels, for a move and for a button, which may come with no move before it.
    rk_vec2 notches;
    char text[32];
    uint32_t gamepad;
    rk_gamepad_button pad_button;
    rk_gamepad_axis axis;
    float tilt;
} rk_window_event;

/// Changes with this table and with everything that a frame holds.
#define RK_WINDOW_BACKEND_FORMAT 5
/// The name under which a backend's library exports its table.
#define RK_WINDOW_BACKEND_SYMBOL "rk_window_backend_table"
/// A second table, for gamepads with no window. It has only `open`, which never fails, `close`, `poll` and `rumble`.
#define RK_GAMEPAD_BACKEND_SYMBOL "rk_gamepad_backend_table"

typedef struct rk_window_backend {
    uint32_t format; ///< RK_WINDOW_BACKEND_FORMAT.
    /// `desc` is not kept. Fails, with the reason, where there is no display.
    rk_window *(*open)(const rk_window_desc *desc, rk_error *err);
    void (*close)(rk_window *window);
    /// Takes the next event. Returns false, without waiting, if there is none.
    bool (*poll)(rk_window *window, rk_window_event *event);
    /// The size in pixels that the next frame should have.
    void (*size)(const rk_window *window, uint32_t *width, uint32_t *height);
    /// Draws a frame that has ended, and shows it. `frame` is borrowed for the call.
    bool (*present)(rk_window *window, const rk_render_frame *frame, rk_error *err);
    /// If that is another thread, it calls this after its last `present`.
    void (*stop_presenting)(rk_window *window);
    /// For Vulkan: makes a `VkSurfaceKHR` of a `VkInstance`.
    bool (*create_surface)(rk_window *window, void *instance, uint64_t *surface);
    /// False while it is minimised.
    bool (*is_visible)(const rk_window *window);
    /// For frames that are shown by other means than `present`: waits as that would, unless a card has done so.
    /// From then on, `present` keeps off the card.
    void (*keep_rhythm)(rk_window *window, bool card_has_waited);
    /// The time between two refreshes of the display.
    uint64_t (*refresh_ns)(const rk_window *window);
    void (*set_title)(rk_window *window, const char *title);
    void (*set_fullscreen)(rk_window *window, bool is_fullscreen);
    /// As `rk_game_display_scale`.
    float (*scale)(const rk_window *window);
    /// Whether RK_WINDOW_TEXT is sent. It starts off.
    void (*set_typing)(rk_window *window, bool is_typing);
    /// As `rk_game_rumble`, with values in range.
    void (*rumble)(rk_window *window, uint32_t gamepad, float heavy, float light, float seconds);
} rk_window_backend;
