#include "gen/marks.h"
#include "gen/passes.h"

static gen_names new_names(gen_module *module, size_t capacity) {
    return (gen_names){RK_ARENA_NEW(&module->arena, const char *, capacity), 0};
}

static bool has_name(gen_names names, const char *name) {
    for (size_t i = 0; i < names.count; i++) {
        if (gen_equal(names.items[i], name)) {
            return true;
        }
    }
    return false;
}

static void add_name(gen_names *names, const char *name) {
    if (!has_name(*names, name)) {
        names->items[names->count++] = name;
    }
}

static bool report_volatile(gen_module *module, const gen_type *type, rk_place place) {
    return gen_problem(module, RK_CODE_SYSTEM_VOLATILE, place,
                       "`%s` is volatile, so it differs between machines and no tick may see it; keep what the game "
                       "depends on in a temporal component",
                       type->name);
}

static bool read_data_parameter(gen_module *module, gen_parameter *parameter, bool is_pointer) {
    const gen_type *type = parameter->type;
    if (type->role == RK_ROLE_TAG) {
        return gen_problem(module, RK_CODE_SYSTEM_TAG_PARAMETER, parameter->place,
                           "the tag `%s` has no data to pass; write `RK_SYSTEM(with = %s)` instead", type->name,
                           type->name);
    }
    if (!is_pointer) {
        return gen_problem(module, RK_CODE_SYSTEM_BY_VALUE, parameter->place,
                           "`%s` is passed by value; take `const %s *` to read it or `%s *` to write it", type->name,
                           type->name, type->name);
    }
    if (type->tier == RK_TIER_VOLATILE) {
        return report_volatile(module, type, parameter->place);
    }
    if (!parameter->is_const && (type->role == RK_ROLE_VIEW || type->tier != RK_TIER_TEMPORAL)) {
        return gen_problem(module, RK_CODE_SYSTEM_READ_ONLY, parameter->place,
                           "`%s` is %s, so systems cannot write it; take `const %s *`", type->name,
                           type->role == RK_ROLE_VIEW ? "a view" : gen_tier_name(type->tier), type->name);
    }
    parameter->kind = type->role == RK_ROLE_COMPONENT ? GEN_PARAMETER_COMPONENT : GEN_PARAMETER_RESOURCE;
    parameter->kind = type->role == RK_ROLE_VIEW ? GEN_PARAMETER_VIEW : parameter->kind;
    parameter->access = RK_ARENA_NEW(&module->arena, uint8_t, type->leaf_count);
    return true;
}

typedef struct engine_parameter {
    const char *name, *spelling;
    gen_parameter_kind kind;
    bool is_pointer, is_const;
} engine_parameter;

static const engine_parameter engine_parameters[] = {
    {"rk_tick", "const rk_tick *", GEN_PARAMETER_TICK, true, true},
    {"rk_entity", "rk_entity", GEN_PARAMETER_ENTITY, false, false},
    {"rk_commands", "rk_commands *", GEN_PARAMETER_COMMANDS, true, false},
    {"rk_rng", "rk_rng *", GEN_PARAMETER_RNG, true, false},
};

static bool read_parameter(gen_module *module, gen_parameter *parameter, CXCursor cursor) {
    const CXType type = gen_type_of(cursor);
    const bool is_pointer = type.kind == CXType_Pointer;
    const char *name = gen_struct_name(module, is_pointer ? gen_pointee(type) : type);
    *parameter = (gen_parameter){.place = gen_place_at(gen_start_of(module, cursor)),
                                 .type = gen_find_type(module, name),
                                 .is_const = is_pointer && gen_is_const(gen_pointee(type))};
    if (parameter->type) {
        return read_data_parameter(module, parameter, is_pointer);
    }
    const char *written = gen_type_text(module, clang_getCursorType(cursor));
    for (size_t i = 0; i < RK_COUNT(engine_parameters); i++) {
        const engine_parameter *known = &engine_parameters[i];
        if (gen_equal(name, known->name)) {
            parameter->kind = known->kind;
            return (known->is_pointer == is_pointer && known->is_const == parameter->is_const) ||
                   gen_problem(module, RK_CODE_SYSTEM_UNKNOWN_PARAMETER, parameter->place,
                               "a system cannot take `%s`; take `%s`", written, known->spelling);
        }
    }
    if (gen_equal(name, "rk_world")) {
        return gen_problem(module, RK_CODE_SYSTEM_USES_WORLD, parameter->place,
                           "a system cannot take the world; take the components and resources that it needs");
    }
    return gen_problem(
        module, RK_CODE_SYSTEM_UNKNOWN_PARAMETER, parameter->place,
        "a system cannot take `%s`; take a pointer to an RK_COMPONENT or RK_RESOURCE, `const rk_tick *`, "
        "`rk_entity`, `rk_commands *` or `rk_rng *`",
        written);
}

