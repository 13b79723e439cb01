#pragma once
#include "base/array.h"
#include "base/hash.h"
#include "ecs/table.h"

#define RK_NO_TABLE UINT32_MAX

/// What the entity table holds for one index. Only the first two members are state that peers share.
typedef struct rk_slot {
    uint32_t generation; ///< Of the last entity that had this index.
    uint32_t stamp;
    uint32_t table; ///< RK_NO_TABLE if nothing lives here.
    uint32_t row;
} rk_slot;

RK_INLINE uint64_t rk_entity_bits(rk_entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

/// For what frames keep about an entity. A rollback hands ids out again, and the stamp tells their holders apart.
RK_INLINE uint64_t rk_owner_key(rk_entity entity, uint32_t stamp) {
    return rk_hash_combine(rk_entity_bits(entity), stamp);
}

typedef RK_ARRAY(rk_table *) rk_tables;

/// One space of entity ids and the tables that hold them. A world has two: simulated and local.
/// It checks nothing: the world does that before it calls.
typedef struct rk_store {
    rk_strip slots;
    rk_strip free_indices; ///< A stack.
    rk_tables tables;      ///< By id. A table is never taken away, though it may empty.
    rk_tables in_order;    ///< By `rk_table_compare`: the order of iteration.
    rk_map table_by_name_hash;
    uint32_t id_flag;    ///< 0 or RK_ENTITY_LOCAL.
    uint32_t iterations; ///< While above 0, rows must not move.
    rk_table_desc table_desc;
} rk_store;

/// `store` must not move afterwards.
void rk_store_init(rk_store *store, rk_pool *pool, uint32_t type_count, uint8_t chunk_shift, uint32_t id_flag);
void rk_store_free(rk_store *store);

RK_INLINE const rk_slot *rk_store_slot(const rk_store *store, uint32_t index) {
    return (const rk_slot *)rk_strip_read(&store->slots, index);
}

/// Returns NULL if the entity is not alive in this store.
RK_INLINE const rk_slot *rk_store_find(const rk_store *store, rk_entity entity) {
    const uint32_t index = entity.index ^ store->id_flag;
    if (index >= store->slots.count) {
        return NULL;
    }
    const rk_slot *slot = rk_store_slot(store, index);
    return slot->generation == entity.generation && slot->table != RK_NO_TABLE ? slot : NULL;
}

/// The living entity that has that index, or else the zero id. For the simulated store.
RK_INLINE rk_entity rk_store_entity_at(const rk_store *store, uint32_t index) {
    const rk_slot *slot = index < store->slots.count ? rk_store_slot(store, index) : NULL;
    return slot != NULL && slot->table != RK_NO_TABLE ? (rk_entity){index, slot->generation} : (rk_entity){0};
}

/// As `rk_world_stamp`: 0 if the entity is not alive in this store.
RK_INLINE uint32_t rk_store_stamp(const rk_store *store, rk_entity entity) {
    const rk_slot *slot = rk_store_find(store, entity);
    return slot != NULL ? slot->stamp : 0;
}

RK_INLINE uint32_t rk_store_count(const rk_store *store) {
    return store->slots.count - store->free_indices.count;
}

/// Finds or makes the table of `layouts`, which are sorted by index.
rk_table *rk_store_table(rk_store *store, const rk_layout *const *layouts, uint32_t count);

/// Takes the next id, which is not alive until it is placed. Returns the zero id if there are none left.
rk_entity rk_store_reserve(rk_store *store);
/// Gives back the id of an entity that is in no table.
void rk_store_release(rk_store *store, rk_entity entity);
/// Gives a reserved id a new row in `table`, whose values the caller then pushes.
void rk_store_place(rk_store *store, rk_entity entity, rk_table *table, uint32_t stamp);
void rk_store_despawn(rk_store *store, rk_entity entity);
/// Adds `layout` to an entity that lacks it, with `value`, or takes it from one that has it.
void rk_store_toggle(rk_store *store, rk_entity entity, const rk_layout *layout, const uint8_t *value);
