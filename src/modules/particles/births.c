#include "modules/particles/cloud.h"

static float pick(rk_rng *rng, rk_range range) {
    return rk_lerp(range.min, range.max, rk_rng_float(rng));
}

static rk_vec2 pick_place(const rk_particle_style *style, rk_rng *rng) {
    const float first = rk_rng_float(rng);
    const float second = rk_rng_float(rng);
    if (style->shape == RK_SPAWN_BOX) {
        return rk_vec2_mul((rk_vec2){2 * first - 1, 2 * second - 1}, style->extent);
    }
    const float radius = style->shape == RK_SPAWN_RING ? 1 : rk_sqrt(second);
    return rk_vec2_mul(rk_vec2_scale(rk_vec2_from_angle(2 * RK_PI * first), radius), style->extent);
}

static rk_vec2 pick_velocity(const rk_cloud *cloud, rk_vec2 place, rk_rng *rng) {
    const rk_particle_style *style = cloud->look->style;
    const float ahead = style->outward ? rk_atan2(place.y, place.x) : cloud->rotation + style->direction;
    const rk_vec2 heading = rk_vec2_from_angle(ahead + pick(rng, (rk_range){-style->spread, style->spread}));
    return rk_vec2_scale(heading, pick(rng, style->speed) * cloud->emitter.scale);
}

void rk_cloud_give_birth(rk_cloud *cloud, uint32_t count, rk_emitter_path path, rk_rng *rng) {
    const rk_particle_style *style = cloud->look->style;
    const rk_vec2 travel = rk_vec2_sub(cloud->position, path.from);
    const rk_vec2 inherited = rk_vec2_scale(travel, path.seconds > 0 ? style->inherit / path.seconds : 0);
    const rk_vec2 turn = rk_vec2_scale(rk_vec2_from_angle(cloud->rotation), cloud->emitter.scale);
    const rk_vec2 here = rk_vec2_sub(cloud->position, cloud->origin);
    rk_cloud_reserve(cloud, cloud->count + count);
    for (uint32_t i = 0; i < count; i++) {
        // The share of the frame that has passed since this one was due. Without it a stream would come in clumps.
        const float lead = 1 - (float)(i + 1) / (float)count;
        const rk_vec2 spot = pick_place(style, rng);
        const rk_vec2 place = {spot.x * turn.x - spot.y * turn.y, spot.x * turn.y + spot.y * turn.x};
        const rk_vec2 velocity = rk_vec2_add(pick_velocity(cloud, place, rng), inherited);
        const rk_vec2 start = rk_vec2_sub(rk_vec2_add(here, place), rk_vec2_scale(travel, style->attached ? 0 : lead));
        const rk_vec2 at = rk_vec2_add(start, rk_vec2_scale(velocity, lead * path.seconds));
        const float ageing = 1 / rk_clamp(pick(rng, style->life), 1e-3f, 1e6f);
        float values[RK_LANE_COUNT] = {at.x,  at.y, velocity.x, velocity.y, rk_min(lead * path.seconds * ageing, 1),
                                       ageing};
        values[RK_LANE_SIZE] = pick(rng, style->size) * cloud->emitter.scale;
        values[RK_LANE_ANGLE] = pick(rng, style->angle) + cloud->rotation;
        values[RK_LANE_SPIN] = pick(rng, style->spin);
        values[RK_LANE_LOT] = rk_rng_float(rng);
        for (size_t lane = 0; lane < RK_LANE_COUNT; lane++) {
            cloud->lanes[lane][cloud->count] = values[lane];
        }
        cloud->count++;
        cloud->alive += values[RK_LANE_AGE] < 1;
    }
}
