#include "editor/maps/form_view.h"

#define FORM_KEY "rk-form"

typedef struct form_field {
    struct form *form;
    const rk_member_desc *member;
    const char *key;
    GtkWidget *row, *widget;
} form_field;

typedef struct form {
    rk_editor *editor;
    rk_node_ref ref;
    GtkWidget *properties;
    size_t count;
    form_field *fields;
} form;

/// Tiled 1.9 wrote an object's or a tile's "type" as "class".
static const char *key_in(const json_t *node, const char *key) {
    return strcmp(key, "type") == 0 && json_object_get(node, "class") != NULL &&
                   json_object_get(node, "wangtiles") == NULL
               ? "class"
               : key;
}

static void set_member(void *user, json_t *value) {
    const form_field *field = user;
    const rk_member_desc *member = field->member;
    const rk_node_ref *ref = &field->form->ref;
    g_autofree char *label = g_strconcat("Set ", member->label, NULL);
    if (!rk_node_is_open(field->form->editor, ref)) {
        json_decref(value);
        return;
    }
    const char *key = key_in(rk_node_get(ref), field->key);
    const bool is_empty = json_is_string(value) && json_string_length(value) == 0;
    if (member->set != NULL) {
        member->set(ref, key, value);
    } else if (is_empty && strcmp(key, "name") != 0) {
        json_decref(value);
        rk_node_set(ref, key, NULL, label);
    } else {
        rk_node_set(ref, key, value, label);
    }
    // One that was refused must not go on showing.
    rk_value_field_show(field->widget, json_object_get(rk_node_get(ref), key));
}

GtkWidget *rk_node_form_new(rk_editor *editor, const char *name, const rk_member_desc *members, bool has_properties) {
    GtkWidget *column = rk_column_new(0, "inspector");
    form *self = RK_WIDGET_STATE(column, form);
    size_t most = 0;
    while (members[most].label != NULL) {
        most++;
    }
    self->editor = editor;
    self->fields = rk_widget_alloc(column, (2 * most + 1) * sizeof *self->fields);
    for (const rk_member_desc *member = members; member->label != NULL; member++) {
        GtkWidget *fields = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", true, NULL);
        GtkWidget *row = rk_box_add(column, rk_property_row_new(member->label, NULL, fields));
        for (size_t i = 0; i < RK_COUNT(member->keys) && member->keys[i] != NULL; i++) {
            form_field *field = &self->fields[self->count++];
            g_autofree char *field_name = g_strconcat(name, ".", member->keys[i], NULL);
            const char *prefix = member->keys[1] == NULL ? NULL : i == 0 ? "x" : "y";
            *field = (form_field){self, member, member->keys[i], row};
            field->widget = rk_box_fill(
                fields,
                rk_value_field_new(editor, &(rk_value_field_desc){field, set_member, member, field_name, prefix}));
        }
    }
    self->properties = has_properties ? rk_box_add(column, rk_custom_properties_new(editor, name)) : NULL;
    g_object_set_data(G_OBJECT(column), FORM_KEY, self);
    return column;
}

void rk_node_form_show(GtkWidget *widget, const rk_node_ref *ref, json_t *inherited) {
    form *self = g_object_get_data(G_OBJECT(widget), FORM_KEY);
    gtk_widget_set_visible(widget, ref->document != NULL);
    self->ref = *ref;
    const json_t *node = rk_node_get(ref);
    for (const form_field *field = self->fields; field < self->fields + self->count; field++) {
        const json_t *own = json_object_get(node, key_in(node, field->key));
        gtk_widget_set_visible(field->row, field->member->applies == NULL || field->member->applies(node));
        rk_value_field_show(field->widget, own != NULL ? own : json_object_get(inherited, field->key));
    }
    if (self->properties != NULL) {
        rk_custom_properties_show(self->properties, ref);
    }
    json_decref(inherited);
}

bool rk_node_form_set_image(const rk_node_ref *ref, const char *key, json_t *value) {
    (void)key;
    const bool ok = rk_node_set_image(ref, json_string_value(value));
    json_decref(value);
    return ok;
}

static bool has_size(const json_t *object) {
    return !rk_tiled_flag(object, "point") && json_object_get(object, "polygon") == NULL &&
           json_object_get(object, "polyline") == NULL;
}

const rk_member_desc rk_object_members[] = {
    {"Name", RK_MEMBER_TEXT, {"name"}},
    {"Class", RK_MEMBER_TEXT, {"type"}},
    {"Position", RK_MEMBER_NUMBER, {"x", "y"}},
    {"Size", RK_MEMBER_NUMBER, {"width", "height"}, .max = RK_MAP_MAX_PIXELS, .applies = has_size},
    {"Rotation", RK_MEMBER_NUMBER, {"rotation"}},
    {"Visible", RK_MEMBER_FLAG, {"visible"}, true},
    {0},
};

json_t *rk_object_inherited(const rk_map_object *object) {
    return json_pack("{ss ss sf sf sf sb}", "name", object->name, "type", object->class_name, "width", object->size.x,
                     "height", object->size.y, "rotation", object->degrees, "visible", object->visible);
}
