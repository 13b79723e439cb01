#pragma once
#include "sim/field_path.h"

// A condition on the simulated state, such as `player.Health.left <= 0 or nan`. docs/debugging.md gives the grammar.

typedef struct rk_condition rk_condition;

/// Checks only the grammar, since paths need a world. NULL on failure.
rk_condition *rk_condition_parse(const char *text, rk_error *err);
void rk_condition_destroy(rk_condition *condition);

/// Finds the fields in `world`, and takes their values as those that `changes` compares with. An entity that is not
/// there is no failure: nothing holds of it. What was found before is kept unless `is_new_world`.
bool rk_condition_aim(rk_condition *condition, rk_world *world, bool is_new_world, rk_error *err);
/// Appends the values that make it hold, unless `values` is NULL.
bool rk_condition_holds(rk_condition *condition, rk_world *world, rk_text *values);
/// Why a path has never named anything, or NULL.
const rk_error *rk_condition_stranger(const rk_condition *condition);
