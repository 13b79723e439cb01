// The commands that act on the selected assets, with their questions and their menu.
#include "editor/assets/browser_view.h"

#include "base/os/path.h"
#include "base/text.h"
#include "editor/assets/assets.h"
#include "editor/assets/operations.h"
#include "editor/commands/commands.h"
#include "editor/commands/commands_view.h"
#include "editor/core/editor.h"
#include "editor/project/edit_game.h"
#include "editor/shell/shell.h"
#include "editor/viewport/asset_drop.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/context_menu.h"
#include "editor/widgets/dialogs.h"

enum { MOST_USERS_NAMED = 6 };

/// A service: what the open question or picker is about. There is one at a time.
typedef struct rk_asset_actions {
    rk_editor *editor;
    rk_path_list paths;
    rk_strings listed; ///< Their users, or the folders that they could move to.
    GtkFileChooserNative *chooser;
    rk_arena arena;
} rk_asset_actions;

static rk_asset_actions *start_afresh(rk_editor *editor) {
    rk_asset_actions *self = RK_EDITOR_SERVICE(editor, rk_asset_actions);
    rk_arena_reset(&self->arena);
    self->listed.count = 0;
    self->paths = rk_selected_assets(editor, &self->arena);
    return self;
}

static bool has_some(rk_editor *editor, void *user) {
    (void)user;
    return rk_selected_asset_at(editor, 0) != NULL;
}

static bool has_one(rk_editor *editor, void *user) {
    return has_some(editor, user) && rk_selected_asset_at(editor, 1) == NULL;
}

static bool has_one_file(rk_editor *editor, void *user) {
    return has_one(editor, user) &&
           rk_catalog_find_name(rk_editor_catalog(editor), rk_selected_asset_at(editor, 0)) != NULL;
}

static void pick(rk_editor *editor, const rk_palette_provider_desc *source) {
    rk_picker_show(RK_EDITOR_SERVICE(editor, rk_shell)->palette_anchor, editor, source);
}

static void open_selected(rk_editor *editor, void *user) {
    (void)user;
    rk_browser *browser = rk_browser_of(editor);
    rk_browser_open(browser, browser->cursor);
}

static bool can_place(rk_editor *editor, void *user) {
    return has_some(editor, user) && rk_editor_active_document(editor) != NULL &&
           rk_asset_is_placeable(editor, rk_selected_asset_at(editor, 0));
}

static char *selected_lines(rk_editor *editor) {
    return g_strjoinv("\n", (char **)start_afresh(editor)->paths.items);
}

static void place(rk_editor *editor, void *user) {
    (void)user;
    g_autofree char *lines = selected_lines(editor);
    rk_viewport_place_assets(editor, lines, NULL);
}

static void copy_path(rk_editor *editor, void *user) {
    (void)user;
    g_autofree char *lines = selected_lines(editor);
    g_autofree char *text = g_utf8_make_valid(lines, -1);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(rk_editor_window(editor)), text);
}

static bool accept_name(rk_editor *editor, const char *name, rk_error *err) {
    return rk_asset_rename(editor, RK_EDITOR_SERVICE(editor, rk_asset_actions)->paths.items[0], name, err);
}

static void rename_selected(rk_editor *editor, void *user) {
    (void)user;
    g_autofree char *name = g_utf8_make_valid(rk_path_name(start_afresh(editor)->paths.items[0]), -1);
    GtkEditable *entry = GTK_EDITABLE(rk_ask_name(editor, "Rename", "Whatever uses it will follow.", accept_name));
    const char *ending = strrchr(name, '.');
    gtk_editable_set_text(entry, name);
    gtk_editable_select_region(entry, 0, ending != NULL ? (int)g_utf8_pointer_to_offset(name, ending) : -1);
}

static bool accept_folder(rk_editor *editor, const char *name, rk_error *err) {
    return rk_assets_new_folder(editor, rk_browser_of(editor)->folder, name, err);
}

