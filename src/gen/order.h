#pragma once
#include "gen/tree.h"

/// Two calls whose order matters, in an expression that leaves their order to the compiler.
typedef struct gen_race {
    const gen_node *first, *second;
    const gen_node *expression;
} gen_race;

typedef RK_ARRAY(gen_race) gen_races;

/// Appends one race for each such expression in `function`.
void gen_find_races(gen_module *module, gen_definition *function, gen_races *races);
