#pragma once
#include "sim/tape/tape.h"
#include <retick/game.h>

/// Plays a tape's inputs under the game's present code and data, and writes what comes of them as a recording. Scenes
/// change where they did. The game need not have started, and the tape is not empty.
bool rk_game_retape(rk_game *game, const rk_tape *tape, const char *path, rk_error *err);
