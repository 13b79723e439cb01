#pragma once
#include "ecs/hierarchy.h"

/// The simulated tables that have one type, in the order of iteration, whether or not they are active or have it
/// disabled. A zeroed one is ready.
typedef struct rk_carriers {
    rk_tables tables;
    size_t tables_seen;
    uint64_t cache_epoch;
} rk_carriers;

void rk_carriers_match(rk_carriers *carriers, const rk_world *world, const rk_layout *layout);
