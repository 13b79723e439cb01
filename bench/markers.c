// What markers, events and dropped log messages cost, beside reading the clock. docs/profiler.md gives the method.
#include "base/os/clock.h"
#include "heap_watch.h"
#include "runtime/events.h"
#include "runtime/log.h"
#include "runtime/profiler.h"
#include <stdio.h>

enum { ROUNDS = 21, FRAMES = 2000, STEPS = 12, TICKS = 9, SPANS_PER_TICK = 10 };
enum { CALLS_PER_FRAME = STEPS + TICKS * SPANS_PER_TICK };

RK_EVENT(ping, { uint64_t amount; });

typedef struct subjects {
    rk_profiler *on, *off;
    rk_marker markers[STEPS + SPANS_PER_TICK];
    rk_events *events;
    rk_logger *logger;
    uint64_t total;
} subjects;

static void read_clock(subjects *all) {
    for (int i = 0; i < CALLS_PER_FRAME; i++) {
        const uint64_t start = rk_clock_ns();
        all->total += rk_clock_ns() - start;
    }
}

static void mark(const subjects *all, rk_profiler *profiler) {
    for (int i = 0; i < CALLS_PER_FRAME; i++) {
        const rk_marker marker = all->markers[i < STEPS ? i : STEPS + i % SPANS_PER_TICK];
        rk_profiler_end(profiler, rk_profiler_begin(profiler, marker));
    }
    rk_profiler_end_frame(profiler);
}

static void mark_while_on(subjects *all) {
    mark(all, all->on);
}

static void mark_while_off(subjects *all) {
    mark(all, all->off);
}

static void add_ping(void *user, const ping *event, rk_delivery *delivery) {
    (void)delivery;
    ((subjects *)user)->total += event->amount;
}

static void publish(subjects *all) {
    for (int i = 0; i < CALLS_PER_FRAME; i++) {
        RK_PUBLISH(all->events, ping, &(ping){1});
    }
}

static void queue(subjects *all) {
    for (int i = 0; i < CALLS_PER_FRAME; i++) {
        RK_QUEUE(all->events, ping, &(ping){1});
    }
    rk_events_deliver(all->events);
}

static void log_in_vain(subjects *all) {
    for (int i = 0; i < CALLS_PER_FRAME; i++) {
        RK_LOG(all->logger, RK_LOG_DEBUG, "bench", "%d", i);
    }
}

int main(void) {
    subjects all = {.on = rk_profiler_create(&(rk_profiler_desc){.enabled = true}),
                    .off = rk_profiler_create(&(rk_profiler_desc){0}),
                    .events = rk_events_create(),
                    .logger = rk_logger_create()};
    for (size_t i = 0; i < RK_COUNT(all.markers); i++) {
        all.markers[i] = rk_profiler_marker(all.on, (const char[]){(char)('a' + i), '\0'});
    }
    RK_SUBSCRIBE(all.events, ping, add_ping, .user = &all);
    struct {
        const char *label;
        void (*run_frame)(subjects *all);
        uint64_t least_ns, allocations;
    } trials[] = {{"reading the clock twice", read_clock}, {"a marker, on", mark_while_on},
                  {"a marker, off", mark_while_off},       {"publishing to one handler", publish},
                  {"queueing and delivering", queue},      {"a filtered log message", log_in_vain}};
    // The first round warms up.
    for (int round = 0; round <= ROUNDS; round++) {
        for (size_t i = 0; i < RK_COUNT(trials); i++) {
            const uint64_t allocations = heap_allocation_count();
            const uint64_t start = rk_clock_ns();
            for (int frame = 0; frame < FRAMES; frame++) {
                trials[i].run_frame(&all);
            }
            const uint64_t taken = rk_clock_ns() - start;
            trials[i].least_ns = round == 0 || taken < trials[i].least_ns ? taken : trials[i].least_ns;
            trials[i].allocations += round > 0 ? heap_allocation_count() - allocations : 0;
        }
    }
    printf("\n%d calls a frame %18s %9s %16s %12s\n", CALLS_PER_FRAME, "ns each", "to clock", "of a 60 Hz frame",
           "allocations");
    for (size_t i = 0; i < RK_COUNT(trials); i++) {
        const double frame_ns = (double)trials[i].least_ns / FRAMES;
        printf("  %-26s %8.1f %9.2f %15.3f%% %12llu\n", trials[i].label, frame_ns / CALLS_PER_FRAME,
               (double)trials[i].least_ns / (double)trials[0].least_ns, frame_ns * 60 / 1e7,
               (unsigned long long)trials[i].allocations);
    }
    rk_logger_destroy(all.logger);
    rk_events_destroy(all.events);
    rk_profiler_destroy(all.off);
    rk_profiler_destroy(all.on);
    return 0;
}
