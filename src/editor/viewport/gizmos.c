// The gizmos of colliders, lights and cameras.
#include "editor/viewport/viewport.h"

#include "editor/core/extensions.h"
#include "editor/documents/json_tree.h"
#include "editor/project/edit_game.h"
#include "host/view_services.h"
#include <math.h>
#include <retick/camera.h>
#include <retick/lighting.h>
#include <retick/physics.h>
#include <stdio.h>

#define COLLIDER ((rk_color){80, 225, 200, 255})
#define LIGHT ((rk_color){255, 220, 110, 255})
#define CAMERA ((rk_color){215, 140, 255, 255})

/// Those before them are the sides and corners of a box, and those after them the points of a shape.
enum { GRIP_RADIUS = 8, GRIP_CONE, GRIP_BOUNDS_MIN, GRIP_BOUNDS_MAX, GRIP_FIRST_POINT };
/// With an edge's first point added, the middle of that edge.
enum { GRIP_FIRST_EDGE = 1 << 16 };
enum { ARC_POINTS = 9 };

static const rk_vec2 sides[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};

void rk_editor_add_gizmo_provider(rk_editor *editor, const rk_gizmo_provider_desc *desc) {
    RK_EXTEND(editor, rk_gizmo_provider_desc, desc);
}

/// NULL if it has none. It lasts until the next edit.
static const void *component_of(const rk_gizmo_subject *subject, const char *name) {
    const rk_value *value = rk_outline_value(rk_outline_find(subject->document, subject->entity), name);
    return value != NULL ? value->data : NULL;
}

static void set(rk_editor *editor, const rk_gizmo_subject *subject, const char *path, json_t *value) {
    rk_error err = {0};
    json_t *before = rk_property_get(subject->document, subject->entity, path);
    if (!rk_json_is_same(before, value) &&
        !rk_property_set(subject->document, &subject->entity, 1, path, json_incref(value), &err)) {
        rk_viewport_cancel(rk_viewport_of(editor));
        rk_editor_tell(editor, &err);
    }
    json_decref(before);
    json_decref(value);
}

static json_t *json_of_point(rk_vec2 point) {
    return json_pack("[oo]", rk_json_of_float(point.x), rk_json_of_float(point.y));
}

static rk_vec2 to_world(rk_transform pose, rk_vec2 local) {
    return rk_vec2_add(pose.position, rk_vec2_rotate(rk_vec2_mul(local, pose.scale), pose.rotation));
}

/// The pointer, in the entity's own pixels.
static rk_vec2 local_pointer(rk_editor *editor, rk_transform pose, const rk_viewport_pointer *pointer) {
    const rk_vec2 local = rk_pose_under(pose, (rk_transform){pointer->at}).position;
    return rk_viewport_snap(rk_viewport_of(editor), local);
}

static float radius_to(rk_editor *editor, rk_vec2 center, float scale, const rk_viewport_pointer *pointer) {
    const rk_vec2 length = {rk_vec2_distance(center, pointer->at) / (scale > 0 ? scale : 1), 0};
    return rk_max(rk_viewport_snap(rk_viewport_of(editor), length).x, 1.0f);
}

static float radius_scale(rk_transform pose) {
    return rk_max(fabsf(pose.scale.x), fabsf(pose.scale.y));
}

/// The points of its polygon or chain. `component` is NULL if it has neither.
typedef struct shape {
    const char *component;
    const rk_vec2 *points;
    uint32_t count;
    bool is_loop;
} shape;

static shape shape_of(const rk_gizmo_subject *subject) {
    const rk_polygon *polygon = component_of(subject, "rk_polygon");
    const rk_chain *chain = component_of(subject, "rk_chain");
    return polygon != NULL ? (shape){"rk_polygon", polygon->points.items, polygon->points.count, true}
           : chain != NULL ? (shape){"rk_chain", chain->points.items, chain->points.count, chain->is_loop}
                           : (shape){0};
}

