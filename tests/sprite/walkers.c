#include "walkers.h"

RK_SYSTEM()
void walk(rk_transform *transform, Walker *walker, const rk_tiles *tiles) {
    const rk_vec2 next = rk_vec2_add(transform->position, walker->step);
    if (rk_tiles_solid_at(tiles, next)) {
        walker->step = rk_vec2_negate(walker->step);
    } else {
        transform->position = next;
    }
}

RK_SYSTEM(with = Dispenser)
void fire_bullet(const rk_tick *tick, rk_commands *commands) {
    if (tick->number == 0 && rk_button_held(tick, 0, ACTION_FIRE)) {
        rk_spawn(commands, RK_VALUE(rk_transform, .position = {0, 0}), RK_VALUE(rk_sprite));
    }
}

RK_SYSTEM(with = Dispenser)
void drop_pickup(const rk_tick *tick, rk_commands *commands) {
    if (tick->number == 0 && !rk_button_held(tick, 0, ACTION_FIRE)) {
        rk_spawn(commands, RK_VALUE(rk_transform, .position = {10, 0}), RK_VALUE(rk_sprite));
    }
}
