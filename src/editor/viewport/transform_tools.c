#include "editor/viewport/transform_tools.h"

#include "editor/scenes/edits.h"
#include "editor/scenes/marks.h"
#include "editor/scenes/selection.h"
#include "editor/viewport/viewport.h"
#include <math.h>
#include <stdio.h>

// Sizes in screen pixels.
#define ARM 72.0f
#define RING 56.0f
#define TIP 5.0f
#define RADIANS_IN_A_DEGREE (3.14159265358979323846 / 180)

typedef enum transform_kind { MOVE, ROTATE, SCALE } transform_kind;
typedef enum part { PART_NONE, PART_X, PART_Y, PART_WHOLE } part;

/// A service: the entities that the tools work on, as they were when a drag began.
typedef struct rk_transforming {
    rk_viewport_model *viewport;
    rk_handles entities;
    RK_ARRAY(rk_transform) poses;
    rk_vec2 pivot;
    transform_kind kind;
    part held;
    char note[64];
} rk_transforming;

static rk_transforming *transforming_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_transforming);
}

static bool is_movable(rk_document *document, const rk_outline_node *node) {
    return (rk_outline_value(node, "rk_transform") != NULL || rk_outline_value(node, "rk_tilemap") != NULL ||
            node->child_count > 0) &&
           !rk_outline_is_under_mark(document, node->handle, RK_ENTITY_LOCKED) &&
           !rk_outline_is_under_mark(document, node->handle, RK_ENTITY_HIDDEN);
}

static bool is_carried(rk_document *document, const rk_outline_node *node) {
    do {
        node = node->parent;
    } while (node->handle != 0 && !rk_is_selected(document, node->handle));
    return node->handle != 0;
}

/// False if there are none.
static bool gather(rk_transforming *self) {
    rk_document *document = rk_editor_active_document(self->viewport->editor);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    self->entities.count = 0;
    self->poses.count = 0;
    self->note[0] = '\0';
    rk_vec2 least = {RK_INFINITY, RK_INFINITY};
    rk_vec2 most = {-RK_INFINITY, -RK_INFINITY};
    for (size_t i = 0; i < count; i++) {
        const rk_outline_node *node = rk_outline_find(document, selected[i]);
        if (is_movable(document, node) && !is_carried(document, node)) {
            const rk_transform pose = rk_outline_world_pose(node);
            rk_array_push(&self->entities, selected[i]);
            rk_array_push(&self->poses, pose);
            least = (rk_vec2){rk_min(least.x, pose.position.x), rk_min(least.y, pose.position.y)};
            most = (rk_vec2){rk_max(most.x, pose.position.x), rk_max(most.y, pose.position.y)};
        }
    }
    self->pivot = rk_vec2_scale(rk_vec2_add(least, most), 0.5f);
    return self->entities.count > 0;
}

/// One entity is scaled along its own axes.
static float heading(const rk_transforming *self, transform_kind kind) {
    return kind == SCALE && self->poses.count == 1 ? self->poses.items[0].rotation : 0;
}

static part part_at(const rk_transforming *self, transform_kind kind, const rk_viewport_pointer *pointer) {
    const rk_vec2 way =
        rk_vec2_rotate(rk_vec2_scale(rk_vec2_sub(pointer->at, self->pivot), pointer->zoom), -heading(self, kind));
    if (kind == ROTATE) {
        return fabsf(rk_vec2_length(way) - RING) <= RK_GRIP_REACH ? PART_WHOLE : PART_NONE;
    }
    const bool is_on_x = fabsf(way.y) <= RK_GRIP_REACH;
    const bool is_on_y = fabsf(way.x) <= RK_GRIP_REACH;
    // The arms start some way out, so that a small entity can still be dragged freely.
    const float along = is_on_x ? way.x : way.y;
    const bool is_on_arm = along > ARM / 4 && along <= ARM + 2 * TIP;
    return is_on_x && is_on_y ? PART_WHOLE : is_on_x && is_on_arm ? PART_X : is_on_y && is_on_arm ? PART_Y : PART_NONE;
}

