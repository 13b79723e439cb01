#pragma once
#include "host/play.h"

// Watches over the game of a `retick` command, as docs/crashes.md describes. A process has one at most. After a crash
// the process starts the same command again, and this is then where that is looked into.

typedef struct rk_supervisor rk_supervisor;

/// Skips the arguments by which `retick` tells itself of a crash, which come before the command.
const char *const *rk_supervisor_skip_arguments(const char *const *arguments);
/// Call it on the main thread before the project is built, and then play `desc`, which it has changed. Returns NULL if
/// there is nothing to play, since the command has crashed and that is reported. `project` is its folder or game.json.
rk_supervisor *rk_supervisor_start(const char *project, rk_play_desc *desc, rk_report *report);
/// Once the game is gone.
void rk_supervisor_end(rk_supervisor *supervisor);
