#include "host/crash/watchdog.h"

#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/fault.h"
#include "base/os/this_process.h"

enum { NAP_NS = 100000000 };

struct rk_watchdog {
    const rk_pulse *pulse;
    uint64_t limit_ns;
    rk_semaphore *started, *stop;
    rk_thread *thread;
};

static void keep_watch(void *argument) {
    rk_watchdog *shared = argument;
    // A script that writes over the game's heap must be the first to fault. So this thread reads only its own stack,
    // and a semaphore from its own part of the heap.
    shared->stop = rk_semaphore_create();
    const rk_watchdog copy = *shared;
    const rk_watchdog *watchdog = &copy;
    rk_semaphore_post(copy.started);
    uint64_t beats = 0;
    uint64_t work_at_beat = 0;
    // It adds up its naps rather than read the clock, so a process that was stopped or suspended has lost only one.
    uint64_t waited = 0;
    while (!rk_semaphore_wait_until(watchdog->stop, rk_clock_ns() + NAP_NS)) {
        const rk_pulse_side side = atomic_load(&watchdog->pulse->side);
        const uint64_t latest = atomic_load(&watchdog->pulse->beats);
        if (side == RK_PULSE_IDLE || latest != beats) {
            beats = latest;
            work_at_beat = rk_this_process_work_ns();
            waited = 0;
            continue;
        }
        waited += NAP_NS;
        // Frame-side code may wait for a file or a person. Only if it is busy meanwhile is it stuck.
        if (waited >= watchdog->limit_ns &&
            (side == RK_PULSE_TICK || rk_this_process_work_ns() - work_at_beat >= waited / 8)) {
            rk_trap_spring();
            waited = 0;
        }
    }
}

rk_watchdog *rk_watchdog_start(const rk_pulse *pulse, double seconds) {
    if (seconds <= 0) {
        return NULL;
    }
    rk_watchdog *watchdog = RK_NEW(rk_watchdog, 1);
    *watchdog = (rk_watchdog){.pulse = pulse, .limit_ns = (uint64_t)(seconds * 1e9), .started = rk_semaphore_create()};
    watchdog->thread = rk_thread_start("retick-watchdog", keep_watch, watchdog);
    if (watchdog->thread == NULL) {
        rk_watchdog_stop(watchdog);
        return NULL;
    }
    rk_semaphore_wait(watchdog->started);
    return watchdog;
}

void rk_watchdog_stop(rk_watchdog *watchdog) {
    if (watchdog == NULL) {
        return;
    }
    if (watchdog->thread != NULL) {
        rk_semaphore_post(watchdog->stop);
        rk_thread_join(watchdog->thread);
        rk_semaphore_destroy(watchdog->stop);
    }
    rk_semaphore_destroy(watchdog->started);
    free(watchdog);
}
