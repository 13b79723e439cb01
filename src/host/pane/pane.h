#pragma once
#include "base/exchange.h"
#include "host/card.h"
#include "render/window.h"

// A pane is memory that a game shares with the editor that started it, in place of a window. Game code may write
// anywhere, so the editor checks whatever it reads here. Both programs are of one build: the size is the only version.

#define RK_PANE_SIDE 4096u
#define RK_PANE_EVENTS 1024u

typedef struct rk_pane_picture {
    uint32_t width, height;
    uint32_t pixels[RK_PANE_SIDE * RK_PANE_SIDE]; ///< As `rk_pixel_of` makes them. Unused ones take no memory.
} rk_pane_picture;

typedef struct rk_pane {
    // The editor writes these. The first ones are states and not events, so a game that comes back finds them.
    uint32_t editor_process;
    _Atomic uint32_t width, height, scale;
    atomic_bool is_hidden, takes_gamepads;
    _Atomic uint32_t events_sent;
    rk_window_event events[RK_PANE_EVENTS];

    _Atomic uint32_t events_taken;
    atomic_bool is_typing;
    rk_exchange exchange;
    rk_pane_picture pictures[RK_EXCHANGE_SLOTS];
} rk_pane;

/// A backend whose windows `rk_pane_window_open` opens, and not its `open`.
extern const rk_window_backend rk_pane_backend;
/// `pane` must outlast the window.
rk_window *rk_pane_window_open(rk_pane *pane);
/// Has a card draw a frame, and shows that.
bool rk_pane_window_draw(rk_window *window, const rk_card *card, const rk_render_frame *frame, rk_error *err);
