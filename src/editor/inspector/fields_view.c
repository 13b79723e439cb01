// Lays a type out as rows, and keeps them up to date in place.
#include "editor/inspector/inspector_view.h"

#include "editor/core/extensions.h"
#include "editor/scenes/value_json.h"
#include "editor/widgets/context_menu.h"
#include "runtime/values.h"

#define SECTION_KEY "rk-section"
enum { FIRST_ITEMS = 12, WIDEST_TUPLE = 4, INDENT = 10, LABEL_WIDTH = 104 };

typedef struct section_view section_view;

typedef struct field_view {
    section_view *section;
    rk_inspected property;
    rk_value_route route;
    int depth;
    GtkWidget *box; ///< All of it. A part of a tuple has only `widget`.
    GtkWidget *row;
    GtkWidget *widget;
    const rk_property_editor_desc *editor; ///< That has made `widget`, or NULL.
    json_t *shown;
    bool was_mixed;
    RK_ARRAY(struct field_view *) parts;

    GtkWidget *content;             ///< Holds the rows of its parts.
    GtkWidget *length, *add, *more; ///< Of a list.
    size_t item_limit;
} field_view;

struct section_view {
    rk_inspection *inspection;
    GtkWidget *panel;
    field_view *whole;
    GtkWidget *kept; ///< An unknown component's text.
    rk_arena arena;
};

static void free_field(field_view *view) {
    for (size_t i = 0; i < view->parts.count; i++) {
        free_field(view->parts.items[i]);
    }
    rk_array_free(&view->parts);
    json_decref(view->shown);
}

static void free_section(void *state) {
    section_view *section = state;
    free_field(section->whole);
    rk_arena_free(&section->arena);
    free(section);
}

static void append_action(GMenu *menu, const field_view *view, rk_field_action action, bool names_part) {
    const char *title = rk_field_action_title(view->section->inspection, action, view->property.path);
    if (title != NULL) {
        g_autofree char *full = names_part ? g_strdup_printf("%s (%s)", title, view->property.prefix) : g_strdup(title);
        g_autoptr(GMenuItem) item = g_menu_item_new(full, NULL);
        g_menu_item_set_action_and_target(item, "field.do", "(us)", (guint)action, view->property.path);
        g_menu_append_item(menu, item);
    }
}

static void show_menu(const field_view *view, GtkWidget *from, double x, double y) {
    GtkWidget *panel = view->section->panel;
    rk_widget_commit_typing(gtk_root_get_focus(gtk_widget_get_root(panel)));
    g_autoptr(GMenu) menu = g_menu_new();
    for (rk_field_action action = 0; action < RK_FIELD_ACTION_COUNT; action++) {
        append_action(menu, view, action, false);
        for (size_t i = 0; action >= RK_FIELD_PLOT && i < view->parts.count; i++) {
            if (view->parts.items[i]->property.prefix != NULL) {
                append_action(menu, view->parts.items[i], action, true);
            }
        }
    }
    if (g_menu_model_get_n_items(G_MENU_MODEL(menu)) > 0) {
        gtk_widget_translate_coordinates(from, panel, x, y, &x, &y);
        rk_context_menu_show(panel, menu, x, y);
    }
}

static void show_menu_below(const field_view *view, GtkWidget *widget) {
    show_menu(view, widget, 0, gtk_widget_get_height(widget));
}

static void on_right_click(const field_view *view, int presses, double x, double y, GtkGesture *gesture) {
    (void)presses;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    show_menu(view, view->row, x, y);
    gtk_event_controller_reset(GTK_EVENT_CONTROLLER(gesture));
}

static gboolean on_key(const field_view *view, guint key, guint code, GdkModifierType held, GtkEventController *keys) {
    (void)code;
    (void)held;
    const bool asks = rk_key_asks_for_menu(keys, key);
    if (asks) {
        show_menu_below(view, view->row);
    }
    return asks;
}

static void offer_menu(field_view *view) {
    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                             "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_right_click), view);
    gtk_widget_add_controller(view->row, click);
    rk_widget_on_key(view->row, G_CALLBACK(on_key), view);
}

