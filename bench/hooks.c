// What behaviours and events cost in whole ticks, with history on. docs/performance.md gives the method.
#include "base/memory.h"
#include "base/os/clock.h"
#include "median.h"
#include "thinkers.h"
#include <retick/sim.h>
#include <stdio.h>
#include <stdlib.h>
#include <thinkers_module.h>

enum { ROUNDS = 21, BEHAVIOURS = 1000, CALLS_PER_ROUND = 1000000 };

typedef struct bare_object {
    void (*tick)(struct bare_object *self);
    uint32_t ticks;
} bare_object;

/// One thing to time. It is the bare loop if it has no sim.
typedef struct trial {
    rk_sim *sim;
    uint32_t calls_per_tick;
    double ns_per_call[ROUNDS];
} trial;

static void count_bare(bare_object *self) {
    self->ticks++;
}

__attribute__((noinline)) static void tick_bare(bare_object *objects) {
    for (size_t i = 0; i < BEHAVIOURS; i++) {
        objects[i].tick(&objects[i]);
    }
}

static trial with_entities(uint32_t count, const rk_value *values, size_t value_count) {
    const rk_sim_desc desc = {.modules = (const rk_module *const[]){&thinkers_module, NULL}, .thread_count = 1};
    rk_sim *sim = rk_sim_create(&desc, NULL);
    for (uint32_t i = 0; i < count; i++) {
        rk_world_spawn(rk_sim_world(sim), values, value_count, NULL);
    }
    return (trial){.sim = sim, .calls_per_tick = count};
}

// Each pokes another, far from it and from its neighbour's target.
static trial with_events(uint32_t count) {
    const trial made = with_entities(count, (const rk_value[]){RK_VALUE(Poker), RK_VALUE(Poked)}, 2);
    for (uint32_t i = 0; i < count; i++) {
        const rk_entity target = {i * 7919 % count, 1};
        rk_world_set(rk_sim_world(made.sim), (rk_entity){i, 1}, RK_VALUE(Poker, .target = target), NULL);
    }
    return made;
}

static double time_a_round(const trial *timed, bare_object *objects) {
    const uint64_t start = rk_clock_ns();
    for (uint32_t calls = 0; calls < CALLS_PER_ROUND; calls += timed->calls_per_tick) {
        if (timed->sim != NULL) {
            rk_sim_tick(timed->sim);
        } else {
            tick_bare(objects);
        }
    }
    return (double)(rk_clock_ns() - start) / CALLS_PER_ROUND;
}

/// Each of these types is one count, which must have gone up in every tick.
static bool has_counted(const trial *timed, const rk_type *type) {
    uint32_t count = 0;
    return rk_world_get(rk_sim_world(timed->sim), (rk_entity){1, 1}, type, &count) && count == rk_sim_now(timed->sim);
}

static void print_row(const char *label, trial *timed, trial *peer) {
    const double ns = median(timed->ns_per_call, ROUNDS);
    const double peers_ns = median(peer->ns_per_call, ROUNDS);
    printf("  %-58s %7.2f ns %7.2f ns %7.2f\n", label, ns, peers_ns, ns / peers_ns);
}

int main(void) {
    enum { BARE, TRIVIAL, WITH_VIEW, FEW_EVENTS, MANY_EVENTS, TRIALS };
    bare_object *objects = RK_NEW(bare_object, BEHAVIOURS);
    for (size_t i = 0; i < BEHAVIOURS; i++) {
        objects[i].tick = count_bare;
    }
    trial trials[TRIALS] = {
        [BARE] = {.calls_per_tick = BEHAVIOURS},
        [TRIVIAL] = with_entities(BEHAVIOURS, &RK_VALUE(Counter), 1),
        [WITH_VIEW] = with_entities(BEHAVIOURS, (const rk_value[]){RK_VALUE(Mover), RK_VALUE(rk_transform)}, 2),
        [FEW_EVENTS] = with_events(100),
        [MANY_EVENTS] = with_events(10000),
    };
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < TRIALS; i++) {
            trials[i].ns_per_call[round] = time_a_round(&trials[i], objects);
        }
    }
    const bool is_sound =
        has_counted(&trials[TRIVIAL], RK_TYPE(Counter)) && has_counted(&trials[WITH_VIEW], RK_TYPE(Mover)) &&
        has_counted(&trials[FEW_EVENTS], RK_TYPE(Poked)) && has_counted(&trials[MANY_EVENTS], RK_TYPE(Poked));
    printf("\n%-60s %10s %10s %7s\n", "For each call, in whole ticks", "Retick", "peer", "ratio");
    print_row("1,000 trivial behaviours / a loop over function pointers", &trials[TRIVIAL], &trials[BARE]);
    print_row("1,000 that move their transform / that loop", &trials[WITH_VIEW], &trials[BARE]);
    print_row("an event among 10,000 / among 100", &trials[MANY_EVENTS], &trials[FEW_EVENTS]);
    for (size_t i = 0; i < TRIALS; i++) {
        rk_sim_destroy(trials[i].sim);
    }
    free(objects);
    if (!is_sound) {
        (void)fputs("a hook was not called once in each tick\n", stderr);
    }
    return is_sound ? 0 : 1;
}
