#pragma once
#include <retick/error.h>
#include <retick/sim.h>

/// Warns of each body, collider and joint that the first tick would warn of, without running any of the game's code.
/// `file` is the scene's, and may be NULL. The sim is fit only to be destroyed afterwards.
void rk_physics_inspect(rk_sim *sim, const char *file, rk_report *report);