static void draw_points(rk_sketch *sketch, rk_transform pose, shape outline) {
    for (uint32_t i = 0; i + !outline.is_loop < outline.count; i++) {
        const rk_vec2 from = to_world(pose, outline.points[i]);
        const rk_vec2 to = to_world(pose, outline.points[(i + 1) % outline.count]);
        rk_sketch_line(sketch, from, to, (rk_sketch_pen){COLLIDER});
        if (rk_vec2_distance(from, to) * rk_sketch_zoom(sketch) >= 4 * RK_GRIP_REACH) {
            rk_sketch_grip(sketch, GRIP_FIRST_EDGE + i, rk_vec2_lerp(from, to, 0.5f), (rk_color){40, 110, 100, 255});
        }
    }
    for (uint32_t i = 0; i < outline.count; i++) {
        rk_sketch_grip(sketch, GRIP_FIRST_POINT + i, to_world(pose, outline.points[i]), COLLIDER);
    }
}

static void draw_box(rk_sketch *sketch, rk_transform pose, const rk_collider *collider, rk_sketch_pen pen) {
    const rk_vec2 half = rk_vec2_scale(collider->box, 0.5f);
    const float radius = rk_min(collider->radius, rk_min(half.x, half.y));
    rk_vec2 points[4 * ARC_POINTS];
    for (size_t i = 0; i < RK_COUNT(points); i++) {
        const size_t corner = i / ARC_POINTS;
        const float angle = ((float)corner + (float)(i % ARC_POINTS) / (ARC_POINTS - 1)) * RK_PI / 2;
        const rk_vec2 hub = rk_vec2_mul(sides[corner], (rk_vec2){half.x - radius, half.y - radius});
        points[i] = to_world(pose, rk_vec2_add(hub, rk_vec2_scale(rk_vec2_from_angle(angle), radius)));
    }
    rk_sketch_polygon(sketch, points, RK_COUNT(points), pen);
    for (uint32_t i = 0; i < RK_COUNT(sides); i++) {
        rk_sketch_grip(sketch, i, to_world(pose, rk_vec2_mul(sides[i], half)), COLLIDER);
    }
}

static void draw_radius(rk_sketch *sketch, rk_vec2 center, float radius, float angle, rk_sketch_pen pen) {
    rk_sketch_circle(sketch, center, radius, pen);
    rk_sketch_grip(sketch, GRIP_RADIUS, rk_vec2_add(center, rk_vec2_scale(rk_vec2_from_angle(angle), radius)),
                   pen.line);
}

static void draw_collider(rk_editor *editor, void *user, const rk_gizmo_subject *subject, rk_sketch *sketch) {
    (void)editor;
    (void)user;
    const rk_collider *collider = component_of(subject, "rk_collider");
    const rk_sketch_pen pen = {COLLIDER, {80, 225, 200, 40}};
    const shape outline = shape_of(subject);
    rk_transform pose = subject->pose;
    pose.position = to_world(pose, collider->offset);
    if (outline.component != NULL) {
        draw_points(sketch, pose, outline);
    } else if (collider->box.x > 0 || collider->box.y > 0) {
        draw_box(sketch, pose, collider, pen);
    } else {
        draw_radius(sketch, pose.position, collider->radius * radius_scale(pose), -RK_PI / 4, pen);
    }
}

/// The opposite side stays where it is.
static void move_side(float *size, float *offset, float side, float to) {
    if (side != 0) {
        const float opposite = *offset - side * *size / 2;
        *size = rk_max(side * (to - opposite), 1.0f);
        *offset = opposite + side * *size / 2;
    }
}

/// The rest of the drag moves the new point.
static void split_edge(rk_editor *editor, const rk_gizmo_subject *subject, const char *component, uint32_t edge,
                       rk_vec2 at) {
    char path[32];
    snprintf(path, sizeof path, "%s.points", component);
    json_t *points = rk_property_get(subject->document, subject->entity, path);
    json_t *more = json_copy(points);
    json_decref(points);
    json_array_insert_new(more, edge + 1, json_of_point(at));
    rk_viewport_of(editor)->grip.number = GRIP_FIRST_POINT + edge + 1;
    set(editor, subject, path, more);
}

