#pragma once
#include "gen/tree.h"

// Which text stands for an expression, so that a file's copy can have something put around it.

/// `file` is NULL if there is no such text.
typedef struct gen_extent {
    gen_file *file;
    uint32_t begin, end;
} gen_extent;

/// The text that yields `node` and nothing else. It may be in a macro's argument or hold whole uses of macros.
gen_extent gen_written_extent(const gen_node *node);
/// The operand of a cast, where both are in the body of one of the project's macros. Also gives the type as written.
gen_extent gen_macro_cast_operand(gen_module *module, const gen_node *cast, const char **type);
/// The count of a shift in the body of one of the project's macros. Also fills the extent of what is shifted.
gen_extent gen_macro_shift_count(gen_module *module, const gen_node *shift, gen_extent *shifted);