static field_view *new_field(section_view *section, field_view *parent, rk_inspected property) {
    field_view *view = RK_ARENA_NEW(&section->arena, field_view, 1);
    property.inspection = section->inspection;
    *view = (field_view){section, property, rk_inspection_route(section->inspection, property.path, &section->arena),
                         parent != NULL ? parent->depth + 1 : -1, .item_limit = FIRST_ITEMS};
    if (parent != NULL) {
        rk_array_push(&parent->parts, view);
    }
    return view;
}

/// Returns whether any editor has accepted it.
static bool create_widget(field_view *view) {
    rk_editor *editor = view->section->inspection->editor;
    RK_EACH_EXTENSION(editor, rk_property_editor_desc, desc) {
        const rk_extension_call call = rk_extension_enter(editor, desc);
        const bool accepts = desc->accepts(desc->user, view->property.type, view->property.field);
        view->editor = rk_extension_leave(editor, call) && accepts ? desc : view->editor;
    }
    if (view->editor == NULL) {
        return false;
    }
    const rk_extension_call call = rk_extension_enter(editor, view->editor);
    view->widget = view->editor->create(editor, view->editor->user, &view->property);
    if (view->widget == NULL) {
        rk_editor_fail(editor, "it made no widget for %s", view->property.path);
        view->widget = gtk_label_new(NULL);
    }
    rk_extension_leave(editor, call);
    rk_named(view->widget, view->property.path);
    return true;
}

static bool fits_a_row(const rk_type *type) {
    bool fits = type->is_tuple && type->count <= WIDEST_TUPLE;
    for (uint32_t i = 0; fits && i < type->count; i++) {
        const rk_kind kind = type->fields[i].type->kind;
        fits = kind == RK_KIND_FLOAT || kind == RK_KIND_INT || kind == RK_KIND_UINT;
    }
    return fits;
}

static GtkWidget *create_tuple(field_view *view) {
    rk_arena *arena = &view->section->arena;
    const rk_type *type = view->property.type;
    GtkWidget *grid =
        g_object_new(GTK_TYPE_GRID, "column-homogeneous", true, "column-spacing", 3, "row-spacing", 2, NULL);
    const uint32_t columns = type->count == 3 ? 3 : 2;
    for (uint32_t i = 0; i < type->count; i++) {
        const rk_field *own = &type->fields[i];
        const char *path = rk_arena_format(arena, "%s.%s", view->property.path, own->name);
        const char *prefix = strlen(own->name) > 3 ? rk_arena_format(arena, "%.1s", own->name) : own->name;
        const rk_field *limits = own->has_min || own->has_max ? own : view->property.field;
        field_view *part = new_field(view->section, view, (rk_inspected){NULL, path, own->type, limits, prefix});
        if (create_widget(part)) {
            gtk_grid_attach(GTK_GRID(grid), part->widget, (int)(i % columns), (int)(i / columns), 1, 1);
        }
    }
    return grid;
}

static void add_item(const field_view *view) {
    rk_inspection_act(view->section->inspection, RK_FIELD_ADD_ITEM, view->property.path);
}

static void show_more(field_view *view) {
    view->item_limit *= 4;
    RK_PUBLISH(rk_editor_events(view->section->inspection->editor), rk_inspection_outdated,
               &(rk_inspection_outdated){0});
}

enum { LONGEST_UNFOLDED_ARRAY = 16 };

static void add_fields(field_view *view);

/// For a struct or a list. Returns what stands beside its label.
static GtkWidget *create_holder(field_view *view) {
    GtkWidget *tools = rk_row_new(4, NULL);
    const rk_type *type = view->property.type;
    // In a match the rows are insensitive, so it could not be unfolded.
    const bool is_long = !rk_inspection_is_live(view->section->inspection) && type->kind == RK_KIND_ARRAY &&
                         type->count > LONGEST_UNFOLDED_ARRAY;
    GtkWidget *fold =
        rk_box_add(tools, g_object_new(GTK_TYPE_EXPANDER, "expanded", !is_long, "valign", GTK_ALIGN_CENTER, NULL));
    GtkWidget *below = rk_box_add(view->box, rk_column_new(0, NULL));
    g_object_bind_property(fold, "expanded", below, "visible", G_BINDING_SYNC_CREATE);
    view->content = rk_box_add(below, rk_column_new(0, NULL));
    if (rk_item_type(view->property.type) == NULL) {
        add_fields(view);
        return tools;
    }
    view->length = rk_box_fill(tools, rk_label_new("", "dim-label"));
    view->add = rk_box_add(tools, rk_icon_button_new("list-add-symbolic", "Add an item", G_CALLBACK(add_item), view));
    rk_named(view->add, rk_arena_format(&view->section->arena, "%s+", view->property.path));
    view->more = rk_box_add(below, rk_button_new("Show More", G_CALLBACK(show_more), view));
    gtk_widget_add_css_class(view->more, "flat");
    return tools;
}

