#pragma once
#include "editor/inspector/fields.h"
#include "editor/widgets/parts.h"

void rk_editor_add_inspector_view(rk_editor *editor);
void rk_editor_add_property_editors(rk_editor *editor);

/// The section for a group, made from its type, or for NULL one that says it is unknown. It serves any selection, and
/// must go before the type does. Its menus use the action "field.do" of `panel`, which takes an action and a path.
GtkWidget *rk_group_section_new(rk_inspection *inspection, GtkWidget *panel, const char *name, const rk_type *type);
/// The same for only some of its fields, under a title of its own. `fields` ends with NULL, and `tools` may be NULL.
GtkWidget *rk_field_card_new(rk_inspection *inspection, GtkWidget *panel, const rk_type *type, const char *title,
                             const char *const *fields, GtkWidget *tools);
/// For either.
void rk_group_section_show(GtkWidget *section);
/// Gives `panel` that action.
void rk_panel_add_field_action(GtkWidget *panel, rk_inspection *inspection);
/// Has a field inside `panel` take in what has been typed.
void rk_panel_commit_typing(GtkWidget *panel);

/// What is above the sections: the name, the switches and the prefab.
GtkWidget *rk_inspector_heading_new(rk_inspection *inspection);
void rk_inspector_heading_show(GtkWidget *heading);
