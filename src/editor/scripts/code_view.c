// The Code panel: a tab for each source file that is open. The text lives in its document, which saves and recovers it.
#include "editor/scripts/scripts.h"

#include "base/os/path.h"
#include "editor/assets/assets.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "editor/shell/editing.h"
#include "editor/widgets/dialogs.h"
#include <gtksourceview/gtksource.h>

#define PANEL "code"
#define PAGE_KEY "rk-code-page"
#define PROBLEM_MARK "problem"

/// The panel may not have been made yet when a file is asked for.
typedef struct rk_code_wish {
    rk_document *document;
    rk_place place; ///< Without its file.
} rk_code_wish;

RK_EVENT(code_wished, { char unused; });

typedef struct code_view {
    rk_editor *editor;
    GtkWidget *tabs, *hint;
} code_view;

typedef struct code_page {
    rk_document *document;
    GtkWidget *widget, *text, *title;
    GtkTextBuffer *buffer;
    bool is_syncing; ///< One of the buffer and the document is following the other.
} code_page;

static code_page *page_at(const code_view *view, int index) {
    GtkWidget *widget = gtk_notebook_get_nth_page(GTK_NOTEBOOK(view->tabs), index);
    return widget != NULL ? g_object_get_data(G_OBJECT(widget), PAGE_KEY) : NULL;
}

static code_page *find_page(const code_view *view, const rk_document *document) {
    int index = 0;
    while (page_at(view, index) != NULL && page_at(view, index)->document != document) {
        index++;
    }
    return page_at(view, index);
}

static void show_title(const code_page *page) {
    char *title = g_strconcat(rk_path_name(page->document->path),
                              rk_document_has_unsaved_edits(page->document) ? " \u2022" : "", NULL);
    rk_label_set(page->title, title);
    g_free(title);
}

static void follow_buffer(code_page *page) {
    if (page->is_syncing) {
        return;
    }
    char *text = NULL;
    g_object_get(page->buffer, "text", &text, NULL);
    page->is_syncing = true;
    rk_document_replace_text(page->document, text, NULL, NULL);
    page->is_syncing = false;
    g_free(text);
}

static void follow_document(code_page *page) {
    if (!page->is_syncing) {
        int offset = 0;
        GtkTextIter cursor;
        g_object_get(page->buffer, "cursor-position", &offset, NULL);
        page->is_syncing = true;
        gtk_text_buffer_set_text(page->buffer, json_string_value(rk_document_get(page->document, "text")), -1);
        page->is_syncing = false;
        gtk_text_buffer_get_iter_at_offset(page->buffer, &cursor, offset);
        gtk_text_buffer_place_cursor(page->buffer, &cursor);
    }
    show_title(page);
}

static void mark_problems(const code_page *page) {
    rk_editor *editor = page->document->editor;
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(page->buffer);
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(page->buffer, &start, &end);
    gtk_source_buffer_remove_source_marks(buffer, &start, &end, PROBLEM_MARK);
    rk_arena arena = {0};
    const char *own_file = rk_editor_file(editor, &arena, page->document->path);
    const rk_problems *problems = rk_editor_build_problems(editor);
    for (size_t i = 0; i < problems->kept.count; i++) {
        const rk_error *problem = &problems->kept.items[i];
        if (problem->line > 0 && strcmp(rk_editor_file(editor, &arena, problem->file), own_file) == 0) {
            gtk_text_buffer_get_iter_at_line(page->buffer, &start, (int)problem->line - 1);
            GtkSourceMark *mark = gtk_source_buffer_create_source_mark(buffer, NULL, PROBLEM_MARK, &start);
            g_object_set_data_full(G_OBJECT(mark), PROBLEM_MARK, g_utf8_make_valid(problem->message, -1), g_free);
        }
    }
    rk_arena_free(&arena);
}

