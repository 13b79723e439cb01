#include "yard_scripts.h"

#include <retick/hierarchy.h>
#include <retick/others.h>
#include <retick/rng.h>

RK_ON(event)
void hear_contact(Ear *self, const rk_contact_enter *contact, const rk_tick *tick) {
    rk_log(tick, "touched %u", contact->other.index);
    self->other = contact->other;
    self->collider = contact->collider;
    self->point = contact->point;
    self->normal = contact->normal;
    self->speed = contact->speed;
    self->impulse = contact->impulse;
}

RK_ON(event)
void hear_contact_stay(Ear *self, const rk_contact_stay *contact) {
    self->contact_stays++;
    self->impulse = contact->impulse;
}

RK_ON(event)
void hear_contact_exit(Ear *self, const rk_contact_exit *contact, const rk_tick *tick) {
    rk_log(tick, "parted from %u", contact->other.index);
}

RK_ON(event)
void hear_trigger(Ear *self, const rk_trigger_enter *trigger, const rk_tick *tick) {
    rk_log(tick, "entered %u", trigger->other.index);
}

RK_ON(event)
void hear_trigger_stay(Ear *self, const rk_trigger_stay *trigger) {
    self->trigger_stays++;
}

RK_ON(event)
void hear_trigger_exit(Ear *self, const rk_trigger_exit *trigger, const rk_tick *tick) {
    rk_log(tick, "left %u", trigger->other.index);
}

RK_ON(physics_step)
void count_steps(Ear *self, const rk_tick *tick) {
    self->steps++;
    self->step_seconds = tick->dt;
}

static void tally(Tally *self, uint32_t what, rk_entity other) {
    self->digest = self->digest * 31 + what + 8 * other.index;
    self->count++;
}

RK_ON(event)
void tally_contact(Tally *self, const rk_contact_enter *contact) {
    tally(self, 1 + 8 * (uint32_t)contact->speed, contact->other);
}

RK_ON(event)
void tally_contact_exit(Tally *self, const rk_contact_exit *contact) {
    tally(self, 2, contact->other);
}

RK_ON(event)
void tally_trigger(Tally *self, const rk_trigger_enter *trigger) {
    tally(self, 3, trigger->other);
}

RK_ON(event)
void tally_trigger_exit(Tally *self, const rk_trigger_exit *trigger) {
    tally(self, 4, trigger->other);
}

RK_ON(tick)
void walk(Walker *self, rk_character *character) {
    if (character != NULL) {
        self->speed = self->jump > 0 && character->wall_normal.x * self->speed < 0 ? -self->speed : self->speed;
        character->velocity.x = self->speed;
        character->velocity.y = self->jump > 0 && character->is_on_ground ? -self->jump : character->velocity.y;
    }
}

RK_ON(event)
void count_bump(Walker *self, const rk_bump *bump) {
    self->bumps++;
    self->bumped = bump->other;
    self->bump_normal = bump->normal;
    self->bump_speed = bump->speed;
}

RK_ON(event)
void hear_bump(Ear *self, const rk_bump *bump) {
    self->other = bump->other;
    self->normal = bump->normal;
}

RK_SYSTEM()
void look_out(Lookout *lookout, const rk_transform *transform, const rk_colliders *colliders, rk_entity entity) {
    const rk_probe probe = {transform->position, .box = {30, 20}, .radius = 4, .rotation = 0.3f};
    const rk_vec2 to = rk_vec2_add(probe.position, lookout->way);
    const rk_collider_filter others = {.except = entity};
    const rk_hit seen = rk_colliders_cast_ray(colliders, probe.position, to, others);
    lookout->seen = seen.collider;
    lookout->distance = seen.distance;
    lookout->swept = rk_colliders_cast_shape(colliders, probe, to, others).collider;
    lookout->nearest = rk_colliders_nearest(colliders, probe.position, 200, others).collider;
    RK_EACH_OVERLAP(colliders, hit, probe, .except = entity, .finds_triggers = true) {
        lookout->overlap_digest = lookout->overlap_digest * 31 + hit.collider.index;
    }
}

RK_SYSTEM()
void run_engine(rk_body *body, const Engine *engine, const rk_tick *tick) {
    rk_body_add_force(body, tick, engine->force);
    rk_body_add_torque(body, tick, engine->torque);
}

RK_SYSTEM()
void glide(rk_transform *transform, const Glider *glider, const rk_tick *tick) {
    transform->position = rk_vec2_add(transform->position, rk_vec2_scale(glider->velocity, tick->dt));
}

