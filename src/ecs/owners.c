#include "ecs/owners.h"

#include "ecs/world.h"

bool rk_owners_step(rk_world *world) {
    rk_owners *owners = &world->owners;
    const rk_tables *tables = rk_world_carriers(world, &owners->carriers, owners->layout);
    owners->unowned.count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        for (uint32_t row = 0; rk_table_has_enabled(table, owners->layout) && row < rk_table_count(table); row++) {
            const rk_entity owner = *(const rk_entity *)rk_strip_read(rk_table_strips_of(table, owners->layout), row);
            if (!rk_entity_is_none(owner) && rk_store_find(&world->state->store, owner) == NULL) {
                rk_array_push(&owners->unowned, rk_table_entity(table, row));
            }
        }
    }
    for (size_t i = 0; i < owners->unowned.count; i++) {
        rk_world_despawn(world, owners->unowned.items[i], NULL);
    }
    return owners->unowned.count > 0;
}

void rk_owners_free(rk_owners *owners) {
    rk_array_free(&owners->carriers.tables);
    rk_array_free(&owners->unowned);
}
