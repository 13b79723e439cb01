#include "editor/dock/dock_view.h"

#include "editor/core/editor.h"

#define DESC_KEY "rk-desc"

typedef struct dock_view {
    rk_dock *dock;
    GtkWidget *overlay, *heading;
    GHashTable *holders; ///< By panel id. They outlast any arrangement.
    int width, height;   ///< Until it has a size.
    bool is_building;
} dock_view;

static const char *panel_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), RK_DOCK_PANEL_KEY);
}

static GtkWidget *tagged(GtkWidget *widget, const char *kind, const char *panel) {
    g_autofree char *name = g_strdup_printf("%s:%s", kind, panel);
    g_object_set_data_full(G_OBJECT(widget), RK_DOCK_PANEL_KEY, g_strdup(panel), g_free);
    return rk_named(widget, name);
}

static void on_focus_entered(GtkEventController *focus, dock_view *view) {
    if (!view->is_building) {
        rk_dock_note_focus(view->dock, panel_of(gtk_event_controller_get_widget(focus)));
    }
}

static GtkWidget *holder_for(dock_view *view, const rk_panel_desc *panel) {
    GtkWidget *holder = g_hash_table_lookup(view->holders, panel->id);
    if (holder == NULL) {
        holder = g_object_ref_sink(tagged(adw_bin_new(), "panel", panel->id));
        g_object_set_data(G_OBJECT(holder), DESC_KEY, (void *)panel);
        GtkEventController *focus = gtk_event_controller_focus_new();
        g_signal_connect(focus, "enter", G_CALLBACK(on_focus_entered), view);
        gtk_widget_add_controller(holder, focus);
        g_hash_table_insert(view->holders, g_strdup(panel->id), holder);
    }
    return holder;
}

static void fill(const dock_view *view, GtkWidget *holder) {
    const rk_panel_desc *panel = g_object_get_data(G_OBJECT(holder), DESC_KEY);
    if (adw_bin_get_child(ADW_BIN(holder)) != NULL || !rk_extension_is_live(panel)) {
        return;
    }
    rk_editor *editor = view->dock->editor;
    const rk_extension_call call = rk_extension_enter(editor, panel);
    GtkWidget *content = panel->create != NULL ? panel->create(editor, panel->user) : NULL;
    if (content == NULL && rk_extension_is_live(panel)) {
        rk_editor_fail(editor, "it has made no widget");
    }
    rk_extension_leave(editor, call);
    adw_bin_set_child(ADW_BIN(holder), content);
}

static void on_page_switched(dock_view *view, GtkWidget *holder) {
    if (!view->is_building) {
        fill(view, holder);
        rk_dock_note_focus(view->dock, panel_of(holder));
    }
}

static void on_close_clicked(dock_view *view, GtkWidget *button) {
    rk_dock_close_panel(view->dock, panel_of(button));
}

static GtkWidget *build_tab(dock_view *view, const rk_panel_desc *panel) {
    GtkWidget *tab = tagged(rk_row_new(4, NULL), "tab", panel->id);
    if (panel->icon != NULL) {
        rk_box_add(tab, gtk_image_new_from_icon_name(panel->icon));
    }
    gtk_label_set_ellipsize(GTK_LABEL(rk_box_add(tab, rk_label_new(panel->title, NULL))), PANGO_ELLIPSIZE_NONE);
    GtkWidget *close = rk_icon_button_new("window-close-symbolic", "Close Panel", G_CALLBACK(on_close_clicked), view);
    gtk_widget_set_focusable(rk_box_add(tab, tagged(close, "close", panel->id)), false);
    return tab;
}

static bool is_centre(const rk_dock_node *node) {
    return node->is_home && node->side == RK_DOCK_CENTRE;
}

