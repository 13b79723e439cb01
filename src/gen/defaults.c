#include "gen/marks.h"
#include "gen/passes.h"

// A braced default is taken apart into one initialiser per number. Each can then be checked against its own type, and
// what the braces leave out keeps the nested struct's default.

typedef struct lister {
    gen_module *module;
    gen_type *owner;
} lister;

static void add_value(const lister *list, gen_default given);
static void add_defaults(const lister *list, gen_default whole);

static bool is_aggregate(const gen_type *type) {
    return type->kind == RK_KIND_STRUCT || type->kind == RK_KIND_ARRAY;
}

static gen_default member_of(const lister *list, gen_default whole, size_t index) {
    rk_arena *arena = &list->module->arena;
    gen_default member = whole;
    if (whole.type->kind == RK_KIND_ARRAY) {
        member.designator = rk_arena_format(arena, "%s[%zu]", whole.designator, index);
        member.type = whole.type->element;
    } else {
        member.designator = rk_arena_format(arena, "%s.%s", whole.designator, whole.type->fields[index].name);
        member.type = whole.type->fields[index].type;
    }
    return member;
}

/// For `.name = value`, returns the value and moves `index` to that field. NULL for any other designator.
static const char *after_designator(const lister *list, const gen_type *type, const char *part, size_t *index) {
    const char *name = gen_trimmed(list->module, part + 1, gen_word_length(part + 1));
    const char *rest = part + 1 + strlen(name);
    rest += strspn(rest, " ");
    for (size_t i = 0; type->kind == RK_KIND_STRUCT && *rest == '=' && i < type->count; i++) {
        if (gen_equal(type->fields[i].name, name)) {
            *index = i;
            return rest + 1 + strspn(rest + 1, " ");
        }
    }
    return NULL;
}

static void add_whole(const lister *list, gen_default given) {
    // What such a value leaves out is zero, and a string must never be NULL.
    if (is_aggregate(given.type) && gen_holds(given.type, 1u << RK_KIND_STRING)) {
        gen_problem(list->module, RK_CODE_FIELD_BAD_DEFAULT, given.field->place,
                    "`%s` holds strings, so its default must be spelt out; list its parts in braces, in order or as "
                    "`.name = value`",
                    given.field->name);
    }
    rk_array_push(&list->owner->defaults, given);
}

static void add_members(const lister *list, gen_default given) {
    const gen_names parts =
        gen_split(list->module, gen_trimmed(list->module, given.value + 1, strlen(given.value) - 2));
    size_t index = 0;
    for (size_t i = 0; i < parts.count; i++, index++) {
        const char *value = parts.items[i];
        if (value[0] == '[' || (value[0] == '.' && gen_word_length(value + 1) > 0)) {
            value = after_designator(list, given.type, value, &index);
        }
        if (!value) {
            // The compiler knows every form of designator.
            add_whole(list, given);
            return;
        }
        if (index >= given.type->count) {
            gen_problem(list->module, RK_CODE_FIELD_BAD_DEFAULT, given.field->place,
                        "the default of `%s` has too many values; give at most %zu", given.field->name,
                        given.type->count);
            return;
        }
        gen_default member = member_of(list, given, index);
        member.value = value;
        if (parts.count > 1 || !gen_equal(value, "0") || member.type->kind <= RK_KIND_ENUM) {
            add_value(list, member);
        }
    }
}

/// A bounded list's default is its items, each of which starts from its own type's defaults.
static void add_items(const lister *list, gen_default given) {
    const gen_default items = member_of(list, given, 0);
    const gen_names parts =
        gen_split(list->module, gen_trimmed(list->module, given.value + 1, strlen(given.value) - 2));
    if (parts.count > items.type->count) {
        gen_problem(list->module, RK_CODE_FIELD_BAD_DEFAULT, given.field->place,
                    "the default of `%s` has too many items; give at most %zu", given.field->name, items.type->count);
        return;
    }
    for (size_t i = 0; i < parts.count; i++) {
        gen_default item = member_of(list, items, i);
        add_defaults(list, item);
        item.value = parts.items[i];
        add_value(list, item);
    }
    // The count's own field, so that the list's `min` and `max` do not apply to it.
    gen_default count = member_of(list, given, 1);
    count.field = &given.type->fields[1];
    count.value = rk_arena_format(&list->module->arena, "%zu", parts.count);
    add_whole(list, count);
}

