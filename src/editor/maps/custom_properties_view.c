#include "editor/maps/form_view.h"

#include "base/hash.h"

#define VIEW_KEY "rk-custom-properties"

typedef struct properties_view {
    rk_editor *editor;
    rk_node_ref ref;
    uint64_t shape; ///< A hash of the names and types that the rows are for.
    GtkWidget *rows, *name, *type;
} properties_view;

typedef struct property_row {
    properties_view *view;
    size_t index;
    const char *member; ///< Of a class, or NULL.
    GtkWidget *field;   ///< NULL for a value that is only kept.
} property_row;

static void set_value(void *user, json_t *value) {
    const property_row *row = user;
    if (rk_node_is_open(row->view->editor, &row->view->ref)) {
        rk_custom_property_set(&row->view->ref, row->index, row->member, json_incref(value));
    }
    json_decref(value);
}

static void remove_property(const property_row *row) {
    if (rk_node_is_open(row->view->editor, &row->view->ref)) {
        rk_custom_property_remove(&row->view->ref, row->index);
    }
}

/// NULL for a class or a list.
static const rk_member_desc *editor_for(const char *type, const json_t *value) {
    static const rk_member_desc text = {"Set Property", RK_MEMBER_TEXT};
    static const rk_member_desc whole = {"Set Property", RK_MEMBER_WHOLE};
    static const rk_member_desc id = {"Set Property", RK_MEMBER_WHOLE, .max = INT32_MAX};
    static const rk_member_desc number = {"Set Property", RK_MEMBER_NUMBER, .step = 0.01};
    static const rk_member_desc flag = {"Set Property", RK_MEMBER_FLAG};
    static const rk_member_desc color = {"Set Property", RK_MEMBER_COLOR};
    if (json_is_object(value) || json_is_array(value)) {
        return NULL;
    }
    return strcmp(type, "color") == 0                            ? &color
           : strcmp(type, "int") == 0                            ? &whole
           : strcmp(type, "object") == 0                         ? &id
           : json_is_boolean(value)                              ? &flag
           : json_is_number(value) || strcmp(type, "float") == 0 ? &number
                                                                 : &text;
}

static void add_row(properties_view *view, property_row what, const char *name, const char *type, const json_t *value) {
    GtkWidget *fields = rk_row_new(2, NULL);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)", name, type[0] != '\0' ? type : "member");
    g_autofree char *label = g_strconcat(what.member != NULL ? "    " : "", name, NULL);
    GtkWidget *widget = rk_box_add(view->rows, rk_property_row_new(label, tooltip, fields));
    property_row *row = RK_WIDGET_STATE(widget, property_row);
    *row = what;
    row->member =
        what.member != NULL ? memcpy(rk_widget_alloc(widget, strlen(name) + 1), name, strlen(name) + 1) : NULL;
    g_object_set_data(G_OBJECT(widget), VIEW_KEY, row);
    g_autofree char *field_name = g_strconcat("property:", name, NULL);
    const rk_member_desc *member = editor_for(type, value);
    row->field = member != NULL
                     ? rk_value_field_new(view->editor, &(rk_value_field_desc){row, set_value, member, field_name})
                     : NULL;
    rk_box_fill(fields,
                row->field != NULL ? row->field : rk_label_new(json_is_array(value) ? "list" : "class", "dim-label"));
    if (what.member == NULL) {
        g_autofree char *button_name = g_strconcat("remove:", name, NULL);
        gtk_widget_add_css_class(
            rk_box_add(fields, rk_named(rk_icon_button_new("list-remove-symbolic", "Remove Property",
                                                           G_CALLBACK(remove_property), row),
                                        button_name)),
            "dim-label");
    }
}

static const char *type_of_member(const json_t *property, const char *name) {
    const json_t *typed = json_object_get(property, RK_TILED_MEMBERS);
    for (size_t i = 0; i < json_array_size(typed); i++) {
        if (rk_tiled_says(json_array_get(typed, i), "name", name)) {
            return rk_tiled_text(json_array_get(typed, i), "type");
        }
    }
    return "";
}

/// Returns their shape, and only makes them if it `builds`.
static uint64_t list_rows(properties_view *view, const json_t *list, bool builds) {
    uint64_t shape = 1;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *property = json_array_get(list, i);
        json_t *value = json_object_get(property, "value");
        const char *type = rk_tiled_text(property, "type");
        shape = rk_hash_strings(rk_hash_combine(shape, (uintptr_t)editor_for(type, value)),
                                RK_STRINGS(rk_tiled_text(property, "name"), type));
        if (builds) {
            add_row(view, (property_row){view, i}, rk_tiled_text(property, "name"), type[0] != '\0' ? type : "string",
                    value);
        }
        const char *name = NULL;
        json_t *member = NULL;
        json_object_foreach(value, name, member) {
            shape =
                rk_hash_strings(rk_hash_combine(shape, (uintptr_t)editor_for(type_of_member(property, name), member)),
                                RK_STRINGS(name));
            if (builds) {
                add_row(view, (property_row){view, i, name}, name, type_of_member(property, name), member);
            }
        }
    }
    return shape;
}

void rk_custom_properties_show(GtkWidget *widget, const rk_node_ref *ref) {
    properties_view *view = g_object_get_data(G_OBJECT(widget), VIEW_KEY);
    if (list_rows(view, json_object_get(rk_node_get(ref), "properties"), false) != view->shape) {
        // What is half typed in a row that goes is dropped, rather than given to the property that takes its place.
        view->ref = (rk_node_ref){0};
        rk_box_clear(view->rows);
        view->shape = list_rows(view, json_object_get(rk_node_get(ref), "properties"), true);
    }
    view->ref = *ref;
    for (GtkWidget *child = gtk_widget_get_first_child(view->rows); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        const property_row *row = g_object_get_data(G_OBJECT(child), VIEW_KEY);
        const json_t *value =
            json_object_get(json_array_get(json_object_get(rk_node_get(ref), "properties"), row->index), "value");
        if (row->field != NULL) {
            rk_value_field_show(row->field, row->member != NULL ? json_object_get(value, row->member) : value);
        }
    }
}

static void add_property(const properties_view *view) {
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(view->name))));
    const char *type = rk_custom_property_types[gtk_drop_down_get_selected(GTK_DROP_DOWN(view->type))];
    if (rk_node_is_open(view->editor, &view->ref) && rk_custom_property_add(&view->ref, name, type)) {
        gtk_editable_set_text(GTK_EDITABLE(view->name), "");
    }
}

GtkWidget *rk_custom_properties_new(rk_editor *editor, const char *name) {
    GtkWidget *column = rk_column_new(0, NULL);
    properties_view *view = RK_WIDGET_STATE(column, properties_view);
    g_object_set_data(G_OBJECT(column), VIEW_KEY, view);
    view->editor = editor;
    view->rows = rk_box_add(column, rk_column_new(0, NULL));
    GtkWidget *row = rk_box_add(column, rk_row_new(4, "property-row"));
    g_autofree char *entry_name = g_strconcat(name, ".new", NULL);
    view->name = rk_box_fill(row, g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "New property", "width-chars", 4,
                                               "enable-undo", false, "name", entry_name, NULL));
    view->type = rk_box_add(row, gtk_drop_down_new_from_strings(rk_custom_property_types));
    rk_box_add(row, rk_icon_button_new("list-add-symbolic", "Add Property", G_CALLBACK(add_property), view));
    g_signal_connect_swapped(view->name, "activate", G_CALLBACK(add_property), view);
    return column;
}
