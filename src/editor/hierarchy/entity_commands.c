#include "editor/hierarchy/entity_commands.h"

#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/documents/json_tree.h"
#include "editor/hierarchy/tree.h"
#include "editor/scenes/edits.h"
#include "editor/scenes/selection.h"
#include "editor/viewport/viewport.h"
#include <math.h>
#include <retick/editor/panels.h>

typedef struct entity_template {
    const char *id, *title, *name;
    const char *components; ///< Besides its transform, as JSON.
    const char *shortcut;
    bool is_child, is_local;
} entity_template;

static const entity_template templates[] = {
    {"entity.create.empty", "Empty", "entity", "{}", "Ctrl+Shift+N"},
    {"entity.create.child", "Empty Child", "entity", "{}", "Alt+Shift+N", true},
    {"entity.create.sprite", "Sprite", "sprite", "{\"rk_sprite\": {}}"},
    {"entity.create.label", "Label", "label", "{\"rk_label\": {\"text\": \"Label\"}}"},
    {"entity.create.tilemap", "Tile Map Entity", "map", "{\"rk_tilemap\": {}}"},
    {"entity.create.camera", "Camera", "camera", "{\"rk_camera\": {}}", .is_local = true},
    {"entity.create.light", "Light", "light", "{\"rk_light\": {}}"},
    {"entity.create.emitter", "Particles", "particles", "{\"rk_emitter\": {}}"},
    {"entity.create.sound", "Sound Loop", "sound", "{\"rk_sound_loop\": {}}"},
    {"entity.create.collider", "Collider", "collider", "{\"rk_collider\": {\"box\": [16, 16]}}"},
    {"entity.create.body", "Body", "body",
     "{\"rk_sprite\": {}, \"rk_body\": {}, \"rk_collider\": {\"box\": [16, 16]}}"},
};

rk_handle rk_leading_entity(const rk_editor *editor) {
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(rk_editor_edited_document(editor), &count);
    return count > 0 ? selected[count - 1] : 0;
}

bool rk_can_edit_entities(rk_editor *editor, void *user) {
    (void)user;
    return rk_editor_edited_document(editor) != NULL;
}

/// Not while the maker is at an asset, or F2 and Delete would reach an entity.
bool rk_can_edit_selection(rk_editor *editor, void *user) {
    (void)user;
    return rk_leading_entity(editor) != 0 && !rk_selection_is_of_assets(editor);
}

bool rk_can_cut(rk_editor *editor, void *user) {
    return rk_viewport_has_edit_menu(editor) || rk_can_edit_selection(editor, user);
}

bool rk_can_paste(rk_editor *editor, void *user) {
    return rk_viewport_has_edit_menu(editor) || rk_can_edit_entities(editor, user);
}

static void create(rk_editor *editor, void *user) {
    const entity_template *chosen = user;
    rk_document *document = rk_editor_edited_document(editor);
    const rk_vec2 center = rk_viewport_center(editor);
    json_t *pose = chosen->is_child ? json_object()
                                    : json_pack("{s[oo]}", "position", rk_json_of_float(roundf(center.x)),
                                                rk_json_of_float(roundf(center.y)));
    json_t *components = json_pack("{so}", "rk_transform", pose);
    json_object_update_new(components, json_loads(chosen->components, 0, NULL));
    rk_error err;
    const rk_handle made = rk_outline_insert(document,
                                             json_pack("{ssso*so}", "name", chosen->name, "local",
                                                       chosen->is_local ? json_true() : NULL, "components", components),
                                             chosen->is_child ? rk_leading_entity(editor) : 0, 0, &err);
    if (made != 0) {
        rk_select_entities(document, &made, 1);
    } else {
        rk_editor_tell(editor, &err);
    }
}

static void duplicate(rk_editor *editor, void *user) {
    (void)user;
    if (rk_viewport_take_edit(editor, "Ctrl+D")) {
        return;
    }
    rk_document *document = rk_editor_edited_document(editor);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    rk_handles made = {0};
    rk_error err;
    if (rk_outline_duplicate(document, selected, count, &made, &err)) {
        rk_select_entities(document, made.items, made.count);
    } else {
        rk_editor_tell(editor, &err);
    }
    rk_array_free(&made);
}

void rk_paste_entities(rk_editor *editor, const char *text) {
    rk_document *document = rk_editor_edited_document(editor);
    if (document == NULL) {
        return;
    }
    const rk_outline_node *beside = rk_outline_find(document, rk_leading_entity(editor));
    beside = beside->instance != NULL ? beside->instance : beside;
    rk_handles made = {0};
    rk_error err;
    if (rk_outline_paste(document, text, beside->parent != NULL ? beside->parent->handle : 0, 0, &made, &err)) {
        rk_select_entities(document, made.items, made.count);
    } else {
        rk_editor_tell(editor, &err);
    }
    rk_array_free(&made);
}

