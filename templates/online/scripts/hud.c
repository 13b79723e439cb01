// A `frame` hook runs once for each picture. It can read the game, and cannot change it.
#include "game.h"

RK_ON(frame)
void show_score(const Runner *self, const rk_possessed *by, rk_entity entity, rk_ui *ui, rk_draw *draw,
                const rk_frame *frame) {
    // Online, this machine's player may have any seat, so never take 0 for "me".
    const bool is_mine = rk_game_player_is_local(frame->game, by->player);
    const rk_vec2 head = rk_vec2_add(rk_draw_pose(draw, entity).position, (rk_vec2){0, -8});
    rk_ui_label(ui, is_mine ? "P{0} (you): {1}" : "P{0}: {1}", .is_in_world = true, .position = head, .bold = true,
                .color = color_of(by->player),
                .values = RK_STRINGS(rk_ui_format(ui, "%u", by->player + 1), rk_ui_format(ui, "%u", self->coins)));
}

RK_ON(frame)
void show_match(const Match *self, rk_ui *ui, const rk_frame *frame) {
    rk_ui_label(ui, "First to {0} coins", .values = RK_STRINGS(rk_ui_format(ui, "%u", self->coins_to_win)),
                .anchor = RK_ANCHOR_BOTTOM_LEFT);
    if (self->has_winner) {
        rk_ui_heading(ui, rk_game_player_is_local(frame->game, self->winner) ? "You win!" : "P{0} wins!",
                      .values = RK_STRINGS(rk_ui_format(ui, "%u", self->winner + 1)), .color = color_of(self->winner),
                      .anchor = RK_ANCHOR_CENTER, .text_size = 56);
    }
    rk_ui_label(ui, "Run: arrows or stick  ·  Dash: Space or South  ·  Leave: Escape or Start  ·  Network: F4",
                .anchor = RK_ANCHOR_TOP);
}
