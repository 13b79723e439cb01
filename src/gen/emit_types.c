#include "base/hash.h"
#include "gen/emit.h"
#include <inttypes.h>

static const char *const kind_names[] = {"BOOL",  "INT",    "UINT",  "FLOAT",  "ENUM", "ENTITY",
                                         "ASSET", "STRUCT", "ARRAY", "STRING", "LIST"};
static const char *const role_names[] = {"VALUE", "COMPONENT", "TAG", "RESOURCE", "VIEW", "DATA"};
static const char *const tier_names[] = {"TEMPORAL", "STATIC", "COLD", "VOLATILE"};

static size_t emit_value_type(gen_output *out, const gen_type *type, const char *example);
static const char *emit_defaults(gen_output *out, const gen_type *type, const char *name);

static void emit_field(gen_output *out, const gen_field *field, const char *owner, size_t type_number) {
    rk_text *text = &out->text;
    gen_emit_line_mark(out, field->place);
    rk_text_printf(text, "    {.name = \"%s\", .type = &rk_value_%zu_, .offset = offsetof(%s, %s), ", field->name,
                   type_number, owner, field->name);
    gen_emit_string_member(out, "tooltip", field->tooltip);
    if (field->unit) {
        rk_text_printf(text, ".unit = \"\" %s, ", field->unit);
    }
    if (field->header) {
        rk_text_printf(text, ".header = \"\" %s, ", field->header);
    }
    if (field->min) {
        rk_text_printf(text, ".has_min = true, .min = (double)(%s), ", field->min);
    }
    if (field->max) {
        rk_text_printf(text, ".has_max = true, .max = (double)(%s), ", field->max);
    }
    rk_text_append(text, "},\n");
}

/// Returns the members that point a table at the fields.
static const char *emit_fields(gen_output *out, const gen_type *type, const char *owner) {
    rk_arena *arena = &out->module->arena;
    size_t *numbers = RK_ARENA_NEW(arena, size_t, type->count);
    for (size_t i = 0; i < type->count; i++) {
        const gen_field *field = &type->fields[i];
        numbers[i] = emit_value_type(out, field->type, rk_arena_format(arena, "((%s *)0)->%s", owner, field->name));
        if (field->min && field->max) {
            gen_emit_check(out, field->place, RK_CODE_FIELD_BAD_RANGE,
                           rk_arena_format(arena, "(double)(%s) <= (double)(%s)", field->min, field->max),
                           "min is above max; swap them");
        }
    }
    const size_t number = out->next_name++;
    rk_text_printf(&out->text, "static const rk_field rk_fields_%zu_[] = {\n", number);
    for (size_t i = 0; i < type->count; i++) {
        emit_field(out, &type->fields[i], owner, numbers[i]);
    }
    rk_text_append(&out->text, "};\n");
    return rk_arena_format(arena, ".count = %zu, .fields = rk_fields_%zu_, ", type->count, number);
}

static const char *emit_constants(gen_output *out, const gen_type *type) {
    const size_t number = out->next_name++;
    rk_text_printf(&out->text, "static const rk_constant rk_constants_%zu_[] = {\n", number);
    for (size_t i = 0; i < type->count; i++) {
        rk_text_printf(&out->text, "    {\"%s\", (int32_t)%s},\n", type->constants[i], type->constants[i]);
    }
    rk_text_append(&out->text, "};\n");
    return rk_arena_format(&out->module->arena, ".count = %zu, .constants = rk_constants_%zu_, ", type->count, number);
}

