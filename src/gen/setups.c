#include "gen/marks.h"
#include "gen/passes.h"

static bool takes_pointer(gen_module *module, CXCursor function, unsigned index, const char *name) {
    const CXType type = gen_type_of(clang_Cursor_getArgument(function, index));
    return type.kind == CXType_Pointer && !gen_is_const(gen_pointee(type)) &&
           gen_equal(gen_struct_name(module, gen_pointee(type)), name);
}

static bool has_signature(gen_module *module, CXCursor function) {
    return clang_getCanonicalType(clang_getCursorResultType(function)).kind == CXType_Bool &&
           clang_Cursor_getNumArguments(function) == 2 && !clang_Cursor_isVariadic(function) &&
           takes_pointer(module, function, 0, "rk_builder") && takes_pointer(module, function, 1, "rk_error");
}

static int compare_setups(gen_setup a, gen_setup b) {
    if (a.place.file != b.place.file) {
        return strcmp(a.place.file, b.place.file);
    }
    if (a.place.line != b.place.line) {
        return a.place.line < b.place.line ? -1 : 1;
    }
    if (a.place.column != b.place.column) {
        return a.place.column < b.place.column ? -1 : 1;
    }
    return strcmp(a.function->name, b.function->name);
}

void gen_read_setup(gen_module *module, const gen_unit *unit, CXCursor declaration) {
    const bool is_marked = gen_find_mark(module, declaration, "setup").arguments != NULL;
    gen_definition *function = is_marked ? gen_find_body(module, unit, declaration, "setup") : NULL;
    if (!function) {
        return;
    }
    const gen_setup setup = {function, gen_place_of(module, function->cursor)};
    if (!has_signature(module, function->cursor)) {
        gen_problem(module, RK_CODE_SETUP_SIGNATURE, setup.place,
                    "the engine cannot call `%s` as a setup; declare it as `bool %s(rk_builder *builder, rk_error "
                    "*err)`",
                    function->name, function->name);
        return;
    }
    size_t at = 0;
    while (at < module->setups.count && compare_setups(module->setups.items[at], setup) < 0) {
        at++;
    }
    // One in a header is met again in each source that includes it.
    if (at == module->setups.count || compare_setups(module->setups.items[at], setup) != 0) {
        rk_array_insert(&module->setups, at, setup);
    }
}
