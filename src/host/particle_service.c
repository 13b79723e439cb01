#include "host/particle_service.h"

#include "host/draw.h"
#include "modules/particles/particles.h"
#include "rk_burst_module.h"
#include "rk_particle_module.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"

static void *create_particles(rk_services *services, void *user, rk_error *err) {
    (void)user;
    const rk_game *game = RK_SERVICE(services, rk_game, err);
    const rk_screen *screen = RK_SERVICE(services, rk_screen, err);
    rk_scene *scene = RK_SERVICE(services, rk_scene, err);
    rk_painters *painters = RK_SERVICE(services, rk_painters, err);
    // A run without a picture has no use for them.
    const uint32_t budget = screen->loads_images ? (uint32_t)rk_options_integer(game->options, "particles.budget") : 0;
    const float density = (float)rk_options_number(game->options, "particles.density");
    rk_particles *particles = rk_particles_create(&(rk_particles_desc){game->assets, &scene->report, budget, density});
    rk_array_push(painters, (rk_painter){.paint_world = rk_particles_paint, .user = particles});
    return particles;
}

static void destroy_particles(void *instance, void *user) {
    (void)user;
    rk_particles_destroy(instance);
}

static rk_transform pose_of(void *user, rk_entity entity) {
    return rk_draw_pose(user, entity);
}

static void advance(void *user, const rk_frame *frame) {
    (void)user;
    rk_draw *draw = RK_SERVICE(frame->services, rk_draw, NULL);
    const rk_particles_step step = {frame->world, frame->dt, rk_stage_tiles(draw->stage->stage),
                                    pose_of,      draw,      .is_still = frame->mode == RK_MODE_EDIT};
    rk_particles_advance(RK_SERVICE(frame->services, rk_particles, NULL), &step);
}

void rk_builder_add_particles(rk_builder *builder) {
    static const rk_option_desc options[] = {
        {"particles.budget", RK_OPTION_INTEGER, {.integer = 200000}, 0, 1 << 22, "The most particles that are alive."},
        {"particles.density", RK_OPTION_NUMBER, {.number = 1}, 0, 10, "Multiplies how many particles come."},
    };
    for (size_t i = 0; i < RK_COUNT(options); i++) {
        rk_builder_add_option(builder, &options[i]);
    }
    rk_builder_add_module(builder, &rk_particle_module);
    rk_builder_add_module(builder, &rk_burst_module);
    rk_builder_add_service(builder,
                           &(rk_service_desc){"rk_particles", RK_LIFETIME_SCENE, create_particles, destroy_particles});
    // Before the picture is built, and after everything that moves a local entity.
    rk_builder_add_hook(
        builder, &(rk_hook_desc){.name = "rk_particles", .phase = RK_PHASE_PUBLISH, .order = -2, .run = advance});
}
