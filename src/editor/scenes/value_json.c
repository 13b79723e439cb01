#include "editor/scenes/value_json.h"

#include "ecs/bounded.h"
#include "ecs/scalar.h"
#include "runtime/values.h"

const rk_type *rk_item_type(const rk_type *type) {
    if (type->bound != RK_BOUND_NONE) {
        return type->bound == RK_BOUND_LIST ? rk_bounded_array(type)->element : NULL;
    }
    return type->kind == RK_KIND_ARRAY || type->kind == RK_KIND_LIST ? type->element : NULL;
}

const uint8_t *rk_default_bytes(const rk_type *type, rk_arena *arena) {
    uint8_t *bytes = rk_arena_alloc(arena, 1, type->size + 1);
    rk_value_set_defaults(type, bytes);
    return bytes;
}

static rk_any_list items_of(const rk_type *type, const uint8_t *bytes) {
    rk_any_list list = {bytes};
    const rk_type *item = NULL;
    if (type->kind == RK_KIND_LIST) {
        memcpy(&list, bytes, sizeof list);
    } else {
        list.count = rk_value_items(type, bytes, &item);
    }
    return list;
}

bool rk_spot_enter(rk_value_spot *spot, rk_json_step step, rk_arena *arena) {
    for (uint32_t i = 0; step.key != NULL && i < rk_value_field_count(spot->type); i++) {
        const rk_field *field = &spot->type->fields[i];
        if (strcmp(field->name, step.key) == 0) {
            *spot = (rk_value_spot){field->type, spot->bytes != NULL ? spot->bytes + field->offset : NULL, field};
            return true;
        }
    }
    const rk_type *item = rk_item_type(spot->type);
    if (step.key != NULL || item == NULL) {
        return false;
    }
    if (spot->bytes != NULL) {
        const rk_any_list list = items_of(spot->type, spot->bytes);
        if (step.index >= list.count && arena == NULL) {
            return false;
        }
        spot->bytes = step.index < list.count ? list.items + step.index * item->size : rk_default_bytes(item, arena);
    }
    spot->type = item;
    return true;
}

static json_t *scalar_json(rk_value_origin origin, const rk_type *type, const uint8_t *bytes) {
    if (type->kind == RK_KIND_FLOAT) {
        return rk_json_of_float(rk_scalar_float(bytes));
    }
    if (type->kind == RK_KIND_ENTITY) {
        rk_handle handle = rk_entity_bits(*(const rk_entity *)bytes);
        handle = origin.instance != NULL ? rk_part_handle(origin.instance->expanded, origin.instance->handle, handle)
                                         : handle;
        return handle != 0 ? json_integer((json_int_t)handle) : json_null();
    }
    if (type->kind == RK_KIND_STRING) {
        const char *text = *(const char *const *)bytes;
        return json_string(text != NULL ? text : "");
    }
    rk_text text = {0};
    rk_value_dump(origin.catalog, type, bytes, &text);
    json_t *value = json_loads(rk_text_string(&text), JSON_DECODE_ANY, NULL);
    rk_array_free(&text);
    return value;
}

json_t *rk_value_json(rk_value_origin origin, const rk_type *type, const uint8_t *bytes) {
    const rk_type *item = rk_item_type(type);
    if (item == NULL && (type->kind != RK_KIND_STRUCT || type->bound != RK_BOUND_NONE)) {
        return scalar_json(origin, type, bytes);
    }
    json_t *value = item != NULL || type->is_tuple ? json_array() : json_object();
    const rk_any_list list = item != NULL ? items_of(type, bytes) : (rk_any_list){0};
    for (size_t i = 0; i < list.count; i++) {
        json_array_append_new(value, rk_value_json(origin, item, list.items + i * item->size));
    }
    for (uint32_t i = 0; i < rk_value_field_count(type); i++) {
        json_t *part = rk_value_json(origin, type->fields[i].type, bytes + type->fields[i].offset);
        if (type->is_tuple) {
            json_array_append_new(value, part);
        } else {
            json_object_set_new(value, type->fields[i].name, part);
        }
    }
    return value;
}

json_t *rk_value_json_brief(rk_value_origin origin, const rk_type *type, const uint8_t *bytes) {
    rk_arena arena = {0};
    json_t *value = rk_value_json(origin, type, bytes);
    json_t *defaults = rk_value_json(origin, type, rk_default_bytes(type, &arena));
    for (uint32_t i = 0; i < rk_value_field_count(type); i++) {
        const char *name = type->fields[i].name;
        if (rk_json_is_same(json_object_get(value, name), json_object_get(defaults, name))) {
            json_object_del(value, name);
        }
    }
    json_decref(defaults);
    rk_arena_free(&arena);
    return value;
}