static GtkWidget *build_group(dock_view *view, rk_dock_node *group) {
    GtkWidget *notebook = gtk_notebook_new();
    g_object_set(notebook, "scrollable", true, "show-border", false, "width-request", 120, "height-request", 70, NULL);
    g_object_set_data(G_OBJECT(notebook), RK_DOCK_NODE_KEY, group);
    for (size_t i = 0; i < group->tabs.count; i++) {
        const rk_panel_desc *panel = rk_dock_shown_panel(view->dock, &group->tabs.items[i]);
        if (panel != NULL) {
            // In two steps, since GTK 4.8 leaks a tab that comes with its page.
            gtk_notebook_append_page(GTK_NOTEBOOK(notebook), holder_for(view, panel), NULL);
            gtk_notebook_set_tab_label(GTK_NOTEBOOK(notebook), holder_for(view, panel), build_tab(view, panel));
        }
    }
    g_signal_connect_swapped(notebook, "switch-page", G_CALLBACK(on_page_switched), view);
    if (!is_centre(group)) {
        return notebook;
    }
    GtkWidget *column = rk_column_new(0, NULL);
    rk_box_add(column, view->heading);
    rk_box_fill(column, notebook);
    return column;
}

static bool shows(const dock_view *view, const rk_dock_node *node) {
    return node->parts[0] != NULL ? shows(view, node->parts[0]) || shows(view, node->parts[1])
                                  : is_centre(node) || rk_dock_front_panel(view->dock, node) != NULL;
}

static bool holds_centre(const rk_dock_node *node) {
    return node->parts[0] != NULL ? holds_centre(node->parts[0]) || holds_centre(node->parts[1]) : is_centre(node);
}

static void on_divider_moved(GtkWidget *paned, GParamSpec *property, const dock_view *view) {
    (void)property;
    rk_dock_node *split = g_object_get_data(G_OBJECT(paned), RK_DOCK_NODE_KEY);
    const int extent = gtk_widget_get_size(paned, gtk_orientable_get_orientation(GTK_ORIENTABLE(paned)));
    if (!view->is_building && extent > 0) {
        split->share = (double)gtk_paned_get_position(GTK_PANED(paned)) / extent;
    }
}

