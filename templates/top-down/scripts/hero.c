// A `tick` hook runs 512 times a second. The engine's rk_character then moves the hero, and slides it along walls.
#include "game.h"

enum { PLAYER = 0 };

RK_ON(tick)
void walk(Hero *self, rk_character *character, rk_sprite *sprite, rk_animation *animation, const rk_tick *tick) {
    // Each action in game.json is a constant here.
    const rk_vec2 stick = {rk_axis_value(tick, PLAYER, ACTION_MOVE_X), rk_axis_value(tick, PLAYER, ACTION_MOVE_Y)};
    const bool is_moving = rk_vec2_length(stick) > 0;
    character->velocity = rk_vec2_scale(rk_vec2_limit_length(stick, 1), self->speed);
    if (is_moving) {
        self->facing = rk_vec2_normalize(stick);
    }
    sprite->flip_x = self->facing.x < 0;
    rk_play_clip(animation, is_moving ? "run" : "idle");
}

RK_ON(tick, after = walk)
void shoot(Hero *self, const rk_transform *transform, const rk_tick *tick, rk_commands *commands) {
    if (rk_button_held(tick, PLAYER, ACTION_SHOOT) && rk_cooldown_try(&self->reload, self->reload_seconds)) {
        const rk_vec2 velocity = rk_vec2_scale(self->facing, self->bolt_speed);
        rk_instantiate(commands, ASSET_BOLT_PREFAB, transform->position,
                       RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .velocity = velocity));
        rk_play_sound(commands, ASSET_SHOOT_WAV, transform->position);
    }
}

// A bolt's collider is a trigger: it pushes nothing, and gets an event when it comes into a wall or a creature.
RK_ON(event, with = Bolt)
void strike(const rk_trigger_enter *touch, const rk_transform *transform, rk_entity entity, const rk_tick *tick,
            rk_commands *commands) {
    if (RK_HAS(tick, touch->other, Hero) || RK_HAS(tick, touch->other, Bolt)) {
        return;
    }
    if (RK_HAS(tick, touch->other, Health)) {
        rk_send(commands, touch->other, RK_VALUE(Hit));
    }
    rk_emit(commands, RK_VALUE(rk_burst, .at = transform->position, .preset = RK_PARTICLES_SPARKS, .scale = 0.3f));
    rk_despawn(commands, entity);
}