static void delete_selection(rk_editor *editor, void *user) {
    (void)user;
    if (rk_viewport_take_edit(editor, "Delete")) {
        return;
    }
    rk_document *document = rk_editor_edited_document(editor);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    rk_error err;
    if (!rk_outline_delete(document, selected, count, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static void start_renaming(rk_editor *editor, void *user) {
    (void)user;
    rk_entity_tree *tree = rk_editor_tree(editor);
    tree->cursor = rk_is_selected(tree->document, tree->cursor) ? tree->cursor : rk_leading_entity(editor);
    tree->wants_scrolling = true;
    tree->wants_renaming = true;
    rk_editor_show_panel(editor, "hierarchy", false);
    RK_PUBLISH(editor->events, rk_tree_changed, &(rk_tree_changed){0});
}

static void select_all(rk_editor *editor, void *user) {
    (void)user;
    if (!rk_viewport_take_edit(editor, "Ctrl+A")) {
        rk_tree_select_all(rk_editor_tree(editor));
    }
}

static void flip(rk_editor *editor, void *user) {
    rk_tree_flip(rk_editor_edited_document(editor), rk_leading_entity(editor), *(const rk_tree_switch *)user);
}

static bool is_on(rk_editor *editor, void *user) {
    const rk_handle entity = rk_leading_entity(editor);
    return entity != 0 &&
           rk_tree_switch_is_on(rk_editor_edited_document(editor), entity, *(const rk_tree_switch *)user);
}

/// Past the nearest sibling that is not selected, in the direction that `user` points to.
static void reorder(rk_editor *editor, void *user) {
    const int way = *(const int *)user;
    rk_document *document = rk_editor_edited_document(editor);
    const rk_outline_node *node = rk_outline_find(document, rk_leading_entity(editor));
    const rk_outline_node *parent = node->parent;
    ptrdiff_t index = 0;
    while (parent->children[index] != node) {
        index++;
    }
    for (; index >= 0 && index < (ptrdiff_t)parent->child_count; index += way) {
        if (!rk_is_selected(document, parent->children[index]->handle)) {
            size_t count = 0;
            const rk_handle *selected = rk_selected_entities(document, &count);
            const rk_handle before = rk_outline_child_at(document, parent->handle, (size_t)index + (way > 0));
            rk_error err;
            if (!rk_outline_move(document, selected, count, parent->handle, before, &err)) {
                rk_editor_tell(editor, &err);
            }
            return;
        }
    }
}

void rk_editor_add_entity_commands(rk_editor *editor) {
    for (size_t i = 0; i < RK_COUNT(templates); i++) {
        entity_template *kept = RK_ARENA_NEW(&editor->arena, entity_template, 1);
        *kept = templates[i];
        rk_editor_add_command(editor, &(rk_editor_command_desc){
                                          kept->id, kept, kept->title, create, "Entity/Create", 0, kept->shortcut,
                                          .is_enabled = kept->is_child ? rk_can_edit_selection : rk_can_edit_entities});
    }
    rk_tree_switch *switches = RK_ARENA_NEW(&editor->arena, rk_tree_switch, RK_SWITCH_COUNT);
    switches[RK_SWITCH_HIDDEN] = RK_SWITCH_HIDDEN;
    switches[RK_SWITCH_LOCKED] = RK_SWITCH_LOCKED;
    int *ways = RK_ARENA_NEW(&editor->arena, int, 2);
    ways[0] = -1;
    ways[1] = 1;
    rk_editor_command_desc commands[] = {
        {"entity.rename", NULL, "Rename", start_renaming, "Entity", 10, "F2"},
        {"entity.move_up", &ways[0], "Move Up", reorder, "Entity", 10, "Ctrl+Up"},
        {"entity.move_down", &ways[1], "Move Down", reorder, "Entity", 10, "Ctrl+Down"},
        {"entity.active", &switches[RK_SWITCH_ACTIVE], "Active", flip, "Entity", 20, .is_checked = is_on},
        {"entity.hidden", &switches[RK_SWITCH_HIDDEN], "Hidden", flip, "Entity", 20, "Ctrl+H", .is_checked = is_on},
        {"entity.locked", &switches[RK_SWITCH_LOCKED], "Locked", flip, "Entity", 20, "Ctrl+L", .is_checked = is_on},
    };
    for (size_t i = 0; i < RK_COUNT(commands); i++) {
        commands[i].is_enabled = rk_can_edit_selection;
    }
    const rk_editor_command_desc edits[] = {
        {"edit.duplicate", NULL, "Duplicate", duplicate, "Edit", 11, "Ctrl+D", .is_enabled = rk_can_cut},
        {"edit.delete", NULL, "Delete", delete_selection, "Edit", 11, "Delete", .is_enabled = rk_can_cut},
        {"edit.select_all", NULL, "Select All", select_all, "Edit", 12, "Ctrl+A", .is_enabled = rk_can_paste},
    };
    rk_editor_add_commands(editor, edits, RK_COUNT(edits));
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
