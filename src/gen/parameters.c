#include "gen/marks.h"
#include "gen/passes.h"
#include "gen/type_uses.h"

// What a system of each side may take.

bool gen_report_volatile(gen_module *module, const gen_type *type, rk_place place) {
    return gen_problem(module, RK_CODE_SYSTEM_VOLATILE, place,
                       "`%s` is volatile, so it differs between machines and no tick may see it; keep what the game "
                       "depends on in a temporal component",
                       type->name);
}

static bool check_tick_access(gen_module *module, const gen_parameter *parameter) {
    const gen_type *type = parameter->type;
    if (type->tier == RK_TIER_VOLATILE) {
        return gen_report_volatile(module, type, parameter->place);
    }
    return parameter->is_const || (type->role != RK_ROLE_VIEW && type->tier == RK_TIER_TEMPORAL) ||
           gen_problem(module, RK_CODE_SYSTEM_READ_ONLY, parameter->place,
                       "`%s` is %s, so systems cannot write it; take `const %s *`", type->name,
                       type->role == RK_ROLE_VIEW ? "a view" : gen_tier_name(type->tier), type->name);
}

static bool check_frame_access(gen_module *module, const gen_parameter *parameter) {
    const gen_type *type = parameter->type;
    return parameter->is_const || gen_is_carried(type) ||
           gen_problem(module, RK_CODE_FRAME_WRITES_SHARED, parameter->place,
                       "the %s `%s` belongs to the simulation, which frames only read because each machine runs its "
                       "own; take `const %s *`, and keep a frame's state in a volatile component or a service",
                       gen_role_name(type->role), type->name, type->name);
}

static bool read_message(gen_module *module, const gen_system *system, gen_parameter *parameter) {
    static const char *const words[] = {
        [RK_PURPOSE_EVENT] = "event", [RK_PURPOSE_COMMAND] = "command", [RK_PURPOSE_EFFECT] = "effect"};
    const gen_type *type = parameter->type;
    parameter->kind = GEN_PARAMETER_MESSAGE;
    parameter->access = RK_ARENA_NEW(&module->arena, uint8_t, type->leaf_count);
    if (!system->hook || system->hook->message != type->purpose) {
        return gen_problem(module, RK_CODE_WRONG_PURPOSE, parameter->place,
                           "`%s` is an %s, which this function is not handed; mark it RK_ON(%s)", type->name,
                           gen_purpose_macro(type->purpose), words[type->purpose]);
    }
    return parameter->is_const ||
           gen_problem(module, RK_CODE_SYSTEM_READ_ONLY, parameter->place,
                       "every hook gets the same `%s`; take `const %s *`", type->name, type->name);
}

/// To the engine it is a service, with the name of its type.
static bool read_profile(gen_module *module, const gen_system *system, gen_parameter *parameter, bool is_pointer) {
    const char *name = parameter->type->name;
    if (!system->is_frame_side) {
        const gen_objection objection = gen_object_to_profile(module, parameter->type);
        return gen_problem(module, objection.code, parameter->place, "%s; %s", objection.cause, objection.remedy);
    }
    parameter->kind = GEN_PARAMETER_SERVICE;
    parameter->service = name;
    parameter->type = NULL;
    return is_pointer ||
           gen_problem(module, RK_CODE_SYSTEM_BY_VALUE, parameter->place,
                       "`%s` is passed by value; take `const %s *` to read it or `%s *` to write it", name, name, name);
}

static bool read_marked(gen_module *module, const gen_system *system, gen_parameter *parameter, bool is_pointer) {
    const gen_type *type = parameter->type;
    if (type->purpose == RK_PURPOSE_PROFILE) {
        return read_profile(module, system, parameter, is_pointer);
    }
    if (type->purpose != RK_PURPOSE_PLAIN && !gen_is_carried(type)) {
        return read_message(module, system, parameter);
    }
    // A behaviour without fields is a tag, yet its hooks must name it.
    if (type->role == RK_ROLE_TAG && !(system->hook && type->purpose == RK_PURPOSE_BEHAVIOUR)) {
        return gen_problem(module, RK_CODE_SYSTEM_TAG_PARAMETER, parameter->place,
                           "the tag `%s` has no data to pass; put `with = %s` in the function's mark instead",
                           type->name, type->name);
    }
    if (type->role == RK_ROLE_DATA) {
        return gen_problem(module, RK_CODE_SYSTEM_UNKNOWN_PARAMETER, parameter->place,
                           "`%s` is data, which lives in files; hold a `%s_ref` in a component, and use RK_READ",
                           type->name, type->name);
    }
    if (!is_pointer) {
        return gen_problem(module, RK_CODE_SYSTEM_BY_VALUE, parameter->place,
                           "`%s` is passed by value; take `const %s *` to read it or `%s *` to write it", type->name,
                           type->name, type->name);
    }
    parameter->kind = gen_is_carried(type) ? GEN_PARAMETER_COMPONENT : GEN_PARAMETER_RESOURCE;
    parameter->kind = type->role == RK_ROLE_VIEW ? GEN_PARAMETER_VIEW : parameter->kind;
    parameter->access = RK_ARENA_NEW(&module->arena, uint8_t, type->leaf_count);
    return system->is_frame_side ? check_frame_access(module, parameter) : check_tick_access(module, parameter);
}

typedef struct engine_parameter {
    const char *name, *spelling;
    gen_parameter_kind kind;
    bool is_pointer, is_const;
    const char *stand_in; ///< What the other side does instead. NULL if both sides have it.
} engine_parameter;

