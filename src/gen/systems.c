#include "gen/hooks.h"
#include "gen/passes.h"

static gen_names new_names(gen_module *module, size_t capacity) {
    return (gen_names){RK_ARENA_NEW(&module->arena, const char *, capacity), 0};
}

static void add_name(gen_names *names, const char *name) {
    if (!gen_has_name(*names, name)) {
        names->items[names->count++] = name;
    }
}

static bool read_parameters(gen_module *module, gen_system *system) {
    bool is_valid = true;
    const size_t count = system->parameter_count;
    system->parameters = RK_ARENA_NEW(&module->arena, gen_parameter, count);
    system->parameter_count = 0;
    for (size_t i = 0; i < count; i++) {
        gen_parameter *parameter = &system->parameters[system->parameter_count];
        const CXCursor cursor = clang_Cursor_getArgument(system->function->cursor, (unsigned)i);
        if (!gen_read_parameter(module, system, parameter, cursor)) {
            is_valid = false;
            continue;
        }
        for (const gen_parameter *other = system->parameters; other < parameter; other++) {
            if (other->kind == parameter->kind && other->type == parameter->type && !parameter->service) {
                is_valid = gen_problem(module, RK_CODE_SYSTEM_REPEATED_PARAMETER, parameter->place,
                                       "`%s` has the same type as an earlier parameter, and both would be the same "
                                       "data; keep one",
                                       gen_name(module, cursor));
            }
        }
        system->parameter_count++;
    }
    return is_valid;
}

/// A behaviour's other components do not choose its entities: one that lacks them has a fault, which must be told.
static void list_needed_components(gen_system *system) {
    const bool has_views = system->behaviour && !system->is_frame_side;
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter *parameter = &system->parameters[i];
        if (parameter->kind == GEN_PARAMETER_COMPONENT && !parameter->is_optional &&
            (!has_views || parameter->type == system->behaviour)) {
            add_name(&system->with, parameter->type->name);
        }
    }
}

static bool is_filter(const gen_type *type) {
    return type && gen_is_carried(type);
}

