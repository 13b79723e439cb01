// The stamp under the pointer. It is part of the picture, so that it looks just as it will once it is laid.
#include "editor/maps/editing.h"

#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "modules/tilemap/looks.h"

#define GHOSTLY ((rk_color){255, 255, 255, 190})
enum { MOST_SHOWN = 4096 };

/// False if none is to show. Otherwise `at` is the corner of the pointer's cell, or where a tile object would lie.
static bool find_place(const rk_map_editing *self, rk_vec2 *at) {
    const rk_viewport_model *viewport = rk_viewport_of(self->editor);
    const rk_viewport_pointer *pointer = &viewport->pointer;
    if (self->stamp.count == 0 || !viewport->has_pointer || viewport->gesture != RK_GESTURE_NONE ||
        pointer->has_shift || pointer->has_ctrl) {
        return false;
    }
    if (rk_edited_layer(self, RK_LAYER_OBJECTS) != NULL && rk_map_uses_tool(self, "map.object.tile")) {
        const rk_object_board board = rk_edited_board(self);
        *at = rk_board_point(&board, rk_board_snap(&board, rk_board_position(&board, pointer->at)));
        return true;
    }
    const rk_map_layer *layer = rk_edited_layer(self, RK_LAYER_TILES);
    if (layer == NULL || !(rk_map_uses_tool(self, "map.brush") || rk_map_uses_tool(self, "map.line"))) {
        return false;
    }
    const rk_map_layout layout = rk_map_layout_of(rk_edited_map(self)->mirror->model);
    const rk_coords cell = rk_edited_cell_at(self, pointer->at);
    const rk_point corner = rk_layout_cell_corner(&layout, cell.x, cell.y);
    const rk_point origin = rk_edited_origin(self, layer);
    *at = (rk_vec2){(float)(origin.x + corner.x), (float)(origin.y + corner.y)};
    return true;
}

static void follow_pointer(void *user) {
    rk_map_editing *self = user;
    rk_vec2 at = {0};
    const bool has_ghost = find_place(self, &at);
    // The panel is about to be drawn again in any case.
    rk_viewport_of(self->editor)->is_picture_stale |=
        has_ghost != self->has_ghost || at.x != self->ghost_at.x || at.y != self->ghost_at.y;
    self->has_ghost = has_ghost;
    self->ghost_at = at;
}

static void release_arena(void *arena) {
    rk_arena_free(arena);
    free(arena);
}

static void draw_ghost(void *user, const rk_open_map_drawn *event, rk_delivery *delivery) {
    (void)delivery;
    rk_map_editing *self = user;
    rk_vec2 at = {0};
    if (event->open != rk_edited_map(self) || !find_place(self, &at)) {
        return;
    }
    const rk_point origin = rk_edited_origin(self, NULL);
    if (origin.x != event->origin.x || origin.y != event->origin.y) {
        return;
    }
    const rk_map_layout layout = rk_map_layout_of(event->open->mirror->model);
    rk_arena *arena = RK_NEW(rk_arena, 1);
    rk_render_frame_hold(event->frame, (rk_render_hold){release_arena, arena});
    const rk_look_maker maker = {arena, rk_open_maps_images(self->editor), &layout};
    const bool is_object = rk_edited_layer(self, RK_LAYER_OBJECTS) != NULL;
    const bool is_single = is_object || self->is_random;
    for (size_t i = 0; i < (is_single ? 1 : self->stamp.count) && i < MOST_SHOWN; i++) {
        const rk_map_brush brush = rk_tiled_mirror_brush(event->open->mirror, self->stamp.items[i].gid);
        if (brush.tileset != NULL) {
            rk_tile_look *look = RK_ARENA_NEW(arena, rk_tile_look, 1);
            *look =
                is_object ? rk_look_of_object(&maker, &brush, &(rk_map_object){0}) : rk_look_of_cell(&maker, &brush);
            const rk_point way = is_single ? (rk_point){0} : rk_step_in_pixels(&layout, self->stamp.items[i].step);
            const rk_tile_chunk chunk = rk_chunk_of_look(look, (rk_point){at.x + way.x, at.y + way.y}, GHOSTLY);
            rk_render_frame_add_chunk(event->frame, &chunk, (rk_depth){INT32_MAX, true, (float)way.y});
        }
    }
}

void rk_editor_add_stamp_ghost(rk_editor *editor) {
    rk_map_editing *self = rk_map_editing_of(editor);
    RK_EDITOR_WATCH(editor, rk_viewport_changed, follow_pointer, self);
    RK_SUBSCRIBE(editor->events, rk_open_map_drawn, draw_ghost, .user = self, .owner = self);
}
