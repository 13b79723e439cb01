#pragma once
#include <retick/color.h>
#include <retick/tick.h>
#include <retick/transform.h>

// Plain shapes: from frames through the service `rk_draw`, and, for debugging, from ticks.

/// One for each scene. What a frame draws with it shows in that frame alone. Use it on the game thread.
typedef struct rk_draw rk_draw;

/// The most shapes that show at once, from frames and from ticks each. Any more are left out.
#define RK_MAX_SHAPES 65536

/// How a shape is drawn.
typedef struct rk_pen {
    rk_color color;
    int32_t layer; ///< As a sprite's. Shapes come after the unsorted sprites of their layer, in the order drawn.
    /// Of a line, or of an outline, which lies inside its shape. Neither is ever thinner than a pixel of the screen.
    /// With 0, a box or a circle is filled.
    float width;
    /// Positions and sizes are in screen units (see <retick/camera.h>), and the shape is in front of the whole world.
    bool on_screen;
} rk_pen;

RK_API void rk_draw_line(rk_draw *draw, rk_vec2 from, rk_vec2 to, rk_pen pen);
/// `size` is the whole size about `center`.
RK_API void rk_draw_box(rk_draw *draw, rk_vec2 center, rk_vec2 size, rk_pen pen);
/// A box by its top-left corner, as suits a bar that fills.
RK_INLINE void rk_draw_box_from(rk_draw *draw, rk_vec2 corner, rk_vec2 size, rk_pen pen) {
    rk_draw_box(draw, rk_vec2_add(corner, rk_vec2_scale(size, 0.5f)), size, pen);
}
RK_API void rk_draw_circle(rk_draw *draw, rk_vec2 center, float radius, rk_pen pen);

/// In screen units.
RK_API rk_vec2 rk_draw_screen_size(const rk_draw *draw);
/// Where an entity is drawn in this frame, between its last two ticks. The origin if it has no `rk_transform`.
RK_API rk_transform rk_draw_pose(rk_draw *draw, rk_entity entity);

typedef enum rk_shape_kind_ { RK_SHAPE_LINE_, RK_SHAPE_BOX_, RK_SHAPE_CIRCLE_ } rk_shape_kind_;

RK_API RK_TICK_SAFE void rk_outbox_debug_(rk_outbox *outbox, uint32_t span, rk_shape_kind_ kind, rk_vec2 a, rk_vec2 b,
                                          rk_color color);

RK_INLINE void rk_debug_shape_(const rk_tick *tick, rk_shape_kind_ kind, rk_vec2 a, rk_vec2 b, rk_color color) {
    if (tick->engine.draws_debug && rk_commands_are_live_(tick->engine.commands)) {
        rk_outbox_debug_(tick->engine.commands->outbox, tick->span, kind, a, b, color);
    }
}

// From a system or a hook: a thin outline in front of the world, shown until the caller is next due. It is no part of
// the simulation, and the option `debug.draw` switches it off.

RK_INLINE void rk_debug_line(const rk_tick *tick, rk_vec2 from, rk_vec2 to, rk_color color) {
    rk_debug_shape_(tick, RK_SHAPE_LINE_, from, to, color);
}

RK_INLINE void rk_debug_box(const rk_tick *tick, rk_vec2 center, rk_vec2 size, rk_color color) {
    rk_debug_shape_(tick, RK_SHAPE_BOX_, center, size, color);
}

RK_INLINE void rk_debug_circle(const rk_tick *tick, rk_vec2 center, float radius, rk_color color) {
    rk_debug_shape_(tick, RK_SHAPE_CIRCLE_, center, (rk_vec2){radius, radius}, color);
}
