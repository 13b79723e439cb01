#pragma once
#include "runtime/game.h"

// A hot reload makes a whole new game, since nothing that the old code has registered can be trusted to outlive it.
// Call these in order, between frames. Only the first two can fail, and they leave `previous` running.

/// On whichever thread has `next`, which is assembled and has no scene: loads the scene of those terms afresh. The
/// result is never NULL, may not have loaded, and holds back its problems.
rk_scene *rk_succession_load(rk_game *next, const rk_terms *terms);
/// Gives `scene` the state of `source`, by name. Problems go to `report`.
bool rk_succession_restore(rk_scene *scene, const rk_scene *source, rk_report *report);
/// Runs the game's stop hooks and saves its profile. Its scene is then the caller's, to destroy before the game.
rk_scene *rk_succession_retire(rk_game *previous);
/// Starts the game of `scene` in it, with the tape, the place on that, any loop and recording, the clock, the players
/// and the devices of the game that `retired` came from. That must not run another frame.
void rk_succession_start(rk_scene *scene, rk_scene *retired);
