#pragma once
#include "base/text.h"
#include <jansson.h>

/// Appends any value but an object or a list, in any locale.
void rk_json_write_scalar(rk_text *out, const json_t *value);
