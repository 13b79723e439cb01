#include "editor/widgets/parts.h"

enum { LABEL_LETTERS = 15 };
#define SHOWN_KEY "rk-shown"

GtkWidget *rk_property_row_new(const char *label, const char *tooltip, GtkWidget *field) {
    GtkWidget *row = rk_row_new(6, "property-row");
    GtkWidget *name = rk_box_add(row, rk_label_new(label, "property-name"));
    g_object_set(name, "width-chars", LABEL_LETTERS, "max-width-chars", LABEL_LETTERS, "mnemonic-widget", field, NULL);
    gtk_widget_set_tooltip_text(name, tooltip != NULL ? tooltip : gtk_label_get_text(GTK_LABEL(name)));
    rk_box_fill(row, field);
    return row;
}

GtkWidget *rk_section_new(const char *title, GtkWidget *content, GtkWidget *tools) {
    GtkWidget *section = rk_column_new(0, "section");
    GtkWidget *heading = rk_box_add(section, rk_row_new(0, "section-heading"));
    GtkWidget *expander = rk_box_fill(heading, gtk_expander_new(NULL));
    g_object_set(expander, "label-widget", rk_label_new(title, NULL), "expanded", true, "valign", GTK_ALIGN_CENTER,
                 NULL);
    if (tools != NULL) {
        rk_box_add(heading, tools);
    }
    g_object_bind_property(expander, "expanded", rk_box_add(section, content), "visible", G_BINDING_DEFAULT);
    return section;
}

typedef struct text_field {
    GtkWidget *entry;
    void (*changed)(void *user, const char *text);
    void *user;
} text_field;

void rk_text_field_set(GtkWidget *field, const char *text) {
    char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
    g_object_set_data_full(G_OBJECT(field), SHOWN_KEY, valid, g_free);
    if (strcmp(valid, gtk_editable_get_text(GTK_EDITABLE(field))) != 0) {
        gtk_editable_set_text(GTK_EDITABLE(field), valid);
    }
}

static void commit(const text_field *field) {
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(field->entry)));
    if (strcmp(text, g_object_get_data(G_OBJECT(field->entry), SHOWN_KEY)) != 0) {
        rk_text_field_set(field->entry, text);
        field->changed(field->user, text);
    }
}

static gboolean on_key(const text_field *field, guint key) {
    const char *shown = g_object_get_data(G_OBJECT(field->entry), SHOWN_KEY);
    const bool reverts = key == GDK_KEY_Escape && strcmp(shown, gtk_editable_get_text(GTK_EDITABLE(field->entry))) != 0;
    if (reverts) {
        rk_text_field_set(field->entry, shown);
    }
    return reverts;
}

GtkWidget *rk_text_field_new(void (*changed)(void *user, const char *text), void *user) {
    GtkWidget *entry = gtk_entry_new();
    text_field *field = RK_WIDGET_STATE(entry, text_field);
    *field = (text_field){entry, changed, user};
    rk_text_field_set(entry, "");
    // Ctrl+Z is the project's undo, here too.
    g_object_set(entry, "width-chars", 2, "enable-undo", false, NULL);
    GtkWidget *text = GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(entry)));
    gtk_widget_action_set_enabled(text, "text.undo", false);
    gtk_widget_action_set_enabled(text, "text.redo", false);
    gtk_widget_add_css_class(entry, RK_STYLE_COMMITS);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(commit), field);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(commit), field);
    gtk_widget_add_controller(entry, focus);
    rk_widget_on_key(entry, G_CALLBACK(on_key), field);
    return entry;
}
