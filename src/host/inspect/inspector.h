#pragma once
#include <retick/game.h>

/// Answers other processes' requests about a game, which docs/inspecting.md lists. It outlasts a reload of the game.
typedef struct rk_inspector rk_inspector;

rk_inspector *rk_inspector_open(const char *path, rk_error *err);
/// On the game thread, between frames. It never waits for a caller. NULL is fine.
void rk_inspector_serve(rk_inspector *inspector, rk_game *game);
/// Once the game is gone. NULL is fine.
void rk_inspector_close(rk_inspector *inspector);
