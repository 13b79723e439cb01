#pragma once
#include "editor/inspector/inspection.h"
#include <retick/editor/inspector.h>

// How fields are put to the maker.

struct rk_inspected {
    rk_inspection *inspection;
    const char *path;
    const rk_type *type;
    const rk_field *field;
    const char *prefix; ///< For a part of a tuple, which shares a row with the rest. Otherwise NULL.
    bool was_edited;    ///< Its widget may show something that was refused.
};

/// "gravity_scale" becomes "Gravity Scale", and "rk_sprite" "Sprite".
const char *rk_title_of(const char *name, rk_arena *arena);

typedef struct rk_number_style {
    double scale; ///< From the field's own unit to the one that is shown, in which the rest are.
    double min, max, step;
    const char *unit; ///< May be NULL.
} rk_number_style;

rk_number_style rk_number_style_of(const rk_type *type, const rk_field *field);
/// Scenes write some numbers as strings.
double rk_number_of_json(const json_t *value);

/// For an enum, an asset or an entity: lists what it can be, and sets it to what is chosen.
rk_palette_provider_desc rk_inspected_choices(rk_inspected *property);
const char *rk_choice_title(const rk_inspected *property, const json_t *value, rk_arena *arena);
