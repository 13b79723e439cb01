// What the map tools draw over the picture.
#include "editor/maps/editing.h"

#include "base/os/path.h"
#include "modules/tilemap/placement.h"
#include <math.h>

#define GRID ((rk_sketch_pen){{255, 255, 255, 30}})
#define EDGE ((rk_sketch_pen){{255, 255, 255, 130}})
#define SELECTED ((rk_sketch_pen){{255, 160, 40, 255}, .width = 2})
#define SHADOW ((rk_sketch_pen){{0, 0, 0, 170}, .width = 4})
#define CURSOR ((rk_sketch_pen){{255, 255, 255, 230}, {120, 190, 255, 30}})
#define ERASING ((rk_sketch_pen){{255, 120, 110, 240}, {255, 90, 80, 50}})
#define SOLID ((rk_sketch_pen){{90, 230, 160, 230}, {90, 230, 160, 50}})
enum {
    /// In screen pixels. Smaller cells are not drawn one by one.
    LEAST_CELL = 8,
    /// In cells, round the pointer: a whole panel of hexagons would be slow to draw, and restless.
    NEAR_GRID_REACH = 5,
    MOST_OUTLINED = 256,
};

typedef struct grid_view {
    rk_sketch *sketch;
    rk_map_layout layout;
    rk_point origin;
    rk_cell_range visible; ///< Empty while cells are too small.
} grid_view;

static grid_view view_of(const rk_map_editing *self, rk_sketch *sketch) {
    const rk_open_map *map = rk_edited_map(self);
    grid_view view = {sketch, rk_map_layout_of(map->mirror->model),
                      rk_edited_origin(self, rk_layer_at(map, self->layer))};
    const rk_area area = rk_viewport_area(&sketch->camera);
    const bool is_large = fmin(view.layout.cell_size.x, view.layout.cell_size.y) * sketch->camera.zoom >= LEAST_CELL;
    for (int i = 0; is_large && i < 4; i++) {
        const rk_coords cell = rk_edited_cell_at(
            self, (rk_vec2){(float)(i & 1 ? area.max.x : area.min.x), (float)(i & 2 ? area.max.y : area.min.y)});
        view.visible =
            rk_cell_range_union(view.visible, (rk_cell_range){cell.x - 1, cell.y - 1, cell.x + 2, cell.y + 2});
    }
    return view;
}

static rk_vec2 in_world(const grid_view *view, rk_point point) {
    return (rk_vec2){(float)(view->origin.x + point.x), (float)(view->origin.y + point.y)};
}

static bool is_staggered(const grid_view *view) {
    return view->layout.orientation >= RK_ORIENTATION_STAGGERED;
}

/// Where the lines of a square or isometric grid cross.
static rk_vec2 crossing(const grid_view *view, int32_t x, int32_t y) {
    rk_point corners[RK_MOST_NEIGHBOURS];
    rk_cell_outline(&view->layout, (rk_coords){x, y}, corners);
    return in_world(view, corners[0]);
}

static void draw_cell(const grid_view *view, rk_coords cell, rk_sketch_pen pen) {
    rk_point corners[RK_MOST_NEIGHBOURS];
    rk_vec2 points[RK_MOST_NEIGHBOURS];
    const size_t count = rk_cell_outline(&view->layout, cell, corners);
    for (size_t i = 0; i < count; i++) {
        points[i] = in_world(view, corners[i]);
    }
    rk_sketch_polygon(view->sketch, points, count, pen);
}

static void draw_range(const grid_view *view, rk_cell_range range, rk_sketch_pen pen) {
    if (is_staggered(view)) {
        const rk_area area = rk_layout_area(&view->layout, range);
        rk_sketch_box(view->sketch, in_world(view, area.min), in_world(view, area.max), pen);
        return;
    }
    const rk_vec2 corners[] = {crossing(view, range.left, range.top), crossing(view, range.right, range.top),
                               crossing(view, range.right, range.bottom), crossing(view, range.left, range.bottom)};
    rk_sketch_polygon(view->sketch, corners, RK_COUNT(corners), pen);
}

static void draw_near_grid(const grid_view *view, rk_cell_range range, rk_coords middle) {
    for (int32_t y = -NEAR_GRID_REACH; y <= NEAR_GRID_REACH; y++) {
        for (int32_t x = -NEAR_GRID_REACH; x <= NEAR_GRID_REACH; x++) {
            const rk_coords cell = rk_cell_stepped(&view->layout, middle, (rk_coords){x, y});
            const double share = 1 - hypot(x, y) / NEAR_GRID_REACH;
            if (share > 0 && rk_cell_range_holds(range, cell.x, cell.y)) {
                draw_cell(view, cell, (rk_sketch_pen){{255, 255, 255, (uint8_t)(70 * share)}});
            }
        }
    }
}

