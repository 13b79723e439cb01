#include "editor/history/history_view.h"

#include "editor/core/history.h"
#include "editor/widgets/parts.h"

/// Row N stands for the state with N steps done.
typedef struct history_view {
    rk_undo_history *history;
    GtkWidget *list;
    guint tick;
} history_view;

static void setup_row(history_view *view, GtkListItem *item) {
    (void)view;
    gtk_list_item_set_child(item, rk_label_new("", NULL));
    g_object_set_data(G_OBJECT(gtk_list_item_get_child(item)), "rk-item", item);
}

static void show_step(const history_view *view, GtkWidget *label, size_t row) {
    const rk_undo_step *step = row - 1 < view->history->steps.count ? &view->history->steps.items[row - 1] : NULL;
    g_autofree char *text = step != NULL ? g_strjoin(" \u00b7 ", step->label, step->subject, NULL) : NULL;
    rk_label_set(label, step != NULL ? text : "Start");
    rk_widget_set_style(label, "dim-label", row > view->history->done_count);
    rk_widget_set_style(label, "current-step", row == view->history->done_count);
}

static void bind_row(const history_view *view, GtkListItem *item) {
    show_step(view, gtk_list_item_get_child(item), gtk_list_item_get_position(item));
}

static gboolean refresh(GtkWidget *list, GdkFrameClock *clock, void *user) {
    (void)clock;
    history_view *view = user;
    // The rows stay, since keys go astray while the one with the focus is being replaced.
    const size_t wanted = view->history->steps.count + 1;
    const size_t kept = MIN(wanted, rk_list_count(list));
    rk_list_splice(list, kept, rk_list_count(list) - kept, wanted - kept);
    for (GtkWidget *row = gtk_widget_get_first_child(list); row != NULL; row = gtk_widget_get_next_sibling(row)) {
        GtkWidget *label = gtk_widget_get_first_child(row);
        GtkListItem *item = label != NULL ? g_object_get_data(G_OBJECT(label), "rk-item") : NULL;
        if (item != NULL) {
            bind_row(view, item);
        }
    }
    rk_list_select(list, view->history->done_count);
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    history_view *view = user;
    rk_widget_schedule(view->list, &view->tick, refresh, view);
}

static void go_to(const history_view *view, guint row) {
    rk_history_go_to(view->history->editor, MIN(row, view->history->steps.count));
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    history_view *view = RK_WIDGET_STATE(panel, history_view);
    *view = (history_view){RK_EDITOR_SERVICE(editor, rk_undo_history),
                           rk_list_new(G_CALLBACK(setup_row), G_CALLBACK(bind_row), view)};
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(view->list), true);
    g_signal_connect_swapped(view->list, "activate", G_CALLBACK(go_to), view);
    g_signal_connect_swapped(view->list, "map", G_CALLBACK(schedule), view);
    rk_box_add(panel, rk_scroller_new(view->list));
    RK_WIDGET_WATCH(panel, editor, rk_history_changed, schedule, view);
    return panel;
}

void rk_editor_add_history_view(rk_editor *editor) {
    rk_editor_add_panel(
        editor, &(rk_panel_desc){"history", NULL, "History", create, RK_DOCK_RIGHT, "document-open-recent-symbolic"});
}
