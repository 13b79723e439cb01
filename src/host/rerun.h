#pragma once
#include "host/game.h"

// Holding a game to the recording that it plays.

/// Warns of whatever has changed since the recording, and compares tick 0.
void rk_rerun_start(rk_game *game, uint64_t content_hash);
/// Call after each tick. If the hash differs, the game either fails or goes on from the next keyframe.
void rk_rerun_compare(rk_game *game);
void rk_rerun_finish(rk_game *game);
/// Loads the keyframe of the present tick, which must have one.
bool rk_rerun_load_keyframe(rk_game *game);
