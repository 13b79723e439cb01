#include "editor/particles/preview.h"

#include "render/canvas.h"
#include "rk_core_module.h"
#include "rk_particle_module.h"
#include <math.h>

#define PAUSE_BEFORE_AGAIN 0.4f
#define CIRCLE_RADIUS 40.0f
#define CIRCLE_TURN_RATE 4.0f
#define FLOOR_TOP 48.0f
#define FLOOR_SIDE 8192.0f
/// Smaller specks would not show.
#define LEAST_FITTED_ZOOM 0.6
enum { BUDGET = 200000, MOST_FITTED_ZOOM = 4, TRIAL_STEPS = 40, TRIAL_SIDE = 4096, MARGIN = 8 };

static const rk_color dark = {26, 27, 32, 255};
static const rk_color light = {176, 186, 200, 255};

static rk_transform pose_of(void *user, rk_entity entity) {
    (void)entity;
    const rk_particle_preview *preview = user;
    return (rk_transform){preview->position, .scale = {1, 1}};
}

static void start(rk_particle_preview *preview) {
    if (preview->world == NULL) {
        const rk_module *const modules[] = {&rk_core_module, &rk_particle_module, NULL};
        const rk_value values[] = {RK_VALUE(rk_transform), RK_VALUE(rk_emitter, .preset = 0)};
        preview->world = rk_world_create(&(rk_world_desc){modules}, NULL);
        rk_world_spawn(preview->world, values, RK_COUNT(values), NULL);
        preview->images = (rk_sprite_images){preview->assets, &preview->quiet};
    }
    preview->particles = rk_particles_create(&(rk_particles_desc){preview->assets, &preview->quiet, BUDGET, 1});
    rk_particles_stand_in(preview->particles, (rk_particle_style_ref){0}, preview->style);
    preview->seconds = 0;
    preview->idle_seconds = 0;
}

void rk_particle_preview_set_style(rk_particle_preview *preview, const rk_particle_style *style) {
    preview->style = style;
    if (preview->particles != NULL) {
        rk_particles_stand_in(preview->particles, (rk_particle_style_ref){0}, style);
    }
}

void rk_particle_preview_restart(rk_particle_preview *preview, bool is_framed) {
    if (preview->particles != NULL) {
        rk_particles_destroy(preview->particles);
    }
    preview->particles = NULL;
    if (is_framed) {
        preview->reach = (rk_area){0};
        preview->zoom = 1;
    }
}

static bool has_floor(const rk_particle_preview *preview) {
    return preview->style->on_tiles != RK_ON_TILES_PASS;
}

static void step(rk_particle_preview *preview, float seconds) {
    static const uint32_t solid = 1;
    const rk_tiles floor = {&solid, 1, 1, {-FLOOR_SIDE / 2, FLOOR_TOP}, {FLOOR_SIDE, FLOOR_SIDE}};
    if (preview->particles == NULL) {
        start(preview);
    }
    preview->seconds += seconds;
    if (!preview->is_held) {
        const float radius = preview->style->rate_by_distance > 0 ? CIRCLE_RADIUS : 0;
        preview->position = rk_vec2_scale(rk_vec2_from_angle(preview->seconds * CIRCLE_TURN_RATE), radius);
    }
    rk_particles_advance(preview->particles, &(rk_particles_step){preview->world, seconds, &floor, pose_of, preview});
}

static void paint(rk_particle_preview *preview, rk_viewport camera, bool shows_floor) {
    rk_render_frame *frame = &preview->frame;
    rk_render_frame_begin(frame, camera, preview->is_light ? light : dark, 0);
    if (shows_floor) {
        const rk_quad floor = {{-FLOOR_SIDE / 2, FLOOR_TOP}, {FLOOR_SIDE, 0}, {0, FLOOR_SIDE}, 0, 0, 1, 1,
                               {128, 128, 140, 50}};
        rk_render_frame_add_sprite(frame, NULL, &floor, (rk_depth){0});
    }
    if (preview->particles != NULL) {
        rk_particles_paint(preview->particles, &(rk_painting){frame, preview->world, .images = &preview->images});
    }
    rk_render_frame_end(frame);
}

