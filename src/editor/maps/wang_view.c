// The Terrain page: a tileset's Wang sets and their colours, which clicks on the tiles mark them with.
#include "editor/maps/form_view.h"

#include "editor/maps/tileset_editing.h"
#include "editor/widgets/choices.h"

enum { SWATCH_SIDE = 14 };

typedef struct wang_view {
    rk_tileset_editing *model;
    GtkWidget *sets, *remove_set, *details, *set_form, *colors, *color_form, *flips_form;
} wang_view;

static const rk_member_desc set_members[] = {
    {"Name", RK_MEMBER_TEXT, {"name"}},
    {"Tiles Meet At", RK_MEMBER_CHOICE, {"type"}, .choices = RK_STRINGS("mixed", "corner", "edge")},
    {0},
};

static const rk_member_desc color_members[] = {
    {"Name", RK_MEMBER_TEXT, {"name"}},
    {"Colour", RK_MEMBER_COLOR, {"color"}},
    {"Probability", RK_MEMBER_NUMBER, {"probability"}, 1, 0, 1e6, 0.01},
    {0},
};

static const rk_member_desc flip_members[] = {
    {"May Flip", RK_MEMBER_FLAG, {"hflip", "vflip"}},
    {"May Rotate", RK_MEMBER_FLAG, {"rotate"}},
    {0},
};

static const json_t *colors_of(const wang_view *view) {
    const rk_node_ref set = rk_edited_wang_set(view->model);
    return json_object_get(rk_node_get(&set), "colors");
}

static void choose_set(const wang_view *view) {
    view->model->set = gtk_drop_down_get_selected(GTK_DROP_DOWN(view->sets));
    rk_tileset_editing_announce(view->model);
}

static void add_set(const wang_view *view) {
    rk_tileset_editing *model = view->model;
    if (rk_wang_set_add(&model->tileset, "corner")) {
        model->set = json_array_size(json_object_get(rk_node_get(&model->tileset), "wangsets")) - 1;
        rk_tileset_editing_announce(model);
    }
}

static void remove_set(const wang_view *view) {
    const rk_node_ref set = rk_edited_wang_set(view->model);
    rk_node_put(&set, NULL, "Remove Terrain Set");
}

static void choose_color(const wang_view *view, GtkListBoxRow *row) {
    if (row != NULL) {
        view->model->color = (uint8_t)(gtk_list_box_row_get_index(row) + 1);
        rk_tileset_editing_announce(view->model);
    }
}

static void add_color(const wang_view *view) {
    const rk_node_ref set = rk_edited_wang_set(view->model);
    if (rk_wang_color_add(&set)) {
        view->model->color = (uint8_t)json_array_size(colors_of(view));
        rk_tileset_editing_announce(view->model);
    }
}

static void remove_color(const wang_view *view) {
    const rk_node_ref set = rk_edited_wang_set(view->model);
    rk_wang_color_remove(&set, view->model->color);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *view) {
    const int index =
        gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(GTK_WIDGET(area), GTK_TYPE_LIST_BOX_ROW)));
    rk_use_wang_color(cairo, json_array_get(colors_of(view), (size_t)index), 1);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_fill(cairo);
}

static void show_colors(wang_view *view) {
    GtkListBox *list = GTK_LIST_BOX(view->colors);
    const json_t *colors = colors_of(view);
    for (int i = 0; (size_t)i < json_array_size(colors) || gtk_list_box_get_row_at_index(list, i) != NULL; i++) {
        if (gtk_list_box_get_row_at_index(list, i) == NULL) {
            GtkWidget *box = rk_row_new(8, NULL);
            GtkWidget *swatch =
                rk_box_add(box, g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIDE, "content-height",
                                             SWATCH_SIDE, "valign", GTK_ALIGN_CENTER, NULL));
            gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, view, NULL);
            rk_box_fill(box, rk_label_new("", NULL));
            gtk_list_box_append(list, box);
        }
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(list, i);
        gtk_widget_set_visible(GTK_WIDGET(row), (size_t)i < json_array_size(colors));
        gtk_widget_queue_draw(gtk_widget_get_first_child(gtk_list_box_row_get_child(row)));
        rk_label_set(gtk_widget_get_last_child(gtk_list_box_row_get_child(row)),
                     rk_tiled_text(json_array_get(colors, (size_t)i), "name"));
    }
    rk_list_box_mark(view->colors, view->model->color - 1, view);
}

