#pragma once
#include "gen/model.h"

/// What it means for a tick to call a function whose body the generator cannot see.
typedef struct gen_verdict {
    bool is_known; ///< It is one of the C library's, the compiler's or the engine's.
    bool is_safe;
    rk_gen_code code;
    const char *cause; ///< Follows the function's name.
    const char *remedy;
} gen_verdict;

gen_verdict gen_judge_function(gen_module *module, const char *name);
