#include "sim/diff_pairing.h"

static bool scalars_are_alike(const rk_type *a, const rk_type *b) {
    bool is_alike = a->kind == b->kind && a->size == b->size && a->count == b->count;
    for (uint32_t i = 0; is_alike && a != b && a->kind == RK_KIND_ENUM && i < a->count; i++) {
        is_alike =
            a->constants[i].value == b->constants[i].value && strcmp(a->constants[i].name, b->constants[i].name) == 0;
    }
    return is_alike;
}

bool rk_layouts_are_alike(const rk_layout *a, const rk_layout *b) {
    bool is_alike =
        a->type->size == b->type->size && a->column_count == b->column_count && a->leaf_count == b->leaf_count;
    for (uint32_t i = 0; is_alike && a->type != b->type && i < a->leaf_count; i++) {
        const rk_leaf *ours = &a->leaves[i];
        const rk_leaf *theirs = &b->leaves[i];
        is_alike = ours->offset == theirs->offset && ours->count == theirs->count &&
                   strcmp(ours->path, theirs->path) == 0 && scalars_are_alike(ours->type, theirs->type);
    }
    return is_alike;
}

static uint32_t rows_in_block(const rk_strip *strip, uint32_t first_row) {
    const uint32_t rest = strip->count > first_row ? strip->count - first_row : 0;
    return rest < RK_BLOCK_ROWS ? rest : RK_BLOCK_ROWS;
}

static bool pages_hash_alike(const rk_strip *a, const rk_strip *b, uint32_t leaf) {
    const uint32_t rows = rk_strip_rows_in_leaf(a, leaf);
    return rows == rk_strip_rows_in_leaf(b, leaf) && a->leaves[leaf]->hashed_rows == rows &&
           b->leaves[leaf]->hashed_rows == rows && a->leaves[leaf]->hash == b->leaves[leaf]->hash;
}

bool rk_blocks_are_same(const rk_strip *a, const rk_strip *b, uint32_t first_row) {
    const uint32_t count = rows_in_block(a, first_row);
    if (count != rows_in_block(b, first_row) || a->row_size != b->row_size) {
        return false;
    }
    return (a->shift == b->shift && pages_hash_alike(a, b, first_row >> a->shift)) ||
           memcmp(rk_strip_read(a, first_row), rk_strip_read(b, first_row), (size_t)count * a->row_size) == 0;
}

/// The table of `other` whose strips mean the same, or NULL.
static const rk_table *find_twin_table(const rk_table *table, const rk_store *other) {
    for (size_t i = 0; i < other->tables.count; i++) {
        const rk_table *twin = other->tables.items[i];
        bool is_alike = twin->name_hash == table->name_hash && twin->layout_count == table->layout_count;
        for (uint32_t layout = 0; is_alike && layout < table->layout_count; layout++) {
            is_alike = rk_layouts_are_alike(table->layouts[layout], twin->layouts[layout]);
        }
        if (is_alike) {
            return twin;
        }
    }
    return NULL;
}

static void suspect_rows(bool *is_suspect, const rk_table *table, const rk_table *twin) {
    const rk_strip *indices = &table->strips[RK_STRIP_INDEX];
    for (uint32_t first_row = 0; first_row < indices->count; first_row += RK_BLOCK_ROWS) {
        bool is_same = twin != NULL;
        for (uint32_t i = 0; is_same && i < table->strip_count; i++) {
            is_same = rk_blocks_are_same(&table->strips[i], &twin->strips[i], first_row);
        }
        for (uint32_t row = 0; !is_same && row < rows_in_block(indices, first_row); row++) {
            is_suspect[rk_strip_get_uint32(indices, first_row + row)] = true;
        }
    }
}

static void suspect_tables(bool *is_suspect, const rk_store *store, const rk_store *other) {
    for (size_t i = 0; i < store->tables.count; i++) {
        if (rk_table_count(store->tables.items[i]) > 0) {
            suspect_rows(is_suspect, store->tables.items[i], find_twin_table(store->tables.items[i], other));
        }
    }
}

static bool are_held_alike(const rk_type *a, const rk_type *b) {
    return (a->role == RK_ROLE_RESOURCE) == (b->role == RK_ROLE_RESOURCE) &&
           (a->tier == RK_TIER_VOLATILE) == (b->tier == RK_TIER_VOLATILE);
}

rk_pairing rk_pairing_make(const rk_state *first, const rk_state *second) {
    const rk_registry *registry = first->registry;
    const uint32_t counts[] = {first->store.slots.count, second->store.slots.count};
    rk_pairing pairing = {.twins = RK_NEW(const rk_layout *, (size_t)registry->count + 1),
                          .has_same_types = registry->count == second->registry->count,
                          .index_count = counts[0] > counts[1] ? counts[0] : counts[1]};
    for (uint32_t i = 0; i < registry->count; i++) {
        const rk_layout *twin = rk_registry_find_id(second->registry, registry->types[i]->id);
        pairing.twins[i] = twin != NULL && are_held_alike(registry->types[i], twin->type) ? twin : NULL;
        pairing.has_same_types &= pairing.twins[i] != NULL;
    }
    pairing.is_suspect = RK_NEW(bool, (size_t)pairing.index_count + 1);
    suspect_tables(pairing.is_suspect, &first->store, &second->store);
    suspect_tables(pairing.is_suspect, &second->store, &first->store);
    return pairing;
}

void rk_pairing_free(rk_pairing *pairing) {
    free((void *)pairing->twins);
    free(pairing->is_suspect);
}
