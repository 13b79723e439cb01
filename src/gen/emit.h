#pragma once
#include "gen/model.h"

/// One generated file.
typedef struct gen_output {
    gen_module *module;
    rk_text text;
    size_t next_name; ///< Numbers the file's private names.
    rk_map numbers;   ///< Of the value types that it has described already.
} gen_output;

/// Makes the compiler blame `place` for the next line.
void gen_emit_line_mark(gen_output *out, rk_place place);
/// Writes `.member = "text", `, or nothing if `text` is NULL.
void gen_emit_string_member(gen_output *out, const char *member, const char *text);
/// Has the compiler raise a diagnostic at `place` unless the constant `condition` holds.
void gen_emit_check(gen_output *out, rk_place place, rk_gen_code code, const char *condition, const char *message);
/// Declares the table of a marked type, which another source may define.
void gen_emit_type_declaration(gen_output *out, const char *name);
/// Writes one initialiser and its comma.
void gen_emit_default(gen_output *out, const gen_default *entry);

/// Names what the module's table lists for a function. One that is added elsewhere leaves that as it is, so other
/// sources need not be compiled again.
const char *gen_symbol(gen_module *module, const char *kind, const gen_definition *function);

/// Defines `rk_type_NAME` and all that it points to.
void gen_emit_type(gen_output *out, const gen_type *type);
/// Defines the `rk_system` of the module's system number `index`, and its loops.
void gen_emit_system(gen_output *out, size_t index);
void gen_emit_frame_system(gen_output *out, size_t index);
void gen_emit_hook(gen_output *out, size_t index);
/// Defines a function through which the module's table reaches a setup, which may be `static`.
void gen_emit_setup(gen_output *out, size_t index);
/// Defines `PREFIXbaseline` and `PREFIXavx2`.
void gen_emit_loops(gen_output *out, const gen_system *system, const char *prefix);

/// A component that is stored whole is one column, whatever its leaves.
size_t gen_column_count(const gen_parameter *parameter);
/// GEN_READS and GEN_WRITES. The loop is handed the columns for which this is not 0.
uint8_t gen_column_access(const gen_parameter *parameter, size_t column);
/// Whether the loop writes a resource in place.
bool gen_writes_shared(const gen_parameter *parameter);