static const engine_parameter engine_parameters[] = {
    {"rk_entity", "rk_entity", GEN_PARAMETER_ENTITY, false, false, NULL},
    {"rk_tick", "const rk_tick *", GEN_PARAMETER_TICK, true, true, "take `const rk_frame *`"},
    {"rk_commands", "rk_commands *", GEN_PARAMETER_COMMANDS, true, false,
     "change local entities through `frame->world`"},
    {"rk_rng", "rk_rng *", GEN_PARAMETER_RNG, true, false, "use random numbers of your own"},
    {"rk_frame", "const rk_frame *", GEN_PARAMETER_FRAME, true, true, "take `const rk_tick *`"},
    {"rk_player", "rk_player", GEN_PARAMETER_PLAYER, false, false, NULL},
    {"rk_effect", "const rk_effect *", GEN_PARAMETER_EFFECT, true, true, NULL},
};

static bool check_side(gen_module *module, const gen_system *system, const engine_parameter *known, rk_place place) {
    if (known->kind == GEN_PARAMETER_PLAYER && !(system->hook && system->hook->has_player)) {
        return gen_problem(module, RK_CODE_HOOK_PARAMETERS, place,
                           "only `command`, `joined`, `left` and `spawn` hooks are about a player; take `const "
                           "rk_possessed *` to learn whose an entity is");
    }
    if (known->kind == GEN_PARAMETER_EFFECT && !(system->hook && system->hook->message == RK_PURPOSE_EFFECT)) {
        return gen_problem(module, RK_CODE_HOOK_PARAMETERS, place,
                           "this function handles no effect; mark it RK_ON(effect), or remove the parameter");
    }
    if (!known->stand_in || system->is_frame_side == (known->kind == GEN_PARAMETER_FRAME)) {
        return true;
    }
    if (system->is_frame_side) {
        return gen_problem(module, RK_CODE_SYSTEM_OTHER_SIDE, place,
                           "`%s` belongs to ticks, which run alike on every machine, and a frame system runs on this "
                           "one alone; %s, or make this an RK_SYSTEM",
                           known->name, known->stand_in);
    }
    return gen_problem(module, RK_CODE_SYSTEM_OTHER_SIDE, place,
                       "`%s` belongs to frames, which differ between machines, and a tick must run alike on all; %s, "
                       "or make this an RK_FRAME_SYSTEM",
                       known->name, known->stand_in);
}

/// A service goes by the name that RK_SERVICE would be given: the typedef as written, or else the struct's tag.
static const char *service_name(gen_module *module, CXType written) {
    if (clang_getCanonicalType(written).kind != CXType_Pointer || gen_pointee(written).kind != CXType_Record) {
        return NULL;
    }
    const CXType pointee = written.kind == CXType_Pointer ? clang_getPointeeType(written) : gen_pointee(written);
    const char *name = gen_name(module, clang_getTypeDeclaration(pointee));
    return gen_is_word(name) ? name : NULL;
}

static bool read_unmarked(gen_module *module, const gen_system *system, gen_parameter *parameter, CXType written) {
    if (system->is_frame_side) {
        parameter->kind = GEN_PARAMETER_SERVICE;
        parameter->service = service_name(module, written);
        return parameter->service ||
               gen_problem(module, RK_CODE_SYSTEM_UNKNOWN_PARAMETER, parameter->place,
                           "a frame system cannot take `%s`; take a pointer to a component, a resource or a service's "
                           "struct, `const rk_frame *` or `rk_entity`",
                           gen_type_text(module, written));
    }
    if (gen_equal(gen_struct_name(module, gen_pointee(written)), "rk_world")) {
        return gen_problem(module, RK_CODE_SYSTEM_USES_WORLD, parameter->place,
                           "a system cannot take the world; take the components and resources that it needs, and reach "
                           "other entities with RK_GET");
    }
    return gen_problem(
        module, RK_CODE_SYSTEM_UNKNOWN_PARAMETER, parameter->place,
        "a system cannot take `%s`; take a pointer to an RK_COMPONENT or RK_RESOURCE, `const rk_tick *`, "
        "`rk_entity`, `rk_commands *` or `rk_rng *`",
        gen_type_text(module, written));
}

bool gen_read_parameter(gen_module *module, const gen_system *system, gen_parameter *parameter, CXCursor cursor) {
    const CXType type = gen_type_of(cursor);
    const CXType written = clang_getCursorType(cursor);
    const bool is_pointer = type.kind == CXType_Pointer;
    const char *name = gen_struct_name(module, is_pointer ? gen_pointee(type) : type);
    *parameter = (gen_parameter){.place = gen_place_at(gen_start_of(module, cursor)),
                                 .type = gen_find_type(module, name),
                                 .is_const = is_pointer && gen_is_const(gen_pointee(type))};
    parameter->is_optional = gen_find_mark(module, cursor, "optional").arguments != NULL;
    if (parameter->is_optional &&
        !(system->hook && !system->is_frame_side && parameter->type && gen_is_carried(parameter->type))) {
        return gen_problem(module, RK_CODE_HOOK_PARAMETERS, parameter->place,
                           "only a component that a tick's hook takes can be optional; remove RK_OPTIONAL, and use "
                           "RK_GET or rk_world_get");
    }
    if (parameter->type) {
        return read_marked(module, system, parameter, is_pointer);
    }
    for (size_t i = 0; i < RK_COUNT(engine_parameters); i++) {
        const engine_parameter *known = &engine_parameters[i];
        if (gen_equal(name, known->name)) {
            parameter->kind = known->kind;
            return check_side(module, system, known, parameter->place) &&
                   ((known->is_pointer == is_pointer && known->is_const == parameter->is_const) ||
                    gen_problem(module, RK_CODE_SYSTEM_UNKNOWN_PARAMETER, parameter->place,
                                "a system cannot take `%s`; take `%s`", gen_type_text(module, written),
                                known->spelling));
        }
    }
    return read_unmarked(module, system, parameter, written);
}
