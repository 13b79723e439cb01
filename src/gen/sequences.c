// What the macros of <retick/sequence.h> cannot check for themselves. They are known by the functions that they call.
#include "gen/passes.h"
#include "gen/tree.h"

static bool calls(gen_module *module, const gen_node *node, const char *function) {
    return node->kind == CXCursor_CallExpr && gen_equal(gen_name(module, gen_callee(node)), function);
}

static const gen_node *switch_around(const gen_node *node) {
    do {
        node = node->parent;
    } while (node && node->kind != CXCursor_SwitchStmt);
    return node;
}

static bool is_sequence(gen_module *module, const gen_node *choice) {
    for (const gen_node *node = choice->next; gen_is_inside(node, choice->children[0]); node = node->next) {
        if (calls(module, node, "rk_sequence_resume_")) {
            return true;
        }
    }
    return false;
}

/// The `do ... while (0)` of a macro is no loop.
static const gen_node *body_if_loop(const gen_node *node) {
    double condition = 1;
    if (node->kind == CXCursor_DoStmt) {
        return gen_constant(node->children[1], &condition) && condition == 0 ? NULL : node->children[0];
    }
    const bool is_loop = node->kind == CXCursor_ForStmt || node->kind == CXCursor_WhileStmt;
    return is_loop ? node->children[node->child_count - 1] : NULL;
}

static const gen_node *common_ancestor(const gen_node *a, const gen_node *b) {
    while (!gen_is_inside(b, a)) {
        a = a->parent;
    }
    return a;
}

/// Whether `use` can run after `wait` without `variable` being declared anew in between.
static bool can_follow(const gen_node *wait, const gen_node *use, bool is_written_later, const gen_node *variable) {
    const gen_node *common = common_ancestor(wait, use);
    if (is_written_later && common->kind != CXCursor_IfStmt) {
        return true;
    }
    for (; common; common = common->parent) {
        const gen_node *body = body_if_loop(common);
        if (body) {
            return !gen_is_inside(variable, body) && gen_is_inside(common, variable->parent->parent);
        }
    }
    return false;
}

static bool outlasts(const gen_node *variable, const gen_node *wait) {
    const gen_node *scope = variable->parent->parent;
    bool is_past_wait = false;
    for (const gen_node *node = variable; gen_is_inside(node, scope); node = node->next) {
        is_past_wait |= node == wait;
        if (!node->is_unevaluated && clang_equalCursors(gen_referenced(node), variable->cursor) &&
            can_follow(wait, node, is_past_wait, variable)) {
            return true;
        }
    }
    return false;
}

static void check_locals(gen_module *module, const gen_node *sequence, const gen_node *wait) {
    for (const gen_node *node = sequence; node != wait; node = node->next) {
        if (node->kind != CXCursor_VarDecl || clang_Cursor_hasVarDeclGlobalStorage(node->cursor) ||
            !gen_is_inside(wait, node->parent->parent) || !outlasts(node, wait)) {
            continue;
        }
        const char *name = gen_name(module, node->cursor);
        const bool is_the_engines = rk_starts_with(name, "rk_");
        gen_problem(module, RK_CODE_TICK_LOCAL_ACROSS_WAIT, gen_place_of(module, node->cursor),
                    "%s%s%s is used across a wait, which forgets it; %s", is_the_engines ? "this loop's place" : "`",
                    is_the_engines ? "" : name, is_the_engines ? "" : "`",
                    is_the_engines ? "wait outside the loop"
                                   : "keep it in a field beside the sequence, or declare it again after the wait");
    }
}

void gen_check_sequences(gen_module *module, gen_definition *definition) {
    for (const gen_node *node = gen_tree(module, definition); node; node = node->next) {
        const gen_node *choice = calls(module, node, "rk_sequence_reach_") ? switch_around(node) : NULL;
        if (choice && is_sequence(module, choice)) {
            check_locals(module, choice, node);
        } else if (choice) {
            gen_problem(module, RK_CODE_TICK_WAIT_IN_SWITCH, gen_place_at(node->start),
                        "a sequence cannot go on from a wait inside a `switch` or RK_STATES; use `if` and `else`, or "
                        "put the whole RK_SEQUENCE inside");
        }
    }
}
