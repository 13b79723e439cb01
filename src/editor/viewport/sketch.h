#pragma once
#include "base/array.h"
#include "base/memory.h"
#include "render/view.h"
#include <retick/editor/viewport.h>

// A sketch is a list of strokes in the panel's own pixels, for a view to paint in order.

#define RK_ICON_REACH 11.0f
#define RK_GRIP_REACH 7.0f

typedef enum rk_stroke_kind {
    RK_STROKE_BAR, ///< An upright rectangle between two points, in the pen's `fill`.
    RK_STROKE_LINE,
    RK_STROKE_POLYGON,
    RK_STROKE_CIRCLE,
    RK_STROKE_TEXT,
    RK_STROKE_ICON, ///< In the pen's `line`.
} rk_stroke_kind;

typedef struct rk_stroke {
    rk_stroke_kind kind;
    rk_sketch_pen pen;
    const rk_vec2 *points;
    size_t count;
    float radius;
    const char *text; ///< Or an icon's name.
} rk_stroke;

typedef struct rk_grip {
    const rk_gizmo_provider_desc *gizmo;
    rk_handle entity;
    uint32_t number;
    rk_vec2 at; ///< In the world.
} rk_grip;

struct rk_sketch {
    rk_viewport camera;
    RK_ARRAY(rk_stroke) strokes;
    RK_ARRAY(rk_grip) grips;
    rk_grip
        owner; ///< Of the grips that are being added, with its entity's position. With no `gizmo` they are left out.
    rk_arena arena;
};

rk_vec2 rk_panel_point(const rk_viewport *camera, rk_vec2 in_world);
rk_vec2 rk_world_point(const rk_viewport *camera, rk_vec2 in_panel);

void rk_sketch_begin(rk_sketch *sketch, rk_viewport camera);
void rk_sketch_free(rk_sketch *sketch);
/// Copies a stroke whose points are in the panel's pixels. One that would not show is left out.
void rk_sketch_add(rk_sketch *sketch, rk_stroke stroke);
/// An upright one, whose corners may be any two that are opposite.
void rk_sketch_box(rk_sketch *sketch, rk_vec2 from, rk_vec2 to, rk_sketch_pen pen);
/// The nearest in reach of a point of the world, or NULL.
const rk_grip *rk_sketch_grip_at(const rk_sketch *sketch, rk_vec2 at);
