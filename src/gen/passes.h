#pragma once
#include "gen/cursor.h"

// The steps from sources to generated files, in the order in which they run. Each reports to the module.

/// Parses every source with the compiler's `flags`. False if one is not valid C. The sources and `headers` may be
/// UTF-16.
bool gen_parse(gen_module *module, const rk_strings *sources, const rk_strings *headers, const rk_strings *flags);
/// Finds the module's definitions, marked types and systems.
void gen_collect(gen_module *module);
/// Adds to the unit's `feature_macros`, if `cursor` defines one.
void gen_read_macro(gen_module *module, gen_unit *unit, CXCursor cursor);
/// Reads a struct's mark, if it has one, and its fields.
void gen_read_type(gen_module *module, const gen_unit *unit, CXCursor declaration);
/// Describes the fields of `type`, which is a struct. False if one cannot be stored.
bool gen_read_fields(gen_module *module, gen_type *type, CXType declared);
/// Checks what types say about each other, once all are known.
void gen_link_types(gen_module *module);
/// Fills the `defaults` of a marked type or of a list's item.
void gen_list_defaults(gen_module *module, gen_type *type);
/// Reads a function's RK_SYSTEM, RK_FRAME_SYSTEM or RK_ON mark, if it has one, and its parameters.
void gen_read_system(gen_module *module, const gen_unit *unit, CXCursor declaration);
/// False if the system's side does not allow the parameter.
bool gen_read_parameter(gen_module *module, const gen_system *system, gen_parameter *parameter, CXCursor cursor);
/// Reads a function's RK_SETUP mark, if it has one.
void gen_read_setup(gen_module *module, const gen_unit *unit, CXCursor declaration);
/// Gives a definition's shifts and float-to-int conversions one defined result, and flags those that it cannot.
void gen_rewrite(gen_module *module, gen_definition *definition);
/// Reports each use of a function or variable that the scripts declare and never define.
void gen_check_undefined(gen_module *module, gen_definition *definition);
/// Reports each RK_VALUE that lists its fields without their names, on either side.
void gen_check_values(gen_module *module, gen_definition *definition);
/// Reports the waits that a sequence could not go on from, and the locals that one would lose.
void gen_check_sequences(gen_module *module, gen_definition *definition);
/// Reports what no tick may do in all the code that a system reaches, and fills `speaks` and `has_finding`.
void gen_check_rules(gen_module *module, gen_system *system);
/// Works out which leaves of its parameters a system can read and write.
void gen_find_access(gen_module *module, gen_system *system);
/// Writes the generated files into `folder`.
bool gen_write(gen_module *module, const char *folder, rk_error *err);
/// Writes a make rule that names every file that the output depends on.
bool gen_write_depfile(gen_module *module, const char *folder, const char *path, rk_error *err);

/// The definition that a use of `declaration` in `unit` leads to, or NULL if the module has none.
gen_definition *gen_find_definition(gen_module *module, const gen_unit *unit, CXCursor declaration);
/// The definition of a function that carries a mark. Reports one that has none, calling it a `what`.
gen_definition *gen_find_body(gen_module *module, const gen_unit *unit, CXCursor declaration, const char *what);
/// Follows the project's macros without parameters, which a mark's text leaves unexpanded.
const char *gen_expand_name(gen_module *module, const gen_unit *unit, const char *name);
/// Reports that a tick would see a volatile component. Always returns false.
bool gen_report_volatile(gen_module *module, const gen_type *type, rk_place place);
/// Whether `gen_check_undefined` reports a use of `declaration`.
bool gen_is_undefined(gen_module *module, const gen_unit *unit, CXCursor declaration);
/// Whether `function` is seen to write through its pointer parameter number `parameter`.
bool gen_writes_through(gen_module *module, gen_definition *function, size_t parameter);
