// The Map menu.
#include "editor/maps/maps.h"

#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/maps/editing.h"
#include "editor/maps/tileset_editing.h"
#include "editor/project/edit_game.h"
#include <retick/editor/panels.h>

#define MENU "Map"

static bool has_map(rk_editor *editor, void *user) {
    (void)user;
    return rk_edited_map(rk_map_editing_of(editor)) != NULL;
}

static bool has_layer(rk_editor *editor, void *user) {
    const rk_map_editing *self = rk_map_editing_of(editor);
    return has_map(editor, user) && rk_layer_at(rk_edited_map(self), self->layer) != NULL;
}

static bool has_tileset(rk_editor *editor, void *user) {
    const rk_map_editing *self = rk_map_editing_of(editor);
    return has_map(editor, user) && rk_tiled_mirror_tileset(rk_edited_map(self)->mirror, self->tileset) != NULL;
}

static bool is_editing(rk_editor *editor, void *user) {
    (void)user;
    return rk_map_editing_of(editor)->document != NULL;
}

/// That of the selected entity, or else the scene's first. NULL if it has none.
static const char *map_at_hand(rk_editor *editor, rk_arena *arena) {
    rk_document *scene = rk_editor_active_document(editor);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(scene, &count);
    json_t *name = count > 0 ? rk_property_get(scene, selected[0], "rk_tilemap.map") : NULL;
    const rk_asset *asset =
        json_is_string(name) ? rk_catalog_find_name(rk_editor_catalog(editor), json_string_value(name)) : NULL;
    json_decref(name);
    return asset != NULL ? rk_arena_format(arena, "assets/%s", asset->path) : rk_scene_map_path(editor, 0, arena);
}

static void toggle_editing(rk_editor *editor, void *user) {
    rk_arena arena = {0};
    const char *path = map_at_hand(editor, &arena);
    if (is_editing(editor, user)) {
        rk_map_editing_stop(rk_map_editing_of(editor));
    } else if (path != NULL) {
        rk_map_editing_start(rk_map_editing_of(editor), path);
    } else {
        rk_editor_show_panel(editor, RK_MAP_PANEL, true);
    }
    rk_arena_free(&arena);
}

static bool is_alone(rk_editor *editor, void *user) {
    (void)user;
    return rk_map_editing_is_alone(rk_map_editing_of(editor));
}

static bool is_in_scene(rk_editor *editor, void *user) {
    return has_map(editor, user) &&
           rk_open_map_find_in_scene(rk_edited_map(rk_map_editing_of(editor)), 0, &(rk_point){0});
}

static void toggle_alone(rk_editor *editor, void *user) {
    rk_map_editing_show_alone(rk_map_editing_of(editor), !is_alone(editor, user));
}

static bool is_on(rk_editor *editor, void *flag) {
    (void)editor;
    return *(const bool *)flag;
}

static void toggle(rk_editor *editor, void *flag) {
    *(bool *)flag = !*(bool *)flag;
    rk_map_editing_announce(rk_map_editing_of(editor));
}

static void turn(rk_editor *editor, void *way) {
    rk_map_turn(rk_map_editing_of(editor), (rk_tile_turn) * (const int *)way);
}

static void add_layer(rk_editor *editor, void *kind) {
    rk_map_editing *self = rk_map_editing_of(editor);
    rk_map_editing_choose_layer(self,
                                rk_layer_add(rk_edited_map(self), self->layer, (rk_layer_kind) * (const int *)kind));
}

static void duplicate_layer(rk_editor *editor, void *user) {
    (void)user;
    rk_map_editing *self = rk_map_editing_of(editor);
    rk_map_editing_choose_layer(self, rk_layer_duplicate(rk_edited_map(self), self->layer));
}

static void remove_layer(rk_editor *editor, void *user) {
    (void)user;
    rk_map_editing *self = rk_map_editing_of(editor);
    rk_map_editing_choose_layer(self, rk_layer_remove(rk_edited_map(self), self->layer));
}

static void move_layer(rk_editor *editor, void *to_front) {
    rk_map_editing *self = rk_map_editing_of(editor);
    rk_map_editing_choose_layer(self, rk_layer_move(rk_edited_map(self), self->layer, *(const int *)to_front));
}

static void step_layer(rk_editor *editor, void *to_front) {
    rk_map_editing *self = rk_map_editing_of(editor);
    rk_map_editing_choose_layer(self, *(const int *)to_front ? self->layer + 1 : self->layer - 1);
}

