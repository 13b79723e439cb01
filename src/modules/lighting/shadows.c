// A shadow is a trapezoid, and a frame has only parallelograms. Two of them cover it, and overlap does black no harm.
#include "modules/lighting/parts.h"

/// The angle of a shadow's soft edge at a softness of 1.
#define WIDEST_FRINGE 0.4f
/// How far quads that meet reach into each other, so that rounding leaves no pixel between them.
#define OVERLAP 0.125f

static const rk_color black = {0, 0, 0, 255};

static void black_out(rk_render_frame *frame, rk_vec2 corner, rk_vec2 across, rk_vec2 down) {
    rk_render_frame_add_sprite(frame, NULL, &(rk_quad){corner, across, down, 0, 0, 1, 1, black}, (rk_depth){1});
}

/// Fades from black along `ray` to nothing at `angle` from it.
static void add_fringe(rk_lighting *lighting, rk_render_frame *frame, rk_vec2 corner, rk_vec2 ray, rk_vec2 turn) {
    const rk_texture *texture = rk_fringe_texture(lighting);
    const rk_vec2 side = {ray.x * turn.x - ray.y * turn.y, ray.x * turn.y + ray.y * turn.x};
    const rk_quad quad = {corner, ray, side, 0, 0, (uint16_t)texture->width, (uint16_t)texture->height, RK_WHITE};
    rk_render_frame_add_sprite(frame, texture, &quad, (rk_depth){2, .finish.is_smooth = true});
}

static bool are_joined(const rk_lighting *lighting, size_t first, size_t second) {
    const rk_occluder *all = lighting->occluders.items;
    return first < lighting->occluders.count && second < lighting->occluders.count &&
           all[first].to.x == all[second].from.x && all[first].to.y == all[second].from.y;
}

static void add_spreading_shadow(const rk_placed_light *light, rk_occluder side, rk_vec2 first_ray, rk_vec2 last_ray,
                                 rk_render_frame *frame) {
    // The flatter the wedge between the rays, the further its sides must go for it to reach as far.
    const bool is_flat = rk_vec2_dot(first_ray, last_ray) < 0;
    const float length = light->light.radius / (is_flat ? rk_max(rk_vec2_cross(first_ray, last_ray), 1.0f / 64) : 1);
    const rk_vec2 far_first = rk_vec2_scale(first_ray, length);
    black_out(frame, side.from, rk_vec2_sub(side.to, side.from), far_first);
    black_out(frame, rk_vec2_sub(side.to, rk_vec2_scale(last_ray, OVERLAP)), rk_vec2_scale(last_ray, length),
              far_first);
}

void rk_draw_shadows(rk_lighting *lighting, const rk_placed_light *light, bool are_soft, rk_render_frame *frame) {
    const bool is_parallel = light->light.kind == RK_LIGHT_DIRECTIONAL;
    const float radius = light->light.radius;
    const rk_vec2 turn = rk_vec2_from_angle(light->light.softness * WIDEST_FRINGE);
    for (size_t i = 0; i < lighting->occluders.count; i++) {
        const rk_occluder side = lighting->occluders.items[i];
        const rk_vec2 first_ray =
            is_parallel ? light->heading : rk_vec2_normalize(rk_vec2_sub(side.from, light->position));
        const rk_vec2 last_ray =
            is_parallel ? light->heading : rk_vec2_normalize(rk_vec2_sub(side.to, light->position));
        const rk_vec2 extra = rk_vec2_scale(rk_vec2_normalize(rk_vec2_sub(side.to, side.from)), OVERLAP);
        const rk_occluder wider = {rk_vec2_sub(side.from, extra), rk_vec2_add(side.to, extra)};
        if (is_parallel) {
            black_out(frame, wider.from, rk_vec2_sub(wider.to, wider.from), rk_vec2_scale(first_ray, radius));
        } else {
            add_spreading_shadow(light, wider, first_ray, last_ray, frame);
        }
        // A fringe's far corner lies twice as far out as its sides end, and must not pass a shadow that ends.
        const float length = is_parallel ? radius / 2 : radius;
        if (are_soft && light->light.softness > 0 && !are_joined(lighting, i - 1, i)) {
            add_fringe(lighting, frame, side.from, rk_vec2_scale(first_ray, length), (rk_vec2){turn.x, -turn.y});
        }
        if (are_soft && light->light.softness > 0 && !are_joined(lighting, i, i + 1)) {
            add_fringe(lighting, frame, side.to, rk_vec2_scale(last_ray, length), turn);
        }
    }
}

void rk_draw_cone(rk_lighting *lighting, const rk_placed_light *light, rk_render_frame *frame) {
    enum { SECTORS = 4 };
    const float cone = light->light.cone;
    const float sector = 2 * (RK_PI - cone) / SECTORS;
    const rk_vec2 ahead = rk_vec2_scale(light->heading, light->light.radius * 1.05f);
    for (int i = 0; i < SECTORS; i++) {
        const float end = cone + sector * (float)(i + 1) + (i + 1 < SECTORS ? rk_min(sector, 0.02f) : 0);
        black_out(frame, light->position, rk_vec2_rotate(ahead, cone + sector * (float)i), rk_vec2_rotate(ahead, end));
    }
    const rk_vec2 turn = rk_vec2_from_angle(rk_min(light->light.softness * cone, RK_PI / 2));
    if (turn.y > 0) {
        add_fringe(lighting, frame, light->position, rk_vec2_rotate(ahead, cone), (rk_vec2){turn.x, -turn.y});
        add_fringe(lighting, frame, light->position, rk_vec2_rotate(ahead, -cone), turn);
    }
}
