#include "editor/maps/editing.h"

#include "base/hash.h"
#include "base/os/random.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include <retick/editor/panels.h>

/// Before the views, and after the open maps.
#define PRIORITY 50

rk_map_editing *rk_map_editing_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_map_editing);
}

rk_open_map *rk_edited_map(const rk_map_editing *self) {
    return rk_sound_map_of(self->document);
}

static const rk_map_layer *any_layer(const rk_map_editing *self) {
    return rk_edited_map(self) != NULL ? rk_layer_at(rk_edited_map(self), self->layer) : NULL;
}

const rk_map_layer *rk_edited_layer(const rk_map_editing *self, rk_layer_kind kind) {
    const rk_map_layer *layer = any_layer(self);
    return layer != NULL && layer->kind == kind ? layer : NULL;
}

json_t *rk_edited_gids(const rk_map_editing *self) {
    const rk_node_ref ref = rk_layer_ref(rk_edited_map(self), self->layer);
    return json_object_get(rk_node_get(&ref), RK_TILED_CELLS);
}

bool rk_map_editing_is_alone(const rk_map_editing *self) {
    return rk_viewport_of(self->editor)->guest == &self->alone;
}

rk_point rk_edited_origin(const rk_map_editing *self, const rk_map_layer *layer) {
    const rk_open_map *map = rk_edited_map(self);
    rk_point origin = {0};
    const bool is_in_scene = !rk_map_editing_is_alone(self) && rk_open_map_find_in_scene(map, self->entity, &origin);
    if (layer == NULL) {
        return origin;
    }
    const rk_point center = rk_viewport_of(self->editor)->camera.center;
    const rk_point shift = is_in_scene ? rk_layer_parallax_shift(map->mirror->model, layer,
                                                                 (rk_point){center.x - origin.x, center.y - origin.y})
                                       : (rk_point){0};
    return (rk_point){origin.x + layer->offset.x + shift.x, origin.y + layer->offset.y + shift.y};
}

rk_coords rk_edited_cell_at(const rk_map_editing *self, rk_vec2 at) {
    const rk_map_layout layout = rk_map_layout_of(rk_edited_map(self)->mirror->model);
    const rk_point origin = rk_edited_origin(self, any_layer(self));
    const rk_map_cell cell = rk_layout_cell_at(&layout, (rk_point){at.x - origin.x, at.y - origin.y});
    return (rk_coords){rk_max_int(rk_min_int(cell.x, RK_MAP_MAX_COORDINATE), -RK_MAP_MAX_COORDINATE),
                       rk_max_int(rk_min_int(cell.y, RK_MAP_MAX_COORDINATE), -RK_MAP_MAX_COORDINATE)};
}

rk_object_board rk_edited_board(const rk_map_editing *self) {
    const rk_open_map *map = rk_edited_map(self);
    const rk_map_layer *layer = rk_edited_layer(self, RK_LAYER_OBJECTS);
    if (layer == NULL) {
        return (rk_object_board){0};
    }
    const rk_viewport_model *viewport = rk_viewport_of(self->editor);
    const double fine = rk_viewport_fine_step(viewport);
    rk_object_board board = {rk_layer_ref(map, self->layer),
                             map->mirror->model,
                             rk_map_layout_of(map->mirror->model),
                             layer->objects,
                             rk_edited_origin(self, layer),
                             {fine, fine},
                             self->stamp.count > 0 ? self->stamp.items[0].gid : 0};
    if (rk_viewport_is_snapping(viewport)) {
        const rk_point cell = board.layout.cell_size;
        board.snap = board.layout.orientation == RK_ORIENTATION_ORTHOGONAL  ? cell
                     : board.layout.orientation == RK_ORIENTATION_ISOMETRIC ? (rk_point){cell.y, cell.y}
                                                                            : (rk_point){cell.x / 2, cell.y / 2};
    }
    const rk_map_brush brush = rk_tiled_mirror_brush(map->mirror, board.gid);
    if (brush.tileset != NULL) {
        board.tile_size = rk_tileset_tile_size(brush.tileset, rk_tileset_find_tile(brush.tileset, brush.tile_id));
    }
    return board;
}

