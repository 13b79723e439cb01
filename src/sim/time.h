#pragma once
#include "sim/animations.h"
#include "sim/clocks.h"
#include "sim/tweens.h"
#include <retick/sim.h>

/// A sim's part in paces, clock fields, tweens and clips. It holds only what can be worked out again.
typedef struct rk_time {
    rk_clocks *clocks; ///< May be NULL.
    rk_tweens tweens;
    rk_animations animations;
} rk_time;

/// Adds its banks to a new sim's world.
void rk_time_start(rk_sim *sim);
void rk_time_free(rk_time *time);
/// After the tick hooks: advances clock fields, tweens and clips.
void rk_time_advance(rk_sim *sim);
