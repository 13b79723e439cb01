#include "gen/tree.h"
#include "gen/marks.h"
#include "gen/passes.h"

uint32_t gen_skip_group(const gen_file *file, uint32_t offset) {
    int depth = 0;
    for (const char *at = file->text + offset; *at;) {
        if (rk_starts_with(at, "//") || rk_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, at[1] == '/' ? "\n" : "*/");
            at = end ? end + 1 : "";
            continue;
        }
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        at = *at == '"' || *at == '\'' ? gen_skip_literal(at) : at + 1;
        if (depth <= 0) {
            return depth == 0 ? (uint32_t)(at - file->text) : 0;
        }
    }
    return 0;
}

/// When an expression in a macro's argument ends with another macro, libclang gives the start of that one's name.
static gen_position true_end(gen_position end) {
    if (!end.file || !end.file->text || end.offset >= end.file->size) {
        return end;
    }
    const char *text = end.file->text + end.offset;
    const size_t name_length = gen_word_length(text);
    if (name_length > 0) {
        const size_t gap = strspn(text + name_length, " \t");
        end.offset += (uint32_t)name_length;
        const uint32_t after =
            text[name_length + gap] == '(' ? gen_skip_group(end.file, end.offset + (uint32_t)gap) : 0;
        end.offset = after > 0 ? after : end.offset;
    }
    return end;
}

/// Leaves out what belongs to types, such as an array's length.
static bool is_code(const gen_node *parent, CXCursor child, bool is_last) {
    switch (parent->kind) {
    case CXCursor_FunctionDecl:
        return parent->parent == NULL && (child.kind == CXCursor_ParmDecl || child.kind == CXCursor_CompoundStmt);
    case CXCursor_VarDecl:
        return clang_isExpression(child.kind) &&
               (parent->type.kind == CXType_VariableArray ||
                (is_last && !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parent->cursor))));
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
        return is_last;
    default:
        return !clang_isDeclaration(parent->kind) &&
               (clang_isExpression(child.kind) || clang_isStatement(child.kind) || child.kind == CXCursor_VarDecl);
    }
}

static gen_node *build(gen_module *module, CXCursor cursor, gen_node *parent, gen_node **previous) {
    gen_node *node = RK_ARENA_NEW(&module->arena, gen_node, 1);
    // A word right after a `;` or a `}` starts the next statement.
    const bool is_closed = cursor.kind == CXCursor_DeclStmt || cursor.kind == CXCursor_CompoundStmt;
    const gen_position end = gen_end_of(module, cursor);
    *node = (gen_node){.cursor = cursor,
                       .kind = cursor.kind,
                       .type = gen_type_of(cursor),
                       .start = gen_start_of(module, cursor),
                       .end = is_closed ? end : true_end(end),
                       .is_unevaluated = parent && (parent->is_unevaluated || parent->kind == CXCursor_UnaryExpr),
                       .parent = parent};
    if (*previous) {
        (*previous)->next = node;
    }
    *previous = node;
    const gen_cursors children = gen_children(module, cursor);
    node->children = RK_ARENA_NEW(&module->arena, gen_node *, children.count);
    for (size_t i = 0; i < children.count; i++) {
        if (is_code(node, children.items[i], i + 1 == children.count)) {
            node->children[node->child_count++] = build(module, children.items[i], node, previous);
        }
    }
    return node;
}

gen_node *gen_tree(gen_module *module, gen_definition *definition) {
    if (!definition->tree) {
        gen_node *previous = NULL;
        definition->tree = build(module, definition->cursor, NULL, &previous);
        gen_name_operators(module, definition->tree);
    }
    return definition->tree;
}

size_t gen_inlined_size(gen_module *module, gen_definition *function, size_t limit) {
    if (function->inlined_size > 0) {
        return function->inlined_size;
    }
    // What a recursive call finds.
    function->inlined_size = 1;
    size_t size = 0;
    for (const gen_node *node = gen_tree(module, function); node && size <= limit; node = node->next) {
        const bool is_call = node->kind == CXCursor_CallExpr && !node->is_unevaluated;
        gen_definition *callee = is_call ? gen_find_definition(module, function->unit, gen_callee(node)) : NULL;
        size += callee && callee->unit == function->unit ? gen_inlined_size(module, callee, limit) : 1;
    }
    function->inlined_size = size;
    return size;
}

