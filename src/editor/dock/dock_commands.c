#include "editor/dock/dock.h"

#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/settings/user_settings.h"

#define PRESETS "layouts"
#define OWN_PREFIX "layout.own."

static json_t *home(const char *side) {
    return json_pack("{s:s}", "home", side);
}

static json_t *beside(double share, json_t *left, json_t *right) {
    return json_pack("{s:f, s:[o, o]}", "share", share, "parts", left, right);
}

static json_t *above(double share, json_t *top, json_t *bottom) {
    json_t *split = beside(share, top, bottom);
    json_object_set_new(split, "vertical", json_true());
    return split;
}

json_t *rk_dock_preset(size_t index, const char **name) {
    switch (index) {
    case 0:
        *name = "Default";
        return beside(0.18, home("left"), beside(0.72, above(0.73, home("centre"), home("bottom")), home("right")));
    case 1:
        *name = "Wide Timeline";
        return above(0.65, beside(0.18, home("left"), beside(0.72, home("centre"), home("right"))), home("bottom"));
    case 2:
        *name = "One Sidebar";
        return beside(0.76, above(0.78, home("centre"), home("bottom")), above(0.38, home("left"), home("right")));
    default:
        return NULL;
    }
}

static rk_dock *dock_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_dock);
}

static void use_built_in(rk_editor *editor, void *layout_index) {
    json_t *layout = rk_dock_preset(*(const size_t *)layout_index, &(const char *){NULL});
    rk_dock_use_layout(dock_of(editor), layout);
    json_decref(layout);
}

static const json_t *own_preset(const rk_editor *editor, const char *name) {
    return rk_user_setting(RK_EDITOR_SERVICE(editor, rk_user_settings), PRESETS, name);
}

static void use_own(rk_editor *editor, void *name) {
    if (!rk_dock_use_layout(dock_of(editor), own_preset(editor, name))) {
        rk_editor_toast(editor, RK_LOG_WARNING, "The layout '%s' is damaged; save it again", (const char *)name);
    }
}

static void delete_own(rk_editor *editor, void *name) {
    rk_user_setting_set(RK_EDITOR_SERVICE(editor, rk_user_settings), PRESETS, name, NULL);
}

static const char *own_title(rk_editor *editor, void *name) {
    return own_preset(editor, name) != NULL ? name : NULL;
}

