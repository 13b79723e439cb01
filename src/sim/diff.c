#include "sim/diff.h"

#include "ecs/canonical.h"
#include "ecs/scalar.h"

/// What is being written, and how it speaks of each state.
typedef struct account {
    rk_text *text;
    const char *first, *second;
} account;

/// One row of one type, in one of the two states.
typedef struct side {
    const rk_strip *strips;
    uint32_t row;
} side;

void rk_describe_entity(rk_text *text, rk_entity entity, const char *name) {
    rk_text_printf(text, "entity %u", entity.index);
    if (name != NULL) {
        rk_text_append(text, " ");
        rk_text_append_json_string(text, name);
    }
}

static bool scalars_differ(const rk_type *type, const uint8_t *a, const uint8_t *b) {
    return memcmp(a, b, type->size) != 0 && !(type->kind == RK_KIND_FLOAT && rk_any_nan(a, 1) && rk_any_nan(b, 1));
}

static bool diff_leaf(const char *owner, const rk_leaf *leaf, const uint8_t *a, const uint8_t *b, account told) {
    for (uint32_t i = 0; i < leaf->count; i++, a += leaf->type->size, b += leaf->type->size) {
        if (scalars_differ(leaf->type, a, b)) {
            rk_text_printf(told.text, "%s.%s", owner, leaf->path);
            if (leaf->count > 1) {
                rk_text_printf(told.text, "[%u]", i);
            }
            rk_text_append(told.text, " was ");
            rk_scalar_describe(told.text, leaf->type, a);
            rk_text_printf(told.text, " %s and ", told.first);
            rk_scalar_describe(told.text, leaf->type, b);
            rk_text_printf(told.text, " %s", told.second);
            return true;
        }
    }
    return false;
}

static bool diff_fields(const char *owner, const rk_layout *layout, side a, side b, account told) {
    for (uint32_t i = 0; i < layout->column_count; i++) {
        const rk_column *column = &layout->columns[i];
        for (const rk_leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
            const uint32_t offset = rk_leaf_offset_in(column, leaf);
            if (diff_leaf(owner, leaf, rk_strip_read(&a.strips[i], a.row) + offset,
                          rk_strip_read(&b.strips[i], b.row) + offset, told)) {
                return true;
            }
        }
    }
    return false;
}

static bool diff_components(const rk_state *first, rk_slot a, const rk_state *second, rk_slot b, account told) {
    const rk_table *first_table = first->store.tables.items[a.table];
    const rk_table *second_table = second->store.tables.items[b.table];
    for (uint32_t i = 0; i < first->registry->count; i++) {
        const rk_layout *layout = &first->registry->layouts[i];
        const bool first_has = rk_table_has(first_table, layout);
        if (first_has != rk_table_has(second_table, layout)) {
            rk_text_printf(told.text, "it had %s only %s", layout->type->name, first_has ? told.first : told.second);
            return true;
        }
        if (first_has && diff_fields(layout->type->name, layout, (side){rk_table_strips_of(first_table, layout), a.row},
                                     (side){rk_table_strips_of(second_table, layout), b.row}, told)) {
            return true;
        }
    }
    return false;
}

static bool diff_presence_or_values(const rk_state *first, rk_slot a, const rk_state *second, rk_slot b, account told) {
    if ((a.table == RK_NO_TABLE) != (b.table == RK_NO_TABLE)) {
        rk_text_printf(told.text, "it was alive only %s", a.table != RK_NO_TABLE ? told.first : told.second);
        return true;
    }
    return a.table != RK_NO_TABLE && diff_components(first, a, second, b, told);
}

static bool diff_bookkeeping(const rk_state *first, rk_slot a, const rk_state *second, rk_slot b, account told) {
    (void)first;
    (void)second;
    if (a.generation != b.generation || a.stamp != b.stamp) {
        rk_text_append(told.text, "its id went to a different spawn");
    } else if (a.row != b.row) {
        rk_text_printf(told.text, "it was row %u of its archetype %s and row %u %s", a.row, told.first, b.row,
                       told.second);
    }
    return told.text->count > 0;
}

static rk_slot slot_or_nothing(const rk_state *state, uint32_t index) {
    return index < state->store.slots.count ? *rk_store_slot(&state->store, index) : (rk_slot){.table = RK_NO_TABLE};
}

typedef bool entity_diff(const rk_state *first, rk_slot a, const rk_state *second, rk_slot b, account told);

static bool diff_entities(const rk_state *first, const rk_state *second, entity_diff *diff, account told) {
    rk_text detail = {0};
    for (uint32_t index = 0; index < first->store.slots.count || index < second->store.slots.count; index++) {
        const rk_slot a = slot_or_nothing(first, index);
        const rk_slot b = slot_or_nothing(second, index);
        if (diff(first, a, second, b, (account){&detail, told.first, told.second})) {
            const rk_state *home = a.table != RK_NO_TABLE ? first : second;
            const rk_entity entity = {index, home == first ? a.generation : b.generation};
            rk_describe_entity(told.text, entity, rk_names_get(&home->names, &home->store, entity));
            rk_text_printf(told.text, ": %s", detail.items);
            rk_array_free(&detail);
            return true;
        }
    }
    return false;
}

static bool diff_banks(const rk_state *first, const rk_state *second, account told) {
    for (size_t i = 0; i < first->banks.count; i++) {
        const rk_bank *a = first->banks.items[i];
        const rk_bank *b = second->banks.items[i];
        if (a->kind == RK_BANK_DERIVED) {
            continue;
        }
        if (a->strip.count != b->strip.count) {
            rk_text_printf(told.text, "%s had %u rows %s and %u %s", a->name, a->strip.count, told.first,
                           b->strip.count, told.second);
            return true;
        }
        for (uint32_t row = 0; row < a->strip.count; row++) {
            if (diff_fields(a->name, &a->layout, (side){&a->strip, row}, (side){&b->strip, row}, told)) {
                return true;
            }
        }
    }
    return false;
}

static bool diff_free_lists(const rk_strip *a, const rk_strip *b, account told) {
    for (uint32_t i = 0; i < a->count; i++) {
        if (i >= b->count || rk_strip_get_uint32(a, i) != rk_strip_get_uint32(b, i)) {
            rk_text_printf(told.text, "entity %u: it was despawned in a different order", rk_strip_get_uint32(a, i));
            return true;
        }
    }
    return false;
}

bool rk_state_diff(const rk_state *first, const char *first_words, const rk_state *second, const char *second_words,
                   rk_text *description) {
    const account told = {description, first_words, second_words};
    return diff_entities(first, second, diff_presence_or_values, told) || diff_banks(first, second, told) ||
           diff_entities(first, second, diff_bookkeeping, told) ||
           diff_free_lists(&first->store.free_indices, &second->store.free_indices, told);
}