static bool read_filter(gen_module *module, const gen_system *system, gen_option option, gen_names *names) {
    const gen_type *type = gen_find_type(module, option.value);
    type = type ? type : gen_find_type(module, gen_expand_name(module, system->function->unit, option.value));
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
    return type->tier != RK_TIER_VOLATILE || system->is_frame_side ||
           gen_report_volatile(module, type, system->mark_place);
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

/// Returns the position of the option's value among `choices`, which ends with NULL. 0 after a problem.
static uint32_t choice_option(gen_module *module, const gen_system *system, gen_option option,
                              const char *const *choices) {
    rk_nearest nearest = {.wanted = option.value};
    const char *all = "use one of";
    for (uint32_t i = 0; choices[i]; i++) {
        if (gen_equal(option.value, choices[i])) {
            return i;
        }
        rk_nearest_offer(&nearest, choices[i]);
        all = rk_arena_format(&module->arena, "%s %s%s", all, choices[i], choices[i + 1] ? "," : "");
    }
    gen_problem(module, RK_CODE_MARK_BAD_VALUE, system->mark_place, "`%s` is not a %s; %s", option.value, option.name,
                gen_suggestion(module, &nearest, all));
    return 0;
}

static bool read_option(gen_module *module, gen_system *system, gen_option option) {
    // In the orders of rk_phase and of rk_mode's bits.
    static const char *const phases[RK_PHASE_COUNT + 1] = {"update",     "pre_update",  "late_update", "pre_render",
                                                           "game_start", "scene_start", "scene_stop",  "game_stop"};
    static const char *const modes[] = {"play", "preview", "edit", NULL};
    if (gen_equal(option.name, "phase")) {
        system->phase = (rk_phase)choice_option(module, system, option, phases);
    } else if (gen_equal(option.name, "mode")) {
        system->modes |= 1u << choice_option(module, system, option, modes);
    } else if (gen_equal(option.name, "order")) {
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
    } else if (gen_equal(option.name, "lookup")) {
        return read_filter(module, system, option, &system->lookups);
    } else if (!gen_equal(option.name, "time") && !gen_equal(option.name, "stagger")) {
        return read_reduction(module, system, option);
    }
    return true;
}

/// A frame system that names no component runs once, on no entity.
static bool check_needs_no_entity(gen_module *module, const gen_system *system) {
    static const char remedy[] = "take a component, add `with = SomeTag`, or remove";
    for (size_t i = 0; i < system->parameter_count; i++) {
        if (system->parameters[i].kind == GEN_PARAMETER_ENTITY) {
            return gen_problem(module, RK_CODE_FRAME_NO_ENTITY, system->parameters[i].place,
                               "`%s` names no component, so it runs once and has no entity; %s this parameter",
                               system->function->name, remedy);
        }
    }
    return system->without.count == 0 ||
           gen_problem(module, RK_CODE_FRAME_NO_ENTITY, system->mark_place,
                       "`%s` names no component, so it runs once and has no entities to leave out; %s `without`",
                       system->function->name, remedy);
}

static bool check_match(gen_module *module, const gen_system *system) {
    for (size_t i = 0; i < system->without.count; i++) {
        if (gen_has_name(system->with, system->without.items[i])) {
            return gen_problem(module, RK_CODE_SYSTEM_CONTRADICTION, system->mark_place,
                               "`%s` both needs and excludes `%s`, so it would never run; remove one of the two",
                               system->function->name, system->without.items[i]);
        }
    }
    if (system->hook && !system->is_frame_side) {
        return true;
    }
    if (system->is_frame_side) {
        return system->with.count > 0 || check_needs_no_entity(module, system);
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

static bool is_known(gen_module *module, const gen_systems *systems, const gen_definition *function) {
    // A system in a header is one system, however many sources include it.
    const rk_place place = gen_place_of(module, function->cursor);
    for (size_t i = 0; i < systems->count; i++) {
        const gen_system *other = systems->items[i];
        if (gen_same_place(other->place, place) && gen_equal(other->function->name, function->name)) {
            return true;
        }
    }
    return false;
}

static gen_option_rules option_rules_of(gen_module *module, const gen_system *system) {
    static const char *const single[] = {"order", "name", "every", "stagger", "time", NULL};
    static const char *const repeatable[] = {"with", "without", "before", "after", "lookup", "sum", "min", "max", NULL};
    static const char *const frame_single[] = {"order", "name", "phase", NULL};
    static const char *const frame_repeatable[] = {"mode", "with", "without", "before", "after", NULL};
    if (system->hook) {
        return gen_hook_options(module, system->hook);
    }
    return system->is_frame_side ? (gen_option_rules){"RK_FRAME_SYSTEM", frame_single, frame_repeatable}
                                 : (gen_option_rules){"RK_SYSTEM", single, repeatable};
}

static bool read_timing(gen_module *module, gen_system *system, gen_options options) {
    system->in_real_time |= gen_option_is(module, options, "time", "real", "game", system->mark_place);
    system->is_staggered = gen_option_is(module, options, "stagger", "true", "false", system->mark_place);
    if (system->is_staggered && !gen_option_value(options, "every")) {
        return gen_problem(module, RK_CODE_SYSTEM_BAD_STAGGER, system->mark_place,
                           "`stagger` has no ticks to spread the entities over; add `every = N`");
    }
    return !system->is_staggered || system->reduction_count == 0 ||
           gen_problem(module, RK_CODE_SYSTEM_BAD_STAGGER, system->mark_place,
                       "a staggered system meets only some entities in a tick, so it cannot reduce over all; move the "
                       "reduction to another system");
}

static bool read_mark(gen_module *module, gen_system *system, gen_names parts) {
    const gen_option_rules rules = option_rules_of(module, system);
    const gen_options options = gen_read_options(module, parts, &rules, system->mark_place);
    system->with = new_names(module, options.count + system->parameter_count);
    system->without = new_names(module, options.count);
    system->before = new_names(module, options.count);
    system->after = new_names(module, options.count);
    system->lookups = new_names(module, options.count);
    system->reductions = RK_ARENA_NEW(&module->arena, gen_reduction, options.count);
    bool is_valid = read_parameters(module, system) && (!system->hook || gen_bind_hook(module, system));
    list_needed_components(system);
    for (size_t i = 0; i < options.count; i++) {
        is_valid = read_option(module, system, options.items[i]) && is_valid;
    }
    return read_timing(module, system, options) && is_valid && options.count == parts.count;
}

/// Fills in the side and the kind of hook, and leaves the mark's options in `parts`. False if there is no good mark.
static bool find_mark(gen_module *module, CXCursor declaration, gen_system *system, gen_names *parts) {
    const gen_mark tick_mark = gen_find_mark(module, declaration, "system");
    const gen_mark frame_mark = gen_find_mark(module, declaration, "frame_system");
    const gen_mark hook_mark = gen_find_mark(module, declaration, "on");
    const int count = (tick_mark.arguments != NULL) + (frame_mark.arguments != NULL) + (hook_mark.arguments != NULL);
    if (count != 1) {
        return count > 1 &&
               gen_problem(module, RK_CODE_MARK_REPEATED, gen_place_of(module, declaration),
                           "`%s` is marked %s; keep one mark", gen_name(module, declaration),
                           hook_mark.arguments ? "as both a system and a hook" : "for both ticks and frames");
    }
    const gen_mark system_mark = frame_mark.arguments ? frame_mark : tick_mark;
    const gen_mark mark = hook_mark.arguments ? hook_mark : system_mark;
    *parts = gen_split(module, mark.arguments);
    system->mark_place = gen_place_at(mark.position);
    system->hook = hook_mark.arguments ? gen_read_hook_word(module, parts, system->mark_place) : NULL;
    system->is_frame_side = system->hook ? system->hook->is_frame_side : frame_mark.arguments != NULL;
    system->phase = system->hook ? system->hook->phase : RK_PHASE_UPDATE;
    return system->hook || !hook_mark.arguments;
}

void gen_read_system(gen_module *module, const gen_unit *unit, CXCursor declaration) {
    gen_system found = {.order = "0", .every = "1"};
    gen_names parts = {0};
    if (!find_mark(module, declaration, &found, &parts)) {
        return;
    }
    gen_systems *tick_side = found.hook ? &module->hooks : &module->systems;
    gen_systems *systems = found.is_frame_side ? &module->frame_systems : tick_side;
    gen_definition *function = gen_find_body(module, unit, declaration, found.hook ? "hook" : "system");
    if (!function || is_known(module, systems, function)) {
        return;
    }
    const int parameter_count = clang_Cursor_getNumArguments(function->cursor);
    gen_system *system = RK_ARENA_NEW(&module->arena, gen_system, 1);
    *system = found;
    system->function = function;
    system->place = gen_place_of(module, function->cursor);
    system->name = rk_arena_format(&module->arena, "\"%s\"", function->name);
    system->parameter_count = parameter_count > 0 ? (size_t)parameter_count : 0;
    const bool has_signature = check_signature(module, system);
    if (read_mark(module, system, parts) && check_match(module, system) && has_signature) {
        rk_array_push(systems, system);
    }
}