static bool read_parameters(gen_module *module, gen_system *system) {
    bool is_valid = true;
    const size_t count = system->parameter_count;
    system->parameters = RK_ARENA_NEW(&module->arena, gen_parameter, count);
    system->parameter_count = 0;
    for (size_t i = 0; i < count; i++) {
        gen_parameter *parameter = &system->parameters[system->parameter_count];
        const CXCursor cursor = clang_Cursor_getArgument(system->function->cursor, (unsigned)i);
        if (!read_parameter(module, parameter, cursor)) {
            is_valid = false;
            continue;
        }
        for (const gen_parameter *other = system->parameters; other < parameter; other++) {
            if (other->kind == parameter->kind && other->type == parameter->type) {
                is_valid = gen_problem(module, RK_CODE_SYSTEM_REPEATED_PARAMETER, parameter->place,
                                       "`%s` has the same type as an earlier parameter, and both would be the same "
                                       "data; keep one",
                                       gen_name(module, cursor));
            }
        }
        if (parameter->kind == GEN_PARAMETER_COMPONENT) {
            add_name(&system->with, parameter->type->name);
        }
        system->parameter_count++;
    }
    return is_valid;
}

static bool is_filter(const gen_type *type) {
    return type && (type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG);
}

static bool read_filter(gen_module *module, const gen_system *system, gen_option option, gen_names *names) {
    const gen_type *type = gen_find_type(module, option.value);
    if (!is_filter(type)) {
        rk_nearest nearest = {.wanted = option.value};
        for (size_t i = 0; i < module->types.count && !type; i++) {
            if (is_filter(module->types.items[i])) {
                rk_nearest_offer(&nearest, module->types.items[i]->name);
            }
        }
        return gen_problem(module, RK_CODE_SYSTEM_BAD_FILTER, system->mark_place,
                           "`%s = %s` names no component or tag; %s", option.name, option.value,
                           gen_suggestion(module, &nearest, "name one RK_COMPONENT or RK_TAG"));
    }
    add_name(names, type->name);
    return type->tier != RK_TIER_VOLATILE || report_volatile(module, type, system->mark_place);
}

static bool add_reduction(gen_module *module, gen_system *system, gen_option option, gen_reduction reduction) {
    gen_parameter *parameter = &system->parameters[reduction.parameter];
    const rk_kind kind = parameter->type->leaves[reduction.leaf].type->kind;
    if (kind != RK_KIND_INT && kind != RK_KIND_UINT && kind != RK_KIND_FLOAT) {
        return gen_problem(module, RK_CODE_SYSTEM_BAD_REDUCTION, system->mark_place,
                           "`%s` is not a number; reduce into an integer or a float", option.value);
    }
    for (size_t i = 0; i < system->reduction_count; i++) {
        if (system->reductions[i].parameter == reduction.parameter && system->reductions[i].leaf == reduction.leaf) {
            return gen_problem(module, RK_CODE_SYSTEM_BAD_REDUCTION, system->mark_place,
                               "`%s` is reduced twice; give each reduction its own field", option.value);
        }
    }
    parameter->is_reduced = true;
    system->reductions[system->reduction_count++] = reduction;
    return true;
}

static bool read_reduction(gen_module *module, gen_system *system, gen_option option) {
    rk_reduce_op op = gen_equal(option.name, "min") ? RK_REDUCE_MIN : RK_REDUCE_MAX;
    op = gen_equal(option.name, "sum") ? RK_REDUCE_SUM : op;
    rk_nearest nearest = {.wanted = option.value};
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter *parameter = &system->parameters[i];
        if (parameter->kind != GEN_PARAMETER_RESOURCE || parameter->is_const || !parameter->type->leaves) {
            continue;
        }
        for (size_t leaf = 0; leaf < parameter->type->leaf_count; leaf++) {
            const char *name =
                rk_arena_format(&module->arena, "%s.%s", parameter->type->name, parameter->type->leaves[leaf].path);
            if (gen_equal(name, option.value)) {
                return add_reduction(module, system, option, (gen_reduction){i, leaf, op});
            }
            rk_nearest_offer(&nearest, name);
        }
    }
    return gen_problem(module, RK_CODE_SYSTEM_BAD_REDUCTION, system->mark_place,
                       "`%s = %s` names no number in a resource that this system writes; %s", option.name, option.value,
                       gen_suggestion(module, &nearest, "write `Resource.field`, and take `Resource *`"));
}

/// A system's name, bare or quoted, as a C string.
static const char *quoted_name(gen_module *module, const gen_system *system, gen_option option) {
    if (gen_is_word(option.value)) {
        return rk_arena_format(&module->arena, "\"%s\"", option.value);
    }
    if (option.value[0] != '"' || *gen_skip_literal(option.value) || strlen(option.value) <= 2) {
        gen_problem(module, RK_CODE_MARK_BAD_VALUE, system->mark_place,
                    "`%s = %s` is not a system's name; give one word, or text in quotes", option.name, option.value);
    }
    return option.value;
}

static const char *number_option(gen_module *module, const gen_system *system, gen_option option) {
    if (strchr("\"{", option.value[0])) {
        gen_problem(module, RK_CODE_MARK_BAD_VALUE, system->mark_place, "`%s = %s` is not a number; give a whole one",
                    option.name, option.value);
    }
    return option.value;
}

