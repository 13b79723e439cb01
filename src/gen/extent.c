#include "gen/extent.h"
#include "gen/marks.h"

static bool is_balanced(gen_extent extent) {
    for (uint32_t at = extent.begin; at != extent.end;) {
        const char *text = extent.file->text + at;
        const bool is_comment = rk_starts_with(text, "//") || rk_starts_with(text, "/*");
        const char *comment_end = is_comment ? strstr(text + 2, text[1] == '/' ? "\n" : "*/") : NULL;
        if (comment_end) {
            at = (uint32_t)(comment_end - extent.file->text) + (text[1] == '/' ? 1 : 2);
        } else {
            at = *text == ',' ? 0 : gen_skip_group(extent.file, at);
        }
        if (at == 0 || at > extent.end) {
            return false;
        }
    }
    return true;
}

static bool ends_with_own_token(const gen_node *node) {
    static const enum CXCursorKind kinds[] = {
        CXCursor_ParenExpr,     CXCursor_CallExpr,     CXCursor_ArraySubscriptExpr, CXCursor_InitListExpr,
        CXCursor_MemberRefExpr, CXCursor_CompoundStmt, CXCursor_DeclStmt,           CXCursor_GenericSelectionExpr,
        CXCursor_DoStmt};
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        if (node->kind == kinds[i]) {
            return true;
        }
    }
    return false;
}

static bool starts_with_operand(const gen_node *node) {
    return node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator ||
           node->kind == CXCursor_ConditionalOperator || gen_is_implicit_cast(node);
}

static bool surrounds(const gen_node *node, gen_extent extent) {
    return node->start.offset < extent.begin && node->end.offset > extent.end;
}

/// All that a macro's body yields has the extent of the macro's use. So if the extent holds a token that is not
/// `node`'s, a node around or beside it gives that away by sharing an edge.
static bool is_alone_in(const gen_node *node, gen_extent extent) {
    for (const gen_node *parent = node->parent; parent; node = parent, parent = parent->parent) {
        const bool is_first = parent->children[0] == node && starts_with_operand(parent);
        const bool is_last = parent->children[parent->child_count - 1] == node && !ends_with_own_token(parent);
        if ((parent->start.offset == extent.begin && !is_first) || (parent->end.offset == extent.end && !is_last)) {
            return false;
        }
        for (size_t i = 0; i < parent->child_count; i++) {
            const gen_node *other = parent->children[i];
            const bool overlaps = other->start.offset < extent.end && other->end.offset > extent.begin;
            if (other != node && overlaps && !surrounds(other, extent)) {
                return false;
            }
        }
        if (surrounds(parent, extent)) {
            break;
        }
    }
    return true;
}

static const gen_node *with_conversions(const gen_node *node) {
    while (node->parent && gen_is_implicit_cast(node->parent)) {
        node = node->parent;
    }
    return node;
}

/// A macro may use its argument several times, and a change to the argument's text must suit every use.
static bool is_used_alike(const gen_node *node, gen_extent extent) {
    while (gen_is_implicit_cast(node)) {
        node = node->children[0];
    }
    const gen_node *mine = with_conversions(node);
    const gen_node *root = node;
    while (root->parent) {
        root = root->parent;
    }
    for (const gen_node *other = root; other; other = other->next) {
        if (other->kind != node->kind || other->start.file != extent.file || other->start.offset != extent.begin ||
            other->end.offset != extent.end || gen_is_inside(other, node) || gen_is_inside(node, other)) {
            continue;
        }
        const gen_node *theirs = with_conversions(other);
        if (!theirs->parent || !mine->parent || theirs->type.kind != mine->type.kind ||
            theirs->parent->kind != mine->parent->kind || theirs->parent->type.kind != mine->parent->type.kind ||
            theirs->parent->op != mine->parent->op) {
            return false;
        }
    }
    return true;
}

gen_extent gen_written_extent(const gen_node *node) {
    const gen_extent extent = {node->start.file, node->start.offset, node->end.offset};
    const bool is_usable = extent.file && extent.file->copy && extent.file == node->end.file &&
                           extent.begin < extent.end && is_balanced(extent) && is_alone_in(node, extent) &&
                           is_used_alike(node, extent);
    return is_usable ? extent : (gen_extent){0};
}

