#include "ecs/state.h"

#include "base/check.h"

rk_state *rk_state_create(const rk_registry *registry, uint8_t chunk_shift) {
    rk_state *state = RK_NEW(rk_state, 1);
    state->registry = registry;
    rk_store_init(&state->store, &state->pool, registry->count, chunk_shift, 0);
    rk_array_push(&state->strips, &state->store.slots);
    rk_array_push(&state->strips, &state->store.free_indices);
    state->resources = RK_ARENA_NEW(&state->arena, rk_bank *, registry->count);
    for (uint32_t i = 0; i < registry->count; i++) {
        const rk_type *type = registry->types[i];
        if (type->role == RK_ROLE_RESOURCE) {
            state->resources[i] = rk_state_add_bank(state, type->name, type, 1);
        }
    }
    return state;
}

rk_state *rk_state_create_like(const rk_state *model) {
    rk_state *state = rk_state_create(model->registry, model->store.table_desc.chunk_shift);
    for (size_t i = 0; i < model->banks.count; i++) {
        const rk_bank *bank = model->banks.items[i];
        if (rk_state_find_bank(state, bank->name) == NULL) {
            const uint32_t row_count = bank->kind == RK_BANK_FIXED ? bank->strip.count : 0;
            rk_state_add_bank(state, bank->name, bank->layout.type, row_count)->kind = bank->kind;
        }
    }
    return state;
}

void rk_state_destroy(rk_state *state) {
    if (state == NULL) {
        return;
    }
    for (size_t i = 0; i < state->banks.count; i++) {
        rk_strip_restore(&state->banks.items[i]->strip, NULL);
    }
    rk_store_free(&state->store);
    rk_pool_free(&state->pool);
    rk_names_free(&state->names);
    rk_array_free(&state->banks);
    rk_array_free(&state->strips);
    rk_array_free(&state->hash_scratch);
    rk_arena_free(&state->arena);
    free(state);
}

rk_bank *rk_state_add_bank(rk_state *state, const char *name, const rk_type *row_type, uint32_t row_count) {
    RK_ASSERT(row_count <= RK_BLOCK_ROWS);
    rk_bank *bank = RK_ARENA_NEW(&state->arena, rk_bank, 1);
    bank->name = rk_arena_string(&state->arena, name);
    bank->layout = rk_layout_of(&state->arena, row_type);
    bank->strip = rk_strip_make(&state->pool, &bank->layout.columns[0], (uint8_t)__builtin_ctz(RK_BLOCK_ROWS));
    for (uint32_t row = 0; row < row_count; row++) {
        memcpy(rk_strip_push(&bank->strip), bank->layout.defaults, row_type->size);
    }
    size_t at = state->banks.count;
    while (at > 0 && strcmp(name, state->banks.items[at - 1]->name) < 0) {
        at--;
    }
    rk_array_insert(&state->banks, at, bank);
    rk_array_push(&state->strips, &bank->strip);
    return bank;
}

rk_bank *rk_state_add_empty_bank(rk_state *state, const char *name, const rk_type *row_type, rk_bank_kind kind) {
    rk_bank *bank = rk_state_add_bank(state, name, row_type, 0);
    bank->kind = kind;
    return bank;
}

rk_bank *rk_state_find_bank(const rk_state *state, const char *name) {
    for (size_t i = 0; i < state->banks.count; i++) {
        if (strcmp(state->banks.items[i]->name, name) == 0) {
            return state->banks.items[i];
        }
    }
    return NULL;
}

static void list_new_strips(rk_state *state) {
    for (; state->tables_in_strips < state->store.tables.count; state->tables_in_strips++) {
        const rk_table *table = state->store.tables.items[state->tables_in_strips];
        for (uint32_t i = 0; i < table->strip_count; i++) {
            rk_array_push(&state->strips, &table->strips[i]);
        }
    }
}

void rk_state_forget_hashes(rk_state *state) {
    list_new_strips(state);
    for (size_t i = 0; i < state->strips.count; i++) {
        const rk_strip *strip = state->strips.items[i];
        for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(strip); leaf++) {
            rk_page_mark_changed(strip->leaves[leaf]);
        }
        if (strip->root != NULL) {
            rk_page_mark_changed(strip->root);
        }
    }
}

void rk_state_drop_caches(rk_state *state) {
    rk_state_forget_hashes(state);
    for (size_t i = 0; i < state->store.tables.count; i++) {
        rk_map_clear(&state->store.tables.items[i]->neighbours);
    }
    rk_pool_trim(&state->pool);
}

void rk_checkpoint_take(rk_checkpoint *checkpoint, rk_state *state) {
    RK_ASSERT(checkpoint->count == 0);
    list_new_strips(state);
    rk_array_reserve(checkpoint, state->strips.count);
    for (size_t i = 0; i < state->strips.count; i++) {
        checkpoint->items[i] = rk_strip_share(state->strips.items[i]);
    }
    checkpoint->count = state->strips.count;
}

void rk_checkpoint_restore(const rk_checkpoint *checkpoint, rk_state *state) {
    RK_ASSERT(state->store.iterations == 0);
    list_new_strips(state);
    // Strips past the checkpoint's end belong to tables that did not exist then.
    for (size_t i = 0; i < state->strips.count; i++) {
        rk_strip_restore(state->strips.items[i], i < checkpoint->count ? checkpoint->items[i] : NULL);
    }
}

void rk_checkpoint_release(rk_checkpoint *checkpoint, rk_state *state) {
    for (size_t i = 0; i < checkpoint->count; i++) {
        rk_page_release(&state->pool, checkpoint->items[i]);
    }
    checkpoint->count = 0;
}
