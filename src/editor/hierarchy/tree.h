#pragma once
#include "base/map.h"
#include "editor/play/live.h"
#include "editor/scenes/outline.h"

// The rows of the Hierarchy: the active document's entities, or those of the game that is playing.

#define RK_NO_ROW SIZE_MAX

typedef struct rk_tree_row {
    uint64_t key; ///< A handle, or a live entity's id plus one.
    uint32_t depth;
    bool has_children, is_open;
    bool is_match; ///< False if it is there only to lead to what the search has found.
} rk_tree_row;

/// A service. Get it from `rk_editor_tree`, and change it only through the calls below.
typedef struct rk_entity_tree {
    rk_editor *editor;
    rk_live *live;
    rk_document *document; ///< NULL while a game is playing.
    RK_ARRAY(rk_tree_row) rows;
    char *query;
    rk_map folds;            ///< Whether each entity that the maker has folded or unfolded is open.
    uint64_t cursor, anchor; ///< Where the keys go on from, and where a range starts.
    bool is_stale, is_picking;
    bool wants_scrolling, wants_renaming; ///< Of the cursor's row. The view clears them.
} rk_entity_tree;

void rk_editor_add_entity_tree(rk_editor *editor);
/// With its rows up to date. They last until the next `rk_tree_changed`.
rk_entity_tree *rk_editor_tree(const rk_editor *editor);
/// The active document, unless a game is playing.
rk_document *rk_editor_edited_document(const rk_editor *editor);

size_t rk_tree_row_of(const rk_entity_tree *tree, uint64_t key);
/// Leaves the entities whose name has `query` in it, in any letter case, or with "t:" before it a component's name.
void rk_tree_filter(rk_entity_tree *tree, const char *query);
void rk_tree_fold(rk_entity_tree *tree, uint64_t key, bool is_open);
/// Its name, or what stands for that. Never NULL.
const char *rk_entity_title(const rk_outline_node *node, rk_arena *arena);
const char *rk_live_title(const rk_live *live, uint32_t id, rk_arena *arena);

bool rk_tree_is_selected(const rk_entity_tree *tree, uint64_t key);
void rk_tree_select(rk_entity_tree *tree, const uint64_t *keys, size_t count);
typedef enum rk_tree_pick { RK_PICK_ONLY, RK_PICK_TOGGLE, RK_PICK_RANGE } rk_tree_pick;
/// As a click does. Past the last row it selects nothing.
void rk_tree_pick_row(rk_entity_tree *tree, size_t row, rk_tree_pick pick);
void rk_tree_select_all(rk_entity_tree *tree);
/// As the arrow keys do.
void rk_tree_step(rk_entity_tree *tree, ptrdiff_t rows, rk_tree_pick pick);
void rk_tree_step_sideways(rk_entity_tree *tree, bool is_inward);

typedef enum rk_tree_switch { RK_SWITCH_ACTIVE, RK_SWITCH_HIDDEN, RK_SWITCH_LOCKED, RK_SWITCH_COUNT } rk_tree_switch;
bool rk_tree_switch_is_on(rk_document *document, rk_handle entity, rk_tree_switch which);
/// If the entity is selected, the rest of the selection goes with it.
void rk_tree_flip(rk_document *document, rk_handle entity, rk_tree_switch which);

typedef enum rk_drop_place { RK_DROP_BEFORE, RK_DROP_INTO, RK_DROP_AFTER } rk_drop_place;
/// Moves the selection to a row. Past the last one it goes to the end of the top level.
bool rk_tree_drop(rk_entity_tree *tree, size_t row, rk_drop_place place, rk_error *err);

/// Anything that a row shows may be different.
RK_EVENT(rk_tree_changed, { char unused; });
