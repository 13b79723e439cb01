#include "game.h"

RK_ON(event)
void take_hit(Health *health, const Hit *hit, rk_sprite *sprite, const rk_transform *transform, rk_entity entity,
              const rk_tick *tick, rk_commands *commands) {
    // `retick test` has bots play, and shows the shortest way that they find to break this.
    rk_assert(tick, health->left > 0, "it was hit after its end");
    health->left--;
    sprite->color = (rk_color){255, 70, 70, 255};
    RK_TWEEN(commands, entity, rk_sprite, color, {255, 255, 255, 255}, .seconds = 0.4f);
    rk_play_sound(commands, health->left > 0 ? ASSET_HURT_WAV : ASSET_POP_WAV, transform->position);
    if (health->left == 0) {
        rk_emit(commands, RK_VALUE(rk_burst, .at = transform->position, .preset = RK_PARTICLES_DUST, .scale = 0.6f));
        rk_despawn(commands, entity);
    }
}

RK_ON(tick)
void judge(Rules *self, const rk_tick *tick, rk_commands *commands) {
    self->slimes = RK_COUNT_OF(tick, Slime);
    // A sequence goes on in each tick from where it was waiting.
    RK_SEQUENCE(&self->script) {
        RK_WAIT_UNTIL(self->slimes == 0 || RK_COUNT_OF(tick, Hero) == 0);
        self->is_won = self->slimes == 0;
        self->is_lost = !self->is_won;
        RK_WAIT(3);
        rk_request_scene(commands, ASSET_MAIN_SCENE);
    }
}
