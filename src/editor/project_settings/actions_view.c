#include "editor/project_settings/page.h"

#include "editor/documents/json_tree.h"
#include "editor/widgets/keys.h"
#include "input/keys.h"

static const char *const types[] = {"button", "axis", "pointer", NULL};

typedef struct actions_page {
    rk_editor *editor;
    GtkWidget *rows, *name, *type;
    char *shape; ///< The names and paths of the rows, which are made again only when those change.
    guint tick;
} actions_page;

/// A field for an action's name, or for the keys at a path.
typedef struct field {
    rk_editor *editor;
    char text[128];
    GtkWidget *entry, *capture;
} field;

static field *field_new(GtkWidget *box, rk_editor *editor, const char *text, void (*changed)(void *, const char *)) {
    field *self = RK_WIDGET_STATE(box, field);
    self->editor = editor;
    g_strlcpy(self->text, text, sizeof self->text);
    self->entry = rk_box_fill(box, rk_named(rk_text_field_new(changed, self), text));
    return self;
}

static void show_keys(void *user) {
    const field *self = user;
    g_autofree char *names = rk_joined_strings(rk_document_get(rk_game_document(self->editor), self->text));
    rk_text_field_set(self->entry, names);
}

static void set_keys(void *user, const char *names) {
    field *self = user;
    rk_error err;
    if (!rk_game_set_keys(rk_game_document(self->editor), self->text, names, &err)) {
        rk_editor_tell(self->editor, &err);
    }
    show_keys(self);
}

static gboolean on_key(field *self, guint key, guint code) {
    (void)key;
    const bool is_listening = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->capture));
    const char *name = rk_key_name(rk_key_of_keycode(code));
    if (is_listening && name != NULL) {
        g_autofree char *names = g_strconcat(gtk_editable_get_text(GTK_EDITABLE(self->entry)), ",", name, NULL);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->capture), false);
        set_keys(self, names);
    }
    return is_listening;
}

static void add_keys(GtkWidget *column, rk_editor *editor, const char *label, const char *path) {
    GtkWidget *box = rk_row_new(2, NULL);
    field *self = field_new(box, editor, path, set_keys);
    g_autofree char *name = g_strconcat("capture:", path, NULL);
    self->capture = rk_box_add(box, rk_named(gtk_toggle_button_new(), name));
    g_object_set(self->capture, "icon-name", "input-keyboard-symbolic", "tooltip-text", "Add the next key pressed",
                 NULL);
    rk_widget_keep_keys(self->capture);
    rk_widget_on_key(self->capture, G_CALLBACK(on_key), self);
    rk_box_add(column, rk_property_row_new(label, "Names of keys, parted by commas.", box));
    RK_WIDGET_WATCH(box, editor, rk_document_changed, show_keys, self);
    show_keys(self);
}

static void rename_action(void *user, const char *name) {
    const field *self = user;
    rk_error err;
    if (!rk_game_rename_action(rk_game_document(self->editor), self->text, name, &err)) {
        rk_editor_tell(self->editor, &err);
        rk_text_field_set(self->entry, self->text);
    }
}

static void remove_action(const field *self) {
    rk_document *game = rk_game_document(self->editor);
    const rk_json_step steps[] = {{"actions"}, {self->text}};
    rk_document_replace(game, rk_json_with(rk_document_root(game), steps, RK_COUNT(steps), NULL), "Remove an action",
                        NULL);
}

static GtkWidget *build_action(rk_editor *editor, const char *name, const json_t *action) {
    const char *type = json_string_value(json_object_get(action, "type"));
    const size_t players = json_array_size(json_object_get(action, "players"));
    const char *const *sides = g_strcmp0(type, "axis") == 0     ? (const char *[]){"negative", "positive", NULL}
                               : g_strcmp0(type, "button") == 0 ? (const char *[]){"keys", NULL}
                                                                : (const char *[]){NULL};
    GtkWidget *column = rk_column_new(0, NULL);
    GtkWidget *box = rk_row_new(2, NULL);
    field *self = field_new(box, editor, name, rename_action);
    rk_text_field_set(self->entry, name);
    rk_box_add(box, rk_icon_button_new("user-trash-symbolic", "Remove", G_CALLBACK(remove_action), self));
    rk_box_add(column, rk_property_row_new("name", "Scripts know it as ACTION_NAME.", box));
    for (size_t player = 0; player < MAX(players, 1); player++) {
        for (const char *const *side = sides; *side != NULL; side++) {
            g_autofree char *label =
                players > 0 ? g_strdup_printf("%s, player %zu", *side, player + 1) : g_strdup(*side);
            g_autofree char *path = players > 0 ? g_strdup_printf("actions.%s.players[%zu].%s", name, player, *side)
                                                : g_strdup_printf("actions.%s.%s", name, *side);
            add_keys(column, editor, label, path);
        }
    }
    return rk_section_new(name, column, rk_label_new(type, "dim-label"));
}

static gboolean refresh(GtkWidget *rows, GdkFrameClock *clock, void *user) {
    (void)clock;
    actions_page *page = user;
    json_t *actions = rk_document_get(rk_game_document(page->editor), "actions");
    GString *shape = g_string_new(NULL);
    const char *name = NULL;
    json_t *action = NULL;
    json_object_foreach(actions, name, action) {
        g_autofree char *type = rk_joined_strings(json_object_get(action, "type"));
        g_string_append_printf(shape, "%s %s %zu\n", name, type, json_array_size(json_object_get(action, "players")));
    }
    if (g_strcmp0(shape->str, page->shape) != 0) {
        rk_box_clear(rows);
        json_object_foreach(actions, name, action) {
            rk_box_add(rows, build_action(page->editor, name, action));
        }
    }
    page->shape = g_string_free(shape, false);
    g_object_set_data_full(G_OBJECT(rows), "rk-shape", page->shape, g_free);
    page->tick = 0;
    return G_SOURCE_REMOVE;
}

/// Not at once, since the change may come from one of the rows.
static void schedule(void *user) {
    actions_page *page = user;
    page->tick = page->tick != 0 ? page->tick : gtk_widget_add_tick_callback(page->rows, refresh, page, NULL);
}

static void add_action(const actions_page *page) {
    rk_error err;
    if (rk_game_add_action(rk_game_document(page->editor), gtk_editable_get_text(GTK_EDITABLE(page->name)),
                           types[gtk_drop_down_get_selected(GTK_DROP_DOWN(page->type))], &err)) {
        gtk_editable_set_text(GTK_EDITABLE(page->name), "");
    } else {
        rk_editor_tell(page->editor, &err);
    }
}

GtkWidget *rk_actions_page_new(rk_editor *editor) {
    GtkWidget *column = rk_column_new(0, NULL);
    GtkWidget *tools = rk_box_add(column, rk_row_new(4, "tool-row"));
    actions_page *page = RK_WIDGET_STATE(column, actions_page);
    *page = (actions_page){editor, rk_box_add(column, rk_column_new(0, NULL)), rk_named(gtk_entry_new(), "new-action"),
                           gtk_drop_down_new_from_strings(types)};
    gtk_entry_set_placeholder_text(GTK_ENTRY(rk_box_fill(tools, page->name)), "A new action's name");
    g_signal_connect_swapped(page->name, "activate", G_CALLBACK(add_action), page);
    rk_box_add(tools, page->type);
    rk_box_add(tools, rk_button_new("Add", G_CALLBACK(add_action), page));
    RK_WIDGET_WATCH(column, editor, rk_document_changed, schedule, page);
    schedule(page);
    return column;
}
