#pragma once
#include "base/text.h"
#include <retick/error.h>

/// Runs a program found on PATH, without a shell, and waits for it. `arguments` ends with NULL and starts with the
/// program. Its standard output and error are appended to `output`. `status` is its exit status, or 128 plus the
/// signal that ended it. Fails only if it cannot be started.
bool rk_process_run(const char *const *arguments, rk_text *output, int *status, rk_error *err);
/// Returns NULL if the variable is unset or empty.
const char *rk_environment(const char *name);
/// Every variable, as "NAME=value". Ends with NULL.
const char *const *rk_environment_list(void);
