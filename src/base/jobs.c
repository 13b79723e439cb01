#include "base/jobs.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/cpu.h"
#include "base/os/thread.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_LINE 64
/// Long enough to bridge the gap between two loops of one tick, and about what a sleep and a wake-up cost.
#define SPIN_NS 50000
/// Threads wake each other as a tree, so that the caller pays for only this many system calls.
#define WAKE_FAN_OUT 4

/// One thread's share. The caller's is the first.
typedef struct lane {
    /// The items that nobody has taken: the first in the low half, the end in the high half.
    _Alignas(CACHE_LINE) _Atomic uint64_t range;
    /// Whoever clears this on the sleeper's behalf posts to `alarm`.
    atomic_bool asleep;
    uint32_t index;
    rk_semaphore *alarm;
    rk_thread *thread;
    rk_jobs *jobs;
} lane;

struct rk_jobs {
    lane *lanes;
    uint32_t thread_count;
    bool started, crowded;
    // A thread reads these two only after it has taken an item, and the run cannot end before that item does.
    rk_job *job;
    void *context;
    _Atomic uint32_t run_number;
    _Atomic uint32_t busy_lanes;
    atomic_bool stopping;
    _Alignas(CACHE_LINE) _Atomic uint32_t unfinished;
};

typedef bool wait_condition(const rk_jobs *jobs, uint32_t run_number);

static bool another_run_began(const rk_jobs *jobs, uint32_t run_number) {
    return atomic_load(&jobs->run_number) != run_number;
}

static bool run_finished(const rk_jobs *jobs, uint32_t run_number) {
    (void)run_number;
    return atomic_load(&jobs->unfinished) == 0;
}

static void wake(lane *sleeper) {
    if (atomic_load(&sleeper->asleep) && atomic_exchange(&sleeper->asleep, false)) {
        rk_semaphore_post(sleeper->alarm);
    }
}

static void spin_until(const rk_jobs *jobs, wait_condition *is_met, uint32_t run_number) {
    uint64_t deadline = 0;
    for (uint32_t turn = 1; !is_met(jobs, run_number); turn++) {
        // With more threads than cores, the thread that we wait for may need this very core.
        if (jobs->crowded) {
            rk_thread_yield();
        } else {
            rk_thread_pause();
        }
        if (jobs->crowded || turn % 32 == 0) {
            const uint64_t now = rk_clock_ns();
            deadline = deadline ? deadline : now + SPIN_NS;
            if (now >= deadline) {
                return;
            }
        }
    }
}

static void sleep_until(lane *self, wait_condition *is_met, uint32_t run_number) {
    while (!is_met(self->jobs, run_number)) {
        atomic_store(&self->asleep, true);
        // A waker that came before the flag was up has left nothing but the condition.
        if (!is_met(self->jobs, run_number) || !atomic_exchange(&self->asleep, false)) {
            rk_semaphore_wait(self->alarm);
        }
    }
}

/// Owners take from the front and thieves from the back, so most items stay on one core from run to run.
static bool take_item(lane *from, bool as_owner, uint32_t *item) {
    uint64_t range = atomic_load_explicit(&from->range, memory_order_relaxed);
    while ((uint32_t)range < (uint32_t)(range >> 32)) {
        const uint64_t rest = as_owner ? range + 1 : range - ((uint64_t)1 << 32);
        if (atomic_compare_exchange_weak(&from->range, &range, rest)) {
            *item = as_owner ? (uint32_t)range : (uint32_t)(rest >> 32);
            return true;
        }
    }
    return false;
}

static void work(lane *self, uint32_t busy_lanes) {
    rk_jobs *jobs = self->jobs;
    const uint32_t first_child = self->index * WAKE_FAN_OUT + 1;
    for (uint32_t child = first_child; child < first_child + WAKE_FAN_OUT && child < busy_lanes; child++) {
        if (atomic_load(&jobs->unfinished) > 0) {
            wake(&jobs->lanes[child]);
        }
    }
    uint32_t finished = 0;
    for (uint32_t step = 0; step < busy_lanes; step++) {
        lane *from = &jobs->lanes[(self->index + step) % busy_lanes];
        for (uint32_t item = 0; take_item(from, step == 0, &item); finished++) {
            jobs->job(jobs->context, item, self->index);
        }
    }
    if (finished > 0 && atomic_fetch_sub(&jobs->unfinished, finished) == finished) {
        wake(&jobs->lanes[0]);
    }
}