static void add_row(field_view *parent, const char *label, rk_inspected property) {
    rk_arena *arena = &parent->section->arena;
    field_view *view = new_field(parent->section, parent, property);
    view->box = rk_box_add(parent->content, rk_column_new(0, NULL));
    GtkWidget *beside = create_widget(view) ? view->widget : NULL;
    if (beside == NULL) {
        beside = fits_a_row(property.type) ? create_tuple(view) : create_holder(view);
    }
    const rk_field *field = property.field;
    const char *tooltip = rk_arena_format(arena, "%s%s%s%s%s", property.path, field->unit != NULL ? ", in " : "",
                                          field->unit != NULL ? field->unit : "", field->tooltip != NULL ? "\n" : "",
                                          field->tooltip != NULL ? field->tooltip : "");
    view->row = rk_property_row_new(label, tooltip, beside);
    GtkWidget *name = gtk_widget_get_first_child(view->row);
    // Fields line up at any depth, since the label gives up what the indent takes.
    const int depth = MIN(view->depth, 4);
    g_object_set(name, "margin-start", depth * INDENT, "width-chars", 0, "max-width-chars", 0, "width-request",
                 LABEL_WIDTH - depth * INDENT, NULL);
    gtk_box_prepend(GTK_BOX(view->box), view->row);
    offer_menu(view);
}

static void add_field(field_view *view, const rk_field *field) {
    rk_arena *arena = &view->section->arena;
    const char *path = rk_arena_format(arena, "%s.%s", view->property.path, field->name);
    add_row(view, rk_title_of(field->name, arena), (rk_inspected){NULL, path, field->type, field});
}

static void add_fields(field_view *view) {
    const rk_type *type = view->property.type;
    for (uint32_t i = 0; i < rk_value_field_count(type); i++) {
        const rk_field *field = &type->fields[i];
        if (field->header != NULL) {
            rk_box_add(view->content, rk_label_new(field->header, "field-header"));
        }
        add_field(view, field);
    }
}

static void show_list(field_view *view, const json_t *list, bool is_mixed) {
    rk_arena *arena = &view->section->arena;
    const rk_inspected *property = &view->property;
    const size_t count = json_array_size(list);
    while (view->parts.count < MIN(count, view->item_limit)) {
        const size_t index = view->parts.count;
        add_row(view, rk_arena_format(arena, "%zu", index),
                (rk_inspected){NULL, rk_arena_format(arena, "%s[%zu]", property->path, index),
                               rk_item_type(property->type), property->field});
    }
    g_autofree char *length = g_strdup_printf("%zu item%s", count, count == 1 ? "" : "s");
    rk_label_set(view->length, is_mixed ? "\u2014" : length);
    gtk_widget_set_visible(view->more, count > view->parts.count);
    gtk_widget_set_visible(view->add, property->type->kind != RK_KIND_ARRAY);
    gtk_widget_set_sensitive(view->add,
                             rk_field_action_title(property->inspection, RK_FIELD_ADD_ITEM, property->path) != NULL);
}

static void show_value(field_view *view, json_t *value, bool is_mixed) {
    rk_inspected *property = &view->property;
    // An entity's name can change while the reference stays.
    if (!property->was_edited && view->shown != NULL && is_mixed == view->was_mixed &&
        property->type->kind != RK_KIND_ENTITY && rk_json_is_same(value, view->shown)) {
        return;
    }
    json_decref(view->shown);
    view->shown = json_incref(value);
    view->was_mixed = is_mixed;
    rk_editor *editor = property->inspection->editor;
    const rk_extension_call call = rk_extension_enter(editor, view->editor);
    view->editor->show(view->editor->user, view->widget, value, is_mixed);
    rk_extension_leave(editor, call);
    property->was_edited = false;
}

