#include "editor/viewport/sketch.h"

#include <math.h>

/// Painters work in fixed point, which ends soon after this many pixels.
#define FURTHEST 4e6F

rk_vec2 rk_panel_point(const rk_viewport *camera, rk_vec2 in_world) {
    return (rk_vec2){(float)((in_world.x - camera->center.x) * camera->zoom + camera->width / 2.0),
                     (float)((in_world.y - camera->center.y) * camera->zoom + camera->height / 2.0)};
}

rk_vec2 rk_world_point(const rk_viewport *camera, rk_vec2 in_panel) {
    return (rk_vec2){(float)((in_panel.x - camera->width / 2.0) / camera->zoom + camera->center.x),
                     (float)((in_panel.y - camera->height / 2.0) / camera->zoom + camera->center.y)};
}

void rk_sketch_begin(rk_sketch *sketch, rk_viewport camera) {
    sketch->camera = camera;
    sketch->strokes.count = 0;
    sketch->grips.count = 0;
    rk_arena_reset(&sketch->arena);
}

void rk_sketch_free(rk_sketch *sketch) {
    rk_array_free(&sketch->strokes);
    rk_array_free(&sketch->grips);
    rk_arena_free(&sketch->arena);
}

static bool shows(const rk_sketch *sketch, const rk_stroke *stroke) {
    rk_vec2 least = {RK_INFINITY, RK_INFINITY};
    rk_vec2 most = {-RK_INFINITY, -RK_INFINITY};
    for (size_t i = 0; i < stroke->count; i++) {
        const rk_vec2 point = stroke->points[i];
        if (!(fabsf(point.x) + fabsf(point.y) + stroke->radius < FURTHEST)) {
            return false;
        }
        least = (rk_vec2){rk_min(least.x, point.x), rk_min(least.y, point.y)};
        most = (rk_vec2){rk_max(most.x, point.x), rk_max(most.y, point.y)};
    }
    const float margin = stroke->radius + RK_ICON_REACH;
    return most.x > -margin && most.y > -margin && least.x < (float)sketch->camera.width + margin &&
           least.y < (float)sketch->camera.height + margin;
}

void rk_sketch_add(rk_sketch *sketch, rk_stroke stroke) {
    if (shows(sketch, &stroke)) {
        stroke.points =
            memcpy(RK_ARENA_NEW(&sketch->arena, rk_vec2, stroke.count), stroke.points, stroke.count * sizeof(rk_vec2));
        stroke.text = stroke.text != NULL ? rk_arena_string(&sketch->arena, stroke.text) : NULL;
        stroke.pen.width = stroke.pen.width > 0 ? stroke.pen.width : 1;
        rk_array_push(&sketch->strokes, stroke);
    }
}

static void add_from_world(rk_sketch *sketch, rk_stroke stroke) {
    rk_vec2 *points = RK_ARENA_NEW(&sketch->arena, rk_vec2, stroke.count);
    for (size_t i = 0; i < stroke.count; i++) {
        points[i] = rk_panel_point(&sketch->camera, stroke.points[i]);
    }
    stroke.points = points;
    rk_sketch_add(sketch, stroke);
}

float rk_sketch_zoom(const rk_sketch *sketch) {
    return (float)sketch->camera.zoom;
}

void rk_sketch_line(rk_sketch *sketch, rk_vec2 from, rk_vec2 to, rk_sketch_pen pen) {
    add_from_world(sketch, (rk_stroke){RK_STROKE_LINE, pen, (const rk_vec2[]){from, to}, 2});
}

void rk_sketch_polygon(rk_sketch *sketch, const rk_vec2 *points, size_t count, rk_sketch_pen pen) {
    add_from_world(sketch, (rk_stroke){RK_STROKE_POLYGON, pen, points, count});
}

void rk_sketch_box(rk_sketch *sketch, rk_vec2 from, rk_vec2 to, rk_sketch_pen pen) {
    rk_sketch_polygon(sketch, (const rk_vec2[]){from, {to.x, from.y}, to, {from.x, to.y}}, 4, pen);
}

void rk_sketch_circle(rk_sketch *sketch, rk_vec2 center, float radius, rk_sketch_pen pen) {
    add_from_world(sketch, (rk_stroke){RK_STROKE_CIRCLE, pen, &center, 1, fabsf(radius) * rk_sketch_zoom(sketch)});
}

void rk_sketch_text(rk_sketch *sketch, rk_vec2 at, const char *text) {
    add_from_world(sketch, (rk_stroke){RK_STROKE_TEXT, .points = &at, .count = 1, .text = text != NULL ? text : ""});
}

void rk_sketch_grip(rk_sketch *sketch, uint32_t grip, rk_vec2 at, rk_color color) {
    const float zoom = rk_sketch_zoom(sketch);
    // One that close would keep the entity itself from being dragged.
    if (sketch->owner.gizmo != NULL && rk_vec2_distance(at, sketch->owner.at) * zoom > 1.5f * RK_GRIP_REACH) {
        rk_array_push(&sketch->grips, (rk_grip){sketch->owner.gizmo, sketch->owner.entity, grip, at});
        rk_sketch_circle(sketch, at, 4 / zoom, (rk_sketch_pen){{20, 20, 24, 255}, color});
    }
}

const rk_grip *rk_sketch_grip_at(const rk_sketch *sketch, rk_vec2 at) {
    const rk_grip *nearest = NULL;
    float reach = RK_GRIP_REACH / rk_sketch_zoom(sketch);
    for (size_t i = 0; i < sketch->grips.count; i++) {
        const float distance = rk_vec2_distance(sketch->grips.items[i].at, at);
        nearest = distance <= reach ? &sketch->grips.items[i] : nearest;
        reach = rk_min(reach, distance);
    }
    return nearest;
}
