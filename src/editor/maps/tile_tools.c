// What a drag of each tile tool does. Shift erases with any that paints, and Ctrl picks.
#include "editor/maps/editing.h"

#include "base/hash.h"

static const json_t *tileset_node(const rk_open_map *map, size_t index) {
    const rk_node_ref ref = rk_map_tileset_ref(map, index);
    return rk_node_get(&ref);
}

static rk_pattern random_pattern(const rk_map_editing *self) {
    const rk_open_map *map = rk_edited_map(self);
    double *weights = RK_NEW(double, self->stamp.count);
    const json_t *tileset = NULL;
    size_t known = SIZE_MAX;
    for (size_t i = 0; i < self->stamp.count; i++) {
        const uint32_t id = self->stamp.items[i].gid & RK_TILED_MAX_ID;
        const size_t index = rk_map_tileset_of_gid(map, id);
        tileset = index != known ? tileset_node(map, index) : tileset;
        known = index;
        weights[i] = rk_tile_probability(tileset, id - rk_map_first_gid(map, index));
    }
    const rk_pattern pattern = rk_pattern_by_chance(&self->stamp, weights, self->seed);
    free(weights);
    return pattern;
}

uint32_t rk_terrain_points_under(const rk_map_editing *self, const rk_viewport_pointer *pointer) {
    const rk_open_map *map = rk_edited_map(self);
    const json_t *set =
        json_array_get(json_object_get(tileset_node(map, self->terrain.tileset), "wangsets"), self->terrain.set);
    if (json_array_get(json_object_get(set, "colors"), self->terrain.color - (size_t)1) == NULL) {
        return 0;
    }
    const rk_map_layout layout = rk_map_layout_of(map->mirror->model);
    const rk_point origin = rk_edited_origin(self, rk_layer_at(map, self->layer));
    return pointer->has_ctrl
               ? rk_wang_used_points(set)
               : rk_terrain_point_at(rk_wang_used_points(set), &layout, rk_edited_cell_at(self, pointer->at),
                                     (rk_point){pointer->at.x - origin.x, pointer->at.y - origin.y});
}

static bool prepare_paint(rk_map_editing *self, const rk_viewport_pointer *pointer) {
    rk_tile_stroke *stroke = &self->stroke;
    const rk_open_map *map = rk_edited_map(self);
    const rk_map_layout layout = rk_map_layout_of(map->mirror->model);
    if (stroke->tool == RK_TILE_TERRAIN) {
        if (rk_terrain_points_under(self, pointer) == 0) {
            return rk_map_refuse_edit(
                self->document, "there is no terrain to paint with; choose one under Terrains in the Tile Map panel");
        }
        rk_terrain_set_read(&stroke->terrain, tileset_node(map, self->terrain.tileset), self->terrain.set,
                            rk_map_first_gid(map, self->terrain.tileset),
                            layout.orientation == RK_ORIENTATION_ORTHOGONAL);
    } else if (stroke->tool == RK_TILE_MOVE) {
        rk_cell_painting painting = rk_map_painting(self, rk_edited_gids(self), false);
        rk_stamp_of_selection(&stroke->lifted, &layout, painting.cells.base, self->selection);
        if (!pointer->has_ctrl) {
            rk_paint_stamp(&painting, (rk_coords){0}, &stroke->lifted, true);
        }
        stroke->base = rk_gids_edit_finish(&painting.cells);
        return true;
    } else if (!stroke->erases && self->stamp.count == 0) {
        return rk_map_refuse_edit(self->document, "there is no tile to paint with; choose one in the Tile Map panel");
    } else if (!stroke->erases) {
        stroke->pattern =
            self->is_random ? random_pattern(self) : rk_pattern_of_stamp(&self->stamp, &layout, stroke->from);
    }
    stroke->base = json_incref(rk_edited_gids(self));
    return true;
}

static void paint_line(const rk_map_editing *self, rk_cell_painting *painting, rk_coords from, rk_coords to) {
    const rk_tile_stroke *stroke = &self->stroke;
    const bool is_by_cell = self->is_random || stroke->tool == RK_TILE_ERASER || self->stamp.count == 0;
    rk_coords_list cells = {0};
    rk_cells_of_line(&painting->layout, from, to, &cells);
    for (size_t i = 0; i < cells.count; i++) {
        if (stroke->tool == RK_TILE_TERRAIN) {
            rk_paint_terrain(painting, &stroke->terrain, cells.items[i], stroke->last_points,
                             stroke->erases ? 0 : self->terrain.color, self->seed);
        } else if (is_by_cell) {
            rk_paint_pattern(painting, cells.items[i], &stroke->pattern);
        } else {
            rk_paint_stamp(painting, cells.items[i], &self->stamp, stroke->erases);
        }
    }
    rk_array_free(&cells);
}

