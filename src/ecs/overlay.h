#pragma once
#include "ecs/store.h"

typedef struct rk_overlay_row {
    uint32_t stamp;
    uint64_t missed_at; ///< One more than the tick in which a sweep first missed its entity; 0 if the last found it.
} rk_overlay_row;

/// The frame-side columns of one volatile component, laid over the simulated entities.
///
/// A row goes by id and stamp, and outlives its entity for as long as a rollback could bring that back.
typedef struct rk_overlay {
    const rk_layout *layout;
    const rk_layout *from; ///< What an entity without a row starts from, or NULL.
    rk_table *table;       ///< Its id columns hold the owners' ids.
    RK_ARRAY(rk_overlay_row) rows;
    rk_map row_by_owner;
    uint32_t iterations;
} rk_overlay;

void rk_overlay_init(rk_overlay *overlay, const rk_layout *layout, const rk_layout *from, rk_table_desc table_desc);
void rk_overlay_free(rk_overlay *overlay);

// In these five, `entity` is alive in `simulated`.
bool rk_overlay_has_row(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity);
bool rk_overlay_has(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity);
bool rk_overlay_get(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity, uint8_t *value);
void rk_overlay_set(rk_overlay *overlay, const rk_store *simulated, rk_entity entity, const uint8_t *value);
void rk_overlay_remove(rk_overlay *overlay, const rk_store *simulated, rk_entity entity);

/// Moves the rows of living entities to the front, and returns how many there are.
uint32_t rk_overlay_gather_living(rk_overlay *overlay, const rk_store *simulated);
/// Drops the rows of entities that have been gone since before `oldest_tick`.
void rk_overlay_sweep(rk_overlay *overlay, const rk_store *simulated, uint64_t tick, uint64_t oldest_tick);