static bool read_option(gen_module *module, gen_system *system, gen_option option) {
    if (gen_equal(option.name, "order")) {
        system->order = number_option(module, system, option);
    } else if (gen_equal(option.name, "every")) {
        system->every = number_option(module, system, option);
    } else if (gen_equal(option.name, "name")) {
        system->name = quoted_name(module, system, option);
    } else if (gen_equal(option.name, "before")) {
        add_name(&system->before, quoted_name(module, system, option));
    } else if (gen_equal(option.name, "after")) {
        add_name(&system->after, quoted_name(module, system, option));
    } else if (gen_equal(option.name, "with")) {
        return read_filter(module, system, option, &system->with);
    } else if (gen_equal(option.name, "without")) {
        return read_filter(module, system, option, &system->without);
    } else {
        return read_reduction(module, system, option);
    }
    return true;
}

static bool check_match(gen_module *module, const gen_system *system) {
    for (size_t i = 0; i < system->without.count; i++) {
        if (has_name(system->with, system->without.items[i])) {
            return gen_problem(module, RK_CODE_SYSTEM_CONTRADICTION, system->mark_place,
                               "`%s` both needs and excludes `%s`, so it would never run; remove one of the two",
                               system->function->name, system->without.items[i]);
        }
    }
    return system->with.count > 0 ||
           gen_problem(module, RK_CODE_SYSTEM_NO_COMPONENT, system->place,
                       "`%s` names no component, so it has no entities to run on; take one as a parameter, or add "
                       "`with = SomeTag`",
                       system->function->name);
}

static bool check_signature(gen_module *module, const gen_system *system) {
    const CXCursor function = system->function->cursor;
    if (clang_getCanonicalType(clang_getCursorResultType(function)).kind != CXType_Void) {
        return gen_problem(module, RK_CODE_SYSTEM_SIGNATURE, system->place,
                           "the system `%s` returns a value that nothing would take; make it `void`",
                           system->function->name);
    }
    return !clang_Cursor_isVariadic(function) ||
           gen_problem(module, RK_CODE_SYSTEM_SIGNATURE, system->place,
                       "the system `%s` is variadic; list its parameters", system->function->name);
}

static bool is_known(gen_module *module, const gen_definition *function) {
    // A system in a header is one system, however many sources include it.
    const rk_place place = gen_place_of(module, function->cursor);
    for (size_t i = 0; i < module->systems.count; i++) {
        const gen_system *other = module->systems.items[i];
        if (gen_same_place(other->place, place) && gen_equal(other->function->name, function->name)) {
            return true;
        }
    }
    return false;
}

static bool read_mark(gen_module *module, gen_system *system, gen_mark mark) {
    static const char *const single[] = {"order", "name", "every", NULL};
    static const char *const repeatable[] = {"with", "without", "before", "after", "sum", "min", "max", NULL};
    const gen_option_rules rules = {"RK_SYSTEM", single, repeatable};
    const gen_names parts = gen_split(module, mark.arguments);
    const gen_options options = gen_read_options(module, parts, &rules, system->mark_place);
    system->with = new_names(module, options.count + system->parameter_count);
    system->without = new_names(module, options.count);
    system->before = new_names(module, options.count);
    system->after = new_names(module, options.count);
    system->reductions = RK_ARENA_NEW(&module->arena, gen_reduction, options.count);
    bool is_valid = read_parameters(module, system) && options.count == parts.count;
    for (size_t i = 0; i < options.count; i++) {
        is_valid = read_option(module, system, options.items[i]) && is_valid;
    }
    return is_valid;
}

void gen_read_system(gen_module *module, const gen_unit *unit, CXCursor declaration) {
    const gen_mark mark = gen_find_mark(module, declaration, "system");
    if (!mark.arguments) {
        return;
    }
    gen_definition *function = gen_find_definition(module, unit, declaration);
    if (!function || function->cursor.kind != CXCursor_FunctionDecl) {
        gen_problem(module, RK_CODE_SYSTEM_NO_BODY, gen_place_of(module, declaration),
                    "the system `%s` has no body; define it in one of the scripts", gen_name(module, declaration));
        return;
    }
    if (is_known(module, function)) {
        return;
    }
    const int parameter_count = clang_Cursor_getNumArguments(function->cursor);
    gen_system *system = RK_ARENA_NEW(&module->arena, gen_system, 1);
    *system = (gen_system){.function = function,
                           .place = gen_place_of(module, function->cursor),
                           .mark_place = gen_place_at(mark.position),
                           .name = rk_arena_format(&module->arena, "\"%s\"", function->name),
                           .order = "0",
                           .every = "1",
                           .parameter_count = parameter_count > 0 ? (size_t)parameter_count : 0};
    const bool has_signature = check_signature(module, system);
    if (read_mark(module, system, mark) && check_match(module, system) && has_signature) {
        rk_array_push(&module->systems, system);
    }
}
