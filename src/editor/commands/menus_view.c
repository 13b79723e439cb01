#include "editor/commands/commands_view.h"

#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/settings/user_settings.h"
#include "editor/widgets/parts.h"

/// A command as it is shown.
typedef struct entry {
    rk_editor *editor;
    const rk_editor_command_desc *command;
    GSimpleAction *action;
    char *title;    ///< NULL while it is hidden.
    GMenu *section; ///< May be NULL, as may `button`.
    int position;
    GtkWidget *button;
} entry;

typedef struct rk_menus {
    rk_editor *editor;
    GtkWidget *app_bar;
    GMenu *bar;
    GSimpleActionGroup *actions;
    GPtrArray *entries;
    bool is_stale;
    rk_arena scratch;
} rk_menus;

char *rk_command_action_name(const char *id) {
    GString *name = g_string_new(NULL);
    for (; *id != '\0'; id++) {
        if (g_ascii_isalnum(*id) || *id == '.') {
            g_string_append_c(name, *id);
        } else {
            g_string_append_printf(name, "-%02x", (unsigned char)*id);
        }
    }
    return g_string_free(name, false);
}

/// A menu takes one underscore for the mark of a mnemonic.
static char *menu_label(const char *title) {
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    GString *label = g_string_new(valid);
    g_string_replace(label, "_", "__", 0);
    return g_string_free(label, false);
}

static void insert_item(GMenu *menu, int position, rk_editor *editor, const rk_editor_command_desc *command,
                        const char *title) {
    g_autofree char *name = rk_command_action_name(command->id);
    g_autofree char *action = g_strconcat("command.", name, NULL);
    g_autofree char *label = menu_label(title);
    g_autofree char *accelerator = rk_shortcut_accelerator(rk_command_shortcut(editor, command));
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    if (accelerator != NULL) {
        g_menu_item_set_attribute(item, "accel", "s", accelerator);
    }
    g_menu_insert_item(menu, position, item);
}

void rk_menu_append_command(GMenu *menu, rk_editor *editor, const char *id) {
    const rk_editor_command_desc *command = RK_FIND_EXTENSION(editor, rk_editor_command_desc, id);
    rk_arena arena = {0};
    const char *title = command != NULL ? rk_command_state_of(editor, command, &arena).title : NULL;
    if (title != NULL) {
        insert_item(menu, -1, editor, command, title);
    }
    rk_arena_free(&arena);
    rk_editor_wake(editor);
}

static int rank_of_menu(const char *name) {
    static const char *const usual[] = {"File", "Edit", "View", "Entity", "Project", "Play"};
    for (size_t i = 0; i < RK_COUNT(usual); i++) {
        if (strcmp(name, usual[i]) == 0) {
            return (int)i;
        }
    }
    return (int)RK_COUNT(usual) + (strcmp(name, "Help") == 0);
}

/// The section or submenu that goes by `key`. If it is new, it comes after all of its rank or a lower one.
static GMenu *part_of(GMenu *menu, const char *key, int rank, bool is_submenu) {
    g_autofree char *name = g_strconcat("part ", key, NULL);
    GMenu *part = g_object_get_data(G_OBJECT(menu), name);
    if (part != NULL) {
        return part;
    }
    int position = g_menu_model_get_n_items(G_MENU_MODEL(menu));
    for (int other = 0; position > 0; position--) {
        if (!g_menu_model_get_item_attribute(G_MENU_MODEL(menu), position - 1, "rank", "i", &other) || other <= rank) {
            break;
        }
    }
    part = g_menu_new();
    g_autofree char *label = menu_label(key);
    g_autoptr(GMenuItem) item = is_submenu ? g_menu_item_new_submenu(label, G_MENU_MODEL(part))
                                           : g_menu_item_new_section(NULL, G_MENU_MODEL(part));
    g_menu_item_set_attribute(item, "rank", "i", rank);
    g_menu_insert_item(menu, position, item);
    g_object_set_data_full(G_OBJECT(menu), name, part, g_object_unref);
    return part;
}

/// Submenus share the first section of their menu.
static GMenu *section_for(GMenu *bar, const rk_editor_command_desc *command) {
    g_auto(GStrv) names = g_strsplit(command->menu, "/", -1);
    GMenu *menu = part_of(bar, names[0], rank_of_menu(names[0]), true);
    for (char **name = names + 1; *name != NULL; name++) {
        menu = part_of(part_of(menu, "submenus", INT_MIN, false), *name, 0, true);
    }
    g_autofree char *key = g_strdup_printf("%d", command->section);
    return part_of(menu, key, command->section, false);
}

