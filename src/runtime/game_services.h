#pragma once
#include "runtime/game.h"

/// Makes the game's root of services, and gets the engine's own from it. After a failure the game has only some.
bool rk_game_start_services(rk_game *game, rk_error *err);
/// Once the tasks have stopped: destroys the services that the game owns, and hands back those that it was lent.
void rk_game_end_services(rk_game *game);
