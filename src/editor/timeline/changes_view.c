#include "editor/timeline/timeline_view.h"

#include <retick/editor/commands.h>

enum { WIDTH = 420, WHO_LETTERS = 8 };

typedef struct source_link {
    rk_editor *editor;
    rk_place place;
} source_link;

static void show_source(const source_link *link) {
    RK_PUBLISH(rk_editor_events(link->editor), rk_file_wanted, &(rk_file_wanted){link->place});
}

GtkWidget *rk_source_button_new(rk_editor *editor, rk_place place) {
    g_autofree char *name = g_filename_display_basename(place.file);
    g_autofree char *text = g_strdup_printf("%s:%u", name, place.line);
    GtkWidget *button = gtk_button_new_with_label(text);
    source_link *link = RK_WIDGET_STATE(button, source_link);
    *link = (source_link){editor, place};
    link->place.file = memcpy(rk_widget_alloc(button, strlen(place.file) + 1), place.file, strlen(place.file));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(show_source), link);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_add_css_class(button, "source-link");
    return button;
}

typedef struct changes_view {
    rk_editor_timeline *timeline;
    GtkWidget *root, *title, *list, *nothing;
} changes_view;

static GtkWidget *build_row(const changes_view *view, const rk_timeline_change *change) {
    g_autofree char *tick = g_strdup_printf("%llu", (unsigned long long)change->tick);
    g_autofree char *values = g_strdup_printf("%s → %s", change->before != NULL ? change->before : "nothing",
                                              change->after != NULL ? change->after : "nothing");
    g_autofree char *whole = g_strdup_printf("Tick %s: %s by %s", tick, values, change->who);
    GtkWidget *row = rk_row_new(8, NULL);
    gtk_widget_set_tooltip_text(row, whole);
    gtk_label_set_ellipsize(GTK_LABEL(rk_box_add(row, rk_label_new(tick, "dim-label"))), PANGO_ELLIPSIZE_NONE);
    rk_box_add(row, rk_label_new(values, "numeric"));
    // It takes only what the values leave.
    gtk_label_set_max_width_chars(GTK_LABEL(rk_box_fill(row, rk_label_new(change->who, "dim-label"))), WHO_LETTERS);
    if (change->source.file != NULL) {
        rk_box_add(row, rk_source_button_new(view->timeline->editor, change->source));
    }
    return row;
}

static void refresh(void *user) {
    const changes_view *view = user;
    const rk_editor_timeline *timeline = view->timeline;
    GtkListBox *list = GTK_LIST_BOX(view->list);
    gtk_widget_set_visible(view->root, timeline->why_path != NULL);
    rk_label_set(view->title, timeline->why_path);
    rk_label_set(view->nothing, timeline->is_asking_why ? "Looking back…" : "Nothing has changed it lately");
    while (gtk_list_box_get_row_at_index(list, 0) != NULL) {
        gtk_list_box_remove(list, GTK_WIDGET(gtk_list_box_get_row_at_index(list, 0)));
    }
    for (size_t i = 0; i < timeline->changes.count; i++) {
        gtk_list_box_append(list, build_row(view, &timeline->changes.items[i]));
    }
}

static void on_row_activated(rk_editor_timeline *timeline, GtkListBoxRow *row) {
    rk_editor_timeline_seek(timeline, timeline->changes.items[gtk_list_box_row_get_index(row)].position);
}

static void put_away(rk_editor_timeline *timeline) {
    rk_editor_timeline_ask_why(timeline, NULL);
}

GtkWidget *rk_changes_view_new(rk_editor_timeline *timeline) {
    GtkWidget *root = rk_named(rk_column_new(0, "timeline-changes"), "changes");
    changes_view *view = RK_WIDGET_STATE(root, changes_view);
    *view = (changes_view){timeline, root, rk_label_new(NULL, "heading"), gtk_list_box_new(),
                           rk_label_new(NULL, "dim-label")};
    GtkWidget *header = rk_box_add(root, rk_row_new(6, "timeline-heading"));
    rk_box_add(header, rk_label_new("Who changed", "dim-label"));
    rk_box_fill(header, view->title);
    rk_box_add(header, rk_icon_button_new("window-close-symbolic", "Close", G_CALLBACK(put_away), timeline));
    gtk_label_set_xalign(GTK_LABEL(view->nothing), 0.5F);
    gtk_list_box_set_placeholder(GTK_LIST_BOX(view->list), view->nothing);
    g_signal_connect_swapped(view->list, "row-activated", G_CALLBACK(on_row_activated), timeline);
    rk_box_add(root, rk_scroller_new(view->list));
    gtk_widget_set_size_request(root, WIDTH, -1);
    gtk_widget_set_hexpand(root, false);
    RK_WIDGET_WATCH(root, timeline->editor, rk_why_changed, refresh, view);
    refresh(view);
    return root;
}
