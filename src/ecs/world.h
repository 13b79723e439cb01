#pragma once
#include "ecs/carriers.h"
#include "ecs/lookups.h"
#include "ecs/overlay.h"
#include "ecs/owners.h"
#include "ecs/pace.h"
#include "ecs/playback.h"
#include "ecs/prefab.h"
#include "ecs/state.h"
#include <retick/math.h>
#include <retick/query.h>

// The inside of a world, for the rest of the engine's simulation.

typedef struct rk_watcher {
    rk_observer *observer;
    void *user;
} rk_watcher;

struct rk_world {
    rk_registry registry;
    rk_state *state;
    uint64_t cache_epoch;        ///< Changes whenever pointers into `state` that others keep must be dropped.
    const void **views;          ///< By layout index: what was lent, or zeroes.
    const rk_resident *resident; ///< What `rk_sim_set_resident` was given, or an empty one.
    struct rk_sim *sim;          ///< The one that ticks it, for errands. May be NULL.
    /// Called in a tick before an entity loses `behaviour`, or all of them if that is NULL. It moves no rows.
    void (*before_removal)(rk_world *world, rk_entity entity, const rk_layout *behaviour);
    /// Brings the lent `rk_tiles` up to date, after the state has been restored or edited outside a tick. May be NULL.
    void (*refresh_tiles)(rk_world *world);
    /// Called when a tick changes a cell that can be solid, with all that its old and new tile cover. May be NULL.
    void (*after_tile_change)(rk_world *world, rk_rect area);
    bool is_ticking;
    bool is_in_frame; ///< Frame-side code is running, and must leave simulated state alone.
    bool is_edited;   ///< Simulated state was changed outside a tick, so running ticks again cannot reproduce it.

    // The frame side, which no rollback or snapshot touches.
    rk_pool frame_pool;
    rk_store local;
    rk_names local_names;
    rk_overlay **overlays; ///< By layout index. NULL but for volatile components.
    RK_ARRAY(rk_watcher) watchers;

    RK_ARRAY(struct rk_query *) queries;
    rk_map query_by_description;
    rk_commands commands;
    rk_outbox outbox;
    rk_playback playback;
    rk_hierarchy hierarchy;
    rk_paces paces;
    rk_instancing instancing;
    rk_lookups lookups;
    rk_owners owners;
    rk_text first_name; ///< Of the path that `rk_world_find` is looking up.
    rk_arena arena;
};

RK_INLINE const rk_store *rk_world_store_of(const rk_world *world, rk_entity entity) {
    return rk_entity_is_local(entity) ? &world->local : &world->state->store;
}

RK_INLINE rk_names *rk_world_names_of(rk_world *world, rk_entity entity) {
    return rk_entity_is_local(entity) ? &world->local_names : &world->state->names;
}

RK_INLINE rk_store *rk_world_writable_store_of(rk_world *world, rk_entity entity) {
    return rk_entity_is_local(entity) ? &world->local : &world->state->store;
}

/// True if the last step found no table of simulated children, and no table has been made since.
RK_INLINE bool rk_world_is_known_childless(const rk_world *world) {
    const rk_child_tables *matched = &world->hierarchy.simulated;
    return matched->tables.count == 0 && matched->tables_seen == world->state->store.tables.count &&
           matched->cache_epoch == world->cache_epoch;
}

/// For whatever keeps a list of simulated tables: true, once, if that list must be made again.
RK_INLINE bool rk_world_has_new_tables(const rk_world *world, size_t *tables_seen, uint64_t *cache_epoch) {
    const bool has_news = *tables_seen != world->state->store.tables.count || *cache_epoch != world->cache_epoch;
    *tables_seen = world->state->store.tables.count;
    *cache_epoch = world->cache_epoch;
    return has_news;
}

RK_INLINE const rk_tables *rk_world_carriers(const rk_world *world, rk_carriers *carriers, const rk_layout *layout) {
    if (rk_world_has_new_tables(world, &carriers->tables_seen, &carriers->cache_epoch)) {
        rk_carriers_match(carriers, world, layout, NULL);
    }
    return &carriers->tables;
}

