#include "modules/physics/pushes.h"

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

static void add_to(rk_body *body, const push *added, rk_vec2 center) {
    rk_vec2 *linear = added->is_steady ? &body->pushes_.steady : &body->pushes_.sudden;
    float *turn = added->is_steady ? &body->pushes_.steady_turn : &body->pushes_.sudden_turn;
    *linear = rk_vec2_add(*linear, added->impulse);
    *turn += rk_vec2_cross(rk_vec2_sub(added->point, center), added->impulse);
}

static bool add_push(rk_world *world, const rk_errand *errand, rk_error *err) {
    const push *added = errand->body;
    const rk_space *space = rk_space_of(world->sim);
    rk_body body;
    if (space == NULL || !rk_world_get(world, errand->entity, RK_TYPE(rk_body), &body) ||
        body.kind != RK_BODY_DYNAMIC) {
        return true;
    }
    add_to(&body, added, center_of(space, errand->entity));
    return rk_world_set(world, errand->entity, RK_VALUE_OF(rk_body, body), err);
}

void rk_outbox_push_(rk_outbox *outbox, rk_entity entity, rk_vec2 impulse, rk_vec2 point, bool is_steady) {
    const push added = {impulse, point, is_steady};
    rk_outbox_errand(outbox, add_push, &(rk_errand){.entity = entity, .body = &added}, sizeof added);
}

void rk_push_steadily(const rk_space *space, uint32_t body, rk_vec2 point, rk_vec2 impulse) {
    const rk_entity entity = rk_member_at(space, body)->entity;
    uint32_t row = 0;
    rk_table *table = rk_world_table_of(space->world, entity, &row);
    rk_body pushed;
    rk_table_get(table, row, space->layouts.body, (uint8_t *)&pushed);
    add_to(&pushed, &(push){impulse, point, true}, center_of(space, entity));
    rk_table_update(table, row, space->layouts.body, (const uint8_t *)&pushed);
}

void rk_push_up_to(const rk_space *space, uint32_t body, rk_vec2 point, rk_vec2 direction, float speed, float most) {
    const rk_member *member = rk_member_at(space, body);
    rk_body pushed = {0};
    rk_world_get(space->world, member->entity, RK_TYPE(rk_body), &pushed);
    const rk_body_pushes_ owed = pushed.pushes_;
    const float lever = rk_vec2_cross(rk_vec2_sub(point, center_of(space, member->entity)), direction);
    const float spin = pushed.spin + (owed.sudden_turn + owed.steady_turn) * member->inverse_inertia;
    const float owed_speed = rk_vec2_dot(rk_vec2_add(owed.sudden, owed.steady), direction) * member->inverse_mass;
    const float lack = speed - (rk_vec2_dot(pushed.velocity, direction) + owed_speed + spin * lever);
    const float impulse = rk_min(lack / (member->inverse_mass + member->inverse_inertia * lever * lever), most);
    if (lack > 0 && impulse > 0) {
        rk_push_steadily(space, body, point, rk_vec2_scale(direction, impulse));
    }
}
