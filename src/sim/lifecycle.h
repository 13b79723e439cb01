#pragma once
#include "sim/hooks.h"

// The added, enabled, disabled and removed hooks. What a behaviour has been told is in its entity's badges, so a table
// shows at a glance whether any of its entities is owed a call, and a rollback restores that like everything else.

/// A behaviour that has such hooks.
typedef struct rk_lifecycle {
    const rk_layout *behaviour;
    int32_t order;     ///< The lowest of those hooks'.
    bool minds_waking; ///< It has an enabled or a disabled hook.
    rk_tables owed;    ///< The tables whose entities are owed a call.
} rk_lifecycle;

typedef struct rk_lifecycles {
    RK_ARRAY(rk_lifecycle) all; ///< By order, then by name.
    size_t tables_seen;
    uint64_t cache_epoch;
    rk_entities owed;
} rk_lifecycles;

/// Call once the hooks are bound.
void rk_lifecycles_list(rk_sim *sim);
void rk_lifecycles_free(rk_lifecycles *lifecycles);
/// Returns NULL for a behaviour without such hooks.
rk_lifecycle *rk_lifecycle_of(const rk_lifecycles *lifecycles, const rk_layout *behaviour);

/// If `hooks.is_unsettled`: wakes the top of the flow, and makes the calls that are owed.
void rk_lifecycle_settle(rk_sim *sim);
