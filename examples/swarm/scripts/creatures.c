#include "swarm.h"

/// A heading that changes slowly over the map and over time, so that neighbours of a kind stream along together.
static rk_vec2 current_at(rk_vec2 position, float phase, float seconds) {
    const float across = rk_sin(position.x * 0.006f + seconds * 0.21f + phase);
    const float down = rk_sin(position.y * 0.007f - seconds * 0.17f - phase);
    return rk_vec2_from_angle((across + down) * 2.2f + phase);
}

/// Away from a hero who is near; round and towards one who calls.
static rk_vec2 urge_from(const Presence *presence, int player, rk_vec2 position) {
    const rk_vec2 offset = rk_vec2_sub(presence->positions[player], position);
    const float distance = rk_vec2_length(offset);
    const rk_vec2 towards = rk_vec2_scale(offset, 1 / (distance + 1));
    const float shyness = rk_max(presence->shy_ranges[player] - distance, 0) * 0.5f;
    const float pull = distance < presence->call_ranges[player] ? 2.5f : 0.0f;
    return rk_vec2_add(rk_vec2_scale(towards, pull - shyness), rk_vec2_scale(rk_vec2_perpendicular(towards), pull));
}

// Thinking 64 times a second is plenty. Moving, which the eye follows, is done every tick.
RK_SYSTEM(every = 8, without = Hunter)
void steer_creature(Motion *motion, const rk_transform *transform, const Creature *creature, const Presence *presence,
                    const rk_tick *tick, rk_rng *rng) {
    const float seconds = (float)tick->number / (float)tick->rate;
    rk_vec2 urge = current_at(transform->position, creature->current, seconds);
    for (int player = 0; player < LOOKS; player++) {
        urge = rk_vec2_add(urge, urge_from(presence, player, transform->position));
    }
    // Without a mind of their own they would all end up on one line.
    urge.x += rk_rng_range(rng, -6, 6);
    urge.y += rk_rng_range(rng, -6, 6);
    motion->velocity = rk_vec2_lerp(motion->velocity, rk_vec2_scale(urge, creature->speed), 2.5f * tick->dt);
}

// Without this a pack that follows one trail would end up on one spot. Not staggered, since the index of neighbours is
// made in each tick in which anyone asks.
RK_SYSTEM(every = 64, with = Hunter)
void jostle(Motion *motion, const rk_transform *transform, const rk_neighbours *neighbours, rk_entity entity) {
    rk_vec2 push = {0};
    RK_EACH_NEAR(neighbours, other, transform->position, HUNTER_RADIUS, .except = entity) {
        const rk_vec2 away = rk_vec2_normalize(rk_vec2_sub(transform->position, other.position));
        push = rk_vec2_add(push, rk_vec2_scale(away, 1 - other.distance / HUNTER_RADIUS));
    }
    motion->velocity = rk_vec2_add(motion->velocity, rk_vec2_scale(rk_vec2_limit_length(push, 1), 30));
}

RK_SYSTEM(every = 8, stagger = true)
void hunt(Hunter *hunter, Motion *motion, const rk_transform *transform, const Creature *creature,
          const Presence *presence, const rk_flow_fields *fields, const rk_tick *tick, rk_commands *commands) {
    const uint32_t prey = hunter->player % LOOKS;
    const rk_vec2 offset = rk_vec2_sub(presence->positions[prey], transform->position);
    const rk_heading heading = rk_flow_field_at(fields, prey, transform->position);
    // The last steps are a pounce, and beyond the field there is nothing better than straight ahead.
    const bool has_trail = heading.distance > 2 && heading.distance < RK_INFINITY;
    const rk_vec2 ahead = has_trail ? heading.direction : rk_vec2_normalize(offset);
    const rk_vec2 wish = rk_vec2_scale(ahead, 1.6f * creature->speed);
    motion->velocity = rk_vec2_lerp(motion->velocity, wish, 3 * tick->dt);
    if (rk_vec2_length(offset) < 9 && rk_cooldown_try(&hunter->bite, 1)) {
        rk_send(commands, presence->heroes[prey], RK_VALUE(Hit));
    }
}

RK_SYSTEM(every = 8, with = Creature)
void feel_pulses(const rk_transform *transform, const Presence *presence, rk_entity entity, rk_commands *commands) {
    for (int player = 0; player < LOOKS; player++) {
        if (rk_vec2_distance(presence->positions[player], transform->position) < presence->pulse_ranges[player]) {
            rk_send(commands, entity, RK_VALUE(Hit));
        }
    }
}

RK_ON(event, with = Creature)
void wound_creature(Health *health, const rk_transform *transform, const Hit *hit, rk_entity entity,
                    rk_commands *commands) {
    health->left -= hit->damage;
    if (health->left > 0) {
        rk_slow(commands, entity, 0.3f, 0.5f);
        return;
    }
    rk_emit(commands, RK_VALUE(Pop, .at = transform->position));
    rk_play_sound(commands, ASSET_SOUNDS_POP_WAV, transform->position);
    rk_emit(commands, RK_VALUE(rk_burst, .at = transform->position, .count = 6, .scale = 0.6f, .layer = 5));
    rk_broadcast(commands, RK_VALUE(Slain));
    rk_despawn(commands, entity);
}

RK_SYSTEM(every = 64)
void hop_with_the_pace(rk_animation *animation, const Motion *motion, const Creature *creature) {
    animation->speed = 0.5f + rk_vec2_length(motion->velocity) / (2 * creature->speed);
}
