#include "editor/maps/parts_view.h"

#include "editor/maps/editing.h"

#define ROW_KEY "rk-layer-row"
enum { INDENT = 14, LEAST_HEIGHT = 46, MOST_HEIGHT = 156 };

typedef struct layers_view {
    rk_map_editing *model;
    GtkWidget *list, *buttons;
    rk_refresher *scrolling; ///< A frame later, once the rows have been laid out.
    int count, chosen;       ///< Of the rows that have been filled.
} layers_view;

typedef struct layer_row {
    layers_view *view;
    size_t layer;
    GtkWidget *icon, *name, *eye, *lock;
} layer_row;

static void toggle(const layers_view *view, size_t layer, const char *key) {
    const rk_open_map *map = rk_edited_map(view->model);
    const rk_node_ref ref = map != NULL ? rk_layer_ref(map, layer) : (rk_node_ref){0};
    const json_t *node = rk_node_get(&ref);
    if (strcmp(key, "locked") == 0) {
        const bool is_locked = rk_tiled_flag(node, key);
        rk_node_set(&ref, key, is_locked ? NULL : json_true(), is_locked ? "Unlock Layer" : "Lock Layer");
    } else {
        const bool is_shown = json_object_get(node, key) == NULL || rk_tiled_flag(node, key);
        rk_node_set(&ref, key, json_boolean(!is_shown), is_shown ? "Hide Layer" : "Show Layer");
    }
}

static void on_switch(const layer_row *row, const GtkWidget *button) {
    toggle(row->view, row->layer, button == row->lock ? "locked" : "visible");
}

static GtkWidget *add_switch(GtkWidget *box, layer_row *row, const char *name, const char *tooltip) {
    GtkWidget *button = rk_box_add(
        box, rk_named(rk_icon_button_new("view-reveal-symbolic", tooltip, G_CALLBACK(on_switch), row), name));
    gtk_widget_set_focusable(button, false);
    return button;
}

static layer_row *row_at(layers_view *view, int index) {
    if (gtk_list_box_get_row_at_index(GTK_LIST_BOX(view->list), index) == NULL) {
        GtkWidget *box = rk_row_new(6, "layer-row");
        layer_row *row = RK_WIDGET_STATE(box, layer_row);
        row->view = view;
        row->icon = rk_box_add(box, gtk_image_new());
        row->name = rk_box_fill(box, rk_label_new("", NULL));
        row->lock = add_switch(box, row, "lock", "Lock (Shift+Space)");
        row->eye = add_switch(box, row, "eye", "Show (Space)");
        gtk_list_box_append(GTK_LIST_BOX(view->list), box);
        g_object_set_data(G_OBJECT(gtk_widget_get_parent(box)), ROW_KEY, row);
    }
    return g_object_get_data(G_OBJECT(gtk_list_box_get_row_at_index(GTK_LIST_BOX(view->list), index)), ROW_KEY);
}

static void show_layer(layers_view *view, const rk_open_map *map, size_t index) {
    static const char *const icons[] = {[RK_LAYER_TILES] = "rk-grid-symbolic",
                                        [RK_LAYER_OBJECTS] = "rk-map-polygon-symbolic",
                                        [RK_LAYER_IMAGE] = "rk-sprite-symbolic",
                                        [RK_LAYER_GROUP] = "folder-symbolic"};
    const rk_map_layer *layer = rk_layer_at(map, index);
    const rk_node_ref ref = rk_layer_ref(map, index);
    const json_t *node = rk_node_get(&ref);
    const bool is_hidden = json_object_get(node, "visible") != NULL && !rk_tiled_flag(node, "visible");
    view->chosen = index == view->model->layer ? view->count : view->chosen;
    layer_row *row = row_at(view, view->count++);
    row->layer = index;
    g_autofree char *name = g_strconcat("layer:", layer->name, NULL);
    gtk_widget_set_name(gtk_widget_get_parent(row->name), name);
    g_object_set(row->icon, "icon-name", icons[layer->kind], "margin-start", INDENT * ((int)ref.count - 1), NULL);
    rk_label_set(row->name, layer->name[0] != '\0' ? layer->name : "(unnamed)");
    rk_widget_set_style(row->name, "dim-label", !layer->visible);
    gtk_button_set_icon_name(GTK_BUTTON(row->eye), is_hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
    gtk_button_set_icon_name(GTK_BUTTON(row->lock),
                             rk_tiled_flag(node, "locked") ? "changes-prevent-symbolic" : "changes-allow-symbolic");
    rk_widget_set_style(row->eye, "unusual", is_hidden);
    rk_widget_set_style(row->lock, "unusual", rk_tiled_flag(node, "locked"));
}

/// The frontmost first, and each group above what it holds.
static void show_group(layers_view *view, const rk_open_map *map, const rk_map_layer *group) {
    for (size_t i = map->mirror->model->layers.count; i-- > 0;) {
        const rk_map_layer *layer = rk_layer_at(map, i);
        if (layer->group == group) {
            show_layer(view, map, i);
        }
        if (layer->group == group && layer->kind == RK_LAYER_GROUP) {
            show_group(view, map, layer);
        }
    }
}

static void show_chosen_row(void *list) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(list));
    GtkWidget *scroller = gtk_widget_get_ancestor(list, GTK_TYPE_SCROLLED_WINDOW);
    if (row != NULL && scroller != NULL) {
        int height = 0;
        gtk_widget_measure(GTK_WIDGET(row), GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
        const double top = (double)gtk_list_box_row_get_index(row) * height;
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)), top,
                                  top + height);
    }
}

