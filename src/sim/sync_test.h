#pragma once
#include <retick/sim.h>

typedef struct rk_sync_test {
    uint32_t depth; ///< How many ticks to run again. The sim's history must keep that many.
    /// Also run wrong inputs, commands and random draws first, drop caches, and now and then go on from a snapshot.
    bool chaos;
} rk_sync_test;

/// Call after a tick: rolls back, runs the same ticks again and compares the hash. A difference means that the game
/// keeps state outside the world, and `err` then names the first entity and field that differ.
bool rk_sync_test_run(rk_sync_test test, rk_sim *sim, rk_error *err);
