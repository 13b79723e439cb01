#include "base/hash.h"
#include "gen/passes.h"
#include "gen/tree.h"

// Follows a pointer from each place where it is named up through the expression around it, into local variables and
// into the functions that it is passed to. Wherever it cannot be followed, it may touch anything in the struct.

enum { MAX_STEPS = 20000 };

/// The leaves that a pointer or an object covers.
typedef struct region {
    const gen_type *type; ///< NULL where members say nothing more: after a cast, say.
    size_t first, count, size;
    bool in_array; ///< Pointer arithmetic stays inside it.
} region;

typedef struct frame {
    gen_definition *function;
    const gen_node *call; ///< In the caller.
    const struct frame *caller;
    uint64_t id;
} frame;

typedef struct tracer {
    gen_module *module;
    uint8_t *access;
    size_t leaf_count;
    const char *const_type; ///< Set if the pointer started out const.
    bool wants_proof;       ///< Counts only the writes that it sees, rather than all that it cannot rule out.
    rk_map followed;
} tracer;

static void follow_pointer(tracer *trace, const frame *in, const gen_node *node, region at);
static void follow_variable(tracer *trace, const frame *in, CXCursor variable, region at);

static void touch(tracer *trace, region at, uint8_t access) {
    for (size_t i = 0; i < at.count; i++) {
        trace->access[at.first + i] |= trace->const_type ? GEN_READS : access;
    }
}

static region everything(const tracer *trace) {
    return (region){.count = trace->leaf_count};
}

static region widened(const tracer *trace, region at) {
    return at.in_array ? at : everything(trace);
}

static void escape(tracer *trace, region at) {
    touch(trace, widened(trace, at), trace->wants_proof ? GEN_READS : GEN_READS | GEN_WRITES);
}

static region member_of(tracer *trace, region whole, const gen_node *member) {
    const char *name = gen_name(trace->module, member->cursor);
    const gen_type *type = whole.in_array ? NULL : whole.type;
    for (size_t i = 0; type && type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        const gen_field *field = &type->fields[i];
        if (gen_equal(field->name, name)) {
            return (region){field->type, whole.first + field->first_leaf, field->type->leaf_count, field->type->size,
                            field->type->kind == RK_KIND_ARRAY};
        }
    }
    return whole;
}

/// A list in braces, or one designated item of it. libclang shows no cast on a struct that is copied into one.
static bool is_initialiser(const gen_node *node) {
    return node->kind == CXCursor_InitListExpr ||
           (node->kind == CXCursor_UnexposedExpr && node->parent->kind == CXCursor_InitListExpr);
}

/// `node` names the memory itself.
static void follow_object(tracer *trace, const frame *in, const gen_node *node, region at) {
    const gen_node *user = node->parent;
    if (user->kind == CXCursor_ParenExpr) {
        follow_object(trace, in, user, at);
    } else if (user->kind == CXCursor_MemberRefExpr) {
        follow_object(trace, in, user, member_of(trace, at, user));
    } else if (gen_is_address_of(trace->module, user) || (gen_is_implicit_cast(user) && gen_is_array(node->type))) {
        follow_pointer(trace, in, user, at);
    } else if (gen_is_implicit_cast(user) || (is_initialiser(user) && node->type.kind == CXType_Record)) {
        touch(trace, at, GEN_READS);
    } else if (user->kind == CXCursor_BinaryOperator || user->kind == CXCursor_CompoundAssignOperator ||
               user->kind == CXCursor_UnaryOperator) {
        touch(trace, at, GEN_READS | GEN_WRITES);
    } else {
        escape(trace, at);
    }
}

static bool is_running(const frame *in, const gen_definition *function) {
    while (in && in->function != function) {
        in = in->caller;
    }
    return in != NULL;
}

static void follow_into_library(tracer *trace, const gen_node *call, size_t argument, region at) {
    const CXCursor callee = gen_callee(call);
    const char *name = gen_name(trace->module, callee);
    const bool is_memory_function = rk_starts_with(name, "mem") || rk_starts_with(name, "__builtin_mem");
    double size = 0;
    if (!is_memory_function || call->child_count != 4 || !gen_constant(call->children[3], &size)) {
        at = widened(trace, at);
    } else if (size > (double)at.size) {
        at = everything(trace);
    }
    // The argument has been converted to the parameter's type. printf's have no type, and are only read. Those of
    // scanf and of __builtin_add_overflow have none either.
    const bool is_printed = (int)argument >= clang_getNumArgTypes(gen_type_of(callee)) &&
                            (strstr(name, "printf") || gen_equal(name, "rk_outbox_say_"));
    const bool only_reads = gen_is_const(gen_pointee(call->children[argument + 1]->type)) || is_printed;
    const bool hands_it_back = gen_is_pointer(call->type) && call->parent->kind != CXCursor_CompoundStmt &&
                               !(is_memory_function && argument > 0);
    touch(trace, at, only_reads ? GEN_READS : GEN_READS | GEN_WRITES);
    if (hands_it_back) {
        escape(trace, at);
    }
}