// A macro's body has no extents at all, only the position of each node's first token. So its operands are read here.

static uint32_t skip_blanks(const gen_file *file, uint32_t at) {
    for (;;) {
        at += (uint32_t)strspn(file->text + at, " \t");
        if (!rk_starts_with(file->text + at, "\\\n") && !rk_starts_with(file->text + at, "\\\r\n")) {
            return at;
        }
        at += (uint32_t)strcspn(file->text + at, "\n") + 1;
    }
}

/// Returns the end of a name, a number or a group in parentheses, with the calls, indices and members after it. 0 for
/// anything else, and for a lone name, which may be a parameter that stands for more than an operand.
static uint32_t skip_operand(const gen_file *file, uint32_t at) {
    static const char word[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    bool is_lone_name = gen_word_length(file->text + at) > 0;
    uint32_t end = at + (uint32_t)strspn(file->text + at, word);
    if (end == at && file->text[at] != '(') {
        return 0;
    }
    for (; end != 0; is_lone_name = false) {
        const uint32_t next = skip_blanks(file, end);
        const char *text = file->text + next;
        if (*text == '(' || *text == '[') {
            end = gen_skip_group(file, next);
        } else if (*text == '.' || rk_starts_with(text, "->")) {
            end = skip_blanks(file, next + (*text == '.' ? 1 : 2));
            end += (uint32_t)strspn(file->text + end, word);
        } else {
            return is_lone_name || *text == '#' || rk_starts_with(text, "++") || rk_starts_with(text, "--") ? 0 : end;
        }
    }
    return 0;
}

static gen_extent operand_at(gen_module *module, const gen_node *node, gen_file *file, uint32_t at) {
    while (gen_is_implicit_cast(node)) {
        node = node->children[0];
    }
    const gen_position spelled = gen_spelling_of(module, node);
    const bool is_operand = node->kind == CXCursor_ParenExpr || node->kind == CXCursor_IntegerLiteral ||
                            node->kind == CXCursor_CallExpr || node->kind == CXCursor_MemberRefExpr ||
                            node->kind == CXCursor_ArraySubscriptExpr;
    // Another macro's use at `at` is an operand too, if it yields one in parentheses.
    const bool is_there = (spelled.file == file && spelled.offset == at) || node->kind == CXCursor_ParenExpr;
    const uint32_t end = is_operand && is_there ? skip_operand(file, at) : 0;
    return end > 0 ? (gen_extent){file, at, end} : (gen_extent){0};
}

gen_extent gen_macro_cast_operand(gen_module *module, const gen_node *cast, const char **type) {
    const gen_position start = gen_spelling_of(module, cast);
    if (cast->kind != CXCursor_CStyleCastExpr || !start.file || !start.file->copy) {
        return (gen_extent){0};
    }
    const uint32_t after = gen_skip_group(start.file, start.offset);
    if (after < start.offset + 2 || memchr(start.file->text + start.offset, '\n', after - start.offset)) {
        return (gen_extent){0};
    }
    *type = gen_trimmed(module, start.file->text + start.offset + 1, after - start.offset - 2);
    return operand_at(module, cast->children[0], start.file, skip_blanks(start.file, after));
}

gen_extent gen_macro_shift_count(gen_module *module, const gen_node *shift, gen_extent *shifted) {
    const gen_position start = gen_spelling_of(module, shift);
    if (!start.file || !start.file->copy) {
        return (gen_extent){0};
    }
    // The tree says that what is shifted is one cast or one operand, so it reaches as far as the operator.
    const char *op = strstr(start.file->text + start.offset, shift->op);
    *shifted = (gen_extent){start.file, start.offset, op ? (uint32_t)(op - start.file->text) : start.offset};
    const bool is_one_line = !memchr(start.file->text + start.offset, '\n', shifted->end - shifted->begin);
    if (!op || !is_one_line ||
        starts_with_operand(gen_is_implicit_cast(shift->children[0]) ? shift->children[0]->children[0]
                                                                     : shift->children[0]) ||
        !is_balanced(*shifted)) {
        return (gen_extent){0};
    }
    return operand_at(module, shift->children[1], start.file,
                      skip_blanks(start.file, shifted->end + (uint32_t)strlen(shift->op)));
}
