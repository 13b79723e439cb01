#pragma once
#include "ecs/world.h"

/// Advances every `rk_cooldown` and `rk_stopwatch` of a world. It holds only what can be worked out again.
typedef struct rk_clocks rk_clocks;

/// Returns NULL if none of the world's types holds a clock.
rk_clocks *rk_clocks_create(const rk_world *world);
/// `clocks` may be NULL.
void rk_clocks_destroy(rk_clocks *clocks);
/// Advances them by one tick of `rate` a second.
void rk_clocks_step(rk_clocks *clocks, rk_world *world, uint32_t rate);
