#include "sim/tween_fields.h"

#include <retick/math/convert.h>
#include <stdio.h>

/// 0 for a type that no tween moves.
static uint32_t width_of(const rk_type *type) {
    if (type->kind != RK_KIND_STRUCT || type->name == NULL) {
        return type->kind == RK_KIND_FLOAT ? RK_TWEEN_FLOAT : 0;
    }
    if (strcmp(type->name, "rk_vec2") == 0) {
        return RK_TWEEN_VEC2;
    }
    return strcmp(type->name, "rk_color") == 0 ? RK_TWEEN_COLOR : 0;
}

bool rk_tween_name_field(rk_tween *tween, const rk_tween_order_ *order) {
    const rk_type *type = order->component;
    size_t offset = order->offset;
    bool fits = offset < type->size && RK_STRING_SET(&tween->field, type->name);
    while (fits && (offset != 0 || width_of(type) != order->width)) {
        if (type->kind == RK_KIND_ARRAY) {
            char index[32];
            (void)snprintf(index, sizeof index, "[%zu]", offset / type->element->size);
            fits = offset < type->size && RK_STRING_APPEND(&tween->field, index);
            type = type->element;
            offset %= type->size;
        } else if (type->kind == RK_KIND_STRUCT && type->count > 0) {
            const rk_field *field = &type->fields[type->count - 1];
            while (field->offset > offset) {
                field--;
            }
            fits = RK_STRING_APPEND(&tween->field, ".") && RK_STRING_APPEND(&tween->field, field->name);
            type = field->type;
            offset -= field->offset;
        } else {
            return false;
        }
    }
    return fits;
}

/// Follows the step of a name at `*name`, and moves past it. Returns NULL if it leads nowhere.
static const rk_type *step_into(const rk_type *type, const char **name, uint32_t *offset) {
    const char *step = *name + 1;
    if (**name == '[' && type->kind == RK_KIND_ARRAY) {
        char *end = NULL;
        const unsigned long index = strtoul(step, &end, 10);
        if (end == step || *end != ']' || index >= type->count) {
            return NULL;
        }
        *name = end + 1;
        *offset += (uint32_t)index * type->element->size;
        return type->element;
    }
    const size_t length = strcspn(step, ".[");
    for (uint32_t i = 0; **name == '.' && type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        const rk_field *field = &type->fields[i];
        if (strncmp(field->name, step, length) == 0 && field->name[length] == '\0') {
            *name = step + length;
            *offset += field->offset;
            return field->type;
        }
    }
    return NULL;
}

rk_tween_field rk_tween_find_field(const rk_world *world, const char *name) {
    char component[RK_MAX_TWEEN_NAME + 1];
    const size_t length = strcspn(name, ".");
    (void)snprintf(component, sizeof component, "%.*s", (int)length, name);
    const rk_layout *layout = rk_registry_find_name(&world->registry, component);
    if (layout == NULL || layout->type->role != RK_ROLE_COMPONENT || layout->type->tier != RK_TIER_TEMPORAL) {
        return (rk_tween_field){0};
    }
    const rk_type *type = layout->type;
    uint32_t offset = 0;
    for (name += length; type != NULL && *name != '\0';) {
        type = step_into(type, &name, &offset);
    }
    rk_tween_field field = {.width = type != NULL ? width_of(type) : 0};
    for (uint32_t i = 0; i < field.width; i++) {
        field.layout = layout;
        field.parts[i] = rk_spot_of(layout, offset + i * (type->size / field.width));
    }
    return field;
}

void rk_tween_field_read(const rk_tween_field *field, const rk_table *table, uint32_t row, float *numbers) {
    const rk_strip *strips = rk_table_strips_of(table, field->layout);
    for (uint32_t i = 0; i < field->width; i++) {
        const uint8_t *part = rk_strip_read(&strips[field->parts[i].column], row) + field->parts[i].offset;
        numbers[i] = field->width == RK_TWEEN_COLOR ? (float)*part : *(const float *)part;
    }
}

void rk_tween_field_write(const rk_tween_field *field, const rk_table *table, uint32_t row, const float *numbers) {
    rk_strip *strips = rk_table_strips_of(table, field->layout);
    for (uint32_t i = 0; i < field->width; i++) {
        rk_strip *strip = &strips[field->parts[i].column];
        const uint32_t offset = field->parts[i].offset;
        if (field->width == RK_TWEEN_COLOR) {
            const uint8_t level = rk_to_uint8(numbers[i] + 0.5f);
            if (rk_strip_read(strip, row)[offset] != level) {
                rk_strip_write(strip, row)[offset] = level;
            }
        } else if (*(const uint32_t *)(rk_strip_read(strip, row) + offset) != rk_float_bits_(numbers[i])) {
            *(float *)(rk_strip_write(strip, row) + offset) = numbers[i];
        }
    }
}
