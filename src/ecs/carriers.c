#include "ecs/carriers.h"

#include "ecs/world.h"

void rk_carriers_match(rk_carriers *carriers, const rk_world *world, const rk_layout *layout, rk_table_test *test) {
    const rk_tables *all = &world->state->store.in_order;
    carriers->tables.count = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (test != NULL ? test(world, all->items[i], layout) : rk_table_has(all->items[i], layout)) {
            rk_array_push(&carriers->tables, all->items[i]);
        }
    }
}
