#include "modules/particles/cloud.h"

#include <string.h>

void rk_cloud_reserve(rk_cloud *cloud, uint32_t capacity) {
    if (capacity <= cloud->capacity) {
        return;
    }
    // The extra line of cache keeps the lanes from falling on the same sets.
    const size_t room = ((size_t)capacity * 3 / 2 + 63) / 64 * 64 + 16;
    float *block = rk_alloc_aligned(64, room * RK_LANE_COUNT * sizeof(float));
    float *old = cloud->lanes[0];
    for (size_t lane = 0; lane < RK_LANE_COUNT; lane++) {
        if (cloud->count > 0) {
            memcpy(block + lane * room, cloud->lanes[lane], cloud->count * sizeof(float));
        }
        cloud->lanes[lane] = block + lane * room;
    }
    rk_free_aligned(old);
    cloud->capacity = (uint32_t)room;
}

void rk_cloud_tidy(rk_cloud *cloud) {
    if (cloud->count - cloud->alive <= cloud->count / 8) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cloud->count; i++) {
        const bool is_alive = cloud->lanes[RK_LANE_AGE][i] < 1;
        for (size_t lane = 0; lane < RK_LANE_COUNT; lane++) {
            cloud->lanes[lane][kept] = cloud->lanes[lane][i];
        }
        kept += is_alive;
    }
    cloud->count = kept;
}

void rk_cloud_free(rk_cloud *cloud) {
    rk_free_aligned(cloud->lanes[0]);
}