static void add_own_preset(rk_editor *editor, const char *name) {
    char *copy = rk_arena_string(&editor->arena, name);
    const rk_editor_command_desc commands[] = {
        {rk_arena_format(&editor->arena, OWN_PREFIX "%s", name), copy, copy, use_own, "View/Layout", 1,
         .title_now = own_title},
        {rk_arena_format(&editor->arena, "layout.delete.%s", name), copy, copy, delete_own, "View/Layout/Delete",
         .title_now = own_title},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}

void rk_dock_save_preset(rk_dock *dock, const char *name) {
    rk_user_setting_set(RK_EDITOR_SERVICE(dock->editor, rk_user_settings), PRESETS, name, rk_layout_write(dock->root));
    add_own_preset(dock->editor, name);
}

/// NULL unless that panel still shows.
static rk_dock_node *focused_group(const rk_dock *dock, size_t *index) {
    rk_dock_node *group = dock->focused != NULL ? rk_layout_find(dock->root, dock->focused, index) : NULL;
    return group != NULL && rk_dock_shown_panel(dock, &group->tabs.items[*index]) != NULL ? group : NULL;
}

static bool has_focused_panel(rk_editor *editor, void *user) {
    (void)user;
    return focused_group(dock_of(editor), &(size_t){0}) != NULL;
}

static void focus_next_group(rk_editor *editor, void *user) {
    (void)user;
    const rk_dock *dock = dock_of(editor);
    rk_dock_node *focused = focused_group(dock, &(size_t){0});
    rk_dock_node *starts[] = {focused != NULL ? rk_layout_next_group(focused) : NULL,
                              rk_layout_first_group(dock->root)};
    for (size_t i = 0; i < RK_COUNT(starts); i++) {
        for (rk_dock_node *group = starts[i]; group != NULL; group = rk_layout_next_group(group)) {
            if (rk_dock_front_panel(dock, group) != NULL) {
                rk_editor_show_panel(editor, rk_dock_front_panel(dock, group)->id, true);
                return;
            }
        }
    }
}

static void focus_next_tab(rk_editor *editor, void *user) {
    (void)user;
    size_t index = 0;
    const rk_dock_node *group = focused_group(dock_of(editor), &index);
    const rk_panel_desc *panel = NULL;
    while (panel == NULL) {
        panel = rk_dock_shown_panel(dock_of(editor), &group->tabs.items[++index % group->tabs.count]);
    }
    rk_editor_show_panel(editor, panel->id, true);
}

static void close_focused(rk_editor *editor, void *user) {
    (void)user;
    rk_dock_close_panel(dock_of(editor), dock_of(editor)->focused);
}

static bool is_maximised(rk_editor *editor, void *user) {
    (void)user;
    return dock_of(editor)->is_maximised;
}

static void toggle_maximised(rk_editor *editor, void *user) {
    rk_dock_set_maximised(dock_of(editor), !is_maximised(editor, user));
}

static void move_focused(rk_editor *editor, void *side) {
    rk_dock *dock = dock_of(editor);
    rk_dock_move_panel(dock, dock->focused, rk_layout_home(dock->root, *(const rk_dock_side *)side), RK_EDGE_NONE,
                       SIZE_MAX);
}

static void add_panel_commands(rk_editor *editor) {
    static const rk_editor_command_desc commands[] = {
        {"dock.next_group", NULL, "Next Panel", focus_next_group, "View", 10, "Ctrl+F6", .is_global = true},
        {"dock.next_tab", NULL, "Next Tab in Panel", focus_next_tab, "View", 10, "Shift+Ctrl+F6",
         .is_enabled = has_focused_panel},
        {"dock.maximise", NULL, "Maximise Panel", toggle_maximised, "View", 10, "Ctrl+M", .is_global = true,
         .is_enabled = has_focused_panel, .is_checked = is_maximised},
        {"dock.close", NULL, "Close Panel", close_focused, "View", 10, .is_enabled = has_focused_panel},
    };
    static const char *const moves[][2] = {{"dock.move_centre", "To the Centre"},
                                           {"dock.move_left", "To the Left"},
                                           {"dock.move_right", "To the Right"},
                                           {"dock.move_bottom", "To the Bottom"}};
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
    for (size_t i = 0; i < RK_COUNT(moves); i++) {
        rk_dock_side *side = RK_ARENA_NEW(&editor->arena, rk_dock_side, 1);
        *side = (rk_dock_side)i;
        rk_editor_add_command(editor, &(rk_editor_command_desc){moves[i][0], side, moves[i][1], move_focused,
                                                                "View/Move Panel", .is_enabled = has_focused_panel});
    }
}

void rk_editor_add_dock_commands(rk_editor *editor) {
    const char *name = NULL;
    json_t *layout = NULL;
    for (size_t i = 0; (layout = rk_dock_preset(i, &name)) != NULL; i++) {
        json_decref(layout);
        size_t *index = RK_ARENA_NEW(&editor->arena, size_t, 1);
        *index = i;
        rk_editor_add_command(editor, &(rk_editor_command_desc){rk_arena_format(&editor->arena, "layout.%s", name),
                                                                index, name, use_built_in, "View/Layout"});
    }
    json_object_foreach(rk_user_setting(RK_EDITOR_SERVICE(editor, rk_user_settings), NULL, PRESETS), name, layout) {
        add_own_preset(editor, name);
    }
    add_panel_commands(editor);
}
