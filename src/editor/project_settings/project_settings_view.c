#include "editor/project_settings/page.h"

#include "base/hash.h"
#include "editor/documents/json_tree.h"
#include "editor/project/edit_game.h"
#include "runtime/engine_options.h"
#include "runtime/game.h"
#include <retick/physics.h>

static const rk_option_desc own_keys[] = {
    {"name", RK_OPTION_TEXT, .help = "Names the exported program, and the player's folders."},
    {"start_scene", RK_OPTION_TEXT, .help = "Its path in assets/."},
    {"play_scene", RK_OPTION_TEXT, .help = "Where bots and online matches start, past the menus."},
};

rk_document *rk_game_document(rk_editor *editor) {
    rk_error err;
    rk_document *game = rk_editor_open_document(editor, "game.json", &err);
    if (game == NULL) {
        rk_editor_tell(editor, &err);
    }
    return game;
}

char *rk_joined_strings(const json_t *value) {
    GString *text = g_string_new(json_string_value(value));
    for (size_t i = 0; json_is_string(json_array_get(value, i)); i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", json_string_value(json_array_get(value, i)));
    }
    return g_string_free(text, false);
}

typedef struct option_row {
    rk_editor *editor;
    const char *key; ///< Its declaration goes with the code at each build, and so is looked up.
    GtkWidget *field, *reset;
    bool is_showing;
} option_row;

static const rk_option_desc *option_of(const option_row *row) {
    for (size_t i = 0; i < RK_COUNT(own_keys); i++) {
        if (strcmp(own_keys[i].key, row->key) == 0) {
            return &own_keys[i];
        }
    }
    return rk_options_find(rk_editor_game_options(row->editor), row->key);
}

static void show_option(void *user) {
    option_row *row = user;
    const rk_option_desc *option = option_of(row);
    if (option == NULL) {
        return;
    }
    const json_t *value = rk_game_option(rk_game_document(row->editor), option->key);
    row->is_showing = true;
    gtk_widget_set_sensitive(row->reset, value != NULL);
    if (option->type == RK_OPTION_BOOL) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->field),
                                    value != NULL ? json_is_true(value) : option->initial.boolean);
    } else if (option->type == RK_OPTION_TEXT) {
        g_autofree char *text = rk_joined_strings(value);
        rk_text_field_set(row->field, value != NULL ? text : option->initial.text);
    } else {
        const double initial =
            option->type == RK_OPTION_INTEGER ? (double)option->initial.integer : option->initial.number;
        rk_number_field_set(row->field, value != NULL ? json_number_value(value) : initial, false);
    }
    row->is_showing = false;
}

static void set_option(option_row *row, json_t *value) {
    // A field that is typed in commits as it is removed.
    if (option_of(row) == NULL) {
        json_decref(value);
        return;
    }
    rk_error err;
    if (!rk_game_set_option(rk_game_document(row->editor), option_of(row), value, &err)) {
        rk_editor_tell(row->editor, &err);
    }
    show_option(row);
}

static void set_text(void *row, const char *text) {
    set_option(row, text[0] != '\0' ? json_string(text) : NULL);
}

static void set_number(void *user, double value) {
    option_row *row = user;
    const bool is_whole = option_of(row) != NULL && option_of(row)->type == RK_OPTION_INTEGER;
    set_option(row, is_whole ? json_integer((json_int_t)value) : rk_json_of_float((float)value));
}

static void set_flag(option_row *row) {
    if (!row->is_showing) {
        set_option(row, json_boolean(gtk_check_button_get_active(GTK_CHECK_BUTTON(row->field))));
    }
}

static void reset_option(option_row *row) {
    set_option(row, NULL);
}

static void add_option(GtkWidget *column, rk_editor *editor, const rk_option_desc *option) {
    GtkWidget *box = rk_row_new(2, NULL);
    option_row *row = RK_WIDGET_STATE(box, option_row);
    const size_t key_size = strlen(option->key) + 1;
    *row = (option_row){editor, memcpy(rk_widget_alloc(box, key_size), option->key, key_size)};
    if (option->type == RK_OPTION_BOOL) {
        row->field = gtk_check_button_new();
        g_signal_connect_swapped(row->field, "toggled", G_CALLBACK(set_flag), row);
    } else if (option->type == RK_OPTION_TEXT) {
        row->field = rk_text_field_new(set_text, row);
    } else {
        const bool is_whole = option->type == RK_OPTION_INTEGER;
        g_autofree char *label = g_strconcat("Set ", option->key, NULL);
        row->field = rk_number_field_new(editor, &(rk_number_field_desc){row, set_number, label, option->min,
                                                                         option->max, is_whole ? 1 : 0.05, is_whole});
    }
    rk_box_fill(box, rk_named(row->field, option->key));
    row->reset = rk_box_add(box, rk_icon_button_new("edit-undo-symbolic", "Reset", G_CALLBACK(reset_option), row));
    GtkWidget *name =
        gtk_widget_get_first_child(rk_box_add(column, rk_property_row_new(option->key, option->help, box)));
    g_object_set(name, "width-chars", 26, "max-width-chars", 26, NULL);
    RK_WIDGET_WATCH(box, editor, rk_document_changed, show_option, row);
    show_option(row);
}

static GtkWidget *build_options(rk_editor *editor, const rk_option_desc *options, size_t count) {
    GtkWidget *column = rk_column_new(0, NULL);
    for (size_t i = 0; i < count; i++) {
        add_option(column, editor, &options[i]);
    }
    return column;
}

/// The options that modules, plugins and the game declare.
typedef struct declared_options {
    rk_editor *editor;
    GtkWidget *box;
    uint64_t hash;
} declared_options;

