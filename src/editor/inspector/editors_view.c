// The built-in property editors.
#include "editor/inspector/inspector_view.h"

#include "base/text.h"
#include "editor/project/edit_game.h"
#include "editor/viewport/asset_drop.h"
#include <math.h>

#define PROPERTY_KEY "rk-property"

static GtkWidget *with_property(GtkWidget *widget, rk_inspected *property) {
    g_object_set_data(G_OBJECT(widget), PROPERTY_KEY, property);
    return widget;
}

static rk_inspected *property_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), PROPERTY_KEY);
}

static bool accepts_number(void *user, const rk_type *type, const rk_field *field) {
    (void)user;
    (void)field;
    return type->kind == RK_KIND_FLOAT || type->kind == RK_KIND_INT || type->kind == RK_KIND_UINT;
}

static void set_number(void *user, double value) {
    rk_inspected *property = user;
    const double scale = rk_number_style_of(property->type, property->field).scale;
    rk_inspected_set(property, property->type->kind == RK_KIND_FLOAT ? rk_json_of_float((float)(value / scale))
                                                                     : json_integer((json_int_t)value));
}

static GtkWidget *create_number(rk_editor *editor, void *user, rk_inspected *property) {
    (void)user;
    const rk_number_style style = rk_number_style_of(property->type, property->field);
    g_autofree char *label = g_strconcat("Set ", property->path, NULL);
    // A tuple has no room for units: its label's tooltip gives them.
    const rk_number_field_desc desc = {property,
                                       set_number,
                                       label,
                                       style.min,
                                       style.max,
                                       style.step,
                                       property->type->kind != RK_KIND_FLOAT,
                                       property->prefix,
                                       property->prefix == NULL ? style.unit : NULL};
    return with_property(rk_number_field_new(editor, &desc), property);
}

static void show_number(void *user, GtkWidget *widget, json_t *value, bool is_mixed) {
    (void)user;
    const rk_inspected *property = property_of(widget);
    const double scale = rk_number_style_of(property->type, property->field).scale;
    const double number = rk_number_of_json(value);
    // Radians in a float are never quite a whole number of degrees.
    rk_number_field_set(widget, scale != 1 ? round(number * scale * 1e4) / 1e4 : number, is_mixed);
}

static bool accepts_bool(void *user, const rk_type *type, const rk_field *field) {
    (void)user;
    (void)field;
    return type->kind == RK_KIND_BOOL;
}

static void set_bool(GtkCheckButton *button, rk_inspected *property) {
    rk_inspected_set(property, json_boolean(gtk_check_button_get_active(button)));
}

static GtkWidget *create_bool(rk_editor *editor, void *user, rk_inspected *property) {
    (void)editor;
    (void)user;
    GtkWidget *button = gtk_check_button_new();
    gtk_widget_set_halign(button, GTK_ALIGN_START);
    g_signal_connect(button, "toggled", G_CALLBACK(set_bool), property);
    return button;
}

static void show_bool(void *user, GtkWidget *widget, json_t *value, bool is_mixed) {
    (void)user;
    g_object_set(widget, "active", json_is_true(value) && !is_mixed, "inconsistent", is_mixed, NULL);
}

static bool accepts_text(void *user, const rk_type *type, const rk_field *field) {
    (void)user;
    (void)field;
    return type->kind == RK_KIND_STRING || type->bound == RK_BOUND_STRING;
}

static void set_text(void *user, const char *text) {
    rk_inspected_set(user, json_string(text));
}

static GtkWidget *create_text(rk_editor *editor, void *user, rk_inspected *property) {
    (void)editor;
    (void)user;
    return rk_text_field_new(set_text, property);
}

static void show_in_entry(GtkWidget *entry, const char *text, bool is_mixed) {
    rk_text_field_set(entry, is_mixed ? "" : text);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), is_mixed ? "\u2014" : "");
}

static void show_text(void *user, GtkWidget *widget, json_t *value, bool is_mixed) {
    (void)user;
    show_in_entry(widget, json_string_value(value), is_mixed);
}

static bool accepts_color(void *user, const rk_type *type, const rk_field *field) {
    (void)user;
    (void)field;
    return g_strcmp0(type->name, "rk_color") == 0;
}

static void set_color(rk_inspected *property, const GdkRGBA *color) {
    rk_inspected_set(property, json_pack("[iiii]", (int)lroundf(color->red * 255), (int)lroundf(color->green * 255),
                                         (int)lroundf(color->blue * 255), (int)lroundf(color->alpha * 255)));
}

static void set_chosen_color(GtkColorChooser *chooser, rk_inspected *property) {
    GdkRGBA color;
    gtk_color_chooser_get_rgba(chooser, &color);
    set_color(property, &color);
}