GtkWidget *rk_button_for_command(GtkWidget *button, const char *id) {
    g_autofree char *name = rk_command_action_name(id);
    g_autofree char *action = g_strconcat("command.", name, NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

static void run_entry(entry *shown) {
    if (rk_extension_is_live(shown->command)) {
        rk_editor_run_command(shown->editor, shown->command->id);
    }
}

static void free_entry(void *item) {
    entry *shown = item;
    g_signal_handlers_disconnect_by_data(shown->action, shown);
    g_object_unref(shown->action);
    g_free(shown->title);
    g_free(shown);
}

static void describe_button(const entry *shown) {
    g_autofree char *keys = rk_shortcut_label(rk_command_shortcut(shown->editor, shown->command));
    g_autofree char *tip = keys[0] != '\0' ? g_strdup_printf("%s (%s)", shown->title, keys) : g_strdup(shown->title);
    gtk_widget_set_tooltip_text(shown->button, tip);
}

static void add_button(rk_menus *menus, entry *shown) {
    g_autofree char *action = g_strconcat("command.", g_action_get_name(G_ACTION(shown->action)), NULL);
    shown->button = shown->command->is_checked != NULL ? gtk_toggle_button_new() : gtk_button_new();
    gtk_button_set_icon_name(GTK_BUTTON(shown->button), shown->command->icon);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(shown->button), action);
    gtk_widget_set_focus_on_click(shown->button, false);
    gtk_widget_set_name(shown->button, shown->command->id);
    gtk_widget_add_css_class(shown->button, "flat");
    describe_button(shown);
    gtk_box_append(GTK_BOX(menus->app_bar), shown->button);
}

static void add_entry(rk_menus *menus, GMenu *bar, const rk_editor_command_desc *command) {
    g_autofree char *name = rk_command_action_name(command->id);
    entry *shown = g_new0(entry, 1);
    shown->editor = menus->editor;
    shown->command = command;
    shown->title = g_strdup(rk_command_state_of(menus->editor, command, &menus->scratch).title);
    shown->action = command->is_checked != NULL ? g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(false))
                                                : g_simple_action_new(name, NULL);
    g_signal_connect_swapped(shown->action, "activate", G_CALLBACK(run_entry), shown);
    g_action_map_add_action(G_ACTION_MAP(menus->actions), G_ACTION(shown->action));
    g_ptr_array_add(menus->entries, shown);
    if (shown->title != NULL && command->menu != NULL && command->menu[0] != '\0') {
        shown->section = section_for(bar, command);
        shown->position = g_menu_model_get_n_items(G_MENU_MODEL(shown->section));
        insert_item(shown->section, -1, menus->editor, command, shown->title);
    }
    if (shown->title != NULL && command->is_in_app_bar && command->icon != NULL) {
        add_button(menus, shown);
    }
}

static void rebuild(rk_menus *menus) {
    menus->is_stale = false;
    g_menu_remove_all(menus->bar);
    rk_box_clear(menus->app_bar);
    g_ptr_array_set_size(menus->entries, 0);
    // Apart from the bar, which would make its widgets again for each item.
    g_autoptr(GMenu) bar = g_menu_new();
    RK_EACH_EXTENSION(menus->editor, rk_editor_command_desc, command) {
        add_entry(menus, bar, command);
    }
    for (int i = 0; i < g_menu_model_get_n_items(G_MENU_MODEL(bar)); i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new_from_model(G_MENU_MODEL(bar), i);
        g_menu_append_item(menus->bar, item);
    }
}

static void refresh_entry(rk_menus *menus, entry *shown) {
    const rk_command_state state = rk_extension_is_live(shown->command)
                                       ? rk_command_state_of(menus->editor, shown->command, &menus->scratch)
                                       : (rk_command_state){0};
    g_simple_action_set_enabled(shown->action, state.is_enabled);
    if (shown->command->is_checked != NULL) {
        g_simple_action_set_state(shown->action, g_variant_new_boolean(state.is_checked));
    }
    menus->is_stale |= (state.title == NULL) != (shown->title == NULL);
    if (menus->is_stale || g_strcmp0(state.title, shown->title) == 0) {
        return;
    }
    g_free(shown->title);
    shown->title = g_strdup(state.title);
    if (shown->section != NULL) {
        g_menu_remove(shown->section, shown->position);
        insert_item(shown->section, shown->position, menus->editor, shown->command, shown->title);
    }
    if (shown->button != NULL) {
        describe_button(shown);
    }
}

static uint32_t poll_menus(void *instance) {
    rk_menus *menus = instance;
    if (menus->app_bar == NULL) {
        return RK_POLL_IDLE;
    }
    if (menus->is_stale) {
        rebuild(menus);
    }
    for (guint i = 0; i < menus->entries->len; i++) {
        refresh_entry(menus, menus->entries->pdata[i]);
    }
    rk_arena_reset(&menus->scratch);
    return menus->is_stale ? 0 : RK_POLL_IDLE;
}

static void destroy_menus(void *instance) {
    rk_menus *menus = instance;
    g_clear_weak_pointer(&menus->app_bar);
    g_ptr_array_unref(menus->entries);
    g_object_unref(menus->actions);
    g_object_unref(menus->bar);
    rk_arena_free(&menus->scratch);
    free(menus);
}

static void mark_stale(void *user) {
    rk_menus *menus = user;
    menus->is_stale = true;
    rk_editor_wake(menus->editor);
}

static void on_extensions_changed(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (strcmp(event->point, "rk_editor_command_desc") == 0) {
        mark_stale(user);
    }
}

GtkWidget *rk_menu_bar_new(rk_editor *editor, GtkWidget *window, GtkWidget *app_bar) {
    rk_menus *menus = RK_NEW(rk_menus, 1);
    *menus = (rk_menus){
        editor,          NULL, g_menu_new(), g_simple_action_group_new(), g_ptr_array_new_with_free_func(free_entry),
        .is_stale = true};
    g_set_weak_pointer(&menus->app_bar, app_bar);
    gtk_widget_insert_action_group(window, "command", G_ACTION_GROUP(menus->actions));
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_menus", menus, poll_menus, destroy_menus});
    GtkWidget *bar = gtk_popover_menu_bar_new_from_model(G_MENU_MODEL(menus->bar));
    RK_WIDGET_SUBSCRIBE(bar, editor, rk_extensions_changed, on_extensions_changed, menus);
    RK_WIDGET_WATCH(bar, editor, rk_user_settings_changed, mark_stale, menus);
    return bar;
}
