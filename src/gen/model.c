#include "gen/model.h"
#include "base/hash.h"
#include <stdarg.h>
#include <stdio.h>

void gen_module_free(gen_module *module) {
    for (size_t i = 0; i < module->files.count; i++) {
        rk_array_free(&module->files.items[i]->edits);
    }
    for (size_t i = 0; i < module->types.count; i++) {
        rk_array_free(&module->types.items[i]->defaults);
    }
    for (size_t i = 0; i < module->item_types.count; i++) {
        rk_array_free(&module->item_types.items[i]->defaults);
    }
    for (size_t i = 0; i < module->unit_count; i++) {
        clang_disposeTranslationUnit(module->units[i].parsed);
        clang_disposeIndex(module->units[i].index);
    }
    rk_array_free(&module->borrowed_folders);
    rk_array_free(&module->files);
    rk_array_free(&module->types);
    rk_array_free(&module->definitions);
    rk_array_free(&module->item_types);
    rk_array_free(&module->systems);
    rk_array_free(&module->frame_systems);
    rk_array_free(&module->hooks);
    rk_array_free(&module->setups);
    rk_map_free(&module->trusted);
    rk_map_free(&module->file_by_handle);
    rk_map_free(&module->definition_by_key);
    rk_map_free(&module->reported);
    rk_arena_free(&module->arena);
}

bool gen_problem(gen_module *module, rk_gen_code code, rk_place place, const char *format, ...) {
    rk_error problem = {0};
    char message[sizeof problem.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    rk_fail(&problem, code, place, "%s", message);

    uint64_t key = rk_hash_combine(rk_hash_name(problem.file), (uint64_t)place.line << 32 | code);
    // A line's later compile errors mostly follow from its first.
    if (code != RK_CODE_BUILD_COMPILE_ERROR) {
        // A finding's message holds a call path, and one path is enough.
        key = rk_hash_combine(key, place.column + (RK_IS_DETERMINISM_CODE(code) ? 0 : rk_hash_name(message)));
    }
    if (rk_map_get(&module->reported, key, NULL)) {
        return false;
    }
    rk_map_put(&module->reported, key, 1);
    const bool is_warning = code == RK_CODE_BUILD_COMPILE_WARNING || (RK_IS_DETERMINISM_CODE(code) && !module->strict);
    problem.severity = is_warning ? RK_SEVERITY_WARNING : RK_SEVERITY_ERROR;
    return rk_report_add(module->report, &problem);
}

const char *gen_suggestion(gen_module *module, const rk_nearest *nearest, const char *otherwise) {
    return nearest->best ? rk_arena_format(&module->arena, "did you mean `%s`?", nearest->best) : otherwise;
}

gen_type *gen_find_type(const gen_module *module, const char *name) {
    for (size_t i = 0; i < module->types.count; i++) {
        if (gen_equal(module->types.items[i]->name, name)) {
            return module->types.items[i];
        }
    }
    return NULL;
}

const char *gen_role_name(rk_role role) {
    static const char *const names[] = {"value", "component", "tag", "resource", "view", "data"};
    return names[role];
}

const char *gen_purpose_macro(rk_purpose purpose) {
    static const char *const names[] = {"RK_COMPONENT", "RK_BEHAVIOUR", "RK_TICK_EVENT", "RK_PLAYER_COMMAND",
                                        "RK_JOIN_DATA", "RK_EFFECT",    "RK_PROFILE"};
    return names[purpose];
}

bool gen_is_carried(const gen_type *type) {
    return (type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG) &&
           (type->purpose == RK_PURPOSE_PLAIN || type->purpose == RK_PURPOSE_BEHAVIOUR ||
            type->purpose == RK_PURPOSE_JOIN_DATA);
}

bool gen_is_stored_whole(const gen_type *type) {
    return type->tier == RK_TIER_COLD || type->purpose != RK_PURPOSE_PLAIN;
}

bool gen_has_name(gen_names names, const char *name) {
    for (size_t i = 0; i < names.count; i++) {
        if (gen_equal(names.items[i], name)) {
            return true;
        }
    }
    return false;
}

const char *gen_tier_name(rk_tier tier) {
    static const char *const names[] = {"temporal", "static", "cold", "volatile"};
    return names[tier];
}

bool gen_holds(const gen_type *type, uint32_t kinds) {
    for (size_t i = 0; type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        if (gen_holds(type->fields[i].type, kinds)) {
            return true;
        }
    }
    return type->kind == RK_KIND_ARRAY ? gen_holds(type->element, kinds) : (kinds >> type->kind & 1) != 0;
}

static bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

const char *gen_trimmed(gen_module *module, const char *text, size_t size) {
    while (size > 0 && is_blank(text[0])) {
        text++;
        size--;
    }
    while (size > 0 && is_blank(text[size - 1])) {
        size--;
    }
    char *copy = RK_ARENA_NEW(&module->arena, char, size + 1);
    memcpy(copy, text, size);
    return copy;
}

bool gen_equal(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}
