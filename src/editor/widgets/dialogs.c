#include "editor/widgets/dialogs.h"

typedef struct question {
    GtkWidget *window, *first;
    void (*answered)(void *user, const char *answer, GObject *dialog);
    void *user;
} question;

static void answer(const question *self, GtkWidget *button) {
    g_autoptr(GObject) window = g_object_ref(G_OBJECT(self->window));
    g_autofree char *text = g_strdup(gtk_button_get_label(GTK_BUTTON(button)));
    gtk_window_destroy(GTK_WINDOW(window));
    if (self->answered != NULL) {
        self->answered(self->user, text, window);
    }
}

static gboolean dismiss(const question *self) {
    answer(self, self->first);
    return true;
}

// Not AdwMessageDialog, which in libadwaita 1.2 can lose its buttons over a parent that is only just opening.
GtkWidget *rk_ask(GtkWidget *parent, const char *heading, const char *body, const char *const *answers,
                  GCallback answered, void *user) {
    GtkWidget *content = rk_named(rk_dialog_new(parent, heading, 440, -1), "question");
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(content));
    question *self = RK_WIDGET_STATE(window, question);
    *self = (question){window, NULL, (void (*)(void *, const char *, GObject *))answered, user};
    g_object_set(rk_box_fill(content, rk_label_new(body, NULL)), "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", true,
                 "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 50, "max-width-chars", 50, NULL);
    GtkWidget *buttons = rk_box_add(content, rk_row_new(6, NULL));
    g_object_set(buttons, "halign", GTK_ALIGN_END, "margin-top", 8, NULL);
    for (; *answers != NULL; answers++) {
        rk_box_add(buttons, rk_button_new(*answers, G_CALLBACK(answer), self));
    }
    self->first = gtk_widget_get_first_child(buttons);
    gtk_widget_add_css_class(gtk_widget_get_last_child(buttons), "suggested-action");
    gtk_widget_grab_focus(gtk_widget_get_last_child(buttons));
    g_signal_connect_swapped(window, "close-request", G_CALLBACK(dismiss), self);
    rk_dialog_show(content);
    return window;
}

GtkWidget *rk_dialog_new(GtkWidget *parent, const char *title, int width, int height) {
    GtkWidget *window = rk_named(adw_window_new(), title);
    GtkWidget *column = rk_column_new(0, NULL);
    g_object_set(window, "title", title, "transient-for", parent, "modal", true, "default-width", width,
                 "default-height", height, "content", column, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);
    rk_box_add(column, adw_header_bar_new());
    return rk_box_fill(column, rk_column_new(6, "dialog-content"));
}

void rk_dialog_show(GtkWidget *content) {
    gtk_window_present(GTK_WINDOW(gtk_widget_get_root(content)));
}

typedef struct naming {
    rk_editor *editor;
    bool (*accept)(rk_editor *editor, const char *name, rk_error *err);
    GtkWidget *entry, *problem;
} naming;

static void try_name(const naming *self) {
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
    rk_error err = {.message = "Type a name."};
    if (name[0] != '\0' && self->accept(self->editor, name, &err)) {
        gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(self->entry)));
    } else {
        rk_label_set(self->problem, err.message);
    }
}

GtkWidget *rk_ask_name(rk_editor *editor, const char *heading, const char *body,
                       bool (*accept)(rk_editor *editor, const char *name, rk_error *err)) {
    GtkWidget *content = rk_dialog_new(rk_editor_window(editor), heading, 440, -1);
    naming *self = RK_WIDGET_STATE(content, naming);
    *self = (naming){editor, accept, gtk_entry_new(), rk_label_new("", "error")};
    rk_box_add(content, rk_label_new(body, NULL));
    g_signal_connect_swapped(rk_box_add(content, self->entry), "activate", G_CALLBACK(try_name), self);
    GtkWidget *row = rk_box_add(content, rk_row_new(6, NULL));
    rk_box_fill(row, self->problem);
    gtk_widget_add_css_class(rk_box_add(row, rk_button_new("OK", G_CALLBACK(try_name), self)), "suggested-action");
    gtk_widget_grab_focus(self->entry);
    rk_dialog_show(content);
    return self->entry;
}

static void on_browsed(GtkWidget *field, int response, GtkFileChooser *chooser) {
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    if (file != NULL && g_file_peek_path(file) != NULL) {
        gtk_editable_set_text(GTK_EDITABLE(field), g_file_peek_path(file));
        rk_widget_commit_typing(GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(field))));
    }
    g_object_unref(chooser);
}

static void browse(GtkWidget *field) {
    GtkNativeDialog *chooser = GTK_NATIVE_DIALOG(gtk_file_chooser_native_new(
        "Choose a Folder", GTK_WINDOW(gtk_widget_get_root(field)), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL));
    gtk_native_dialog_set_modal(chooser, true);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_browsed), field, G_CONNECT_SWAPPED);
    gtk_native_dialog_show(chooser);
}

GtkWidget *rk_browse_button_new(GtkWidget *field) {
    return rk_icon_button_new("folder-open-symbolic", "Browse", G_CALLBACK(browse), field);
}
