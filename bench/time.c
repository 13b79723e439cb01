// Clocks, paces, tweens and staggering, each beside the same world without them. docs/time.md gives the figures.
#include "base/os/clock.h"
#include "median.h"
#include "movers.h"
#include <movers_module.h>
#include <retick/sim.h>
#include <rk_core_module.h>
#include <stdio.h>

enum { ROUNDS = 21, TICKS = 512, MOVERS = 10000, FEW = 1000 };
#define LONG_TIME 1000.0f

typedef struct crowd {
    rk_value extras[2]; ///< On every mover. Their types may be NULL.
    bool few_are_slowed, few_are_tweened;
} crowd;

static rk_sim *create(crowd desc) {
    rk_sim *sim = rk_sim_create(
        &(rk_sim_desc){.modules = (const rk_module *const[]){&movers_module, NULL}, .thread_count = 1}, NULL);
    rk_world *world = rk_sim_world(sim);
    const rk_value values[] = {RK_VALUE(rk_transform), RK_VALUE(Mover), desc.extras[0], desc.extras[1]};
    const size_t count = 2u + (desc.extras[0].type != NULL) + (desc.extras[1].type != NULL);
    for (uint32_t i = 0; i < MOVERS; i++) {
        const rk_entity entity = rk_world_spawn(world, values, count, NULL);
        if (desc.few_are_slowed && i < FEW) {
            rk_world_add(world, entity, RK_VALUE(rk_pace, .slow.left = LONG_TIME, .scale = 0.5f), NULL);
        }
        if (desc.few_are_tweened && i < FEW) {
            const rk_value tween = RK_VALUE(rk_tween, .target = entity, .field = {"rk_transform.scale"}, .to = {2, 2},
                                            .seconds = LONG_TIME);
            rk_world_spawn(world, &tween, 1, NULL);
        }
    }
    return sim;
}

static double time_a_tick(rk_sim *sim) {
    const uint64_t start = rk_clock_ns();
    for (int i = 0; i < TICKS; i++) {
        rk_sim_tick(sim);
    }
    return (double)(rk_clock_ns() - start) / 1000 / TICKS;
}

/// The two take turns, so that whatever else the machine does slows both alike.
static void compare(const char *label, crowd with, crowd without) {
    rk_sim *const sims[] = {create(with), create(without)};
    double microseconds[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        microseconds[0][round] = time_a_tick(sims[0]);
        microseconds[1][round] = time_a_tick(sims[1]);
    }
    const double ours = median(microseconds[0], ROUNDS);
    const double theirs = median(microseconds[1], ROUNDS);
    printf("  %-52s %8.1f us %8.1f us %7.2f\n", label, ours, theirs, ours / theirs);
    rk_sim_destroy(sims[0]);
    rk_sim_destroy(sims[1]);
}

int main(void) {
    const crowd plain = {0};
    const crowd counted = {{RK_VALUE(Counted, .left = LONG_TIME)}};
    printf("\nA tick of %d moving entities, with history, on one thread %15s %11s %7s\n", MOVERS, "", "peer", "ratio");
    compare("running cooldowns / a float that a system counts", (crowd){{RK_VALUE(Cooled, .reload.left = LONG_TIME)}},
            counted);
    compare("ready cooldowns / the same", (crowd){{RK_VALUE(Cooled)}}, counted);
    compare("stopwatches / the same", (crowd){{RK_VALUE(Watched)}}, counted);
    compare("1,000 of them slowed one by one / none", (crowd){.few_are_slowed = true}, plain);
    compare("1,000 of them tweened / none", (crowd){.few_are_tweened = true}, plain);
    compare("steering staggered over 8 ticks / all in every 8th", (crowd){{RK_VALUE(Turning), RK_VALUE(InTurn)}},
            (crowd){{RK_VALUE(Turning), RK_VALUE(Together)}});
    return 0;
}