static char *describe_mark(GtkSourceMarkAttributes *attributes, GtkSourceMark *mark) {
    (void)attributes;
    return g_strdup(g_object_get_data(G_OBJECT(mark), PROBLEM_MARK));
}

static void follow_theme(GtkSourceBuffer *buffer) {
    const char *name = adw_style_manager_get_dark(adw_style_manager_get_default()) ? "Adwaita-dark" : "Adwaita";
    gtk_source_buffer_set_style_scheme(
        buffer, gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(), name));
}

static GtkWidget *create_text(const rk_document *document) {
    GtkWidget *text =
        g_object_new(GTK_SOURCE_TYPE_VIEW, "monospace", true, "show-line-numbers", true, "show-line-marks", true,
                     "auto-indent", true, "tab-width", 4, "insert-spaces-instead-of-tabs", true, "smart-backspace",
                     true, "highlight-current-line", true, NULL);
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(GTK_TEXT_VIEW(text)));
    GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();
    gtk_source_buffer_set_language(buffer, gtk_source_language_manager_guess_language(languages, document->path, NULL));
    follow_theme(buffer);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_theme), buffer,
                            G_CONNECT_SWAPPED);

    GtkSourceMarkAttributes *looks = gtk_source_mark_attributes_new();
    gtk_source_mark_attributes_set_background(looks, &(GdkRGBA){0.9f, 0.2f, 0.2f, 0.25f});
    gtk_source_mark_attributes_set_icon_name(looks, "dialog-warning-symbolic");
    g_signal_connect(looks, "query-tooltip-text", G_CALLBACK(describe_mark), NULL);
    gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(text), PROBLEM_MARK, looks, 0);
    g_object_unref(looks);
    return rk_named(text, "code-text");
}

static void close_as_answered(rk_document *document, const char *answer) {
    if (strcmp(answer, "Discard") == 0 || (strcmp(answer, "Save") == 0 && rk_editor_save(document))) {
        rk_document_close(document);
    }
}

static void ask_to_close(const code_page *page) {
    if (rk_document_has_unsaved_edits(page->document)) {
        rk_ask(page->widget, "Save your edits?", page->document->path, RK_STRINGS("Cancel", "Discard", "Save"),
               G_CALLBACK(close_as_answered), page->document);
    } else {
        rk_document_close(page->document);
    }
}

static code_page *add_page(const code_view *view, rk_document *document) {
    GtkWidget *text = create_text(document);
    GtkWidget *widget = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", text, "vexpand", true, NULL);
    code_page *page = RK_WIDGET_STATE(widget, code_page);
    *page = (code_page){document, widget, text, gtk_label_new(""), gtk_text_view_get_buffer(GTK_TEXT_VIEW(text))};
    g_object_set_data(G_OBJECT(widget), PAGE_KEY, page);
    gtk_text_buffer_begin_irreversible_action(page->buffer);
    follow_document(page);
    gtk_text_buffer_end_irreversible_action(page->buffer);
    mark_problems(page);
    g_signal_connect_swapped(page->buffer, "changed", G_CALLBACK(follow_buffer), page);

    GtkWidget *tab = rk_row_new(4, NULL);
    rk_box_add(tab, page->title);
    rk_box_add(tab, rk_named(rk_icon_button_new("window-close-symbolic", "Close", G_CALLBACK(ask_to_close), page),
                             "close-code"));
    gtk_notebook_append_page(GTK_NOTEBOOK(view->tabs), widget, tab);
    return page;
}

static void refresh(void *user) {
    const code_view *view = user;
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(view->editor, i)) != NULL; i++) {
        const code_page *page = find_page(view, document);
        if (document->is_text) {
            show_title(page != NULL ? page : add_page(view, document));
        }
    }
    gtk_widget_set_visible(view->tabs, page_at(view, 0) != NULL);
    gtk_widget_set_visible(view->hint, page_at(view, 0) == NULL);
}

