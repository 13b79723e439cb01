#include "walkers.h"

RK_SYSTEM()
void walk(rk_transform *transform, Walker *walker, const rk_tiles *tiles) {
    const rk_vec2 next = rk_vec2_add(transform->position, walker->step);
    if (rk_tiles_solid_at(tiles, next)) {
        walker->step = rk_vec2_negate(walker->step);
    } else {
        transform->position = next;
    }
}

RK_SYSTEM(with = Dispenser)
void fire_bullet(const rk_tick *tick, rk_commands *commands) {
    if (tick->number == 0 && rk_button_held(tick, 0, ACTION_FIRE)) {
        rk_spawn(commands, RK_VALUE(rk_transform, .position = {0, 0}), RK_VALUE(rk_sprite));
    }
}

RK_SYSTEM(with = Dispenser)
void drop_pickup(const rk_tick *tick, rk_commands *commands) {
    if (tick->number == 0 && !rk_button_held(tick, 0, ACTION_FIRE)) {
        rk_spawn(commands, RK_VALUE(rk_transform, .position = {10, 0}), RK_VALUE(rk_sprite));
    }
}

RK_SYSTEM(every = 8)
void plod(rk_transform *transform, const Plodder *plodder, const rk_tick *tick) {
    transform->position.x += rk_button_held(tick, 0, ACTION_FIRE) ? -plodder->step : plodder->step;
}

RK_SYSTEM(every = 8, stagger = true)
void straggle(rk_transform *transform, const Straggler *straggler) {
    transform->position.x += straggler->step;
}

RK_ON(physics_step)
void stomp(const Stomper *self, rk_transform *transform) {
    transform->position.x += self->step;
}

RK_SYSTEM(with = Spinner)
void spin(rk_transform *transform) {
    transform->rotation += 0.01f;
}

RK_ON(tick)
void box(Boxer *self, rk_animation *animation, rk_entity entity, const rk_tick *tick) {
    if (rk_button_pressed(tick, 0, ACTION_FIRE)) {
        rk_restart_clip(animation, "punch");
    }
    self->fist = rk_clip_box(tick, entity, "hit");
    self->ticks_with_a_box += !rk_rect_is_empty(self->fist);
    rk_clip_point(tick, entity, "muzzle", &self->muzzle);
}

RK_ON(event)
void hear_step(Boxer *self, const rk_clip_event *event) {
    self->steps += rk_name_is(&event->name, "step");
}

RK_ON(event)
void hear_end(Boxer *self, const rk_clip_ended *ended, rk_animation *animation, const rk_tick *tick) {
    self->ends += rk_name_is(&ended->clip, "punch");
    self->ended_at = tick->number;
    rk_play_clip(animation, "walk");
}
