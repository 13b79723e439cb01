#include "swarm.h"

enum { SECONDS_TO_RETURN = 3 };

RK_ON(tick)
void steer_hero(Hero *self, Motion *motion, const rk_possessed *by, const rk_tick *tick) {
    const rk_vec2 stick = {rk_axis_value(tick, by->player, ACTION_MOVE_X),
                           rk_axis_value(tick, by->player, ACTION_MOVE_Y)};
    motion->velocity = rk_vec2_scale(rk_vec2_limit_length(stick, 1), RK_MUST_GET(tick, by->soul, Talents)->speed);
}

// As often as the creatures think, so that each of them feels a pulse once.
RK_ON(tick, every = 8)
void be_felt(Hero *self, const rk_transform *transform, const rk_possessed *by, Presence *presence, rk_entity entity,
             const rk_tick *tick, rk_commands *commands) {
    const Talents *talents = RK_MUST_GET(tick, by->soul, Talents);
    const uint32_t place = by->player % LOOKS;
    const bool pulses = rk_cooldown_try(&self->pulse, talents->pulse_seconds);
    presence->heroes[place] = entity;
    presence->positions[place] = transform->position;
    presence->call_ranges[place] = rk_button_held(tick, by->player, ACTION_CALL) ? 420.0f : 0.0f;
    presence->shy_ranges[place] = 36;
    presence->pulse_ranges[place] = pulses ? talents->reach : 0;
    if (pulses) {
        rk_emit(commands, RK_VALUE(Pulse, .at = transform->position, .reach = talents->reach));
        rk_play_sound(commands, ASSET_SOUNDS_PULSE_WAV, transform->position);
    }
}

RK_ON(added)
void dress(Hero *self, rk_sprite *sprite, Health *health, const rk_possessed *by, const rk_tick *tick) {
    sprite->source.x = (uint16_t)(by->player % LOOKS * SHEET_CELL);
    health->left = RK_MUST_GET(tick, by->soul, Talents)->vigour;
    rk_cooldown_start(&self->pulse, 0.5f);
}

RK_ON(removed)
void be_missed(Hero *self, const rk_possessed *by, Presence *presence) {
    const uint32_t place = by->player % LOOKS;
    presence->call_ranges[place] = 0;
    presence->shy_ranges[place] = 0;
    presence->pulse_ranges[place] = 0;
}

RK_ON(event)
void wound_hero(Hero *self, Health *health, rk_sprite *sprite, const rk_possessed *by, const Hit *hit, rk_entity entity,
                const rk_tick *tick, rk_commands *commands) {
    health->left -= hit->damage;
    rk_emit(commands, RK_VALUE(rk_sound, .sound = ASSET_SOUNDS_HURT_WAV, .priority = 1));
    rk_rumble(commands, by->player, 0.7f, 0.15f);
    sprite->color = (rk_color){255, 60, 60, 255};
    RK_TWEEN(commands, entity, rk_sprite, color, {255, 255, 255, 255}, .seconds = 0.4f);
    if (health->left <= 0) {
        const rk_vec2 place = RK_MUST_GET(tick, entity, rk_transform)->position;
        rk_emit(commands, RK_VALUE(rk_burst, .at = place, .preset = RK_PARTICLES_EXPLOSION, .scale = 0.5f, .layer = 5));
        rk_despawn(commands, entity);
        rk_respawn(commands, by->player, SECONDS_TO_RETURN);
    }
}