static void run_worker(void *argument) {
    lane *self = argument;
    rk_jobs *jobs = self->jobs;
    rk_fpu_enter();
    for (;;) {
        const uint32_t run_number = atomic_load(&jobs->run_number);
        if (atomic_load(&jobs->stopping)) {
            return;
        }
        const uint32_t busy_lanes = atomic_load(&jobs->busy_lanes);
        if (self->index < busy_lanes) {
            work(self, busy_lanes);
            spin_until(jobs, another_run_began, run_number);
        }
        sleep_until(self, another_run_began, run_number);
    }
}

static void start_workers(rk_jobs *jobs) {
    jobs->started = true;
    jobs->crowded = jobs->thread_count > rk_cpu_count();
    for (uint32_t i = 1; i < jobs->thread_count; i++) {
        jobs->lanes[i].thread = rk_thread_start("retick-worker", run_worker, &jobs->lanes[i]);
        if (!jobs->lanes[i].thread) {
            return;
        }
    }
}

rk_jobs *rk_jobs_create(uint32_t thread_count) {
    RK_ASSERT(thread_count >= 1 && thread_count <= RK_MAX_THREADS);
    rk_jobs *jobs = memset(rk_alloc_aligned(CACHE_LINE, sizeof *jobs), 0, sizeof *jobs);
    jobs->thread_count = thread_count;
    jobs->lanes = rk_alloc_aligned(CACHE_LINE, thread_count * sizeof(lane));
    for (uint32_t i = 0; i < thread_count; i++) {
        jobs->lanes[i] = (lane){.index = i, .alarm = rk_semaphore_create(), .jobs = jobs};
    }
    return jobs;
}

void rk_jobs_destroy(rk_jobs *jobs) {
    if (!jobs) {
        return;
    }
    atomic_store(&jobs->stopping, true);
    atomic_fetch_add(&jobs->run_number, 1);
    for (uint32_t i = 1; i < jobs->thread_count && jobs->lanes[i].thread; i++) {
        wake(&jobs->lanes[i]);
        rk_thread_join(jobs->lanes[i].thread);
    }
    for (uint32_t i = 0; i < jobs->thread_count; i++) {
        rk_semaphore_destroy(jobs->lanes[i].alarm);
    }
    rk_free_aligned(jobs->lanes);
    rk_free_aligned(jobs);
}

uint32_t rk_jobs_thread_count(const rk_jobs *jobs) {
    return jobs->thread_count;
}

void rk_jobs_run(rk_jobs *jobs, rk_job *job, void *context, uint32_t item_count) {
    const uint32_t busy_lanes = item_count < jobs->thread_count ? item_count : jobs->thread_count;
    if (busy_lanes <= 1) {
        for (uint32_t item = 0; item < item_count; item++) {
            job(context, item, 0);
        }
        return;
    }
    if (!jobs->started) {
        start_workers(jobs);
    }
    jobs->job = job;
    jobs->context = context;
    atomic_store_explicit(&jobs->unfinished, item_count, memory_order_relaxed);
    atomic_store_explicit(&jobs->busy_lanes, busy_lanes, memory_order_relaxed);
    for (uint64_t i = 0; i < busy_lanes; i++) {
        const uint64_t begin = i * item_count / busy_lanes;
        const uint64_t end = (i + 1) * item_count / busy_lanes;
        atomic_store_explicit(&jobs->lanes[i].range, end << 32 | begin, memory_order_release);
    }
    atomic_fetch_add(&jobs->run_number, 1);

    work(&jobs->lanes[0], busy_lanes);
    spin_until(jobs, run_finished, 0);
    sleep_until(&jobs->lanes[0], run_finished, 0);
}
