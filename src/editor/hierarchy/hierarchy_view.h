#pragma once
#include "editor/hierarchy/tree.h"
#include "editor/widgets/parts.h"

void rk_editor_add_hierarchy_view(rk_editor *editor);
/// Cut, Copy and Paste.
void rk_editor_add_entity_clipboard(rk_editor *editor);

/// The widgets of one line on the screen. It shows whichever row is scrolled to it.
typedef struct rk_tree_line {
    GtkWidget *box, *fold, *icon, *label;
    GtkWidget *switches[RK_SWITCH_COUNT];
} rk_tree_line;

rk_tree_line rk_tree_line_new(void);
void rk_tree_line_show(const rk_tree_line *line, const rk_entity_tree *tree, const rk_tree_row *row);
