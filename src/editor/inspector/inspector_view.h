#pragma once
#include "editor/inspector/fields.h"
#include "editor/widgets/parts.h"

void rk_editor_add_inspector_view(rk_editor *editor);
void rk_editor_add_property_editors(rk_editor *editor);

/// The section for a group, made from its type, or for NULL one that says it is unknown. It serves any selection, and
/// must go before the type does. Its menus use the action "field.do" of `panel`, which takes an action and a path.
GtkWidget *rk_group_section_new(rk_inspection *inspection, GtkWidget *panel, const char *name, const rk_type *type);
void rk_group_section_show(GtkWidget *section);

/// What is above the sections: the name, the switches and the prefab.
GtkWidget *rk_inspector_heading_new(rk_inspection *inspection);
void rk_inspector_heading_show(GtkWidget *heading);