/// On an infinite map it stops at the box around the tiles, or around the block that was clicked.
static bool fill(const rk_map_editing *self, rk_cell_painting *painting, rk_coords cell) {
    if (rk_edited_map(self)->mirror->model->infinite) {
        const rk_cell_range whole = json_is_array(self->selection) ? self->selected_range : rk_map_whole_range(self);
        const rk_cell_range block = rk_cell_range_in_blocks(rk_range_between(cell, cell));
        painting->limits = rk_range_within(
            rk_cell_range_holds(whole, cell.x, cell.y) ? whole : rk_cell_range_union(whole, block), painting->limits);
    }
    return rk_paint_flood(painting, cell, &self->stroke.pattern);
}

/// A shape is laid anew on the cells as they were at the press. A brush adds to them as they are.
static void paint(rk_map_editing *self, rk_coords cell) {
    rk_tile_stroke *stroke = &self->stroke;
    const bool is_shape =
        stroke->tool == RK_TILE_LINE || stroke->tool == RK_TILE_RECTANGLE || stroke->tool == RK_TILE_MOVE;
    rk_cell_painting painting =
        rk_map_painting(self, is_shape ? stroke->base : rk_edited_gids(self), stroke->tool != RK_TILE_MOVE);
    bool fits = true;
    if (stroke->tool == RK_TILE_RECTANGLE) {
        fits = rk_paint_rectangle(&painting, rk_range_between(stroke->from, cell), &stroke->pattern);
    } else if (stroke->tool == RK_TILE_FILL) {
        fits = fill(self, &painting, cell);
    } else if (stroke->lays_path) {
        rk_paint_terrain_path(&painting, &stroke->terrain, stroke->last, cell, stroke->erases ? 0 : self->terrain.color,
                              self->seed);
    } else if (stroke->tool == RK_TILE_MOVE) {
        const rk_coords shifted =
            rk_cell_stepped(&painting.layout, (rk_coords){0}, rk_step_between(&painting.layout, stroke->from, cell));
        rk_paint_stamp(&painting, shifted, &stroke->lifted, false);
        rk_map_set_selection(self, rk_selection_of_stamp(&stroke->lifted, &painting.layout, shifted, painting.limits));
    } else {
        paint_line(self, &painting, is_shape ? stroke->from : stroke->last, cell);
    }
    stroke->is_too_large = !fits;
    rk_map_commit_painting(self, &painting, NULL);
}

static bool only_looks(rk_tile_tool tool) {
    return tool == RK_TILE_PICKER || tool == RK_TILE_SELECT;
}

bool rk_tile_stroke_begin(rk_map_editing *self, rk_tile_tool tool, const rk_viewport_pointer *pointer) {
    const rk_coords cell = rk_edited_cell_at(self, pointer->at);
    if (tool == RK_TILE_SELECT && !pointer->has_shift && rk_gids_at(self->selection, cell) != 0) {
        tool = RK_TILE_MOVE;
    } else if (pointer->has_ctrl && tool != RK_TILE_TERRAIN && tool != RK_TILE_SELECT) {
        tool = RK_TILE_PICKER;
    }
    const bool can_look = only_looks(tool) && rk_edited_layer(self, RK_LAYER_TILES) != NULL;
    if (!can_look && !rk_map_editing_may_change(self, RK_LAYER_TILES)) {
        return false;
    }
    self->seed = rk_hash_combine(self->seed, 1);
    rk_tile_stroke *stroke = &self->stroke;
    *stroke = (rk_tile_stroke){
        .erases = pointer->has_shift || tool == RK_TILE_ERASER, .tool = tool, .from = cell, .last = cell};
    if (!only_looks(tool) && !prepare_paint(self, pointer)) {
        return false;
    }
    stroke->is_under_way = true;
    stroke->selection = json_incref(self->selection);
    stroke->last_points = tool == RK_TILE_TERRAIN ? rk_terrain_points_under(self, pointer) : 0;
    stroke->lays_path = stroke->terrain.used_points == RK_WANG_EDGES && !pointer->has_ctrl;
    if (!only_looks(tool) && tool != RK_TILE_MOVE && !stroke->lays_path) {
        paint(self, cell);
    }
    return true;
}

