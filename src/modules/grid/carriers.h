#pragma once
#include "ecs/world.h"
#include <retick/transform.h>

/// The entities that are active, have a place, and have one component enabled.
typedef struct rk_placed_carriers {
    const rk_layout *layout, *transform;
    rk_carriers carriers;
} rk_placed_carriers;

enum { RK_COLUMN_X, RK_COLUMN_Y };

RK_INLINE rk_placed_carriers rk_placed_carriers_of(const rk_world *world, const rk_type *type) {
    return (rk_placed_carriers){rk_registry_find_component(&world->registry, type),
                                rk_registry_find_component(&world->registry, RK_TYPE(rk_transform))};
}

static inline bool rk_table_is_placed_carrier(const rk_world *world, const rk_table *table, const rk_layout *layout) {
    return rk_table_is_active(world, table) && rk_table_has_enabled(table, layout) &&
           rk_table_has(table, rk_registry_find_component(&world->registry, RK_TYPE(rk_transform)));
}

RK_INLINE const rk_tables *rk_placed_tables(const rk_world *world, rk_placed_carriers *placed) {
    return rk_world_tables_where(world, &placed->carriers, rk_table_is_placed_carrier, placed->layout);
}
