#pragma once
#include "base/os/file.h"

/// What a run of the generator, or a whole script build, found. A zeroed one is empty.
typedef struct rk_outcome {
    RK_ARRAY(rk_error) problems;
    rk_strings inputs; ///< The project's files that were read, named as the problems name them.
} rk_outcome;

/// Returns a report that adds to `outcome`.
rk_report rk_outcome_report(rk_outcome *outcome);
/// Appends a form that is exact whatever bytes the paths and messages hold.
void rk_outcome_encode(const rk_outcome *outcome, rk_text *bytes);
/// Adds to `outcome`. False if the bytes are damaged. `arena` owns the inputs' names.
bool rk_outcome_decode(rk_outcome *outcome, rk_arena *arena, const char *bytes, size_t size);
void rk_outcome_free(rk_outcome *outcome);