static void set_typed_color(void *user, const char *text) {
    rk_inspected *property = user;
    g_autofree char *as_hex = g_strconcat("#", text, NULL);
    GdkRGBA color;
    if (gdk_rgba_parse(&color, text) || gdk_rgba_parse(&color, as_hex)) {
        set_color(property, &color);
    } else {
        rk_editor_toast(property->inspection->editor, RK_LOG_INFO,
                        "Write a colour as #rrggbb or #rrggbbaa, or by name");
        rk_inspected_set(property, NULL);
    }
}

static GtkWidget *create_color(rk_editor *editor, void *user, rk_inspected *property) {
    (void)editor;
    (void)user;
    GtkWidget *row = rk_row_new(4, NULL);
    GtkWidget *swatch =
        rk_box_add(row, g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", true, "show-editor", true, NULL));
    g_signal_connect(swatch, "color-set", G_CALLBACK(set_chosen_color), property);
    rk_box_fill(row, rk_text_field_new(set_typed_color, property));
    return row;
}

static void show_color(void *user, GtkWidget *widget, json_t *value, bool is_mixed) {
    (void)user;
    uint8_t parts[4];
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        parts[i] = (uint8_t)json_integer_value(json_array_get(value, i));
    }
    const GdkRGBA color = {parts[0] / 255.0f, parts[1] / 255.0f, parts[2] / 255.0f, parts[3] / 255.0f};
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(gtk_widget_get_first_child(widget)), &color);
    g_autofree char *text = g_strdup_printf("#%02x%02x%02x%02x", parts[0], parts[1], parts[2], parts[3]);
    show_in_entry(gtk_widget_get_last_child(widget), text, is_mixed);
}

static bool accepts_choice(void *user, const rk_type *type, const rk_field *field) {
    (void)user;
    (void)field;
    return type->kind == RK_KIND_ENUM || type->kind == RK_KIND_ASSET || type->kind == RK_KIND_ENTITY;
}

static void show_choices(GtkWidget *button, rk_inspected *property) {
    const rk_palette_provider_desc choices = rk_inspected_choices(property);
    rk_picker_show(button, property->inspection->editor, &choices);
}

static gboolean take_asset(rk_inspected *property, const GValue *value) {
    const char *lines = g_value_get_string(value);
    rk_editor *editor = property->inspection->editor;
    rk_arena arena = {0};
    rk_strings paths = {0};
    rk_dropped_paths(editor, lines != NULL ? lines : "", &arena, &paths);
    const rk_asset *asset = paths.count > 0 ? rk_catalog_find_name(rk_editor_catalog(editor), paths.items[0]) : NULL;
    const bool fits = asset != NULL && g_strcmp0(asset->kind, property->type->asset_kind) == 0;
    if (fits) {
        rk_inspected_set(property, json_string(asset->path));
    } else {
        rk_editor_toast(editor, RK_LOG_WARNING, "This field takes an asset of the kind '%s'",
                        property->type->asset_kind);
    }
    rk_array_free(&paths);
    rk_arena_free(&arena);
    return fits;
}

static GtkWidget *create_choice(rk_editor *editor, void *user, rk_inspected *property) {
    (void)editor;
    (void)user;
    GtkWidget *content = rk_row_new(4, NULL);
    rk_box_fill(content, rk_label_new("", NULL));
    rk_box_add(content, gtk_image_new_from_icon_name("pan-down-symbolic"));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(show_choices), property);
    if (property->type->kind == RK_KIND_ASSET) {
        GtkDropTarget *target = gtk_drop_target_new(G_TYPE_STRING, GDK_ACTION_COPY);
        g_signal_connect_swapped(target, "drop", G_CALLBACK(take_asset), property);
        gtk_widget_add_controller(button, GTK_EVENT_CONTROLLER(target));
    }
    return with_property(button, property);
}

static void show_choice(void *user, GtkWidget *widget, json_t *value, bool is_mixed) {
    (void)user;
    rk_arena arena = {0};
    GtkWidget *label = gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(widget)));
    rk_label_set(label, is_mixed ? "\u2014" : rk_choice_title(property_of(widget), value, &arena));
    rk_widget_set_style(label, "dim-label", is_mixed || json_is_null(value));
    rk_arena_free(&arena);
}

void rk_editor_add_property_editors(rk_editor *editor) {
    static const rk_property_editor_desc editors[] = {
        {"number", NULL, accepts_number, create_number, show_number},
        {"bool", NULL, accepts_bool, create_bool, show_bool},
        {"text", NULL, accepts_text, create_text, show_text},
        {"color", NULL, accepts_color, create_color, show_color},
        {"choice", NULL, accepts_choice, create_choice, show_choice},
    };
    for (size_t i = 0; i < RK_COUNT(editors); i++) {
        rk_editor_add_property_editor(editor, &editors[i]);
    }
}
