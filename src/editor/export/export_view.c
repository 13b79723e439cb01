// The Build dialog. Closing it leaves a build running, with its progress in the status bar.
#include "editor/export/exporting.h"

#include "editor/core/editor.h"
#include "editor/project_settings/page.h"
#include "editor/widgets/choices.h"
#include "editor/widgets/dialogs.h"

#define INCLUDED "export.include"

typedef struct dialog {
    rk_exporting *exporting;
    GtkWidget *form, *kinds, *folder, *included;
    GtkWidget *bar, *step, *problems;
    GtkWidget *show_folder, *cancel, *build;
} dialog;

static void show_choices(const dialog *self) {
    rk_arena arena = {0};
    const rk_document *game = rk_game_document(self->exporting->editor);
    g_autofree char *included = rk_joined_strings(game != NULL ? rk_document_get(game, INCLUDED) : NULL);
    rk_choices_mark(self->kinds, rk_exporting_kind(self->exporting));
    rk_text_field_set(self->folder, rk_exporting_folder(self->exporting, &arena));
    rk_text_field_set(self->included, included);
    rk_arena_free(&arena);
}

static void refresh(void *user) {
    const dialog *self = user;
    const rk_exporting *exporting = self->exporting;
    const bool is_busy = rk_exporting_is_busy(exporting);
    const bool is_trusted = exporting->editor->desc.is_trusted;
    show_choices(self);
    gtk_widget_set_sensitive(self->form, !is_busy);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), exporting->share);
    rk_label_set(self->step, !is_trusted ? "A build runs the project's code, so trust the project first."
                             : exporting->phase == RK_EXPORT_IDLE ? "All edits are saved first."
                                                                  : rk_text_string(&exporting->step));
    rk_label_set(self->problems, rk_text_string(&exporting->problems));
    rk_widget_set_style(self->problems, "error", exporting->phase == RK_EXPORT_FAILED);
    gtk_widget_set_visible(self->show_folder, exporting->phase == RK_EXPORT_DONE);
    gtk_widget_set_sensitive(self->cancel, exporting->phase == RK_EXPORT_RUNNING);
    gtk_widget_set_sensitive(self->build, !is_busy && is_trusted);
}

static void choose_kind(void *user, size_t index) {
    const dialog *self = user;
    rk_widget_commit_typing(gtk_root_get_focus(gtk_widget_get_root(self->form)));
    rk_exporting_set_kind(self->exporting, index);
}

static void set_folder(void *exporting, const char *text) {
    rk_exporting_set_folder(exporting, text);
}

static void set_included(void *editor, const char *text) {
    rk_document *game = rk_game_document(editor);
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    json_t *list = NULL;
    for (char **part = parts; game != NULL && *part != NULL; part++) {
        if (g_strstrip(*part)[0] != '\0') {
            list = list != NULL ? list : json_array();
            json_array_append_new(list, json_string(*part));
        }
    }
    rk_error err;
    if (game != NULL && (list != NULL || rk_document_get(game, INCLUDED) != NULL) &&
        !rk_document_set(game, INCLUDED, list, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static void start(const dialog *self) {
    rk_widget_commit_typing(gtk_root_get_focus(gtk_widget_get_root(self->form)));
    rk_exporting_start(self->exporting);
}

static void show_folder(const dialog *self) {
    const char *made = self->exporting->folder.items;
    g_autofree char *folder = rk_path_kind_of(made) == RK_PATH_FILE ? g_path_get_dirname(made) : g_strdup(made);
    g_autofree char *uri = g_filename_to_uri(folder, NULL, NULL);
    gtk_show_uri(GTK_WINDOW(gtk_widget_get_root(self->form)), uri, GDK_CURRENT_TIME);
}

static void add_form(dialog *self, GtkWidget *content) {
    self->form = rk_box_add(content, rk_column_new(4, NULL));
    self->kinds = rk_choices_new(choose_kind, self);
    for (size_t i = 0; i < rk_export_kind_count; i++) {
        rk_choices_add(self->kinds, rk_export_kinds[i].title, NULL);
    }
    GtkWidget *place = rk_row_new(2, NULL);
    self->folder = rk_box_fill(place, rk_named(rk_text_field_new(set_folder, self->exporting), "export folder"));
    rk_box_add(place, rk_browse_button_new(self->folder));
    self->included = rk_named(rk_text_field_new(set_included, self->exporting->editor), INCLUDED);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->included), "Such as: levels/, intro.ogg");
    rk_box_add(self->form, rk_property_row_new("Make", NULL, self->kinds));
    rk_box_add(
        self->form,
        rk_property_row_new(
            "Folder", "Absolute, or from the project's folder. A name that ends with .zip gives a zip file.", place));
    rk_box_add(self->form, rk_property_row_new("Also include", "Assets and folders that no scene or script names.",
                                               self->included));
}

static void show_dialog(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *content = rk_dialog_new(rk_editor_window(editor), "Build", 600, 320);
    dialog *self = RK_WIDGET_STATE(content, dialog);
    self->exporting = RK_EDITOR_SERVICE(editor, rk_exporting);
    add_form(self, content);
    self->bar = rk_box_add(content, gtk_progress_bar_new());
    gtk_widget_set_margin_top(self->bar, 10);
    self->step = rk_box_add(content, rk_named(rk_label_new("", "dim-label"), "export step"));
    self->problems = rk_box_fill(content, rk_named(rk_note_new("", NULL), "export problems"));
    gtk_widget_set_valign(self->problems, GTK_ALIGN_START);
    GtkWidget *buttons = rk_box_add(content, rk_row_new(6, NULL));
    gtk_widget_set_halign(buttons, GTK_ALIGN_END);
    self->show_folder = rk_box_add(buttons, rk_button_new("Show Folder", G_CALLBACK(show_folder), self));
    self->cancel = rk_box_add(buttons, rk_button_new("Cancel Build", G_CALLBACK(rk_exporting_cancel), self->exporting));
    self->build = rk_box_add(buttons, rk_named(rk_button_new("Build", G_CALLBACK(start), self), "start export"));
    gtk_widget_add_css_class(self->build, "suggested-action");
    RK_WIDGET_WATCH(content, editor, rk_exporting_changed, refresh, self);
    refresh(self);
    gtk_window_set_focus(GTK_WINDOW(gtk_widget_get_root(content)), self->build);
    rk_dialog_show(content);
}

void rk_editor_add_export_view(rk_editor *editor) {
    rk_editor_add_command(editor, &(rk_editor_command_desc){"project.build", NULL, "Build\u2026", show_dialog,
                                                            "Project", 30, "Ctrl+Shift+B"});
}
