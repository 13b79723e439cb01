#include "sim/persistent.h"

#include "base/hash.h"
#include <retick/hierarchy.h>
#include <retick/players.h>

rk_entity rk_carried_id(const rk_carried *carried, rk_entity old) {
    uint64_t bits = 0;
    rk_map_get(&carried->new_ids, rk_entity_bits(old), &bits);
    return (rk_entity){.index = (uint32_t)bits, .generation = (uint32_t)(bits >> 32)};
}

void rk_carried_remap(const rk_carried *carried, const rk_layout *layout, uint8_t *value) {
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        rk_entity *entities = (rk_entity *)(value + leaf->offset);
        for (uint32_t i = 0; leaf->type->kind == RK_KIND_ENTITY && i < leaf->count; i++) {
            entities[i] = rk_carried_id(carried, entities[i]);
        }
    }
}

static void copy_entity(const rk_carried *carried, const rk_world *from, rk_entity entity, rk_world *to) {
    const rk_slot *slot = rk_store_find(&from->state->store, entity);
    const rk_table *table = from->state->store.tables.items[slot->table];
    rk_value values[RK_MAX_COMPONENTS_PER_ENTITY];
    rk_arena arena = {0};
    for (uint32_t i = 0; i < table->layout_count; i++) {
        const rk_layout *layout = table->layouts[i];
        uint8_t *value = rk_arena_alloc(&arena, 1, layout->type->size);
        rk_table_get(table, slot->row, layout, value);
        rk_carried_remap(carried, layout, value);
        values[i] = (rk_value){layout->type, value};
    }
    const rk_entity copy = rk_carried_id(carried, entity);
    const char *name = rk_world_name(from, entity);
    if (rk_world_spawn_reserved(to, copy, slot->stamp, values, table->layout_count, NULL) && name != NULL) {
        rk_world_set_name(to, copy, name);
    }
    rk_arena_free(&arena);
}

static int compare_indices(const void *a, const void *b) {
    const uint32_t first = ((const rk_entity *)a)->index;
    const uint32_t second = ((const rk_entity *)b)->index;
    return (first > second) - (first < second);
}

static rk_entities list_persistent(rk_world *world) {
    rk_entities entities = {0};
    rk_query_gather(world, &(rk_query_desc){.with = RK_TYPES(RK_TYPE(rk_persistent)), .includes_inactive = true},
                    &entities);
    return entities;
}

const char *rk_persistent_namesake(rk_world *from, rk_world *to) {
    rk_entities authored = list_persistent(to);
    rk_entities arriving = list_persistent(from);
    rk_map names = {0};
    for (size_t i = 0; i < authored.count; i++) {
        const char *name = rk_world_name(to, authored.items[i]);
        if (name != NULL) {
            rk_map_put(&names, rk_hash_name(name), i);
        }
    }
    const char *found = NULL;
    for (size_t i = 0; found == NULL && i < arriving.count; i++) {
        const char *name = rk_world_name(from, arriving.items[i]);
        uint64_t at = 0;
        found = name != NULL && rk_map_get(&names, rk_hash_name(name), &at) ? name : NULL;
    }
    rk_map_free(&names);
    rk_array_free(&arriving);
    rk_array_free(&authored);
    return found;
}

void rk_carry_persistent(rk_carried *carried, rk_world *from, rk_world *to) {
    rk_entities entities = list_persistent(from);
    if (entities.count > 0) {
        qsort(entities.items, entities.count, sizeof *entities.items, compare_indices);
    }
    // All the ids first, since an entity may refer to a later one.
    for (size_t i = 0; i < entities.count; i++) {
        const rk_entity copy = rk_store_reserve(&to->state->store);
        rk_map_put(&carried->new_ids, rk_entity_bits(entities.items[i]), rk_entity_bits(copy));
    }
    for (size_t i = 0; i < entities.count; i++) {
        copy_entity(carried, from, entities.items[i], to);
    }
    if (entities.count > 0) {
        rk_world_update_hierarchy(to, NULL);
    }
    rk_array_free(&entities);
}

void rk_carried_free(rk_carried *carried) {
    rk_map_free(&carried->new_ids);
}