static void refresh(void *user) {
    wang_view *view = user;
    const rk_tileset_editing *model = view->model;
    const json_t *sets = json_object_get(rk_node_get(&model->tileset), "wangsets");
    g_autofree const char **names = g_new0(const char *, json_array_size(sets) + 1);
    for (size_t i = 0; i < json_array_size(sets); i++) {
        names[i] = rk_tiled_text(json_array_get(sets, i), "name");
    }
    rk_drop_down_show(view->sets, names, model->set, view);
    const rk_node_ref set = rk_edited_wang_set(model);
    const rk_node_ref color = rk_node_child(&set, "colors", model->color - 1);
    const rk_node_ref flips = rk_node_child(&model->tileset, "transformations", -1);
    gtk_widget_set_sensitive(view->remove_set, set.document != NULL);
    gtk_widget_set_visible(view->details, set.document != NULL);
    rk_node_form_show(view->set_form, &set, NULL);
    rk_node_form_show(view->color_form, rk_node_get(&color) != NULL ? &color : &(rk_node_ref){0}, NULL);
    rk_node_form_show(view->flips_form, &flips, NULL);
    show_colors(view);
}

GtkWidget *rk_wang_view_new(rk_editor *editor) {
    GtkWidget *column = rk_column_new(0, NULL);
    wang_view *view = RK_WIDGET_STATE(column, wang_view);
    view->model = rk_tileset_editing_of(editor);
    GtkWidget *bar = rk_box_add(column, rk_row_new(2, "tool-row"));
    view->sets = rk_box_fill(bar, rk_drop_down_new(G_CALLBACK(choose_set), view));
    rk_box_add(bar,
               rk_named(rk_icon_button_new("list-add-symbolic", "Add a Set of Terrains", G_CALLBACK(add_set), view),
                        "add-set"));
    view->remove_set =
        rk_box_add(bar, rk_icon_button_new("list-remove-symbolic", "Remove the Set", G_CALLBACK(remove_set), view));
    view->details = rk_box_add(column, rk_column_new(0, NULL));
    view->set_form = rk_box_add(view->details, rk_node_form_new(editor, "wangset", set_members, false));
    view->flips_form = rk_box_add(view->details, rk_node_form_new(editor, "flips", flip_members, false));
    GtkWidget *tools = rk_row_new(0, NULL);
    rk_box_add(tools, rk_named(rk_icon_button_new("list-add-symbolic", "Add a Terrain", G_CALLBACK(add_color), view),
                               "add-terrain"));
    rk_box_add(tools, rk_icon_button_new("list-remove-symbolic", "Remove the Terrain", G_CALLBACK(remove_color), view));
    GtkWidget *content = rk_column_new(4, NULL);
    rk_box_add(view->details, rk_section_new("Terrains", content, tools));
    view->colors = rk_box_add(content, rk_list_box_new("wang-colors", G_CALLBACK(choose_color), view));
    view->color_form = rk_box_add(content, rk_node_form_new(editor, "wangcolor", color_members, false));
    rk_box_add(
        column,
        rk_note_new(
            "Click or drag on the tiles to mark where the terrain lies. Ctrl marks a whole tile, and Shift clears.",
            "panel-note"));
    RK_WIDGET_WATCH(column, editor, rk_tileset_editing_changed, rk_refresh_soon,
                    rk_refresher_new(column, refresh, view));
    return rk_scroller_new(column);
}
