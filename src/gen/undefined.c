#include "gen/library.h"
#include "gen/passes.h"
#include "gen/tree.h"

// A script library links with undefined symbols, because the engine supplies some. So the linker cannot find these.

bool gen_is_undefined(gen_module *module, const gen_unit *unit, CXCursor declaration) {
    if (!module->is_whole || (declaration.kind != CXCursor_FunctionDecl && declaration.kind != CXCursor_VarDecl) ||
        clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage || gen_find_definition(module, unit, declaration)) {
        return false;
    }
    const char *name = gen_name(module, declaration);
    const gen_file *home = gen_position_of(module, clang_getCanonicalCursor(declaration)).file;
    const gen_file *latest = gen_position_of(module, declaration).file;
    return home && home->copy && latest && latest->copy && !rk_starts_with(name, "rk_type_") &&
           !rk_starts_with(name, "__") && !gen_judge_function(module, name).is_known;
}

void gen_check_undefined(gen_module *module, gen_definition *definition) {
    for (const gen_node *node = gen_tree(module, definition); node; node = node->next) {
        if (node->is_unevaluated || !gen_is_undefined(module, definition->unit, gen_referenced(node))) {
            continue;
        }
        if (gen_position_of(module, gen_referenced(node)).file->is_borrowed) {
            gen_problem(module, RK_CODE_BUILD_UNDEFINED, gen_place_at(node->start),
                        "`%s` is not defined in its plugin's headers, which are all that a plugin shares; define it "
                        "there as `static inline`, or offer it through a service",
                        gen_name(module, node->cursor));
        } else {
            gen_problem(module, RK_CODE_BUILD_UNDEFINED, gen_place_at(node->start),
                        "`%s` is declared, but no script defines it; define it, without `static` if it is in another "
                        "file",
                        gen_name(module, node->cursor));
        }
    }
}