static float life_of(const rk_particle_style *style) {
    return style->life.max > 0.1f ? rk_min(style->life.max, 4) : 0.1f;
}

/// Runs it for a life, and notes where the particles go.
static void measure(rk_particle_preview *preview) {
    const double radius = MARGIN + (preview->style->rate_by_distance > 0 ? CIRCLE_RADIUS : 0);
    rk_area reach = {{-radius, -radius}, {radius, radius}};
    rk_particle_preview_restart(preview, true);
    for (uint32_t i = 0; i < TRIAL_STEPS; i++) {
        step(preview, life_of(preview->style) / TRIAL_STEPS);
        paint(preview, (rk_viewport){.zoom = 1, .width = TRIAL_SIDE, .height = TRIAL_SIDE}, false);
        for (size_t j = 0; j < preview->frame.sprites.count; j++) {
            reach = rk_area_union(reach, rk_quad_bounds(&preview->frame.sprites.items[j]));
        }
    }
    rk_particle_preview_restart(preview, false);
    preview->reach = reach;
}

uint32_t rk_particle_preview_count(const rk_particle_preview *preview) {
    return preview->particles != NULL ? rk_particles_count(preview->particles) : 0;
}

void rk_particle_preview_advance(rk_particle_preview *preview, float seconds) {
    if (rk_area_is_empty(preview->reach)) {
        measure(preview);
    }
    const rk_particle_style *style = preview->style;
    const bool comes_once = style->burst > 0 && style->burst_every == 0 && style->rate == 0;
    preview->idle_seconds = rk_particle_preview_count(preview) == 0 ? preview->idle_seconds + seconds : 0;
    if (comes_once && preview->idle_seconds > PAUSE_BEFORE_AGAIN) {
        rk_particle_preview_restart(preview, false);
    }
    step(preview, seconds);
}

void rk_particle_preview_warm_up(rk_particle_preview *preview) {
    const float seconds = life_of(preview->style) * (preview->style->burst > 0 ? 0.3f : 1.5f);
    for (uint32_t i = 0; i < 2 * TRIAL_STEPS; i++) {
        rk_particle_preview_advance(preview, seconds / (2 * TRIAL_STEPS));
    }
}

rk_viewport rk_particle_preview_camera(const rk_particle_preview *preview, uint32_t width, uint32_t height) {
    const rk_area reach = preview->reach;
    const double fitted = fmin(width / (reach.max.x - reach.min.x), height / (reach.max.y - reach.min.y));
    rk_viewport camera = {rk_area_center(reach), 1, width, height};
    rk_viewport_set_zoom(&camera, fmin(fmax(fitted, LEAST_FITTED_ZOOM), MOST_FITTED_ZOOM) * preview->zoom);
    return camera;
}

const rk_render_frame *rk_particle_preview_draw(rk_particle_preview *preview, uint32_t width, uint32_t height) {
    paint(preview, rk_particle_preview_camera(preview, width, height), has_floor(preview));
    return &preview->frame;
}

void rk_particle_preview_free(rk_particle_preview *preview) {
    rk_particle_preview_restart(preview, false);
    rk_render_frame_free(&preview->frame);
    preview->frame = (rk_render_frame){0};
    if (preview->world != NULL) {
        rk_sprite_images_free(&preview->images);
        rk_world_destroy(preview->world);
    }
    preview->world = NULL;
}

rk_image rk_particle_preset_picture(rk_particle_preset preset, uint32_t side) {
    rk_particle_preview preview = {.style = rk_particle_preset_style(preset)};
    rk_particle_preview_warm_up(&preview);
    paint(&preview, rk_particle_preview_camera(&preview, side, side), false);
    const rk_image image = rk_render_frame_to_image(&preview.frame);
    rk_particle_preview_free(&preview);
    return image;
}
