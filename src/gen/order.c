#include "gen/order.h"
#include "gen/marks.h"
#include "gen/passes.h"

// Two calls depend on their order only if they change the same thing: the same stream of random numbers or commands,
// or the same object through their pointer arguments. A helper that draws from a stream of its own changes nothing.

enum { DRAWS = 1, COMMANDS = 2, MARKED = 4 };
enum { MAX_TYPE_DEPTH = 6 };

typedef struct effect {
    const gen_node *call;
    unsigned streams;
    gen_names objects; ///< Paths such as "hero.path.", each part ending with a dot.
} effect;

static unsigned stream_of(gen_module *module, CXType type) {
    const char *name = gen_struct_name(module, type);
    return (gen_equal(name, "rk_rng") ? DRAWS : 0) | (gen_equal(name, "rk_commands") ? COMMANDS : 0);
}

/// The streams that a value of `type` points to, however indirectly.
static unsigned streams_behind(gen_module *module, CXType type, int depth) {
    type = clang_getCanonicalType(type);
    if (depth > MAX_TYPE_DEPTH || gen_equal(gen_struct_name(module, type), "rk_tick")) {
        return 0;
    }
    if (gen_is_pointer(type)) {
        const CXType target = gen_pointee(type);
        return (type.kind == CXType_Pointer ? stream_of(module, target) : 0) |
               streams_behind(module, target, depth + 1);
    }
    unsigned streams = 0;
    const gen_cursors fields = type.kind == CXType_Record ? gen_fields(module, type) : (gen_cursors){0};
    for (size_t i = 0; i < fields.count; i++) {
        streams |= streams_behind(module, gen_type_of(fields.items[i]), depth + 1);
    }
    return streams;
}

/// The streams of every RK_ORDERED function that `declaration` is or can reach.
static unsigned streams_reached(gen_module *module, const gen_unit *unit, CXCursor declaration, rk_map *seen) {
    unsigned streams = 0;
    if (gen_find_mark(module, declaration, "ordered").arguments) {
        for (int i = 0; i < clang_Cursor_getNumArguments(declaration); i++) {
            streams |= streams_behind(module, gen_type_of(clang_Cursor_getArgument(declaration, (unsigned)i)), 0);
        }
        return streams != 0 ? streams : MARKED;
    }
    gen_definition *function = gen_find_definition(module, unit, declaration);
    if (!function || rk_map_get(seen, (uintptr_t)function, NULL)) {
        return 0;
    }
    rk_map_put(seen, (uintptr_t)function, 1);
    for (const gen_node *node = gen_tree(module, function); node; node = node->next) {
        if (!node->is_unevaluated && gen_referenced(node).kind == CXCursor_FunctionDecl) {
            streams |= streams_reached(module, function->unit, gen_referenced(node), seen);
        } else if (node->kind == CXCursor_CallExpr && clang_Cursor_isNull(gen_callee(node))) {
            streams |= DRAWS | COMMANDS;
        }
    }
    return streams;
}

/// NULL for what has no name. An index that is not constant could be any, so the path stops before it.
static const char *path_of(gen_module *module, const gen_node *node, bool *is_complete) {
    node = gen_stripped(node);
    if (node->kind == CXCursor_DeclRefExpr) {
        *is_complete = true;
        return rk_arena_format(&module->arena, "%s.", gen_name(module, node->cursor));
    }
    const bool leads_on = node->kind == CXCursor_MemberRefExpr || node->kind == CXCursor_ArraySubscriptExpr ||
                          node->kind == CXCursor_UnaryOperator || node->kind == CXCursor_CStyleCastExpr ||
                          node->kind == CXCursor_BinaryOperator;
    const char *path = leads_on && node->child_count > 0 ? path_of(module, node->children[0], is_complete) : NULL;
    double index = 0;
    if (!path || !*is_complete || node->kind == CXCursor_UnaryOperator || node->kind == CXCursor_CStyleCastExpr) {
        return path;
    }
    if (node->kind == CXCursor_MemberRefExpr) {
        return rk_arena_format(&module->arena, "%s%s.", path, gen_name(module, node->cursor));
    }
    *is_complete = node->kind == CXCursor_ArraySubscriptExpr && gen_constant(node->children[1], &index) && index >= 0 &&
                   index <= INT32_MAX;
    return *is_complete ? rk_arena_format(&module->arena, "%s%d.", path, (int)index) : path;
}

