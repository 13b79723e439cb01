#pragma once
#include "editor/dock/layout.h"

/// A service: the project's layout, which it keeps in layout.json.
typedef struct rk_dock {
    rk_editor *editor;
    rk_dock_node *root;
    char *focused;       ///< The panel that last had the focus, or NULL.
    bool is_maximised;   ///< Only the group of that panel shows.
    bool has_been_shown; ///< So its shares and front tabs may have changed.
} rk_dock;

void rk_editor_add_dock(rk_editor *editor);
/// The commands for panels and presets.
void rk_editor_add_dock_commands(rk_editor *editor);

/// NULL if it is closed, or nothing provides it.
const rk_panel_desc *rk_dock_shown_panel(const rk_dock *dock, const rk_dock_tab *tab);
/// NULL if the group shows none.
const rk_panel_desc *rk_dock_front_panel(const rk_dock *dock, const rk_dock_node *group);

/// Notes that the maker has turned to it.
void rk_dock_note_focus(rk_dock *dock, const char *panel);
void rk_dock_close_panel(rk_dock *dock, const char *panel);
void rk_dock_move_panel(rk_dock *dock, const char *panel, rk_dock_node *target, rk_dock_edge edge, size_t index);
void rk_dock_set_maximised(rk_dock *dock, bool is_maximised);
/// False, changing nothing, if it is not a layout. Panels that it lacks go to their sides.
bool rk_dock_use_layout(rk_dock *dock, const json_t *layout);
/// The built-in presets. Returns a new reference, or NULL after the last.
json_t *rk_dock_preset(size_t index, const char **name);
/// Keeps the present layout for all of the user's projects, with the command "layout.own.NAME".
void rk_dock_save_preset(rk_dock *dock, const char *name);

/// Views are made again, so no node from before is to be used.
RK_EVENT(rk_layout_changed, { char unused; });
RK_EVENT(rk_panel_wanted, {
    const char *panel;
    bool takes_focus;
});
