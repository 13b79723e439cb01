#pragma once
#include "model.h"

/// The definition of a tick of the churn game: each system in turn, on each entity in turn, and then its commands.
/// It shares no code with the scheduler or the generated loops. `levels` are the inputs, by action and player.
void reference_tick(model *world, uint64_t seed, const int16_t levels[MODEL_ACTIONS][MODEL_PLAYERS]);
