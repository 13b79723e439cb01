#include "base/hash.h"
#include "base/jobs.h"
#include "base/os/clock.h"
#include "base/os/cpu.h"
#include "support.h"
#include <fenv.h>
#include <stdatomic.h>

#define MOST_ITEMS 70

/// Plain counters, so that TSan sees any run that is not ordered against the next.
typedef struct tally {
    uint32_t by_item[MOST_ITEMS];
    uint32_t by_thread[RK_MAX_THREADS];
} tally;

static void count_item(void *context, uint32_t item, uint32_t thread) {
    tally *counts = context;
    counts->by_item[item]++;
    counts->by_thread[thread]++;
}

static void check_many_runs(uint32_t thread_count) {
    rk_jobs *jobs = rk_jobs_create(thread_count);
    for (uint64_t run = 0; run < 2000; run++) {
        const uint32_t item_count = (uint32_t)(rk_hash_combine(thread_count, run) % MOST_ITEMS);
        tally counts = {0};
        rk_jobs_run(jobs, count_item, &counts, item_count);
        for (uint32_t item = 0; item < MOST_ITEMS; item++) {
            assert_int_equal(counts.by_item[item], item < item_count);
        }
        uint32_t total = 0;
        for (uint32_t thread = 0; thread < thread_count; thread++) {
            total += counts.by_thread[thread];
        }
        assert_int_equal(total, item_count);
        // Some runs find the workers spinning, and some find them falling asleep.
        if (run % 16 == 0) {
            rk_sleep_ns(run * 50);
        }
    }
    rk_jobs_destroy(jobs);
}

static void every_item_runs_once_whatever_the_thread_count(void **state) {
    (void)state;
    check_many_runs(1);
    check_many_runs(2);
    check_many_runs(3);
    check_many_runs(16);
}

typedef struct meeting {
    _Atomic uint32_t arrived, gave_up, rounding_wrongly;
    uint32_t expected;
} meeting;

static void wait_for(meeting *all) {
    const uint64_t deadline = rk_clock_ns() + UINT64_C(60000000000);
    while (all->arrived < all->expected && rk_clock_ns() < deadline) {
        rk_sleep_ns(100000);
    }
    all->gave_up += all->arrived < all->expected;
}

static void meet(void *context, uint32_t item, uint32_t thread) {
    (void)item;
    meeting *all = context;
    const volatile float one = 1.0f;
    all->rounding_wrongly += thread > 0 && one + 1e-10f != 1.0f;
    all->arrived++;
    wait_for(all);
}

static void sleeping_workers_all_wake_and_round_to_nearest(void **state) {
    (void)state;
    rk_jobs *jobs = rk_jobs_create(23);
    // A new thread inherits its creator's modes.
    fesetround(FE_UPWARD);
    meeting first = {.expected = 23};
    rk_jobs_run(jobs, meet, &first, 23);
    fesetround(FE_TONEAREST);
    rk_sleep_ns(20000000);
    meeting second = {.expected = 23};
    rk_jobs_run(jobs, meet, &second, 23);
    rk_jobs_destroy(jobs);
    assert_int_equal(first.gave_up + second.gave_up, 0);
    assert_int_equal(first.rounding_wrongly, 0);
}

static void block_the_first_item(void *context, uint32_t item, uint32_t thread) {
    (void)thread;
    meeting *others = context;
    if (item == 0) {
        wait_for(others);
    } else {
        others->arrived++;
    }
}

static void the_items_of_a_busy_thread_are_stolen(void **state) {
    (void)state;
    rk_jobs *jobs = rk_jobs_create(2);
    meeting others = {.expected = 49};
    rk_jobs_run(jobs, block_the_first_item, &others, 50);
    rk_jobs_destroy(jobs);
    assert_int_equal(others.gave_up, 0);
}

static void tick_modes_hold_until_they_are_left(void **state) {
    (void)state;
    const volatile float one = 1.0f;
    fesetround(FE_UPWARD);
    const rk_fpu_modes found = rk_fpu_enter();
    const volatile float inside = one + 1e-10f;
    rk_fpu_leave(found);
    const volatile float outside = one + 1e-10f;
    fesetround(FE_TONEAREST);
    assert_true(inside == 1.0f);
    assert_true(outside > 1.0f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_runs_once_whatever_the_thread_count),
        cmocka_unit_test(sleeping_workers_all_wake_and_round_to_nearest),
        cmocka_unit_test(the_items_of_a_busy_thread_are_stolen),
        cmocka_unit_test(tick_modes_hold_until_they_are_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