static void new_folder(rk_editor *editor, void *user) {
    (void)user;
    g_autofree char *body = g_strconcat("Its name, in assets/", rk_browser_of(editor)->folder, NULL);
    rk_ask_name(editor, "New Folder", body, accept_folder);
}

static void duplicate(rk_editor *editor, void *user) {
    (void)user;
    rk_error err;
    if (!rk_assets_duplicate(editor, start_afresh(editor)->paths, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static void delete_for_sure(rk_asset_actions *self, const char *answer) {
    rk_error err;
    if (strcmp(answer, "Cancel") == 0) {
        return;
    }
    if (rk_assets_delete(self->editor, self->paths, true, &err)) {
        rk_editor_toast(self->editor, RK_LOG_INFO, "Deleted. Undo brings %s back",
                        self->paths.count > 1 ? "them" : "it");
    } else {
        rk_editor_tell(self->editor, &err);
    }
}

static void delete_selected(rk_editor *editor, void *user) {
    (void)user;
    rk_asset_actions *self = start_afresh(editor);
    rk_assets_list_users(editor, self->paths, &self->arena, &self->listed);
    if (self->listed.count == 0) {
        delete_for_sure(self, "");
        return;
    }
    g_autoptr(GString) body = g_string_new("These would be left with a reference that leads nowhere:\n");
    for (size_t i = 0; i < MIN(self->listed.count, MOST_USERS_NAMED); i++) {
        g_string_append_printf(body, "\n%s", rk_project_path(self->listed.items[i], &self->arena));
    }
    if (self->listed.count > MOST_USERS_NAMED) {
        g_string_append_printf(body, "\nand %zu more", self->listed.count - MOST_USERS_NAMED);
    }
    rk_ask(rk_editor_window(editor), "Still in Use", body->str, RK_STRINGS("Cancel", "Delete Anyway"),
           G_CALLBACK(delete_for_sure), self);
}

static void list_folders(rk_editor *editor, void *user, rk_palette *palette) {
    (void)editor;
    const rk_asset_actions *self = user;
    for (size_t i = 0; i < self->listed.count; i++) {
        g_autofree char *title = g_strconcat("assets/", self->listed.items[i], NULL);
        rk_palette_offer(palette, &(rk_palette_item){self->listed.items[i], title, NULL, "folder-symbolic"});
    }
}

static void choose_folder(rk_editor *editor, void *user, const char *key) {
    rk_error err;
    if (!rk_assets_move(editor, ((const rk_asset_actions *)user)->paths, key, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static void move_selected(rk_editor *editor, void *user) {
    (void)user;
    rk_asset_actions *self = start_afresh(editor);
    rk_list_asset_folders(editor, &self->arena, &self->listed);
    pick(editor, &(rk_palette_provider_desc){"folders", self, list_folders, choose_folder});
}

static void list_users(rk_editor *editor, void *user, rk_palette *palette) {
    const rk_asset_actions *self = user;
    for (size_t i = 0; i < self->listed.count; i++) {
        const char *path = self->listed.items[i];
        const char *title = rk_starts_with(path, "../") ? path + strlen("../") : path;
        rk_palette_offer(palette, &(rk_palette_item){path, title, NULL, rk_asset_icon(editor, path)});
    }
}

static void choose_user(rk_editor *editor, void *user, const char *key) {
    rk_asset_actions *self = user;
    const rk_place place = rk_asset_place_of_use(editor, key, self->paths.items[0], &self->arena);
    RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){place});
}

static void show_users(rk_editor *editor, void *user) {
    (void)user;
    rk_asset_actions *self = start_afresh(editor);
    rk_assets_list_users(editor, self->paths, &self->arena, &self->listed);
    if (self->listed.count == 0) {
        rk_editor_toast(editor, RK_LOG_INFO, "No scene, script or asset names %s", self->paths.items[0]);
    } else {
        pick(editor, &(rk_palette_provider_desc){"users", self, list_users, choose_user});
    }
}

static void list_replacements(rk_editor *editor, void *user, rk_palette *palette) {
    const char *path = ((const rk_asset_actions *)user)->paths.items[0];
    const rk_asset_kind_desc *kind = rk_asset_kind_of(editor, path);
    const rk_catalog *catalog = rk_editor_catalog(editor);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const char *other = catalog->assets.items[i].path;
        if (strcmp(other, path) != 0 && (kind == NULL || kind == rk_asset_kind_of(editor, other))) {
            rk_palette_offer(palette, &(rk_palette_item){other, other, NULL, rk_asset_icon(editor, other)});
        }
    }
}

static void choose_replacement(rk_editor *editor, void *user, const char *key) {
    rk_error err;
    if (!rk_asset_replace_uses(editor, ((const rk_asset_actions *)user)->paths.items[0], key, &err)) {
        rk_editor_tell(editor, &err);
    }
}

void rk_ask_for_replacement(rk_editor *editor, const char *path) {
    rk_asset_actions *self = start_afresh(editor);
    const char **paths = RK_ARENA_NEW(&self->arena, const char *, 1);
    paths[0] = rk_arena_string(&self->arena, path);
    self->paths = (rk_path_list){paths, 1};
    pick(editor, &(rk_palette_provider_desc){"replacements", self, list_replacements, choose_replacement});
}

static void replace_selected(rk_editor *editor, void *user) {
    (void)user;
    rk_ask_for_replacement(editor, rk_selected_asset_at(editor, 0));
}

static void import_chosen(rk_asset_actions *self, int response) {
    g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser));
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        g_autofree char *address = g_file_get_uri(file);
        g_string_append_printf(lines, "%s\n", address);
    }
    rk_error err;
    if (!rk_assets_take_drop(self->editor, lines->str, rk_browser_of(self->editor)->folder, &err)) {
        rk_editor_tell(self->editor, &err);
    }
}

