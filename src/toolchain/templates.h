#pragma once
#include <retick/error.h>

/// What a new project can start from. Ends with NULL.
extern const char *const rk_template_names[];

/// Makes a project in a new or empty folder. `name` is one of those.
bool rk_template_write(const char *name, const char *folder, rk_error *err);
