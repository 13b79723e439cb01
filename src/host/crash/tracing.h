#pragma once
#include "host/crash/notes.h"

/// The child's side of `rk_probe_replay`: plays a game's replay as the notes ask, and says in them what it is about to
/// run. The game has started.
void rk_trace_replay(rk_game *game, rk_crash_notes *notes);
