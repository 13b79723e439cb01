#pragma once
#include "ecs/hierarchy.h"

/// The simulated tables that have one type, in the order of iteration, whether or not they are active or have it
/// disabled. A zeroed one is ready.
typedef struct rk_carriers {
    rk_tables tables;
    size_t tables_seen;
    uint64_t cache_epoch;
} rk_carriers;

/// Chooses tables by more than their having `layout`.
typedef bool rk_table_test(const rk_world *world, const rk_table *table, const rk_layout *layout);

/// `test` may be NULL.
void rk_carriers_match(rk_carriers *carriers, const rk_world *world, const rk_layout *layout, rk_table_test *test);

RK_INLINE bool rk_tables_have_rows(const rk_tables *tables) {
    for (size_t i = 0; i < tables->count; i++) {
        if (rk_table_count(tables->items[i]) > 0) {
            return true;
        }
    }
    return false;
}
