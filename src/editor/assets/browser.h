#pragma once
#include "assets/graph.h"
#include "editor/scenes/selection.h"

// What the Assets panel shows. Paths start from the assets folder, which itself is "".

typedef struct rk_browser_item {
    const char *path;
    bool is_folder;
} rk_browser_item;

typedef struct rk_browser_folder {
    const char *path;
    uint32_t depth;
    bool has_folders, is_open;
} rk_browser_folder;

/// A service. Its lists are made when they are asked for, so a hidden panel costs nothing.
typedef struct rk_browser {
    rk_editor *editor;
    char *folder; ///< That the grid shows.
    /// While either of these is not empty, the grid has the matches of `folder` and of all below it.
    char *query, *kind;
    RK_ARRAY(rk_browser_item) items; ///< Folders first.
    RK_ARRAY(rk_browser_folder) tree;
    size_t cursor, anchor; ///< Among `items`.
    uint32_t visit;        ///< It grows whenever the grid is sent elsewhere.
    bool is_compact;       ///< Lines in place of tiles.
    rk_map open_folders, selected;
    bool is_outdated, is_selection_outdated, is_selecting;
    rk_arena arena;
} rk_browser;

void rk_editor_add_asset_browser(rk_editor *editor);
void rk_editor_add_asset_browser_views(rk_editor *editor);

/// Up to date. Its lists last until the next call.
rk_browser *rk_browser_of(const rk_editor *editor);
RK_EVENT(rk_browser_changed, { char unused; });

void rk_browser_go_to(rk_browser *browser, const char *folder);
void rk_browser_toggle_folder(rk_browser *browser, const char *folder);
/// Each word of `query` must be in an asset's path, in any letter case. `kind` is an asset kind's id.
void rk_browser_filter(rk_browser *browser, const char *query, const char *kind);

RK_INLINE bool rk_browser_is_filtered(const rk_browser *browser) {
    return browser->query[0] != '\0' || browser->kind[0] != '\0';
}

bool rk_browser_is_selected(const rk_browser *browser, size_t index);
/// As a click does. `is_range` selects from the last item that was clicked without it.
void rk_browser_choose(rk_browser *browser, size_t index, rk_select_mode mode, bool is_range);
/// As an arrow key does.
void rk_browser_step(rk_browser *browser, ptrdiff_t items, bool is_range);
/// Selects the next item whose name starts with that letter, in either case.
void rk_browser_jump(rk_browser *browser, char letter);
/// Enters a folder, or opens a file.
void rk_browser_open(rk_browser *browser, size_t index);
/// Appends every folder, in the order of the tree.
void rk_list_asset_folders(const rk_editor *editor, rk_arena *arena, rk_strings *folders);
/// In `arena`, and with a NULL after the last.
rk_path_list rk_selected_assets(const rk_editor *editor, rk_arena *arena);
