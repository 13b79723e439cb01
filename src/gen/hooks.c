#include "gen/hooks.h"

static const gen_hook_rule rules[] = {
    {"added", .kind = RK_HOOK_ADDED, .needs_behaviour = true},
    {"enabled", .kind = RK_HOOK_ENABLED, .needs_behaviour = true},
    {"disabled", .kind = RK_HOOK_DISABLED, .needs_behaviour = true},
    {"removed", .kind = RK_HOOK_REMOVED, .needs_behaviour = true},
    {"tick", .kind = RK_HOOK_TICK, .needs_behaviour = true},
    {"late_tick", .kind = RK_HOOK_LATE_TICK, .needs_behaviour = true},
    {"physics_step", .kind = RK_HOOK_PHYSICS_STEP, .needs_behaviour = true},
    {"event", .kind = RK_HOOK_EVENT, .message = RK_PURPOSE_EVENT},
    {"command", .kind = RK_HOOK_COMMAND, .message = RK_PURPOSE_COMMAND, .has_player = true},
    {"joined", .kind = RK_HOOK_JOINED, .has_player = true},
    {"left", .kind = RK_HOOK_LEFT, .has_player = true},
    {"spawn", .kind = RK_HOOK_SPAWN, .has_player = true},
    {"frame", true, .phase = RK_PHASE_UPDATE, .needs_behaviour = true},
    {"draw", true, .phase = RK_PHASE_PRE_RENDER, .needs_behaviour = true},
    {"effect", true, .phase = RK_PHASE_EFFECT, .message = RK_PURPOSE_EFFECT},
    {"effect_confirmed", true, .phase = RK_PHASE_EFFECT_CONFIRMED, .message = RK_PURPOSE_EFFECT},
    {"effect_cancelled", true, .phase = RK_PHASE_EFFECT_CANCELLED, .message = RK_PURPOSE_EFFECT},
};

const gen_hook_rule *gen_read_hook_word(gen_module *module, gen_names *parts, rk_place place) {
    rk_nearest nearest = {.wanted = parts->count > 0 ? parts->items[0] : ""};
    const char *all = "start with one of";
    for (size_t i = 0; i < RK_COUNT(rules); i++) {
        if (gen_equal(nearest.wanted, rules[i].word)) {
            *parts = (gen_names){parts->items + 1, parts->count - 1};
            return &rules[i];
        }
        rk_nearest_offer(&nearest, rules[i].word);
        all = rk_arena_format(&module->arena, "%s%s %s", all, i > 0 ? "," : "", rules[i].word);
    }
    const gen_type *named = gen_find_type(module, nearest.wanted);
    const char *remedy = named
                             ? "write RK_ON(event), RK_ON(command) or RK_ON(effect), and take the struct as a parameter"
                             : gen_suggestion(module, &nearest, all);
    gen_problem(module, RK_CODE_HOOK_KIND, place, "`%s` is not a kind of hook; %s", nearest.wanted, remedy);
    return NULL;
}

gen_option_rules gen_hook_options(gen_module *module, const gen_hook_rule *hook) {
    static const char *const plain[] = {"order", "name", NULL};
    static const char *const periodic[] = {"order", "name", "every", "stagger", NULL};
    static const char *const batched[] = {"order", "name", "every", NULL};
    static const char *const ordering[] = {"before", "after", NULL};
    static const char *const filtering[] = {"with", "without", "before", "after", NULL};
    static const char *const by_mode[] = {"mode", "with", "without", "before", "after", NULL};
    const char *mark = rk_arena_format(&module->arena, "RK_ON(%s)", hook->word);
    if (hook->is_frame_side) {
        return (gen_option_rules){mark, plain, hook->needs_behaviour ? by_mode : ordering};
    }
    if (hook->kind == RK_HOOK_TICK || hook->kind == RK_HOOK_LATE_TICK) {
        return (gen_option_rules){mark, periodic, filtering};
    }
    return (gen_option_rules){mark, hook->kind == RK_HOOK_EVENT ? batched : plain,
                              hook->kind <= RK_HOOK_REMOVED ? ordering : filtering};
}

static bool refuse(gen_module *module, const gen_system *system, rk_place place, const char *cause,
                   const char *remedy) {
    return gen_problem(module, RK_CODE_HOOK_PARAMETERS, place, "the `%s` hook `%s` %s; %s", system->hook->word,
                       system->function->name, cause, remedy);
}

static bool bind_parameter(gen_module *module, gen_system *system, const gen_parameter *parameter) {
    const gen_hook_rule *hook = system->hook;
    if (parameter->kind == GEN_PARAMETER_MESSAGE) {
        const bool is_first = system->message == NULL;
        system->message = parameter->type;
        return is_first ||
               refuse(module, system, parameter->place, "takes two structs to handle", "write a hook for each");
    }
    if (hook->message == RK_PURPOSE_EFFECT &&
        (parameter->kind == GEN_PARAMETER_COMPONENT || parameter->kind == GEN_PARAMETER_ENTITY)) {
        return refuse(module, system, parameter->place, "runs on no entity, as its emitter may be gone by then",
                      "put what it needs in the effect, or take `const rk_effect *` for the emitter's id");
    }
    if (parameter->kind != GEN_PARAMETER_COMPONENT || parameter->type->purpose != RK_PURPOSE_BEHAVIOUR) {
        return true;
    }
    if (!system->behaviour && !parameter->is_optional) {
        system->behaviour = parameter->type;
    }
    return parameter->is_const || !hook->is_frame_side ||
           refuse(module, system, parameter->place, "runs in frames, which only read a behaviour",
                  "take it as `const`, and keep a frame's state in a volatile component that starts `from` it");
}

bool gen_bind_hook(gen_module *module, gen_system *system) {
    const gen_hook_rule *hook = system->hook;
    bool is_valid = true;
    for (size_t i = 0; i < system->parameter_count; i++) {
        is_valid = bind_parameter(module, system, &system->parameters[i]) && is_valid;
    }
    if (hook->needs_behaviour && !system->behaviour) {
        return refuse(module, system, system->place, "belongs to no behaviour",
                      "take a pointer to an RK_BEHAVIOUR first");
    }
    if (hook->message != RK_PURPOSE_PLAIN && !system->message) {
        return refuse(
            module, system, system->place, "has nothing to handle",
            rk_arena_format(&module->arena, "take a `const` pointer to an %s", gen_purpose_macro(hook->message)));
    }
    if (system->behaviour) {
        system->order = system->behaviour->order ? system->behaviour->order : system->order;
        system->in_real_time = system->behaviour->in_real_time;
    }
    return is_valid;
}
