#include "editor/settings/settings_view.h"

#include "editor/commands/commands.h"
#include "editor/commands/commands_view.h"
#include "editor/core/editor.h"
#include "editor/settings/user_settings.h"
#include "editor/widgets/dialogs.h"

static rk_user_settings *settings_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_user_settings);
}

static void use_theme(rk_editor *editor, void *name) {
    rk_user_setting_set(settings_of(editor), NULL, "theme", json_string(name));
}

static bool has_theme(rk_editor *editor, void *name) {
    return strcmp(name, rk_editor_theme_names[rk_user_theme(settings_of(editor))]) == 0;
}

static void on_theme_chosen(GtkDropDown *themes, GParamSpec *property, rk_editor *editor) {
    (void)property;
    use_theme(editor, (void *)rk_editor_theme_names[gtk_drop_down_get_selected(themes)]);
}

static void set_font_size(void *editor, double size) {
    rk_user_setting_set(settings_of(editor), NULL, "font_size", json_integer((json_int_t)size));
}

static void set_code_editor(void *editor, const char *command) {
    rk_user_setting_set(settings_of(editor), NULL, "code_editor", json_string(command));
}

typedef struct binding {
    rk_editor *editor;
    const rk_editor_command_desc *command;
    GtkWidget *button, *conflict;
} binding;

static void show_binding(void *user) {
    const binding *row = user;
    if (!rk_extension_is_live(row->command)) {
        return;
    }
    g_autofree char *keys = rk_shortcut_label(rk_command_shortcut(row->editor, row->command));
    const rk_editor_command_desc *other = rk_command_conflict(row->editor, row->command);
    g_autofree char *conflict = other != NULL ? g_strconcat("Also ", other->title, NULL) : NULL;
    const bool is_listening = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(row->button));
    gtk_button_set_label(GTK_BUTTON(row->button), is_listening ? "Press keys\u2026" : keys);
    rk_label_set(row->conflict, conflict);
}

static gboolean on_key(const binding *row, guint key, guint code, GdkModifierType held, GtkEventController *keys) {
    (void)code;
    (void)held;
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(row->button)) || !rk_extension_is_live(row->command)) {
        return false;
    }
    g_autofree char *shortcut = rk_shortcut_of_event(keys);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->button), shortcut == NULL);
    if (shortcut != NULL && key != GDK_KEY_Escape) {
        rk_command_rebind(row->editor, row->command->id, key == GDK_KEY_BackSpace ? "" : shortcut);
    }
    return true;
}

static void reset_binding(const binding *row) {
    if (rk_extension_is_live(row->command)) {
        rk_command_rebind(row->editor, row->command->id, NULL);
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(gtk_widget_get_name(*(GtkWidget *const *)a), gtk_widget_get_name(*(GtkWidget *const *)b));
}

static GtkWidget *build_binding(rk_editor *editor, const rk_editor_command_desc *command, const char *title) {
    GtkWidget *box = rk_named(rk_row_new(6, "property-row"), title);
    binding *row = RK_WIDGET_STATE(box, binding);
    *row = (binding){editor, command, rk_named(gtk_toggle_button_new(), "keys"), rk_label_new("", "warning")};
    rk_box_fill(box, rk_label_new(title, NULL));
    rk_box_add(box, row->conflict);
    gtk_widget_set_size_request(rk_box_add(box, row->button), 150, -1);
    rk_box_add(box, rk_icon_button_new("edit-undo-symbolic", "Reset", G_CALLBACK(reset_binding), row));
    g_signal_connect_swapped(row->button, "toggled", G_CALLBACK(show_binding), row);
    rk_widget_on_key(row->button, G_CALLBACK(on_key), row);
    RK_WIDGET_WATCH(box, editor, rk_user_settings_changed, show_binding, row);
    show_binding(row);
    return box;
}

static GtkWidget *build_bindings(rk_editor *editor) {
    rk_arena arena = {0};
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    RK_EACH_EXTENSION(editor, rk_editor_command_desc, command) {
        if (rk_command_state_of(editor, command, &arena).title != NULL) {
            g_ptr_array_add(rows,
                            build_binding(editor, command, rk_command_full_title(command, command->title, &arena)));
        }
    }
    rk_arena_free(&arena);
    g_ptr_array_sort(rows, by_name);
    GtkWidget *column = rk_column_new(0, NULL);
    for (guint i = 0; i < rows->len; i++) {
        rk_box_add(column, rows->pdata[i]);
    }
    return rk_scroller_new(column);
}

static void show_settings(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *content = rk_dialog_new(rk_editor_window(editor), "Settings", 620, 620);
    GtkWidget *themes = gtk_drop_down_new_from_strings((const char *[]){"System", "Light", "Dark", NULL});
    gtk_drop_down_set_selected(GTK_DROP_DOWN(themes), rk_user_theme(settings_of(editor)));
    g_signal_connect(themes, "notify::selected", G_CALLBACK(on_theme_chosen), editor);
    GtkWidget *size =
        rk_number_field_new(editor, &(rk_number_field_desc){editor, set_font_size, NULL, RK_LEAST_FONT_SIZE,
                                                            RK_MOST_FONT_SIZE, .is_whole = true, .unit = "px"});
    rk_number_field_set(size, rk_user_font_size(settings_of(editor)), false);
    GtkWidget *code = rk_text_field_new(set_code_editor, editor);
    rk_text_field_set(code, rk_user_code_editor(settings_of(editor)));
    gtk_entry_set_placeholder_text(GTK_ENTRY(code), "Such as: code --goto {file}:{line}:{column}");
    rk_box_add(content, rk_property_row_new("Theme", NULL, themes));
    rk_box_add(content, rk_property_row_new("Font size", NULL, size));
    rk_box_add(content, rk_property_row_new("Code editor", "Leave it empty for the built-in code view.", code));
    rk_box_add(content,
               rk_section_new("Shortcuts", build_bindings(editor), rk_label_new("Backspace removes one", "dim-label")));
    rk_dialog_show(content);
}

void rk_editor_add_settings_view(rk_editor *editor) {
    static const rk_editor_command_desc commands[] = {
        {"edit.settings", NULL, "Settings\u2026", show_settings, "Edit", 90, "Ctrl+comma"},
        {"theme.system", "system", "System", use_theme, "View/Theme", .is_checked = has_theme},
        {"theme.light", "light", "Light", use_theme, "View/Theme", .is_checked = has_theme},
        {"theme.dark", "dark", "Dark", use_theme, "View/Theme", .is_checked = has_theme},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
