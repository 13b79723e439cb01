#include "base/hash.h"
#include "gen/data_writes.h"
#include "gen/library.h"
#include "gen/marks.h"
#include "gen/order.h"
#include "gen/passes.h"
#include "gen/type_uses.h"

// Checks all the code that a system can reach. Naming a function counts as calling it, which covers function pointers.

typedef struct stop {
    gen_definition *definition;
    const char *path; ///< How the system gets here.
    bool is_vouched;  ///< It is RK_TRUSTED, or is reached through a function that is.
    /// Inside the engine's inline functions: the script's call that led there.
    const gen_node *entry;
} stop;

typedef struct walk {
    gen_module *module;
    gen_system *system;
    RK_ARRAY(stop) stops;
    rk_map seen;
    stop here;
} walk;

#define FORMAT(from, ...) rk_arena_format(&(from)->module->arena, __VA_ARGS__)

static void report(walk *from, rk_gen_code code, const gen_node *node, const char *cause, const char *remedy) {
    from->system->has_finding = true;
    gen_problem(from->module, code, gen_place_at(node->start), "%s (in %s); %s", cause, from->here.path, remedy);
}

static bool is_first_time(walk *from, uint64_t key) {
    const bool was_seen = rk_map_get(&from->seen, key, NULL);
    rk_map_put(&from->seen, key, 1);
    return !was_seen;
}

static bool is_first_time_here(walk *from, const char *what) {
    return is_first_time(from, rk_hash_combine((uintptr_t)from->here.definition, rk_hash_name(what)));
}

static bool is_vouched_for(const walk *from, const char *name) {
    return from->here.is_vouched || rk_map_get(&from->module->trusted, rk_hash_name(name), NULL);
}

static void plan_visit(walk *from, const gen_node *use, gen_definition *definition) {
    const bool is_vouched = is_vouched_for(from, definition->name);
    if (is_first_time(from, (uintptr_t)definition + is_vouched)) {
        const gen_node *entry = from->here.entry ? from->here.entry : use;
        const stop next = {definition, FORMAT(from, "%s -> %s", from->here.path, definition->name), is_vouched,
                           definition->file->is_engine ? entry : NULL};
        rk_array_push(&from->stops, next);
    }
}

/// Whether `use` names the type in an RK_VALUE whose first item names no field. It would follow the last default.
static bool is_in_positional_value(gen_module *module, const gen_node *use) {
    while (use && use->kind != CXCursor_InitListExpr) {
        use = use->parent;
    }
    if (!use || use->child_count != 2 || !gen_is_address_of(module, gen_stripped(use->children[1]))) {
        return false;
    }
    const gen_node *literal = gen_stripped(use->children[1])->children[0];
    const gen_file *home = gen_spelling_of(module, literal).file;
    if (literal->kind != CXCursor_CompoundLiteralExpr || !home || !home->is_engine) {
        return false;
    }
    // An item with a designator has no type.
    const gen_node *items = literal->children[0];
    return items->child_count > 0 && items->children[0]->type.kind != CXType_Void;
}

static void check_type_use(walk *from, const gen_node *node, const gen_type *type) {
    const gen_objection objection = gen_judge_type_use(from->module, from->system, node, type);
    if (objection.code != 0) {
        report(from, objection.code, node, objection.cause, objection.remedy);
    }
}

void gen_check_values(gen_module *module, gen_definition *definition) {
    for (const gen_node *node = gen_tree(module, definition); node; node = node->next) {
        const char *name = node->kind == CXCursor_DeclRefExpr ? gen_name(module, node->cursor) : "";
        if (rk_starts_with(name, "rk_type_") && is_in_positional_value(module, node)) {
            gen_problem(module, RK_CODE_SYSTEM_BAD_COMMAND, gen_place_at(node->start),
                        "RK_VALUE starts from the defaults, so it cannot count fields; name each field, as in "
                        "`RK_VALUE(%s, .field = 1)`",
                        name + strlen("rk_type_"));
        }
    }
}

static bool is_only_read(const gen_node *use) {
    // An array decays, is indexed, and then its element is read.
    while (gen_is_array(use->type) && gen_is_implicit_cast(use->parent) &&
           use->parent->parent->kind == CXCursor_ArraySubscriptExpr) {
        use = use->parent->parent;
    }
    return !gen_is_array(use->type) && gen_is_implicit_cast(use->parent);
}

/// `const char *names[] = {...}` is writable, strictly speaking. It is let through if nothing ever writes it.
static bool is_table_of_constants(gen_module *module, CXCursor variable, const char *name) {
    CXType element = gen_type_of(variable);
    while (gen_is_array(element)) {
        element = clang_getArrayElementType(element);
    }
    if (element.kind != CXType_Pointer || !gen_is_const(gen_pointee(element)) ||
        clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(variable))) {
        return false;
    }
    for (size_t i = 0; i < module->definitions.count; i++) {
        gen_definition *user = module->definitions.items[i];
        for (const gen_node *node = user->file->copy ? gen_tree(module, user) : NULL; node; node = node->next) {
            if (!node->is_unevaluated && gen_referenced(node).kind == CXCursor_VarDecl &&
                gen_equal(gen_name(module, node->cursor), name) && !is_only_read(node)) {
                return false;
            }
        }
    }
    return true;
}

