#pragma once
#include "ecs/store.h"

typedef struct rk_name {
    rk_entity entity;
    uint32_t stamp;
    uint32_t next_namesake; ///< 0 after the last.
    const char *text;       ///< NULL once the entity has been renamed.
    uint64_t missed_at;     ///< One more than the tick in which a sweep first missed its entity, or 0.
} rk_name;

/// Names of entities. No tick can read them, so they are not in pages. A name goes by id and stamp, and outlives its
/// entity for as long as a rollback could bring that back. A zeroed one is empty.
typedef struct rk_names {
    RK_ARRAY(rk_name) entries; ///< In the order of naming.
    rk_map entry_by_owner;
    rk_map namesakes;     ///< From a text's hash to its first and last entry. Only lookups fill it.
    size_t indexed_count; ///< How many entries `namesakes` covers.
    size_t swept_count;   ///< How many entries the last sweep left.
    bool has_missed;
    rk_arena texts;
} rk_names;

/// Copies `text`.
void rk_names_set(rk_names *names, const rk_store *store, rk_entity entity, const char *text);
/// Names a new entity with a `text` that outlives `names`. When a tick is run again, the name that it has stays.
void rk_names_offer(rk_names *names, const rk_store *store, rk_entity entity, const char *text);
const char *rk_names_get(const rk_names *names, const rk_store *store, rk_entity entity);
/// Steps through the living entities of one name, from `previous` NULL. Returns NULL after the last.
const rk_name *rk_names_next(rk_names *names, const rk_store *store, const char *text, const rk_name *previous);

/// Call it before a despawn while `has_missed` is set: a rollback may have brought back what a sweep missed.
void rk_names_note_alive(rk_names *names, const rk_store *store, rk_entity entity);
/// Drops the names of entities that have been gone since before `oldest_tick`, if enough were added to be worth it.
void rk_names_sweep(rk_names *names, const rk_store *store, uint64_t tick, uint64_t oldest_tick);
void rk_names_free(rk_names *names);
