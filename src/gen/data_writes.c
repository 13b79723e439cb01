#include "gen/data_writes.h"
#include "gen/marks.h"

// Data is known by its types, so a pointer to a plain number is lost sight of once it is passed to a function.

static bool is_data_type(gen_module *module, CXType type) {
    type = gen_is_pointer(type) ? gen_pointee(type) : type;
    if (type.kind != CXType_Record) {
        return false;
    }
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (gen_find_mark(module, declaration, "data").arguments || gen_find_mark(module, declaration, "list").arguments) {
        return true;
    }
    const char *name = gen_name(module, declaration);
    for (size_t i = 0; i < module->item_types.count; i++) {
        // The engine's structs, such as rk_vec2, are everywhere.
        if (gen_equal(module->item_types.items[i]->name, name) && !rk_starts_with(name, "rk_")) {
            return true;
        }
    }
    return false;
}

/// The declaration of the local variable that `use` names, unless `use` is a part of it.
static const gen_node *declaration_of(const gen_node *use) {
    const gen_node *node = use;
    while (node->parent) {
        node = node->parent;
    }
    const CXCursor named = gen_referenced(use);
    while (node && node != use && !clang_equalCursors(node->cursor, named)) {
        node = node->next;
    }
    return gen_is_inside(use, node) ? NULL : node;
}

static bool leads_to_data(gen_module *module, const gen_node *node) {
    if (is_data_type(module, node->type)) {
        return true;
    }
    if (node->kind == CXCursor_DeclRefExpr) {
        const gen_node *declaration = gen_is_pointer(node->type) ? declaration_of(node) : NULL;
        return declaration && leads_to_data(module, declaration);
    }
    // An index or an offset that was read from data says nothing about the pointer beside it.
    if (node->kind == CXCursor_CallExpr || (gen_is_implicit_cast(node) && !gen_is_pointer(node->type))) {
        return false;
    }
    for (size_t i = 0; i < node->child_count; i++) {
        if (leads_to_data(module, node->children[i])) {
            return true;
        }
    }
    return false;
}

bool gen_unlocks_data(gen_module *module, const gen_node *node) {
    if (node->kind != CXCursor_CStyleCastExpr || node->child_count != 1 || !gen_is_pointer(node->type)) {
        return false;
    }
    const gen_node *operand = node->children[0];
    return gen_is_pointer(operand->type) && gen_is_const(gen_pointee(operand->type)) &&
           !gen_is_const(gen_pointee(node->type)) && leads_to_data(module, operand);
}
