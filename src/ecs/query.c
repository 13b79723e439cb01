#include "base/check.h"
#include "base/hash.h"
#include "ecs/world.h"
#include <retick/others.h>

/// The tables that match one description.
typedef struct rk_query {
    rk_tables tables;
    size_t tables_seen;
    uint64_t cache_epoch;
    uint32_t *iterations; ///< The lock of the store or overlay that the tables belong to.
    uint32_t row_limit;   ///< An overlay keeps the rows of dead entities past this.
} rk_query;

static bool lists(const rk_type *const *types, const rk_layout *layout) {
    while (types != NULL && *types != NULL && (*types)->id != layout->type->id) {
        types++;
    }
    return types != NULL && *types != NULL;
}

static bool is_switched_off(const rk_table *table, const rk_layout *tag, const rk_query_desc *filter) {
    return tag != NULL && rk_table_has(table, tag) && !filter->includes_inactive && !lists(filter->with, tag);
}

static bool counts(const rk_table *table, const rk_world *world, const rk_type *type, const rk_query_desc *filter) {
    const rk_layout *layout = rk_registry_find_component(&world->registry, type);
    return layout != NULL &&
           (filter->includes_inactive ? rk_table_has(table, layout) : rk_table_has_enabled(table, layout));
}

bool rk_table_has_components(const rk_table *table, const rk_world *world, const rk_query_desc *filter) {
    for (const rk_type *const *with = filter->with; with != NULL && *with != NULL; with++) {
        if (!counts(table, world, *with, filter)) {
            return false;
        }
    }
    for (const rk_type *const *without = filter->without; without != NULL && *without != NULL; without++) {
        if (counts(table, world, *without, filter)) {
            return false;
        }
    }
    return true;
}

bool rk_table_matches(const rk_table *table, const rk_world *world, const rk_query_desc *filter) {
    return rk_table_has_components(table, world, filter) &&
           !is_switched_off(table, world->hierarchy.inactive, filter) &&
           !is_switched_off(table, world->hierarchy.under_inactive, filter);
}

static uint64_t hash_types(uint64_t hash, const rk_type *const *types) {
    for (; types != NULL && *types != NULL; types++) {
        hash = rk_hash_combine(hash, (*types)->id);
    }
    return rk_hash_combine(hash, 0);
}

static rk_query *cached_query(rk_world *world, const rk_query_desc *desc) {
    const uint64_t reach = rk_hash_combine(desc->scope, desc->includes_inactive);
    const uint64_t key = hash_types(hash_types(reach, desc->with), desc->without);
    uint64_t at = world->queries.count;
    if (!rk_map_get(&world->query_by_description, key, &at)) {
        rk_map_put(&world->query_by_description, key, at);
        rk_array_push(&world->queries, RK_NEW(rk_query, 1));
    }
    return world->queries.items[at];
}

static void match_store(rk_query *query, rk_world *world, const rk_query_desc *desc) {
    rk_store *store = desc->scope == RK_SCOPE_LOCAL ? &world->local : &world->state->store;
    query->iterations = &store->iterations;
    query->row_limit = UINT32_MAX;
    if (query->tables_seen == store->tables.count && query->cache_epoch == world->cache_epoch) {
        return;
    }
    query->tables.count = 0;
    for (size_t i = 0; i < store->in_order.count; i++) {
        if (rk_table_matches(store->in_order.items[i], world, desc)) {
            rk_array_push(&query->tables, store->in_order.items[i]);
        }
    }
    query->tables_seen = store->tables.count;
    query->cache_epoch = world->cache_epoch;
}

/// Returns false if the world has no such volatile component.
static bool match_overlay(rk_query *query, rk_world *world, const rk_query_desc *desc) {
    RK_ASSERT(desc->with != NULL && desc->with[0] != NULL && desc->with[1] == NULL && desc->without == NULL);
    const rk_layout *layout = rk_registry_find_component(&world->registry, desc->with[0]);
    rk_overlay *overlay = layout != NULL ? world->overlays[layout->index] : NULL;
    if (overlay != NULL && overlay->iterations == 0) {
        query->iterations = &overlay->iterations;
        query->row_limit = rk_overlay_gather_living(overlay, &world->state->store);
        query->tables.count = 0;
        rk_array_push(&query->tables, overlay->table);
    }
    return overlay != NULL;
}

rk_rows rk_query_begin(rk_world *world, const rk_query_desc *desc) {
    rk_query *query = cached_query(world, desc);
    if (desc->scope != RK_SCOPE_VOLATILE) {
        match_store(query, world, desc);
    } else if (!match_overlay(query, world, desc)) {
        return (rk_rows){0};
    }
    ++*query->iterations;
    return (rk_rows){.world = world, .query = query};
}

static uint32_t rows_in_chunk(const rk_rows *rows) {
    const rk_strip *ids = &rows->table->strips[RK_STRIP_INDEX];
    const uint32_t total = ids->count < rows->query->row_limit ? ids->count : rows->query->row_limit;
    const uint32_t first = rows->chunk << ids->shift;
    if (first >= total) {
        return 0;
    }
    return total - first < (1u << ids->shift) ? total - first : 1u << ids->shift;
}

