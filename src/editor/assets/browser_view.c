#include "editor/assets/browser_view.h"

#include "editor/assets/assets.h"
#include "editor/commands/commands_view.h"
#include "editor/core/extensions.h"

enum { TREE_WIDTH = 160 };

typedef struct browser_view {
    rk_editor *editor;
    GtkWidget *panel, *place, *count, *search, *kind, *compact, *grid;
    guint tick;
    bool is_showing;
} browser_view;

static gboolean refresh(GtkWidget *panel, GdkFrameClock *clock, void *user) {
    (void)panel;
    (void)clock;
    browser_view *view = user;
    const rk_browser *browser = rk_browser_of(view->editor);
    g_autofree char *place = g_strconcat("assets/", browser->folder, NULL);
    g_autofree char *count =
        browser->selected.count > 1
            ? g_strdup_printf("%zu of %zu", (size_t)browser->selected.count, browser->items.count)
            : g_strdup_printf("%zu %s", browser->items.count, browser->items.count == 1 ? "item" : "items");
    const rk_asset_kind_desc *kind = RK_FIND_EXTENSION(view->editor, rk_asset_kind_desc, browser->kind);
    rk_label_set(view->place, place);
    rk_label_set(view->count, count);
    rk_label_set(gtk_button_get_child(GTK_BUTTON(view->kind)), kind != NULL ? kind->title : "All kinds");
    rk_widget_set_style(view->kind, "in-use", kind != NULL);
    rk_widget_set_style(view->compact, "in-use", browser->is_compact);
    view->is_showing = true;
    if (strcmp(browser->query, gtk_editable_get_text(GTK_EDITABLE(view->search))) != 0) {
        gtk_editable_set_text(GTK_EDITABLE(view->search), browser->query);
    }
    view->is_showing = false;
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    browser_view *view = user;
    rk_widget_schedule(view->panel, &view->tick, refresh, view);
}

static void on_search(const browser_view *view) {
    if (!view->is_showing) {
        rk_browser *browser = rk_browser_of(view->editor);
        rk_browser_filter(browser, gtk_editable_get_text(GTK_EDITABLE(view->search)), browser->kind);
    }
}

static gboolean on_search_key(const browser_view *view, guint key) {
    if (key == GDK_KEY_Escape) {
        rk_browser_filter(rk_browser_of(view->editor), "", "");
    } else if (key == GDK_KEY_Down || key == GDK_KEY_Return) {
        rk_browser_choose(rk_browser_of(view->editor), 0, RK_SELECT_ONLY, false);
    } else {
        return false;
    }
    gtk_widget_grab_focus(view->grid);
    return true;
}

static void list_kinds(rk_editor *editor, void *user, rk_palette *palette) {
    (void)user;
    rk_palette_offer(palette, &(rk_palette_item){"", "All kinds", NULL, "view-list-symbolic"});
    RK_EACH_EXTENSION(editor, rk_asset_kind_desc, kind) {
        rk_palette_offer(palette,
                         &(rk_palette_item){kind->id, kind->title != NULL ? kind->title : kind->id, NULL, kind->icon});
    }
}

static void choose_kind(rk_editor *editor, void *user, const char *key) {
    (void)user;
    rk_browser *browser = rk_browser_of(editor);
    rk_browser_filter(browser, browser->query, key);
}

static void show_kinds(const browser_view *view) {
    rk_picker_show(view->kind, view->editor, &(rk_palette_provider_desc){"kinds", NULL, list_kinds, choose_kind});
}

static void show_create_menu(const browser_view *view, GtkWidget *button) {
    double x = 0;
    double y = 0;
    gtk_widget_translate_coordinates(button, view->panel, 0, gtk_widget_get_height(button), &x, &y);
    rk_asset_menu_show(view->editor, view->panel, true, x, y);
}

static void run_command(const browser_view *view, GtkWidget *button) {
    rk_editor_run_command(view->editor, gtk_widget_get_name(button));
}

static GtkWidget *add_button(browser_view *view, GtkWidget *tools, const char *command, const char *icon,
                             const char *tooltip) {
    return rk_box_add(tools, rk_named(rk_icon_button_new(icon, tooltip, G_CALLBACK(run_command), view), command));
}

static void create_tools(browser_view *view) {
    GtkWidget *tools = rk_box_add(view->panel, rk_row_new(4, "tool-row"));
    rk_box_add(tools,
               rk_named(rk_icon_button_new("list-add-symbolic", "Create or import", G_CALLBACK(show_create_menu), view),
                        "create"));
    add_button(view, tools, "assets.up", "go-up-symbolic", "Up a folder (Backspace)");
    view->place = rk_box_fill(tools, rk_label_new("", NULL));
    gtk_label_set_ellipsize(GTK_LABEL(view->place), PANGO_ELLIPSIZE_START);
    view->count = rk_box_add(tools, rk_label_new("", "panel-note"));
    view->search = rk_box_add(tools, g_object_new(GTK_TYPE_ENTRY, "name", "search", "placeholder-text", "Search",
                                                  "width-chars", 6, "max-width-chars", 22, NULL));
    g_signal_connect_swapped(view->search, "changed", G_CALLBACK(on_search), view);
    rk_widget_on_key(view->search, G_CALLBACK(on_search_key), view);
    view->kind = rk_box_add(tools, rk_named(rk_button_new("All kinds", G_CALLBACK(show_kinds), view), "kind"));
    gtk_widget_add_css_class(view->kind, "flat");
    view->compact = add_button(view, tools, "assets.compact", "view-list-symbolic", "Show as a list");
    add_button(view, tools, "panel.asset_health", "rk-health-symbolic", "Asset Health");
}

static void take_focus(void *user) {
    gtk_widget_grab_focus(((const browser_view *)user)->search);
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    browser_view *view = RK_WIDGET_STATE(panel, browser_view);
    *view = (browser_view){editor, panel};
    create_tools(view);
    rk_box_fill(panel, g_object_new(GTK_TYPE_PANED, "start-child", rk_asset_folders_new(editor), "end-child",
                                    rk_asset_grid_new(editor, &view->grid), "position", TREE_WIDTH, "wide-handle", true,
                                    "resize-start-child", false, "shrink-end-child", false, NULL));
    g_signal_connect_swapped(panel, "map", G_CALLBACK(schedule), view);
    RK_WIDGET_WATCH(panel, editor, rk_browser_changed, schedule, view);
    RK_WIDGET_WATCH(panel, editor, rk_asset_search_wanted, take_focus, view);
    return panel;
}

void rk_editor_add_asset_browser_views(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"assets", NULL, "Assets", create, RK_DOCK_BOTTOM, "folder-symbolic"});
    rk_editor_add_health_panel(editor);
    rk_editor_add_asset_commands(editor);
}