static void draw_grid(const grid_view *view, rk_cell_range range) {
    for (int32_t x = range.left; x < range.right; x++) {
        rk_sketch_line(view->sketch, crossing(view, x, range.top), crossing(view, x, range.bottom), GRID);
    }
    for (int32_t y = range.top; y < range.bottom; y++) {
        rk_sketch_line(view->sketch, crossing(view, range.left, y), crossing(view, range.right, y), GRID);
    }
}

static void draw_selected_edges(const grid_view *view, const json_t *selection, rk_coords cell) {
    rk_point corners[RK_MOST_NEIGHBOURS];
    const size_t count = rk_cell_outline(&view->layout, cell, corners);
    const rk_point center = rk_layout_cell_center(&view->layout, cell.x, cell.y);
    for (size_t i = 0; i < count; i++) {
        const rk_point a = corners[i];
        const rk_point b = corners[(i + 1) % count];
        const rk_map_cell beyond =
            rk_layout_cell_at(&view->layout, (rk_point){a.x + b.x - center.x, a.y + b.y - center.y});
        if (rk_gids_at(selection, (rk_coords){beyond.x, beyond.y}) == 0) {
            rk_sketch_line(view->sketch, in_world(view, a), in_world(view, b), SHADOW);
            rk_sketch_line(view->sketch, in_world(view, a), in_world(view, b), SELECTED);
        }
    }
}

static void draw_selection(const rk_map_editing *self, const grid_view *view) {
    if (rk_cell_range_is_empty(view->visible) && !rk_cell_range_is_empty(self->selected_range)) {
        draw_range(view, self->selected_range, SELECTED);
    }
    const rk_cell_range range = rk_range_within(self->selected_range, view->visible);
    for (int32_t y = range.top; y < range.bottom; y++) {
        for (int32_t x = range.left; x < range.right; x++) {
            if (rk_gids_at(self->selection, (rk_coords){x, y}) != 0) {
                draw_selected_edges(view, self->selection, (rk_coords){x, y});
            }
        }
    }
}

static void draw_tile_shapes(const grid_view *view, const rk_map_brush *brush, rk_coords cell) {
    const rk_map_tile *tile = brush->tileset != NULL ? rk_tileset_find_tile(brush->tileset, brush->tile_id) : NULL;
    if (tile == NULL) {
        return;
    }
    const rk_property *solid = rk_properties_find(tile->properties, "solid");
    if (tile->shapes.count == 0 && solid != NULL && solid->kind == RK_PROPERTY_BOOL && solid->flag) {
        draw_cell(view, cell, SOLID);
    }
    rk_arena *arena = &view->sketch->arena;
    const rk_vec2 corner = in_world(view, rk_layout_cell_corner(&view->layout, cell.x, cell.y));
    for (const rk_outline *outline = rk_place_outlines(arena, &view->layout, brush); outline->kind != RK_OUTLINE_NONE;
         outline++) {
        rk_vec2 *points = RK_ARENA_NEW(arena, rk_vec2, outline->point_count);
        for (size_t i = 0; i < outline->point_count; i++) {
            points[i] = rk_vec2_add(corner, outline->points[i]);
        }
        if (outline->kind == RK_OUTLINE_ELLIPSE) {
            const float radius = (rk_vec2_distance(points[0], points[1]) + rk_vec2_distance(points[1], points[2])) / 4;
            rk_sketch_circle(view->sketch, rk_vec2_scale(rk_vec2_add(points[0], points[2]), 0.5f), radius, SOLID);
        } else {
            rk_sketch_polygon(view->sketch, points, outline->point_count, SOLID);
        }
    }
}

static void draw_collision(const rk_map_editing *self, const grid_view *view) {
    const rk_tiled_mirror *mirror = rk_edited_map(self)->mirror;
    const json_t *gids = rk_edited_gids(self);
    for (int32_t y = view->visible.top; y < view->visible.bottom; y++) {
        for (int32_t x = view->visible.left; x < view->visible.right; x++) {
            const rk_map_brush brush = rk_tiled_mirror_brush(mirror, rk_gids_at(gids, (rk_coords){x, y}));
            draw_tile_shapes(view, &brush, (rk_coords){x, y});
        }
    }
}

