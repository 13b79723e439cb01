#pragma once
#include "gen/cursor.h"

/// A statement or an expression of one definition. Unlike a cursor it knows its parent and its operator.
struct gen_node {
    CXCursor cursor;
    enum CXCursorKind kind;
    CXType type; ///< Canonical.
    gen_position start, end;
    const char *op;      ///< Of a binary operator. NULL for other nodes, and where it cannot be told.
    bool is_unevaluated; ///< Inside `sizeof`.
    rk_gen_code flaw;    ///< Set on a shift or a conversion that could not be given one defined result.

    gen_node *parent;
    gen_node **children;
    size_t child_count;
    gen_node *next; ///< Visits the whole tree, parents first.
};

/// The root is the declaration itself. A function's children are its parameters and then its body.
gen_node *gen_tree(gen_module *module, gen_definition *definition);

/// How many nodes a function would have with every call into its own source inlined. Stops counting near `limit`.
size_t gen_inlined_size(gen_module *module, gen_definition *function, size_t limit);

bool gen_is_implicit_cast(const gen_node *node);
/// Looks through parentheses and implicit casts.
const gen_node *gen_stripped(const gen_node *node);
bool gen_is_inside(const gen_node *node, const gen_node *ancestor);
bool gen_is_assignment(gen_module *module, const gen_node *node);
bool gen_is_dereference(gen_module *module, const gen_node *node);
bool gen_is_address_of(gen_module *module, const gen_node *node);
/// Also true for an array, as which libclang shows an array parameter.
bool gen_is_pointer(CXType type);

/// The declaration that a name refers to, or the null cursor for any other node.
CXCursor gen_referenced(const gen_node *node);
/// The function that a call names, or the null cursor for a call through a pointer.
CXCursor gen_callee(const gen_node *call);
/// False unless the compiler can work the number out.
bool gen_constant(const gen_node *node, double *value);
/// Where a node's first token is written: inside a #define, if that is where it comes from.
gen_position gen_spelling_of(gen_module *module, const gen_node *node);
/// Returns the offset after the bracket that closes the one at `offset`, or 0.
uint32_t gen_skip_group(const gen_file *file, uint32_t offset);

/// Fills `op` throughout a new tree.
void gen_name_operators(gen_module *module, gen_node *root);
