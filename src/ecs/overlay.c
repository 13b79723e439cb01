#include "ecs/overlay.h"

#include "base/hash.h"

void rk_overlay_init(rk_overlay *overlay, const rk_layout *layout, const rk_layout *from, rk_table_desc table_desc) {
    table_desc.layouts = &layout;
    table_desc.layout_count = 1;
    *overlay = (rk_overlay){.layout = layout, .from = from, .table = rk_table_create(&table_desc)};
}

void rk_overlay_free(rk_overlay *overlay) {
    rk_table_destroy(overlay->table);
    rk_array_free(&overlay->rows);
    rk_map_free(&overlay->row_by_owner);
}

static uint64_t key_of_row(const rk_overlay *overlay, uint32_t row) {
    return rk_owner_key(rk_table_entity(overlay->table, row), overlay->rows.items[row].stamp);
}

static bool find_row(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity, uint32_t *row) {
    uint64_t found = 0;
    const uint64_t key = rk_owner_key(entity, rk_store_slot(simulated, entity.index)->stamp);
    const bool exists = rk_map_get(&overlay->row_by_owner, key, &found);
    *row = (uint32_t)found;
    return exists;
}

bool rk_overlay_has_row(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity) {
    uint32_t row = 0;
    return find_row(overlay, simulated, entity, &row);
}

static bool has_source(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity) {
    const rk_table *table = simulated->tables.items[rk_store_slot(simulated, entity.index)->table];
    return overlay->from != NULL && rk_table_has(table, overlay->from);
}

bool rk_overlay_has(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity) {
    return rk_overlay_has_row(overlay, simulated, entity) || has_source(overlay, simulated, entity);
}

static bool hold_the_same(const rk_leaf *a, const rk_leaf *b) {
    return a->type->kind == b->type->kind && a->type->size == b->type->size && a->count == b->count;
}

static void start_from_source(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity, uint8_t *value) {
    const rk_slot *slot = rk_store_slot(simulated, entity.index);
    const rk_strip *strips = rk_table_strips_of(simulated->tables.items[slot->table], overlay->from);
    memcpy(value, overlay->layout->defaults, overlay->layout->type->size);
    for (uint32_t i = 0; i < overlay->from->column_count; i++) {
        const rk_column *column = &overlay->from->columns[i];
        for (const rk_leaf *source = column->leaves; source < column->leaves + column->leaf_count; source++) {
            const rk_leaf *target = rk_layout_find_leaf(overlay->layout, source->path);
            if (target != NULL && hold_the_same(source, target)) {
                const uint8_t *bytes = rk_strip_read(&strips[i], slot->row) + rk_leaf_offset_in(column, source);
                memcpy(value + target->offset, bytes, (size_t)source->count * source->type->size);
            }
        }
    }
}

bool rk_overlay_get(const rk_overlay *overlay, const rk_store *simulated, rk_entity entity, uint8_t *value) {
    uint32_t row = 0;
    if (find_row(overlay, simulated, entity, &row)) {
        rk_table_get(overlay->table, row, overlay->layout, value);
        return true;
    }
    if (has_source(overlay, simulated, entity)) {
        start_from_source(overlay, simulated, entity, value);
        return true;
    }
    return false;
}

void rk_overlay_set(rk_overlay *overlay, const rk_store *simulated, rk_entity entity, const uint8_t *value) {
    uint32_t row = 0;
    if (find_row(overlay, simulated, entity, &row)) {
        rk_table_set(overlay->table, row, overlay->layout, value);
        return;
    }
    row = rk_table_push_entity(overlay->table, entity);
    rk_table_push_value(overlay->table, overlay->layout, value);
    rk_array_push(&overlay->rows, (rk_overlay_row){.stamp = rk_store_slot(simulated, entity.index)->stamp});
    rk_map_put(&overlay->row_by_owner, key_of_row(overlay, row), row);
}

static void swap_rows(rk_overlay *overlay, uint32_t a, uint32_t b) {
    if (a == b) {
        return;
    }
    rk_table_swap_rows(overlay->table, a, b);
    const rk_overlay_row held = overlay->rows.items[a];
    overlay->rows.items[a] = overlay->rows.items[b];
    overlay->rows.items[b] = held;
    rk_map_put(&overlay->row_by_owner, key_of_row(overlay, a), a);
    rk_map_put(&overlay->row_by_owner, key_of_row(overlay, b), b);
}

static void drop_row(rk_overlay *overlay, uint32_t row) {
    const uint32_t last = (uint32_t)overlay->rows.count - 1;
    swap_rows(overlay, row, last);
    rk_map_remove(&overlay->row_by_owner, key_of_row(overlay, last));
    rk_table_remove_row(overlay->table, last);
    overlay->rows.count--;
}

void rk_overlay_remove(rk_overlay *overlay, const rk_store *simulated, rk_entity entity) {
    uint32_t row = 0;
    if (find_row(overlay, simulated, entity, &row)) {
        drop_row(overlay, row);
    }
}

static bool owner_is_alive(const rk_overlay *overlay, const rk_store *simulated, uint32_t row) {
    const rk_slot *slot = rk_store_find(simulated, rk_table_entity(overlay->table, row));
    return slot != NULL && slot->stamp == overlay->rows.items[row].stamp;
}

uint32_t rk_overlay_gather_living(rk_overlay *overlay, const rk_store *simulated) {
    uint32_t living = 0;
    for (uint32_t row = 0; row < overlay->rows.count; row++) {
        if (owner_is_alive(overlay, simulated, row)) {
            swap_rows(overlay, living++, row);
        }
    }
    return living;
}

void rk_overlay_sweep(rk_overlay *overlay, const rk_store *simulated, uint64_t tick, uint64_t oldest_tick) {
    for (uint32_t row = (uint32_t)overlay->rows.count; row-- > 0;) {
        uint64_t *missed_at = &overlay->rows.items[row].missed_at;
        if (owner_is_alive(overlay, simulated, row)) {
            *missed_at = 0;
        } else if (*missed_at == 0) {
            *missed_at = tick + 1;
        } else if (*missed_at <= oldest_tick) {
            drop_row(overlay, row);
        }
    }
}
