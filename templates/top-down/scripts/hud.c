// A `frame` hook runs once for each picture. It can read the game, and cannot change it.
#include "game.h"

RK_ON(frame)
void show_health(const Hero *self, const Health *health, rk_ui *ui) {
    rk_ui_row(ui, .gap = 4);
    for (int32_t heart = 0; heart < health->left; heart++) {
        rk_ui_heading(ui, "♥", .color = {255, 110, 110, 255});
    }
    rk_ui_end(ui);
}

RK_ON(frame)
void show_progress(const Rules *self, rk_ui *ui) {
    rk_ui_heading(ui, "Slimes: {0}", .values = RK_STRINGS(rk_ui_format(ui, "%u", self->slimes)),
                  .anchor = RK_ANCHOR_TOP_RIGHT);
    if (self->is_won || self->is_lost) {
        rk_ui_heading(ui, self->is_won ? "All clear!" : "Slimed!", .anchor = RK_ANCHOR_CENTER, .text_size = 56);
    }
    rk_ui_label(ui, "Walk: arrows or stick  ·  Shoot: Space or South  ·  Rewind: R or left shoulder",
                .anchor = RK_ANCHOR_BOTTOM);
}