static void import(rk_editor *editor, void *user) {
    (void)user;
    rk_asset_actions *self = start_afresh(editor);
    g_clear_object(&self->chooser);
    self->chooser = gtk_file_chooser_native_new("Import", GTK_WINDOW(rk_editor_window(editor)),
                                                GTK_FILE_CHOOSER_ACTION_OPEN, "Import", NULL);
    g_object_set(self->chooser, "modal", true, "select-multiple", true, NULL);
    g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(import_chosen), self);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void search(rk_editor *editor, void *user) {
    (void)user;
    rk_editor_show_panel(editor, "assets", true);
    RK_PUBLISH(editor->events, rk_asset_search_wanted, &(rk_asset_search_wanted){0});
}

static const struct {
    guint key;
    GdkModifierType held;
    const char *command;
} grid_keys[] = {
    {GDK_KEY_F2, 0, "assets.rename"},
    {GDK_KEY_Delete, 0, "assets.delete"},
    {GDK_KEY_BackSpace, 0, "assets.up"},
    {GDK_KEY_Return, GDK_CONTROL_MASK, "assets.place"},
    {GDK_KEY_a, GDK_CONTROL_MASK, "assets.select_all"},
    {GDK_KEY_c, GDK_CONTROL_MASK, "assets.copy_path"},
    {GDK_KEY_d, GDK_CONTROL_MASK, "assets.duplicate"},
    {GDK_KEY_f, GDK_CONTROL_MASK, "assets.search"},
    {GDK_KEY_u, GDK_CONTROL_MASK, "assets.uses"},
    {GDK_KEY_x, GDK_CONTROL_MASK, "assets.move"},
};

const char *rk_asset_command_for_key(guint key, GdkModifierType held) {
    for (size_t i = 0; i < RK_COUNT(grid_keys); i++) {
        if (grid_keys[i].key == gdk_keyval_to_lower(key) &&
            grid_keys[i].held == (held & (GDK_CONTROL_MASK | GDK_SHIFT_MASK | GDK_ALT_MASK))) {
            return grid_keys[i].command;
        }
    }
    return NULL;
}

