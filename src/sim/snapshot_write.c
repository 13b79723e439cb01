#include "base/hash.h"
#include "ecs/canonical.h"
#include "sim/schema.h"
#include "sim/snapshot.h"

// Leaf by leaf, which leaves out padding and keeps like values together for whoever compresses the result.
static void write_strip(const rk_strip *strip, rk_text *out) {
    const rk_column *column = strip->column;
    rk_array_reserve(out, out->count + (size_t)strip->count * column->packed_size + 1);
    uint8_t *end = (uint8_t *)out->items + out->count;
    for (const rk_leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
        for (uint32_t row = 0; row < strip->count; row++) {
            end = rk_leaf_copy_canonical(end, rk_strip_read(strip, row) + rk_leaf_offset_in(column, leaf), leaf);
        }
    }
    out->count = (size_t)(end - (uint8_t *)out->items);
}

static void write_counted_strip(const rk_strip *strip, rk_text *out) {
    rk_put_uint(out, strip->count, 4);
    write_strip(strip, out);
}

static void write_banks(const rk_state *state, rk_text *out) {
    uint32_t stored_count = 0;
    for (size_t i = 0; i < state->banks.count; i++) {
        stored_count += rk_bank_is_stored(state->banks.items[i]);
    }
    rk_put_uint(out, stored_count, 4);
    for (size_t i = 0; i < state->banks.count; i++) {
        const rk_bank *bank = state->banks.items[i];
        if (rk_bank_is_stored(bank)) {
            rk_schema_write(bank->name, &bank->layout, out);
            write_counted_strip(&bank->strip, out);
        }
    }
}

static void write_table(const rk_table *table, rk_text *out) {
    rk_put_uint(out, table->layout_count, 4);
    for (uint32_t i = 0; i < table->layout_count; i++) {
        rk_schema_write(table->layouts[i]->type->name, table->layouts[i], out);
    }
    write_counted_strip(&table->strips[RK_STRIP_INDEX], out);
    for (uint32_t i = RK_STRIP_FIRST_COLUMN; i < table->strip_count; i++) {
        write_strip(&table->strips[i], out);
    }
}

static void write_tables(const rk_tables *tables, rk_text *out) {
    uint32_t used_count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        used_count += rk_table_count(tables->items[i]) > 0;
    }
    rk_put_uint(out, used_count, 4);
    for (size_t i = 0; i < tables->count; i++) {
        if (rk_table_count(tables->items[i]) > 0) {
            write_table(tables->items[i], out);
        }
    }
}

static void write_names(const rk_state *state, rk_text *out) {
    const size_t count_at = out->count;
    uint32_t count = 0;
    rk_put_uint(out, count, sizeof count);
    // In id order rather than the order of naming, so that equal states give equal bytes.
    for (uint32_t index = 0; count < state->names.entries.count && index < state->store.slots.count; index++) {
        const rk_entity entity = {index, rk_store_slot(&state->store, index)->generation};
        const char *name = rk_names_get(&state->names, &state->store, entity);
        if (name != NULL) {
            rk_put_uint(out, entity.index, 4);
            rk_put_string(out, name);
            count++;
        }
    }
    memcpy(out->items + count_at, &count, sizeof count);
}

void rk_snapshot_write(const rk_state *state, rk_snapshot_header header, rk_text *out) {
    const size_t start = out->count;
    rk_text_append(out, RK_SNAPSHOT_MAGIC);
    rk_put_uint(out, RK_SNAPSHOT_FORMAT, 4);
    rk_put_uint(out, header.tick, 8);
    rk_put_uint(out, header.seed, 8);
    rk_put_uint(out, header.tick_rate, 4);
    write_counted_strip(&state->store.slots, out);
    write_counted_strip(&state->store.free_indices, out);
    write_banks(state, out);
    write_tables(&state->store.in_order, out);
    write_names(state, out);
    rk_put_uint(out, rk_hash_bytes(out->items + start, out->count - start), 8);
}
