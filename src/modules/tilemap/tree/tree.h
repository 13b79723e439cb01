#pragma once
#include "base/text.h"
#include "modules/tilemap/tree/gids.h"

// A Tiled map, tileset or template with all that its file says, for editing. Whichever syntax the file has, the tree
// has the members of Tiled's JSON, except for the following. Those that start with \1 are never written.

/// In a tile layer, in place of its ids: see gids.h. Its "chunks", if it has any, is an empty list.
#define RK_TILED_CELLS "\1cells"
/// True in a tile layer whose XML has an element for each cell.
#define RK_TILED_HAS_ELEMENTS "\1elements"
/// In a class property of XML: its members as a list of properties, with the types that JSON has no place for.
#define RK_TILED_MEMBERS "\1members"
/// The base64 of an image that is embedded in XML.
#define RK_TILED_IMAGE_DATA "\1image"
/// True in the root of an XML file, and of a file with Windows line ends.
#define RK_TILED_IS_XML "\1xml"
#define RK_TILED_HAS_CRLF "\1crlf"

/// Whether the file, which `text` is all of, is one for `rk_tiled_tree_read`.
bool rk_is_tiled_file(const char *path, const char *text);
/// `source` is as `rk_read_text_file` gives it, and `path` is only for messages. Returns a new reference, or NULL.
json_t *rk_tiled_tree_read(const char *path, const rk_text *source, rk_error *err);
/// Appends a whole file, as UTF-8. Any thread may call it.
void rk_tiled_tree_write(json_t *root, rk_text *out);
/// A report that fills `err`, which may be NULL, with its last error.
rk_report rk_report_into(rk_error *err);
/// The cells that a tile layer of a finite map has.
rk_cell_range rk_tiled_layer_range(const json_t *layer);

/// How a file in `folder` names `file`. Both are absolute, or start from the same place.
const char *rk_tiled_path_between(rk_arena *arena, const char *folder, const char *file);
/// Saves a file in the syntax that the ending of `output` names, with its paths made to lead from there.
bool rk_tiled_convert(const char *input, const char *output, rk_report *report);

RK_INLINE const char *rk_tiled_text(const json_t *node, const char *key) {
    const char *text = json_string_value(json_object_get(node, key));
    return text != NULL ? text : "";
}

RK_INLINE bool rk_tiled_says(const json_t *node, const char *key, const char *text) {
    return strcmp(rk_tiled_text(node, key), text) == 0;
}

/// 0 if it is absent, or beyond any id.
RK_INLINE int64_t rk_tiled_whole(const json_t *node, const char *key) {
    const double number = json_number_value(json_object_get(node, key));
    return number >= INT32_MIN && number <= UINT32_MAX ? (int64_t)number : 0;
}

/// As the engine reads a bool, which some exporters write as a number.
RK_INLINE bool rk_tiled_flag(const json_t *node, const char *key) {
    return json_is_true(json_object_get(node, key)) || rk_tiled_whole(node, key) == 1;
}
