#include "ecs/table.h"

#include "base/hash.h"
#include <stdlib.h>

// Wide rows get shorter chunks, so that one write does not copy megabytes.
static uint8_t chunk_shift_for(const rk_table_desc *desc) {
    const size_t largest_page = (size_t)128 * 1024;
    uint8_t shift = desc->chunk_shift;
    for (uint32_t i = 0; i < desc->layout_count; i++) {
        const rk_layout *layout = desc->layouts[i];
        for (uint32_t column = 0; column < layout->column_count; column++) {
            while ((1u << shift) > RK_BLOCK_ROWS && ((size_t)layout->columns[column].size << shift) > largest_page) {
                shift--;
            }
        }
    }
    return shift;
}

rk_table *rk_table_create(const rk_table_desc *desc) {
    rk_table *table = RK_NEW(rk_table, 1);
    table->layouts = RK_NEW(const rk_layout *, desc->layout_count);
    table->layout_count = desc->layout_count;
    table->name_hash = rk_table_name_hash(desc->layouts, desc->layout_count);
    table->first_strip_of = RK_NEW(uint32_t, desc->world_type_count);
    table->strip_count = RK_STRIP_FIRST_COLUMN;
    for (uint32_t i = 0; i < desc->layout_count; i++) {
        table->layouts[i] = desc->layouts[i];
        table->has_behaviours |= desc->layouts[i]->type->purpose == RK_PURPOSE_BEHAVIOUR;
        table->first_strip_of[desc->layouts[i]->index] = table->strip_count;
        table->strip_count += desc->layouts[i]->column_count;
    }

    const uint8_t shift = chunk_shift_for(desc);
    table->strips = RK_NEW(rk_strip, table->strip_count);
    table->strips[RK_STRIP_INDEX] = rk_strip_make(desc->pool, &rk_column_of_uint32, shift);
    table->strips[RK_STRIP_GENERATION] = rk_strip_make(desc->pool, &rk_column_of_uint32, shift);
    for (uint32_t i = 0; i < desc->layout_count; i++) {
        const rk_layout *layout = desc->layouts[i];
        for (uint32_t column = 0; column < layout->column_count; column++) {
            rk_table_strips_of(table, layout)[column] = rk_strip_make(desc->pool, &layout->columns[column], shift);
        }
    }
    return table;
}

void rk_table_destroy(rk_table *table) {
    for (uint32_t i = 0; i < table->strip_count; i++) {
        rk_strip_restore(&table->strips[i], NULL);
    }
    rk_map_free(&table->neighbours);
    free(table->strips);
    free(table->first_strip_of);
    free(table->layouts);
    free(table);
}

uint64_t rk_table_name_hash(const rk_layout *const *layouts, uint32_t count) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++) {
        hash = rk_hash_combine(hash, layouts[i]->type->id);
    }
    return hash;
}

int rk_table_compare(const rk_table *a, const rk_table *b) {
    for (uint32_t i = 0; i < a->layout_count && i < b->layout_count; i++) {
        if (a->layouts[i]->index != b->layouts[i]->index) {
            return a->layouts[i]->index < b->layouts[i]->index ? -1 : 1;
        }
    }
    return (a->layout_count > b->layout_count) - (a->layout_count < b->layout_count);
}

uint32_t rk_table_push_entity(rk_table *table, rk_entity entity) {
    rk_strip_push_uint32(&table->strips[RK_STRIP_INDEX], entity.index);
    rk_strip_push_uint32(&table->strips[RK_STRIP_GENERATION], entity.generation);
    return rk_table_count(table) - 1;
}

void rk_table_push_value(rk_table *table, const rk_layout *layout, const uint8_t *value) {
    const uint8_t *source = value != NULL ? value : layout->defaults;
    rk_strip *strips = rk_table_strips_of(table, layout);
    for (uint32_t i = 0; i < layout->column_count; i++) {
        rk_copy_row(rk_strip_push(&strips[i]), source + layout->columns[i].offset, strips[i].row_size);
    }
}

void rk_table_push_copy(rk_table *table, const rk_layout *layout, const rk_table *source, uint32_t source_row) {
    rk_strip *strips = rk_table_strips_of(table, layout);
    const rk_strip *source_strips = rk_table_strips_of(source, layout);
    for (uint32_t i = 0; i < layout->column_count; i++) {
        rk_copy_row(rk_strip_push(&strips[i]), rk_strip_read(&source_strips[i], source_row), strips[i].row_size);
    }
}

rk_entity rk_table_remove_row(rk_table *table, uint32_t row) {
    const uint32_t last = rk_table_count(table) - 1;
    for (uint32_t i = 0; i < table->strip_count; i++) {
        rk_strip *strip = &table->strips[i];
        if (row != last) {
            uint8_t *gap = rk_strip_write(strip, row);
            rk_copy_row(gap, rk_strip_read(strip, last), strip->row_size);
        }
        rk_strip_pop(strip);
    }
    return row != last ? rk_table_entity(table, row) : (rk_entity){0};
}

void rk_table_swap_rows(rk_table *table, uint32_t a, uint32_t b) {
    for (uint32_t i = 0; i < table->strip_count; i++) {
        rk_strip *strip = &table->strips[i];
        uint8_t *first = rk_strip_write(strip, a);
        uint8_t *second = rk_strip_write(strip, b);
        for (uint32_t byte = 0; byte < strip->row_size; byte++) {
            const uint8_t held = first[byte];
            first[byte] = second[byte];
            second[byte] = held;
        }
    }
}

void rk_table_get(const rk_table *table, uint32_t row, const rk_layout *layout, uint8_t *value) {
    const rk_strip *strips = rk_table_strips_of(table, layout);
    for (uint32_t i = 0; i < layout->column_count; i++) {
        rk_copy_row(value + layout->columns[i].offset, rk_strip_read(&strips[i], row), strips[i].row_size);
    }
}

void rk_table_set(rk_table *table, uint32_t row, const rk_layout *layout, const uint8_t *value) {
    const uint8_t *source = value != NULL ? value : layout->defaults;
    rk_strip *strips = rk_table_strips_of(table, layout);
    for (uint32_t i = 0; i < layout->column_count; i++) {
        rk_copy_row(rk_strip_write(&strips[i], row), source + layout->columns[i].offset, strips[i].row_size);
    }
}

void rk_table_update(rk_table *table, uint32_t row, const rk_layout *layout, const uint8_t *value) {
    rk_strip *strips = rk_table_strips_of(table, layout);
    for (uint32_t i = 0; i < layout->column_count; i++) {
        const uint8_t *part = value + layout->columns[i].offset;
        if (memcmp(rk_strip_read(&strips[i], row), part, strips[i].row_size) != 0) {
            rk_copy_row(rk_strip_write(&strips[i], row), part, strips[i].row_size);
        }
    }
}
