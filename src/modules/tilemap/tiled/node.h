#pragma once
#include "base/json.h"
#include "modules/tilemap/tiled/xml.h"
#include <retick/color.h>
#include <retick/requests.h>

// Tiled's XML and JSON say nearly the same things under the same names. A node is an XML element or a JSON object,
// so that one reader serves both. The first error is reported and remembered; from then on values read as their
// fallbacks and lists as empty, so callers check only where a wrong value would do harm.

typedef struct rk_tiled_status {
    rk_report *report;
    rk_arena *arena; ///< Owns the paths and strings that nodes return.
    bool failed;
} rk_tiled_status;

typedef struct rk_tiled_file {
    rk_tiled_status *status;
    const char *path;
    rk_arena xml;
    rk_json_document json;
    bool is_tree; ///< It is being edited, and so has neither text nor cells: see tree/tree.h.
} rk_tiled_file;

/// With neither `element` nor `object` it is absent, and has no values or children.
typedef struct rk_tiled_node {
    rk_tiled_file *file;
    const rk_xml_element *element;
    json_t *object;
} rk_tiled_node;

/// Reads a file in the syntax that its content shows, and returns its root, which must be a `kind`: "map", "tileset"
/// or "template", or NULL for any. Close `file` whether or not that fails.
rk_tiled_node rk_tiled_open(rk_tiled_file *file, rk_tiled_status *status, const char *path, const char *kind);
/// The same for the file's text.
rk_tiled_node rk_tiled_open_text(rk_tiled_file *file, rk_tiled_status *status, const char *path, const rk_text *source,
                                 const char *kind);
/// The same for its tree.
rk_tiled_node rk_tiled_open_tree(rk_tiled_file *file, rk_tiled_status *status, const char *path, json_t *root);
/// What a root says that it is. May be anything.
const char *rk_tiled_kind(rk_tiled_node root);
void rk_tiled_close(rk_tiled_file *file);
/// Always returns false.
bool rk_tiled_fail(rk_tiled_status *status, uint32_t code, rk_place place, const char *format, ...) RK_PRINTF(4, 5);

bool rk_tiled_exists(rk_tiled_node node);
bool rk_tiled_has(rk_tiled_node node, const char *key);
/// Where the value of `key` is, or the node itself if `key` is NULL or absent.
rk_place rk_tiled_place(rk_tiled_node node, const char *key);
/// Fails unless the node has `key`. `owner` says what the node is: "the map".
bool rk_tiled_require(rk_tiled_node node, const char *key, const char *owner);
/// Fails because the value of `key` is not `wanted`: "a whole number".
void rk_tiled_refuse(rk_tiled_node node, const char *key, const char *wanted);

int64_t rk_tiled_int(rk_tiled_node node, const char *key, int64_t min, int64_t max, int64_t fallback);
/// From -`limit` to `limit`.
double rk_tiled_number(rk_tiled_node node, const char *key, double limit, double fallback);
bool rk_tiled_bool(rk_tiled_node node, const char *key, bool fallback);
const char *rk_tiled_string(rk_tiled_node node, const char *key, const char *fallback);
/// #RRGGBB or #AARRGGBB, with or without the #.
rk_color rk_tiled_color(rk_tiled_node node, const char *key, rk_color fallback);
/// Returns the index of the value among `names`, which ends with NULL. An absent or empty value is 0.
uint32_t rk_tiled_choice(rk_tiled_node node, const char *key, const char *const *names);
/// The path to open for a value that is relative to the node's file. NULL if it is absent or empty.
const char *rk_tiled_path(rk_tiled_node node, const char *key);

/// The child element, or the member that is an object, of that name.
rk_tiled_node rk_tiled_child(rk_tiled_node node, const char *name);

/// Goes through children: `for (rk_tiled_nodes at = rk_tiled_children(...); rk_tiled_next(&at);) { use(at.node); }`.
typedef struct rk_tiled_nodes {
    rk_tiled_node node;
    const char *key; ///< The member's name, where a JSON object stands in for a list.
    size_t count;    ///< How many there are in all.

    const char *element_name;
    const rk_xml_element *next_element;
    json_t *list;
    size_t next_item;
    void *next_member;
} rk_tiled_nodes;

/// The child elements named `element_name` (all, if NULL), or the objects in the member `list_name`.
rk_tiled_nodes rk_tiled_children(rk_tiled_node node, const char *element_name, const char *list_name);
bool rk_tiled_next(rk_tiled_nodes *nodes);
