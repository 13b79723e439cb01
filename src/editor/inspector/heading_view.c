#include "editor/inspector/inspector_view.h"

#include "editor/scenes/edits.h"

#define HEADING_KEY "rk-heading"

typedef struct heading_view {
    rk_inspection *inspection;
    GtkWidget *active, *name, *title, *local, *prefab_row, *prefab, *note;
} heading_view;

static void set_name(void *user, const char *name) {
    const heading_view *view = user;
    const rk_inspection *inspection = view->inspection;
    rk_error err;
    if (inspection->subject == RK_SUBJECT_ENTITIES && inspection->entities.count == 1 &&
        !rk_outline_rename(inspection->document, inspection->entities.items[0], name, &err)) {
        rk_editor_tell(inspection->editor, &err);
    }
}

static void flip(GtkWidget *button, const heading_view *view) {
    const rk_inspection *inspection = view->inspection;
    if (inspection->is_showing || inspection->subject != RK_SUBJECT_ENTITIES) {
        return;
    }
    rk_error err;
    if (!(button == view->active ? rk_outline_set_active : rk_outline_set_local)(
            inspection->document, inspection->entities.items, inspection->entities.count,
            gtk_check_button_get_active(GTK_CHECK_BUTTON(button)), &err)) {
        rk_editor_tell(inspection->editor, &err);
        RK_PUBLISH(rk_editor_events(inspection->editor), rk_inspection_outdated, &(rk_inspection_outdated){0});
    }
}

static void run_command(const heading_view *view, GtkWidget *button) {
    rk_editor_run_command(view->inspection->editor, gtk_widget_get_name(button));
}

static void show_switch(GtkWidget *button, size_t on_count, size_t count) {
    gtk_widget_set_visible(button, count > 0);
    g_object_set(button, "active", on_count == count, "inconsistent", on_count > 0 && on_count < count, NULL);
}

void rk_inspector_heading_show(GtkWidget *heading) {
    const heading_view *view = g_object_get_data(G_OBJECT(heading), HEADING_KEY);
    const rk_inspection *inspection = view->inspection;
    const size_t count = inspection->subject == RK_SUBJECT_ENTITIES ? inspection->entities.count : 0;
    const rk_outline_node *node = NULL;
    size_t active_count = 0;
    size_t local_count = 0;
    for (size_t i = 0; i < count; i++) {
        node = rk_outline_find(inspection->document, inspection->entities.items[i]);
        active_count += node->is_active;
        local_count += node->is_local;
    }
    show_switch(view->active, active_count, count);
    show_switch(view->local, local_count, count);
    const bool has_own_name = count == 1 && !rk_outline_is_part(node);
    gtk_widget_set_visible(view->name, has_own_name);
    gtk_widget_set_visible(view->title, !has_own_name);
    rk_text_field_set(view->name, has_own_name ? node->name : NULL);
    rk_label_set(view->title, inspection->title);
    const rk_outline_node *instance = count == 1 ? node->instance : NULL;
    gtk_widget_set_visible(view->prefab_row, instance != NULL);
    rk_label_set(view->prefab, instance != NULL ? instance->prefab : NULL);
    gtk_widget_set_visible(view->note, inspection->note != NULL);
    rk_label_set(view->note, inspection->note);
}

static GtkWidget *switch_new(heading_view *view, const char *name, const char *label, const char *tooltip) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "name", name, "label", label, "tooltip-text", tooltip, NULL);
    g_signal_connect(button, "toggled", G_CALLBACK(flip), view);
    return button;
}

GtkWidget *rk_inspector_heading_new(rk_inspection *inspection) {
    GtkWidget *heading = rk_column_new(3, "tool-row");
    heading_view *view = RK_WIDGET_STATE(heading, heading_view);
    g_object_set_data(G_OBJECT(heading), HEADING_KEY, view);
    view->inspection = inspection;
    GtkWidget *top = rk_box_add(heading, rk_row_new(4, "inspector-title"));
    view->active = rk_box_add(top, switch_new(view, "is-active", NULL, "Active in the game"));
    view->name = rk_box_fill(top, rk_named(rk_text_field_new(set_name, view), "name"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(view->name), "No name");
    view->title = rk_box_fill(top, rk_label_new("", "heading"));
    view->local = rk_box_add(
        top, switch_new(view, "is-local", "Local", "It exists on this machine only, and is never simulated"));
    view->prefab_row = rk_box_add(heading, rk_row_new(4, "prefab-row"));
    rk_box_add(view->prefab_row, gtk_image_new_from_icon_name("rk-instance-symbolic"));
    view->prefab = rk_box_fill(view->prefab_row, rk_label_new("", NULL));
    static const struct {
        const char *command, *label, *tooltip;
    } buttons[] = {{"prefab.open", "Open", "Open the prefab"},
                   {"prefab.apply", "Apply", "Move all overrides into the prefab"},
                   {"prefab.revert", "Revert", "Drop all overrides"}};
    for (size_t i = 0; i < RK_COUNT(buttons); i++) {
        GtkWidget *button =
            rk_box_add(view->prefab_row, rk_button_new(buttons[i].label, G_CALLBACK(run_command), view));
        g_object_set(button, "name", buttons[i].command, "tooltip-text", buttons[i].tooltip, NULL);
    }
    view->note = rk_box_add(heading, rk_label_new("", "panel-note"));
    g_object_set(view->note, "wrap", true, "lines", 4, NULL);
    return heading;
}
