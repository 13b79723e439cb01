// What lies over the picture, from back to front: the grid, outlines, icons, the tool and gizmos.
#include "editor/viewport/viewport.h"

#include "editor/core/extensions.h"
#include "editor/scenes/marks.h"
#include "editor/scenes/selection.h"
#include <math.h>

#define SELECTED ((rk_color){255, 160, 40, 255})
#define HOVERED ((rk_color){120, 190, 255, 255})
/// In screen pixels.
#define LEAST_GRID_GAP 14
enum { LINES_IN_A_BLOCK = 4, MOST_GIZMOS = 64, ICON_CELL = 16 };

static void draw_grid_line(rk_sketch *sketch, float at, bool is_upright, rk_color color) {
    const rk_vec2 upright[] = {{at, 0}, {at + 1, (float)sketch->camera.height}};
    const rk_vec2 level[] = {{0, at}, {(float)sketch->camera.width, at + 1}};
    rk_sketch_add(sketch, (rk_stroke){RK_STROKE_BAR, {.fill = color}, is_upright ? upright : level, 2});
}

static void draw_grid_lines(rk_sketch *sketch, double step, bool are_upright) {
    const rk_viewport *camera = &sketch->camera;
    const rk_area area = rk_viewport_area(camera);
    const double start = are_upright ? area.min.x : area.min.y;
    const int64_t last = (int64_t)floor((are_upright ? area.max.x : area.max.y) / step);
    // The finest lines fade in, so that zooming makes none appear at once.
    const uint8_t faint = (uint8_t)fmin(8 + (step * camera->zoom - LEAST_GRID_GAP) / 2, 20);
    const rk_color axis = are_upright ? (rk_color){120, 200, 90, 150} : (rk_color){240, 90, 90, 150};
    for (int64_t line = (int64_t)ceil(start / step); line <= last; line++) {
        const float at = (float)floor(((double)line * step - start) * camera->zoom);
        const uint8_t alpha = line % LINES_IN_A_BLOCK == 0 ? 34 : faint;
        // A light line and a dark one, so that it shows on any picture.
        draw_grid_line(sketch, at, are_upright, line == 0 ? axis : (rk_color){255, 255, 255, alpha});
        draw_grid_line(sketch, at + 1, are_upright, (rk_color){0, 0, 0, alpha / 2});
    }
}

static void draw_grid(rk_viewport_model *self) {
    // Single pixels, once they are large enough to tell apart.
    double step = self->camera.zoom >= LEAST_GRID_GAP ? 1 : self->settings.grid_step;
    while (step * self->camera.zoom < LEAST_GRID_GAP) {
        step *= LINES_IN_A_BLOCK;
    }
    draw_grid_lines(&self->sketch, step, true);
    draw_grid_lines(&self->sketch, step, false);
}

/// What lies below it is outlined faintly.
static void outline(rk_viewport_model *self, const rk_outline_node *node, rk_sketch_pen pen) {
    const rk_visual *visual = rk_visual_of(&self->visuals, node->handle);
    if (visual != NULL && visual->kind == RK_VISUAL_ICON) {
        rk_sketch_circle(&self->sketch, visual->corner, (RK_ICON_REACH + 1) / (float)self->camera.zoom, pen);
    } else if (visual != NULL) {
        rk_vec2 corners[4];
        rk_visual_corners(visual, corners);
        rk_sketch_polygon(&self->sketch, corners, RK_COUNT(corners), pen);
    }
    pen.line.a = 170;
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (!rk_is_selected(self->visuals.document, node->children[i]->handle)) {
            outline(self, node->children[i], (rk_sketch_pen){pen.line});
        }
    }
}

static void draw_outlines(rk_viewport_model *self) {
    rk_document *document = self->visuals.document;
    const rk_viewport_pointer *pointer = &self->pointer;
    rk_handles hovered = {0};
    if (self->gesture == RK_GESTURE_BOX) {
        rk_visuals_pick_box(&self->visuals, pointer->from, pointer->at, &hovered);
    } else if (self->has_pointer && self->gesture < RK_GESTURE_BOX) {
        rk_visuals_pick(&self->visuals, pointer->at, (float)self->camera.zoom, &hovered);
        hovered.count = hovered.count > 0;
    }
    for (size_t i = 0; i < hovered.count; i++) {
        outline(self, rk_outline_find(document, hovered.items[i]), (rk_sketch_pen){HOVERED});
    }
    rk_array_free(&hovered);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    for (size_t i = 0; i < count; i++) {
        outline(self, rk_outline_find(document, selected[i]), (rk_sketch_pen){SELECTED, .width = 2});
    }
}

