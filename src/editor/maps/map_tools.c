// The map tools, as tools of the Scene panel. A tile layer offers one set and an object layer the other.
#include "editor/maps/editing.h"

#include "editor/core/extensions.h"

void rk_map_use_tool(rk_map_editing *self, const char *id) {
    rk_viewport_model *viewport = rk_viewport_of(self->editor);
    const rk_viewport_tool_desc *tool = RK_FIND_EXTENSION(self->editor, rk_viewport_tool_desc, id);
    if (tool != viewport->tool && rk_viewport_offers(viewport, tool)) {
        rk_viewport_use_tool(viewport, tool);
    }
}

bool rk_map_uses_tool(const rk_map_editing *self, const char *id) {
    const rk_viewport_tool_desc *tool = rk_viewport_of(self->editor)->tool;
    return rk_extension_is_live(tool) && rk_starts_with(tool->id, id);
}

void rk_map_use_stamp_tool(rk_map_editing *self) {
    if (!rk_map_uses_tool(self, "map.line") && !rk_map_uses_tool(self, "map.rectangle") &&
        !rk_map_uses_tool(self, "map.fill")) {
        rk_map_use_tool(self, rk_edited_layer(self, RK_LAYER_OBJECTS) != NULL ? "map.object.tile" : "map.brush");
    }
}

static bool offers_tile_tool(rk_editor *editor, void *user) {
    (void)user;
    const rk_map_editing *self = rk_map_editing_of(editor);
    return rk_edited_map(self) != NULL && rk_edited_layer(self, RK_LAYER_OBJECTS) == NULL;
}

static bool offers_object_tool(rk_editor *editor, void *user) {
    (void)user;
    return rk_edited_layer(rk_map_editing_of(editor), RK_LAYER_OBJECTS) != NULL;
}

static bool press_tiles(rk_editor *editor, void *tool, const rk_viewport_pointer *pointer) {
    return offers_tile_tool(editor, NULL) &&
           rk_tile_stroke_begin(rk_map_editing_of(editor), *(const rk_tile_tool *)tool, pointer);
}

static bool is_on_tiles(const rk_editor *editor) {
    return rk_edited_layer(rk_map_editing_of(editor), RK_LAYER_TILES) != NULL;
}

static void drag_tiles(rk_editor *editor, void *user, const rk_viewport_pointer *pointer) {
    (void)user;
    if (is_on_tiles(editor)) {
        rk_tile_stroke_drag(rk_map_editing_of(editor), pointer);
    }
}

static void end_tiles(rk_editor *editor, void *user, const rk_viewport_pointer *pointer) {
    (void)user;
    rk_tile_stroke_end(rk_map_editing_of(editor), is_on_tiles(editor) ? pointer : NULL);
}

static void draw_tiles(rk_editor *editor, void *tool, rk_sketch *sketch, const rk_viewport_pointer *pointer) {
    const rk_map_editing *self = rk_map_editing_of(editor);
    if (rk_edited_map(self) != NULL) {
        rk_map_draw_guides(self, sketch, pointer);
    }
    if (is_on_tiles(editor) && pointer != NULL) {
        rk_map_draw_tile_tool(self, *(const rk_tile_tool *)tool, sketch, pointer);
    }
}

static bool key_tiles(rk_editor *editor, void *user, const char *shortcut) {
    (void)user;
    return rk_tile_selection_key(rk_map_editing_of(editor), shortcut);
}

/// A polygon that is half drawn goes with its tool.
static rk_object_hand *hand_with(rk_map_editing *self, const void *tool) {
    rk_object_hand *hand = &self->objects;
    hand->tool = *(const rk_object_tool *)tool;
    hand->draft.count = hand->tool == RK_OBJECT_POLYGON ? hand->draft.count : 0;
    return hand;
}

static bool press_objects(rk_editor *editor, void *tool, const rk_viewport_pointer *pointer) {
    rk_map_editing *self = rk_map_editing_of(editor);
    const rk_object_board board = rk_edited_board(self);
    rk_object_hand *hand = hand_with(self, tool);
    if (board.model == NULL || !rk_map_editing_may_change(self, RK_LAYER_OBJECTS)) {
        return false;
    }
    if (hand->tool == RK_OBJECT_TILE && board.gid == 0) {
        return rk_map_refuse_edit(self->document, "there is no tile to place; choose one in the Tile Map panel");
    }
    rk_object_hand_press(hand, &board, pointer);
    rk_map_editing_announce(self);
    return true;
}

static void drag_objects(rk_editor *editor, void *user, const rk_viewport_pointer *pointer) {
    (void)user;
    rk_map_editing *self = rk_map_editing_of(editor);
    const rk_object_board board = rk_edited_board(self);
    if (board.model != NULL) {
        rk_object_hand_drag(&self->objects, &board, pointer);
    }
}

/// Goes to the frontmost layer that has an object there, and selects that.
static void pick_in_any_layer(rk_map_editing *self, const rk_viewport_pointer *pointer) {
    const rk_open_map *map = rk_edited_map(self);
    rk_object_board board = rk_edited_board(self);
    for (size_t i = map->mirror->model->layers.count; i-- > 0;) {
        const rk_map_layer *layer = rk_layer_at(map, i);
        board.objects = layer->objects;
        board.origin = rk_edited_origin(self, layer);
        const size_t hit = layer->visible && !rk_layer_is_locked(map, i)
                               ? rk_board_pick(&board, pointer->at, pointer->zoom)
                               : SIZE_MAX;
        if (hit != SIZE_MAX) {
            rk_map_editing_choose_layer(self, i);
            rk_array_push(&self->objects.selected, hit);
            return;
        }
    }
}

