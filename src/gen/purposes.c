#include "gen/purposes.h"

typedef struct purpose_rule {
    const char *mark;
    const char *options[4];
} purpose_rule;

static const purpose_rule rules[] = {
    [RK_PURPOSE_BEHAVIOUR] = {"behaviour", {"order", "time", "pauses"}},
    [RK_PURPOSE_EVENT] = {"event"},
    [RK_PURPOSE_COMMAND] = {"command", {"bots"}},
    [RK_PURPOSE_JOIN_DATA] = {"join_data"},
    [RK_PURPOSE_EFFECT] = {"effect", {"waits"}},
    [RK_PURPOSE_PROFILE] = {"profile"},
};

gen_mark gen_find_purpose(gen_module *module, CXCursor declaration, rk_purpose *purpose) {
    for (rk_purpose each = RK_PURPOSE_BEHAVIOUR; each < RK_COUNT(rules); each++) {
        const gen_mark mark = gen_find_mark(module, declaration, rules[each].mark);
        if (mark.arguments) {
            *purpose = each;
            return mark;
        }
    }
    return (gen_mark){0};
}

void gen_read_purpose_options(gen_module *module, gen_type *type, gen_mark mark) {
    const gen_names parts = gen_split(module, mark.arguments);
    if (parts.count < 2) {
        return;
    }
    const gen_option_rules allowed = {.mark = gen_purpose_macro(type->purpose), .single = rules[type->purpose].options};
    const gen_options options =
        gen_read_options(module, (gen_names){parts.items + 1, parts.count - 1}, &allowed, type->place);
    type->order = gen_option_value(options, "order");
    type->pauses = gen_option_is(module, options, "pauses", "true", "false", type->place);
    type->in_real_time = gen_option_is(module, options, "time", "real", "game", type->place) || type->pauses;
    type->waits = gen_option_is(module, options, "waits", "true", "false", type->place);
    type->is_for_bots = gen_option_is(module, options, "bots", "true", "false", type->place);
}