static void follow_argument(tracer *trace, const frame *in, const gen_node *node, region at) {
    const gen_node *call = node->parent;
    size_t argument = 0;
    while (argument + 1 < call->child_count && call->children[argument + 1] != node) {
        argument++;
    }
    const CXCursor callee = gen_callee(call);
    if (clang_Cursor_isNull(callee) || call->children[0] == node) {
        escape(trace, at);
        return;
    }
    gen_definition *function = gen_find_definition(trace->module, in->function->unit, callee);
    if (!function) {
        follow_into_library(trace, call, argument, at);
    } else if (is_running(in, function) || (int)argument >= clang_Cursor_getNumArguments(function->cursor)) {
        escape(trace, at);
    } else {
        // Who calls matters only if the pointer can come back. Otherwise one look at the function serves every call.
        const uint64_t id = gen_is_pointer(call->type) ? rk_hash_combine(in->id, (uintptr_t)call) : (uintptr_t)function;
        const frame inner = {function, call, in, id};
        follow_variable(trace, &inner, clang_Cursor_getArgument(function->cursor, (unsigned)argument), at);
    }
}

static void follow_cast(tracer *trace, const frame *in, const gen_node *node, region at) {
    const gen_node *cast = node->parent;
    if (!gen_is_pointer(cast->type)) {
        if (cast->type.kind != CXType_Void && cast->type.kind != CXType_Bool) {
            escape(trace, at);
        }
        return;
    }
    const CXType from = gen_pointee(node->type);
    const CXType to = gen_pointee(cast->type);
    if (trace->const_type && cast->kind == CXCursor_CStyleCastExpr && !gen_is_const(to) &&
        !in->function->file->is_engine) {
        gen_problem(trace->module, RK_CODE_SYSTEM_DROPS_CONST, gen_place_at(cast->start),
                    "this cast drops `const` from a system's `%s`, and a write through it would be lost; keep the "
                    "`const`, or declare the parameter without it",
                    trace->const_type);
    }
    const bool is_same =
        from.kind == to.kind && clang_equalCursors(clang_getTypeDeclaration(from), clang_getTypeDeclaration(to));
    at.type = is_same ? at.type : NULL;
    // A struct that starts in an array may go on past its end.
    at.in_array = at.in_array && (is_same || to.kind != CXType_Record);
    follow_pointer(trace, in, cast, at);
}

static void follow_store(tracer *trace, const frame *in, CXCursor variable, region at) {
    const bool is_local = variable.kind == CXCursor_ParmDecl ||
                          (variable.kind == CXCursor_VarDecl && !clang_Cursor_hasVarDeclGlobalStorage(variable));
    if (is_local) {
        follow_variable(trace, in, variable, at);
    } else {
        escape(trace, at);
    }
}

static void follow_operand(tracer *trace, const frame *in, const gen_node *node, region at) {
    const gen_node *user = node->parent;
    const bool is_assignment = gen_equal(user->op, "=");
    if (is_assignment) {
        follow_store(trace, in, gen_referenced(gen_stripped(user->children[0])), at);
    }
    // A comparison or a difference is no pointer, and ends the trail.
    if (gen_is_pointer(user->type)) {
        follow_pointer(trace, in, user, is_assignment || gen_equal(user->op, ",") ? at : widened(trace, at));
    }
}

static void follow_target(tracer *trace, const frame *in, const gen_node *user, region at) {
    double index = 1;
    const bool stays = user->kind != CXCursor_ArraySubscriptExpr ||
                       (user->child_count == 2 && gen_constant(user->children[1], &index) && index == 0);
    at = at.type && stays ? at : widened(trace, at);
    follow_object(trace, in, user, user->kind == CXCursor_MemberRefExpr ? member_of(trace, at, user) : at);
}

