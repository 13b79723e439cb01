// Reads the fields that field_path.c finds.
#include "ecs/bounded.h"
#include "ecs/canonical.h"
#include "ecs/scalar.h"
#include "sim/field_path.h"

/// NULL if it is not there.
static const rk_strip *strips_of(const rk_state *state, const rk_field_ref *field, uint32_t *row) {
    if (field->layout->type->role == RK_ROLE_RESOURCE) {
        return &state->resources[field->layout->index]->strip;
    }
    const rk_slot *slot = rk_store_find(&state->store, field->entity);
    const rk_table *table = slot != NULL ? state->store.tables.items[slot->table] : NULL;
    if (table == NULL || !rk_table_has(table, field->layout)) {
        return NULL;
    }
    *row = slot->row;
    return rk_table_strips_of(table, field->layout);
}

bool rk_field_read(const rk_state *state, const rk_field_ref *field, void *out) {
    uint32_t row = 0;
    const rk_strip *strips = strips_of(state, field, &row);
    if (strips == NULL || out == NULL) {
        return strips != NULL;
    }
    memset(out, 0, field->type->size);
    const uint32_t field_end = field->offset + field->type->size;
    for (uint32_t i = 0; i < field->layout->column_count; i++) {
        const rk_column *column = &field->layout->columns[i];
        const uint32_t start = column->offset > field->offset ? column->offset : field->offset;
        const uint32_t end = column->offset + column->size < field_end ? column->offset + column->size : field_end;
        if (start < end) {
            memcpy((uint8_t *)out + (start - field->offset), rk_strip_read(&strips[i], row) + (start - column->offset),
                   end - start);
        }
    }
    return true;
}

static void describe(rk_text *text, const rk_type *type, const uint8_t *bytes);

static void describe_items(rk_text *text, const rk_type *item, uint32_t count, const uint8_t *bytes) {
    rk_text_append(text, "[");
    for (size_t i = 0; i < count; i++) {
        rk_text_append(text, i > 0 ? ", " : "");
        describe(text, item, bytes + i * item->size);
    }
    rk_text_append(text, "]");
}

static void describe(rk_text *text, const rk_type *type, const uint8_t *bytes) {
    if (type->bound == RK_BOUND_STRING) {
        rk_text ended = {0};
        rk_text_printf(&ended, "%.*s", (int)type->size, (const char *)bytes);
        rk_text_append_json_string(text, rk_text_string(&ended));
        rk_array_free(&ended);
    } else if (type->bound == RK_BOUND_LIST) {
        describe_items(text, rk_bounded_array(type)->element, rk_bounded_count(type, bytes), bytes);
    } else if (type->kind == RK_KIND_ARRAY) {
        describe_items(text, type->element, type->count, bytes);
    } else if (type->kind == RK_KIND_STRUCT) {
        rk_text_append(text, "{");
        for (uint32_t i = 0; i < type->count; i++) {
            rk_text_printf(text, "%s%s: ", i > 0 ? ", " : "", type->fields[i].name);
            describe(text, type->fields[i].type, bytes + type->fields[i].offset);
        }
        rk_text_append(text, "}");
    } else {
        rk_scalar_describe(text, type, bytes);
    }
}

bool rk_field_text(const rk_state *state, const rk_field_ref *field, rk_text *text) {
    uint8_t *bytes = RK_NEW(uint8_t, (size_t)field->type->size + 1);
    const bool is_there = rk_field_read(state, field, bytes);
    if (is_there) {
        describe(text, field->type, bytes);
    }
    free(bytes);
    return is_there;
}

bool rk_field_number(const rk_state *state, const rk_field_ref *field, double *number) {
    uint8_t bytes[sizeof(uint64_t)];
    if (!rk_field_is_number(field) || !rk_field_read(state, field, bytes)) {
        return false;
    }
    const rk_kind kind = field->type->kind;
    const uint64_t bits = rk_scalar_bits(kind, field->type->size, bytes);
    *number = kind == RK_KIND_FLOAT  ? rk_scalar_float(bytes)
              : kind == RK_KIND_UINT ? (double)bits
                                     : (double)(int64_t)bits;
    return true;
}

typedef struct nan_search {
    rk_field_ref field;
    const rk_leaf *leaf; ///< NULL until one is found.
} nan_search;

static void search_row(nan_search *search, const rk_layout *layout, const rk_column *column, const uint8_t *row,
                       rk_entity entity) {
    for (const rk_leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
        for (uint32_t i = 0; leaf->type->kind == RK_KIND_FLOAT && i < leaf->count; i++) {
            const uint32_t within = i * (uint32_t)sizeof(float);
            if (rk_any_nan(row + rk_leaf_offset_in(column, leaf) + within, 1)) {
                *search = (nan_search){{entity, layout, leaf->type, leaf->offset + within}, leaf};
                return;
            }
        }
    }
}

static void search_strip(nan_search *search, const rk_table *table, const rk_layout *layout, const rk_strip *strip) {
    for (uint32_t leaf = 0; strip->column->has_floats && leaf < rk_strip_leaf_count(strip); leaf++) {
        const uint32_t count = rk_strip_rows_in_leaf(strip, leaf);
        // Every float is aligned, so this misses none, though it may take another field for one.
        if (!rk_any_nan(strip->leaves[leaf]->bytes, (size_t)count * strip->row_size / sizeof(float))) {
            continue;
        }
        for (uint32_t row = leaf << strip->shift; row < (leaf << strip->shift) + count; row++) {
            const rk_entity entity = rk_table_entity(table, row);
            if (search->leaf == NULL || entity.index < search->field.entity.index) {
                search_row(search, layout, strip->column, rk_strip_read(strip, row), entity);
            }
        }
    }
}

static void search_table(nan_search *search, const rk_table *table) {
    for (uint32_t i = 0; i < table->layout_count; i++) {
        const rk_layout *layout = table->layouts[i];
        for (uint32_t column = 0; column < layout->column_count; column++) {
            search_strip(search, table, layout, &rk_table_strips_of(table, layout)[column]);
        }
    }
}

static void append_path(rk_text *path, const nan_search *found) {
    if (!rk_entity_is_none(found->field.entity)) {
        rk_text_printf(path, "#%u.", found->field.entity.index);
    }
    rk_text_printf(path, "%s.%s", found->field.layout->type->name, found->leaf->path);
    if (found->leaf->count > 1) {
        rk_text_printf(path, "[%zu]", (found->field.offset - found->leaf->offset) / sizeof(float));
    }
}

bool rk_state_find_nan(const rk_state *state, rk_field_ref *field, rk_text *path) {
    nan_search search = {0};
    for (size_t i = 0; i < state->store.tables.count; i++) {
        search_table(&search, state->store.tables.items[i]);
    }
    for (uint32_t i = 0; search.leaf == NULL && i < state->registry->count; i++) {
        if (state->resources[i] != NULL) {
            const rk_strip *strip = &state->resources[i]->strip;
            search_row(&search, &state->registry->layouts[i], strip->column, rk_strip_read(strip, 0), (rk_entity){0});
        }
    }
    *field = search.field;
    if (search.leaf != NULL && path != NULL) {
        append_path(path, &search);
    }
    return search.leaf != NULL;
}
