#pragma once
#include "assets/manager.h"
#include <retick/data.h>

/// All the assets that a scene's ticks can read. Nothing in it changes, whatever is reloaded.
typedef struct rk_resident_set {
    rk_resident resident;
    uint64_t hash; ///< The sum of their shares.
    RK_ARRAY(const rk_loaded_asset *) held;
    rk_resident_asset *slots;
} rk_resident_set;

/// Loads every data asset, sheet and prefab in the manager's catalog, on its workers and on this thread, which may be
/// any. Reports each problem once. A broken sheet is left out. After any other error it returns false, and `set` is
/// empty. Free `set` either way.
bool rk_resident_load(rk_resident_set *set, rk_assets *assets, rk_report *report);
/// The same, but it keeps all that could be loaded.
bool rk_resident_load_what_can_be(rk_resident_set *set, rk_assets *assets, rk_report *report);
/// A hash of one asset's path and value: equal on every machine.
uint64_t rk_resident_share(const rk_loaded_asset *asset);
/// A zeroed set may be freed.
void rk_resident_free(rk_resident_set *set);