static void note_pair(rk_transforming *self, rk_vec2 pair) {
    char x[RK_FLOAT_TEXT_SIZE];
    char y[RK_FLOAT_TEXT_SIZE];
    rk_format_float(pair.x, x);
    rk_format_float(pair.y, y);
    snprintf(self->note, sizeof self->note, "%.24s, %.24s", x, y);
}

static void move_all(rk_transforming *self, rk_transform *poses) {
    const rk_viewport_model *viewport = self->viewport;
    const rk_vec2 dragged = rk_vec2_sub(viewport->pointer.at, viewport->pointer.from);
    const rk_vec2 start = poses[0].position;
    rk_vec2 way = rk_viewport_is_snapping(viewport)
                      ? rk_vec2_sub(rk_viewport_snap(viewport, rk_vec2_add(start, dragged)), start)
                      : rk_viewport_snap(viewport, dragged);
    const part longer = fabsf(dragged.x) >= fabsf(dragged.y) ? PART_X : PART_Y;
    const part axis = self->held == PART_WHOLE && viewport->pointer.has_shift ? longer : self->held;
    way = (rk_vec2){axis == PART_Y ? 0 : way.x, axis == PART_X ? 0 : way.y};
    for (size_t i = 0; i < self->poses.count; i++) {
        poses[i].position = rk_vec2_add(poses[i].position, way);
    }
    note_pair(self, poses[0].position);
}

static void rotate_all(rk_transforming *self, rk_transform *poses) {
    const rk_viewport_model *viewport = self->viewport;
    const rk_vec2 from = rk_vec2_sub(viewport->pointer.from, self->pivot);
    const rk_vec2 to = rk_vec2_sub(viewport->pointer.at, self->pivot);
    const bool is_alone = self->poses.count == 1;
    const double step = (rk_viewport_is_snapping(viewport) ? viewport->settings.degrees_step : 1) * RADIANS_IN_A_DEGREE;
    const float turn = rk_atan2(rk_vec2_cross(from, to), rk_vec2_dot(from, to));
    const float angle = rk_nearest_multiple(remainderf(turn + (is_alone ? poses[0].rotation : 0), 2 * RK_PI), step);
    for (size_t i = 0; i < self->poses.count; i++) {
        poses[i].rotation = is_alone ? angle : poses[i].rotation + angle;
        poses[i].position =
            rk_vec2_add(self->pivot, rk_vec2_rotate(rk_vec2_sub(poses[i].position, self->pivot), angle));
    }
    char degrees[RK_FLOAT_TEXT_SIZE];
    rk_format_float(rk_nearest_multiple((float)(angle / RADIANS_IN_A_DEGREE), 0.01), degrees);
    snprintf(self->note, sizeof self->note, "%s\u00b0", degrees);
}

static void scale_all(rk_transforming *self, rk_transform *poses) {
    const rk_viewport_model *viewport = self->viewport;
    const rk_viewport_pointer *pointer = &viewport->pointer;
    const rk_vec2 dragged = rk_vec2_scale(rk_vec2_sub(pointer->at, pointer->from), pointer->zoom / ARM);
    const rk_vec2 along = rk_vec2_rotate(dragged, -heading(self, SCALE));
    const float growth = self->held == PART_X ? along.x : self->held == PART_Y ? along.y : dragged.x - dragged.y;
    const bool is_alone = self->poses.count == 1;
    const float own = !is_alone ? 1 : fabsf(self->held == PART_Y ? poses[0].scale.y : poses[0].scale.x);
    const float start = own > 0 ? own : 1;
    const double step = rk_viewport_is_snapping(viewport) ? viewport->settings.scale_step : 0.01;
    // A scale of 0 could never be dragged back.
    const float factor = rk_max(rk_nearest_multiple(start * (1 + growth), step), (float)step) / start;
    const rk_vec2 factors = {self->held != PART_Y || pointer->has_shift ? factor : 1,
                             self->held != PART_X || pointer->has_shift ? factor : 1};
    for (size_t i = 0; i < self->poses.count; i++) {
        poses[i].scale.x = factors.x != 1 ? rk_nearest_multiple(poses[i].scale.x * factors.x, 1e-4) : poses[i].scale.x;
        poses[i].scale.y = factors.y != 1 ? rk_nearest_multiple(poses[i].scale.y * factors.y, 1e-4) : poses[i].scale.y;
        poses[i].position = rk_vec2_add(self->pivot, rk_vec2_mul(rk_vec2_sub(poses[i].position, self->pivot), factors));
    }
    note_pair(self, is_alone ? poses[0].scale : factors);
}

