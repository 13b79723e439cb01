#pragma once
#include "base/json.h"

// Reading a JSON document value by value, with a name and a position ready for every problem.

/// Starts the key of a member that the editor adds to a tree, and never saves.
#define RK_UNSAVED_KEY_START '\1'

/// The diagnostic codes of one kind of document.
typedef struct rk_node_codes {
    uint32_t format, wrong_type, out_of_range, unknown_key;
} rk_node_codes;

typedef struct rk_node_reader {
    rk_json_document *document;
    rk_report *report;
    const rk_node_codes *codes;
    const char *root_name; ///< What messages call the whole document.
} rk_node_reader;

/// A value and the way to it. It points at the node that it was taken from, which must outlive it.
typedef struct rk_node {
    const rk_node_reader *reader;
    const struct rk_node *outer; ///< Its name starts this one's. May be NULL.
    const json_t *parent;
    const char *key; ///< NULL for an item of a list.
    size_t index;
    json_t *value; ///< NULL for a member that is absent.
} rk_node;

rk_node rk_node_root(const rk_node_reader *reader);
rk_node rk_node_member(const rk_node *object, const char *key);
rk_node rk_node_item(const rk_node *list, size_t index);
/// Steps through an object's members in the order written, starting from a zeroed `member`.
bool rk_node_next_member(const rk_node *object, rk_node *member);
/// False for a member that is absent or null.
bool rk_node_is_given(const rk_node *node);

rk_place rk_node_place(const rk_node *node);
rk_place rk_node_key_place(const rk_node *node);

/// A short text for a message, returned by value so that it needs no freeing.
typedef struct rk_phrase {
    char text[320];
} rk_phrase;

/// Such as `'window.width'` or `'Drift.linear[0]'`, with the quotes.
rk_phrase rk_node_name(const rk_node *node);
/// "did you mean ...?" if a name was near enough, and `otherwise` if not.
rk_phrase rk_suggest(const char *nearest, const char *otherwise);

/// Reports that the value must be `expected`, such as "a list". Always returns false.
bool rk_node_refuse(const rk_node *node, const char *expected);
/// Warns of each key that is not among `known`, which ends with NULL.
void rk_node_check_keys(const rk_node *object, const char *const *known);
/// Checks that the root is an object whose "format", if it has one, is at most `newest`.
bool rk_node_check_format(const rk_node *root, int64_t newest);

// Each of these returns true if it found what it was asked for. An absent member leaves the result alone and is no
// problem. Anything else is reported.

bool rk_node_is_object(const rk_node *node);
bool rk_node_is_list(const rk_node *node);
bool rk_node_read_bool(const rk_node *node, bool *result);
/// The string belongs to the document.
bool rk_node_read_string(const rk_node *node, const char **result);
bool rk_node_read_integer(const rk_node *node, int64_t least, int64_t most, int64_t *result);
bool rk_node_read_count(const rk_node *node, uint32_t least, uint32_t most, uint32_t *result);