/// `example` is an expression of the type, which may have no name. Returns N of the table `rk_value_N_`.
static size_t emit_value_type(gen_output *out, const gen_type *type, const char *example) {
    rk_arena *arena = &out->module->arena;
    uint64_t number = out->next_name;
    const uint64_t shape = type->size << 8 | type->kind << 1 | type->is_item;
    const uint64_t key = type->name ? rk_hash_combine(rk_hash_name(type->name), shape) : (uintptr_t)type;
    if (rk_map_get(&out->numbers, key, &number)) {
        return number;
    }
    out->next_name++;
    rk_map_put(&out->numbers, key, number);
    const char *alias = rk_arena_format(arena, "rk_shape_%" PRIu64 "_", number);
    rk_text_printf(&out->text, "typedef __typeof__(%s) %s;\n", example, alias);
    if (type->is_item || type->kind == RK_KIND_STRUCT) {
        // A list inside it may lead back to it.
        rk_text_printf(&out->text, "static const rk_type rk_value_%" PRIu64 "_;\n", number);
    }
    const char *parts = "";
    if (type->kind == RK_KIND_STRUCT) {
        parts = emit_fields(out, type, alias);
    } else if (type->kind == RK_KIND_ENUM) {
        parts = emit_constants(out, type);
    } else if (type->kind == RK_KIND_ARRAY) {
        const size_t element = emit_value_type(out, type->element, rk_arena_format(arena, "(*(%s *)0)[0]", alias));
        parts = rk_arena_format(arena, ".count = RK_COUNT(*(%s *)0), .element = &rk_value_%zu_, ", alias, element);
    } else if (type->kind == RK_KIND_LIST) {
        const size_t item = emit_value_type(out, type->element, rk_arena_format(arena, "((%s *)0)->items[0]", alias));
        parts = rk_arena_format(arena, ".element = &rk_value_%zu_, ", item);
    }
    if (type->is_item) {
        parts = rk_arena_format(arena, "%s%s", parts, emit_defaults(out, type, alias));
    }
    rk_text_printf(&out->text,
                   "static const rk_type rk_value_%" PRIu64 "_ = {.kind = RK_KIND_%s, .size = sizeof(%s), %s", number,
                   kind_names[type->kind], alias, parts);
    gen_emit_string_member(out, "name", type->name);
    gen_emit_string_member(out, "asset_kind", type->asset_kind);
    if (type->bound != RK_BOUND_NONE) {
        rk_text_printf(&out->text, ".bound = RK_BOUND_%s, ", type->bound == RK_BOUND_LIST ? "LIST" : "STRING");
    }
    rk_text_append(&out->text, type->is_tuple ? ".is_tuple = true};\n" : "};\n");
    return number;
}

void gen_emit_default(gen_output *out, const gen_default *entry) {
    if (entry->type->kind == RK_KIND_FLOAT || entry->type->kind == RK_KIND_INT || entry->type->kind == RK_KIND_UINT) {
        rk_text_printf(&out->text, "%s = (%s)(%s),", entry->designator, entry->type->name, entry->value);
    } else if (entry->type->bound == RK_BOUND_STRING) {
        rk_text_printf(&out->text, "%s.text = \"\" %s,", entry->designator, entry->value);
    } else if (entry->type->kind == RK_KIND_STRING) {
        rk_text_printf(&out->text, "%s%s\"\" %s,", entry->designator, *entry->designator ? " = " : "", entry->value);
    } else {
        rk_text_printf(&out->text, "%s = %s,", entry->designator, entry->value);
    }
}

static void emit_default_checks(gen_output *out, const gen_default *entry) {
    rk_arena *arena = &out->module->arena;
    const gen_field *field = entry->field;
    const char *value = entry->value;
    const char *type = entry->type->name;
    if (entry->type->bound == RK_BOUND_STRING) {
        gen_emit_check(out, field->place, RK_CODE_FIELD_BAD_DEFAULT,
                       rk_arena_format(arena, "sizeof(\"\" %s) <= %zu", value, entry->type->size),
                       "the default is longer than the string; shorten it, or give the string more bytes");
    }
    if (entry->type->kind == RK_KIND_INT || entry->type->kind == RK_KIND_UINT) {
        gen_emit_check(out, field->place, RK_CODE_FIELD_BAD_DEFAULT,
                       rk_arena_format(arena, "(double)(%s)(%s) == (double)(%s)", type, value, value),
                       rk_arena_format(arena, "the default does not fit in %s; change the value or the type", type));
    } else if (entry->type->kind != RK_KIND_FLOAT) {
        return;
    }
    if (field->min) {
        gen_emit_check(out, field->place, RK_CODE_FIELD_BAD_RANGE,
                       rk_arena_format(arena, "(float)(%s) >= (float)(%s)", value, field->min),
                       "the default is below min; change one of them");
    }
    if (field->max) {
        gen_emit_check(out, field->place, RK_CODE_FIELD_BAD_RANGE,
                       rk_arena_format(arena, "(float)(%s) <= (float)(%s)", value, field->max),
                       "the default is above max; change one of them");
    }
}