static void check_variable(walk *from, const gen_node *node, CXCursor variable) {
    gen_module *module = from->module;
    const char *name = gen_name(module, variable);
    const gen_type *type = rk_starts_with(name, "rk_type_") ? gen_find_type(module, name + strlen("rk_type_")) : NULL;
    const bool is_local = clang_getCursorLinkage(variable) == CXLinkage_NoLinkage;
    gen_definition *definition = is_local ? NULL : gen_find_definition(module, from->here.definition->unit, variable);
    // The function that a stream is passed to is reported instead.
    const bool is_stream = gen_equal(name, "stdin") || gen_equal(name, "stdout") || gen_equal(name, "stderr");
    if (type) {
        check_type_use(from, node, type);
    } else if (is_stream || !is_first_time_here(from, name)) {
        return;
    } else if (!gen_is_const(gen_type_of(variable)) &&
               !is_table_of_constants(module, definition ? definition->cursor : variable, name)) {
        report(from, RK_CODE_TICK_GLOBAL, node,
               FORMAT(from, "`%s` is a writable %s, which is neither rolled back nor sent to other players", name,
                      is_local ? "static local" : "global"),
               "make it `const`, or move it into a resource or a component");
    } else if (definition) {
        plan_visit(from, node, definition);
    }
}

static void check_function(walk *from, const gen_node *node, CXCursor function, bool is_trusted) {
    gen_module *module = from->module;
    const char *name = gen_name(module, function);
    gen_definition *definition = gen_find_definition(module, from->here.definition->unit, function);
    from->system->speaks = from->system->speaks || gen_equal(name, "rk_commands_are_live_");
    if (gen_equal(name, "rk_is_alive") && !from->system->hook && from->system->lookups.count == 0) {
        report(from, RK_CODE_SYSTEM_UNDECLARED_LOOKUP, node,
               "the system asks after another entity without declaring a lookup",
               "add `lookup = T` to its RK_SYSTEM, for a component that the entity has");
    }
    if (definition) {
        plan_visit(from, node, definition);
        return;
    }
    if (is_vouched_for(from, name) || gen_find_mark(module, function, "tick_safe").arguments) {
        return;
    }
    const gen_verdict verdict = gen_judge_function(module, name);
    const gen_file *home = gen_position_of(module, clang_getCanonicalCursor(function)).file;
    if (!verdict.is_known && home && home->is_engine) {
        report(from, RK_CODE_TICK_FRAME_FUNCTION, from->here.entry ? from->here.entry : node,
               FORMAT(from, "`%s` belongs to frames, and a rollback would neither undo nor skip it", name),
               "emit an RK_EFFECT, and act on it in an RK_ON(effect) hook");
    } else if (!is_trusted && !verdict.is_safe && !gen_is_undefined(module, from->here.definition->unit, function)) {
        report(from, verdict.code, node, FORMAT(from, "`%s` %s", name, verdict.cause), verdict.remedy);
    }
}

/// By that word, and not by a name such as `int64_t`.
static bool is_declared_long(const gen_node *node) {
    const enum CXTypeKind written = clang_getCursorType(node->cursor).kind;
    return (node->kind == CXCursor_VarDecl || node->kind == CXCursor_ParmDecl ||
            node->kind == CXCursor_CStyleCastExpr) &&
           (written == CXType_Long || written == CXType_ULong);
}

static void check_construct(walk *from, const gen_node *node) {
    if (node->kind == CXCursor_GCCAsmStmt || node->kind == CXCursor_MSAsmStmt) {
        report(from, RK_CODE_TICK_ASSEMBLY, node, "inline assembly runs on one kind of processor only",
               "write it in C");
    } else if (node->kind == CXCursor_CStyleCastExpr && gen_is_integer(node->type) && node->child_count == 1 &&
               gen_is_pointer(node->children[0]->type)) {
        report(from, RK_CODE_TICK_ADDRESS, node, "this makes a number of an address, which differs on every run",
               "use an index or the entity's id");
    } else if (node->kind == CXCursor_StringLiteral && strstr(gen_name(from->module, node->cursor), GEN_BUILD_TIME)) {
        report(from, RK_CODE_TICK_BUILD_CONDITION, node, "the date and time of the build differ on each machine",
               "write the text out, or use it in a frame system");
    } else if (gen_unlocks_data(from->module, node)) {
        report(from, RK_CODE_TICK_WRITES_DATA, node,
               "this cast drops `const` from a data asset, which is shared and never rolled back",
               "keep the `const`, and copy what must change into a component");
    } else if (node->type.kind == CXType_LongDouble && is_first_time_here(from, "long double")) {
        report(from, RK_CODE_TICK_LONG_DOUBLE, node, "`long double` has another precision on each kind of processor",
               "use `double` or `float`");
    } else if (is_declared_long(node) && !from->here.definition->file->is_engine && is_first_time_here(from, "long")) {
        report(from, RK_CODE_TICK_LONG_DOUBLE, node, "`long` has 64 bits on Linux and 32 on Windows",
               "use `int32_t` or `int64_t`");
    } else if (node->flaw == RK_CODE_TICK_SHIFT) {
        report(from, node->flaw, node,
               "a count beyond the type's width would make this shift differ between builds, and the macro around it "
               "keeps that from being mended",
               "mask the count, as in `((n) & 31)`, or use an inline function");
    } else if (node->flaw == RK_CODE_TICK_CONVERSION) {
        report(from, node->flaw, node,
               "a float that does not fit would make this conversion differ between machines, and it cannot be mended "
               "where it stands",
               "convert with rk_to_int32 or its kin");
    }
}

