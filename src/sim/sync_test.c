#include "sim/sync_test.h"

#include "base/check.h"
#include "base/hash.h"
#include "sim/codes.h"
#include "sim/diff.h"
#include "sim/sim.h"
#include "sim/snapshot.h"

// Primes, so that each meets every phase of the checkpoints.
enum { TICKS_BETWEEN_CACHE_DROPS = 5, TICKS_BETWEEN_SNAPSHOTS = 29 };

static void forget(rk_first_run *run, size_t at, rk_state *state) {
    rk_checkpoint_release(&run->items[at].checkpoint, state);
    rk_array_free(&run->items[at].checkpoint);
    rk_array_remove(run, at, (size_t)1);
}

void rk_first_run_free(rk_first_run *run, rk_state *state) {
    while (run->count > 0) {
        forget(run, run->count - 1, state);
    }
    rk_array_free(run);
}

/// Replaces the sim's state with a snapshot of it, loaded into a fresh one. Returns the old state.
static rk_state *go_on_from_snapshot(rk_sim *sim) {
    rk_text bytes = {0};
    rk_snapshot_write(sim->world->state, rk_sim_snapshot_header(sim), &bytes);
    rk_report report = rk_report_to_stderr();
    rk_snapshot_header header;
    const rk_reader reader = {.at = (const uint8_t *)bytes.items, .left = bytes.count};
    rk_state *fresh = rk_snapshot_read(sim->world->state, reader, NULL, &header, &report);
    RK_ASSERT(fresh != NULL);
    rk_array_free(&bytes);
    return rk_sim_exchange_state(sim, fresh, header.tick);
}

static void go_back(rk_sim *sim, uint64_t tick) {
    const bool is_in_reach = rk_sim_rollback(sim, tick, NULL);
    RK_ASSERT(is_in_reach);
}

/// Starts and ends at the same tick. Returns the old state if the sim now has a fresh one, and otherwise NULL.
static rk_state *make_chaos(rk_sim *sim, uint64_t end) {
    const uint64_t start = sim->now;
    while (sim->now < end) {
        rk_sim_tick_wrongly(sim, rk_hash_combine(sim->desc.seed, end));
    }
    go_back(sim, start);
    if (end % TICKS_BETWEEN_CACHE_DROPS == 0) {
        rk_world_drop_caches(sim->world);
        rk_steppers_rebuild(&sim->steppers);
    }
    return end % TICKS_BETWEEN_SNAPSHOTS == 0 ? go_on_from_snapshot(sim) : NULL;
}

static void explain(const rk_state *first, const rk_sim *sim, uint64_t start, rk_error *err) {
    rk_text difference = {0};
    if (!rk_state_diff(first, "the first time", sim->world->state, "the second", &difference)) {
        rk_text_append(&difference, "the hashes differ although no value does");
    }
    rk_fail(err, RK_CODE_SYNC_TEST_FAILED, (rk_place){0},
            "running again from tick %llu gave another state at tick %llu: %s; keep all that ticks change in "
            "components or resources, and run `retick check` to find what does not",
            (unsigned long long)start, (unsigned long long)sim->now, difference.items);
    rk_array_free(&difference);
}

bool rk_sync_test_run(rk_sync_test test, rk_sim *sim, rk_error *err) {
    const uint64_t end = sim->now;
    const uint64_t start = end - rk_sim_oldest(sim) > test.depth ? end - test.depth : rk_sim_oldest(sim);
    const uint64_t expected = rk_sim_hash(sim);
    rk_state *const first_state = sim->world->state;
    rk_checkpoint first_run = {0};
    rk_checkpoint_take(&first_run, first_state);

    go_back(sim, start);
    rk_state *replaced = test.chaos ? make_chaos(sim, end) : NULL;
    while (sim->now < end) {
        rk_sim_tick(sim);
    }

    const bool agrees = rk_sim_hash(sim) == expected;
    if (!agrees) {
        // The two runs must stand side by side, so the second moves out if it has not already.
        replaced = replaced != NULL ? replaced : go_on_from_snapshot(sim);
        rk_checkpoint_restore(&first_run, first_state);
        explain(first_state, sim, start, err);
    }
    rk_checkpoint_release(&first_run, first_state);
    rk_array_free(&first_run);
    rk_state_destroy(replaced);
    return agrees;
}
