#pragma once
#include "ecs/state.h"
#include <retick/sim.h>

typedef struct rk_sync_test {
    uint32_t depth; ///< How many ticks to run again. The sim's history must keep that many.
    /// Also run wrong inputs, commands and random draws first, drop caches, and now and then go on from a snapshot.
    bool chaos;
} rk_sync_test;

typedef struct rk_first_state {
    uint64_t tick, hash;
    rk_checkpoint checkpoint;
} rk_first_state;

/// The latest states as they first came about, oldest first. Running their ticks again may never give them back.
typedef RK_ARRAY(rk_first_state) rk_first_run;

/// `state` is the one that they were taken of.
void rk_first_run_free(rk_first_run *run, rk_state *state);

/// Call after a tick: rolls back, runs the same ticks again and compares the hash. A difference means that the game
/// keeps state outside the world, and `err` then names the first tick, step, entity and field that differ. Its
/// file is that of the step, as its module names it.
bool rk_sync_test_run(rk_sync_test test, rk_sim *sim, rk_error *err);
