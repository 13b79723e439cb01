// The selected cells, and what keys and commands do to them.
#include "editor/maps/editing.h"

rk_cell_painting rk_map_painting(const rk_map_editing *self, json_t *base, bool is_confined) {
    const rk_open_map *map = rk_edited_map(self);
    return (rk_cell_painting){rk_map_layout_of(map->mirror->model),
                              rk_layer_limits(map, self->layer),
                              is_confined ? self->selection : NULL,
                              {base}};
}

void rk_map_commit_painting(rk_map_editing *self, rk_cell_painting *painting, const char *label) {
    const rk_node_ref layer = rk_layer_ref(rk_edited_map(self), self->layer);
    rk_node_set(&layer, RK_TILED_CELLS, rk_gids_edit_finish(&painting->cells), label);
}

void rk_map_tell_too_large(const rk_map_editing *self) {
    rk_error err = {0};
    rk_fail(&err, RK_CODE_MAP_EDIT_TOO_LARGE, (rk_place){self->document->path},
            "that covers more than %d cells; do it in parts", RK_MOST_CELLS_AT_ONCE);
    rk_editor_tell(self->editor, &err);
}

void rk_map_set_selection(rk_map_editing *self, json_t *selection) {
    json_decref(self->selection);
    self->selection = selection;
    self->selected_range = rk_gids_range(selection);
    rk_viewport_refresh(rk_viewport_of(self->editor), false);
}

void rk_map_select_range(rk_map_editing *self, json_t *base, rk_cell_range range, bool adds) {
    rk_cell_painting painting = rk_map_painting(self, base, false);
    if (!rk_paint_rectangle(&painting, range, &(rk_pattern){.size = {1, 1}, .gids = adds ? &(uint32_t){1} : NULL})) {
        rk_map_tell_too_large(self);
    }
    rk_map_set_selection(self, rk_gids_edit_finish(&painting.cells));
}

rk_cell_range rk_map_whole_range(const rk_map_editing *self) {
    const rk_open_map *map = rk_edited_map(self);
    const rk_map_model *model = map->mirror->model;
    if (!model->infinite) {
        return rk_layer_limits(map, self->layer);
    }
    rk_cell_range used = {0};
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_node_ref layer = rk_layer_ref(map, i);
        used = rk_cell_range_union(used, rk_gids_range(json_object_get(rk_node_get(&layer), RK_TILED_CELLS)));
    }
    return used;
}

/// Empties the selected cells in `painting`, and gives what they held.
static rk_stamp lift(const rk_map_editing *self, rk_cell_painting *painting) {
    rk_stamp lifted = {0};
    rk_stamp_of_selection(&lifted, &painting->layout, painting->cells.base, self->selection);
    rk_paint_stamp(painting, (rk_coords){0}, &lifted, true);
    return lifted;
}

/// Frees `lifted`.
static void put_down(rk_map_editing *self, rk_cell_painting *painting, rk_stamp *lifted, rk_coords cell,
                     const char *label) {
    rk_paint_stamp(painting, cell, lifted, false);
    rk_map_set_selection(self, rk_selection_of_stamp(lifted, &painting->layout, cell, painting->limits));
    rk_map_commit_painting(self, painting, label);
    rk_array_free(lifted);
}