/// The value of `node` points at the memory.
static void follow_pointer(tracer *trace, const frame *in, const gen_node *node, region at) {
    const gen_node *user = node->parent;
    const bool is_test = user->kind == CXCursor_ConditionalOperator && user->children[0] == node;
    if (user->kind == CXCursor_MemberRefExpr || user->kind == CXCursor_ArraySubscriptExpr ||
        gen_is_dereference(trace->module, user)) {
        follow_target(trace, in, user, at);
    } else if (user->kind == CXCursor_CStyleCastExpr || gen_is_implicit_cast(user)) {
        follow_cast(trace, in, node, at);
    } else if (user->kind == CXCursor_ParenExpr || (user->kind == CXCursor_ConditionalOperator && !is_test)) {
        follow_pointer(trace, in, user, at);
    } else if (user->kind == CXCursor_CallExpr) {
        follow_argument(trace, in, node, at);
    } else if (user->kind == CXCursor_BinaryOperator) {
        follow_operand(trace, in, node, at);
    } else if (user->kind == CXCursor_VarDecl) {
        follow_store(trace, in, user->cursor, at);
    } else if (user->kind == CXCursor_ReturnStmt && in->caller && gen_is_pointer(in->call->type)) {
        follow_pointer(trace, in->caller, in->call, at);
    } else if (user->kind == CXCursor_UnaryOperator || is_test) {
        if (gen_is_pointer(user->type) && !is_test) {
            escape(trace, at);
        }
    } else if (!clang_isStatement(user->kind) || user->kind == CXCursor_GCCAsmStmt ||
               user->parent->kind == CXCursor_StmtExpr) {
        escape(trace, at);
    }
}

static void follow_use(tracer *trace, const frame *in, CXCursor variable, const gen_node *use, region at) {
    while (use->parent->kind == CXCursor_ParenExpr) {
        use = use->parent;
    }
    const gen_node *user = use->parent;
    const bool is_stepped = user->kind == CXCursor_CompoundAssignOperator ||
                            (user->kind == CXCursor_UnaryOperator && !gen_is_address_of(trace->module, user));
    if (gen_is_implicit_cast(user)) {
        follow_pointer(trace, in, user, at);
    } else if (is_stepped) {
        follow_variable(trace, in, variable, widened(trace, at));
        follow_pointer(trace, in, user, widened(trace, at));
    } else if (!gen_equal(user->op, "=")) {
        escape(trace, at);
    }
}

static void follow_variable(tracer *trace, const frame *in, CXCursor variable, region at) {
    const uint64_t parts[] = {in->id, (uintptr_t)variable.data[0], (uintptr_t)at.type, at.first, at.count, at.in_array};
    const uint64_t key = rk_hash_bytes(parts, sizeof parts);
    if (rk_map_get(&trace->followed, key, NULL)) {
        return;
    }
    if (trace->followed.count > MAX_STEPS) {
        escape(trace, at);
        return;
    }
    rk_map_put(&trace->followed, key, 1);
    for (const gen_node *node = gen_tree(trace->module, in->function); node; node = node->next) {
        if (!node->is_unevaluated && clang_equalCursors(gen_referenced(node), variable)) {
            follow_use(trace, in, variable, node, at);
        }
    }
}

static void trace_parameter(tracer *trace, gen_definition *function, size_t index, region whole) {
    follow_variable(trace, &(frame){.function = function}, clang_Cursor_getArgument(function->cursor, (unsigned)index),
                    whole);
    rk_map_free(&trace->followed);
}

bool gen_writes_through(gen_module *module, gen_definition *function, size_t parameter) {
    uint8_t access = 0;
    tracer trace = {.module = module, .access = &access, .leaf_count = 1, .wants_proof = true};
    if ((int)parameter < clang_Cursor_getNumArguments(function->cursor)) {
        trace_parameter(&trace, function, parameter, (region){.count = 1});
    }
    return access & GEN_WRITES;
}

static void check_reduced_resource(gen_module *module, const gen_system *system, size_t index) {
    const gen_parameter *parameter = &system->parameters[index];
    for (size_t leaf = 0; leaf < parameter->type->leaf_count; leaf++) {
        bool is_reduced = false;
        for (size_t i = 0; i < system->reduction_count; i++) {
            is_reduced = is_reduced || (system->reductions[i].parameter == index && system->reductions[i].leaf == leaf);
        }
        if (!is_reduced && (parameter->access[leaf] & GEN_WRITES)) {
            gen_problem(module, RK_CODE_SYSTEM_WRITES_BESIDE_REDUCTION, parameter->place,
                        "`%s` may write `%s.%s`, but it reduces into that resource and so has only a copy; reduce this "
                        "field too, or write it in another system",
                        system->function->name, parameter->type->name, parameter->type->leaves[leaf].path);
            return;
        }
    }
}

void gen_find_access(gen_module *module, gen_system *system) {
    for (size_t i = 0; i < system->parameter_count; i++) {
        const gen_parameter *parameter = &system->parameters[i];
        const gen_type *type = parameter->type;
        uint8_t ignored = 0;
        if (type) {
            tracer trace = {module, parameter->access, type->leaf_count, parameter->is_const ? type->name : NULL};
            trace_parameter(&trace, system->function, i, (region){type, 0, type->leaf_count, type->size});
        } else if (parameter->kind == GEN_PARAMETER_TICK) {
            trace_parameter(&(tracer){module, &ignored, 1, "rk_tick"}, system->function, i, (region){.count = 1});
        }
        if (type && parameter->is_reduced) {
            check_reduced_resource(module, system, i);
        }
    }
}
