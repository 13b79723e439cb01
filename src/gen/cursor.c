#include "gen/cursor.h"
#include "base/os/path.h"

typedef RK_ARRAY(CXCursor) cursor_list;

const char *gen_string(gen_module *module, CXString string) {
    const char *text = clang_getCString(string);
    const char *copy = rk_arena_string(&module->arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

const char *gen_name(gen_module *module, CXCursor cursor) {
    return gen_string(module, clang_getCursorSpelling(cursor));
}

const char *gen_type_text(gen_module *module, CXType type) {
    return gen_string(module, clang_getTypeSpelling(type));
}

static gen_cursors keep(gen_module *module, cursor_list *list) {
    const gen_cursors kept = {RK_ARENA_NEW(&module->arena, CXCursor, list->count), list->count};
    for (size_t i = 0; i < list->count; i++) {
        kept.items[i] = list->items[i];
    }
    rk_array_free(list);
    return kept;
}

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData user) {
    (void)parent;
    cursor_list *list = user;
    rk_array_push(list, cursor);
    return CXChildVisit_Continue;
}

gen_cursors gen_children(gen_module *module, CXCursor cursor) {
    cursor_list list = {0};
    clang_visitChildren(cursor, add_child, &list);
    return keep(module, &list);
}

static enum CXVisitorResult add_field(CXCursor cursor, CXClientData user) {
    cursor_list *list = user;
    rk_array_push(list, cursor);
    return CXVisit_Continue;
}

gen_cursors gen_fields(gen_module *module, CXType type) {
    cursor_list list = {0};
    clang_Type_visitFields(clang_getCanonicalType(type), add_field, &list);
    return keep(module, &list);
}

static const char *path_inside(const char *folder, const char *path) {
    if (!folder || !rk_starts_with(path, folder) || path[strlen(folder)] != '/') {
        return NULL;
    }
    return path + strlen(folder) + 1;
}

static gen_file *add_file(gen_module *module, CXTranslationUnit unit, CXFile handle, const char *given,
                          const char *path) {
    gen_file *file = RK_ARENA_NEW(&module->arena, gen_file, 1);
    file->path = path;
    // A script that is a link to somewhere else still goes by its name in the project.
    const char *relative = path_inside(module->root, path);
    relative = relative ? relative : path_inside(module->root, given);
    file->name = relative ? relative : path;
    file->text = clang_getFileContents(unit, handle, &file->size);
    file->is_engine = path_inside(module->engine_folder, path) != NULL;
    file->is_system = !file->is_engine && clang_Location_isInSystemHeader(clang_getLocationForOffset(unit, handle, 0));
    for (size_t i = 0; i < module->borrowed_folders.count; i++) {
        const char *folder = module->borrowed_folders.items[i];
        file->is_borrowed = file->is_borrowed || path_inside(folder, path) || path_inside(folder, given);
    }
    if (!file->is_engine && !file->is_system) {
        file->copy = rk_arena_format(&module->arena, "%s_copy_%zu.h", module->name, module->files.count);
    }
    rk_array_push(&module->files, file);
    return file;
}

gen_file *gen_file_of(gen_module *module, CXTranslationUnit unit, CXFile handle) {
    if (!handle) {
        return NULL;
    }
    uint64_t index = 0;
    if (rk_map_get(&module->file_by_handle, (uintptr_t)handle, &index)) {
        return module->files.items[index];
    }
    const char *given = gen_string(module, clang_getFileName(handle));
    const char *path = rk_path_absolute(&module->arena, given);
    while (index < module->files.count && !gen_equal(module->files.items[index]->path, path)) {
        index++;
    }
    rk_map_put(&module->file_by_handle, (uintptr_t)handle, index);
    return index < module->files.count ? module->files.items[index] : add_file(module, unit, handle, given, path);
}

gen_position gen_position_at(gen_module *module, CXTranslationUnit unit, CXSourceLocation location) {
    CXFile handle = NULL;
    gen_position position = {0};
    clang_getFileLocation(location, &handle, &position.line, &position.column, &position.offset);
    position.file = gen_file_of(module, unit, handle);
    return position;
}

gen_position gen_position_of(gen_module *module, CXCursor cursor) {
    return gen_position_at(module, clang_Cursor_getTranslationUnit(cursor), clang_getCursorLocation(cursor));
}

gen_position gen_start_of(gen_module *module, CXCursor cursor) {
    return gen_position_at(module, clang_Cursor_getTranslationUnit(cursor),
                           clang_getRangeStart(clang_getCursorExtent(cursor)));
}

gen_position gen_end_of(gen_module *module, CXCursor cursor) {
    return gen_position_at(module, clang_Cursor_getTranslationUnit(cursor),
                           clang_getRangeEnd(clang_getCursorExtent(cursor)));
}

rk_place gen_place_at(gen_position position) {
    if (!position.file) {
        return (rk_place){0};
    }
    const bool after_bom = position.line == 1 && position.column > 3 && position.file->text &&
                           rk_starts_with(position.file->text, "\xef\xbb\xbf");
    return (rk_place){position.file->name, position.line, position.column - (after_bom ? 3 : 0)};
}

rk_place gen_place_of(gen_module *module, CXCursor cursor) {
    return gen_place_at(gen_position_of(module, cursor));
}

bool gen_same_place(rk_place a, rk_place b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

CXType gen_type_of(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

const char *gen_struct_name(gen_module *module, CXType type) {
    type = clang_getCanonicalType(type);
    return type.kind == CXType_Record ? gen_name(module, clang_getTypeDeclaration(type)) : "";
}

CXType gen_pointee(CXType type) {
    type = clang_getCanonicalType(type);
    return gen_is_array(type) ? clang_getArrayElementType(type) : clang_getPointeeType(type);
}

bool gen_is_array(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

bool gen_is_integer(CXType type) {
    return (type.kind >= CXType_Char_U && type.kind <= CXType_Int128) || type.kind == CXType_Enum;
}

bool gen_is_unsigned(CXType type) {
    return type.kind >= CXType_Char_U && type.kind <= CXType_UInt128;
}

bool gen_is_floating(CXType type) {
    return type.kind == CXType_Float || type.kind == CXType_Double || type.kind == CXType_LongDouble;
}

bool gen_is_const(CXType type) {
    type = clang_getCanonicalType(type);
    return clang_isConstQualifiedType(type) || (gen_is_array(type) && gen_is_const(clang_getArrayElementType(type)));
}
