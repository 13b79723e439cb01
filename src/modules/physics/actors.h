#pragma once
#include "modules/physics/step.h"

// Takes awake bodies from their components into a step, and back.

/// Starts with actor 0 alone.
void rk_actors_begin(rk_step *step);
/// Adds every awake body that is not yet an actor.
void rk_actors_gather(rk_step *step);
/// Puts each actor `fraction` of the way along the motion that the solver has found. Call it with all fractions 1.
void rk_actors_advance(rk_step *step);
/// The same for one whose fraction has been lowered since.
void rk_actor_cut_short(rk_step *step, uint32_t number);
/// Writes transforms and velocities, and clears the pushes.
void rk_actors_write_back(rk_step *step);

/// The farthest that any part of it moves in the whole step.
float rk_actor_travel(const rk_step *step, uint32_t actor);
