#include "gen/marks.h"
#include "gen/tree.h"

// libclang before 17 does not say which operator a node is, and the source cannot once macros are involved. So the
// definition is printed, which expands macros and puts spaces around binary operators alone, and those are paired in
// order with the tree's. A plain `=` takes no part, since declarations print it too.

static const char *const operators[] = {
    "*", "/",  "%",  "+", "-",  "<<", ">>", "<",  ">",  "<=", ">=", "==",  "!=",  "&", "^",
    "|", "&&", "||", ",", "*=", "/=", "%=", "+=", "-=", "&=", "^=", "<<=", ">>=", "|="};

typedef RK_ARRAY(gen_node *) node_list;

static const char *known_operator(const char *text, size_t length) {
    for (size_t i = 0; i < RK_COUNT(operators); i++) {
        if (strlen(operators[i]) == length && strncmp(text, operators[i], length) == 0) {
            return operators[i];
        }
    }
    return NULL;
}

static const char *after_group(const char *at) {
    for (int depth = 0; *at; at++) {
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        if (depth == 0) {
            return at + 1;
        }
    }
    return at;
}

/// Skips a word, and with it any expression that is printed there but is no part of the tree.
static const char *after_word(const char *word) {
    const size_t length = gen_word_length(word);
    const char *next = word + length + strspn(word + length, " ");
    // A mark's text is printed without escapes, so its quotes cannot be trusted.
    const char *mark_end = rk_starts_with(word, "annotate(\"") ? strstr(word, "\")))") : NULL;
    if (mark_end) {
        return mark_end + 1;
    }
    if (rk_starts_with(word, "enum ")) {
        next += gen_word_length(next);
        next += strspn(next, " ");
        return *next == '{' ? after_group(next) : word + length;
    }
    if (rk_starts_with(word, "static_assert(") || rk_starts_with(word, "_Static_assert(")) {
        return word + strcspn(word, "\n");
    }
    return length == strlen("typeof") && rk_starts_with(word, "typeof") ? after_group(next) : word + length;
}

static void list_printed(gen_module *module, CXCursor cursor, rk_strings *printed) {
    const char *at = gen_string(module, clang_getCursorPrettyPrinted(cursor, NULL));
    while (*at) {
        if (gen_word_length(at) > 0) {
            at = after_word(at);
        } else if (*at == '"' || *at == '\'') {
            at = gen_skip_literal(at);
        } else if (*at++ == ' ') {
            const size_t length = strspn(at, "*/%+-<>=!&^|,");
            const char *op = at[length] == ' ' ? known_operator(at, length) : NULL;
            if (op) {
                rk_array_push(printed, op);
            }
        }
    }
}

static void list_in_reading_order(gen_module *module, gen_node *node, node_list *nodes) {
    const bool is_binary = node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator;
    for (size_t i = 0; i < node->child_count; i++) {
        if (is_binary && i == 1 && gen_is_assignment(module, node)) {
            node->op = "=";
        } else if (is_binary && i == 1) {
            rk_array_push(nodes, node);
        }
        list_in_reading_order(module, node->children[i], nodes);
    }
}

static const char *written_operator(gen_module *module, const gen_node *node) {
    const gen_position from = node->children[0]->end;
    const gen_position to = node->children[1]->start;
    if (!from.file || from.file != to.file || from.offset >= to.offset) {
        return NULL;
    }
    const char *between = gen_trimmed(module, from.file->text + from.offset, to.offset - from.offset);
    return known_operator(between, strlen(between));
}

void gen_name_operators(gen_module *module, gen_node *root) {
    node_list nodes = {0};
    rk_strings printed = {0};
    list_in_reading_order(module, root, &nodes);
    if (nodes.count > 0) {
        list_printed(module, root->cursor, &printed);
    }
    // The counts differ if, say, an array's length inside `sizeof` has an operator. The source is then the next best
    // thing.
    for (size_t i = 0; i < nodes.count; i++) {
        nodes.items[i]->op = nodes.count == printed.count ? printed.items[i] : written_operator(module, nodes.items[i]);
    }
    rk_array_free(&nodes);
    rk_array_free(&printed);
}
