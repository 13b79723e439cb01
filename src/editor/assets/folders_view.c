#include "editor/assets/browser_view.h"

#include "base/hash.h"
#include "base/os/path.h"

#define PATH_KEY "rk-folder"
enum { INDENT = 12 };

typedef struct folders_view {
    rk_editor *editor;
    GtkWidget *scroller, *list;
    uint64_t shown; ///< A hash of the tree. Rows stay while that does, since a click may be under way in one.
    guint tick;
    bool is_showing;
} folders_view;

static const char *path_of(GtkEventController *controller) {
    return g_object_get_data(G_OBJECT(gtk_event_controller_get_widget(controller)), PATH_KEY);
}

static void on_press(const folders_view *view, int presses, double x, double y, GtkEventController *click) {
    GtkWidget *row = gtk_event_controller_get_widget(click);
    if (gtk_widget_pick(row, x, y, GTK_PICK_DEFAULT) == gtk_widget_get_first_child(row) || presses == 2) {
        gtk_gesture_set_state(GTK_GESTURE(click), GTK_EVENT_SEQUENCE_CLAIMED);
        rk_browser_toggle_folder(rk_browser_of(view->editor), path_of(click));
    }
}

static gboolean on_drop(const folders_view *view, const GValue *value, double x, double y, GtkEventController *target) {
    (void)x;
    (void)y;
    return rk_take_dropped_files(view->editor, value, path_of(target));
}

static void setup_row(folders_view *view, GtkListItem *item) {
    GtkWidget *row = rk_row_new(4, "folder-row");
    rk_box_add(row, rk_named(gtk_image_new(), "fold"));
    rk_box_add(row, gtk_image_new_from_icon_name("folder-symbolic"));
    rk_box_fill(row, rk_label_new("", NULL));
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_press), view);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
    rk_accept_files(row, G_CALLBACK(on_drop), view);
    gtk_list_item_set_child(item, row);
}

static void bind_row(const folders_view *view, GtkListItem *item) {
    const rk_browser *browser = rk_browser_of(view->editor);
    const rk_browser_folder *folder =
        &browser->tree.items[MIN(gtk_list_item_get_position(item), browser->tree.count - 1)];
    GtkWidget *row = gtk_list_item_get_child(item);
    GtkWidget *fold = gtk_widget_get_first_child(row);
    const char *arrow = folder->is_open ? "pan-down-symbolic" : "pan-end-symbolic";
    g_object_set_data_full(G_OBJECT(row), PATH_KEY, g_strdup(folder->path), g_free);
    gtk_image_set_from_icon_name(GTK_IMAGE(fold), folder->has_folders ? arrow : NULL);
    gtk_widget_set_margin_start(fold, INDENT * (int)folder->depth);
    rk_label_set(gtk_widget_get_last_child(row), folder->depth > 0 ? rk_path_name(folder->path) : "assets");
}

/// Of the folder that the grid shows, or of the closed one that holds it.
static size_t current_row(const rk_browser *browser) {
    size_t row = browser->tree.count - 1;
    while (!rk_file_is_within(browser->folder, browser->tree.items[row].path)) {
        row--;
    }
    return row;
}

static gboolean refresh(GtkWidget *scroller, GdkFrameClock *clock, void *user) {
    (void)clock;
    folders_view *view = user;
    const rk_browser *browser = rk_browser_of(view->editor);
    uint64_t hash = 1;
    const size_t current = current_row(browser);
    for (size_t i = 0; i < browser->tree.count; i++) {
        const rk_browser_folder *folder = &browser->tree.items[i];
        hash = rk_hash_combine(hash, rk_hash_name(folder->path) + folder->is_open + 2ul * folder->has_folders);
    }
    view->is_showing = true;
    const bool is_new = hash != view->shown;
    const bool had_focus = gtk_widget_get_focus_child(scroller) != NULL;
    if (is_new) {
        view->shown = hash;
        rk_list_splice(view->list, 0, rk_list_count(view->list), browser->tree.count);
    }
    if (rk_list_selected(view->list) != current) {
        rk_list_select(view->list, current);
    }
    if (is_new && had_focus) {
        gtk_widget_grab_focus(view->list);
    }
    view->is_showing = false;
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    folders_view *view = user;
    rk_widget_schedule(view->scroller, &view->tick, refresh, view);
}

static void go_to_row(const folders_view *view, size_t row) {
    rk_browser *browser = rk_browser_of(view->editor);
    if (row < browser->tree.count) {
        rk_browser_go_to(browser, browser->tree.items[row].path);
    }
}

static void on_selected(const folders_view *view) {
    if (!view->is_showing && gtk_widget_get_mapped(view->list)) {
        go_to_row(view, rk_list_selected(view->list));
    }
}

static gboolean on_key(const folders_view *view, guint key) {
    rk_browser *browser = rk_browser_of(view->editor);
    const size_t row = current_row(browser);
    const rk_browser_folder *folder = &browser->tree.items[row];
    if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
        go_to_row(view, key == GDK_KEY_Up ? row - 1 : row + 1);
    } else if (key != GDK_KEY_Left && key != GDK_KEY_Right) {
        return false;
    } else if (folder->has_folders && folder->is_open == (key == GDK_KEY_Left)) {
        rk_browser_toggle_folder(browser, folder->path);
    } else if (key == GDK_KEY_Left) {
        rk_editor_run_command(view->editor, "assets.up");
    }
    return true;
}

GtkWidget *rk_asset_folders_new(rk_editor *editor) {
    GtkWidget *scroller = rk_named(rk_scroller_new(NULL), "folders");
    folders_view *view = RK_WIDGET_STATE(scroller, folders_view);
    *view = (folders_view){editor, scroller, rk_list_new(G_CALLBACK(setup_row), G_CALLBACK(bind_row), view)};
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), view->list);
    g_signal_connect_swapped(gtk_list_view_get_model(GTK_LIST_VIEW(view->list)), "selection-changed",
                             G_CALLBACK(on_selected), view);
    g_signal_connect_swapped(scroller, "map", G_CALLBACK(schedule), view);
    rk_widget_on_key(scroller, G_CALLBACK(on_key), view);
    RK_WIDGET_WATCH(scroller, editor, rk_browser_changed, schedule, view);
    return scroller;
}
