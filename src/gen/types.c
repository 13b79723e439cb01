#include "gen/marks.h"
#include "gen/passes.h"
#include "gen/purposes.h"

/// What pages guarantee to a cold component or a resource.
enum { MAX_ALIGNMENT = 16 };

static void read_tier(gen_module *module, gen_type *type, const char *value, rk_place place) {
    rk_nearest nearest = {.wanted = value};
    for (rk_tier tier = RK_TIER_TEMPORAL; tier <= RK_TIER_VOLATILE; tier++) {
        if (gen_equal(value, gen_tier_name(tier))) {
            type->tier = tier;
            return;
        }
        rk_nearest_offer(&nearest, gen_tier_name(tier));
    }
    gen_problem(module, RK_CODE_MARK_BAD_VALUE, place, "`%s` is not a tier; %s", value,
                gen_suggestion(module, &nearest, "use temporal, static, cold or volatile"));
}

static void read_options(gen_module *module, gen_type *type, gen_mark mark) {
    static const char *const component_options[] = {"tier", "from", NULL};
    static const char *const resource_options[] = {"timeless", NULL};
    const gen_option_rules rules = type->role == RK_ROLE_COMPONENT
                                       ? (gen_option_rules){.mark = "RK_COMPONENT", .single = component_options}
                                       : (gen_option_rules){.mark = "RK_RESOURCE", .single = resource_options};
    const gen_names parts = gen_split(module, mark.arguments);
    if (parts.count < 2) {
        return;
    }
    const rk_place place = gen_place_at(mark.position);
    const gen_options options = gen_read_options(module, (gen_names){parts.items + 1, parts.count - 1}, &rules, place);
    const char *tier = gen_option_value(options, "tier");
    if (tier) {
        read_tier(module, type, tier, place);
    }
    type->from = gen_option_value(options, "from");
    type->is_timeless = gen_option_is(module, options, "timeless", "true", "false", place);
}

static void list_leaves(gen_module *module, const gen_type *type, const char *prefix, gen_leaf *leaves) {
    for (size_t i = 0; i < type->count; i++) {
        const gen_field *field = &type->fields[i];
        const char *path = rk_arena_format(&module->arena, "%s%s%s", prefix, *prefix ? "." : "", field->name);
        if (field->type->kind == RK_KIND_STRUCT) {
            list_leaves(module, field->type, path, leaves + field->first_leaf);
        } else {
            leaves[field->first_leaf] = (gen_leaf){path, field->type};
        }
    }
}

static void read_data(gen_module *module, gen_type *type, CXType declared) {
    if (type->size > RK_MAX_TYPE_SIZE) {
        gen_problem(module, RK_CODE_TYPE_TOO_LARGE, type->place,
                    "`%s` takes %zu bytes, and the limit is %d; shorten its arrays or split it", type->name, type->size,
                    RK_MAX_TYPE_SIZE);
    } else if (clang_Type_getAlignOf(declared) > MAX_ALIGNMENT) {
        gen_problem(module, RK_CODE_TYPE_TOO_LARGE, type->place,
                    "`%s` is aligned to more than %d bytes; remove the alignment, as the engine lays out the data",
                    type->name, MAX_ALIGNMENT);
    } else if (gen_fields(module, declared).count == 0) {
        gen_problem(module, RK_CODE_TYPE_EMPTY, type->place, "`%s` has no fields; give it some%s", type->name,
                    type->role == RK_ROLE_DATA ? ""
                                               : rk_arena_format(&module->arena, ", or use RK_TAG(%s)", type->name));
    } else if (gen_read_fields(module, type, declared)) {
        type->leaves = RK_ARENA_NEW(&module->arena, gen_leaf, type->leaf_count);
        list_leaves(module, type, "", type->leaves);
        gen_list_defaults(module, type);
    }
}