RK_ON(tick)
void carry_out(Order *self, rk_entity entity, rk_commands *commands) {
    switch (self->deed) {
    case DEED_IMPULSE_AT:
        rk_add_impulse_at(commands, self->target, self->impulse, self->point);
        break;
    case DEED_FREEZE:
        rk_freeze(commands, self->target, self->seconds);
        break;
    case DEED_SLOW:
        rk_slow(commands, self->target, self->scale, self->seconds);
        break;
    case DEED_SLOW_WORLD:
        rk_slow_world(commands, self->scale, self->seconds);
        break;
    case DEED_FREEZE_WORLD:
        rk_freeze_world(commands, self->seconds);
        break;
    }
    rk_despawn(commands, entity);
}

static rk_vec2 random_vector(rk_rng *rng, rk_vec2 least, rk_vec2 most) {
    const float x = rk_rng_range(rng, least.x, most.x);
    return (rk_vec2){x, rk_rng_range(rng, least.y, most.y)};
}

static rk_collider random_collider(rk_rng *rng) {
    rk_collider collider = {
        .box = random_vector(rng, (rk_vec2){12, 12}, (rk_vec2){40, 30}), .density = 1, .friction = 1};
    collider.radius = rk_rng_chance(rng, 0.3f) ? 20 : 0;
    collider.restitution = rk_rng_chance(rng, 0.2f) ? 0.3f : 0;
    collider.is_trigger = rk_rng_chance(rng, 0.05f);
    return collider;
}

static void spawn_toy(rk_commands *commands, rk_rng *rng, rk_entity neighbour) {
    const rk_vec2 position = random_vector(rng, (rk_vec2){-600, -60}, (rk_vec2){600, -20});
    const rk_vec2 velocity = {0, rk_rng_chance(rng, 0.2f) ? 4000 : 0};
    const rk_collider collider = random_collider(rng);
    const rk_entity toy = rk_spawn(
        commands, RK_VALUE(rk_transform, .position = position), RK_VALUE(Toy), RK_VALUE(Tally),
        RK_VALUE(rk_body, .velocity = velocity, .damping = 4, .spin_damping = 8), RK_VALUE_OF(rk_collider, collider));
    const uint32_t extra = rk_rng_bits(rng) % 8;
    if (extra == 0) {
        rk_add(commands, toy, RK_VALUE(rk_polygon, .points = {{{-15, -9}, {0, 0}, {15, -9}, {15, 9}, {-15, 9}}, 5}));
    } else if (extra == 1) {
        rk_spawn(commands, RK_VALUE(rk_transform), RK_VALUE(rk_parent, .entity = toy, .position = {14, 0}),
                 RK_VALUE(rk_collider, .radius = 7), RK_VALUE(Toy));
    } else if (extra == 2) {
        const rk_joint_kind kind = rk_rng_bits(rng) % (RK_JOINT_WHEEL + 1);
        rk_add(commands, toy, RK_VALUE(rk_joint, .kind = kind, .other = neighbour));
    }
}

static rk_entity pick_toy(const rk_tick *tick, rk_rng *rng) {
    uint32_t left = rk_rng_bits(rng) % (RK_COUNT_OF(tick, Toy, rk_body) + 1);
    RK_EACH(tick, toy, Toy, rk_body) {
        if (left-- == 0) {
            return toy;
        }
    }
    return (rk_entity){0};
}

RK_ON(tick)
void meddle(Meddler *self, const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    if (!rk_rng_chance(rng, self->eagerness)) {
        return;
    }
    const rk_entity toy = pick_toy(tick, rng);
    rk_body *body = RK_EDIT(tick, toy, rk_body);
    switch (body != NULL ? rk_rng_bits(rng) % 12 : 0) {
    case 1:
    case 2:
        rk_despawn(commands, toy);
        break;
    case 3:
    case 4:
        rk_body_add_impulse(body, random_vector(rng, (rk_vec2){-30, -60}, (rk_vec2){30, 0}));
        break;
    case 5:
        RK_MUST_EDIT(tick, toy, rk_transform)->position.y -= 10;
        break;
    case 6:
        *RK_MUST_EDIT(tick, toy, rk_collider) = random_collider(rng);
        break;
    case 7:
        body->kind = (body->kind + 1) % (RK_BODY_STATIC + 1);
        break;
    case 8:
        rk_freeze(commands, toy, 0.05f);
        break;
    default:
        spawn_toy(commands, rng, toy);
    }
}
