// What one machine shows in the world, beyond the sprites. None of it is part of the simulation.
#include "local_player.h"
#include "swarm.h"

static const rk_color INK = {20, 24, 36, 220};
static const rk_color PALE = {235, 240, 250, 255};
static const rk_color GOLD = {255, 214, 90, 255};

/// A ring that widens and fades, on a local entity.
RK_COMPONENT(Ripple) {
    rk_vec2 at;
    float reach, age;
    rk_color color;
};

RK_ON(effect)
void show_pulse(const Pulse *pulse, const rk_frame *frame) {
    rk_world_spawn_local(frame->world, &RK_VALUE(Ripple, .at = pulse->at, .reach = pulse->reach, .color = PALE), 1,
                         NULL);
}

RK_ON(effect)
void show_pop(const Pop *pop, const rk_frame *frame) {
    rk_world_spawn_local(frame->world, &RK_VALUE(Ripple, .at = pop->at, .reach = 9, .color = GOLD), 1, NULL);
}

RK_FRAME_SYSTEM(phase = pre_render)
void widen(Ripple *ripple, rk_entity entity, rk_draw *draw, const rk_frame *frame) {
    ripple->age += frame->dt / 0.35f;
    rk_pen pen = {ripple->color, .layer = 5, .width = 2};
    pen.color.a = (uint8_t)(255 * (1 - rk_ease(RK_EASE_QUAD_IN, ripple->age)));
    rk_draw_circle(draw, ripple->at, ripple->reach * rk_ease(RK_EASE_QUART_OUT, ripple->age), pen);
    if (ripple->age >= 1) {
        rk_world_despawn(frame->world, entity, NULL);
    }
}

RK_FRAME_SYSTEM()
void follow_my_hero(rk_camera *camera, const rk_frame *frame) {
    const rk_entity hero = rk_game_player_body(frame->game, first_local_player(frame->game));
    camera->follow = rk_entity_is_none(hero) ? camera->follow : hero;
}

RK_ON(draw)
void show_health(const Hero *self, const Health *health, const rk_possessed *by, rk_entity entity, rk_draw *draw,
                 const rk_frame *frame) {
    Talents talents;
    if (rk_world_get(frame->world, by->soul, RK_TYPE(Talents), &talents)) {
        const rk_vec2 corner = rk_vec2_add(rk_draw_pose(draw, entity).position, (rk_vec2){-8, -19});
        const float share = rk_clamp(health->left / talents.vigour, 0, 1);
        rk_draw_box_from(draw, corner, (rk_vec2){16, 2}, (rk_pen){INK, .layer = 6});
        rk_draw_box_from(draw, corner, (rk_vec2){16 * share, 2}, (rk_pen){{240, 70, 70, 255}, .layer = 6});
    }
}
