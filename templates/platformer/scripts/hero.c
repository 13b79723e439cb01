// A `tick` hook runs 512 times a second. These only set a velocity: the engine's rk_character then moves the hero, up
// slopes and through one-way platforms. F2 shows what it collides with.
#include "game.h"

enum { PLAYER = 0 };

RK_ON(added)
void remember_start(Hero *self, const rk_transform *transform) {
    self->start = transform->position;
}

RK_ON(tick)
void run(Hero *self, rk_character *character, const rk_tick *tick) {
    // Each action in game.json is a constant here.
    const float wanted = rk_axis_value(tick, PLAYER, ACTION_MOVE_X) * self->speed;
    character->velocity.x = rk_move_toward(character->velocity.x, wanted, self->acceleration * tick->dt);
    if (character->is_on_ground && rk_button_pressed(tick, PLAYER, ACTION_DROP)) {
        character->drops_through = true;
    }
}

RK_ON(tick)
void jump(Hero *self, rk_character *character, const rk_transform *transform, const rk_tick *tick,
          rk_commands *commands) {
    // A press counts if it comes a little after leaving the ground, or up to 100 ms before landing.
    if (character->is_on_ground) {
        rk_cooldown_start(&self->footing, 0.08f);
    }
    if (!rk_cooldown_is_ready(&self->footing) && rk_button_take(tick, PLAYER, ACTION_JUMP, 100, &self->jump_press)) {
        character->velocity.y = -self->jump_speed; // Y grows downwards.
        rk_cooldown_start(&self->footing, 0);
        rk_play_sound(commands, ASSET_JUMP_WAV, transform->position);
    }
    // Letting go early makes a low jump.
    if (!rk_button_held(tick, PLAYER, ACTION_JUMP)) {
        character->velocity.y = rk_max(character->velocity.y, -self->jump_speed / 2);
    }
}

// A `late_tick` hook sees where the hero has moved to.
RK_ON(late_tick)
void come_back_from_a_pit(Hero *self, rk_transform *transform, rk_character *character, const rk_tiles *tiles,
                          const rk_tick *tick) {
    // `retick test` has bots play, and shows the shortest way that they find to break this.
    rk_assert(tick, transform->position.x > rk_tiles_min(tiles).x && transform->position.x < rk_tiles_max(tiles).x,
              "the hero has left the map by its side");
    if (transform->position.y > rk_tiles_max(tiles).y + 64) {
        transform->position = self->start;
        character->velocity = (rk_vec2){0, 0};
    }
}

// The clips are in hero.sheet.
RK_ON(late_tick)
void animate(Hero *self, const rk_character *character, rk_sprite *sprite, rk_animation *animation) {
    const bool is_moving = rk_abs(character->velocity.x) > 1;
    if (is_moving) {
        sprite->flip_x = character->velocity.x < 0;
    }
    if (character->is_on_ground) {
        rk_play_clip(animation, is_moving ? "run" : "idle");
    } else {
        rk_play_clip(animation, character->velocity.y < 0 ? "jump" : "fall");
    }
}