/// Of those that would cover each other, only the topmost is drawn.
static void draw_icons(rk_viewport_model *self) {
    rk_map taken = {0};
    for (size_t i = self->visuals.all.count; i-- > 0 && self->visuals.all.items[i].kind == RK_VISUAL_ICON;) {
        const rk_visual *visual = &self->visuals.all.items[i];
        const rk_vec2 at = rk_panel_point(&self->camera, visual->corner);
        if (!(at.x > -ICON_CELL && at.y > -ICON_CELL && at.x < RK_MAX_IMAGE_SIDE && at.y < RK_MAX_IMAGE_SIDE)) {
            continue;
        }
        const uint64_t cell = (uint64_t)(at.x / ICON_CELL + 2) << 32 | (uint64_t)(at.y / ICON_CELL + 2);
        if (!rk_map_get(&taken, cell, NULL)) {
            rk_map_put(&taken, cell, 0);
            rk_sketch_add(&self->sketch,
                          (rk_stroke){RK_STROKE_ICON, {{235, 235, 240, 255}}, &at, 1, .text = visual->icon});
        }
    }
    rk_map_free(&taken);
}

void rk_viewport_draw_gizmos(rk_viewport_model *self) {
    rk_document *document = rk_editor_active_document(self->editor);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    for (size_t i = 0; i < count && i < MOST_GIZMOS; i++) {
        const rk_outline_node *node = rk_outline_find(document, selected[i]);
        const rk_gizmo_subject subject = {document, selected[i], rk_outline_world_pose(node)};
        const bool has_grips = count == 1 && !rk_outline_is_under_mark(document, selected[i], RK_ENTITY_LOCKED);
        if (rk_outline_is_under_mark(document, selected[i], RK_ENTITY_HIDDEN)) {
            continue;
        }
        RK_EACH_EXTENSION(self->editor, rk_gizmo_provider_desc, gizmo) {
            if (rk_outline_value(node, gizmo->component) != NULL) {
                self->sketch.owner = (rk_grip){has_grips && gizmo->drag != NULL ? gizmo : NULL, selected[i],
                                               .at = subject.pose.position};
                const rk_extension_call call = rk_extension_enter(self->editor, gizmo);
                gizmo->draw(self->editor, gizmo->user, &subject, &self->sketch);
                rk_extension_leave(self->editor, call);
            }
        }
    }
    self->sketch.owner = (rk_grip){0};
}

static void draw_tool(rk_viewport_model *self) {
    const rk_viewport_tool_desc *tool = self->tool;
    if (tool->draw != NULL && rk_extension_is_live(tool)) {
        const rk_extension_call call = rk_extension_enter(self->editor, tool);
        tool->draw(self->editor, tool->user, &self->sketch, self->has_pointer ? &self->pointer : NULL);
        rk_extension_leave(self->editor, call);
    }
}

const rk_sketch *rk_viewport_draw(rk_viewport_model *self) {
    rk_sketch *sketch = &self->sketch;
    rk_sketch_begin(sketch, self->camera);
    if (!rk_viewport_shows_anything(self)) {
        return sketch;
    }
    if (self->guest != NULL || self->tool->owns_panel) {
        draw_tool(self);
        return sketch;
    }
    if (rk_viewport_visuals(self)->document == NULL) {
        return sketch;
    }
    if (self->settings.shows_grid) {
        draw_grid(self);
    }
    draw_icons(self);
    draw_outlines(self);
    draw_tool(self);
    rk_viewport_draw_gizmos(self);
    const rk_grip *grip =
        self->has_pointer && self->gesture == RK_GESTURE_NONE ? rk_sketch_grip_at(sketch, self->pointer.at) : NULL;
    if (grip != NULL) {
        rk_sketch_circle(sketch, grip->at, 5 / rk_sketch_zoom(sketch), (rk_sketch_pen){{20, 20, 24, 255}, RK_WHITE});
    }
    if (self->gesture == RK_GESTURE_BOX) {
        rk_sketch_box(sketch, self->pointer.from, self->pointer.at, (rk_sketch_pen){HOVERED, {120, 190, 255, 40}});
    }
    return sketch;
}
