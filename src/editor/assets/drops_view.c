#include "editor/assets/browser_view.h"

#include "editor/assets/operations.h"

GtkDropTarget *rk_accept_files(GtkWidget *widget, GCallback dropped, void *user) {
    // Never a move, or a file manager would delete its file.
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){GDK_TYPE_FILE_LIST, G_TYPE_STRING}, 2);
    g_signal_connect_swapped(target, "drop", dropped, user);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
    return target;
}

bool rk_take_dropped_files(rk_editor *editor, const GValue *value, const char *folder) {
    const bool is_text = G_VALUE_HOLDS_STRING(value);
    g_autoptr(GString) lines = g_string_new(is_text ? g_value_get_string(value) : NULL);
    for (const GSList *link = is_text ? NULL : g_value_get_boxed(value); link != NULL; link = link->next) {
        g_autofree char *address = g_file_get_uri(link->data);
        g_string_append_printf(lines, "%s\n", address);
    }
    rk_error err;
    return rk_assets_take_drop(editor, lines->str, folder, &err) || rk_editor_tell(editor, &err);
}
