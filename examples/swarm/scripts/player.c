#include "swarm.h"

RK_SYSTEM()
void steer_player(Motion *motion, const Player *player, const rk_tick *tick) {
    const rk_vec2 stick = {rk_axis_value(tick, player->index, ACTION_MOVE_X),
                           rk_axis_value(tick, player->index, ACTION_MOVE_Y)};
    motion->velocity = rk_vec2_scale(rk_vec2_limit_length(stick, 1), player->speed);
}

RK_SYSTEM(every = 8, before = steer_creature)
void be_seen(const rk_transform *transform, const Player *player, Presence *presence, const rk_tick *tick) {
    if (player->index < LOOKS) {
        presence->positions[player->index] = transform->position;
        presence->call_ranges[player->index] = rk_button_held(tick, player->index, ACTION_CALL) ? 420.0f : 0.0f;
        presence->shy_ranges[player->index] = 44;
    }
}

RK_SYSTEM(every = 32)
void dress(rk_sprite *sprite, const Player *player) {
    sprite->source.x = (uint16_t)(player->index % LOOKS * SHEET_CELL);
}