bool rk_query_next(rk_rows *rows) {
    if (rows->query == NULL) {
        return false;
    }
    rows->chunk++;
    rows->count = rows->table != NULL ? rows_in_chunk(rows) : 0;
    while (rows->count == 0 && rows->next_table < rows->query->tables.count) {
        rows->table = rows->query->tables.items[rows->next_table++];
        rows->chunk = 0;
        rows->count = rows_in_chunk(rows);
    }
    if (rows->count == 0) {
        rk_query_end(rows);
    }
    return rows->count > 0;
}

void rk_query_end(rk_rows *rows) {
    if (rows->query != NULL) {
        --*rows->query->iterations;
    }
    *rows = (rk_rows){0};
}

static uint32_t table_row(const rk_rows *rows, uint32_t row) {
    RK_ASSERT(row < rows->count);
    return (rows->chunk << rows->table->strips[RK_STRIP_INDEX].shift) + row;
}

rk_row_ids rk_rows_ids(const rk_rows *rows) {
    const rk_strip *strips = rows->table->strips;
    return (rk_row_ids){(const uint32_t *)rk_strip_read(&strips[RK_STRIP_INDEX], table_row(rows, 0)),
                        (const uint32_t *)rk_strip_read(&strips[RK_STRIP_GENERATION], table_row(rows, 0))};
}

rk_entity rk_rows_entity(const rk_rows *rows, uint32_t row) {
    return rk_table_entity(rows->table, table_row(rows, row));
}

void rk_query_gather(rk_world *world, const rk_query_desc *desc, rk_entities *entities) {
    for (rk_rows rows = rk_query_begin(world, desc); rk_query_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            rk_array_push(entities, rk_rows_entity(&rows, row));
        }
    }
}

static const rk_layout *layout_in_rows(const rk_rows *rows, const rk_type *type) {
    const rk_layout *layout = rk_registry_find_component(&rows->world->registry, type);
    return layout != NULL && rk_table_has(rows->table, layout) ? layout : NULL;
}

bool rk_rows_get(const rk_rows *rows, uint32_t row, const rk_type *type, void *out) {
    const rk_layout *layout = layout_in_rows(rows, type);
    if (layout != NULL) {
        rk_table_get(rows->table, table_row(rows, row), layout, out);
    }
    return layout != NULL;
}

static rk_strip *strip_at(const rk_rows *rows, const rk_layout *layout, size_t offset) {
    for (uint32_t i = 0; layout != NULL && i < layout->column_count; i++) {
        if (layout->columns[i].offset == offset) {
            return &rk_table_strips_of(rows->table, layout)[i];
        }
    }
    return NULL;
}

const void *rk_rows_read(const rk_rows *rows, const rk_type *type, size_t offset) {
    const rk_strip *strip = strip_at(rows, layout_in_rows(rows, type), offset);
    return strip != NULL ? rk_strip_read(strip, table_row(rows, 0)) : NULL;
}

void *rk_rows_write(rk_rows *rows, const rk_type *type, size_t offset) {
    const rk_layout *layout = layout_in_rows(rows, type);
    rk_strip *strip = strip_at(rows, layout, offset);
    if (strip == NULL || !rk_layout_is_writable(layout)) {
        return NULL;
    }
    const bool is_simulated = strip->pool != &rows->world->frame_pool;
    if (is_simulated && rows->world->is_in_frame) {
        return NULL;
    }
    rows->world->is_edited |= is_simulated && !rows->world->is_ticking;
    if (layout == rows->world->hierarchy.parent) {
        rows->world->hierarchy.has_links = false;
        rows->world->hierarchy.is_lent = true;
    }
    return rk_strip_write(strip, table_row(rows, 0));
}

// No row moves while a hook runs, so its loops need no lock, and may be left at any point.
rk_each_ rk_each_begin_(const rk_tick *tick, const rk_type *const *types) {
    const rk_query_desc desc = {.with = types};
    rk_query *query = cached_query(tick->engine.world, &desc);
    match_store(query, tick->engine.world, &desc);
    return (rk_each_){.query = query};
}

bool rk_each_next_(rk_each_ *each, rk_entity *entity) {
    const rk_tables *tables = &each->query->tables;
    while (each->table < tables->count && each->row == rk_table_count(tables->items[each->table])) {
        each->table++;
        each->row = 0;
    }
    *entity = each->table < tables->count ? rk_table_entity(tables->items[each->table], each->row++) : (rk_entity){0};
    return each->table < tables->count;
}

uint32_t rk_count_(const rk_tick *tick, const rk_type *const *types) {
    const rk_tables *tables = &rk_each_begin_(tick, types).query->tables;
    uint32_t count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        count += rk_table_count(tables->items[i]);
    }
    return count;
}

rk_entity rk_first_(const rk_tick *tick, const rk_type *const *types) {
    rk_each_ each = rk_each_begin_(tick, types);
    rk_entity first;
    rk_each_next_(&each, &first);
    return first;
}

void rk_world_forget_queries(rk_world *world) {
    for (size_t i = 0; i < world->queries.count; i++) {
        rk_array_free(&world->queries.items[i]->tables);
        free(world->queries.items[i]);
    }
    world->queries.count = 0;
    rk_map_clear(&world->query_by_description);
}
