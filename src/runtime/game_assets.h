#pragma once
#include "runtime/game.h"

/// Before any manager is made: tells the importers the game's types, and the project's catalog the importers' kinds.
void rk_builder_prepare_assets(rk_builder *builder);
/// Once a frame: takes in the files that have changed or appeared, and announces them. Returns true while
/// reloads are under way.
bool rk_game_pump_assets(rk_game *game);
