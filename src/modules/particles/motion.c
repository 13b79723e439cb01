// Each force is a loop of its own, so that a style pays only for those that it has, and each loop is vectorised.
#include "modules/particles/cloud.h"

#include "base/os/cpu.h"
#include <math.h>

/// Few enough that the loops find them in the first cache.
enum { BLOCK = 128 };

// Each axis is pushed by the other's position, which makes eddies that neither gather nor scatter.
RK_INLINE void stir(const float *restrict along, float *restrict velocity, size_t count, float push, float frequency,
                    float phase) {
    for (size_t i = 0; i < count; i++) {
        velocity[i] += push * (rk_rough_sine(along[i] * frequency + phase) +
                               rk_rough_sine(along[i] * frequency * 0.43f - phase * 1.7f));
    }
}

RK_INLINE void attract(const float *restrict x, const float *restrict y, float *restrict across, float *restrict down,
                       size_t count, rk_vec2 center, float pull, float swirl) {
    for (size_t i = 0; i < count; i++) {
        const rk_vec2 offset = {center.x - x[i], center.y - y[i]};
        const float inverse = 1 / sqrtf(offset.x * offset.x + offset.y * offset.y + 1);
        across[i] += (offset.x * pull + offset.y * swirl) * inverse;
        down[i] += (offset.y * pull - offset.x * swirl) * inverse;
    }
}

RK_INLINE void accelerate(float *restrict velocity, size_t count, float kept, float gained) {
    for (size_t i = 0; i < count; i++) {
        velocity[i] = velocity[i] * kept + gained;
    }
}

RK_INLINE void advance(float *restrict values, const float *restrict rates, size_t count, float seconds) {
    for (size_t i = 0; i < count; i++) {
        values[i] += rates[i] * seconds;
    }
}

RK_INLINE void spin(float *restrict angles, const float *restrict spins, const float *restrict ages,
                    const float *restrict factors, size_t count, float seconds) {
    for (size_t i = 0; i < count; i++) {
        angles[i] += spins[i] * factors[rk_life_step(ages[i])] * seconds;
    }
}

// One axis at a time, so that a particle which meets a wall at an angle slides along it.
RK_INLINE void bounce(float *restrict x, float *restrict y, float *restrict across, float *restrict down, size_t count,
                      rk_vec2 origin, rk_tiles tiles, float seconds, float bounciness) {
    const float grip = 0.5f + bounciness / 2;
    for (size_t i = 0; i < count; i++) {
        const rk_vec2 to = {x[i] + across[i] * seconds, y[i] + down[i] * seconds};
        const bool hits_across = rk_tiles_solid_at(&tiles, (rk_vec2){origin.x + to.x, origin.y + y[i]});
        x[i] = hits_across ? x[i] : to.x;
        const bool hits_down = rk_tiles_solid_at(&tiles, (rk_vec2){origin.x + x[i], origin.y + to.y});
        y[i] = hits_down ? y[i] : to.y;
        across[i] *= (hits_across ? -bounciness : 1) * (hits_down ? grip : 1);
        down[i] *= hits_down ? -bounciness : 1;
    }
}

RK_INLINE void die_in_walls(const float *restrict x, const float *restrict y, float *restrict ages, size_t count,
                            rk_vec2 origin, rk_tiles tiles) {
    for (size_t i = 0; i < count; i++) {
        ages[i] += rk_tiles_solid_at(&tiles, (rk_vec2){origin.x + x[i], origin.y + y[i]}) ? 1.0f : 0.0f;
    }
}

RK_INLINE uint32_t count_alive(const float *ages, size_t count) {
    uint32_t alive = 0;
    for (size_t i = 0; i < count; i++) {
        alive += ages[i] < 1;
    }
    return alive;
}

/// Returns how many are alive afterwards.
RK_INLINE uint32_t move_block(const rk_cloud *cloud, size_t first, size_t count, float seconds, const rk_tiles *tiles) {
    const rk_particle_style *style = cloud->look->style;
    float *x = cloud->lanes[RK_LANE_X] + first;
    float *y = cloud->lanes[RK_LANE_Y] + first;
    float *across = cloud->lanes[RK_LANE_VELOCITY_X] + first;
    float *down = cloud->lanes[RK_LANE_VELOCITY_Y] + first;
    float *ages = cloud->lanes[RK_LANE_AGE] + first;
    // These are needed last and take little work, so they come from memory while the forces are worked out.
    for (size_t i = first; i < first + count; i += 64 / sizeof(float)) {
        __builtin_prefetch(cloud->lanes[RK_LANE_ANGLE] + i);
        __builtin_prefetch(cloud->lanes[RK_LANE_SPIN] + i);
        __builtin_prefetch(cloud->lanes[RK_LANE_AGE] + i);
        __builtin_prefetch(cloud->lanes[RK_LANE_AGEING] + i);
    }
    const float push = seconds * cloud->emitter.scale;
    if (style->noise != 0) {
        const float frequency = 1 / (style->noise_size * cloud->emitter.scale);
        stir(y, across, count, style->noise * push / 2, frequency, cloud->seconds * 0.37f);
        stir(x, down, count, style->noise * push / 2, frequency, cloud->seconds * -0.29f + 0.3f);
    }
    if (style->pull != 0 || style->swirl != 0) {
        attract(x, y, across, down, count, rk_vec2_sub(cloud->position, cloud->origin), style->pull * push,
                style->swirl * push);
    }
    const float kept = expf(-style->drag * seconds);
    accelerate(across, count, kept, style->gravity.x * push);
    accelerate(down, count, kept, style->gravity.y * push);
    if (style->on_tiles == RK_ON_TILES_BOUNCE) {
        bounce(x, y, across, down, count, cloud->origin, *tiles, seconds, style->bounciness);
    } else {
        advance(x, across, count, seconds);
        advance(y, down, count, seconds);
    }
    if (style->on_tiles == RK_ON_TILES_DIE) {
        die_in_walls(x, y, ages, count, cloud->origin, *tiles);
    }
    if (style->spin_over_life.count == 0) {
        advance(cloud->lanes[RK_LANE_ANGLE] + first, cloud->lanes[RK_LANE_SPIN] + first, count, seconds);
    } else {
        spin(cloud->lanes[RK_LANE_ANGLE] + first, cloud->lanes[RK_LANE_SPIN] + first, ages, cloud->look->spins, count,
             seconds);
    }
    advance(ages, cloud->lanes[RK_LANE_AGEING] + first, count, seconds);
    return count_alive(ages, count);
}

RK_WIDE static uint32_t move_block_widely(const rk_cloud *cloud, size_t first, size_t count, float seconds,
                                          const rk_tiles *tiles) {
    return move_block(cloud, first, count, seconds, tiles);
}

void rk_cloud_move(rk_cloud *cloud, float seconds, const rk_tiles *tiles) {
    cloud->seconds += seconds;
    cloud->alive = 0;
    for (size_t first = 0; first < cloud->count; first += BLOCK) {
        const size_t count = cloud->count - first < BLOCK ? cloud->count - first : BLOCK;
        cloud->alive += rk_cpu_has_avx2() ? move_block_widely(cloud, first, count, seconds, tiles)
                                          : move_block(cloud, first, count, seconds, tiles);
    }
    rk_cloud_tidy(cloud);
}
