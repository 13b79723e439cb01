#include "roamers.h"

static float turned_back(float speed, float place, float least, float size) {
    return place < least ? rk_abs(speed) : place > least + size ? -rk_abs(speed) : speed;
}

RK_SYSTEM()
void roam(rk_transform *transform, Roamer *roamer, const rk_tick *tick) {
    transform->position = rk_vec2_add(transform->position, rk_vec2_scale(roamer->velocity, tick->dt));
    roamer->velocity.x = turned_back(roamer->velocity.x, transform->position.x, VIEW_LEFT, VIEW_WIDTH);
    roamer->velocity.y = turned_back(roamer->velocity.y, transform->position.y, VIEW_TOP, VIEW_HEIGHT);
}
