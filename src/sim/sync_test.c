#include "sim/sync_test.h"

#include "base/check.h"
#include "base/hash.h"
#include "ecs/order.h"
#include "sim/codes.h"
#include "sim/parting.h"
#include "sim/sim.h"
#include "sim/snapshot.h"
#include "sim/suspects.h"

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

/// Keeps the present, and what is left from `start` on.
static void remember(rk_first_run *run, rk_sim *sim, uint64_t start) {
    rk_state *state = sim->world->state;
    for (size_t i = run->count; i-- > 0;) {
        if (run->items[i].tick < start || run->items[i].tick >= sim->now) {
            forget(run, i, state);
        }
    }
    rk_first_state present = {.tick = sim->now, .hash = rk_sim_hash(sim)};
    rk_checkpoint_take(&present.checkpoint, state);
    rk_array_push(run, present);
}

/// How a failed test went.
typedef struct failure {
    const rk_first_run *first_run;
    rk_state *first_state; ///< That `first_run` was taken of, and perhaps still the sim's.
    uint64_t start;
    rk_text account;
    const rk_system *culprit;
} failure;

static rk_state *copy_of_first(const failure *failed, const rk_first_state *first) {
    rk_checkpoint present = {0};
    rk_checkpoint_take(&present, failed->first_state);
    rk_checkpoint_restore(&first->checkpoint, failed->first_state);
    rk_state *copy = rk_state_copy(failed->first_state);
    rk_checkpoint_restore(&present, failed->first_state);
    rk_checkpoint_release(&present, failed->first_state);
    rk_array_free(&present);
    return copy;
}

/// `tick` has just run, and has not ended as it first did. If it goes otherwise yet again, the step is certain.
static void blame(failure *failed, rk_sim *sim, const rk_stepped_tick *tick, const rk_first_state *first) {
    rk_stepped_tick again;
    go_back(sim, sim->now - 1);
    rk_stepped_tick_run(&again, sim);
    rk_parting parting;
    if (rk_stepped_ticks_find_parting(tick, &again, &parting)) {
        rk_parting_describe(&failed->account, &parting, "in one run", "in the next");
        failed->culprit = parting.step.system;
    } else {
        rk_state *expected = copy_of_first(failed, first);
        failed->culprit = rk_describe_suspects(&failed->account, expected, &again);
        rk_state_destroy(expected);
    }
    rk_stepped_tick_free(&again);
}

/// Runs the ticks once more, step by step, until one does not end as it first did.
static void investigate(failure *failed, rk_sim *sim) {
    const rk_first_state *first = failed->first_run->items;
    const uint64_t end = sim->now;
    go_back(sim, failed->start);
    while (sim->now < end && failed->account.count == 0) {
        // Pinned, so that going back to it runs no tick.
        rk_history_note(&sim->history, sim->world->state, sim->now, true);
        rk_stepped_tick tick;
        rk_stepped_tick_run(&tick, sim);
        while (first->tick < sim->now) {
            first++;
        }
        if (first->tick == sim->now && first->hash != rk_sim_hash(sim)) {
            blame(failed, sim, &tick, first);
        }
        rk_stepped_tick_free(&tick);
    }
    while (sim->now < end) {
        rk_sim_tick(sim);
    }
}

static void explain(failure *failed, rk_sim *sim, rk_error *err) {
    rk_state *second = rk_state_copy(sim->world->state);
    investigate(failed, sim);
    if (failed->account.count == 0) {
        rk_state *first = copy_of_first(failed, &failed->first_run->items[failed->first_run->count - 1]);
        rk_text_printf(&failed->account,
                       "tick %llu or before, in a way that a third run on one thread did not repeat: ",
                       (unsigned long long)sim->now - 1);
        if (!rk_state_diff(first, "the first time", second, "the second", &failed->account)) {
            rk_text_append(&failed->account, "the hashes differ although no value does");
        }
        rk_state_destroy(first);
    }
    rk_fail(err, RK_CODE_SYNC_TEST_FAILED, failed->culprit != NULL ? rk_system_place(failed->culprit) : (rk_place){0},
            "running again from tick %llu went another way at %s; keep all that ticks change in components or "
            "resources, and run `retick check` to find what does not",
            (unsigned long long)failed->start, failed->account.items);
    rk_array_free(&failed->account);
    rk_state_destroy(second);
}

bool rk_sync_test_run(rk_sync_test test, rk_sim *sim, rk_error *err) {
    const uint64_t end = sim->now;
    const uint64_t start = end - rk_sim_oldest(sim) > test.depth ? end - test.depth : rk_sim_oldest(sim);
    const uint64_t expected = rk_sim_hash(sim);
    rk_state *const first_state = sim->world->state;
    remember(&sim->first_run, sim, start);
    // Taken out of the sim, which drops it when chaos replaces the state.
    rk_first_run first_run = sim->first_run;
    sim->first_run = (rk_first_run){0};

    go_back(sim, start);
    rk_state *replaced = test.chaos ? make_chaos(sim, end) : NULL;
    while (sim->now < end) {
        rk_sim_tick(sim);
        if (replaced != NULL) {
            remember(&sim->first_run, sim, start);
        }
    }

    const bool agrees = rk_sim_hash(sim) == expected;
    if (!agrees) {
        explain(&(failure){.first_run = &first_run, .first_state = first_state, .start = start}, sim, err);
    }
    if (replaced != NULL) {
        rk_first_run_free(&first_run, replaced);
        rk_state_destroy(replaced);
    } else {
        sim->first_run = first_run;
    }
    return agrees;
}
