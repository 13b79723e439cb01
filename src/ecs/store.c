#include "ecs/store.h"

#include <retick/world.h>

// Spawns and despawns touch slots at random, so their pages are short: each touch may copy one.
enum { SLOT_SHIFT = 9, FREE_INDEX_SHIFT = 10 };

static const rk_leaf shared_half_of_slot = {.path = "", .type = &rk_type_of_uint32, .count = 2};
static const rk_column slot_column = {
    .size = sizeof(rk_slot), .leaves = &shared_half_of_slot, .leaf_count = 1, .packed_size = offsetof(rk_slot, table)};

void rk_store_init(rk_store *store, rk_pool *pool, uint32_t type_count, uint8_t chunk_shift, uint32_t id_flag) {
    *store = (rk_store){
        .slots = rk_strip_make(pool, &slot_column, SLOT_SHIFT),
        .free_indices = rk_strip_make(pool, &rk_column_of_uint32, FREE_INDEX_SHIFT),
        .id_flag = id_flag,
        .table_desc = {.world_type_count = type_count, .chunk_shift = chunk_shift, .pool = pool},
    };
}

void rk_store_free(rk_store *store) {
    rk_strip_restore(&store->slots, NULL);
    rk_strip_restore(&store->free_indices, NULL);
    for (size_t i = 0; i < store->tables.count; i++) {
        rk_table_destroy(store->tables.items[i]);
    }
    rk_array_free(&store->tables);
    rk_array_free(&store->in_order);
    rk_map_free(&store->table_by_name_hash);
}

rk_table *rk_store_table(rk_store *store, const rk_layout *const *layouts, uint32_t count) {
    uint64_t id = 0;
    if (rk_map_get(&store->table_by_name_hash, rk_table_name_hash(layouts, count), &id)) {
        return store->tables.items[id];
    }
    rk_table_desc desc = store->table_desc;
    desc.layouts = layouts;
    desc.layout_count = count;
    rk_table *table = rk_table_create(&desc);
    table->id = (uint32_t)store->tables.count;
    rk_array_push(&store->tables, table);
    rk_map_put(&store->table_by_name_hash, table->name_hash, table->id);

    // By name, never by age: a mispredicted timeline makes tables that other peers never see.
    size_t at = store->in_order.count;
    while (at > 0 && rk_table_compare(table, store->in_order.items[at - 1]) < 0) {
        at--;
    }
    rk_array_insert(&store->in_order, at, table);
    return table;
}

static rk_slot *write_slot(rk_store *store, rk_entity entity) {
    return (rk_slot *)rk_strip_write(&store->slots, entity.index ^ store->id_flag);
}

rk_entity rk_store_reserve(rk_store *store) {
    if (store->free_indices.count > 0) {
        const uint32_t index = rk_strip_get_uint32(&store->free_indices, store->free_indices.count - 1);
        rk_strip_pop(&store->free_indices);
        rk_entity entity = {.index = index | store->id_flag};
        rk_slot *slot = write_slot(store, entity);
        slot->generation = slot->generation == UINT32_MAX ? 1 : slot->generation + 1;
        entity.generation = slot->generation;
        return entity;
    }
    if (store->slots.count == RK_MAX_ENTITIES) {
        return (rk_entity){0};
    }
    *(rk_slot *)rk_strip_push(&store->slots) = (rk_slot){.generation = 1, .table = RK_NO_TABLE};
    return (rk_entity){.index = (store->slots.count - 1) | store->id_flag, .generation = 1};
}

void rk_store_release(rk_store *store, rk_entity entity) {
    *write_slot(store, entity) = (rk_slot){.generation = entity.generation, .table = RK_NO_TABLE};
    rk_strip_push_uint32(&store->free_indices, entity.index ^ store->id_flag);
}

void rk_store_place(rk_store *store, rk_entity entity, rk_table *table, uint32_t stamp) {
    const uint32_t row = rk_table_push_entity(table, entity);
    *write_slot(store, entity) = (rk_slot){entity.generation, stamp, table->id, row};
}

static void vacate(rk_store *store, rk_slot place) {
    rk_table *table = store->tables.items[place.table];
    if (table->departures != NULL) {
        *(rk_entity *)rk_strip_push(table->departures) = rk_table_entity(table, place.row);
    }
    const rk_entity moved = rk_table_remove_row(table, place.row);
    if (!rk_entity_is_none(moved)) {
        write_slot(store, moved)->row = place.row;
    }
}

void rk_store_despawn(rk_store *store, rk_entity entity) {
    vacate(store, *rk_store_slot(store, entity.index ^ store->id_flag));
    rk_store_release(store, entity);
}

static rk_table *neighbour(rk_store *store, rk_table *table, const rk_layout *toggled) {
    uint64_t id = 0;
    if (rk_map_get(&table->neighbours, toggled->index, &id)) {
        return store->tables.items[id];
    }
    const rk_layout *layouts[RK_MAX_COMPONENTS_PER_ENTITY];
    uint32_t count = 0;
    uint32_t from = 0;
    while (from < table->layout_count && table->layouts[from]->index < toggled->index) {
        layouts[count++] = table->layouts[from++];
    }
    if (rk_table_has(table, toggled)) {
        from++;
    } else {
        layouts[count++] = toggled;
    }
    while (from < table->layout_count) {
        layouts[count++] = table->layouts[from++];
    }
    rk_table *found = rk_store_table(store, layouts, count);
    rk_map_put(&table->neighbours, toggled->index, found->id);
    return found;
}

void rk_store_toggle(rk_store *store, rk_entity entity, const rk_layout *layout, const uint8_t *value) {
    const rk_slot old = *rk_store_slot(store, entity.index ^ store->id_flag);
    rk_table *from = store->tables.items[old.table];
    rk_table *to = neighbour(store, from, layout);
    rk_store_place(store, entity, to, old.stamp);
    for (uint32_t i = 0; i < to->layout_count; i++) {
        if (to->layouts[i] == layout) {
            rk_table_push_value(to, layout, value);
        } else {
            rk_table_push_copy(to, to->layouts[i], from, old.row);
        }
    }
    vacate(store, old);
}
