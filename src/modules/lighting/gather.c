// Reads a world's lights and casters into lists, once a frame.
#include "modules/lighting/parts.h"

#include "base/within.h"
#include <math.h>

#define MAX_INTENSITY 4.0f

static const rk_color ambient_presets[] = {
    [RK_AMBIENT_CUSTOM] = {255, 255, 255, 255}, [RK_AMBIENT_DAWN] = {205, 175, 175, 255},
    [RK_AMBIENT_DUSK] = {140, 112, 150, 255},   [RK_AMBIENT_NIGHT] = {52, 62, 112, 255},
    [RK_AMBIENT_CAVE] = {20, 19, 28, 255},
};

static const rk_light light_presets[] = {
    [RK_LIGHT_TORCH] = {{255, 190, 110, 255}, .softness = 0.5f, .flicker = 0.25f, .glow = 0.12f},
    [RK_LIGHT_CANDLE] =
        {{255, 205, 135, 255}, .falloff = RK_FALLOFF_STEEP, .softness = 0.3f, .flicker = 0.4f, .glow = 0.15f},
    [RK_LIGHT_LAMP] = {{255, 238, 200, 255}, .softness = 0.6f, .glow = 0.06f},
    [RK_LIGHT_FLASHLIGHT] =
        {{240, 245, 255, 255}, .kind = RK_LIGHT_SPOT, .falloff = RK_FALLOFF_LINEAR, .cone = 0.45f, .softness = 0.4f},
    [RK_LIGHT_SUN] = {{150, 140, 110, 255}, .kind = RK_LIGHT_DIRECTIONAL, .softness = 0.2f},
    [RK_LIGHT_MOON] = {{50, 62, 90, 255}, .kind = RK_LIGHT_DIRECTIONAL, .softness = 0.4f},
};

/// Opaque, with `b`'s alpha worked into the colour.
static rk_color multiply(rk_color a, rk_color b) {
    const uint32_t tint = rk_pixel_of(b);
    return (rk_color){rk_multiply_bytes(a.r, tint >> 16 & 255), rk_multiply_bytes(a.g, tint >> 8 & 255),
                      rk_multiply_bytes(a.b, tint & 255), 255};
}

rk_color rk_ambient_color(const rk_ambient *ambient) {
    const size_t preset = (size_t)ambient->preset < RK_COUNT(ambient_presets) ? ambient->preset : RK_AMBIENT_CUSTOM;
    return multiply(ambient_presets[preset], ambient->color);
}

static rk_light with_preset(rk_light own) {
    const bool has_preset = own.preset != RK_LIGHT_CUSTOM && (size_t)own.preset < RK_COUNT(light_presets);
    rk_light light = has_preset ? light_presets[own.preset] : own;
    light.color = multiply(has_preset ? light.color : RK_WHITE, own.color);
    light.intensity = rk_within(own.intensity, 0, MAX_INTENSITY);
    light.radius = rk_within(own.radius, 0, RK_MAX_LIGHT_RADIUS);
    light.offset = own.offset;
    light.casts_shadows = own.casts_shadows;
    light.cone = rk_within(light.cone, 0, RK_PI);
    light.softness = rk_within(light.softness, 0, 1);
    light.flicker = rk_within(light.flicker, 0, 1);
    light.glow = rk_within(light.glow, 0, 1);
    return light;
}

/// From 0 to 1. Three waves of unrelated rates, which start elsewhere for each entity.
static float waver(double seconds, rk_entity entity) {
    const double time = seconds + entity.index * 7.31;
    return (float)(0.5 + (sin(time * 7.1) + sin(time * 12.7) + sin(time * 23.3)) / 6);
}

/// An entity with no transform is at the origin, so a sun needs none.
static rk_transform pose_at(const rk_painting *painting, const rk_rows *rows, uint32_t row) {
    rk_transform pose;
    if (!rk_rows_get(rows, row, RK_TYPE(rk_transform), &pose)) {
        return (rk_transform){.scale = {1, 1}};
    }
    return rk_motion_blend(painting->motion, painting->world, rk_rows_entity(rows, row), pose, painting->blend);
}

