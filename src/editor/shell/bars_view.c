// The strips round the dock: the open documents' tabs, banners, toasts and the status bar.
#include "editor/core/console.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/shell/shell.h"

enum { MOST_TOASTS = 3, TOAST_SECONDS = 5 };

static GtkWidget *build_tab(rk_document *document, const char *title) {
    GtkWidget *tab = rk_named(rk_row_new(0, "document-tab"), document->path);
    GtkWidget *button = rk_box_add(tab, rk_button_new(title, G_CALLBACK(rk_document_activate), document));
    gtk_widget_add_css_class(button, "flat");
    rk_box_add(tab,
               rk_icon_button_new("window-close-symbolic", "Close", G_CALLBACK(rk_shell_close_document), document));
    rk_widget_set_style(tab, "active", document == rk_editor_active_document(document->editor));
    return tab;
}

static void reload(rk_document *document) {
    rk_error err;
    if (!rk_document_reload(document, &err)) {
        rk_editor_tell(document->editor, &err);
    }
}

static void overwrite(rk_document *document) {
    rk_error err;
    if (!rk_document_overwrite(document, &err)) {
        rk_editor_tell(document->editor, &err);
    }
}

GtkWidget *rk_banner_add(GtkWidget *column, const char *text) {
    GtkWidget *banner = rk_box_add(column, rk_row_new(6, "banner"));
    rk_box_fill(banner, rk_label_new(text, NULL));
    return banner;
}

typedef struct documents_view {
    rk_editor *editor;
    GtkWidget *tabs, *conflicts;
    const rk_document *closing;
    guint shown; ///< A hash of what the widgets show, so that a drag does not make them again for each step.
} documents_view;

static void show_documents(documents_view *view) {
    rk_box_clear(view->tabs);
    rk_box_clear(view->conflicts);
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(view->editor, i)) != NULL; i++) {
        g_autofree char *name = g_filename_display_basename(document->path);
        g_autofree char *title = g_strconcat(name, rk_document_has_unsaved_edits(document) ? " \u2022" : "", NULL);
        if (document != view->closing && document->kind != RK_DOCUMENT_OTHER) {
            rk_box_add(view->tabs, build_tab(document, title));
        }
        if (document != view->closing && document->is_in_conflict) {
            g_autofree char *text =
                g_strconcat(document->path, " has been changed or removed by another program.", NULL);
            GtkWidget *banner = rk_banner_add(view->conflicts, text);
            rk_box_add(banner, rk_button_new("Reload", G_CALLBACK(reload), document));
            rk_box_add(banner, rk_button_new("Overwrite", G_CALLBACK(overwrite), document));
        }
    }
}

static void refresh_documents(void *user) {
    documents_view *view = user;
    g_autoptr(GString) state = g_string_new(NULL);
    const rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(view->editor, i)) != NULL; i++) {
        g_string_append_printf(state, "%s %d%d%d%d\n", document->path, rk_document_has_unsaved_edits(document),
                               document->is_in_conflict, document == rk_editor_active_document(view->editor),
                               document == view->closing);
    }
    if (g_string_hash(state) != view->shown) {
        view->shown = g_string_hash(state);
        show_documents(view);
    }
}

static void on_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    documents_view *view = user;
    view->closing = event->document;
    refresh_documents(view);
    view->closing = NULL;
}

GtkWidget *rk_document_tabs_new(const rk_shell *shell) {
    GtkWidget *scroller = gtk_scrolled_window_new();
    documents_view *view = RK_WIDGET_STATE(scroller, documents_view);
    *view = (documents_view){shell->editor, rk_row_new(0, "document-tabs"),
                             rk_box_add(shell->banners, rk_column_new(0, NULL))};
    g_object_set(scroller, "child", view->tabs, "vscrollbar-policy", GTK_POLICY_NEVER, "hscrollbar-policy",
                 GTK_POLICY_EXTERNAL, NULL);
    RK_WIDGET_WATCH(scroller, shell->editor, rk_document_opened, refresh_documents, view);
    RK_WIDGET_WATCH(scroller, shell->editor, rk_document_activated, refresh_documents, view);
    RK_WIDGET_WATCH(scroller, shell->editor, rk_document_changed, refresh_documents, view);
    RK_WIDGET_WATCH(scroller, shell->editor, rk_document_saved, refresh_documents, view);
    RK_WIDGET_WATCH(scroller, shell->editor, rk_document_conflict_changed, refresh_documents, view);
    RK_WIDGET_SUBSCRIBE(scroller, shell->editor, rk_document_closing, on_closing, view);
    return scroller;
}

static gboolean end_toast(void *toast) {
    gtk_box_remove(GTK_BOX(gtk_widget_get_parent(toast)), toast);
    return G_SOURCE_REMOVE;
}

static void on_toast(void *toasts, const rk_toast_wanted *event, rk_delivery *delivery) {
    (void)delivery;
    GtkWidget *toast = rk_box_add(toasts, rk_label_new(event->text, "toast"));
    g_object_set(toast, "wrap", true, "lines", 4, "max-width-chars", 70, "halign", GTK_ALIGN_END, NULL);
    rk_widget_set_style(toast, "problem", event->level >= RK_LOG_WARNING);
    g_timeout_add_seconds(TOAST_SECONDS, end_toast, toast);
    g_signal_connect(toast, "destroy", G_CALLBACK(g_source_remove_by_user_data), NULL);
    for (int i = 0; i < MOST_TOASTS && toast != NULL; i++) {
        toast = gtk_widget_get_prev_sibling(toast);
    }
    if (toast != NULL) {
        end_toast(toast);
    }
}

typedef struct status_view {
    const rk_console *console;
    GtkWidget *message, *job, *progress;
} status_view;

static void refresh_status(void *user) {
    const status_view *view = user;
    const rk_console *console = view->console;
    rk_label_set(view->message,
                 console->entries.count > 0 ? console->entries.items[console->entries.count - 1]->text : "");
    const rk_editor_job job = console->jobs.count > 0 ? console->jobs.items[0] : (rk_editor_job){.share = -1};
    g_autofree char *several =
        g_strdup_printf("%s and %zu more", job.text != NULL ? job.text : "", console->jobs.count - 1);
    rk_label_set(view->job, console->jobs.count > 1 ? several : job.text);
    gtk_widget_set_visible(view->progress, job.share >= 0);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(view->progress), job.share >= 0 ? job.share : 0);
}

GtkWidget *rk_status_bar_new(const rk_shell *shell) {
    GtkWidget *toasts = rk_column_new(6, "toasts");
    g_object_set(toasts, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "can-target", false, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(shell->overlay), toasts);
    RK_WIDGET_SUBSCRIBE(toasts, shell->editor, rk_toast_wanted, on_toast, toasts);
    GtkWidget *bar = rk_named(rk_row_new(8, "status-bar"), "status");
    status_view *view = RK_WIDGET_STATE(bar, status_view);
    view->console = RK_EDITOR_SERVICE(shell->editor, rk_console);
    view->message = rk_box_fill(bar, rk_label_new("", "dim-label"));
    view->job = rk_box_add(bar, rk_label_new("", NULL));
    view->progress = rk_box_add(bar, gtk_progress_bar_new());
    gtk_label_set_single_line_mode(GTK_LABEL(view->message), true);
    gtk_widget_set_valign(view->progress, GTK_ALIGN_CENTER);
    RK_WIDGET_WATCH(bar, shell->editor, rk_console_changed, refresh_status, view);
    RK_WIDGET_WATCH(bar, shell->editor, rk_jobs_changed, refresh_status, view);
    refresh_status(view);
    return bar;
}