static bool write_poses(const rk_transforming *self, const rk_transform *poses) {
    rk_editor *editor = self->viewport->editor;
    rk_error err = {0};
    return rk_outline_set_world_poses(rk_editor_active_document(editor), self->entities.items, poses,
                                      self->entities.count, &err) ||
           rk_editor_tell(editor, &err);
}

void rk_transform_drag(rk_editor *editor) {
    rk_transforming *self = transforming_of(editor);
    const size_t count = self->poses.count;
    if (count == 0 || !self->viewport->pointer.has_moved) {
        return;
    }
    rk_transform *poses = memcpy(RK_NEW(rk_transform, count), self->poses.items, count * sizeof *poses);
    (self->kind == MOVE ? move_all : self->kind == ROTATE ? rotate_all : scale_all)(self, poses);
    if (!write_poses(self, poses)) {
        rk_viewport_cancel(self->viewport);
    }
    free(poses);
}

void rk_transform_begin_move(rk_editor *editor) {
    rk_transforming *self = transforming_of(editor);
    gather(self);
    self->kind = MOVE;
    self->held = PART_WHOLE;
}

bool rk_transform_nudge(rk_editor *editor, rk_vec2 direction, bool by_grid) {
    rk_transforming *self = transforming_of(editor);
    if (self->viewport->gesture != RK_GESTURE_NONE || !gather(self)) {
        return false;
    }
    const rk_vec2 way = rk_vec2_scale(direction, by_grid ? self->viewport->settings.grid_step : 1);
    for (size_t i = 0; i < self->poses.count; i++) {
        self->poses.items[i].position = rk_vec2_add(self->poses.items[i].position, way);
    }
    return write_poses(self, self->poses.items);
}

static bool press(rk_editor *editor, void *kind, const rk_viewport_pointer *pointer) {
    rk_transforming *self = transforming_of(editor);
    self->kind = *(const transform_kind *)kind;
    self->held = gather(self) ? part_at(self, self->kind, pointer) : PART_NONE;
    return self->held != PART_NONE;
}

static void drag(rk_editor *editor, void *kind, const rk_viewport_pointer *pointer) {
    (void)kind;
    (void)pointer;
    rk_transform_drag(editor);
}

static void end(rk_editor *editor, void *kind, const rk_viewport_pointer *pointer) {
    (void)kind;
    if (pointer != NULL && !pointer->has_moved) {
        rk_viewport_click(rk_viewport_of(editor));
    }
}

static void draw_arm(rk_sketch *sketch, transform_kind kind, rk_vec2 pivot, float angle, rk_color color) {
    const rk_vec2 pixel = rk_vec2_scale(rk_vec2_from_angle(angle), 1 / rk_sketch_zoom(sketch));
    const rk_vec2 base = rk_vec2_add(pivot, rk_vec2_scale(pixel, ARM - TIP));
    const rk_vec2 tip = rk_vec2_add(pivot, rk_vec2_scale(pixel, ARM + (kind == MOVE ? 2 * TIP : TIP)));
    const rk_vec2 side = rk_vec2_scale(rk_vec2_perpendicular(pixel), TIP);
    const rk_vec2 tip_side = kind == MOVE ? (rk_vec2){0} : side;
    const rk_vec2 head[] = {rk_vec2_add(base, side), rk_vec2_add(tip, tip_side), rk_vec2_sub(tip, tip_side),
                            rk_vec2_sub(base, side)};
    const rk_vec2 start = rk_vec2_add(pivot, rk_vec2_scale(pixel, TIP));
    rk_sketch_line(sketch, start, base, (rk_sketch_pen){{0, 0, 0, 110}, .width = 4});
    rk_sketch_line(sketch, start, base, (rk_sketch_pen){color, .width = 2});
    rk_sketch_polygon(sketch, head, RK_COUNT(head), (rk_sketch_pen){{0, 0, 0, 110}, color});
}

