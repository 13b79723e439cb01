#pragma once
#include "sim/clocks.h"
#include "sim/tweens.h"
#include <retick/sim.h>

/// A sim's part in paces, clock fields and tweens. It holds only what can be worked out again.
typedef struct rk_time {
    rk_clocks *clocks; ///< May be NULL.
    rk_tweens tweens;
} rk_time;

/// Adds its banks to a new sim's world.
void rk_time_start(rk_sim *sim);
void rk_time_free(rk_time *time);
/// After the tick hooks: advances clock fields and tweens.
void rk_time_advance(rk_sim *sim);
