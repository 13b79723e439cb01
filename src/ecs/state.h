#pragma once
#include "base/text.h"
#include "ecs/names.h"
#include "ecs/registry.h"
#include "ecs/store.h"

typedef enum rk_bank_kind {
    RK_BANK_FIXED,
    RK_BANK_GROWING, ///< Starts empty, and a snapshot says how many rows it has.
    /// Starts empty and is rolled back, but is never hashed or saved: an index that would be slow to build again after
    /// each rollback. No result may depend on more than what it is built from.
    RK_BANK_DERIVED,
} rk_bank_kind;

/// A named strip of whole structs: a resource (one row), or state that belongs to the engine, such as an input
/// action (a row per player). It is hashed, rolled back and saved like any column.
typedef struct rk_bank {
    const char *name;
    rk_bank_kind kind;
    rk_layout layout;
    rk_strip strip;
} rk_bank;

/// Whether hashes and snapshots cover it. A module that a game does not use so leaves no trace in either.
RK_INLINE bool rk_bank_is_stored(const rk_bank *bank) {
    return bank->kind == RK_BANK_FIXED || (bank->kind == RK_BANK_GROWING && bank->strip.count > 0);
}

/// The simulated half of a world: all that a snapshot holds. A snapshot loads into a new one, which then takes the
/// old one's place, so a failed load changes nothing and a host's pointer to the world stays good.
typedef struct rk_state {
    const rk_registry *registry;
    rk_pool pool;
    rk_store store;
    RK_ARRAY(rk_bank *) banks; ///< Sorted by name.
    rk_bank **resources;       ///< By layout index.
    rk_names names;
    RK_ARRAY(rk_strip *) strips; ///< Every strip, in an order that only ever grows at its end.
    size_t tables_in_strips;
    rk_text hash_scratch;
    rk_arena arena;
} rk_state;

/// No entities, and every resource at its defaults.
rk_state *rk_state_create(const rk_registry *registry, uint8_t chunk_shift);
/// As `rk_state_create`, with the types, chunk size and banks of `model`.
rk_state *rk_state_create_like(const rk_state *model);
/// Its checkpoints must have been released.
void rk_state_destroy(rk_state *state);

/// Adds `row_count` rows of defaults: at most RK_BLOCK_ROWS, so that they are contiguous.
rk_bank *rk_state_add_bank(rk_state *state, const char *name, const rk_type *row_type, uint32_t row_count);
/// A growing or derived bank. Each run of RK_BLOCK_ROWS rows is contiguous.
rk_bank *rk_state_add_empty_bank(rk_state *state, const char *name, const rk_type *row_type, rk_bank_kind kind);
/// Returns NULL if there is none of that name.
rk_bank *rk_state_find_bank(const rk_state *state, const char *name);

/// Depends on values, row order and the id allocator: never on chunk size, history, padding or NaN payloads.
uint64_t rk_state_hash(rk_state *state);
/// Also forgets which pages have been seen.
void rk_state_forget_hashes(rk_state *state);
/// Forgets every cached hash and gives idle memory back. No result may change.
void rk_state_drop_caches(rk_state *state);

/// A state as it once was: one reference to the root of each strip. A zeroed one is empty.
typedef RK_ARRAY(rk_page *) rk_checkpoint;

/// `checkpoint` must be empty.
void rk_checkpoint_take(rk_checkpoint *checkpoint, rk_state *state);
/// The checkpoint stays usable.
void rk_checkpoint_restore(const rk_checkpoint *checkpoint, rk_state *state);
/// Empties it, keeping its memory for the next use.
void rk_checkpoint_release(rk_checkpoint *checkpoint, rk_state *state);