static void end_objects(rk_editor *editor, void *user, const rk_viewport_pointer *pointer) {
    (void)user;
    rk_map_editing *self = rk_map_editing_of(editor);
    const rk_object_board board = rk_edited_board(self);
    pointer = board.model != NULL ? pointer : NULL;
    const bool has_missed =
        pointer != NULL && self->objects.drag == RK_OBJECT_DRAG_BOX && !pointer->has_moved && !pointer->has_shift;
    rk_object_hand_end(&self->objects, &board, pointer);
    if (has_missed) {
        pick_in_any_layer(self, pointer);
    }
    rk_map_editing_announce(self);
}

static void draw_objects(rk_editor *editor, void *tool, rk_sketch *sketch, const rk_viewport_pointer *pointer) {
    rk_map_editing *self = rk_map_editing_of(editor);
    const rk_object_board board = rk_edited_board(self);
    if (board.model != NULL) {
        rk_map_draw_guides(self, sketch, pointer);
        rk_object_hand_draw(hand_with(self, tool), &board, sketch, pointer);
    }
}

static bool key_objects(rk_editor *editor, void *tool, const char *shortcut) {
    rk_map_editing *self = rk_map_editing_of(editor);
    const rk_object_board board = rk_edited_board(self);
    if (board.model == NULL) {
        return false;
    }
    if (rk_layer_is_locked(rk_edited_map(self), self->layer)) {
        rk_object_hand_clear(&self->objects);
        return rk_is_among(shortcut, RK_STRINGS("Delete", "Ctrl+X", "Ctrl+V", "Ctrl+D", "Ctrl+A"));
    }
    const bool takes = rk_object_hand_key(hand_with(self, tool), &board, shortcut);
    if (takes) {
        rk_map_editing_announce(self);
    }
    return takes;
}

void rk_editor_add_map_tools(rk_editor *editor) {
    static const struct {
        rk_tile_tool kind;
        const char *id, *title, *icon, *shortcut;
    } tile_tools[] = {
        {RK_TILE_BRUSH, "map.brush", "Brush", "rk-map-brush-symbolic", "B"},
        {RK_TILE_LINE, "map.line", "Line", "rk-map-line-symbolic", "L"},
        {RK_TILE_RECTANGLE, "map.rectangle", "Rectangle", "rk-map-rectangle-symbolic", "U"},
        {RK_TILE_FILL, "map.fill", "Fill", "rk-map-fill-symbolic", "K"},
        {RK_TILE_TERRAIN, "map.terrain", "Terrain Brush", "rk-map-terrain-symbolic", "T"},
        {RK_TILE_ERASER, "map.eraser", "Eraser", "rk-map-eraser-symbolic", "D"},
        {RK_TILE_PICKER, "map.picker", "Pick Tiles", "rk-map-picker-symbolic", "I"},
        {RK_TILE_SELECT, "map.select", "Select Tiles", "rk-map-select-symbolic", "M"},
    };
    static const struct {
        rk_object_tool kind;
        const char *id, *title, *icon, *shortcut;
    } object_tools[] = {
        {RK_OBJECT_SELECT, "map.object.select", "Edit Objects", "rk-map-objects-symbolic", "O"},
        {RK_OBJECT_RECTANGLE, "map.object.rectangle", "Add Rectangle", "rk-map-box-symbolic", "Shift+U"},
        {RK_OBJECT_ELLIPSE, "map.object.ellipse", "Add Ellipse", "rk-map-ellipse-symbolic", "C"},
        {RK_OBJECT_POINT, "map.object.point", "Add Point", "rk-map-point-symbolic", "Shift+I"},
        {RK_OBJECT_POLYGON, "map.object.polygon", "Add Polygon", "rk-map-polygon-symbolic", "P"},
        {RK_OBJECT_TILE, "map.object.tile", "Add Tile Object", "rk-sprite-symbolic", "Shift+T"},
    };
    // A tool's `user` cannot be const.
    for (size_t i = 0; i < RK_COUNT(tile_tools); i++) {
        rk_editor_add_viewport_tool(
            editor, &(rk_viewport_tool_desc){tile_tools[i].id, (void *)&tile_tools[i].kind, tile_tools[i].title,
                                             tile_tools[i].icon, tile_tools[i].shortcut, press_tiles, drag_tiles,
                                             end_tiles, draw_tiles, key_tiles, offers_tile_tool, true});
    }
    for (size_t i = 0; i < RK_COUNT(object_tools); i++) {
        rk_editor_add_viewport_tool(editor, &(rk_viewport_tool_desc){object_tools[i].id, (void *)&object_tools[i].kind,
                                                                     object_tools[i].title, object_tools[i].icon,
                                                                     object_tools[i].shortcut, press_objects,
                                                                     drag_objects, end_objects, draw_objects,
                                                                     key_objects, offers_object_tool, true});
    }
}