static void show_field(field_view *view, bool may_be_overridden) {
    const rk_inspection *inspection = view->section->inspection;
    bool is_mixed = false;
    json_t *value = rk_inspection_value(inspection, &view->route, &is_mixed);
    if (view->box != NULL) {
        gtk_widget_set_visible(view->box, value != NULL);
    }
    if (value == NULL) {
        return;
    }
    const bool is_overridden =
        may_be_overridden && view->row != NULL && rk_inspection_is_overridden(inspection, view->property.path);
    if (view->row != NULL) {
        rk_widget_set_style(view->row, "overridden", is_overridden);
    }
    if (view->editor != NULL && rk_extension_is_live(view->editor)) {
        show_value(view, value, is_mixed);
    } else if (view->length != NULL) {
        show_list(view, value, is_mixed);
    }
    for (size_t i = 0; i < view->parts.count; i++) {
        show_field(view->parts.items[i], is_overridden);
    }
}

void rk_group_section_show(GtkWidget *section) {
    const section_view *view = g_object_get_data(G_OBJECT(section), SECTION_KEY);
    const rk_inspection *inspection = view->inspection;
    show_field(view->whole, true);
    const bool can_edit = !rk_inspection_is_live(inspection) || inspection->live->can_edit;
    GtkRoot *root = gtk_widget_get_root(section);
    // GTK does not tell an entry that it has lost the focus by becoming insensitive.
    if (!can_edit && root != NULL && gtk_widget_get_focus_child(view->whole->content) != NULL) {
        gtk_root_set_focus(root, NULL);
    }
    gtk_widget_set_sensitive(view->whole->content, can_edit);
    if (view->kept != NULL) {
        bool is_mixed = false;
        char *json = json_dumps(rk_inspection_value(inspection, &view->whole->route, &is_mixed),
                                JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
        g_autofree char *text = g_strndup(json, 400);
        rk_label_set(view->kept, is_mixed ? "\u2014" : text);
        free(json);
    }
}

static section_view *new_section(rk_inspection *inspection, GtkWidget *panel, const char *name, const rk_type *type) {
    section_view *view = RK_NEW(section_view, 1);
    *view = (section_view){inspection, panel};
    view->whole = new_field(view, NULL, (rk_inspected){NULL, rk_arena_string(&view->arena, name), type});
    view->whole->content = rk_column_new(0, NULL);
    return view;
}

GtkWidget *rk_field_card_new(rk_inspection *inspection, GtkWidget *panel, const rk_type *type, const char *title,
                             const char *const *fields, GtkWidget *tools) {
    section_view *view = new_section(inspection, panel, type->name, type);
    for (; *fields != NULL; fields++) {
        rk_value_spot spot = {type};
        if (rk_spot_enter(&spot, (rk_json_step){*fields}, NULL)) {
            add_field(view->whole, spot.field);
        }
    }
    GtkWidget *card = rk_section_new(title, view->whole->content, tools);
    g_object_set_data_full(G_OBJECT(card), SECTION_KEY, view, free_section);
    return card;
}

GtkWidget *rk_group_section_new(rk_inspection *inspection, GtkWidget *panel, const char *name, const rk_type *type) {
    section_view *view = new_section(inspection, panel, name, type);
    field_view *whole = view->whole;
    if (type != NULL) {
        add_fields(whole);
    } else {
        rk_box_add(whole->content, rk_label_new("Unknown, and kept as it is written.", "panel-note"));
        view->kept = rk_box_add(whole->content, rk_label_new("", "panel-note"));
        g_object_set(view->kept, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 4, NULL);
    }
    GtkWidget *menu = rk_icon_button_new("view-more-symbolic", "More", G_CALLBACK(show_menu_below), whole);
    GtkWidget *section =
        rk_section_new(type != NULL ? rk_title_of(name, &view->arena) : name, whole->content, rk_named(menu, "more"));
    whole->row = gtk_widget_get_first_child(section);
    gtk_widget_set_tooltip_text(whole->row, type != NULL ? type->tooltip : NULL);
    offer_menu(whole);
    g_object_set_data_full(G_OBJECT(section), SECTION_KEY, view, free_section);
    return rk_named(section, whole->property.path);
}