static effect effect_of(gen_module *module, const gen_unit *unit, const gen_node *call) {
    const CXCursor callee = gen_callee(call);
    const bool is_named = !clang_Cursor_isNull(callee);
    gen_definition *function = is_named ? gen_find_definition(module, unit, callee) : NULL;
    effect found = {.call = call, .objects.items = RK_ARENA_NEW(&module->arena, const char *, call->child_count)};
    unsigned given = MARKED;
    for (size_t i = 1; i < call->child_count; i++) {
        const gen_node *argument = call->children[i];
        // The path tells one stream whose address is taken here from another.
        const bool is_address = gen_is_address_of(module, gen_stripped(argument));
        given |= streams_behind(module, is_address ? gen_pointee(argument->type) : argument->type, 0);
        bool is_complete = false;
        const bool may_write = gen_is_pointer(argument->type) && !gen_is_const(gen_pointee(argument->type));
        const char *path = may_write ? path_of(module, argument, &is_complete) : NULL;
        if (path && function && gen_writes_through(module, function, i - 1)) {
            found.objects.items[found.objects.count++] = path;
        }
    }
    rk_map seen = {0};
    found.streams = given & (is_named ? streams_reached(module, unit, callee, &seen) : DRAWS | COMMANDS);
    rk_map_free(&seen);
    return found;
}

static bool collide(const effect *a, const effect *b) {
    for (size_t i = 0; i < a->objects.count; i++) {
        for (size_t j = 0; j < b->objects.count; j++) {
            if (rk_starts_with(a->objects.items[i], b->objects.items[j]) ||
                rk_starts_with(b->objects.items[j], a->objects.items[i])) {
                return true;
            }
        }
    }
    return (a->streams & b->streams) != 0;
}

static bool leaves_order_open(const gen_node *node) {
    if (node->kind == CXCursor_BinaryOperator) {
        return node->op && !gen_equal(node->op, "&&") && !gen_equal(node->op, "||") && !gen_equal(node->op, ",");
    }
    return node->kind == CXCursor_CallExpr || node->kind == CXCursor_CompoundAssignOperator ||
           node->kind == CXCursor_ArraySubscriptExpr || node->kind == CXCursor_InitListExpr;
}

/// The smallest expression around both calls, if it leaves their order open. An argument runs before its own call.
static const gen_node *open_expression(const gen_node *first, const gen_node *second) {
    const gen_node *common = first;
    while (!gen_is_inside(second, common)) {
        common = common->parent;
    }
    return common != first && leaves_order_open(common) ? common : NULL;
}

static void add_race(gen_races *races, gen_race race) {
    for (size_t i = 0; i < races->count; i++) {
        if (races->items[i].expression == race.expression) {
            return;
        }
    }
    rk_array_push(races, race);
}

void gen_find_races(gen_module *module, gen_definition *function, gen_races *races) {
    RK_ARRAY(effect) effects = {0};
    for (const gen_node *node = gen_tree(module, function); node; node = node->next) {
        if (node->kind != CXCursor_CallExpr || node->is_unevaluated) {
            continue;
        }
        const effect latest = effect_of(module, function->unit, node);
        for (size_t i = 0; i < effects.count; i++) {
            const gen_node *first = effects.items[i].call;
            const gen_node *expression = collide(&effects.items[i], &latest) ? open_expression(first, node) : NULL;
            if (expression) {
                add_race(races, (gen_race){first, node, expression});
            }
        }
        if (latest.streams != 0 || latest.objects.count > 0) {
            rk_array_push(&effects, latest);
        }
    }
    rk_array_free(&effects);
}