bool gen_is_implicit_cast(const gen_node *node) {
    return node->kind == CXCursor_UnexposedExpr && node->child_count == 1 &&
           clang_equalRanges(clang_getCursorExtent(node->cursor), clang_getCursorExtent(node->children[0]->cursor));
}

const gen_node *gen_stripped(const gen_node *node) {
    while (gen_is_implicit_cast(node) || (node->kind == CXCursor_ParenExpr && node->child_count == 1)) {
        node = node->children[0];
    }
    return node;
}

bool gen_is_inside(const gen_node *node, const gen_node *ancestor) {
    while (node && node != ancestor) {
        node = node->parent;
    }
    return node != NULL;
}

gen_position gen_spelling_of(gen_module *module, const gen_node *node) {
    // Only the tokeniser looks into a macro's body; clang_getSpellingLocation does not.
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(node->cursor);
    const CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(node->cursor));
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(unit, clang_getRange(start, start), &tokens, &count);
    const gen_position position =
        count > 0 ? gen_position_at(module, unit, clang_getTokenLocation(unit, tokens[0])) : (gen_position){0};
    clang_disposeTokens(unit, tokens, count);
    return position;
}

static bool is_prefix_operator(gen_module *module, const gen_node *node, char symbol) {
    if (node->kind != CXCursor_UnaryOperator || node->child_count != 1) {
        return false;
    }
    const gen_position first = gen_spelling_of(module, node);
    return first.file && first.file->text && first.file->text[first.offset] == symbol;
}

bool gen_is_dereference(gen_module *module, const gen_node *node) {
    return is_prefix_operator(module, node, '*');
}

bool gen_is_address_of(gen_module *module, const gen_node *node) {
    return is_prefix_operator(module, node, '&');
}

bool gen_is_pointer(CXType type) {
    return type.kind == CXType_Pointer || gen_is_array(type);
}

static bool is_object(gen_module *module, const gen_node *node) {
    switch (node->kind) {
    case CXCursor_DeclRefExpr:
        return gen_referenced(node).kind == CXCursor_VarDecl || gen_referenced(node).kind == CXCursor_ParmDecl;
    case CXCursor_MemberRefExpr:
    case CXCursor_ParenExpr:
        return node->child_count == 1 &&
               ((node->kind == CXCursor_MemberRefExpr && gen_is_pointer(node->children[0]->type)) ||
                is_object(module, node->children[0]));
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_CompoundLiteralExpr:
        return true;
    default:
        return gen_is_dereference(module, node);
    }
}

bool gen_is_assignment(gen_module *module, const gen_node *node) {
    // Every other binary operator reads its left operand, which wraps an object in an implicit cast.
    return node->kind == CXCursor_BinaryOperator && node->child_count == 2 && is_object(module, node->children[0]);
}

CXCursor gen_referenced(const gen_node *node) {
    return node->kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(node->cursor) : clang_getNullCursor();
}

CXCursor gen_callee(const gen_node *call) {
    const CXCursor named = call->child_count > 0 ? gen_referenced(gen_stripped(call->children[0])) : call->cursor;
    return named.kind == CXCursor_FunctionDecl ? named : clang_getNullCursor();
}

bool gen_constant(const gen_node *node, double *value) {
    CXEvalResult result = clang_Cursor_Evaluate(node->cursor);
    if (!result) {
        return false;
    }
    const CXEvalResultKind kind = clang_EvalResult_getKind(result);
    if (kind == CXEval_Float) {
        *value = clang_EvalResult_getAsDouble(result);
    } else if (kind == CXEval_Int) {
        *value = clang_EvalResult_isUnsignedInt(result) ? (double)clang_EvalResult_getAsUnsigned(result)
                                                        : (double)clang_EvalResult_getAsLongLong(result);
    }
    clang_EvalResult_dispose(result);
    return kind == CXEval_Float || kind == CXEval_Int;
}
