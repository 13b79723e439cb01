#include "movers.h"

RK_SYSTEM()
void move(rk_transform *transform, const Mover *mover, const rk_tick *tick) {
    transform->position = rk_vec2_add(transform->position, rk_vec2_scale(mover->velocity, tick->dt));
}

RK_SYSTEM()
void count_down(Counted *counted, const rk_tick *tick) {
    counted->left = rk_max(counted->left - tick->dt, 0);
}

static inline void steer(Turning *turning, const rk_tick *tick) {
    turning->angle += tick->dt;
    turning->heading = rk_atan2(rk_sin(turning->angle), rk_cos(2 * turning->angle));
}

RK_SYSTEM(with = Together, every = 8)
void steer_together(Turning *turning, const rk_tick *tick) {
    steer(turning, tick);
}

RK_SYSTEM(with = InTurn, every = 8, stagger = true)
void steer_in_turn(Turning *turning, const rk_tick *tick) {
    steer(turning, tick);
}
