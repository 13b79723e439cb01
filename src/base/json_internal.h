#pragma once
#include "base/json.h"

// What the parts of rk_json share.

#define RK_JSON_SPACE " \t\r\n"

/// Sets `root` from `source`, which need not end with a NUL. `problem` may be NULL.
bool rk_json_build_tree(rk_json_document *document, json_error_t *problem);
/// Explains why jansson refused `document->source`. Always returns false.
bool rk_json_explain(const rk_json_document *document, const json_error_t *problem, rk_error *err);
/// jansson reads `-0` as the integer 0. This puts the sign back.
void rk_json_restore_negative_zeros(rk_json_document *document);
void rk_json_free_places(rk_json_document *document);
/// `text` points at an opening quote. Returns what follows the closing one, or the end of the text.
const char *rk_json_skip_string(const char *text);