static void refresh(void *user) {
    layers_view *view = user;
    const int before = view->chosen;
    view->count = 0;
    view->chosen = -1;
    if (rk_edited_map(view->model) != NULL) {
        show_group(view, rk_edited_map(view->model), NULL);
    }
    // Spare rows are kept, so that the focus is never taken from under the keyboard.
    GtkListBoxRow *row = NULL;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(view->list), i)) != NULL; i++) {
        gtk_widget_set_visible(GTK_WIDGET(row), i < view->count);
    }
    rk_list_box_mark(view->list, view->chosen, view);
    if (view->chosen != before) {
        rk_refresh_soon(view->scrolling);
    }
    rk_command_buttons_show(view->buttons, view->model->editor);
}

static void on_selected(const layers_view *view, GObject *row) {
    if (row != NULL) {
        rk_map_editing_choose_layer(view->model, ((const layer_row *)g_object_get_data(row, ROW_KEY))->layer);
    }
}

static gboolean on_key(const layers_view *view, guint key, guint code, GdkModifierType held) {
    (void)code;
    if (key == GDK_KEY_space) {
        toggle(view, view->model->layer, (held & GDK_SHIFT_MASK) != 0 ? "locked" : "visible");
    } else if (key == GDK_KEY_Delete) {
        rk_editor_run_command(view->model->editor, "map.layer.delete");
    }
    return key == GDK_KEY_space || key == GDK_KEY_Delete;
}

GtkWidget *rk_layers_view_new(rk_editor *editor) {
    GtkWidget *column = rk_column_new(0, NULL);
    layers_view *view = RK_WIDGET_STATE(column, layers_view);
    view->model = rk_map_editing_of(editor);
    view->list = rk_list_box_new("layers", G_CALLBACK(on_selected), view);
    g_object_set(rk_box_add(column, rk_scroller_new(view->list)), "vexpand", false, "propagate-natural-height", true,
                 "min-content-height", LEAST_HEIGHT, "max-content-height", MOST_HEIGHT, NULL);
    view->scrolling = rk_refresher_new(column, show_chosen_row, view->list);
    rk_widget_on_key(view->list, G_CALLBACK(on_key), view);
    view->buttons = rk_box_add(column, rk_row_new(2, "tool-row"));
    rk_box_add(view->buttons, rk_label_new("Add", "panel-note"));
    rk_command_buttons_add(view->buttons, editor,
                           RK_STRINGS("map.layer.tiles", "map.layer.objects", "map.layer.image", "map.layer.group"));
    rk_box_fill(view->buttons, rk_row_new(0, NULL));
    rk_command_buttons_add(view->buttons, editor,
                           RK_STRINGS("map.layer.raise", "map.layer.lower", "map.layer.duplicate", "map.layer.delete"));
    RK_WIDGET_WATCH(column, editor, rk_map_editing_changed, rk_refresh_soon, rk_refresher_new(column, refresh, view));
    return column;
}
