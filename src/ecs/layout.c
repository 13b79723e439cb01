#include "ecs/layout.h"

#include "base/array.h"

const rk_type rk_type_of_uint32 = {.name = "uint32_t", .kind = RK_KIND_UINT, .size = sizeof(uint32_t)};
static const rk_leaf uint32_leaf = {.path = "", .type = &rk_type_of_uint32, .count = 1};
const rk_column rk_column_of_uint32 = {
    .size = sizeof(uint32_t), .leaves = &uint32_leaf, .leaf_count = 1, .packed_size = sizeof(uint32_t)};

typedef struct flattening {
    rk_arena *arena;
    RK_ARRAY(rk_leaf) leaves;
    RK_ARRAY(rk_column) columns;
} flattening;

static const char *member_path(rk_arena *arena, const char *path, const char *member) {
    return path[0] == '\0' ? member : rk_arena_format(arena, "%s.%s", path, member);
}

static bool is_scalar(const rk_type *type) {
    return type->kind != RK_KIND_STRUCT && type->kind != RK_KIND_ARRAY;
}

static void add_leaves(flattening *flat, const rk_type *type, const char *path, uint32_t offset) {
    if (is_scalar(type)) {
        rk_array_push(&flat->leaves, (rk_leaf){.path = path, .type = type, .offset = offset, .count = 1});
    } else if (type->kind == RK_KIND_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++) {
            const rk_field *field = &type->fields[i];
            add_leaves(flat, field->type, member_path(flat->arena, path, field->name), offset + field->offset);
        }
    } else if (is_scalar(type->element)) {
        const rk_leaf run = {.path = path, .type = type->element, .offset = offset, .count = type->count};
        rk_array_push(&flat->leaves, run);
    } else {
        for (uint32_t i = 0; i < type->count; i++) {
            const char *element_path = rk_arena_format(flat->arena, "%s[%u]", path, i);
            add_leaves(flat, type->element, element_path, offset + i * type->element->size);
        }
    }
}

static void add_column(flattening *flat, const rk_type *type, const char *path, uint32_t offset) {
    const size_t first_leaf = flat->leaves.count;
    add_leaves(flat, type, path, offset);
    rk_column column = {.offset = offset, .size = type->size, .only_floats = true};
    for (size_t i = first_leaf; i < flat->leaves.count; i++) {
        const rk_leaf *leaf = &flat->leaves.items[i];
        column.leaf_count++;
        column.packed_size += leaf->count * leaf->type->size;
        column.has_floats |= leaf->type->kind == RK_KIND_FLOAT;
        column.only_floats &= leaf->type->kind == RK_KIND_FLOAT;
        column.has_entities |= leaf->type->kind == RK_KIND_ENTITY;
    }
    rk_array_push(&flat->columns, column);
}

static void add_column_per_field(flattening *flat, const rk_type *type, const char *path, uint32_t offset) {
    if (type->kind != RK_KIND_STRUCT) {
        add_column(flat, type, path, offset);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++) {
        const rk_field *field = &type->fields[i];
        add_column_per_field(flat, field->type, member_path(flat->arena, path, field->name), offset + field->offset);
    }
}

rk_layout rk_layout_of(rk_arena *arena, const rk_type *type) {
    flattening flat = {.arena = arena};
    if (type->role == RK_ROLE_COMPONENT && type->tier != RK_TIER_COLD && type->purpose == RK_PURPOSE_PLAIN) {
        add_column_per_field(&flat, type, "", 0);
    } else if (type->role != RK_ROLE_TAG && type->role != RK_ROLE_VIEW && type->role != RK_ROLE_DATA) {
        add_column(&flat, type, "", 0);
    }

    rk_leaf *leaves = RK_ARENA_NEW(arena, rk_leaf, flat.leaves.count);
    for (size_t i = 0; i < flat.leaves.count; i++) {
        leaves[i] = flat.leaves.items[i];
    }
    rk_column *columns = RK_ARENA_NEW(arena, rk_column, flat.columns.count);
    rk_layout layout = {
        .type = type,
        .columns = columns,
        .leaves = leaves,
        .defaults = type->defaults != NULL ? type->defaults : rk_arena_alloc(arena, 1, type->size),
    };
    for (; layout.column_count < flat.columns.count; layout.column_count++) {
        rk_column *column = &columns[layout.column_count];
        *column = flat.columns.items[layout.column_count];
        column->leaves = leaves + layout.leaf_count;
        layout.leaf_count += column->leaf_count;
        layout.has_entities |= column->has_entities;
    }
    rk_array_free(&flat.leaves);
    rk_array_free(&flat.columns);
    return layout;
}

const rk_leaf *rk_layout_find_leaf(const rk_layout *layout, const char *path) {
    for (uint32_t i = 0; i < layout->leaf_count; i++) {
        if (strcmp(layout->leaves[i].path, path) == 0) {
            return &layout->leaves[i];
        }
    }
    return NULL;
}
