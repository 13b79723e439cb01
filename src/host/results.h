#pragma once
#include "host/card.h"
#include "host/run_options.h"
#include <retick/frame.h>

/// Writes what the options ask for at the end of a run. Returns false after reporting a failure.
/// It is worth calling after a failed check too: the state that the game stopped in is what its maker will want to see.
bool rk_write_results(rk_game *game, const rk_run_options *run, rk_drawing *drawing);
/// Sets the watch of `--until`, if there is one. `run` must outlive the game.
void rk_watch_until(rk_game *game, rk_run_options *run);