static void drag_collider(rk_editor *editor, void *user, const rk_gizmo_subject *subject, uint32_t grip,
                          const rk_viewport_pointer *pointer) {
    (void)user;
    rk_collider collider = *(const rk_collider *)component_of(subject, "rk_collider");
    const rk_vec2 local = local_pointer(editor, subject->pose, pointer);
    const shape outline = shape_of(subject);
    if (grip >= GRIP_FIRST_EDGE && outline.component != NULL) {
        split_edge(editor, subject, outline.component, grip - GRIP_FIRST_EDGE, rk_vec2_sub(local, collider.offset));
    } else if (grip >= GRIP_FIRST_POINT && outline.component != NULL) {
        char path[48];
        snprintf(path, sizeof path, "%s.points[%u]", outline.component, grip - GRIP_FIRST_POINT);
        set(editor, subject, path, json_of_point(rk_vec2_sub(local, collider.offset)));
    } else if (grip == GRIP_RADIUS) {
        const rk_vec2 center = to_world(subject->pose, collider.offset);
        set(editor, subject, "rk_collider.radius",
            rk_json_of_float(radius_to(editor, center, radius_scale(subject->pose), pointer)));
    } else if (grip < RK_COUNT(sides)) {
        move_side(&collider.box.x, &collider.offset.x, sides[grip].x, local.x);
        move_side(&collider.box.y, &collider.offset.y, sides[grip].y, local.y);
        set(editor, subject, "rk_collider.box", json_of_point(collider.box));
        set(editor, subject, "rk_collider.offset", json_of_point(collider.offset));
    }
}

static rk_vec2 light_center(const rk_gizmo_subject *subject, const rk_light *light) {
    return rk_vec2_add(subject->pose.position, rk_vec2_rotate(light->offset, subject->pose.rotation));
}

static void draw_light(rk_editor *editor, void *user, const rk_gizmo_subject *subject, rk_sketch *sketch) {
    (void)editor;
    (void)user;
    const rk_light *light = component_of(subject, "rk_light");
    const rk_vec2 center = light_center(subject, light);
    const float rotation = subject->pose.rotation;
    draw_radius(sketch, center, light->radius, rotation, (rk_sketch_pen){LIGHT});
    if (light->preset != RK_LIGHT_CUSTOM || light->kind == RK_LIGHT_POINT) {
        return;
    }
    const float cone = light->kind == RK_LIGHT_SPOT ? light->cone : 0;
    const rk_vec2 left = rk_vec2_add(center, rk_vec2_scale(rk_vec2_from_angle(rotation - cone), light->radius));
    const rk_vec2 right = rk_vec2_add(center, rk_vec2_scale(rk_vec2_from_angle(rotation + cone), light->radius));
    rk_sketch_line(sketch, center, left, (rk_sketch_pen){LIGHT});
    rk_sketch_line(sketch, center, right, (rk_sketch_pen){LIGHT});
    if (light->kind == RK_LIGHT_SPOT) {
        rk_sketch_grip(sketch, GRIP_CONE, left, LIGHT);
        rk_sketch_grip(sketch, GRIP_CONE, right, LIGHT);
    }
}

static void drag_light(rk_editor *editor, void *user, const rk_gizmo_subject *subject, uint32_t grip,
                       const rk_viewport_pointer *pointer) {
    (void)user;
    const rk_vec2 center = light_center(subject, component_of(subject, "rk_light"));
    if (grip == GRIP_RADIUS) {
        set(editor, subject, "rk_light.radius", rk_json_of_float(radius_to(editor, center, 1, pointer)));
        return;
    }
    const float angle = rk_vec2_angle(rk_vec2_rotate(rk_vec2_sub(pointer->at, center), -subject->pose.rotation));
    set(editor, subject, "rk_light.cone", rk_json_of_float(rk_nearest_multiple(fabsf(angle), 0.01)));
}

