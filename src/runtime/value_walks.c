// Walks over every part of a described value.
#include "runtime/values.h"

#include "base/hash.h"
#include "ecs/bounded.h"
#include "ecs/scalar.h"
#include <math.h>

static const char *string_at(const void *bytes) {
    const char *text = NULL;
    memcpy((void *)&text, bytes, sizeof text);
    return text ? text : "";
}

uint32_t rk_value_items(const rk_type *type, const void *bytes, const rk_type **item) {
    if (type->bound == RK_BOUND_LIST) {
        *item = rk_bounded_array(type)->element;
        return rk_bounded_count(type, bytes);
    }
    *item = type->kind == RK_KIND_ARRAY ? type->element : NULL;
    return *item ? type->count : 0;
}

static void fill_in_strings(const rk_type *type, unsigned char *bytes) {
    if (type->kind == RK_KIND_STRING) {
        const char *text = string_at(bytes);
        memcpy(bytes, (const void *)&text, sizeof text);
    }
    for (size_t i = 0; type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        fill_in_strings(type->fields[i].type, bytes + type->fields[i].offset);
    }
    for (size_t i = 0; type->kind == RK_KIND_ARRAY && i < type->count; i++) {
        fill_in_strings(type->element, bytes + i * type->element->size);
    }
}

void rk_value_set_defaults(const rk_type *type, void *bytes) {
    if (type->defaults) {
        memcpy(bytes, type->defaults, type->size);
    }
    fill_in_strings(type, bytes);
}

static uint64_t hash_items(uint64_t hash, const rk_type *element, rk_any_list list) {
    hash = rk_hash_combine(hash, list.count);
    for (size_t i = 0; i < list.count; i++) {
        hash = rk_value_hash(hash, element, list.items + i * element->size);
    }
    return hash;
}

uint64_t rk_value_hash(uint64_t hash, const rk_type *type, const void *bytes) {
    rk_any_list list = {bytes, type->count};
    switch (type->kind) {
    case RK_KIND_STRUCT:
        for (uint32_t i = 0; i < type->count; i++) {
            hash = rk_value_hash(hash, type->fields[i].type, (const unsigned char *)bytes + type->fields[i].offset);
        }
        return hash;
    case RK_KIND_ARRAY:
        return hash_items(hash, type->element, list);
    case RK_KIND_LIST:
        memcpy(&list, bytes, sizeof list);
        return hash_items(hash, type->element, list);
    case RK_KIND_STRING:
        return rk_hash_combine(hash, rk_hash_name(string_at(bytes)));
    default:
        break;
    }
    const bool is_nan = type->kind == RK_KIND_FLOAT && isnan(rk_scalar_float(bytes));
    return rk_hash_combine(hash, is_nan ? UINT64_MAX : rk_scalar_bits(type->kind, type->size, bytes));
}
