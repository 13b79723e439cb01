#pragma once
#include "ecs/carriers.h"
#include <retick/sim.h>

/// Finds the stack of flow states. It holds no state of its own.
typedef struct rk_flow {
    const rk_layout *layout;
    rk_carriers carriers;
    rk_entities to_toggle;
} rk_flow;

/// Makes the top state active, and the others inactive.
void rk_flow_settle(rk_sim *sim);
void rk_flow_free(rk_flow *flow);
