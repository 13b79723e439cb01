#pragma once
#include <retick/frame.h>

// Holding a game to the recording that it plays.

/// Warns of whatever has changed since the recording, and compares the scene as it starts.
void rk_rerun_start_scene(rk_game *game);
/// Call after each tick. If the hash differs, the game either fails or goes on from the next keyframe.
void rk_rerun_compare(rk_game *game);
void rk_rerun_finish(rk_game *game);
