#include "sim/diff.h"

#include "ecs/canonical.h"
#include "ecs/scalar.h"
#include "sim/diff_pairing.h"
#include <stdio.h>

typedef struct comparison {
    const rk_state *first, *second;
    rk_pairing pairing;
    rk_difference_visitor *visit;
    void *user;
    bool is_over;
    rk_entity entity;     ///< That is being compared, or the zero id.
    const rk_state *home; ///< Which has its name.
} comparison;

/// One row of one type, in one of the two states.
typedef struct side {
    const rk_layout *layout;
    const rk_strip *strips;
    uint32_t row;
} side;

#define PUT(array, ...) ((void)snprintf((array), sizeof(array), __VA_ARGS__))

static void report(comparison *both, rk_difference *found) {
    if (both->is_over) {
        return;
    }
    found->entity = both->entity;
    found->in_first.entity = both->entity;
    const char *name =
        rk_entity_is_none(both->entity) ? NULL : rk_names_get(&both->home->names, &both->home->store, both->entity);
    PUT(found->entity_name, "%s", name != NULL ? name : "");
    both->is_over = !both->visit(both->user, found);
}

static void report_presence(comparison *both, rk_difference *found, bool is_in_first) {
    PUT(found->first, "%s", is_in_first ? "present" : "absent");
    PUT(found->second, "%s", is_in_first ? "absent" : "present");
    report(both, found);
}

static void report_counts(comparison *both, rk_difference *found, uint32_t first, uint32_t second) {
    PUT(found->first, "%u", first);
    PUT(found->second, "%u", second);
    report(both, found);
}

static bool is_reference(const rk_type *type) {
    return type->kind == RK_KIND_ENTITY || type->kind == RK_KIND_ASSET;
}

// The first is converted as loading it into the second's code would.
static bool scalars_differ(const rk_type *first_type, const uint8_t *a, const rk_type *type, const uint8_t *b) {
    uint8_t converted[sizeof(uint64_t)] = {0};
    if (first_type->kind != type->kind && (is_reference(first_type) || is_reference(type))) {
        return false;
    }
    if (first_type->kind != type->kind || first_type->size != type->size ||
        (type->kind == RK_KIND_ENUM && first_type != type)) {
        if (!rk_scalar_convert(first_type, a, type, converted) && type->kind == RK_KIND_ENUM) {
            return true;
        }
        a = converted;
    }
    return memcmp(a, b, type->size) != 0 && !(type->kind == RK_KIND_FLOAT && rk_any_nan(a, 1) && rk_any_nan(b, 1));
}

static const uint8_t *read_scalar(side at, const rk_leaf *leaf, uint32_t item) {
    const rk_column *column = at.layout->columns;
    while (leaf >= column->leaves + column->leaf_count) {
        column++;
    }
    return rk_strip_read(&at.strips[column - at.layout->columns], at.row) + rk_leaf_offset_in(column, leaf) +
           (size_t)item * leaf->type->size;
}

static void put_value(char *room, size_t size, const rk_type *type, const uint8_t *value) {
    rk_text text = {0};
    rk_scalar_describe(&text, type, value);
    (void)snprintf(room, size, "%s", rk_text_string(&text));
    rk_array_free(&text);
}

static void compare_leaves(comparison *both, const char *owner, side a, const rk_leaf *leaf, side b,
                           const rk_leaf *twin) {
    for (uint32_t i = 0; i < leaf->count && i < twin->count && !both->is_over; i++) {
        if (!scalars_differ(leaf->type, read_scalar(a, leaf, i), twin->type, read_scalar(b, twin, i))) {
            continue;
        }
        // A bank has a layout of its own, and the engine's have none in the registry.
        const rk_layout *known = rk_registry_find_name(both->first->registry, owner);
        rk_difference found = {
            .kind = RK_DIFFERENCE_VALUE,
            .in_first = {.layout = known, .type = leaf->type, .offset = leaf->offset + i * leaf->type->size}};
        if (rk_entity_is_none(both->entity) && a.strips->count > 1) {
            PUT(found.owner, "%s[%u]", owner, a.row);
        } else {
            PUT(found.owner, "%s", owner);
        }
        if (leaf->count > 1) {
            PUT(found.field, "%s[%u]", leaf->path, i);
        } else {
            PUT(found.field, "%s", leaf->path);
        }
        put_value(found.first, sizeof found.first, leaf->type, read_scalar(a, leaf, i));
        put_value(found.second, sizeof found.second, twin->type, read_scalar(b, twin, i));
        report(both, &found);
    }
}

static void compare_rows(comparison *both, const char *owner, side a, side b) {
    for (uint32_t i = 0; i < a.layout->leaf_count; i++) {
        const rk_leaf *leaf = &a.layout->leaves[i];
        const bool is_in_place = i < b.layout->leaf_count && strcmp(leaf->path, b.layout->leaves[i].path) == 0;
        const rk_leaf *twin = is_in_place ? &b.layout->leaves[i] : rk_layout_find_leaf(b.layout, leaf->path);
        if (twin != NULL) {
            compare_leaves(both, owner, a, leaf, b, twin);
        }
    }
}

