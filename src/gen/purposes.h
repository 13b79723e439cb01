#pragma once
#include "gen/marks.h"

// Behaviours, tick events, players' commands, join data and effects: components with a purpose.

/// Returns a struct's mark of one of those kinds, if it has one, and then sets `purpose`.
gen_mark gen_find_purpose(gen_module *module, CXCursor declaration, rk_purpose *purpose);
void gen_read_purpose_options(gen_module *module, gen_type *type, gen_mark mark);
