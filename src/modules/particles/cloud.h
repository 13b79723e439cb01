#pragma once
#include "base/os/cpu.h"
#include "modules/particles/looks.h"
#include "render/frame.h"
#include <retick/rng.h>
#include <retick/tilemap.h>

typedef enum rk_particle_lane {
    RK_LANE_X, ///< From the cloud's `origin`, so that floats stay fine far out in the world.
    RK_LANE_Y,
    RK_LANE_VELOCITY_X,
    RK_LANE_VELOCITY_Y,
    RK_LANE_AGE, ///< From 0 at birth. It is dead from 1 on, and stays until enough others are.
    RK_LANE_AGEING,
    RK_LANE_SIZE,
    RK_LANE_ANGLE,
    RK_LANE_SPIN,
    RK_LANE_LOT, ///< A random number from 0 to 1.
    RK_LANE_COUNT,
} rk_particle_lane;

/// The particles of one emitter or burst, oldest first, with an array for each thing about them.
typedef struct rk_cloud {
    float *lanes[RK_LANE_COUNT];
    uint32_t count, alive, capacity;
    rk_particle_look *look;
    rk_emitter emitter; ///< As it last was.
    rk_vec2 origin, position;
    float rotation;
    float seconds; ///< How long it has run.
    float opacity; ///< Under 1 while it fades.
} rk_cloud;

/// Where an emitter has gone in a frame.
typedef struct rk_emitter_path {
    rk_vec2 from;
    float seconds;
} rk_emitter_path;

void rk_cloud_reserve(rk_cloud *cloud, uint32_t capacity);
/// Closes the gaps that the dead leave, once there are enough to be worth it.
void rk_cloud_tidy(rk_cloud *cloud);
void rk_cloud_free(rk_cloud *cloud);

/// Adds particles, spread evenly over the way and the time from `path` to the cloud's position.
void rk_cloud_give_birth(rk_cloud *cloud, uint32_t count, rk_emitter_path path, rk_rng *rng);
void rk_cloud_move(rk_cloud *cloud, float seconds, const rk_tiles *tiles);
void rk_cloud_draw(const rk_cloud *cloud, const rk_particle_art *art, rk_render_frame *frame);

RK_INLINE int32_t rk_life_step(float age) {
    const float step = age * RK_LIFE_STEPS;
    return (int32_t)(step < RK_LIFE_STEPS - 1 ? step : RK_LIFE_STEPS - 1);
}

/// A sine with a period of 1, to within about a thousandth.
RK_INLINE float rk_rough_sine(float turns) {
    const float round_off = 12582912.0f;
    const float offset = turns - ((turns + round_off) - round_off);
    const float parabola = 8 * offset * (1 - 2 * rk_abs(offset));
    return parabola * (0.775f + 0.225f * rk_abs(parabola));
}