static void compare_with_earlier(gen_module *module, const gen_type *earlier, const gen_type *type) {
    if (!gen_same_place(earlier->place, type->place)) {
        gen_problem(module, RK_CODE_TYPE_DECLARED_TWICE, type->place,
                    "`%s` is also declared at %s:%u; rename one, or declare it once in a header that both include",
                    type->name, earlier->place.file, earlier->place.line);
    } else if (earlier->size != type->size) {
        gen_problem(module, RK_CODE_TYPE_DECLARED_TWICE, type->place,
                    "`%s` takes %zu bytes in one script and %zu in another; define the macros and types that it uses "
                    "in its own header",
                    type->name, earlier->size, type->size);
    }
}

void gen_read_type(gen_module *module, const gen_unit *unit, CXCursor declaration) {
    rk_purpose purpose = RK_PURPOSE_PLAIN;
    gen_mark mark = gen_find_purpose(module, declaration, &purpose);
    rk_role role = RK_ROLE_VALUE;
    if (mark.arguments) {
        role = gen_fields(module, gen_type_of(declaration)).count > 0 ? RK_ROLE_COMPONENT : RK_ROLE_TAG;
    }
    while (!mark.arguments && role < RK_ROLE_DATA) {
        role++;
        mark = gen_find_mark(module, declaration, gen_role_name(role));
    }
    const bool is_defined_elsewhere =
        !clang_isCursorDefinition(declaration) && !clang_Cursor_isNull(clang_getCursorDefinition(declaration));
    if (!mark.arguments || !mark.position.file || is_defined_elsewhere) {
        return;
    }
    const CXType declared = gen_type_of(declaration);
    const long long size = clang_Type_getSizeOf(declared);
    gen_type *type = RK_ARENA_NEW(&module->arena, gen_type, 1);
    *type = (gen_type){.name = gen_name(module, declaration),
                       .kind = RK_KIND_STRUCT,
                       .role = role,
                       .purpose = purpose,
                       .size = size > 0 ? (size_t)size : 0,
                       .place = gen_place_at(mark.position)};
    const gen_type *earlier = gen_find_type(module, type->name);
    if (earlier) {
        compare_with_earlier(module, earlier, type);
        return;
    }
    type->home = !mark.position.file->is_engine || mark.position.file->is_source ? unit : NULL;
    type->is_borrowed = mark.position.file->is_borrowed;
    type->tooltip = gen_doc_comment(module, mark.position, gen_end_of(module, declaration));
    rk_array_push(&module->types, type);
    if (purpose != RK_PURPOSE_PLAIN) {
        gen_read_purpose_options(module, type, mark);
    } else {
        read_options(module, type, mark);
    }
    if (role == RK_ROLE_COMPONENT || role == RK_ROLE_RESOURCE || role == RK_ROLE_DATA) {
        read_data(module, type, declared);
    }
}

static void check_from(gen_module *module, const gen_type *type) {
    const gen_type *source = gen_find_type(module, type->from);
    if (type->tier != RK_TIER_VOLATILE) {
        gen_problem(module, RK_CODE_TYPE_BAD_FROM, type->place,
                    "only a volatile component starts `from` another; add `tier = volatile`, or remove `from`");
    } else if (!source || source->role != RK_ROLE_COMPONENT || source->tier == RK_TIER_VOLATILE) {
        rk_nearest nearest = {.wanted = type->from};
        for (size_t i = 0; i < module->types.count && !source; i++) {
            rk_nearest_offer(&nearest, module->types.items[i]->name);
        }
        gen_problem(module, RK_CODE_TYPE_BAD_FROM, type->place, "`%s` is not a simulated component; %s", type->from,
                    gen_suggestion(module, &nearest, "name a temporal, static or cold one"));
    }
}

void gen_link_types(gen_module *module) {
    for (size_t i = 0; i < module->item_types.count; i++) {
        gen_list_defaults(module, module->item_types.items[i]);
    }
    for (size_t i = 0; i < module->types.count; i++) {
        if (module->types.items[i]->from) {
            check_from(module, module->types.items[i]);
        }
    }
}
