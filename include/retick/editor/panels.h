#pragma once
#include <retick/editor/editor.h>

typedef struct _GtkWidget GtkWidget;

typedef enum rk_dock_side { RK_DOCK_CENTRE, RK_DOCK_LEFT, RK_DOCK_RIGHT, RK_DOCK_BOTTOM } rk_dock_side;

/// A tab of the dock. It gets the command "panel.ID", under View/Panels.
typedef struct rk_panel_desc {
    const char *id;
    void *user;
    const char *title;
    /// Called when it is first shown. The dock takes the widget, and drops it when the panel is replaced or removed.
    GtkWidget *(*create)(rk_editor *editor, void *user);
    rk_dock_side side;    ///< Where it is until the maker moves it.
    const char *icon;     ///< May be NULL, as may the next.
    const char *shortcut; ///< As a command's.
    bool starts_closed;
} rk_panel_desc;

RK_API void rk_editor_add_panel(rk_editor *editor, const rk_panel_desc *desc);
/// Opens it and brings it to the front of its group.
RK_API void rk_editor_show_panel(rk_editor *editor, const char *id, bool takes_focus);
