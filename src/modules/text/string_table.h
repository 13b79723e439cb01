#pragma once
#include "base/text.h"
#include <retick/asset_manager.h>

/// The newest .strings file that this engine reads.
#define RK_STRINGS_FORMAT 1

typedef struct rk_string_table rk_string_table;

/// Of the kind "strings". Its value is an `rk_string_table`.
extern const rk_importer rk_strings_importer;

/// Returns `key` itself if the table, which may be NULL, does not have it.
const char *rk_string_table_find(const rk_string_table *table, const char *key);
/// Replaces `out` with `pattern`, in which {0} to {9} are filled from `values`, which ends with NULL. Values are never
/// searched in their turn.
void rk_fill_in_values(rk_text *out, const char *pattern, const char *const *values);