static void gather_lights(rk_lighting *lighting, const rk_painting *painting, rk_scope scope, double seconds) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_light)), .scope = scope};
    for (rk_rows rows = rk_query_begin(painting->world, &query); rk_query_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            rk_light light;
            rk_rows_get(&rows, row, RK_TYPE(rk_light), &light);
            lighting->tally.over[RK_LIMIT_RADIUS] += light.radius > RK_MAX_LIGHT_RADIUS;
            light = with_preset(light);
            light.intensity *= light.flicker > 0 ? 1 - light.flicker * waver(seconds, rk_rows_entity(&rows, row)) : 1;
            const rk_transform pose = pose_at(painting, &rows, row);
            const rk_vec2 position =
                rk_vec2_add(pose.position, rk_vec2_rotate(rk_vec2_mul(light.offset, pose.scale), pose.rotation));
            if (light.intensity > 0 && rk_is_finite(position.x + position.y + pose.rotation)) {
                rk_array_push(&lighting->lights, (rk_placed_light){light, position, rk_vec2_from_angle(pose.rotation)});
            }
        }
    }
}

static void gather_casters(rk_lighting *lighting, const rk_painting *painting, rk_scope scope) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), RK_TYPE(rk_shadow_caster)), .scope = scope};
    for (rk_rows rows = rk_query_begin(painting->world, &query); rk_query_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            rk_shadow_caster caster;
            rk_rows_get(&rows, row, RK_TYPE(rk_shadow_caster), &caster);
            const rk_transform pose = pose_at(painting, &rows, row);
            const rk_vec2 half = {rk_abs(caster.size.x * pose.scale.x) / 2, rk_abs(caster.size.y * pose.scale.y) / 2};
            const rk_vec2 right = rk_vec2_from_angle(pose.rotation);
            const rk_vec2 center =
                rk_vec2_add(pose.position, rk_vec2_rotate(rk_vec2_mul(caster.offset, pose.scale), pose.rotation));
            if (half.x > 0 && half.y > 0 && rk_is_finite(center.x + center.y + half.x + half.y)) {
                rk_array_push(&lighting->casters,
                              (rk_placed_caster){center, rk_vec2_scale(right, half.x),
                                                 rk_vec2_scale((rk_vec2){-right.y, right.x}, half.y),
                                                 rk_vec2_length(half), caster.is_round});
            }
        }
    }
}

static bool find_ambient(rk_world *world, rk_scope scope, rk_ambient *ambient) {
    rk_rows rows = rk_query_begin(world, &(rk_query_desc){.with = RK_TYPES(RK_TYPE(rk_ambient)), .scope = scope});
    const bool is_found = rk_query_next(&rows) && rk_rows_get(&rows, 0, RK_TYPE(rk_ambient), ambient);
    rk_query_end(&rows);
    if (is_found) {
        ambient->color = rk_ambient_color(ambient);
    }
    return is_found;
}

void rk_lighting_gather(rk_lighting *lighting, const rk_painting *painting, double seconds) {
    lighting->has_ambient = find_ambient(painting->world, RK_SCOPE_LOCAL, &lighting->ambient) ||
                            find_ambient(painting->world, RK_SCOPE_SIMULATED, &lighting->ambient);
    lighting->tally = (rk_light_tally){0};
    lighting->lights.count = 0;
    lighting->casters.count = 0;
    gather_lights(lighting, painting, RK_SCOPE_SIMULATED, seconds);
    gather_lights(lighting, painting, RK_SCOPE_LOCAL, seconds);
    if (lighting->has_ambient && lighting->lights.count > 0) {
        gather_casters(lighting, painting, RK_SCOPE_SIMULATED);
        gather_casters(lighting, painting, RK_SCOPE_LOCAL);
    }
}

void rk_lighting_capture(rk_motion *motion, rk_world *world) {
    rk_motion_note_all(motion, world, RK_TYPE(rk_light));
    rk_motion_note_all(motion, world, RK_TYPE(rk_shadow_caster));
}
