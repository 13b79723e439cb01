#pragma once
#include "base/text.h"
#include <jansson.h>
#include <retick/error.h>

/// A JSON file that can say where each of its values stands.
typedef struct rk_json_document {
    char *path;
    json_t *root;
    rk_text source;
    struct rk_json_places *places; ///< Built on the first call that asks for a position.
    /// For a part of a file: the byte of `source` from which on it follows the file, and where that is in the file.
    size_t resume_offset;
    uint32_t resume_line, resume_column;
} rk_json_document;

/// Reads a file as `rk_read_text_file` does. A repeated key is an error. `document` needs no freeing on failure.
bool rk_json_load(rk_json_document *document, const char *path, rk_error *err);
/// As `rk_json_load`, for UTF-8 that is already in memory. `path` is only for messages.
bool rk_json_parse(rk_json_document *document, const char *path, const char *text, size_t size, rk_error *err);
void rk_json_free(rk_json_document *document);

/// Where the member `key` of the object `parent` has its value. With `key` NULL or absent: where `parent` starts.
rk_place rk_json_member_place(rk_json_document *document, const json_t *parent, const char *key);
/// Where the key itself is written.
rk_place rk_json_key_place(rk_json_document *document, const json_t *parent, const char *key);
/// Where item `index` of the list `parent` starts.
rk_place rk_json_item_place(rk_json_document *document, const json_t *parent, size_t index);

/// "a string", "a list", "null" and so on, for messages.
const char *rk_json_describe(const json_t *value);
/// Accepts `1.0` as well as `1`. False if `value` is not a whole number.
bool rk_json_whole_number(const json_t *value, int64_t *number);