// Rows stay through a build that declares the same, or saving game.json would take the focus away.
static void list_declared(void *user) {
    declared_options *list = user;
    const rk_builder *parts = rk_editor_game(list->editor)->parts;
    uint64_t hash = 0;
    for (size_t i = 0; i < parts->options.count; i++) {
        const rk_option_desc *option = &parts->options.items[i];
        hash = rk_hash_combine(hash, rk_hash_name(option->key) + option->type);
    }
    if (hash == list->hash) {
        return;
    }
    list->hash = hash;
    GtkWidget *old = gtk_widget_get_first_child(list->box);
    if (old != NULL) {
        rk_widget_disown(old, list->editor);
        rk_box_clear(list->box);
    }
    rk_box_add(list->box, build_options(list->editor, parts->options.items, parts->options.count));
}

static GtkWidget *build_declared(rk_editor *editor) {
    GtkWidget *box = rk_column_new(0, NULL);
    declared_options *list = RK_WIDGET_STATE(box, declared_options);
    *list = (declared_options){editor, box};
    RK_WIDGET_WATCH(box, editor, rk_edit_game_replaced, list_declared, list);
    list_declared(list);
    return box;
}

typedef struct layers_page {
    rk_editor *editor;
    uint32_t layer;
    GtkWidget *boxes[RK_LAYER_COUNT];
} layers_page;

static void show_layers(void *user) {
    const layers_page *page = user;
    const rk_document *game = rk_game_document(page->editor);
    for (uint32_t i = 0; i < RK_LAYER_COUNT; i++) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(page->boxes[i]), rk_game_layers_collide(game, page->layer, i));
    }
}

static void choose_layer(void *user, double layer) {
    layers_page *page = user;
    page->layer = (uint32_t)layer;
    show_layers(page);
}

static void on_layer_toggled(const layers_page *page, GtkWidget *box) {
    rk_document *game = rk_game_document(page->editor);
    const bool collide = gtk_check_button_get_active(GTK_CHECK_BUTTON(box));
    rk_error err;
    for (uint32_t i = 0; i < RK_LAYER_COUNT; i++) {
        if (page->boxes[i] == box && collide != rk_game_layers_collide(game, page->layer, i) &&
            !rk_game_set_layers_collide(game, page->layer, i, collide, &err)) {
            rk_editor_tell(page->editor, &err);
        }
    }
}

static GtkWidget *build_layers(rk_editor *editor) {
    GtkWidget *column = rk_column_new(6, "dialog-content");
    layers_page *page = RK_WIDGET_STATE(column, layers_page);
    page->editor = editor;
    GtkWidget *layer = rk_number_field_new(
        editor, &(rk_number_field_desc){page, choose_layer, .max = RK_LAYER_COUNT - 1, .is_whole = true});
    GtkWidget *grid = gtk_grid_new();
    for (int i = 0; i < RK_LAYER_COUNT; i++) {
        g_autofree char *label = g_strdup_printf("%d", i);
        page->boxes[i] = gtk_check_button_new_with_label(label);
        g_signal_connect_swapped(page->boxes[i], "toggled", G_CALLBACK(on_layer_toggled), page);
        gtk_grid_attach(GTK_GRID(grid), page->boxes[i], i % 8, i / 8, 1, 1);
    }
    rk_box_add(column, rk_property_row_new("Layer", NULL, layer));
    rk_box_add(column, rk_property_row_new("Collides with", NULL, rk_named(grid, "layers")));
    rk_box_add(column, rk_label_new("Once any is off, this replaces each scene's ignored_layers.", "dim-label"));
    RK_WIDGET_WATCH(column, editor, rk_document_changed, show_layers, page);
    show_layers(page);
    return column;
}

static void fill(GtkWidget *panel, rk_editor *editor) {
    GtkWidget *game = rk_column_new(0, NULL);
    rk_box_add(game, rk_section_new("Project", build_options(editor, own_keys, RK_COUNT(own_keys)), NULL));
    rk_box_add(game, rk_section_new("Options", build_options(editor, rk_engine_options, rk_engine_option_count), NULL));
    rk_box_add(game, rk_section_new("Modules and Plugins", build_declared(editor), NULL));
    GtkStack *stack = GTK_STACK(gtk_stack_new());
    gtk_stack_add_titled(stack, rk_scroller_new(game), "game", "Game");
    gtk_stack_add_titled(stack, rk_scroller_new(rk_actions_page_new(editor)), "actions", "Input Actions");
    gtk_stack_add_titled(stack, rk_scroller_new(build_layers(editor)), "layers", "Physics Layers");
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", stack, NULL);
    rk_box_add(rk_box_add(panel, rk_row_new(0, "tool-row")), switcher);
    rk_box_fill(panel, GTK_WIDGET(stack));
}

static void fill_if_readable(GtkWidget *panel, rk_editor *editor) {
    if (gtk_widget_get_first_child(panel) == NULL && rk_game_document(editor) != NULL) {
        fill(panel, editor);
    }
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    g_signal_connect(panel, "map", G_CALLBACK(fill_if_readable), editor);
    return panel;
}

static void show(rk_editor *editor, void *user) {
    (void)user;
    rk_editor_show_panel(editor, "project_settings", true);
}

void rk_editor_add_project_settings_view(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"project_settings", NULL, "Project Settings", create, RK_DOCK_CENTRE,
                                                 "emblem-system-symbolic", .starts_closed = true});
    rk_editor_add_command(editor, &(rk_editor_command_desc){"project.settings", NULL, "Project Settings", show,
                                                            "Project", 0, "Ctrl+Shift+comma"});
}
