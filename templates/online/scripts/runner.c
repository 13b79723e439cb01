// Nothing here or in match.c knows of a network. Every machine runs these same ticks with everyone's input, and the
// engine rolls them back when it has guessed someone's wrongly. So keep all that changes in components.
#include "game.h"

RK_ON(added)
void dress(Runner *self, const rk_possessed *by, rk_sprite *sprite) {
    sprite->color = color_of(by->player);
}

RK_ON(tick)
void run(Runner *self, const rk_possessed *by, rk_body *body, rk_sprite *sprite, rk_animation *animation,
         const rk_transform *transform, const rk_tick *tick, rk_commands *commands) {
    const rk_vec2 stick = {rk_axis_value(tick, by->player, ACTION_MOVE_X),
                           rk_axis_value(tick, by->player, ACTION_MOVE_Y)};
    const bool is_moving = rk_vec2_length(stick) > 0;
    rk_body_add_force(body, tick, rk_vec2_scale(rk_vec2_limit_length(stick, 1), self->force));
    if (is_moving && rk_button_pressed(tick, by->player, ACTION_DASH) && rk_cooldown_try(&self->breath, 1)) {
        rk_body_add_impulse(body, rk_vec2_scale(rk_vec2_normalize(stick), self->dash_impulse));
        // It plays once, however often this tick is run again.
        rk_play_sound(commands, ASSET_DASH_WAV, transform->position);
    }
    if (stick.x != 0) {
        sprite->flip_x = stick.x < 0;
    }
    rk_play_clip(animation, is_moving ? "run" : "idle");
}

// If two runners reach a coin in one tick, it is gone before the second event, so only one gets it.
RK_ON(event, with = Coin)
void collect(const rk_trigger_enter *touch, const rk_transform *transform, rk_entity entity, const rk_tick *tick,
             rk_commands *commands) {
    Runner *runner = RK_EDIT(tick, touch->other, Runner);
    if (runner == NULL) {
        return;
    }
    runner->coins++;
    const uint32_t player = RK_MUST_GET(tick, touch->other, rk_possessed)->player;
    rk_broadcast(commands, RK_VALUE(Scored, .player = player, .coins = runner->coins));
    rk_play_sound(commands, ASSET_COIN_WAV, transform->position);
    rk_emit(commands, RK_VALUE(rk_burst, .at = transform->position, .preset = RK_PARTICLES_SPARKS, .scale = 0.4f));
    rk_despawn(commands, entity);
}
