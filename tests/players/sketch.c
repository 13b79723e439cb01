#include "sketch.h"

RK_ON(tick)
static void run(const Runner *self, rk_transform *transform) {
    (void)self;
    transform->position.x += 10;
}

RK_ON(draw)
static void show(const Runner *self, rk_entity entity, rk_draw *draw) {
    (void)self;
    rk_draw_box(draw, rk_draw_pose(draw, entity).position, (rk_vec2){2, 2}, (rk_pen){{255, 0, 0, 255}});
}

RK_SYSTEM(with = Slow, every = 20)
static void ring(const rk_tick *tick) {
    const uint32_t radius = (uint32_t)tick->number / 10 + 2 + 10 * rk_button_held(tick, 0, ACTION_FIRE);
    rk_debug_circle(tick, (rk_vec2){0, 0}, (float)radius, (rk_color){0, 255, 0, 255});
}

RK_ON(tick)
static void rule(const Quick *self, const rk_tick *tick) {
    const float x = (float)tick->number + 0.5f;
    for (uint32_t i = 0; i < self->lines; i++) {
        rk_debug_line(tick, (rk_vec2){x, -5}, (rk_vec2){x, 5}, (rk_color){0, 0, 255, 255});
    }
}