bool rk_map_editing_may_change(const rk_map_editing *self, rk_layer_kind kind) {
    const rk_map_layer *layer = rk_edited_layer(self, kind);
    const char *reason = layer == NULL ? "this layer holds no tiles; choose a tile layer, or add one"
                         : rk_layer_is_locked(rk_edited_map(self), self->layer)
                             ? "the layer is locked; unlock it in the Tile Map panel"
                         : !layer->visible ? "the layer is hidden; show it in the Tile Map panel"
                                           : NULL;
    return rk_edited_map(self) != NULL && (reason == NULL || rk_map_refuse_edit(self->document, reason));
}

void rk_map_editing_announce(rk_map_editing *self) {
    RK_PUBLISH(self->editor->events, rk_map_editing_changed, &(rk_map_editing_changed){0});
    rk_viewport_refresh(rk_viewport_of(self->editor), self->has_ghost);
    rk_editor_wake(self->editor);
}

static rk_area bounds_alone(void *user) {
    const rk_map_editing *self = user;
    const rk_area bounds = rk_map_bounds(rk_open_map_of(self->document)->mirror->model);
    return rk_area_is_empty(bounds) ? (rk_area){{-160, -120}, {160, 120}} : bounds;
}

static void draw_alone(void *user, rk_render_frame *frame) {
    rk_open_map *map = rk_open_map_of(((const rk_map_editing *)user)->document);
    frame->clear_color = rk_backdrop(map->mirror->model->background);
    rk_open_map_draw(map, frame, (rk_point){0}, false);
}

static bool is_in_scene(const rk_map_editing *self) {
    return rk_open_map_find_in_scene(rk_open_map_of(self->document), 0, &(rk_point){0});
}

static void use_fitting_tool(rk_map_editing *self) {
    rk_viewport_model *viewport = rk_viewport_of(self->editor);
    if (!rk_map_uses_tool(self, "map.") || !rk_viewport_offers(viewport, viewport->tool)) {
        rk_map_use_tool(self, rk_edited_layer(self, RK_LAYER_OBJECTS) != NULL ? "map.object.select" : "map.brush");
    }
}

void rk_map_editing_show_alone(rk_map_editing *self, bool is_alone) {
    self->alone = (rk_viewport_guest){self, self->document->path, bounds_alone, draw_alone};
    use_fitting_tool(self);
    rk_viewport_show_guest(rk_viewport_of(self->editor), is_alone || !is_in_scene(self) ? &self->alone : NULL);
    rk_map_editing_announce(self);
}

static void forget_tiles(rk_map_editing *self) {
    self->stamp.count = 0;
    self->clipboard.count = 0;
    self->picked = (rk_cell_range){0};
    self->terrain = (rk_terrain_choice){0};
    json_decref(self->objects.clipboard);
    self->objects.clipboard = NULL;
}

void rk_map_editing_stop(rk_map_editing *self) {
    if (self->document == NULL) {
        return;
    }
    rk_viewport_model *viewport = rk_viewport_of(self->editor);
    rk_viewport_cancel(viewport);
    if (rk_map_editing_is_alone(self)) {
        rk_viewport_show_guest(viewport, NULL);
    }
    if (rk_map_uses_tool(self, "map.")) {
        rk_map_use_tool(self, "move");
    }
    self->document = NULL;
    forget_tiles(self);
    rk_map_set_selection(self, NULL);
    rk_object_hand_clear(&self->objects);
    rk_map_editing_announce(self);
}

