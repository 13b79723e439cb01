#pragma once
#include "base/map.h"
#include "ecs/strip.h"

/// Where the halves of each row's id are among a table's strips. Components' columns follow.
enum { RK_STRIP_INDEX, RK_STRIP_GENERATION, RK_STRIP_FIRST_COLUMN };

/// The entities of one archetype: a strip per column, with no gaps. A chunk is the same leaf of every strip.
typedef struct rk_table {
    rk_strip *strips;
    uint32_t *first_strip_of; ///< By layout index. 0 if the table lacks that type.
    uint32_t strip_count;
    uint32_t id;               ///< The order of making, which differs between peers: never let it reach a result.
    const rk_layout **layouts; ///< Sorted by name.
    uint32_t layout_count;
    uint64_t name_hash;
    bool has_behaviours;
    rk_strip *departures; ///< Gets the id of each entity that leaves the table, for whoever mirrors it. May be NULL.
    rk_map neighbours;    ///< Layout index to the id of the table with that type added or taken away.
} rk_table;

typedef struct rk_table_desc {
    const rk_layout *const *layouts; ///< Sorted by index.
    uint32_t layout_count;
    uint32_t world_type_count;
    uint8_t chunk_shift;
    rk_pool *pool;
} rk_table_desc;

rk_table *rk_table_create(const rk_table_desc *desc);
void rk_table_destroy(rk_table *table);

/// Identifies a set of types by their names.
uint64_t rk_table_name_hash(const rk_layout *const *layouts, uint32_t count);
/// Orders tables by their components' names.
int rk_table_compare(const rk_table *a, const rk_table *b);

RK_INLINE uint32_t rk_table_count(const rk_table *table) {
    return table->strips[RK_STRIP_INDEX].count;
}

RK_INLINE uint32_t rk_table_chunk_count(const rk_table *table) {
    return rk_strip_leaf_count(&table->strips[RK_STRIP_INDEX]);
}

RK_INLINE bool rk_table_has(const rk_table *table, const rk_layout *layout) {
    return table->first_strip_of[layout->index] != 0;
}

/// False for a type that the table's entities lack, or have disabled.
RK_INLINE bool rk_table_has_enabled(const rk_table *table, const rk_layout *layout) {
    return rk_table_has(table, layout) && (layout->disabled == NULL || !rk_table_has(table, layout->disabled));
}

/// The table must have the type.
RK_INLINE rk_strip *rk_table_strips_of(const rk_table *table, const rk_layout *layout) {
    return &table->strips[table->first_strip_of[layout->index]];
}

RK_INLINE rk_entity rk_table_entity(const rk_table *table, uint32_t row) {
    return (rk_entity){.index = rk_strip_get_uint32(&table->strips[RK_STRIP_INDEX], row),
                       .generation = rk_strip_get_uint32(&table->strips[RK_STRIP_GENERATION], row)};
}

/// Starts a row and returns its number. Follow with one push or copy for each of the table's types.
uint32_t rk_table_push_entity(rk_table *table, rk_entity entity);
/// `value` NULL means the defaults, here and in `rk_table_set`.
void rk_table_push_value(rk_table *table, const rk_layout *layout, const uint8_t *value);
void rk_table_push_copy(rk_table *table, const rk_layout *layout, const rk_table *source, uint32_t source_row);

/// Fills the gap with the last row. Returns the entity that moved, or the zero id.
rk_entity rk_table_remove_row(rk_table *table, uint32_t row);
void rk_table_swap_rows(rk_table *table, uint32_t a, uint32_t b);

void rk_table_get(const rk_table *table, uint32_t row, const rk_layout *layout, uint8_t *value);
void rk_table_set(rk_table *table, uint32_t row, const rk_layout *layout, const uint8_t *value);
/// The same, but it writes only the columns that differ, so the others' pages stay shared with checkpoints.
void rk_table_update(rk_table *table, uint32_t row, const rk_layout *layout, const uint8_t *value);
