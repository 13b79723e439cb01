// All that one machine shows and asks, beyond the sprites. None of it is part of the simulation.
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

/// The seats are counted from 0, so this is past them all if nobody here plays.
static uint32_t first_local_player(const rk_game *game) {
    uint32_t player = 0;
    while (player < rk_game_seat_count(game) && !rk_game_player_is_local(game, player)) {
        player++;
    }
    return player;
}

RK_FRAME_SYSTEM()
void follow_my_hero(rk_camera *camera, const rk_frame *frame) {
    const rk_entity hero = rk_game_player_body(frame->game, first_local_player(frame->game));
    camera->follow = rk_entity_is_none(hero) ? camera->follow : hero;
}

static void draw_bar(rk_draw *draw, rk_vec2 corner, rk_vec2 size, float share, rk_pen pen) {
    rk_draw_box_from(draw, corner, size, (rk_pen){INK, pen.layer, .on_screen = pen.on_screen});
    rk_draw_box_from(draw, corner, (rk_vec2){size.x * rk_clamp(share, 0, 1), size.y}, pen);
}

RK_ON(draw)
void show_health(const Hero *self, const Health *health, const rk_possessed *by, rk_entity entity, rk_draw *draw,
                 const rk_frame *frame) {
    Talents talents;
    if (rk_world_get(frame->world, by->soul, RK_TYPE(Talents), &talents)) {
        const rk_vec2 corner = rk_vec2_add(rk_draw_pose(draw, entity).position, (rk_vec2){-8, -19});
        draw_bar(draw, corner, (rk_vec2){16, 2}, health->left / talents.vigour,
                 (rk_pen){{240, 70, 70, 255}, .layer = 6});
    }
}

RK_ON(draw)
void show_experience(const Horde *self, rk_draw *draw) {
    const float share = (float)self->experience / (float)self->next_level_at;
    draw_bar(draw, (rk_vec2){16, 12}, (rk_vec2){rk_draw_screen_size(draw).x - 32, 10}, share,
             (rk_pen){GOLD, .on_screen = true});
}

RK_ON(frame)
void pick_by_key(const LevelUp *self, const rk_frame *frame) {
    const uint32_t player = first_local_player(frame->game);
    // As the cards lie: left, middle and right.
    const rk_gamepad_button buttons[CARDS] = {RK_PAD_WEST, RK_PAD_NORTH, RK_PAD_EAST};
    for (int32_t card = 0; card < CARDS && (self->have_picked >> player & 1) == 0; card++) {
        if (rk_game_key_is_down(frame->game, (rk_key)(RK_KEY_1 + card)) ||
            rk_game_gamepad_is_down(frame->game, player, buttons[card])) {
            rk_game_send_command(frame->game, player, RK_VALUE(Pick, .card = card));
        }
    }
}

static void draw_emblem(rk_draw *draw, Upgrade upgrade, rk_vec2 at) {
    const rk_pen pen = {PALE, .layer = 2, .width = 6, .on_screen = true};
    for (int i = -1; i <= 1; i++) {
        const float step = 26 * (float)i;
        if (upgrade == UPGRADE_SPEED) {
            rk_draw_line(draw, (rk_vec2){at.x + step - 10, at.y - 26}, (rk_vec2){at.x + step + 10, at.y + 1}, pen);
            rk_draw_line(draw, (rk_vec2){at.x + step + 10, at.y - 1}, (rk_vec2){at.x + step - 10, at.y + 26}, pen);
        } else if (upgrade == UPGRADE_PULSE) {
            rk_draw_circle(draw, at, 30 + step * 0.6f, pen);
        }
    }
    if (upgrade == UPGRADE_REACH) {
        rk_draw_circle(draw, at, 54, pen);
        rk_draw_line(draw, at, (rk_vec2){at.x + 50, at.y}, pen);
    } else if (upgrade == UPGRADE_VIGOUR) {
        rk_draw_box(draw, at, (rk_vec2){80, 24}, (rk_pen){{240, 70, 70, 255}, 2, .on_screen = true});
        rk_draw_box(draw, at, (rk_vec2){24, 80}, (rk_pen){{240, 70, 70, 255}, 2, .on_screen = true});
    }
}

// Each card has as many pips as the key that picks it.
RK_ON(draw)
void show_cards(const LevelUp *self, rk_draw *draw) {
    const rk_vec2 middle = rk_vec2_scale(rk_draw_screen_size(draw), 0.5f);
    const rk_vec2 size = {170, 230};
    for (uint32_t card = 0; card < self->cards.count; card++) {
        const rk_vec2 at = {middle.x + 200 * ((float)card - 1), middle.y};
        rk_draw_box(draw, at, size, (rk_pen){INK, 1, .on_screen = true});
        rk_draw_box(draw, at, size, (rk_pen){GOLD, 1, .width = 3, .on_screen = true});
        draw_emblem(draw, self->cards.items[card], (rk_vec2){at.x, at.y - 20});
        for (uint32_t pip = 0; pip <= card; pip++) {
            rk_draw_circle(draw, (rk_vec2){at.x + 22 * (float)pip - 11 * (float)card, at.y + 80}, 7,
                           (rk_pen){GOLD, 2, .on_screen = true});
        }
    }
    draw_bar(draw, (rk_vec2){middle.x - 285, middle.y + 135}, (rk_vec2){570, 6},
             1 - rk_cooldown_progress(&self->patience), (rk_pen){PALE, 1, .on_screen = true});
}
