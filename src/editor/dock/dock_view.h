#pragma once
#include "editor/dock/dock.h"
#include "editor/widgets/parts.h"

/// `heading` stands above the centre. The size is what the dock may expect at first. A panel's widget lies in one named
/// "panel:ID", and its tab is named "tab:ID".
GtkWidget *rk_dock_view_new(rk_editor *editor, GtkWidget *heading, int width, int height);

// Between the dock's own views.

/// Lets tabs be dragged about in `overlay`.
void rk_dock_view_add_dragging(GtkWidget *overlay, rk_dock *dock);
/// The keys of object data: a tab has its panel's id, and a notebook its rk_dock_node.
#define RK_DOCK_PANEL_KEY "rk-panel"
#define RK_DOCK_NODE_KEY "rk-node"
