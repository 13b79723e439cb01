#pragma once
#include <retick/game.h>
#include <signal.h>

/// Runs frames until the game is over or `interrupted` is set. Offline they run on made-up time, as fast as they can,
/// so that what they do is the same on every run. Online they keep to the real clock.
void rk_run_headless(rk_game *game, const volatile sig_atomic_t *interrupted);
