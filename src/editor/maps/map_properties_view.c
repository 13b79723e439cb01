// The Properties page: the selected object, the layer and the map.
#include "editor/maps/form_view.h"

#include "editor/maps/editing.h"

static bool is_image_layer(const json_t *layer) {
    return rk_tiled_says(layer, "type", "imagelayer");
}

static bool is_object_layer(const json_t *layer) {
    return rk_tiled_says(layer, "type", "objectgroup");
}

static const rk_member_desc layer_members[] = {
    {"Name", RK_MEMBER_TEXT, {"name"}},
    {"Class", RK_MEMBER_TEXT, {"class"}},
    {"Image", RK_MEMBER_IMAGE, {"image"}, .applies = is_image_layer, .set = rk_node_form_set_image},
    {"Repeat", RK_MEMBER_FLAG, {"repeatx", "repeaty"}, .applies = is_image_layer},
    {"Draw Order",
     RK_MEMBER_CHOICE,
     {"draworder"},
     .choices = RK_STRINGS("topdown", "index"),
     .applies = is_object_layer},
    {"Opacity", RK_MEMBER_NUMBER, {"opacity"}, 1, 0, 1, 0.01},
    {"Tint", RK_MEMBER_COLOR, {"tintcolor"}},
    {"Offset", RK_MEMBER_NUMBER, {"offsetx", "offsety"}},
    {"Parallax", RK_MEMBER_NUMBER, {"parallaxx", "parallaxy"}, 1, .step = 0.01},
    {0},
};

static bool is_finite(const json_t *map) {
    return !rk_tiled_flag(map, "infinite");
}

static bool is_hexagonal(const json_t *map) {
    return rk_tiled_says(map, "orientation", "hexagonal");
}

static bool is_staggered(const json_t *map) {
    return is_hexagonal(map) || rk_tiled_says(map, "orientation", "staggered");
}

static bool set_shape(const rk_node_ref *ref, const char *key, json_t *value) {
    rk_open_map *map = rk_sound_map_of(ref->document);
    const json_t *root = ref->document->root;
    bool ok = false;
    if (map != NULL && json_is_string(value)) {
        ok = rk_map_set_orientation(map, json_string_value(value));
    } else if (map != NULL && json_is_boolean(value)) {
        ok = rk_map_set_infinite(map, json_is_true(value));
    } else if (map != NULL) {
        ok = rk_map_resize(map, strcmp(key, "width") == 0 ? json_integer_value(value) : rk_tiled_whole(root, "width"),
                           strcmp(key, "height") == 0 ? json_integer_value(value) : rk_tiled_whole(root, "height"));
    }
    json_decref(value);
    return ok;
}

static const rk_member_desc map_members[] = {
    {"Orientation",
     RK_MEMBER_CHOICE,
     {"orientation"},
     .choices = RK_STRINGS("orthogonal", "isometric", "staggered", "hexagonal"),
     .set = set_shape},
    {"Infinite", RK_MEMBER_FLAG, {"infinite"}, .set = set_shape},
    {"Cells", RK_MEMBER_COUNT, {"width", "height"}, .applies = is_finite, .set = set_shape},
    {"Cell Size", RK_MEMBER_WHOLE, {"tilewidth", "tileheight"}, 0, 2, RK_MAX_IMAGE_SIDE},
    {"Hexagon Side", RK_MEMBER_WHOLE, {"hexsidelength"}, 0, 0, RK_MAX_IMAGE_SIDE, .applies = is_hexagonal},
    {"Stagger Axis", RK_MEMBER_CHOICE, {"staggeraxis"}, .choices = RK_STRINGS("y", "x"), .applies = is_staggered},
    {"Stagger Index",
     RK_MEMBER_CHOICE,
     {"staggerindex"},
     .choices = RK_STRINGS("odd", "even"),
     .applies = is_staggered},
    {"Draw Order",
     RK_MEMBER_CHOICE,
     {"renderorder"},
     .choices = RK_STRINGS("right-down", "right-up", "left-down", "left-up")},
    {"Background", RK_MEMBER_COLOR, {"backgroundcolor"}},
    {"Class", RK_MEMBER_TEXT, {"class"}},
    {0},
};

typedef struct properties_view {
    rk_map_editing *model;
    GtkWidget *object, *layer, *map;
} properties_view;

static void show_in_section(GtkWidget *form, const rk_node_ref *ref, json_t *inherited) {
    rk_node_form_show(form, ref, inherited);
    gtk_widget_set_visible(gtk_widget_get_parent(gtk_widget_get_parent(form)), ref->document != NULL);
}

static void refresh(void *user) {
    const properties_view *view = user;
    const rk_map_editing *model = view->model;
    const rk_open_map *map = rk_edited_map(model);
    const rk_node_ref layer = map != NULL ? rk_layer_ref(map, model->layer) : (rk_node_ref){0};
    const rk_object_board board = rk_edited_board(model);
    if (board.model != NULL && model->objects.selected.count == 1) {
        const size_t index = model->objects.selected.items[0];
        const rk_node_ref object = rk_node_child(&layer, "objects", (int64_t)index);
        show_in_section(view->object, &object, rk_object_inherited(&board.objects.items[index]));
    } else {
        show_in_section(view->object, &(rk_node_ref){0}, NULL);
    }
    show_in_section(view->layer, &layer, NULL);
    show_in_section(view->map, &(rk_node_ref){map != NULL ? map->document : NULL}, NULL);
}

static GtkWidget *add_section(GtkWidget *column, const char *title, GtkWidget *form) {
    // The section shows and hides its content by itself.
    GtkWidget *content = rk_column_new(0, NULL);
    rk_box_add(column, rk_section_new(title, content, NULL));
    return rk_box_add(content, form);
}

GtkWidget *rk_map_properties_view_new(rk_editor *editor) {
    GtkWidget *column = rk_column_new(0, NULL);
    properties_view *view = RK_WIDGET_STATE(column, properties_view);
    view->model = rk_map_editing_of(editor);
    view->object = add_section(column, "Object", rk_node_form_new(editor, "object", rk_object_members, true));
    view->layer = add_section(column, "Layer", rk_node_form_new(editor, "layer", layer_members, true));
    view->map = add_section(column, "Map", rk_node_form_new(editor, "map", map_members, true));
    RK_WIDGET_WATCH(column, editor, rk_map_editing_changed, rk_refresh_soon, rk_refresher_new(column, refresh, view));
    return rk_scroller_new(column);
}