/// Shapes show nowhere else, so those of the other layers are drawn faintly.
static void draw_other_objects(const rk_map_editing *self, const grid_view *view) {
    const rk_open_map *map = rk_edited_map(self);
    rk_object_board board = {.model = map->mirror->model, .layout = view->layout};
    const rk_map_layer *layer = NULL;
    for (size_t i = 0; (layer = rk_layer_at(map, i)) != NULL; i++) {
        board.origin = rk_edited_origin(self, layer);
        for (size_t j = 0; i != self->layer && layer->visible && j < layer->objects.count; j++) {
            if (layer->objects.items[j].brush == 0) {
                rk_object_draw(&board, &layer->objects.items[j], view->sketch, (rk_sketch_pen){{120, 220, 255, 90}});
            }
        }
    }
}

static void draw_note(const rk_map_editing *self, rk_sketch *sketch, const rk_viewport_pointer *pointer) {
    const rk_map_layer *layer = rk_layer_at(rk_edited_map(self), self->layer);
    const rk_coords cell = pointer != NULL ? rk_edited_cell_at(self, pointer->at) : (rk_coords){0};
    const char *text =
        rk_arena_format(&sketch->arena, pointer != NULL ? "%s \u203a %s   %d, %d" : "%s \u203a %s",
                        rk_path_name(self->document->path), layer != NULL ? layer->name : "no layer", cell.x, cell.y);
    rk_sketch_add(sketch, (rk_stroke){RK_STROKE_TEXT, .points = &(rk_vec2){-4, -6}, .count = 1, .text = text});
}

void rk_map_draw_guides(const rk_map_editing *self, rk_sketch *sketch, const rk_viewport_pointer *pointer) {
    const rk_map_model *model = rk_edited_map(self)->mirror->model;
    const grid_view view = view_of(self, sketch);
    const rk_cell_range whole = {0, 0, model->width, model->height};
    const rk_cell_range shown = model->infinite ? view.visible : rk_range_within(whole, view.visible);
    const bool shows_grid = rk_viewport_of(self->editor)->settings.shows_grid;
    if (shows_grid && !is_staggered(&view)) {
        draw_grid(&view, shown);
    } else if (shows_grid && pointer != NULL) {
        draw_near_grid(&view, shown, rk_edited_cell_at(self, pointer->at));
    }
    if (!model->infinite) {
        draw_range(&view, whole, EDGE);
    }
    draw_other_objects(self, &view);
    if (rk_edited_layer(self, RK_LAYER_TILES) != NULL) {
        if (self->shows_collision) {
            draw_collision(self, &view);
        }
        draw_selection(self, &view);
    }
    draw_note(self, sketch, pointer);
}

static void draw_terrain_cursor(const grid_view *view, rk_coords cell, uint32_t points, rk_sketch_pen pen) {
    if (__builtin_popcount(points) != 1) {
        draw_cell(view, cell, pen);
        return;
    }
    const rk_point way = rk_step_in_pixels(&view->layout, rk_wang_directions[__builtin_ctz(points)]);
    grid_view shifted = *view;
    shifted.origin = (rk_point){view->origin.x + way.x / 2, view->origin.y + way.y / 2};
    draw_cell(&shifted, cell, pen);
}

void rk_map_draw_tile_tool(const rk_map_editing *self, rk_tile_tool tool, rk_sketch *sketch,
                           const rk_viewport_pointer *pointer) {
    const grid_view view = view_of(self, sketch);
    const rk_tile_stroke *stroke = &self->stroke;
    const rk_coords cell = rk_edited_cell_at(self, pointer->at);
    tool = stroke->is_under_way ? stroke->tool : tool;
    const rk_sketch_pen pen =
        tool == RK_TILE_ERASER || (pointer->has_shift && tool < RK_TILE_ERASER) ? ERASING : CURSOR;
    if (stroke->is_under_way && (tool == RK_TILE_RECTANGLE || tool == RK_TILE_PICKER || tool == RK_TILE_SELECT)) {
        const rk_cell_range range = rk_range_between(stroke->from, cell);
        draw_range(&view, range, pen);
        rk_sketch_text(
            sketch, pointer->at,
            rk_arena_format(&sketch->arena, "%d \u00d7 %d", range.right - range.left, range.bottom - range.top));
    } else if (tool == RK_TILE_TERRAIN) {
        draw_terrain_cursor(&view, cell, rk_terrain_points_under(self, pointer), pen);
    } else if (tool <= RK_TILE_LINE && !self->is_random && self->stamp.count > 1 &&
               self->stamp.count <= MOST_OUTLINED) {
        for (size_t i = 0; i < self->stamp.count; i++) {
            draw_cell(&view, rk_cell_stepped(&view.layout, cell, self->stamp.items[i].step),
                      (rk_sketch_pen){{pen.line.r, pen.line.g, pen.line.b, 110}, pen.fill});
        }
    } else if (tool != RK_TILE_MOVE) {
        draw_cell(&view, cell, pen);
    }
}
