#pragma once
#include "gen/tree.h"

/// Why tick code may not do something. `code` is 0 if it may.
typedef struct gen_objection {
    rk_gen_code code;
    const char *cause, *remedy;
} gen_objection;

/// Judges a mention of `type`, through RK_TYPE or RK_VALUE, in code that `system` reaches.
gen_objection gen_judge_type_use(gen_module *module, const gen_system *system, const gen_node *use,
                                 const gen_type *type);
/// Why a tick cannot take or read an RK_PROFILE.
gen_objection gen_object_to_profile(gen_module *module, const gen_type *type);
