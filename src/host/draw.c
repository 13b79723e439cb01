#include "host/draw.h"

#include "runtime/game.h"
#include "runtime/scene_instance.h"

static void add_shape(rk_draw *draw, rk_shape shape) {
    if (draw->is_published) {
        draw->is_published = false;
        draw->shapes.count = 0;
    }
    if (draw->shapes.count < RK_MAX_SHAPES) {
        rk_array_push(&draw->shapes, shape);
    }
}

void rk_draw_line(rk_draw *draw, rk_vec2 from, rk_vec2 to, rk_pen pen) {
    add_shape(draw, (rk_shape){RK_SHAPE_LINE_, from, to, pen});
}

void rk_draw_box(rk_draw *draw, rk_vec2 center, rk_vec2 size, rk_pen pen) {
    add_shape(draw, (rk_shape){RK_SHAPE_BOX_, center, size, pen});
}

void rk_draw_circle(rk_draw *draw, rk_vec2 center, float radius, rk_pen pen) {
    add_shape(draw, (rk_shape){RK_SHAPE_CIRCLE_, center, {radius, radius}, pen});
}

rk_vec2 rk_draw_screen_size(const rk_draw *draw) {
    const rk_point size = rk_screen_framing(draw->screen).size;
    return (rk_vec2){(float)size.x, (float)size.y};
}

rk_transform rk_draw_pose(rk_draw *draw, rk_entity entity) {
    const rk_frame *frame = draw->frame;
    rk_shared_stage_check_capture(draw->stage, rk_sim_now(frame->scene->sim));
    return rk_stage_pose(draw->stage->stage, frame->world, entity, frame->blend);
}

static void *create_draw(rk_services *services, void *user, rk_error *err) {
    (void)user;
    rk_draw *draw = RK_NEW(rk_draw, 1);
    draw->frame = &RK_SERVICE(services, rk_game, err)->frame;
    draw->screen = RK_SERVICE(services, rk_screen, err);
    draw->stage = RK_SERVICE(services, rk_shared_stage, err);
    return draw;
}

static void destroy_draw(void *instance, void *user) {
    (void)user;
    rk_draw *draw = instance;
    rk_array_free(&draw->shapes);
    free(draw);
}

static void end_drawing(void *user, const rk_frame *frame) {
    (void)user;
    rk_draw *draw = RK_SERVICE(frame->services, rk_draw, NULL);
    if (draw->is_published) {
        draw->shapes.count = 0;
    }
    draw->is_published = true;
}

void rk_builder_add_draw(rk_builder *builder) {
    rk_builder_add_service(builder, &(rk_service_desc){"rk_draw", RK_LIFETIME_SCENE, create_draw, destroy_draw});
    rk_builder_add_hook(
        builder, &(rk_hook_desc){.name = "rk_shapes", .phase = RK_PHASE_PUBLISH, .order = -1, .run = end_drawing});
}
