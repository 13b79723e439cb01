#pragma once
#include "base/map.h"
#include "base/text.h"
#include <jansson.h>

// A file's text as it was read, so that saving keeps the maker's layout and changes only what was edited.

/// A member of an object, or an item of a list, by offsets in the text.
typedef struct rk_source_part {
    const char *key;
    const json_t *value;
    uint32_t lead;  ///< The space before it starts here.
    uint32_t start; ///< Of its key, if it has one.
    uint32_t value_start, end;
} rk_source_part;

/// An object or a list.
typedef struct rk_source_group {
    const json_t *value;
    uint32_t start, end;
    uint32_t line_start;
    uint32_t first_part, part_count;
} rk_source_group;

/// A zeroed one has no text, and lays out all that it writes.
typedef struct rk_source {
    rk_text text;
    json_t *root;
    RK_ARRAY(rk_source_group) groups; ///< The root's is the last.
    RK_ARRAY(rk_source_part) parts;
    rk_map by_address, by_entity_key; ///< To indices of groups.
} rk_source;

/// Takes `text`, and a reference to `root`, which is the object or list that it reads as, with any entity keys.
void rk_source_init(rk_source *source, rk_text text, json_t *root);
void rk_source_free(rk_source *source);
/// Appends a whole file for `root`. What the source has too keeps its text, wherever it has moved.
void rk_source_write(const rk_source *source, json_t *root, rk_text *out);