/// Tilesets that are added after the last change no id.
static uint64_t numbering_of(const rk_open_map *map, size_t *count) {
    const json_t *tilesets = json_object_get(map->document->root, "tilesets");
    *count = json_array_size(tilesets) < *count ? json_array_size(tilesets) : *count;
    uint64_t hash = *count;
    for (size_t i = 0; i < *count; i++) {
        hash = rk_hash_combine(hash, rk_map_first_gid(map, i));
    }
    return hash;
}

static void note_numbering(rk_map_editing *self, const rk_open_map *map) {
    if (numbering_of(map, &self->numbered_count) != self->numbering) {
        forget_tiles(self);
    }
    self->numbered_count = SIZE_MAX;
    self->numbering = numbering_of(map, &self->numbered_count);
    self->tileset = self->tileset < self->numbered_count ? self->tileset : 0;
}

static size_t first_layer(const rk_open_map *map) {
    for (size_t i = 0; rk_layer_at(map, i) != NULL; i++) {
        if (rk_layer_at(map, i)->kind == RK_LAYER_TILES) {
            return i;
        }
    }
    return 0;
}

static rk_open_map *open_map(rk_editor *editor, const char *path, rk_error *err) {
    rk_document *document = rk_editor_open_document(editor, path, err);
    rk_open_map *map = document != NULL ? rk_open_map_of(document) : NULL;
    if (document != NULL && (map == NULL || !map->is_map)) {
        rk_fail(err, RK_CODE_MAP_NOT_TILED, (rk_place){path},
                "only Tiled's maps can be edited; choose a .tmx or .tmj file");
        return NULL;
    }
    if (map != NULL && map->is_broken) {
        *err = map->problem;
        return NULL;
    }
    return map;
}

bool rk_map_editing_start(rk_map_editing *self, const char *path) {
    rk_error err = {0};
    rk_open_map *map = open_map(self->editor, path, &err);
    if (map == NULL) {
        return rk_editor_tell(self->editor, &err);
    }
    if (self->document != map->document) {
        rk_map_editing_stop(self);
        rk_map_open_tilesets(map);
        self->document = map->document;
        self->layer = first_layer(map);
        self->tileset = 0;
        note_numbering(self, map);
    }
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(rk_editor_active_document(self->editor), &count);
    self->entity = count > 0 ? selected[0] : self->entity;
    // Or a stray Delete would take the map's own entity.
    rk_select_entities(rk_editor_active_document(self->editor), NULL, 0);
    rk_map_editing_show_alone(self, rk_map_editing_is_alone(self));
    rk_editor_show_panel(self->editor, RK_MAP_PANEL, false);
    rk_editor_show_panel(self->editor, "scene", true);
    return true;
}

void rk_map_editing_choose_layer(rk_map_editing *self, size_t layer) {
    if (rk_edited_map(self) != NULL && rk_layer_at(rk_edited_map(self), layer) != NULL) {
        rk_viewport_cancel(rk_viewport_of(self->editor));
        self->layer = layer;
        rk_object_hand_clear(&self->objects);
        use_fitting_tool(self);
        rk_map_editing_announce(self);
    }
}

void rk_map_editing_pick_tiles(rk_map_editing *self, rk_cell_range range) {
    rk_open_map *map = rk_edited_map(self);
    if (map == NULL || !rk_map_make_room(map, self->tileset)) {
        return;
    }
    const rk_tile_sheet sheet = rk_tile_sheet_of(self->editor, rk_tiled_mirror_tileset(map->mirror, self->tileset));
    const rk_map_layout layout = rk_map_layout_of(map->mirror->model);
    self->picked =
        rk_range_within(range, (rk_cell_range){0, 0, (int32_t)sheet.columns,
                                               (int32_t)((sheet.count + sheet.columns - 1) / sheet.columns)});
    self->stamp.count = 0;
    for (int32_t y = self->picked.top; y < self->picked.bottom; y++) {
        for (int32_t x = self->picked.left; x < self->picked.right; x++) {
            const uint32_t place = (uint32_t)y * sheet.columns + (uint32_t)x;
            const rk_coords step =
                rk_step_between(&layout, (rk_coords){0}, (rk_coords){x - self->picked.left, y - self->picked.top});
            if (place < sheet.count) {
                rk_array_push(&self->stamp, (rk_stamp_cell){step, rk_map_first_gid(map, self->tileset) +
                                                                      rk_tile_sheet_id(&sheet, place)});
            }
        }
    }
    rk_stamp_center(&self->stamp);
    rk_map_use_stamp_tool(self);
    rk_map_editing_announce(self);
}

