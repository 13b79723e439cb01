#pragma once
#include "host/game.h"
#include <signal.h>

/// Runs a game to its end, in a window unless the options say otherwise, and returns how it went. Where no window
/// opens it says why and goes on without: for a few seconds with a bot and a screenshot, if nothing else would end it.
/// It also ends, in good order, once `*interrupted` is set.
rk_status rk_play(rk_game_desc desc, const volatile sig_atomic_t *interrupted);
