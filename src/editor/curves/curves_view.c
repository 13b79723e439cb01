// The property editor for curves and gradients: a graph, and below it the usual field for its chosen stop.
#include "editor/curves/graph_view.h"

#include "ecs/bounded.h"
#include "editor/core/extensions.h"
#include "editor/inspector/fields.h"
#include "editor/scenes/value_json.h"

#define FIELD_KEY "rk-stops"
/// A particle's life is looked up in as many steps.
enum { MOST_STOPS = 128, INDEX_SIZE = 24 };

typedef struct stops_field {
    rk_inspected *property;
    rk_inspected stop;
    char *stop_path;
    const rk_property_editor_desc *stop_editor;
    GtkWidget *graph, *stop_field, *remove;
} stops_field;

static bool accepts(void *user, const rk_type *type, const rk_field *field) {
    (void)user;
    return rk_stops_kind_of(type, field) != RK_STOPS_NONE;
}

static void set_stops(void *user, json_t *stops) {
    const stops_field *field = user;
    rk_inspected_set(field->property, stops);
}

static void ask_to_be_shown(void *user) {
    const stops_field *field = user;
    field->property->was_edited = true;
    RK_PUBLISH(rk_editor_events(field->property->inspection->editor), rk_inspection_outdated,
               &(rk_inspection_outdated){0});
}

static void show(void *user, GtkWidget *widget, json_t *value, bool is_mixed) {
    (void)user;
    stops_field *field = g_object_get_data(G_OBJECT(widget), FIELD_KEY);
    const char *path = field->property->path;
    rk_graph_set(field->graph, value);
    const size_t chosen = rk_graph_chosen(field->graph);
    json_t *stop = json_array_get(value, chosen);
    g_snprintf(field->stop_path, strlen(path) + INDEX_SIZE, "%s[%zu]", path, chosen);
    gtk_widget_set_opacity(field->graph, is_mixed || stop == NULL ? 0.5 : 1);
    gtk_widget_set_visible(field->stop_field, stop != NULL);
    gtk_widget_set_visible(field->remove, stop != NULL);
    if (stop != NULL && rk_extension_is_live(field->stop_editor)) {
        rk_editor *editor = field->property->inspection->editor;
        const rk_extension_call call = rk_extension_enter(editor, field->stop_editor);
        field->stop_editor->show(field->stop_editor->user, field->stop_field, stop, is_mixed);
        rk_extension_leave(editor, call);
    }
}

static GtkWidget *create_stop_field(rk_editor *editor, stops_field *field, rk_stops_kind kind) {
    field->stop_editor =
        RK_FIND_EXTENSION(editor, rk_property_editor_desc, kind == RK_STOPS_GRADIENT ? "color" : "number");
    const rk_extension_call call = rk_extension_enter(editor, field->stop_editor);
    GtkWidget *widget = field->stop_editor->create(editor, field->stop_editor->user, &field->stop);
    rk_extension_leave(editor, call);
    return rk_named(widget != NULL ? widget : gtk_label_new(NULL), "stop");
}

static GtkWidget *create(rk_editor *editor, void *user, rk_inspected *property) {
    (void)user;
    const rk_type *type = property->type;
    const rk_stops_kind kind = rk_stops_kind_of(type, property->field);
    GtkWidget *column = rk_column_new(2, NULL);
    stops_field *field = RK_WIDGET_STATE(column, stops_field);
    g_object_set_data(G_OBJECT(column), FIELD_KEY, field);
    field->property = property;
    field->stop_path = rk_widget_alloc(column, strlen(property->path) + INDEX_SIZE);
    memcpy(field->stop_path, property->path, strlen(property->path) + 1);
    field->stop = (rk_inspected){property->inspection, field->stop_path, rk_item_type(type), property->field};

    const rk_field *limits = property->field;
    const rk_graph_desc graph = {kind,
                                 field,
                                 set_stops,
                                 ask_to_be_shown,
                                 kind == RK_STOPS_GRADIENT ? "Shape a gradient" : "Shape a curve",
                                 limits->has_min ? limits->min : -G_MAXFLOAT,
                                 limits->has_max ? limits->max : G_MAXFLOAT,
                                 type->kind == RK_KIND_LIST ? MOST_STOPS : rk_bounded_array(type)->count};
    field->graph = rk_box_add(column, rk_named(rk_graph_new(editor, &graph), "graph"));
    GtkWidget *row = rk_box_add(column, rk_row_new(2, NULL));
    field->stop_field = rk_box_fill(rk_box_fill(row, rk_row_new(0, NULL)), create_stop_field(editor, field, kind));
    field->remove = rk_box_add(row, rk_icon_button_new("list-remove-symbolic", "Remove this stop (Delete)",
                                                       G_CALLBACK(rk_graph_remove_stop), field->graph));
    rk_named(field->remove, "remove-stop");
    GtkWidget *add =
        rk_icon_button_new("list-add-symbolic", "Add a stop (+)", G_CALLBACK(rk_graph_add_stop), field->graph);
    rk_box_add(row, rk_named(add, "add-stop"));
    return column;
}

void rk_editor_add_curve_editors(rk_editor *editor) {
    rk_editor_add_property_editor(editor, &(rk_property_editor_desc){"stops", NULL, accepts, create, show});
}
