// What one machine shows in the world, beyond the sprites. None of it is part of the simulation.
#include "screens.h"

rk_color color_of(uint32_t place) {
    static const rk_color colors[PLACES] = {{255, 110, 110, 255}, {100, 172, 255, 255}, {255, 208, 70, 255},
                                            {90, 214, 138, 255},  {196, 136, 250, 255}, {255, 156, 84, 255},
                                            {255, 146, 200, 255}, {80, 222, 222, 255}};
    return colors[place % PLACES];
}

/// A ring that widens and fades, on a local entity.
RK_COMPONENT(Ripple) {
    rk_vec2 at;
    float reach, seconds, age;
    rk_color color;
    int32_t layer;
};

RK_FRAME_SYSTEM(phase = pre_render)
void widen(Ripple *ripple, rk_entity entity, rk_draw *draw, const rk_frame *frame) {
    ripple->age = rk_min(ripple->age + frame->dt / ripple->seconds, 1);
    rk_pen pen = {ripple->color, .layer = ripple->layer, .width = 4};
    pen.color.a = (uint8_t)((float)pen.color.a * (1 - ripple->age));
    rk_draw_circle(draw, ripple->at, ripple->reach * rk_ease(RK_EASE_QUART_OUT, ripple->age), pen);
    if (ripple->age >= 1) {
        rk_world_despawn(frame->world, entity, NULL);
    }
}

static void start_ripple(const rk_frame *frame, Ripple ripple) {
    rk_world_spawn_local(frame->world, &RK_VALUE_OF(Ripple, ripple), 1, NULL);
}

RK_ON(effect)
void show_whack(const Whack *whack, rk_cameras *cameras, rk_audio *audio, const rk_frame *frame) {
    start_ripple(frame, (Ripple){whack->at, .reach = 54, .seconds = 0.35f, .color = {255, 170, 50, 255}, .layer = 5});
    rk_cameras_shake(cameras, RK_ALL_SCREENS, 4, 0.18f);
    rk_audio_play_with(
        audio, RK_VALUE(rk_sound, .sound = ASSET_SOUNDS_WHACK_WAV, .has_position = true, .position = whack->at));
}

RK_ON(effect)
void show_splash(const Splash *splash, rk_particles *particles, rk_audio *audio, const rk_frame *frame) {
    start_ripple(frame, (Ripple){splash->at, .reach = 70, .seconds = 1.3f,
                                 .color = {200, 232, 255, splash->is_penguin ? 255 : 90}, .layer = -4});
    if (splash->is_penguin) {
        rk_particles_burst(particles, RK_VALUE(rk_burst, .at = splash->at, .style = ASSET_SPRAY_DATA, .layer = 5));
        rk_audio_play_with(
            audio, RK_VALUE(rk_sound, .sound = ASSET_SOUNDS_SPLASH_WAV, .has_position = true, .position = splash->at));
    }
}

RK_FRAME_SYSTEM(phase = pre_render)
void show_shadow(const Penguin *penguin, const rk_body *body, rk_entity entity, rk_draw *draw) {
    const rk_vec2 at = rk_draw_pose(draw, entity).position;
    rk_draw_circle(draw, rk_vec2_add(at, (rk_vec2){0, 5}), 20, (rk_pen){{40, 90, 150, 70}});
    if (penguin->stance.state == BRACING) {
        rk_draw_circle(draw, at, 29, (rk_pen){color_of(penguin->place), .layer = 4, .width = 4});
    }
    for (int ghost = 1; penguin->stance.state == DASHING && ghost <= 3; ghost++) {
        rk_pen pen = {color_of(penguin->place), .layer = 1};
        pen.color.a = 70;
        rk_draw_circle(draw, rk_vec2_sub(at, rk_vec2_scale(body->velocity, 0.04f * (float)ghost)),
                       (float)(18 - 3 * ghost), pen);
    }
}

RK_ON(draw)
void show_name(const Penguin *self, const Match *match, rk_entity entity, rk_ui *ui, rk_draw *draw,
               const rk_frame *frame) {
    if (match->is_exhibition) {
        return;
    }
    const rk_vec2 at = rk_draw_pose(draw, entity).position;
    const bool is_mine = rk_game_player_is_local(frame->game, self->place);
    const rk_text_style style = {
        .size = is_mine ? 16 : 13, .pivot = {0.5f, 1}, .outline = INK, .bold = true, .literal = true};
    rk_draw_text(draw, name_of(ui, frame->game, self->place), rk_vec2_add(at, (rk_vec2){0, -26}),
                 (rk_pen){is_mine ? (rk_color){255, 255, 255, 255} : color_of(self->place), .layer = 6}, &style);
    if (is_mine && !rk_cooldown_is_ready(&self->breath)) {
        const rk_vec2 corner = rk_vec2_add(at, (rk_vec2){-16, 28});
        rk_draw_box_from(draw, corner, (rk_vec2){32, 4}, (rk_pen){INK, .layer = 6});
        rk_draw_box_from(draw, corner, (rk_vec2){32 * rk_cooldown_progress(&self->breath), 4},
                         (rk_pen){GOLD, .layer = 6});
    }
}

RK_FRAME_SYSTEM(phase = scene_start)
void hush_the_exhibition(const Match *match, rk_audio *audio) {
    rk_audio_fade_bus(audio, RK_BUS_EFFECTS, match->is_exhibition ? 0.25f : 1, 0);
}
