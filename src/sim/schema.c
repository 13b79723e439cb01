#include "sim/schema.h"

#include "ecs/scalar.h"

void rk_schema_write(const char *name, const rk_layout *layout, rk_text *out) {
    rk_put_string(out, name);
    rk_put_uint(out, layout->leaf_count, 4);
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        rk_put_string(out, leaf->path);
        rk_put_uint(out, leaf->type->kind, 1);
        rk_put_uint(out, leaf->type->size, 1);
        rk_put_uint(out, leaf->count, 4);
        const uint32_t constant_count = leaf->type->kind == RK_KIND_ENUM ? leaf->type->count : 0;
        rk_put_uint(out, constant_count, 4);
        for (uint32_t i = 0; i < constant_count; i++) {
            rk_put_string(out, leaf->type->constants[i].name);
            rk_put_uint(out, (uint32_t)leaf->type->constants[i].value, 4);
        }
    }
}

static bool is_a_scalar(rk_kind kind, uint32_t size) {
    switch (kind) {
    case RK_KIND_BOOL:
        return size == 1;
    case RK_KIND_INT:
    case RK_KIND_UINT:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case RK_KIND_FLOAT:
    case RK_KIND_ENUM:
        return size == 4;
    case RK_KIND_ENTITY:
    case RK_KIND_ASSET:
        return size == 8;
    default:
        return false;
    }
}

static rk_stored_leaf read_leaf(rk_reader *reader, rk_arena *arena) {
    rk_stored_leaf leaf = {.path = rk_take_string(reader, arena)};
    leaf.type.kind = (rk_kind)rk_take_uint(reader, 1);
    leaf.type.size = (uint32_t)rk_take_uint(reader, 1);
    leaf.count = (uint32_t)rk_take_uint(reader, 4);
    rk_reader_expect(reader,
                     is_a_scalar(leaf.type.kind, leaf.type.size) && leaf.count > 0 && leaf.count <= RK_MAX_TYPE_SIZE);
    leaf.type.count = rk_take_count(reader, 8);
    rk_constant *constants = RK_ARENA_NEW(arena, rk_constant, leaf.type.count);
    for (uint32_t i = 0; i < leaf.type.count; i++) {
        constants[i].name = rk_take_string(reader, arena);
        constants[i].value = (int32_t)rk_take_uint(reader, 4);
    }
    leaf.type.constants = constants;
    return leaf;
}

rk_schema rk_schema_read(rk_reader *reader, rk_arena *arena) {
    const size_t smallest_leaf = 14;
    rk_schema schema = {.name = rk_take_string(reader, arena)};
    const uint32_t leaf_count = rk_take_count(reader, smallest_leaf);
    if (!rk_reader_expect(reader, leaf_count <= RK_MAX_TYPE_SIZE)) {
        return schema;
    }
    schema.leaves = RK_ARENA_NEW(arena, rk_stored_leaf, leaf_count);
    while (schema.leaf_count < leaf_count && !reader->is_spoilt) {
        schema.leaves[schema.leaf_count++] = read_leaf(reader, arena);
    }
    return schema;
}

static bool have_the_same_constants(const rk_type *a, const rk_type *b) {
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++) {
        same =
            a->constants[i].value == b->constants[i].value && strcmp(a->constants[i].name, b->constants[i].name) == 0;
    }
    return same;
}

// A bool is never copied as it is: C gives no meaning to one that is neither 0 nor 1.
static bool can_copy(const rk_type *from, const rk_type *to) {
    return from->kind == to->kind && from->size == to->size && from->kind != RK_KIND_BOOL &&
           (from->kind != RK_KIND_ENUM || have_the_same_constants(from, to));
}

static bool convert_row(const rk_stored_leaf *stored, const uint8_t *from, const rk_leaf *leaf, uint8_t *to) {
    bool kept_all = stored->count <= leaf->count;
    for (size_t i = 0; i < stored->count && i < leaf->count; i++) {
        kept_all &=
            rk_scalar_convert(&stored->type, from + i * stored->type.size, leaf->type, to + i * leaf->type->size);
    }
    return kept_all;
}

bool rk_schema_read_leaf(rk_reader *reader, const rk_stored_leaf *stored, uint32_t row_count,
                         const rk_schema_target *target) {
    const size_t row_size = (size_t)stored->count * stored->type.size;
    const uint8_t *rows = rk_take_bytes(reader, row_size * row_count);
    const rk_leaf *leaf = target->layout != NULL ? rk_layout_find_leaf(target->layout, stored->path) : NULL;
    if (rows == NULL || leaf == NULL) {
        return false;
    }
    rk_strip *strip = target->strips;
    while (leaf >= strip->column->leaves + strip->column->leaf_count) {
        strip++;
    }
    const bool is_unchanged = stored->count == leaf->count && can_copy(&stored->type, leaf->type);
    bool kept_all = target->first_row + row_count <= strip->count;
    for (uint32_t row = 0; row < row_count && target->first_row + row < strip->count; row++) {
        uint8_t *to = rk_strip_write(strip, target->first_row + row) + rk_leaf_offset_in(strip->column, leaf);
        if (is_unchanged) {
            rk_copy_row(to, rows + row * row_size, (uint32_t)row_size);
        } else {
            kept_all &= convert_row(stored, rows + row * row_size, leaf, to);
        }
    }
    return kept_all;
}

void rk_schema_convert(const rk_schema *schema, const uint8_t *stored, const rk_layout *layout, uint8_t *value) {
    memset(value, 0, layout->type->size);
    if (layout->defaults != NULL) {
        memcpy(value, layout->defaults, layout->type->size);
    }
    for (const rk_stored_leaf *from = schema->leaves; from < schema->leaves + schema->leaf_count; from++) {
        const rk_leaf *leaf = rk_layout_find_leaf(layout, from->path);
        if (leaf != NULL) {
            convert_row(from, stored, leaf, value + leaf->offset);
        }
        stored += (size_t)from->count * from->type.size;
    }
}