void rk_tile_stroke_drag(rk_map_editing *self, const rk_viewport_pointer *pointer) {
    rk_tile_stroke *stroke = &self->stroke;
    const rk_coords cell = rk_edited_cell_at(self, pointer->at);
    const uint32_t points = stroke->tool == RK_TILE_TERRAIN ? rk_terrain_points_under(self, pointer) : 0;
    if (!stroke->is_under_way ||
        (cell.x == stroke->last.x && cell.y == stroke->last.y && points == stroke->last_points)) {
        return;
    }
    const bool is_far = abs(cell.x - stroke->last.x) > 1 || abs(cell.y - stroke->last.y) > 1;
    // From the next cell, the same corner of the last one would be a corner that the pointer never passed.
    stroke->last = stroke->tool == RK_TILE_TERRAIN && !stroke->lays_path && !is_far ? cell : stroke->last;
    stroke->last_points = points;
    stroke->has_left_cell |= cell.x != stroke->from.x || cell.y != stroke->from.y;
    if (!only_looks(stroke->tool) && stroke->tool != RK_TILE_FILL) {
        paint(self, cell);
    }
    stroke->last = cell;
}

/// The layer's own tile there, or else that of the frontmost layer that shows one.
static uint32_t tile_to_pick(const rk_map_editing *self, rk_coords cell) {
    const rk_open_map *map = rk_edited_map(self);
    uint32_t gid = rk_gids_at(rk_edited_gids(self), cell);
    for (size_t i = map->mirror->model->layers.count; gid == 0 && i-- > 0;) {
        const rk_node_ref layer = rk_layer_ref(map, i);
        gid = rk_layer_at(map, i)->visible ? rk_gids_at(json_object_get(rk_node_get(&layer), RK_TILED_CELLS), cell) : 0;
    }
    return gid;
}

static void pick_one(rk_map_editing *self, uint32_t gid) {
    const rk_open_map *map = rk_edited_map(self);
    const size_t tileset = rk_map_tileset_of_gid(map, gid);
    if (tileset == SIZE_MAX) {
        return;
    }
    const rk_tile_sheet sheet = rk_tile_sheet_of(self->editor, rk_tiled_mirror_tileset(map->mirror, tileset));
    const uint32_t place = rk_tile_sheet_place(&sheet, (gid & RK_TILED_MAX_ID) - rk_map_first_gid(map, tileset));
    const rk_coords in_palette = {(int32_t)(place % sheet.columns), (int32_t)(place / sheet.columns)};
    self->tileset = tileset;
    self->picked = rk_range_between(in_palette, in_palette);
    self->stamp.count = 0;
    rk_array_push(&self->stamp, (rk_stamp_cell){.gid = gid});
}

static void pick(rk_map_editing *self, rk_cell_range range) {
    if (range.right - range.left == 1 && range.bottom - range.top == 1) {
        pick_one(self, tile_to_pick(self, self->stroke.from));
    } else {
        const rk_map_layout layout = rk_map_layout_of(rk_edited_map(self)->mirror->model);
        rk_map_select_range(self, NULL, range, true);
        rk_stamp_of_selection(&self->stamp, &layout, rk_edited_gids(self), self->selection);
        rk_map_set_selection(self, json_incref(self->stroke.selection));
        rk_stamp_center(&self->stamp);
        self->picked = (rk_cell_range){0};
    }
    rk_map_use_stamp_tool(self);
    rk_map_editing_announce(self);
}

static void select_dragged(rk_map_editing *self, rk_cell_range range, const rk_viewport_pointer *pointer) {
    const bool keeps = pointer->has_shift || pointer->has_ctrl;
    if (keeps || pointer->has_moved || !json_is_array(self->selection)) {
        rk_map_select_range(self, keeps ? self->stroke.selection : NULL, range,
                            !(pointer->has_shift && pointer->has_ctrl));
    } else {
        rk_map_set_selection(self, NULL);
    }
}

void rk_tile_stroke_end(rk_map_editing *self, const rk_viewport_pointer *pointer) {
    rk_tile_stroke *stroke = &self->stroke;
    const rk_cell_range range = rk_range_between(stroke->from, stroke->last);
    if (pointer == NULL) {
        rk_map_set_selection(self, json_incref(stroke->selection));
    } else if (stroke->is_too_large) {
        rk_map_tell_too_large(self);
    } else if (stroke->lays_path && !stroke->has_left_cell) {
        stroke->lays_path = false;
        paint(self, stroke->last);
    } else if (stroke->tool == RK_TILE_PICKER) {
        pick(self, range);
    } else if (stroke->tool == RK_TILE_SELECT) {
        select_dragged(self, range, pointer);
    }
    json_decref(stroke->base);
    json_decref(stroke->selection);
    rk_array_free(&stroke->lifted);
    rk_pattern_free(&stroke->pattern);
    rk_terrain_set_free(&stroke->terrain);
    *stroke = (rk_tile_stroke){0};
    rk_viewport_refresh(rk_viewport_of(self->editor), false);
}
