#include "gen/type_uses.h"

#define FORMAT(...) rk_arena_format(&module->arena, __VA_ARGS__)

typedef struct carrier {
    const char *function;
    rk_purpose purpose;
} carrier;

/// The commands that take a value of one purpose only.
static const carrier carriers[] = {
    {"rk_send", RK_PURPOSE_EVENT},
    {"rk_broadcast", RK_PURPOSE_EVENT},
    {"rk_send_after", RK_PURPOSE_EVENT},
    {"rk_broadcast_after", RK_PURPOSE_EVENT},
    {"rk_emit", RK_PURPOSE_EFFECT},
    {"rk_flow_push", RK_PURPOSE_BEHAVIOUR},
    {"rk_flow_replace", RK_PURPOSE_BEHAVIOUR},
};

static const char *const changes[] = {"rk_add",          "rk_set",    "rk_remove",  "rk_spawn_values",
                                      "rk_instantiate_", "rk_enable", "rk_disable", NULL};
static const char *const reads[] = {"rk_has_", "rk_get_", "rk_must_get_", NULL};
static const char *const for_hooks[] = {"rk_edit_", "rk_must_edit_", "rk_each_begin_", "rk_count_", "rk_first_", NULL};

/// The name of the function that `node` is an argument of, or "".
static const char *call_around(gen_module *module, const gen_node *node) {
    while (node && node->kind != CXCursor_CallExpr) {
        node = node->parent;
    }
    return node ? gen_name(module, gen_callee(node)) : "";
}

static gen_objection judge_uncarried(gen_module *module, const gen_type *type) {
    if (type->purpose != RK_PURPOSE_PLAIN) {
        const char *remedy =
            type->purpose == RK_PURPOSE_EVENT ? "pass it to rk_send or rk_broadcast" : "pass it to rk_emit";
        return (gen_objection){
            RK_CODE_WRONG_PURPOSE,
            FORMAT("`%s` is an %s, which no entity can have", type->name, gen_purpose_macro(type->purpose)),
            type->purpose == RK_PURPOSE_COMMAND ? "send it from a frame" : remedy};
    }
    const bool is_data = type->role == RK_ROLE_DATA;
    return (gen_objection){
        RK_CODE_SYSTEM_BAD_COMMAND,
        FORMAT("`%s` is %s%s, which no entity can have", type->name, is_data ? "" : "a ", gen_role_name(type->role)),
        is_data ? "hold a reference to it in a component" : "take it as a parameter instead"};
}

static gen_objection judge_write(gen_module *module, const char *call, const gen_type *type) {
    const bool is_set = gen_equal(call, "rk_set");
    const bool writes = is_set || gen_equal(call, "rk_edit_") || gen_equal(call, "rk_must_edit_");
    if (!writes || (type->tier == RK_TIER_TEMPORAL && type->role != RK_ROLE_TAG)) {
        return (gen_objection){0};
    }
    return (gen_objection){RK_CODE_SYSTEM_BAD_COMMAND,
                           FORMAT("%s cannot write `%s`, which is %s", is_set ? "rk_set" : "RK_EDIT", type->name,
                                  type->role == RK_ROLE_TAG ? "a tag" : gen_tier_name(type->tier)),
                           "use rk_add, which replaces it"};
}

static gen_objection judge_reach(gen_module *module, const gen_system *system, const char *call, const gen_type *type) {
    if (!system->hook && rk_is_among(call, for_hooks)) {
        return (gen_objection){RK_CODE_SYSTEM_NEEDS_HOOK,
                               "systems run side by side, so they can neither edit other entities nor go through them",
                               "send an event, or do this in a behaviour's hook"};
    }
    if (!system->hook && rk_is_among(call, reads) && !gen_has_name(system->lookups, type->name)) {
        return (gen_objection){RK_CODE_SYSTEM_UNDECLARED_LOOKUP,
                               FORMAT("the system reads another entity's `%s` without declaring that", type->name),
                               FORMAT("add `lookup = %s` to its RK_SYSTEM", type->name)};
    }
    return judge_write(module, call, type);
}

gen_objection gen_object_to_profile(gen_module *module, const gen_type *type) {
    return (gen_objection){
        RK_CODE_TICK_READS_PROFILE,
        FORMAT("`%s` is a profile, which differs between machines and between runs, so no tick may see it", type->name),
        "change it with RK_PROFILE_SET and its kin, and have a frame send what ticks need as join data or a command"};
}

gen_objection gen_judge_type_use(gen_module *module, const gen_system *system, const gen_node *use,
                                 const gen_type *type) {
    if (type->tier == RK_TIER_VOLATILE) {
        return (gen_objection){RK_CODE_SYSTEM_VOLATILE,
                               FORMAT("`%s` is volatile, so it belongs to frames and no tick may touch it", type->name),
                               "use a temporal component, or let it start `from` one"};
    }
    const char *call = call_around(module, use);
    const bool changes_profile = gen_equal(call, "rk_change_profile_");
    if (type->purpose == RK_PURPOSE_PROFILE && !changes_profile) {
        return gen_object_to_profile(module, type);
    }
    if (changes_profile && type->purpose != RK_PURPOSE_PROFILE) {
        return (gen_objection){RK_CODE_WRONG_PURPOSE, FORMAT("`%s` is not a profile", type->name),
                               "name an RK_PROFILE here"};
    }
    for (size_t i = 0; i < RK_COUNT(carriers); i++) {
        if (gen_equal(call, carriers[i].function) && type->purpose != carriers[i].purpose) {
            return (gen_objection){RK_CODE_WRONG_PURPOSE, FORMAT("%s cannot take `%s`", call, type->name),
                                   FORMAT("give it an %s", gen_purpose_macro(carriers[i].purpose))};
        }
    }
    const bool needs_entity = rk_is_among(call, changes) || rk_is_among(call, reads) || rk_is_among(call, for_hooks);
    return needs_entity && !gen_is_carried(type) ? judge_uncarried(module, type)
                                                 : judge_reach(module, system, call, type);
}