static void follow_wish(void *user) {
    const code_view *view = user;
    rk_code_wish *wish = RK_EDITOR_SERVICE(view->editor, rk_code_wish);
    const code_page *page = find_page(view, wish->document);
    if (page == NULL) {
        return;
    }
    wish->document = NULL;
    gtk_notebook_set_current_page(GTK_NOTEBOOK(view->tabs),
                                  gtk_notebook_page_num(GTK_NOTEBOOK(view->tabs), page->widget));
    if (wish->place.line > 0) {
        GtkTextIter cursor;
        gtk_text_buffer_get_iter_at_line_offset(page->buffer, &cursor, (int)wish->place.line - 1,
                                                (int)MAX(wish->place.column, 1) - 1);
        gtk_text_buffer_place_cursor(page->buffer, &cursor);
        gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(page->text), gtk_text_buffer_get_insert(page->buffer), 0.2, false, 0,
                                     0);
    }
    gtk_widget_grab_focus(page->text);
}

static void on_changed(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)delivery;
    code_page *page = find_page(user, event->document);
    if (page != NULL) {
        follow_document(page);
    }
}

static void on_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    const code_view *view = user;
    const code_page *page = find_page(view, event->document);
    if (page != NULL) {
        gtk_notebook_remove_page(GTK_NOTEBOOK(view->tabs),
                                 gtk_notebook_page_num(GTK_NOTEBOOK(view->tabs), page->widget));
        gtk_widget_set_visible(view->tabs, page_at(view, 0) != NULL);
        gtk_widget_set_visible(view->hint, page_at(view, 0) == NULL);
    }
}

static void on_built(void *user) {
    for (int i = 0; page_at(user, i) != NULL; i++) {
        mark_problems(page_at(user, i));
    }
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    code_view *view = RK_WIDGET_STATE(panel, code_view);
    view->editor = editor;
    view->tabs = rk_box_fill(panel, g_object_new(GTK_TYPE_NOTEBOOK, "scrollable", true, "show-border", false, NULL));
    view->hint = rk_box_fill(panel, gtk_label_new("Open a script from the palette, or make one under File, Create."));
    rk_widget_set_style(view->hint, "dim-label", true);
    gtk_label_set_wrap(GTK_LABEL(view->hint), true);
    RK_WIDGET_WATCH(panel, editor, rk_document_opened, refresh, view);
    RK_WIDGET_WATCH(panel, editor, rk_document_saved, refresh, view);
    RK_WIDGET_WATCH(panel, editor, rk_code_state_changed, on_built, view);
    RK_WIDGET_WATCH(panel, editor, code_wished, follow_wish, view);
    RK_WIDGET_SUBSCRIBE(panel, editor, rk_document_changed, on_changed, view);
    RK_WIDGET_SUBSCRIBE(panel, editor, rk_document_closing, on_closing, view);
    g_signal_connect_swapped(panel, "map", G_CALLBACK(follow_wish), view);
    refresh(view);
    return panel;
}

static bool open_code(rk_editor *editor, void *user, rk_place place) {
    rk_code_wish *wish = user;
    if (!rk_is_text_file(place.file)) {
        return false;
    }
    rk_error err;
    rk_document *document = rk_editor_open_document(editor, place.file, &err);
    if (document == NULL) {
        rk_editor_tell(editor, &err);
        return true;
    }
    rk_editor_show_panel(editor, PANEL, false);
    *wish = (rk_code_wish){document, {NULL, place.line, place.column}};
    RK_PUBLISH(editor->events, code_wished, &(code_wished){0});
    return true;
}

void rk_editor_add_code_view(rk_editor *editor) {
    rk_code_wish *wish = RK_ARENA_NEW(&editor->arena, rk_code_wish, 1);
    gtk_source_init();
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_code_wish", wish});
    rk_editor_add_panel(editor, &(rk_panel_desc){PANEL, NULL, "Code", create, RK_DOCK_CENTRE, "text-x-generic-symbolic",
                                                 .starts_closed = true});
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"code", wish, open_code});
}
