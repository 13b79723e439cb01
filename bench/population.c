#include "population.h"

#include "base/check.h"
#include <bench_module.h>

rk_vec2 first_position(uint32_t index) {
    return (rk_vec2){(float)(index % 1000), (float)(index * 7 % 997)};
}

rk_vec2 first_drift(uint32_t index) {
    return (rk_vec2){(float)(index % 61) + 1, (float)(index % 83) - 40};
}

rk_sim *population_create(rk_sim_desc desc, uint32_t count) {
    desc.modules = (const rk_module *const[]){&bench_module, NULL};
    rk_sim *sim = rk_sim_create(&desc, NULL);
    RK_ASSERT(sim != NULL);
    const rk_value marks[GROUP_COUNT] = {[GROUP_GHOST] = RK_VALUE(Ghost),
                                         [GROUP_RESTLESS] = RK_VALUE(Restless),
                                         [GROUP_FUSE] = RK_VALUE(Fuse, .ticks_left = FUSE_TICKS)};
    for (uint32_t i = 0; i < count; i++) {
        const rk_value mark = marks[i / (count / GROUP_COUNT)];
        const rk_value values[] = {RK_VALUE(rk_transform, .position = first_position(i)),
                                   RK_VALUE(Drift, .linear = first_drift(i)), mark};
        rk_world_spawn(rk_sim_world(sim), values, mark.type != NULL ? 3 : 2, NULL);
    }
    return sim;
}

size_t population_field_bytes(uint32_t count) {
    return count * (sizeof(rk_transform) + sizeof(Drift)) + count / GROUP_COUNT * sizeof(Fuse);
}

size_t population_changing_page_bytes(uint32_t count) {
    // Everyone's position and fall, the restless ones' sideways drift, and the fuses.
    const size_t columns = GROUP_COUNT * 3 + 2;
    const size_t pages_in_a_column = (count / GROUP_COUNT + RK_DEFAULT_CHUNK_ROWS - 1) / RK_DEFAULT_CHUNK_ROWS;
    return columns * pages_in_a_column * RK_DEFAULT_CHUNK_ROWS * sizeof(float);
}