void rk_map_turn(rk_map_editing *self, rk_tile_turn turn) {
    const rk_map_layout layout = rk_map_layout_of(rk_edited_map(self)->mirror->model);
    if (rk_map_uses_tool(self, "map.object.select") && self->objects.selected.count > 0) {
        const rk_object_board board = rk_edited_board(self);
        if (turn <= RK_TURN_FLIP_Y && rk_map_editing_may_change(self, RK_LAYER_OBJECTS)) {
            rk_objects_flip(&self->objects, &board, turn == RK_TURN_FLIP_X ? RK_FLIP_X : RK_FLIP_Y);
        }
    } else if (!rk_map_uses_tool(self, "map.select") || !json_is_array(self->selection)) {
        rk_stamp_turn(&self->stamp, &layout, turn);
        rk_stamp_center(&self->stamp);
        rk_map_editing_announce(self);
    } else if (rk_map_editing_may_change(self, RK_LAYER_TILES)) {
        rk_cell_painting painting = rk_map_painting(self, rk_edited_gids(self), false);
        rk_stamp lifted = lift(self, &painting);
        rk_stamp_turn(&lifted, &layout, turn);
        put_down(self, &painting, &lifted, (rk_coords){0}, turn <= RK_TURN_FLIP_Y ? "Flip Tiles" : "Rotate Tiles");
    }
}

static void change_selected(rk_map_editing *self, const rk_coords *way) {
    if (!rk_map_editing_may_change(self, RK_LAYER_TILES)) {
        return;
    }
    rk_cell_painting painting = rk_map_painting(self, rk_edited_gids(self), false);
    rk_stamp lifted = lift(self, &painting);
    if (way != NULL) {
        // By the step from its corner, so that on staggered rows it goes to and fro rather than askew.
        const rk_coords corner = {self->selected_range.left, self->selected_range.top};
        const rk_coords step =
            rk_step_between(&painting.layout, corner, (rk_coords){corner.x + way->x, corner.y + way->y});
        put_down(self, &painting, &lifted, rk_cell_stepped(&painting.layout, (rk_coords){0}, step), "Move Tiles");
    } else {
        rk_map_commit_painting(self, &painting, "Delete Tiles");
        rk_array_free(&lifted);
    }
}

static void take_as_stamp(rk_map_editing *self, const rk_stamp *tiles) {
    rk_stamp_copy(&self->stamp, tiles);
    self->picked = (rk_cell_range){0};
    self->is_random = false;
    rk_map_set_selection(self, NULL);
    rk_map_use_tool(self, "map.brush");
    rk_map_editing_announce(self);
}

bool rk_tile_selection_key(rk_map_editing *self, const char *shortcut) {
    const bool is_on_tiles = rk_edited_layer(self, RK_LAYER_TILES) != NULL;
    const bool has_selection = is_on_tiles && json_is_array(self->selection);
    const rk_coords way = {(strcmp(shortcut, "Right") == 0) - (strcmp(shortcut, "Left") == 0),
                           (strcmp(shortcut, "Down") == 0) - (strcmp(shortcut, "Up") == 0)};
    if (has_selection && (way.x != 0 || way.y != 0) && rk_map_uses_tool(self, "map.select")) {
        change_selected(self, &way);
        return true;
    }
    if (has_selection && strcmp(shortcut, "Escape") == 0) {
        rk_map_set_selection(self, NULL);
        return true;
    }
    if (has_selection && rk_is_among(shortcut, RK_STRINGS("Ctrl+C", "Ctrl+X", "Ctrl+D"))) {
        const rk_map_layout layout = rk_map_layout_of(rk_edited_map(self)->mirror->model);
        rk_stamp_of_selection(&self->clipboard, &layout, rk_edited_gids(self), self->selection);
        rk_stamp_center(&self->clipboard);
    }
    if (has_selection && rk_is_among(shortcut, RK_STRINGS("Delete", "Ctrl+X"))) {
        change_selected(self, NULL);
    } else if (self->clipboard.count > 0 &&
               (strcmp(shortcut, "Ctrl+V") == 0 || (has_selection && strcmp(shortcut, "Ctrl+D") == 0))) {
        take_as_stamp(self, &self->clipboard);
    } else if (is_on_tiles && strcmp(shortcut, "Ctrl+A") == 0) {
        rk_map_select_range(self, NULL, rk_map_whole_range(self), true);
    }
    return rk_is_among(shortcut, RK_STRINGS("Delete", "Ctrl+X", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+A"));
}
