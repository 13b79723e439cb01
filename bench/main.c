// Bounce's systems in the engine beside hand-written loops. docs/performance.md gives the method.
#include "base/os/clock.h"
#include "base/os/cpu.h"
#include "by_hand.h"
#include "heap_watch.h"
#include "median.h"
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 21, ROLLBACK_TICKS = 52, HISTORY_TICKS = RK_DEFAULT_TICK_RATE / 2, CHECKPOINT_INTERVAL = 8 };
/// More than a frame at 60 Hz, and odd, so that rollbacks start from every phase of the checkpoints.
enum { TICKS_BETWEEN_ROLLBACKS = 9 };

/// One side of a comparison: the engine if `sim` is set, and otherwise the peer.
typedef struct contestant {
    rk_sim *sim;
    by_hand *peer;
} contestant;

/// Does something `repeats` times, and returns the nanoseconds that count.
typedef uint64_t trial(contestant who, uint32_t repeats);

static uint64_t time_ticks(contestant who, uint32_t repeats) {
    const uint64_t start = rk_clock_ns();
    for (uint32_t i = 0; i < repeats; i++) {
        if (who.sim != NULL) {
            rk_sim_tick(who.sim);
        } else {
            by_hand_tick(who.peer);
        }
    }
    return rk_clock_ns() - start;
}

static void tick_with_history(contestant who, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        if (who.sim != NULL) {
            rk_sim_tick(who.sim);
        } else {
            by_hand_save_and_tick(who.peer);
        }
    }
}

static uint64_t time_rollbacks(contestant who, uint32_t repeats) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < repeats; i++) {
        tick_with_history(who, TICKS_BETWEEN_ROLLBACKS);
        const uint64_t start = rk_clock_ns();
        if (who.sim == NULL) {
            by_hand_restore(who.peer, ROLLBACK_TICKS);
        } else if (!rk_sim_rollback(who.sim, rk_sim_now(who.sim) - ROLLBACK_TICKS, NULL)) {
            abort();
        }
        tick_with_history(who, ROLLBACK_TICKS);
        total += rk_clock_ns() - start;
    }
    return total;
}

/// The two take turns, so that whatever else the machine does slows both alike.
static void compare(const char *label, trial *run, uint32_t repeats, contestant engine, contestant peer) {
    double engine_us[ROUNDS];
    double peer_us[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        engine_us[round] = (double)run(engine, repeats) / 1000 / repeats;
        peer_us[round] = (double)run(peer, repeats) / 1000 / repeats;
    }
    const double ours = median(engine_us, ROUNDS);
    const double theirs = median(peer_us, ROUNDS);
    printf("  %-44s %10.1f us %10.1f us %7.2f\n", label, ours, theirs, ours / theirs);
    (void)fflush(stdout);
}

static void report_memory(const char *label, size_t used, size_t allowed) {
    printf("  %-44s %10.2f MB %10.2f MB %7.2f\n", label, (double)used / 1e6, (double)allowed / 1e6,
           (double)used / (double)allowed);
}

static rk_sim *create_warm(rk_sim_desc desc, uint32_t count, size_t *bytes) {
    const size_t before = heap_bytes_in_use();
    rk_sim *sim = population_create(desc, count);
    time_ticks((contestant){.sim = sim}, 2 * HISTORY_TICKS);
    *bytes = heap_bytes_in_use() - before;
    return sim;
}

static size_t bytes_of_an_empty_sim(void) {
    size_t bytes = 0;
    rk_sim_destroy(create_warm((rk_sim_desc){.thread_count = 1}, 0, &bytes));
    return bytes;
}

static bool measure(uint32_t count) {
    printf("\n%u entities %*s %13s %7s\n", count, 50 - snprintf(NULL, 0, "%u", count), "Retick", "peer", "ratio");
    const uint32_t ticks = count < 1000000 ? 51200000 / count : 64;
    size_t with_history = 0;
    size_t without_history = 0;
    const contestant engine = {.sim = create_warm((rk_sim_desc){.thread_count = 1}, count, &with_history)};
    const contestant peer = {.peer = by_hand_create(count, ROLLBACK_TICKS + 1)};
    const contestant bare = {
        .sim = create_warm((rk_sim_desc){.thread_count = 1, .history.off = true}, count, &without_history)};

    const uint64_t allocations_before = heap_allocation_count();
    time_ticks(engine, ticks);
    const uint64_t allocations = heap_allocation_count() - allocations_before;

    compare("tick, history on / AVX2 loops", time_ticks, ticks, engine, peer);
    compare("tick, history off / AVX2 loops", time_ticks, ticks, bare, peer);
    rk_sim_destroy(bare.sim);
    tick_with_history(peer, ROLLBACK_TICKS + 1);
    compare("52-tick rollback / loops and a copy a tick", time_rollbacks, count < 1000000 ? CHECKPOINT_INTERVAL : 1,
            engine, peer);
    const contestant threaded = {.sim = population_create((rk_sim_desc){0}, count)};
    time_ticks(threaded, 2 * HISTORY_TICKS);
    compare("tick on every core / on one", time_ticks, ticks, threaded, engine);
    rk_sim_destroy(threaded.sim);

    const size_t twice_the_fields = 2 * population_field_bytes(count);
    const size_t checkpoints = HISTORY_TICKS / CHECKPOINT_INTERVAL + 1;
    const size_t empty = bytes_of_an_empty_sim();
    report_memory("memory, history off / twice the fields", without_history - empty, twice_the_fields);
    report_memory("history on / that plus the changed pages", with_history - empty,
                  twice_the_fields + checkpoints * population_changing_page_bytes(count));
    printf("  allocations in %u steady ticks: %llu\n", ticks, (unsigned long long)allocations);

    const bool agrees = by_hand_agrees_with(peer.peer, engine.sim);
    printf("  the peer and the engine end with %s bits\n", agrees ? "the same" : "DIFFERENT");
    by_hand_destroy(peer.peer);
    rk_sim_destroy(engine.sim);
    return agrees;
}

int main(int argument_count, char **arguments) {
    if (!rk_cpu_has_avx2()) {
        (void)fputs("The benchmark's peer needs a processor with AVX2.\n", stderr);
        return 1;
    }
    printf("Bounce's systems, on one thread unless a row says otherwise. Cores: %u.\n", rk_cpu_count());
    printf("Memory is what entities add to an empty sim's %zu KB.\n", bytes_of_an_empty_sim() / 1000);
    const uint32_t most = argument_count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 1000000;
    bool agrees = true;
    for (uint32_t count = 10000; count <= most && count <= 1000000; count *= 10) {
        agrees &= measure(count);
    }
    return agrees ? 0 : 1;
}
