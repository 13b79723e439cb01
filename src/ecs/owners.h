#pragma once
#include "ecs/carriers.h"

/// Finds the entities that have an `rk_owner`. It holds no state of its own.
typedef struct rk_owners {
    const rk_layout *layout; ///< NULL in a world without the core module.
    rk_carriers carriers;
    rk_entities unowned;
} rk_owners;

/// Despawns the simulated entities whose owner is gone. True if there were any: they may have owned others.
bool rk_owners_step(rk_world *world);
void rk_owners_free(rk_owners *owners);
