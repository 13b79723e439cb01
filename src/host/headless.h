#pragma once
#include "host/inspect/inspector.h"
#include "host/server/server.h"
#include <signal.h>

/// Runs frames until the game is over or `interrupted` is set. Offline they run on made-up time, as fast as they can,
/// so that what they do is the same on every run. Online they keep to the real clock, and so they do
/// `in_real_time`. Returns the game that it ended with, which is another after a reload. A `server` has its own
/// answer to interrupts.
rk_game *rk_run_headless(rk_game *game, bool in_real_time, rk_inspector *inspector, rk_server *server,
                         const volatile sig_atomic_t *interrupted);
