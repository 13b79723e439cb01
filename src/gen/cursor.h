#pragma once
#include "gen/model.h"

// libclang's cursors, locations and types, in the module's terms.

typedef struct gen_cursors {
    CXCursor *items;
    size_t count;
} gen_cursors;

/// A byte of a file. Text from a macro's body stands where the macro is used; a macro's argument, where it is written.
typedef struct gen_position {
    gen_file *file; ///< NULL for what no file holds.
    uint32_t offset, line, column;
} gen_position;

/// Takes a string over from libclang.
const char *gen_string(gen_module *module, CXString string);
const char *gen_name(gen_module *module, CXCursor cursor);
const char *gen_type_text(gen_module *module, CXType type);
gen_cursors gen_children(gen_module *module, CXCursor cursor);
/// The fields of a struct, unnamed ones included.
gen_cursors gen_fields(gen_module *module, CXType type);

gen_file *gen_file_of(gen_module *module, CXTranslationUnit unit, CXFile handle);
gen_position gen_position_at(gen_module *module, CXTranslationUnit unit, CXSourceLocation location);
/// Where a declaration has its name, or an expression starts.
gen_position gen_position_of(gen_module *module, CXCursor cursor);
gen_position gen_start_of(gen_module *module, CXCursor cursor);
gen_position gen_end_of(gen_module *module, CXCursor cursor);
rk_place gen_place_at(gen_position position);
rk_place gen_place_of(gen_module *module, CXCursor cursor);
bool gen_same_place(rk_place a, rk_place b);

/// The canonical type of an expression or a declaration.
CXType gen_type_of(CXCursor cursor);
/// The tag of a struct, or "" for any other type.
const char *gen_struct_name(gen_module *module, CXType type);
/// What a pointer points to, or an array holds. libclang shows an array parameter as an array.
CXType gen_pointee(CXType type);
bool gen_is_array(CXType type);
/// Enums count; `bool` does not.
bool gen_is_integer(CXType type);
bool gen_is_unsigned(CXType type);
bool gen_is_floating(CXType type);
/// Also true for an array of constant elements.
bool gen_is_const(CXType type);

/// The doc comment before a declaration that starts at `start`, or else the `///<` after its `end`. May be NULL.
const char *gen_doc_comment(gen_module *module, gen_position start, gen_position end);