static const char *mismatch_remedy(const gen_type *type, const char *value) {
    const bool is_number = strchr("0123456789+-.", value[0]) != NULL;
    const bool is_text = value[0] == '"';
    const bool holds_text = type->kind == RK_KIND_ARRAY && type->element->size == 1 && !is_aggregate(type->element);
    if (type->bound == RK_BOUND_LIST) {
        return value[0] == '{' && value[strlen(value) - 1] == '}' ? NULL : "list its items in braces, as in `{1, 2}`";
    }
    if (is_aggregate(type) && type->bound != RK_BOUND_STRING) {
        return is_number || (is_text && !holds_text) ? "list its parts in braces, as in `{1, 1}`" : NULL;
    }
    if (type->kind == RK_KIND_ASSET) {
        return is_number || is_text ? "name the file by its ASSET_ constant" : NULL;
    }
    if (type->kind == RK_KIND_STRING || type->bound == RK_BOUND_STRING) {
        return is_text || (gen_is_word(value) && !gen_equal(value, "NULL")) ? NULL : "give text in quotes";
    }
    if (type->kind == RK_KIND_LIST) {
        return gen_equal(value, "{0}") ? NULL : "remove it, as a list starts out empty";
    }
    if (type->kind == RK_KIND_ENTITY) {
        return gen_equal(value, "{0}") ? NULL : "remove it, as an entity field starts out naming nothing";
    }
    return is_text || value[0] == '{' ? "give one value, without quotes or braces" : NULL;
}

/// `(rk_vec2){1, 2}` gives `{1, 2}`. Left whole, gcc would zero the rest of it when an RK_VALUE sets one part, and
/// clang would not.
static const char *without_literal_type(const lister *list, const gen_type *type, const char *value) {
    const char *close = value[0] == '(' && type->kind == RK_KIND_STRUCT ? strchr(value, ')') : NULL;
    if (!close || !gen_equal(gen_trimmed(list->module, value + 1, (size_t)(close - value - 1)), type->name)) {
        return value;
    }
    const char *braces = close + 1 + strspn(close + 1, " ");
    return *braces == '{' && braces[strlen(braces) - 1] == '}' ? braces : value;
}

static void add_value(const lister *list, gen_default given) {
    given.value = without_literal_type(list, given.type, given.value);
    const char *remedy = mismatch_remedy(given.type, given.value);
    if (remedy) {
        gen_problem(list->module, RK_CODE_FIELD_BAD_DEFAULT, given.field->place,
                    "`%s` does not suit the type of `%s`; %s", given.value, given.field->name, remedy);
    } else if (given.type->bound == RK_BOUND_LIST) {
        add_items(list, given);
    } else if (is_aggregate(given.type) && given.value[0] == '{' && given.value[strlen(given.value) - 1] == '}') {
        add_members(list, given);
    } else {
        add_whole(list, given);
    }
}

static void add_defaults(const lister *list, gen_default whole) {
    if (whole.type->kind == RK_KIND_STRING) {
        whole.value = "\"\"";
        rk_array_push(&list->owner->defaults, whole);
    }
    for (size_t i = 0; is_aggregate(whole.type) && whole.type->bound == RK_BOUND_NONE && i < whole.type->count; i++) {
        const size_t before = list->owner->defaults.count;
        gen_default member = member_of(list, whole, i);
        const gen_field *field = whole.type->kind == RK_KIND_STRUCT ? &whole.type->fields[i] : NULL;
        member.field = field ? field : whole.field;
        add_defaults(list, member);
        if (whole.type->kind == RK_KIND_ARRAY && list->owner->defaults.count == before) {
            return;
        }
        if (field && field->initial) {
            member.value = field->initial;
            add_value(list, member);
        }
    }
}

void gen_list_defaults(gen_module *module, gen_type *type) {
    add_defaults(&(lister){module, type}, (gen_default){.designator = "", .type = type});
}
