#include <patrol/patrol.h>

RK_SYSTEM()
void walk_patrols(Patrol *patrol, rk_transform *transform, const rk_tick *tick) {
    if (patrol->stops.count == 0) {
        return;
    }
    const uint32_t next = patrol->next % patrol->stops.count;
    const rk_vec2 stop = patrol->stops.items[next];
    const float step = patrol->speed * tick->dt;
    const bool arrives = rk_vec2_distance(transform->position, stop) <= step;
    transform->position = rk_vec2_move_toward(transform->position, stop, step);
    patrol->next = arrives ? (next + 1) % patrol->stops.count : next;
}
