#include "ring.h"

RK_COMPONENT(Flash) {
    rk_vec2 at;
    float age;
    bool was_blocked;
};

/// What this machine has been told.
static struct { uint32_t delivered, confirmed, cancelled; } thuds;

RK_FRAME_SYSTEM(phase = game_start)
void choose_styles(const rk_frame *frame) {
    rk_game_set_join_data(frame->game, 1, RK_VALUE(Training, .style = STYLE_HEAVY));
}

RK_ON(effect)
void flash(const Thud *thud, const rk_frame *frame) {
    thuds.delivered++;
    rk_world_spawn_local(frame->world, &RK_VALUE(Flash, .at = thud->at, .was_blocked = thud->was_blocked), 1, NULL);
}

RK_ON(effect_confirmed)
void count_confirmed(const Thud *thud) {
    thuds.confirmed++;
}

RK_ON(effect_cancelled)
void count_cancelled(const Thud *thud) {
    thuds.cancelled++;
}

RK_ON(effect)
void announce(const Won *won, rk_logger *log) {
    RK_LOG(log, RK_LOG_INFO, "ring", "player %u wins the match", won->player + 1);
}

RK_FRAME_SYSTEM(phase = game_stop)
void sum_up(const Match *match, rk_logger *log) {
    RK_LOG(log, RK_LOG_INFO, "ring", "in all, %u blows: %u thuds delivered, %u confirmed, %u cancelled", match->blows,
           thuds.delivered, thuds.confirmed, thuds.cancelled);
}

RK_FRAME_SYSTEM(phase = pre_render)
void fade(Flash *flash, rk_entity entity, rk_draw *draw, const rk_frame *frame) {
    flash->age += frame->unscaled_dt / 0.2f;
    const rk_color color = flash->was_blocked ? (rk_color){150, 220, 255, 255} : (rk_color){255, 240, 150, 255};
    rk_draw_circle(draw, flash->at, 4 + 10 * flash->age, (rk_pen){color, .layer = 2, .width = 3 * (1 - flash->age)});
    if (flash->age >= 0.9f) {
        rk_world_despawn(frame->world, entity, NULL);
    }
}

RK_ON(draw)
void show_fist(const Fighter *self, rk_entity entity, rk_draw *draw) {
    static const float reaches[] = {
        [READY] = 15, [BLOCKING] = 14, [WINDING_UP] = 4, [STRIKING] = REACH - 13, [REELING] = 8, [DOWN] = 0};
    const Stance stance = self->stance.state;
    const rk_vec2 at = {rk_draw_pose(draw, entity).position.x + self->facing * reaches[stance], -34};
    if (stance != DOWN) {
        rk_draw_box(draw, at, stance == BLOCKING ? (rk_vec2){4, 26} : (rk_vec2){9, 9},
                    (rk_pen){{240, 240, 240, 255}, .layer = 1});
    }
}

RK_ON(draw)
void show_standing(const Fighter *self, const rk_sprite *sprite, const rk_possessed *by, rk_draw *draw,
                   const rk_frame *frame) {
    const float width = rk_draw_screen_size(draw).x / 2 - 60;
    const rk_vec2 corner = {40 + (float)by->player * (width + 40), 40};
    const rk_pen pen = {sprite->color, .on_screen = true};
    rk_draw_box_from(draw, corner, (rk_vec2){width, 24}, (rk_pen){{0, 0, 0, 160}, .on_screen = true});
    rk_draw_box_from(draw, corner, (rk_vec2){width * rk_max((float)self->health / FULL_HEALTH, 0), 24}, pen);
    Record record = {0};
    rk_world_get(frame->world, by->soul, RK_TYPE(Record), &record);
    for (int32_t round = 0; round < record.rounds; round++) {
        rk_draw_circle(draw, (rk_vec2){corner.x + 10 + 26 * (float)round, corner.y + 46}, 9, pen);
    }
}