void rk_map_editing_choose_terrain(rk_map_editing *self, rk_terrain_choice terrain) {
    if (rk_edited_map(self) != NULL && rk_map_make_room(rk_edited_map(self), terrain.tileset)) {
        self->terrain = terrain;
        rk_map_use_tool(self, "map.terrain");
        rk_map_editing_announce(self);
    }
}

static void follow_map(void *user, const rk_open_map_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_map_editing *self = user;
    const rk_open_map *map = rk_edited_map(self);
    if (self->document == NULL ||
        (event->open != NULL && (event->open->document != self->document || !event->is_new_model))) {
        return;
    }
    self->alone.path = self->document->path;
    if (map != NULL) {
        const size_t count = map->mirror->model->layers.count;
        self->layer = self->layer < count || count == 0 ? self->layer : count - 1;
        rk_object_hand_follow(&self->objects, rk_edited_board(self).objects.count);
        note_numbering(self, map);
    }
    rk_map_editing_announce(self);
}

static void follow_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->document == ((rk_map_editing *)user)->document) {
        rk_map_editing_stop(user);
    }
}

static void follow_activation(void *user, const rk_document_activated *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_map_editing_stop(user);
}

/// Or the maker would not see what is being undone.
static void show_visited(void *user, const rk_history_visiting *event, rk_delivery *delivery) {
    (void)delivery;
    rk_map_editing *self = user;
    const rk_open_map *map = rk_sound_map_of(event->document);
    if (map != NULL && map->is_map && map->document != self->document &&
        (rk_map_editing_is_alone(self) || !rk_open_map_find_in_scene(map, 0, &(rk_point){0}))) {
        rk_map_editing_start(self, map->document->path);
    } else if (event->document->kind != RK_DOCUMENT_OTHER && rk_map_editing_is_alone(self)) {
        rk_map_editing_stop(self);
    }
}

/// What cannot be done in the middle of an edit: an undo may have changed the layer's kind, or taken the map out of the
/// scene.
static uint32_t poll_editing(void *instance) {
    rk_map_editing *self = instance;
    rk_viewport_model *viewport = rk_viewport_of(self->editor);
    if (rk_edited_map(self) == NULL || viewport->gesture != RK_GESTURE_NONE) {
        return RK_POLL_IDLE;
    }
    if (self->document->is_trashed || (!rk_map_editing_is_alone(self) && !is_in_scene(self))) {
        rk_map_editing_stop(self);
    } else if (rk_map_uses_tool(self, "map.")) {
        use_fitting_tool(self);
    }
    return RK_POLL_IDLE;
}

static void destroy_editing(void *instance) {
    rk_map_editing *self = instance;
    rk_array_free(&self->stamp);
    rk_array_free(&self->clipboard);
    json_decref(self->selection);
    rk_object_hand_free(&self->objects);
    free(self);
}

void rk_editor_add_map_session(rk_editor *editor) {
    rk_map_editing *self = RK_NEW(rk_map_editing, 1);
    *self = (rk_map_editing){editor, .seed = rk_random_bits()};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_map_editing", self, poll_editing, destroy_editing});
    RK_SUBSCRIBE(editor->events, rk_open_map_changed, follow_map, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_document_closing, follow_closing, .user = self, .priority = PRIORITY,
                 .owner = self);
    RK_SUBSCRIBE(editor->events, rk_document_activated, follow_activation, .user = self, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_history_visiting, show_visited, .user = self, .priority = -1, .owner = self);
}
