#pragma once
#include "base/array.h"
#include "base/map.h"
#include <retick/error.h>

#define RK_MAX_KEPT_PROBLEMS 1000

/// Keeps problems for a report that belongs to another thread, each only once. A zeroed one is empty.
typedef struct rk_problems {
    RK_ARRAY(rk_error) kept;
    rk_map seen;
    uint32_t dropped_errors, dropped_warnings;
} rk_problems;

/// A report that adds to `problems`.
rk_report rk_problems_collect(rk_problems *problems);
void rk_problems_pass_on(const rk_problems *problems, rk_report *report);
void rk_problems_free(rk_problems *problems);
