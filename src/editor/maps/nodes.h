#pragma once
#include "editor/documents/documents.h"
#include "modules/tilemap/tree/tree.h"

// Reading and editing the parts of an open Tiled file.

/// Into the member `key`, and then into an item unless `index` is below 0. In "tiles" that is the tile's id.
typedef struct rk_node_step {
    const char *key;
    int32_t index;
} rk_node_step;

/// Names a part, which need not exist yet: most tiles have no node until something is said about them.
typedef struct rk_node_ref {
    rk_document *document; ///< NULL names nothing.
    size_t count;
    rk_node_step steps[RK_MAP_MAX_NESTING + 8];
} rk_node_ref;

/// `key` must outlast the result.
rk_node_ref rk_node_child(const rk_node_ref *parent, const char *key, int64_t index);
/// NULL if nothing is there. It lasts until the next edit.
json_t *rk_node_get(const rk_node_ref *ref);
/// Returns a shallow copy to change, or an empty node of its kind.
json_t *rk_node_copy(const rk_node_ref *ref);
/// An undoable edit that takes `node`, or for NULL removes it. What the engine could not load is refused, and told.
bool rk_node_put(const rk_node_ref *ref, json_t *node, const char *label);
/// The same for one member of it.
bool rk_node_set(const rk_node_ref *ref, const char *key, json_t *value, const char *label);
/// Puts a list in place of the member `key` of `node`, a copy, and returns that list to be changed.
json_t *rk_node_own_list(json_t *node, const char *key);
/// Whole where it can be, and to a thousandth.
json_t *rk_node_number(double value);
double rk_node_number_or(const json_t *node, const char *key, double usual);
/// Tells the maker why an edit cannot be made. Always returns false.
bool rk_map_refuse_edit(const rk_document *document, const char *reason);

// Custom properties.

/// Those that can be added. It ends with NULL.
extern const char *const rk_custom_property_types[];
/// Its index, or how many there are if none has that name.
size_t rk_custom_property_find(const rk_node_ref *owner, const char *name);
/// With that type's usual value.
bool rk_custom_property_add(const rk_node_ref *owner, const char *name, const char *type);
/// Takes `value`. `member` is NULL, or the name of a member of a class.
bool rk_custom_property_set(const rk_node_ref *owner, size_t index, const char *member, json_t *value);
bool rk_custom_property_remove(const rk_node_ref *owner, size_t index);