static const char *call_name(walk *from, const gen_node *call) {
    const char *name = gen_name(from->module, gen_stripped(call->children[0])->cursor);
    return gen_equal(name, "rk_spawn_values") ? "rk_spawn" : name;
}

static void check_order(walk *from) {
    gen_races races = {0};
    gen_find_races(from->module, from->here.definition, &races);
    for (size_t i = 0; i < races.count; i++) {
        report(from, RK_CODE_TICK_UNORDERED, races.items[i].second,
               FORMAT(from, "C lets each compiler choose whether `%s` runs before or after the `%s` beside it",
                      call_name(from, races.items[i].second), call_name(from, races.items[i].first)),
               "give each call its own statement, and keep the results in variables");
    }
    rk_array_free(&races);
}

/// The first macro on `line` that tells compilers, their settings or machines apart, or NULL.
static const char *build_macro_in(gen_module *module, const char *line) {
    static const char *const starts[] = {"__clang",  "__GNUC",   "__OPTIMIZE", "__AVX", "__SSE",
                                         "__FMA",    "__x86_64", "__aarch64",  "__ARM", "_WIN",
                                         "_MSC_VER", "__linux",  "__APPLE"};
    for (const char *at = line; *at && *at != '\n' && !rk_starts_with(at, "//") && !rk_starts_with(at, "/*");) {
        const size_t length = gen_word_length(at);
        for (size_t i = 0; i < RK_COUNT(starts); i++) {
            if (rk_starts_with(at, starts[i])) {
                return gen_trimmed(module, at, length);
            }
        }
        at += length > 0 ? length : 1;
    }
    return NULL;
}

/// The tree holds only the branch that libclang took, so this reads the text.
static void check_conditions(walk *from) {
    const gen_node *root = gen_tree(from->module, from->here.definition);
    gen_position at = root->start;
    while (at.file && at.file->text && at.file == root->end.file && at.offset < root->end.offset) {
        const char *line = at.file->text + at.offset;
        const char *hash = line + strspn(line, " \t");
        const char *directive = *hash == '#' ? hash + 1 + strspn(hash + 1, " \t") : "";
        const bool is_condition = rk_starts_with(directive, "if") || rk_starts_with(directive, "elif");
        const char *macro = is_condition ? build_macro_in(from->module, directive) : NULL;
        if (macro) {
            at.column = (uint32_t)(hash - line) + 1;
            report(from, RK_CODE_TICK_BUILD_CONDITION, &(gen_node){.start = at},
                   FORMAT(from, "`%s` gives each compiler or machine other code to run", macro),
                   "keep one branch for all of them");
        }
        at.offset += (uint32_t)strcspn(line, "\n") + 1;
        at.line++;
    }
}

static void visit(walk *from) {
    const bool is_trusted = from->here.definition->file->is_engine || from->here.is_vouched;
    for (const gen_node *node = gen_tree(from->module, from->here.definition); node; node = node->next) {
        const CXCursor named = gen_referenced(node);
        if (node->is_unevaluated) {
            continue;
        }
        if (named.kind == CXCursor_FunctionDecl) {
            check_function(from, node, named, is_trusted);
        } else if (!is_trusted && named.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(named)) {
            check_variable(from, node, named);
        } else if (!is_trusted) {
            check_construct(from, node);
        }
    }
    if (!is_trusted) {
        check_order(from);
        check_conditions(from);
    }
}

void gen_check_rules(gen_module *module, gen_system *system) {
    walk from = {.module = module, .system = system};
    const stop start = {.definition = system->function,
                        .path = FORMAT(&from, "the %s %s", system->hook ? "hook" : "system", system->function->name)};
    is_first_time(&from, (uintptr_t)system->function);
    rk_array_push(&from.stops, start);
    for (size_t i = 0; i < from.stops.count; i++) {
        from.here = from.stops.items[i];
        visit(&from);
    }
    rk_array_free(&from.stops);
    rk_map_free(&from.seen);
}
