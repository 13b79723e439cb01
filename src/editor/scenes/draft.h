#pragma once
#include "editor/scenes/expansion.h"

// An edit in the making. It notes changes to entities, and then builds the new tree in one pass.

typedef RK_ARRAY(const rk_outline_node *) rk_outline_node_list;

typedef struct rk_draft {
    rk_document *document; ///< NULL for one that is never committed.
    rk_expansion *now;     ///< NULL for a document without entities.
    rk_error *err;
    /// Set it if entities come, go, move or are renamed, or if there are pins. References are then mended.
    bool is_structural;
    rk_expansion *pasted; ///< Its entities' references are looked up in it first. The draft owns it.
    rk_map successors;    ///< From the handles of entities that get others.
    rk_arena arena;

    json_t *top;
    rk_map replaced, removed, inserted, receivers;
    json_t *owned;
} rk_draft;

rk_draft rk_draft_begin(rk_document *document, rk_error *err);
/// Gives the document the result if `ok`, and frees the draft. Returns false if not, or if the result would be unsound.
bool rk_draft_end(rk_draft *draft, bool ok, const char *label, const char *merge_key);
rk_draft rk_draft_of(rk_expansion *expansion, rk_error *err);
/// Returns a new reference.
json_t *rk_draft_tree(rk_draft *draft);
void rk_draft_free(rk_draft *draft);

/// Always returns false.
bool rk_draft_fail(const rk_draft *draft, uint32_t code, const char *format, ...) RK_PRINTF(3, 4);
/// Its name in quotes, or else "the entity".
const char *rk_draft_title(rk_draft *draft, const rk_outline_node *node);
/// Each of these four fails with NULL or false. This one takes the handle 0.
const rk_outline_node *rk_draft_find(rk_draft *draft, rk_handle handle);
/// For an entity that is no part. `verb` is such as "renamed".
const rk_outline_node *rk_draft_find_written(rk_draft *draft, rk_handle handle, const char *verb);
/// Those that lie under none of the others, in the document's order. Unless `takes_root`, a prefab's root is refused.
bool rk_draft_find_topmost(rk_draft *draft, const rk_handle *entities, size_t count, const char *verb, bool takes_root,
                           rk_outline_node_list *nodes);

/// Where entities are to go.
typedef struct rk_draft_place {
    const rk_outline_node *parent;
    const rk_outline_node *holder; ///< Among whose children they are written: the parent, or a part's instance.
    rk_handle anchor;              ///< One of those, or 0 for the end.
    bool is_after;
} rk_draft_place;

bool rk_draft_find_place(rk_draft *draft, rk_handle parent, rk_handle before, rk_draft_place *place);

/// A copy of a written entity, or for NULL or its own node of the document's root, whose members may be replaced.
json_t *rk_draft_object(rk_draft *draft, const rk_outline_node *node);
/// Replaces a member of that copy's object `group`. It takes `value`, which is NULL to remove it.
void rk_draft_put(rk_draft *draft, const rk_outline_node *node, const char *group, const char *key, json_t *value);
/// Takes `entity`, which has its keys.
void rk_draft_insert(rk_draft *draft, rk_draft_place place, json_t *entity);
/// Takes it out of its list, with all that is written inside it.
void rk_draft_lift(rk_draft *draft, const rk_outline_node *node);
/// Removes them with their descendants, wherever those are written, and no others.
void rk_draft_delete(rk_draft *draft, const rk_outline_node_list *nodes);
