// The widget for one value of a Tiled file.
#include "editor/maps/form_view.h"

#include "base/json_writing.h"
#include "base/os/path.h"
#include <math.h>

#define FIELD_KEY "rk-value-field"

typedef struct value_field {
    rk_editor *editor;
    rk_value_field_desc desc;
    GtkWidget *widget;
    rk_file_choice images;
    bool is_showing;
} value_field;

bool rk_node_is_open(const rk_editor *editor, const rk_node_ref *ref) {
    size_t index = 0;
    while (rk_editor_document_at(editor, index) != NULL && rk_editor_document_at(editor, index) != ref->document) {
        index++;
    }
    return rk_editor_document_at(editor, index) != NULL;
}

static void give(const value_field *self, json_t *value) {
    if (self->is_showing) {
        json_decref(value);
    } else {
        self->desc.changed(self->desc.user, value);
    }
}

static void on_text(void *user, const char *text) {
    give(user, json_string(text));
}

static void on_count(void *user, const char *text) {
    int64_t count = 0;
    if (rk_parse_int(text, &count)) {
        give(user, json_integer(count));
    } else {
        rk_editor_toast(((const value_field *)user)->editor, RK_LOG_WARNING, "'%s' is not a whole number", text);
    }
}

static void on_typed_color(void *user, const char *text) {
    if (text[0] == '\0' || rk_map_parse_color(text, &(rk_color){0})) {
        give(user, text[0] == '\0' || text[0] == '#' ? json_string(text) : json_sprintf("#%s", text));
    } else {
        rk_editor_toast(((const value_field *)user)->editor, RK_LOG_WARNING,
                        "'%s' is not a colour; type #RRGGBB or #AARRGGBB", text);
    }
}

static void on_color(const value_field *self, GtkColorChooser *chooser) {
    GdkRGBA color;
    gtk_color_chooser_get_rgba(chooser, &color);
    give(self, json_sprintf("#%02lx%02lx%02lx", lroundf(color.red * 255), lroundf(color.green * 255),
                            lroundf(color.blue * 255)));
}

static void on_number(void *user, double value) {
    give(user, value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value) : json_real(value));
}

static void on_flag(const value_field *self) {
    give(self, json_boolean(gtk_check_button_get_active(GTK_CHECK_BUTTON(self->widget))));
}

static void on_choice(const value_field *self) {
    const guint index = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->widget));
    if (index != GTK_INVALID_LIST_POSITION) {
        give(self, json_string(self->desc.member->choices[index]));
    }
}

static void pick_image(value_field *self, GtkWidget *button) {
    rk_file_picker_show(button, self->editor, &self->images);
}

static GtkWidget *create(value_field *self) {
    const rk_member_desc *member = self->desc.member;
    GtkWidget *widget = NULL;
    switch (member->kind) {
    case RK_MEMBER_TEXT:
    case RK_MEMBER_COUNT:
        return rk_text_field_new(member->kind == RK_MEMBER_TEXT ? on_text : on_count, self);
    case RK_MEMBER_NUMBER:
    case RK_MEMBER_WHOLE:
        return rk_number_field_new(
            self->editor, &(rk_number_field_desc){self, on_number, member->label, member->min, member->max,
                                                  member->step, member->kind == RK_MEMBER_WHOLE, self->desc.prefix});
    case RK_MEMBER_FLAG:
        widget = gtk_check_button_new_with_label(self->desc.prefix);
        gtk_widget_set_halign(widget, GTK_ALIGN_START);
        g_signal_connect_swapped(widget, "toggled", G_CALLBACK(on_flag), self);
        return widget;
    case RK_MEMBER_CHOICE:
        return rk_drop_down_new(G_CALLBACK(on_choice), self);
    case RK_MEMBER_COLOR:
        widget = rk_row_new(4, NULL);
        g_signal_connect_swapped(rk_box_add(widget, g_object_new(GTK_TYPE_COLOR_BUTTON, "show-editor", true, NULL)),
                                 "color-set", G_CALLBACK(on_color), self);
        rk_box_fill(widget, rk_text_field_new(on_typed_color, self));
        return widget;
    default:
        widget = rk_button_new("", G_CALLBACK(pick_image), self);
        gtk_button_set_child(GTK_BUTTON(widget), rk_label_new("", NULL));
        return widget;
    }
}

GtkWidget *rk_value_field_new(rk_editor *editor, const rk_value_field_desc *desc) {
    value_field *self = RK_NEW(value_field, 1);
    *self = (value_field){editor, *desc, .images = {self, rk_image_endings, on_text}};
    self->widget = rk_named(create(self), desc->name);
    g_object_set_data_full(G_OBJECT(self->widget), FIELD_KEY, self, free);
    return self->widget;
}

static void show_color(GtkWidget *field, const char *text) {
    rk_color color = {0};
    rk_map_parse_color(text, &color);
    gtk_color_chooser_set_rgba(
        GTK_COLOR_CHOOSER(gtk_widget_get_first_child(field)),
        &(GdkRGBA){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255});
    rk_text_field_set(gtk_widget_get_last_child(field), text);
}

void rk_value_field_show(GtkWidget *field, const json_t *value) {
    value_field *self = g_object_get_data(G_OBJECT(field), FIELD_KEY);
    const rk_member_desc *member = self->desc.member;
    rk_text written = {0};
    if (json_is_number(value)) {
        rk_json_write_scalar(&written, value);
    }
    const char *text = json_is_string(value) ? json_string_value(value) : rk_text_string(&written);
    const double number = json_is_number(value)    ? json_number_value(value)
                          : json_is_boolean(value) ? json_is_true(value)
                                                   : member->usual;
    self->is_showing = true;
    if (member->kind == RK_MEMBER_TEXT || member->kind == RK_MEMBER_COUNT) {
        rk_text_field_set(field, text);
    } else if (member->kind == RK_MEMBER_NUMBER || member->kind == RK_MEMBER_WHOLE) {
        rk_number_field_set(field, number, false);
    } else if (member->kind == RK_MEMBER_FLAG) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(field), number != 0);
    } else if (member->kind == RK_MEMBER_CHOICE) {
        size_t index = 0;
        while (member->choices[index] != NULL && strcmp(member->choices[index], text) != 0) {
            index++;
        }
        rk_drop_down_show(field, member->choices, member->choices[index] != NULL ? index : 0, self);
    } else if (member->kind == RK_MEMBER_COLOR) {
        show_color(field, text);
    } else {
        rk_label_set(gtk_button_get_child(GTK_BUTTON(field)), text[0] != '\0' ? rk_path_name(text) : "Choose\u2026");
    }
    self->is_showing = false;
    rk_array_free(&written);
}