static void append_command(GMenu *section, rk_editor *editor, const char *id) {
    const int index = g_menu_model_get_n_items(G_MENU_MODEL(section));
    rk_menu_append_command(section, editor, id);
    for (size_t i = 0; i < RK_COUNT(grid_keys); i++) {
        if (strcmp(grid_keys[i].command, id) == 0 && g_menu_model_get_n_items(G_MENU_MODEL(section)) > index) {
            g_autoptr(GMenuItem) item = g_menu_item_new_from_model(G_MENU_MODEL(section), index);
            g_autofree char *accelerator = gtk_accelerator_name(grid_keys[i].key, grid_keys[i].held);
            g_menu_item_set_attribute(item, "accel", "s", accelerator);
            g_menu_remove(section, index);
            g_menu_append_item(section, item);
        }
    }
}

static void append_section(GMenu *menu, rk_editor *editor, const char *const *ids) {
    g_autoptr(GMenu) section = g_menu_new();
    for (; *ids != NULL; ids++) {
        append_command(section, editor, *ids);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

void rk_asset_menu_show(rk_editor *editor, GtkWidget *box, bool is_create, double x, double y) {
    g_autoptr(GMenu) menu = g_menu_new();
    if (is_create) {
        RK_EACH_EXTENSION(editor, rk_editor_command_desc, command) {
            if (g_strcmp0(command->menu, "File/Create") == 0) {
                rk_menu_append_command(menu, editor, command->id);
            }
        }
        append_section(menu, editor, RK_STRINGS("assets.new_folder", "assets.import"));
    } else {
        append_section(menu, editor, RK_STRINGS("assets.open", "assets.place", "sprites.edit"));
        append_section(menu, editor, RK_STRINGS("assets.rename", "assets.move", "assets.duplicate", "assets.delete"));
        append_section(menu, editor, RK_STRINGS("assets.uses", "assets.replace", "assets.copy_path"));
    }
    rk_context_menu_show(box, menu, x, y);
}

static void destroy_actions(void *instance) {
    rk_asset_actions *self = instance;
    g_clear_object(&self->chooser);
    rk_array_free(&self->listed);
    rk_arena_free(&self->arena);
    free(self);
}

void rk_editor_add_asset_commands(rk_editor *editor) {
    rk_asset_actions *self = RK_NEW(rk_asset_actions, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_asset_actions", self, .destroy = destroy_actions});
    const char *menu = "Project/Assets";
    const rk_editor_command_desc commands[] = {
        {"assets.search", NULL, "Search Assets", search, menu, 0, "Ctrl+Shift+F"},
        {"assets.new_folder", NULL, "New Folder\u2026", new_folder, menu, 0},
        {"assets.import", NULL, "Import\u2026", import, menu, 0},
        {"assets.open", NULL, "Open", open_selected, menu, 10, .is_enabled = has_one},
        {"assets.place", NULL, "Add to the Scene", place, menu, 10, .is_enabled = can_place},
        {"assets.rename", NULL, "Rename\u2026", rename_selected, menu, 20, .is_enabled = has_one},
        {"assets.move", NULL, "Move To\u2026", move_selected, menu, 20, .is_enabled = has_some},
        {"assets.duplicate", NULL, "Duplicate", duplicate, menu, 20, .is_enabled = has_some},
        {"assets.delete", NULL, "Delete", delete_selected, menu, 20, .is_enabled = has_some},
        {"assets.uses", NULL, "What Uses This?", show_users, menu, 30, .is_enabled = has_one},
        {"assets.replace", NULL, "Replace Its Uses\u2026", replace_selected, menu, 30, .is_enabled = has_one_file},
        {"assets.copy_path", NULL, "Copy Path", copy_path, menu, 30, .is_enabled = has_some},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