/// `name` is a typedef of the type. Returns the member that points a table at the defaults.
static const char *emit_defaults(gen_output *out, const gen_type *type, const char *name) {
    for (size_t i = 0; i < type->defaults.count; i++) {
        emit_default_checks(out, &type->defaults.items[i]);
    }
    if (type->place.file) {
        gen_emit_line_mark(out, type->place);
    }
    rk_text_printf(&out->text, "static const %s rk_defaults_%s_ = {%s\n", name, name,
                   type->defaults.count == 0 ? "0" : "");
    for (size_t i = 0; i < type->defaults.count; i++) {
        if (type->defaults.items[i].field) {
            gen_emit_line_mark(out, type->defaults.items[i].field->place);
        }
        gen_emit_default(out, &type->defaults.items[i]);
        rk_text_append(&out->text, "\n");
    }
    rk_text_append(&out->text, "};\n");
    return rk_arena_format(&out->module->arena, ".defaults = &rk_defaults_%s_, ", name);
}

static const char *emit_badges(gen_output *out, const gen_type *type) {
    static const char *const prefixes[] = {
        [RK_BADGE_DISABLED] = "disabled", [RK_BADGE_RUNNING] = "running", [RK_BADGE_DORMANT] = "dormant"};
    rk_arena *arena = &out->module->arena;
    const size_t count = type->purpose == RK_PURPOSE_BEHAVIOUR ? RK_COUNT(prefixes) : 1;
    rk_text_printf(&out->text, "static const rk_type rk_badges_%s_[] = {", type->name);
    for (size_t i = 0; i < count; i++) {
        const char *name = rk_arena_format(arena, "%s:%s", prefixes[i], type->name);
        rk_text_printf(&out->text, "RK_BADGE_(\"%s\", 0x%016" PRIx64 "u, &rk_type_%s), ", name, rk_hash_name(name),
                       type->name);
    }
    rk_text_append(&out->text, "};\n");
    return rk_arena_format(arena, ".badges = rk_badges_%s_, .badge_count = %zu, ", type->name, count);
}

static void emit_purpose(gen_output *out, const gen_type *type) {
    if (type->purpose != RK_PURPOSE_PLAIN) {
        rk_text_printf(&out->text,
                       ".purpose = (rk_purpose)%d, .in_real_time = %d, .pauses = %d, .waits = %d, .is_for_bots = %d, ",
                       (int)type->purpose, type->in_real_time, type->pauses, type->waits, type->is_for_bots);
    }
    if (type->is_timeless) {
        rk_text_append(&out->text, ".is_timeless = 1, ");
    }
}

void gen_emit_type(gen_output *out, const gen_type *type) {
    rk_text *text = &out->text;
    const char *parts = "";
    gen_emit_line_mark(out, type->place);
    if (type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_RESOURCE || type->role == RK_ROLE_DATA) {
        parts = emit_fields(out, type, type->name);
        parts = rk_arena_format(&out->module->arena, "%s%s", parts, emit_defaults(out, type, type->name));
    }
    if (gen_is_carried(type) && type->tier != RK_TIER_VOLATILE) {
        parts = rk_arena_format(&out->module->arena, "%s%s", parts, emit_badges(out, type));
    }
    if (type->from) {
        gen_emit_type_declaration(out, type->from);
        parts = rk_arena_format(&out->module->arena, "%s.from = &rk_type_%s, ", parts, type->from);
    }
    gen_emit_line_mark(out, type->place);
    rk_text_printf(text, "const rk_type rk_type_%s = {.name = \"%s\", .id = 0x%016" PRIx64 "u, ", type->name,
                   type->name, rk_hash_name(type->name));
    rk_text_printf(text, ".kind = RK_KIND_STRUCT, .role = RK_ROLE_%s, .tier = RK_TIER_%s, .size = sizeof(%s), %s",
                   role_names[type->role], tier_names[type->tier], type->name, parts);
    emit_purpose(out, type);
    gen_emit_string_member(out, "tooltip", type->tooltip);
    gen_emit_string_member(out, "file", type->place.file);
    rk_text_printf(text, ".line = %u};\n", type->place.line);
}
