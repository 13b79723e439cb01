#pragma once
#include "modules/physics/step.h"

/// Stops fast actors at the first thing in their way, and adds the triggers that they cross to `fresh_pairs`. Every
/// actor must have been advanced.
void rk_sweeps_run(rk_step *step);
