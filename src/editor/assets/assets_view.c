// The Create menu.
#include "editor/assets/assets.h"

#include "base/text.h"
#include "editor/assets/browser_view.h"
#include "editor/core/editor.h"
#include "editor/project/edit_game.h"
#include "editor/shell/shell.h"
#include "editor/widgets/dialogs.h"
#include "runtime/game.h"

/// The factory whose name is being asked for. The dialog is modal, so there is one.
typedef struct rk_create_menu {
    const rk_asset_factory_desc *asking;
    const char *data_type;
} rk_create_menu;

static bool create_named(rk_editor *editor, const char *name, rk_error *err) {
    const rk_asset_factory_desc *factory = RK_EDITOR_SERVICE(editor, rk_create_menu)->asking;
    return !rk_extension_is_live(factory) || rk_asset_create(editor, factory, name, err);
}

/// An asset's name starts with the folder that the Assets panel shows.
static void ask(rk_editor *editor, const char *title, const char *folder,
                bool (*accept)(rk_editor *editor, const char *name, rk_error *err)) {
    g_autofree char *heading = g_strconcat("New ", title, NULL);
    g_autofree char *body = g_strdup_printf("Its name, in %s/", folder != NULL ? folder : "assets");
    GtkEditable *entry = GTK_EDITABLE(rk_ask_name(editor, heading, body, accept));
    const char *shown = RK_EDITOR_SERVICE(editor, rk_browser)->folder;
    if (folder == NULL && shown[0] != '\0' && g_utf8_validate(shown, -1, NULL)) {
        g_autofree char *start = g_strconcat(shown, "/", NULL);
        gtk_editable_set_text(entry, start);
        gtk_editable_set_position(entry, -1);
    }
}

static void ask_for_name(rk_editor *editor, void *user) {
    const rk_asset_factory_desc *factory = user;
    RK_EDITOR_SERVICE(editor, rk_create_menu)->asking = factory;
    ask(editor, factory->title, factory->folder, create_named);
}

static bool create_data(rk_editor *editor, const char *name, rk_error *err) {
    return rk_data_asset_create(editor, RK_EDITOR_SERVICE(editor, rk_create_menu)->data_type, name, err);
}

static void list_data_types(rk_editor *editor, void *user, rk_palette *palette) {
    (void)user;
    const rk_game_types *all = &rk_editor_game(editor)->parts->game_types;
    for (size_t i = 0; i < all->count; i++) {
        const char *name = all->types[i]->name;
        if (all->types[i]->role == RK_ROLE_DATA) {
            rk_palette_offer(palette, &(rk_palette_item){name, name, NULL, "document-properties-symbolic"});
        }
    }
}

static void choose_data_type(rk_editor *editor, void *user, const char *key) {
    ((rk_create_menu *)user)->data_type = rk_arena_string(&editor->arena, key);
    ask(editor, key, NULL, create_data);
}

static void ask_for_data_type(rk_editor *editor, void *user) {
    rk_picker_show(RK_EDITOR_SERVICE(editor, rk_shell)->palette_anchor, editor,
                   &(rk_palette_provider_desc){"data_types", user, list_data_types, choose_data_type});
}

static bool is_offered(rk_editor *editor, void *user) {
    (void)editor;
    return rk_extension_is_live(user);
}

/// A command for each, which is its factory's plugin's, and so goes with that.
static void list_factories(rk_editor *editor) {
    RK_EACH_EXTENSION(editor, rk_asset_factory_desc, factory) {
        rk_text id = {0};
        rk_text_printf(&id, "create.%s", factory->id);
        const rk_editor_command_desc *listed = RK_FIND_EXTENSION(editor, rk_editor_command_desc, id.items);
        if (listed == NULL || listed->user != factory) {
            const char *outer = rk_editor_act_as(editor, rk_extension_plugin(factory));
            const char *title = rk_arena_format(&editor->arena, "%s\u2026", factory->title);
            // A command's `user` cannot be const.
            rk_editor_add_command(
                editor,
                &(rk_editor_command_desc){rk_arena_string(&editor->arena, id.items), (rk_asset_factory_desc *)factory,
                                          title, ask_for_name, "File/Create", .is_enabled = is_offered,
                                          .shortcut = strcmp(factory->id, "scene") == 0 ? "Ctrl+N" : NULL});
            rk_editor_act_as(editor, outer);
        }
        rk_array_free(&id);
    }
}

static void follow_factories(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (strcmp(event->point, "rk_asset_factory_desc") == 0) {
        list_factories(user);
    }
}

void rk_editor_add_assets_view(rk_editor *editor) {
    rk_create_menu *menu = RK_ARENA_NEW(&editor->arena, rk_create_menu, 1);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_create_menu", menu});
    rk_editor_add_asset_inspectors(editor);
    RK_SUBSCRIBE(editor->events, rk_extensions_changed, follow_factories, .user = editor, .owner = menu);
    list_factories(editor);
    rk_editor_add_command(
        editor, &(rk_editor_command_desc){"create.data", menu, "Data\u2026", ask_for_data_type, "File/Create"});
}
