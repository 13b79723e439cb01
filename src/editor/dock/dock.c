#include "editor/dock/dock.h"

#include "editor/core/editor.h"
#include "editor/settings/state_file.h"
#include <retick/editor/commands.h>

#define LAYOUT_FILE "layout.json"

const rk_panel_desc *rk_dock_shown_panel(const rk_dock *dock, const rk_dock_tab *tab) {
    return tab->is_closed ? NULL : RK_FIND_EXTENSION(dock->editor, rk_panel_desc, tab->panel);
}

const rk_panel_desc *rk_dock_front_panel(const rk_dock *dock, const rk_dock_node *group) {
    const rk_panel_desc *panel = NULL;
    for (size_t i = 0; i < group->tabs.count && panel == NULL; i++) {
        panel = rk_dock_shown_panel(dock, &group->tabs.items[(group->front + i) % group->tabs.count]);
    }
    return panel;
}

static void save(const rk_dock *dock) {
    rk_arena arena = {0};
    json_t *state = json_pack("{s:o}", "layout", rk_layout_write(dock->root));
    // A project that cannot be written to is still worth looking at.
    rk_state_file_write(rk_editor_state_file(dock->editor, &arena, LAYOUT_FILE), state, NULL);
    json_decref(state);
    rk_arena_free(&arena);
}

static void announce(const rk_dock *dock) {
    RK_PUBLISH(dock->editor->events, rk_layout_changed, &(rk_layout_changed){0});
}

static void rearranged(rk_dock *dock) {
    dock->is_maximised = false;
    announce(dock);
    save(dock);
}

static void place_new_panels(rk_dock *dock) {
    RK_EACH_EXTENSION(dock->editor, rk_panel_desc, panel) {
        if (rk_layout_find(dock->root, panel->id, &(size_t){0}) == NULL) {
            rk_dock_node *home = rk_layout_home(dock->root, panel->side);
            home = home != NULL ? home : rk_layout_home(dock->root, RK_DOCK_CENTRE);
            rk_array_push(&home->tabs, (rk_dock_tab){rk_copy_string(panel->id), panel->starts_closed});
        }
    }
}

void rk_dock_note_focus(rk_dock *dock, const char *panel) {
    size_t index = 0;
    rk_dock_node *group = rk_layout_find(dock->root, panel, &index);
    if (group != NULL) {
        group->front = index;
        free(dock->focused);
        dock->focused = rk_copy_string(group->tabs.items[index].panel);
    }
}

void rk_editor_show_panel(rk_editor *editor, const char *id, bool takes_focus) {
    rk_dock *dock = RK_EDITOR_SERVICE(editor, rk_dock);
    size_t index = 0;
    rk_dock_node *group = rk_layout_find(dock->root, id, &index);
    if (group == NULL) {
        return;
    }
    const bool is_covered = dock->is_maximised && rk_layout_find(dock->root, dock->focused, &(size_t){0}) != group;
    rk_dock_tab *tab = &group->tabs.items[index];
    group->front = index;
    if (tab->is_closed || is_covered) {
        tab->is_closed = false;
        rearranged(dock);
    }
    if (takes_focus) {
        rk_dock_note_focus(dock, tab->panel);
    }
    RK_PUBLISH(editor->events, rk_panel_wanted, &(rk_panel_wanted){tab->panel, takes_focus});
}

void rk_dock_close_panel(rk_dock *dock, const char *panel) {
    size_t index = 0;
    rk_dock_node *group = rk_layout_find(dock->root, panel, &index);
    if (group != NULL) {
        group->tabs.items[index].is_closed = true;
        rearranged(dock);
    }
}

void rk_dock_move_panel(rk_dock *dock, const char *panel, rk_dock_node *target, rk_dock_edge edge, size_t index) {
    rk_layout_move(&dock->root, panel, target, edge, index);
    rearranged(dock);
}

void rk_dock_set_maximised(rk_dock *dock, bool is_maximised) {
    dock->is_maximised = is_maximised && dock->focused != NULL;
    announce(dock);
}

bool rk_dock_use_layout(rk_dock *dock, const json_t *layout) {
    rk_dock_node *root = rk_layout_read(layout);
    if (root == NULL) {
        return false;
    }
    rk_layout_free(dock->root);
    dock->root = root;
    place_new_panels(dock);
    rearranged(dock);
    return true;
}

static void show_panel(rk_editor *editor, void *id) {
    rk_editor_show_panel(editor, id, true);
}

static const char *panel_title(rk_editor *editor, void *id) {
    const rk_panel_desc *panel = RK_FIND_EXTENSION(editor, rk_panel_desc, id);
    return panel != NULL ? panel->title : NULL;
}

void rk_editor_add_panel(rk_editor *editor, const rk_panel_desc *desc) {
    rk_panel_desc whole = *desc;
    whole.title = desc->title != NULL ? desc->title : desc->id;
    RK_EXTEND(editor, rk_panel_desc, &whole);
    if (desc->id != NULL) {
        rk_editor_add_command(editor, &(rk_editor_command_desc){rk_arena_format(&editor->arena, "panel.%s", desc->id),
                                                                rk_arena_string(&editor->arena, desc->id), whole.title,
                                                                show_panel, "View/Panels", .shortcut = desc->shortcut,
                                                                .icon = desc->icon, .title_now = panel_title});
    }
}

static void on_extensions_changed(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_dock *dock = user;
    if (strcmp(event->point, "rk_panel_desc") == 0) {
        place_new_panels(dock);
        dock->is_maximised = false;
        announce(dock);
    }
}

static void destroy_dock(void *instance) {
    rk_dock *dock = instance;
    if (dock->has_been_shown) {
        save(dock);
    }
    rk_layout_free(dock->root);
    free(dock->focused);
    free(dock);
}

void rk_editor_add_dock(rk_editor *editor) {
    rk_arena arena = {0};
    rk_dock *dock = RK_NEW(rk_dock, 1);
    json_t *state = rk_state_file_read(rk_editor_file(editor, &arena, ".retick/editor/" LAYOUT_FILE));
    json_t *usual = rk_dock_preset(0, &(const char *){NULL});
    dock->editor = editor;
    dock->root = rk_layout_read(json_object_get(state, "layout"));
    dock->root = dock->root != NULL ? dock->root : rk_layout_read(usual);
    json_decref(usual);
    json_decref(state);
    rk_arena_free(&arena);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_dock", dock, .destroy = destroy_dock});
    RK_SUBSCRIBE(editor->events, rk_extensions_changed, on_extensions_changed, .user = dock, .owner = dock);
    rk_editor_add_dock_commands(editor);
}