static void draw_handles(rk_sketch *sketch, transform_kind kind, rk_transform at, part lit) {
    const float pixel = 1 / rk_sketch_zoom(sketch);
    const rk_color bright = {255, 235, 90, 255};
    if (kind == ROTATE) {
        const rk_sketch_pen pen = {lit == PART_WHOLE ? bright : (rk_color){90, 160, 255, 255}, .width = 2};
        const rk_vec2 spoke = rk_vec2_scale(rk_vec2_from_angle(at.rotation), RING * pixel);
        rk_sketch_circle(sketch, at.position, RING * pixel, (rk_sketch_pen){{0, 0, 0, 110}, .width = 4});
        rk_sketch_circle(sketch, at.position, RING * pixel, pen);
        rk_sketch_line(sketch, at.position, rk_vec2_add(at.position, spoke), pen);
        return;
    }
    draw_arm(sketch, kind, at.position, at.rotation, lit == PART_X ? bright : (rk_color){245, 80, 80, 255});
    draw_arm(sketch, kind, at.position, at.rotation + RK_PI / 2,
             lit == PART_Y ? bright : (rk_color){120, 215, 70, 255});
    const rk_vec2 half = {TIP * pixel, TIP * pixel};
    rk_sketch_box(sketch, rk_vec2_sub(at.position, half), rk_vec2_add(at.position, half),
                  (rk_sketch_pen){{0, 0, 0, 160}, lit == PART_WHOLE ? bright : (rk_color){255, 255, 255, 150}});
}

/// `kind_or_null` is NULL for the tool that only selects.
static void draw(rk_editor *editor, void *kind_or_null, rk_sketch *sketch, const rk_viewport_pointer *pointer) {
    const rk_transforming *dragged = transforming_of(editor);
    const rk_gesture gesture = dragged->viewport->gesture;
    rk_transforming now = {dragged->viewport};
    if (kind_or_null != NULL && gather(&now)) {
        const transform_kind kind = *(const transform_kind *)kind_or_null;
        const part hovered = pointer != NULL && gesture == RK_GESTURE_NONE ? part_at(&now, kind, pointer) : PART_NONE;
        const bool is_held = gesture == RK_GESTURE_TOOL;
        draw_handles(sketch, kind,
                     (rk_transform){is_held && kind != MOVE ? dragged->pivot : now.pivot,
                                    kind == ROTATE ? now.poses.items[0].rotation : heading(&now, kind)},
                     is_held ? dragged->held : hovered);
    }
    if ((gesture == RK_GESTURE_TOOL || gesture == RK_GESTURE_MOVE) && dragged->note[0] != '\0') {
        rk_sketch_text(sketch, dragged->viewport->pointer.at, dragged->note);
    }
    rk_array_free(&now.entities);
    rk_array_free(&now.poses);
}

static void destroy_service(void *instance) {
    rk_transforming *self = instance;
    rk_array_free(&self->entities);
    rk_array_free(&self->poses);
    free(self);
}

void rk_editor_add_transform_tools(rk_editor *editor) {
    rk_transforming *self = RK_NEW(rk_transforming, 1);
    self->viewport = rk_viewport_of(editor);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_transforming", self, .destroy = destroy_service});
    static const transform_kind kinds[] = {MOVE, ROTATE, SCALE};
    const rk_viewport_tool_desc tools[] = {
        {"select", NULL, "Select", "rk-select-symbolic", "Q", .draw = draw},
        {"move", (void *)&kinds[MOVE], "Move", "rk-move-symbolic", "W", press, drag, end, draw},
        {"rotate", (void *)&kinds[ROTATE], "Rotate", "rk-rotate-symbolic", "E", press, drag, end, draw},
        {"scale", (void *)&kinds[SCALE], "Scale", "rk-scale-symbolic", "R", press, drag, end, draw},
    };
    for (size_t i = 0; i < RK_COUNT(tools); i++) {
        rk_editor_add_viewport_tool(editor, &tools[i]);
    }
}
