#include "editor/inspector/fields.h"

#include "base/text.h"
#include "editor/core/editor.h"
#include <float.h>
#include <math.h>
#include <retick/requests.h>

#define DEGREES_PER_RADIAN 57.29577951308232
/// Beyond this a double skips whole numbers.
#define LARGEST_WHOLE 9007199254740991.0

void rk_editor_add_property_editor(rk_editor *editor, const rk_property_editor_desc *desc) {
    RK_EXTEND(editor, rk_property_editor_desc, desc);
}

const rk_type *rk_inspected_type(const rk_inspected *property) {
    return property->type;
}

const rk_field *rk_inspected_field(const rk_inspected *property) {
    return property->field;
}

void rk_inspected_set(rk_inspected *property, json_t *value) {
    rk_inspection *inspection = property->inspection;
    rk_inspection_set(inspection, property->path, value);
    property->was_edited = true;
    // The live game's answer brings the next refresh.
    if (!inspection->is_showing && !(rk_inspection_is_live(inspection) && inspection->live->can_edit)) {
        RK_PUBLISH(inspection->editor->events, rk_inspection_outdated, &(rk_inspection_outdated){0});
    }
}

const char *rk_title_of(const char *name, rk_arena *arena) {
    char *title = rk_arena_string(arena, rk_starts_with(name, "rk_") ? name + strlen("rk_") : name);
    const bool is_shouted = strpbrk(title, "abcdefghijklmnopqrstuvwxyz") == NULL;
    for (char *at = title; *at != '\0'; at++) {
        const bool starts_word = at == title || at[-1] == ' ';
        if (*at == '_') {
            *at = ' ';
        } else if (starts_word && *at >= 'a' && *at <= 'z') {
            *at = (char)(*at - 'a' + 'A');
        } else if (!starts_word && is_shouted && *at >= 'A' && *at <= 'Z') {
            *at = (char)(*at - 'A' + 'a');
        }
    }
    return title;
}

rk_number_style rk_number_style_of(const rk_type *type, const rk_field *field) {
    rk_number_style style = {1, -FLT_MAX, FLT_MAX, 1, field->unit};
    if (type->kind != RK_KIND_FLOAT) {
        const double count = ldexp(1, 8 * (int)type->size - (type->kind == RK_KIND_INT));
        style.min = type->kind == RK_KIND_INT ? fmax(-count, -LARGEST_WHOLE) : 0;
        style.max = fmin(count - 1, LARGEST_WHOLE);
    }
    style.min = field->has_min ? fmax(style.min, field->min) : style.min;
    style.max = field->has_max ? fmin(style.max, field->max) : style.max;
    if (type->kind != RK_KIND_FLOAT) {
        return style;
    }
    if (style.unit != NULL && rk_is_among(style.unit, RK_STRINGS("rad", "rad/s"))) {
        return (rk_number_style){DEGREES_PER_RADIAN, style.min * DEGREES_PER_RADIAN, style.max * DEGREES_PER_RADIAN, 1,
                                 strcmp(style.unit, "rad") == 0 ? "\u00b0" : "\u00b0/s"};
    }
    if (style.unit == NULL || strstr(style.unit, "px") == NULL) {
        style.step = style.max - style.min <= 16 || type != field->type ? 0.01 : 0.1;
    }
    return style;
}

double rk_number_of_json(const json_t *value) {
    return json_is_string(value) ? strtod(json_string_value(value), NULL) : json_number_value(value);
}
