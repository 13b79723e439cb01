#include <retick/retick.h>

/// Steered by one player.
RK_COMPONENT(Player) {
    uint32_t index;
    RK_FIELD(unit = "px/s", default = 240) float speed;
};

RK_SYSTEM()
void steer(rk_transform *transform, const Player *player, const rk_tick *tick) {
    transform->position.x += rk_axis_value(tick, player->index, ACTION_MOVE_X) * player->speed * tick->dt;
    transform->position.y += rk_axis_value(tick, player->index, ACTION_MOVE_Y) * player->speed * tick->dt;
}

RK_FRAME_SYSTEM()
void show_controls(rk_ui *ui) {
    rk_ui_label(ui, "Move: arrows or stick  ·  Rewind: R or left shoulder", .anchor = RK_ANCHOR_BOTTOM);
}
