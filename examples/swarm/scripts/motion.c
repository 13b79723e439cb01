#include "swarm.h"

// One axis at a time, so that whatever meets a wall at an angle slides along it.
RK_SYSTEM(order = 10)
void move(rk_transform *transform, Motion *motion, const rk_tiles *tiles, const rk_tick *tick) {
    const rk_vec2 from = transform->position;
    const rk_vec2 to = rk_vec2_add(from, rk_vec2_scale(motion->velocity, tick->dt));

    const bool hits_across = rk_tiles_solid_at(tiles, (rk_vec2){to.x, from.y});
    transform->position.x = hits_across ? from.x : to.x;
    motion->velocity.x *= hits_across ? -1.0f : 1.0f;

    const bool hits_down = rk_tiles_solid_at(tiles, (rk_vec2){transform->position.x, to.y});
    transform->position.y = hits_down ? from.y : to.y;
    motion->velocity.y *= hits_down ? -1.0f : 1.0f;
}

RK_SYSTEM(order = 20, every = 32)
void face_ahead(rk_sprite *sprite, const Motion *motion) {
    if (rk_abs(motion->velocity.x) > 10) {
        sprite->flip_x = motion->velocity.x < 0;
    }
}