/// In screen units.
static rk_vec2 half_of_game_view(const rk_editor *editor) {
    const rk_options *options = rk_editor_game_options(editor);
    const rk_framing_desc framing = rk_framing_from_options(options);
    const rk_point size = rk_framing_of(framing, (uint32_t)rk_options_integer(options, "window.width"),
                                        (uint32_t)rk_options_integer(options, "window.height"))
                              .size;
    return (rk_vec2){(float)size.x / 2, (float)size.y / 2};
}

static rk_vec2 camera_center(const rk_gizmo_subject *subject, const rk_camera *camera) {
    json_t *follow = rk_property_get(subject->document, subject->entity, "rk_camera.follow");
    const rk_outline_node *followed =
        json_is_integer(follow) ? rk_outline_find(subject->document, (rk_handle)json_integer_value(follow)) : NULL;
    json_decref(follow);
    return rk_vec2_add(followed != NULL ? rk_outline_world_pose(followed).position : subject->pose.position,
                       camera->offset);
}

static void draw_camera(rk_editor *editor, void *user, const rk_gizmo_subject *subject, rk_sketch *sketch) {
    (void)user;
    const rk_camera *camera = component_of(subject, "rk_camera");
    const rk_vec2 center = camera_center(subject, camera);
    const rk_vec2 half = rk_vec2_scale(half_of_game_view(editor), 1 / camera->zoom);
    const rk_vec2 slack = rk_vec2_scale(camera->dead_zone, 0.5f);
    const rk_sketch_pen faint = {{215, 140, 255, 140}};
    rk_sketch_box(sketch, rk_vec2_sub(center, half), rk_vec2_add(center, half), (rk_sketch_pen){CAMERA, .width = 2});
    rk_sketch_box(sketch, rk_vec2_sub(center, slack), rk_vec2_add(center, slack), faint);
    for (uint32_t corner = 0; corner < 4; corner++) {
        rk_sketch_grip(sketch, corner, rk_vec2_add(center, rk_vec2_mul(half, sides[corner])), CAMERA);
    }
    if (camera->bounds_min.x < camera->bounds_max.x && camera->bounds_min.y < camera->bounds_max.y) {
        rk_sketch_box(sketch, camera->bounds_min, camera->bounds_max, faint);
        rk_sketch_grip(sketch, GRIP_BOUNDS_MIN, camera->bounds_min, CAMERA);
        rk_sketch_grip(sketch, GRIP_BOUNDS_MAX, camera->bounds_max, CAMERA);
    }
}

static void drag_camera(rk_editor *editor, void *user, const rk_gizmo_subject *subject, uint32_t grip,
                        const rk_viewport_pointer *pointer) {
    (void)user;
    if (grip == GRIP_BOUNDS_MIN || grip == GRIP_BOUNDS_MAX) {
        set(editor, subject, grip == GRIP_BOUNDS_MIN ? "rk_camera.bounds_min" : "rk_camera.bounds_max",
            json_of_point(pointer->snapped));
        return;
    }
    const rk_viewport_model *viewport = rk_viewport_of(editor);
    const double step = rk_viewport_is_snapping(viewport) ? viewport->settings.scale_step : 0.01;
    const float reach = rk_vec2_distance(camera_center(subject, component_of(subject, "rk_camera")), pointer->at);
    const float zoom = rk_nearest_multiple(rk_vec2_length(half_of_game_view(editor)) / rk_max(reach, 1.0f), step);
    set(editor, subject, "rk_camera.zoom", rk_json_of_float((float)fmin(fmax(zoom, RK_MIN_ZOOM), RK_MAX_ZOOM)));
}

void rk_editor_add_gizmos(rk_editor *editor) {
    static const rk_gizmo_provider_desc gizmos[] = {
        {"collider", NULL, "rk_collider", draw_collider, drag_collider},
        {"light", NULL, "rk_light", draw_light, drag_light},
        {"camera", NULL, "rk_camera", draw_camera, drag_camera},
    };
    for (size_t i = 0; i < RK_COUNT(gizmos); i++) {
        rk_editor_add_gizmo_provider(editor, &gizmos[i]);
    }
}
