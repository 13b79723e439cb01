#include "hopper.h"

RK_SYSTEM()
static void hop(rk_transform *transform, Hopper *hopper, const rk_tick *tick) {
    if (transform->position.y >= 0 && rk_button_pressed(tick, 0, ACTION_JUMP)) {
        hopper->speed = -300;
        hopper->jumps++;
    }
    hopper->speed += 900 * tick->dt;
    transform->position.y = rk_min(transform->position.y + hopper->speed * tick->dt, 0);
}