static void compare_components(comparison *both, rk_slot a, rk_slot b) {
    const rk_table *first_table = both->first->store.tables.items[a.table];
    const rk_table *second_table = both->second->store.tables.items[b.table];
    for (uint32_t i = 0; i < both->first->registry->count; i++) {
        const rk_layout *layout = &both->first->registry->layouts[i];
        const rk_layout *twin = both->pairing.twins[i];
        const bool first_has = rk_table_has(first_table, layout);
        if (twin != NULL && first_has != rk_table_has(second_table, twin)) {
            rk_difference found = {.kind = RK_DIFFERENCE_COMPONENT,
                                   .in_first = {.layout = layout, .type = layout->type}};
            PUT(found.owner, "%s", layout->type->name);
            report_presence(both, &found, first_has);
        } else if (twin != NULL && first_has) {
            compare_rows(both, layout->type->name, (side){layout, rk_table_strips_of(first_table, layout), a.row},
                         (side){twin, rk_table_strips_of(second_table, twin), b.row});
        }
    }
}

static rk_slot slot_or_nothing(const rk_state *state, uint32_t index) {
    return index < state->store.slots.count ? *rk_store_slot(&state->store, index) : (rk_slot){.table = RK_NO_TABLE};
}

static void turn_to_entity(comparison *both, uint32_t index, rk_slot a, rk_slot b) {
    const bool is_in_first = a.table != RK_NO_TABLE || b.generation == 0;
    both->home = is_in_first ? both->first : both->second;
    both->entity = (rk_entity){index, is_in_first ? a.generation : b.generation};
}

static void compare_entity(comparison *both, uint32_t index) {
    const rk_slot a = slot_or_nothing(both->first, index);
    const rk_slot b = slot_or_nothing(both->second, index);
    turn_to_entity(both, index, a, b);
    if (a.table != RK_NO_TABLE && b.table != RK_NO_TABLE) {
        compare_components(both, a, b);
    } else {
        report_presence(both, &(rk_difference){.kind = RK_DIFFERENCE_ENTITY}, a.table != RK_NO_TABLE);
    }
}

static void compare_bank(comparison *both, const rk_bank *a, const rk_bank *b) {
    if (a->strip.count != b->strip.count) {
        rk_difference found = {.kind = RK_DIFFERENCE_ROW_COUNT};
        PUT(found.owner, "%s", a->name);
        report_counts(both, &found, a->strip.count, b->strip.count);
        return;
    }
    const bool is_alike = rk_layouts_are_alike(&a->layout, &b->layout);
    for (uint32_t row = 0; row < a->strip.count && !both->is_over; row++) {
        if (is_alike && row % RK_BLOCK_ROWS == 0 && rk_blocks_are_same(&a->strip, &b->strip, row)) {
            row += RK_BLOCK_ROWS - 1;
        } else {
            compare_rows(both, a->name, (side){&a->layout, &a->strip, row}, (side){&b->layout, &b->strip, row});
        }
    }
}

static void compare_banks(comparison *both, bool takes_resources) {
    both->entity = (rk_entity){0};
    for (size_t i = 0; i < both->first->banks.count; i++) {
        const rk_bank *bank = both->first->banks.items[i];
        const rk_bank *twin = rk_state_find_bank(both->second, bank->name);
        const bool is_resource = rk_registry_find_name(both->first->registry, bank->name) != NULL;
        if (twin != NULL && bank->kind != RK_BANK_DERIVED && is_resource == takes_resources) {
            compare_bank(both, bank, twin);
        }
    }
}

static void compare_bookkeeping(comparison *both) {
    for (uint32_t index = 0; index < both->pairing.index_count && !both->is_over; index++) {
        const rk_slot a = slot_or_nothing(both->first, index);
        const rk_slot b = slot_or_nothing(both->second, index);
        turn_to_entity(both, index, a, b);
        if (a.generation != b.generation || a.stamp != b.stamp) {
            report(both, &(rk_difference){.kind = RK_DIFFERENCE_SPAWN});
        } else if (a.row != b.row && a.table != RK_NO_TABLE && b.table != RK_NO_TABLE) {
            report_counts(both, &(rk_difference){.kind = RK_DIFFERENCE_ROW}, a.row, b.row);
        }
    }
    const rk_strip *a = &both->first->store.free_indices;
    const rk_strip *b = &both->second->store.free_indices;
    for (uint32_t i = 0; i < a->count && !both->is_over; i++) {
        const uint32_t index = rk_strip_get_uint32(a, i);
        if (i >= b->count || index != rk_strip_get_uint32(b, i)) {
            turn_to_entity(both, index, slot_or_nothing(both->first, index), (rk_slot){0});
            report(both, &(rk_difference){.kind = RK_DIFFERENCE_FREE_ORDER});
        }
    }
}

void rk_each_difference(const rk_state *first, const rk_state *second, rk_difference_visitor *visit, void *user) {
    comparison both = {first, second, rk_pairing_make(first, second), visit, user};
    for (uint32_t index = 0; index < both.pairing.index_count && !both.is_over; index++) {
        if (both.pairing.is_suspect[index]) {
            compare_entity(&both, index);
        }
    }
    compare_banks(&both, true);
    compare_banks(&both, false);
    if (both.pairing.has_same_types) {
        compare_bookkeeping(&both);
    }
    rk_pairing_free(&both.pairing);
}

typedef struct first_found {
    rk_difference *difference;
    bool is_found;
} first_found;

static bool keep_first(void *user, const rk_difference *difference) {
    first_found *found = user;
    *found->difference = *difference;
    found->is_found = true;
    return false;
}

bool rk_first_difference(const rk_state *first, const rk_state *second, rk_difference *difference) {
    first_found found = {difference};
    rk_each_difference(first, second, keep_first, &found);
    return found.is_found;
}
