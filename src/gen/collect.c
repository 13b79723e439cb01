#include "base/hash.h"
#include "gen/marks.h"
#include "gen/passes.h"

static uint64_t definition_key(const gen_module *module, const gen_unit *unit, const char *name, bool is_static) {
    return rk_hash_combine(rk_hash_name(name), is_static ? (uint64_t)(unit - module->units) + 1 : 0);
}

gen_definition *gen_find_definition(gen_module *module, const gen_unit *unit, CXCursor declaration) {
    const char *name = gen_name(module, declaration);
    uint64_t index = 0;
    const bool is_found = rk_map_get(&module->definition_by_key, definition_key(module, unit, name, true), &index) ||
                          rk_map_get(&module->definition_by_key, definition_key(module, unit, name, false), &index);
    return is_found ? module->definitions.items[index] : NULL;
}

gen_definition *gen_find_body(gen_module *module, const gen_unit *unit, CXCursor declaration, const char *what) {
    gen_definition *function = gen_find_definition(module, unit, declaration);
    if (!function || function->cursor.kind != CXCursor_FunctionDecl) {
        gen_problem(module, RK_CODE_SYSTEM_NO_BODY, gen_place_of(module, declaration),
                    "the %s `%s` has no body; define it in one of the scripts", what, gen_name(module, declaration));
        return NULL;
    }
    return function;
}

static bool defines(CXCursor cursor) {
    if (cursor.kind == CXCursor_VarDecl) {
        // libclang does not count `int score;` as a definition.
        return clang_isCursorDefinition(cursor) || clang_Cursor_getStorageClass(cursor) != CX_SC_Extern;
    }
    return cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor);
}

static void add_definition(gen_module *module, const gen_unit *unit, CXCursor cursor, const gen_file *file) {
    gen_definition *definition = RK_ARENA_NEW(&module->arena, gen_definition, 1);
    *definition = (gen_definition){.name = gen_name(module, cursor), .cursor = cursor, .unit = unit, .file = file};
    definition->is_static =
        clang_getCursorLinkage(cursor) == CXLinkage_Internal || clang_Cursor_isFunctionInlined(cursor);
    const uint64_t key = definition_key(module, unit, definition->name, definition->is_static);
    uint64_t index = 0;
    if (!rk_map_get(&module->definition_by_key, key, &index)) {
        rk_map_put(&module->definition_by_key, key, module->definitions.count);
        rk_array_push(&module->definitions, definition);
        return;
    }
    gen_definition *earlier = module->definitions.items[index];
    if (earlier->unit != unit) {
        gen_problem(module, RK_CODE_BUILD_DEFINED_TWICE, gen_place_of(module, cursor),
                    "`%s` is defined for both %s and %s; make it `static`, or keep one definition", definition->name,
                    earlier->unit->file->name, unit->file->name);
    } else if (clang_isCursorDefinition(cursor)) {
        *earlier = *definition;
    }
}

/// Points an #include of a copied file at its copy.
static void redirect_include(gen_module *module, const gen_unit *unit, CXCursor directive) {
    const gen_file *included = gen_file_of(module, unit->parsed, clang_getIncludedFile(directive));
    const gen_position start = gen_start_of(module, directive);
    if (!included || !included->copy || !start.file || !start.file->copy) {
        return;
    }
    const gen_edit edit = {.begin = start.offset,
                           .end = gen_end_of(module, directive).offset,
                           .text = rk_arena_format(&module->arena, "#include \"%s\"", included->copy)};
    rk_array_push(&start.file->edits, edit);
}

static void read_structs(gen_module *module, const gen_unit *unit, CXCursor declaration) {
    const gen_cursors members = gen_children(module, declaration);
    for (size_t i = 0; i < members.count; i++) {
        if (members.items[i].kind == CXCursor_StructDecl) {
            read_structs(module, unit, members.items[i]);
        }
    }
    gen_read_type(module, unit, declaration);
}

static void read_declaration(gen_module *module, const gen_unit *unit, CXCursor cursor) {
    if (cursor.kind == CXCursor_InclusionDirective) {
        redirect_include(module, unit, cursor);
    }
    if (!clang_isDeclaration(cursor.kind)) {
        return;
    }
    const gen_file *file = gen_position_of(module, cursor).file;
    if (!file || file->is_system) {
        return;
    }
    if (!file->is_engine || file->is_source) {
        gen_check_mark_places(module, cursor);
    }
    if (gen_find_mark(module, cursor, "trusted").arguments) {
        rk_map_put(&module->trusted, rk_hash_name(gen_name(module, cursor)), 1);
    }
    if (cursor.kind == CXCursor_StructDecl) {
        read_structs(module, unit, cursor);
    } else if (defines(cursor)) {
        add_definition(module, unit, cursor, file);
    }
}

static void read_systems(gen_module *module, const gen_unit *unit, gen_cursors declarations) {
    for (size_t i = 0; i < declarations.count; i++) {
        const CXCursor cursor = declarations.items[i];
        const gen_file *file = cursor.kind == CXCursor_FunctionDecl ? gen_position_of(module, cursor).file : NULL;
        if (file && (file->copy || file->is_source) && !file->is_borrowed) {
            gen_read_system(module, unit, cursor);
            gen_read_setup(module, unit, cursor);
        }
    }
}

void gen_collect(gen_module *module) {
    gen_cursors *declarations = RK_ARENA_NEW(&module->arena, gen_cursors, module->unit_count);
    for (size_t i = 0; i < module->unit_count; i++) {
        declarations[i] = gen_children(module, clang_getTranslationUnitCursor(module->units[i].parsed));
        for (size_t j = 0; j < declarations[i].count; j++) {
            gen_read_macro(module, &module->units[i], declarations[i].items[j]);
            read_declaration(module, &module->units[i], declarations[i].items[j]);
        }
    }
    gen_link_types(module);
    for (size_t i = 0; i < module->unit_count; i++) {
        read_systems(module, &module->units[i], declarations[i]);
    }
}