static GtkWidget *build(dock_view *view, rk_dock_node *node, int width, int height) {
    if (node->parts[0] == NULL) {
        return build_group(view, node);
    }
    if (!shows(view, node->parts[0]) || !shows(view, node->parts[1])) {
        return build(view, node->parts[shows(view, node->parts[1])], width, height);
    }
    const bool is_vertical = node->is_vertical;
    const int extent = is_vertical ? height : width;
    const int sizes[] = {(int)(node->share * extent + 0.5), extent - (int)(node->share * extent + 0.5)};
    GtkWidget *parts[2];
    for (size_t i = 0; i < 2; i++) {
        parts[i] = build(view, node->parts[i], is_vertical ? width : sizes[i], is_vertical ? sizes[i] : height);
    }
    GtkWidget *paned = gtk_paned_new(is_vertical ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
    // A narrow one takes the clicks far around it, as on the upper half of the tabs below.
    gtk_paned_set_wide_handle(GTK_PANED(paned), true);
    // What the window gains goes to the centre.
    g_object_set(paned, "start-child", parts[0], "end-child", parts[1], "position", sizes[0], "shrink-start-child",
                 false, "shrink-end-child", false, "resize-start-child", !holds_centre(node->parts[1]),
                 "resize-end-child", !holds_centre(node->parts[0]), NULL);
    g_object_set_data(G_OBJECT(paned), RK_DOCK_NODE_KEY, node);
    g_signal_connect(paned, "notify::position", G_CALLBACK(on_divider_moved), view);
    return paned;
}

static gboolean detach_holder(void *id, void *value, void *user) {
    (void)id;
    const dock_view *view = user;
    GtkWidget *holder = value;
    GtkWidget *notebook = gtk_widget_get_ancestor(holder, GTK_TYPE_NOTEBOOK);
    if (notebook != NULL) {
        gtk_notebook_remove_page(GTK_NOTEBOOK(notebook), gtk_notebook_page_num(GTK_NOTEBOOK(notebook), holder));
    }
    const bool is_gone = !rk_extension_is_live(g_object_get_data(G_OBJECT(holder), DESC_KEY));
    if (is_gone) {
        rk_widget_disown(holder, view->dock->editor);
        adw_bin_set_child(ADW_BIN(holder), NULL);
    }
    return is_gone;
}

/// Returns its notebook, or NULL if it has none.
static GtkWidget *bring_forward(dock_view *view, GtkWidget *holder) {
    GtkWidget *notebook = holder != NULL ? gtk_widget_get_ancestor(holder, GTK_TYPE_NOTEBOOK) : NULL;
    if (notebook != NULL) {
        fill(view, holder);
        view->is_building = true;
        gtk_notebook_set_current_page(GTK_NOTEBOOK(notebook), gtk_notebook_page_num(GTK_NOTEBOOK(notebook), holder));
        view->is_building = false;
    }
    return notebook;
}

/// A notebook can turn its pages only once it is in a window.
static void show_fronts(dock_view *view) {
    for (rk_dock_node *group = rk_layout_first_group(view->dock->root); group != NULL;
         group = rk_layout_next_group(group)) {
        const rk_panel_desc *front = rk_dock_front_panel(view->dock, group);
        bring_forward(view, front != NULL ? g_hash_table_lookup(view->holders, front->id) : NULL);
    }
}

static void rebuild(void *user) {
    dock_view *view = user;
    const rk_dock *dock = view->dock;
    GtkRoot *root = gtk_widget_get_root(view->overlay);
    GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;
    focus = focus != NULL && gtk_widget_is_ancestor(focus, view->overlay) ? focus : NULL;
    view->is_building = true;
    if (focus != NULL) {
        g_object_add_weak_pointer(G_OBJECT(focus), (void **)&focus);
        gtk_root_set_focus(root, NULL);
    }
    g_hash_table_foreach_remove(view->holders, detach_holder, view);
    if (gtk_widget_get_parent(view->heading) != NULL) {
        gtk_box_remove(GTK_BOX(gtk_widget_get_parent(view->heading)), view->heading);
    }
    const bool has_size = gtk_widget_get_width(view->overlay) > 0;
    rk_dock_node *top = dock->is_maximised ? rk_layout_find(dock->root, dock->focused, &(size_t){0}) : dock->root;
    gtk_overlay_set_child(GTK_OVERLAY(view->overlay),
                          build(view, top, has_size ? gtk_widget_get_width(view->overlay) : view->width,
                                has_size ? gtk_widget_get_height(view->overlay) : view->height));
    view->is_building = false;
    if (root != NULL) {
        show_fronts(view);
    }
    if (focus != NULL && gtk_widget_get_mapped(focus)) {
        gtk_widget_grab_focus(focus);
    }
    g_clear_weak_pointer(&focus);
}

static void on_panel_wanted(void *user, const rk_panel_wanted *event, rk_delivery *delivery) {
    (void)delivery;
    dock_view *view = user;
    GtkWidget *holder = g_hash_table_lookup(view->holders, event->panel);
    GtkWidget *notebook = bring_forward(view, holder);
    if (notebook == NULL) {
        return;
    }
    const bool has_focus = gtk_widget_get_state_flags(holder) & GTK_STATE_FLAG_FOCUS_WITHIN;
    if (event->takes_focus && !has_focus && !gtk_widget_child_focus(holder, GTK_DIR_TAB_FORWARD)) {
        gtk_widget_grab_focus(notebook);
    }
}

static void on_destroy(dock_view *view) {
    g_clear_pointer(&view->holders, g_hash_table_unref);
    g_clear_object(&view->heading);
}

static void on_unrealize(dock_view *view) {
    // Taking a notebook apart switches its pages, which must not make their panels.
    view->is_building = true;
}

GtkWidget *rk_dock_view_new(rk_editor *editor, GtkWidget *heading, int width, int height) {
    GtkWidget *overlay = rk_named(gtk_overlay_new(), "dock");
    dock_view *view = RK_WIDGET_STATE(overlay, dock_view);
    *view = (dock_view){RK_EDITOR_SERVICE(editor, rk_dock),
                        overlay,
                        g_object_ref_sink(heading),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref),
                        width,
                        height};
    view->dock->has_been_shown = true;
    gtk_widget_add_css_class(overlay, "dock");
    g_signal_connect_swapped(overlay, "realize", G_CALLBACK(show_fronts), view);
    g_signal_connect_swapped(overlay, "unrealize", G_CALLBACK(on_unrealize), view);
    g_signal_connect_swapped(overlay, "destroy", G_CALLBACK(on_destroy), view);
    RK_WIDGET_WATCH(overlay, editor, rk_layout_changed, rebuild, view);
    RK_WIDGET_SUBSCRIBE(overlay, editor, rk_panel_wanted, on_panel_wanted, view);
    rk_dock_view_add_dragging(overlay, view->dock);
    rebuild(view);
    return overlay;
}
