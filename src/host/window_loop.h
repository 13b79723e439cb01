#pragma once
#include "host/backend.h"
#include "host/game.h"
#include <signal.h>

/// Plays a started game in real time, until it is over, its window is closed or `*interrupted` is set.
void rk_run_in_window(rk_game *game, const rk_display *display, const volatile sig_atomic_t *interrupted);
