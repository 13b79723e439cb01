// Instances beside the same entities from rk_spawn, and what children cost a tick. docs/prefabs.md gives the method.
#include "base/os/clock.h"
#include "ecs/prefab.h"
#include "median.h"
#include <retick/data.h>
#include <retick/query.h>
#include <retick/sim.h>
#include <rk_core_module.h>
#include <stdio.h>

enum { ROUNDS = 21, INSTANCES = 10000, MOST_PARTS = 4, TICKS = 20 };

typedef struct shape {
    const char *label;
    uint32_t part_count; ///< A root, and children of it.
    const char *name;    ///< Of every part.
} shape;

typedef struct timing {
    double made_ns, tick_ns;
} timing;

static void spawn_by_hand(rk_commands *commands, uint32_t part_count, rk_vec2 position) {
    const rk_entity root = rk_spawn(commands, RK_VALUE(rk_transform, .position = position));
    for (uint32_t i = 1; i < part_count; i++) {
        rk_spawn(commands, RK_VALUE(rk_transform), RK_VALUE(rk_parent, .entity = root, .position = {1, 0}));
    }
}

static void move_everything(rk_world *world) {
    const rk_query_desc roots = {.with = RK_TYPES(RK_TYPE(rk_transform)), .without = RK_TYPES(RK_TYPE(rk_parent))};
    for (rk_rows rows = rk_query_begin(world, &roots); rk_query_next(&rows);) {
        float *rotation = RK_WRITE_COLUMN(&rows, rk_transform, rotation);
        for (uint32_t row = 0; row < rows.count; row++) {
            rotation[row] += 0.1f;
        }
    }
}

static timing time_once(shape what, bool uses_prefab) {
    const rk_value values[] = {RK_VALUE(rk_transform), RK_VALUE(rk_parent, .entity = {0, 1}, .position = {1, 0})};
    rk_prefab_part parts[MOST_PARTS];
    for (uint32_t i = 0; i < MOST_PARTS; i++) {
        parts[i] = (rk_prefab_part){values, i == 0 ? 1 : 2, what.name};
    }
    const rk_prefab prefab = {parts, what.part_count};
    const rk_resident resident = {(const rk_resident_asset[]){{0}, {.id = 1, .value = &prefab}}, 1};
    rk_sim *sim = rk_sim_create(&(rk_sim_desc){.history.off = true}, NULL);
    rk_sim_set_resident(sim, &resident);
    rk_world *world = rk_sim_world(sim);

    const uint64_t start = rk_clock_ns();
    for (int i = 0; i < INSTANCES; i++) {
        if (uses_prefab) {
            rk_instantiate(rk_world_commands(world), (rk_prefab_ref){1}, (rk_vec2){(float)i, 0});
        } else {
            spawn_by_hand(rk_world_commands(world), what.part_count, (rk_vec2){(float)i, 0});
        }
        // In small bursts, as ticks make them.
        if (i % 100 == 99) {
            rk_world_flush(world, NULL);
        }
    }
    const uint64_t made_at = rk_clock_ns();
    for (int i = 0; i < TICKS; i++) {
        move_everything(world);
        rk_sim_tick(sim);
    }
    const timing took = {(double)(made_at - start) / INSTANCES, (double)(rk_clock_ns() - made_at) / INSTANCES / TICKS};
    rk_sim_destroy(sim);
    return took;
}

int main(void) {
    const shape shapes[] = {{"one entity", 1}, {"a root and 3 children", 4}, {"the same, all named", 4, "part"}};
    printf("%-26s %14s %10s %7s %16s\n", "For each instance", "rk_instantiate", "rk_spawn", "ratio", "a tick, turning");
    for (size_t i = 0; i < RK_COUNT(shapes); i++) {
        double ours[ROUNDS];
        double peers[ROUNDS];
        double ticks[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            const timing took = time_once(shapes[i], true);
            ours[round] = took.made_ns;
            ticks[round] = took.tick_ns;
            peers[round] = time_once(shapes[i], false).made_ns;
        }
        const double made = median(ours, ROUNDS);
        const double spawned = median(peers, ROUNDS);
        printf("  %-24s %11.0f ns %7.0f ns %7.2f %13.0f ns\n", shapes[i].label, made, spawned, made / spawned,
               median(ticks, ROUNDS));
    }
    return 0;
}