/// As `rk_world_carriers`, for the tables that pass a test, which must always be the same.
RK_INLINE const rk_tables *rk_world_tables_where(const rk_world *world, rk_carriers *carriers, rk_table_test *test,
                                                 const rk_layout *layout) {
    if (rk_world_has_new_tables(world, &carriers->tables_seen, &carriers->cache_epoch)) {
        rk_carriers_match(carriers, world, layout, test);
    }
    return &carriers->tables;
}

/// False if its entities are inactive, or under an inactive ancestor.
RK_INLINE bool rk_table_is_active(const rk_world *world, const rk_table *table) {
    const rk_hierarchy *hierarchy = &world->hierarchy;
    return hierarchy->inactive == NULL ||
           (!rk_table_has(table, hierarchy->inactive) && !rk_table_has(table, hierarchy->under_inactive));
}

/// Returns NULL unless the entity is simulated and alive. Otherwise it also gives its row.
RK_INLINE rk_table *rk_world_table_of(const rk_world *world, rk_entity entity, uint32_t *row) {
    const rk_slot *slot = rk_store_find(&world->state->store, entity);
    *row = slot != NULL ? slot->row : 0;
    return slot != NULL ? world->state->store.tables.items[slot->table] : NULL;
}

/// The overlay that holds this entity's `layout`, or NULL if its own table does.
RK_INLINE rk_overlay *rk_world_overlay_of(const rk_world *world, rk_entity entity, const rk_layout *layout) {
    return rk_entity_is_local(entity) ? NULL : world->overlays[layout->index];
}

/// Lends systems a view. `value.data` must outlive the world and never change what ticks read from it.
bool rk_world_lend(rk_world *world, rk_value value, rk_error *err);
/// Points at a resource or a view, until the next tick or rollback. Fails if the world has no such type.
const void *rk_world_shared(const rk_world *world, const rk_type *type, rk_error *err);
/// True if it has never had an entity, simulated or local.
RK_INLINE bool rk_world_is_new(const rk_world *world) {
    return world->state->store.slots.count == 0 && world->local.slots.count == 0;
}

/// Puts `state`, which comes from `rk_state_create_like`, in the place of the world's own, and returns that.
rk_state *rk_world_exchange_state(rk_world *world, rk_state *state);
/// Drops everything that the world can work out again. No result may change.
void rk_world_drop_caches(rk_world *world);
/// Drops the volatile data and the names of entities that no rollback to `oldest_tick` or later can bring back.
void rk_world_sweep_volatile(rk_world *world, uint64_t tick, uint64_t oldest_tick);

/// `rk_world_spawn` with an id from `rk_store_reserve`, which is released on failure. `spawner` goes into the stamp.
bool rk_world_spawn_reserved(rk_world *world, rk_entity entity, uint64_t spawner, const rk_value *values, size_t count,
                             rk_error *err);
bool rk_world_check_not_iterating(uint32_t iterations, rk_error *err);
/// Fails if frame-side code is running.
bool rk_world_check_not_in_frame(const rk_world *world, rk_error *err);
/// Both checks, as they apply to that store.
bool rk_world_may_restructure(const rk_world *world, const rk_store *store, rk_error *err);
void rk_world_notify(rk_world *world, rk_change_kind kind, rk_entity entity, const rk_type *type);
/// Appends every entity that matches, for a caller that goes on to change them.
void rk_query_gather(rk_world *world, const rk_query_desc *desc, rk_entities *entities);
void rk_world_forget_queries(rk_world *world);

/// True if `table` has the types that `filter` asks for. Its scope plays no part.
bool rk_table_matches(const rk_table *table, const rk_world *world, const rk_query_desc *filter);
/// The same, whether or not its entities are active.
bool rk_table_has_components(const rk_table *table, const rk_world *world, const rk_query_desc *filter);

/// The halves of the ids in one chunk of a query, for loops that `rk_rows_entity` would slow.
typedef struct rk_row_ids {
    const uint32_t *indices, *generations;
} rk_row_ids;

rk_row_ids rk_rows_ids(const rk_rows *rows);
