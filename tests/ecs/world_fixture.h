#pragma once
#include "support.h"

#include "ecs/codes.h"
#include "things.h"
#include <retick/query.h>
#include <retick/sim.h>
#include <things_module.h>

#define SPAWN(world, ...)                                                                                              \
    rk_world_spawn((world), (const rk_value[]){__VA_ARGS__}, RK_COUNT(((const rk_value[]){__VA_ARGS__})), NULL)

/// `*state` is a sim with the types of things.h and no systems.
static inline int create_sim(void **state) {
    const rk_module *const modules[] = {&things_module, NULL};
    *state = rk_sim_create(&(rk_sim_desc){.modules = modules, .chunk_rows = 256, .thread_count = 1}, NULL);
    return *state == NULL;
}

static inline int destroy_sim(void **state) {
    rk_sim_destroy(*state);
    return 0;
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, create_sim, destroy_sim)

static inline int32_t health_of(const rk_world *world, rk_entity entity) {
    Health health;
    assert_true(rk_world_get(world, entity, RK_TYPE(Health), &health));
    return health.left;
}

static inline uint32_t count_matches(rk_world *world, rk_query_desc desc) {
    uint32_t count = 0;
    for (rk_rows rows = rk_query_begin(world, &desc); rk_query_next(&rows);) {
        count += rows.count;
    }
    return count;
}
