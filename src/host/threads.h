#pragma once
#include "host/backend.h"
#include "host/inspect/inspector.h"
#include <signal.h>

/// Plays a started game in real time until it is over, its window is closed or `*interrupted` is set.
///
/// The caller polls input, a game thread runs ticks and frames, and a render thread draws. None waits for another, and
/// the caller is the game thread again afterwards. Returns the game that it ended with, which is another after a
/// reload.
rk_game *rk_run_in_window(rk_game *game, rk_display *display, rk_inspector *inspector,
                          const volatile sig_atomic_t *interrupted);