static void edit_tileset(rk_editor *editor, void *user) {
    (void)user;
    const rk_map_editing *self = rk_map_editing_of(editor);
    const rk_open_map *map = rk_edited_map(self);
    rk_map_open_tilesets(map);
    const rk_node_ref tileset = rk_map_tileset_ref(map, self->tileset);
    const uint32_t gid = self->stamp.count > 0 ? self->stamp.items[0].gid & RK_TILED_MAX_ID : 0;
    if (tileset.document == NULL) {
        rk_map_refuse_edit(self->document, "the tileset lies outside the project; copy it into assets/ to edit it");
        return;
    }
    rk_tileset_editing_start(
        rk_tileset_editing_of(editor), &tileset,
        rk_map_tileset_of_gid(map, gid) == self->tileset ? gid - rk_map_first_gid(map, self->tileset) : 0);
}

static void remove_tileset(rk_editor *editor, void *user) {
    (void)user;
    const rk_map_editing *self = rk_map_editing_of(editor);
    rk_map_remove_tileset(rk_edited_map(self), self->tileset);
}

void rk_editor_add_map_commands(rk_editor *editor) {
    rk_map_editing *self = rk_map_editing_of(editor);
    // What the commands of one function are told apart by.
    int *numbers = RK_ARENA_NEW(&editor->arena, int, 4);
    for (int i = 0; i < 4; i++) {
        numbers[i] = i;
    }
    const rk_editor_command_desc commands[] = {
        {"map.edit", NULL, "Edit Tile Map", toggle_editing, MENU, 0, "Shift+M", "window-close-symbolic",
         .is_checked = is_editing},
        {"map.alone", NULL, "Show Alone", toggle_alone, MENU, 0, "Shift+A", "rk-map-alone-symbolic",
         .is_enabled = is_in_scene, .is_checked = is_alone},
        {"map.collision", &self->shows_collision, "Show Collision", toggle, MENU, 0, "Shift+C", "rk-collider-symbolic",
         .is_enabled = has_map, .is_checked = is_on},
        {"map.flip_x", &numbers[RK_TURN_FLIP_X], "Flip Across", turn, MENU, 1, "X", "object-flip-horizontal-symbolic",
         .is_enabled = has_map},
        {"map.flip_y", &numbers[RK_TURN_FLIP_Y], "Flip Down", turn, MENU, 1, "Y", "object-flip-vertical-symbolic",
         .is_enabled = has_map},
        {"map.rotate_left", &numbers[RK_TURN_LEFT], "Rotate Left", turn, MENU, 1, "Shift+Z",
         "object-rotate-left-symbolic", .is_enabled = has_map},
        {"map.rotate_right", &numbers[RK_TURN_RIGHT], "Rotate Right", turn, MENU, 1, "Z",
         "object-rotate-right-symbolic", .is_enabled = has_map},
        {"map.random", &self->is_random, "Random Brush", toggle, MENU, 1, "Shift+B", "rk-map-random-symbolic",
         .is_enabled = has_map, .is_checked = is_on},
        {"map.layer.tiles", &numbers[RK_LAYER_TILES], "Add Tile Layer", add_layer, MENU, 2, NULL, "rk-grid-symbolic",
         .is_enabled = has_map},
        {"map.layer.objects", &numbers[RK_LAYER_OBJECTS], "Add Object Layer", add_layer, MENU, 2, NULL,
         "rk-map-polygon-symbolic", .is_enabled = has_map},
        {"map.layer.image", &numbers[RK_LAYER_IMAGE], "Add Image Layer", add_layer, MENU, 2, NULL, "rk-sprite-symbolic",
         .is_enabled = has_map},
        {"map.layer.group", &numbers[RK_LAYER_GROUP], "Add Group", add_layer, MENU, 2, NULL, "folder-symbolic",
         .is_enabled = has_map},
        {"map.layer.duplicate", NULL, "Duplicate Layer", duplicate_layer, MENU, 3, NULL, "edit-copy-symbolic",
         .is_enabled = has_layer},
        {"map.layer.delete", NULL, "Delete Layer", remove_layer, MENU, 3, NULL, "user-trash-symbolic",
         .is_enabled = has_layer},
        {"map.layer.raise", &numbers[true], "Raise Layer", move_layer, MENU, 3, "Shift+bracketright", "go-up-symbolic",
         .is_enabled = has_layer},
        {"map.layer.lower", &numbers[false], "Lower Layer", move_layer, MENU, 3, "Shift+bracketleft",
         "go-down-symbolic", .is_enabled = has_layer},
        {"map.layer.next", &numbers[true], "Next Layer", step_layer, MENU, 3, "bracketright", .is_enabled = has_layer},
        {"map.layer.previous", &numbers[false], "Previous Layer", step_layer, MENU, 3, "bracketleft",
         .is_enabled = has_layer},
        {"map.tileset.edit", NULL, "Edit Tileset", edit_tileset, MENU, 4, NULL, "document-edit-symbolic",
         .is_enabled = has_tileset},
        {"map.tileset.remove", NULL, "Remove Tileset and Its Tiles", remove_tileset, MENU, 4, NULL,
         "list-remove-symbolic", .is_enabled = has_tileset},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
