#include "base/hash.h"
#include "ecs/canonical.h"
#include "ecs/state.h"

static bool is_already_canonical(const rk_column *column, const uint8_t *rows, size_t size) {
    if (column->packed_size != column->size) {
        return false;
    }
    return !column->has_floats || (column->only_floats && !rk_any_nan(rows, size / sizeof(float)));
}

static uint64_t hash_block(const rk_column *column, const uint8_t *rows, uint32_t count, rk_text *scratch) {
    const size_t size = (size_t)count * column->size;
    if (is_already_canonical(column, rows, size)) {
        return rk_hash_bytes(rows, size);
    }
    rk_array_reserve(scratch, size);
    uint8_t *end = (uint8_t *)scratch->items;
    for (const uint8_t *row = rows; row < rows + size; row += column->size) {
        for (const rk_leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
            end = rk_leaf_copy_canonical(end, row + rk_leaf_offset_in(column, leaf), leaf);
        }
    }
    return rk_hash_bytes(scratch->items, (size_t)count * column->packed_size);
}

// Each block's hash is bound to its position and the results are added up. A sum can be split anywhere, which is
// what lets a page of any size cache its part.
static uint64_t hash_leaf(const rk_strip *strip, uint32_t leaf, rk_text *scratch) {
    rk_page *page = strip->leaves[leaf];
    const uint32_t rows = rk_strip_rows_in_leaf(strip, leaf);
    if (page->hashed_rows != rows) {
        page->hash = 0;
        for (uint32_t row = 0; row < rows; row += RK_BLOCK_ROWS) {
            const uint32_t count = rows - row < RK_BLOCK_ROWS ? rows - row : RK_BLOCK_ROWS;
            const uint64_t block =
                hash_block(strip->column, page->bytes + (size_t)row * strip->row_size, count, scratch);
            page->hash += rk_hash_combine(block, (leaf << strip->shift) + row);
        }
        page->hashed_rows = rows;
    }
    return page->hash;
}

static uint64_t hash_strip(uint64_t hash, rk_strip *strip, rk_text *scratch) {
    if (strip->count == 0) {
        return rk_hash_combine(hash, 0);
    }
    if (strip->root->hashed_rows != strip->count) {
        uint64_t sum = 0;
        for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(strip); leaf++) {
            sum += hash_leaf(strip, leaf, scratch);
        }
        strip->root->hash = rk_hash_combine(sum, strip->count);
        strip->root->hashed_rows = strip->count;
        strip->root_is_owned = false;
        strip->all_are_owned = false;
    }
    return rk_hash_combine(hash, strip->root->hash);
}

uint64_t rk_state_hash(rk_state *state) {
    rk_text *scratch = &state->hash_scratch;
    uint64_t hash = hash_strip(0, &state->store.slots, scratch);
    hash = hash_strip(hash, &state->store.free_indices, scratch);
    for (size_t i = 0; i < state->banks.count; i++) {
        rk_bank *bank = state->banks.items[i];
        if (rk_bank_is_stored(bank)) {
            hash = hash_strip(rk_hash_combine(hash, rk_hash_name(bank->name)), &bank->strip, scratch);
        }
    }
    for (size_t i = 0; i < state->store.in_order.count; i++) {
        const rk_table *table = state->store.in_order.items[i];
        // An empty table may be left over from a timeline that no other peer saw.
        if (rk_table_count(table) == 0) {
            continue;
        }
        hash = rk_hash_combine(hash, table->name_hash);
        for (uint32_t strip = 0; strip < table->strip_count; strip++) {
            hash = hash_strip(hash, &table->strips[strip], scratch);
        }
    }
    return hash;
}
