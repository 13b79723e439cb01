#include "modules/physics/space.h"

typedef struct push {
    rk_vec2 impulse, point;
    bool is_steady;
} push;

/// In the world. Until physics has met the body, that is its position.
static rk_vec2 center_of(const rk_space *space, rk_entity entity) {
    rk_transform transform = {0};
    rk_world_get(space->world, entity, RK_TYPE(rk_transform), &transform);
    const uint32_t member = rk_member_of(space, entity);
    const rk_vec2 own = member != 0 ? rk_member_at(space, member)->center : (rk_vec2){0};
    return rk_vec2_add(transform.position, rk_vec2_rotate(own, transform.rotation));
}

static bool add_push(rk_world *world, const rk_errand *errand, rk_error *err) {
    const push *added = errand->body;
    const rk_space *space = rk_space_of(world->sim);
    rk_body body;
    if (space == NULL || !rk_world_get(world, errand->entity, RK_TYPE(rk_body), &body) ||
        body.kind != RK_BODY_DYNAMIC) {
        return true;
    }
    rk_vec2 *linear = added->is_steady ? &body.pushes_.steady : &body.pushes_.sudden;
    float *turn = added->is_steady ? &body.pushes_.steady_turn : &body.pushes_.sudden_turn;
    *linear = rk_vec2_add(*linear, added->impulse);
    *turn += rk_vec2_cross(rk_vec2_sub(added->point, center_of(space, errand->entity)), added->impulse);
    return rk_world_set(world, errand->entity, RK_VALUE_OF(rk_body, body), err);
}

void rk_outbox_push_(rk_outbox *outbox, rk_entity entity, rk_vec2 impulse, rk_vec2 point, bool is_steady) {
    const push added = {impulse, point, is_steady};
    rk_outbox_errand(outbox, add_push, &(rk_errand){.entity = entity, .body = &added}, sizeof added);
}
