// A frame system runs once for each picture. It can read the game, and cannot change it.
#include "game.h"

RK_FRAME_SYSTEM()
void show_hud(const Coins *coins, rk_ui *ui) {
    rk_ui_heading(ui, "Coins: {0}", .values = RK_STRINGS(rk_ui_format(ui, "%u / %u", coins->collected, coins->total)));
    if (coins->total > 0 && coins->collected == coins->total) {
        rk_ui_heading(ui, "You found them all!", .anchor = RK_ANCHOR_CENTER, .text_size = 56);
    }
    rk_ui_label(ui, "Run: arrows or stick  ·  Jump: Space or South  ·  Drop: down  ·  Rewind: R or left shoulder",
                .anchor = RK_ANCHOR_BOTTOM);
}
