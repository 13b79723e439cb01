// Hosting, joining and leaving. This is frame code: it runs once for each picture, on this machine alone.
#include "game.h"

/// On a local entity, which frames may change.
RK_COMPONENT(Menu) {
    /// Of the game to join. This one finds a host on the same machine.
    RK_FIELD(default = "127.0.0.1:7777") RK_BOUNDED_STRING(127) address;
};

// Either choice leads to game.json's `play_scene`. If it fails, the engine tells the player why.
RK_FRAME_SYSTEM()
void show_menu(Menu *menu, rk_ui *ui, const rk_frame *frame) {
    const bool is_busy = rk_game_online_status(frame->game).state != RK_OFFLINE;
    rk_ui_menu(ui, "Coin Dash", .size.x = 460);
    rk_ui_label(ui, "For 2 to 8 players. To try it alone, start the game twice.");
    if (rk_ui_button(ui, "Host", .is_disabled = is_busy)) {
        // What is left out comes from the options, such as `net.address` and `net.name`.
        rk_game_host_online(frame->game, &(rk_online_desc){0});
    }
    const bool joins = rk_ui_button(ui, "Join", .is_disabled = is_busy);
    if (rk_ui_entry(ui, menu->address.text, sizeof menu->address.text, "Address", .is_disabled = is_busy) || joins) {
        rk_game_join_online(frame->game, &(rk_online_desc){.address = menu->address.text});
    }
    if (is_busy && (rk_ui_button(ui, "Cancel") || rk_ui_wants_back(ui))) {
        rk_game_leave_online(frame->game);
    }
    if (!is_busy && rk_ui_button(ui, "Quit")) {
        rk_game_quit(frame->game, 0);
    }
    rk_ui_label(ui, "Choose: arrows or stick  ·  Press: Enter or South", .text_size = 14, .align = RK_ALIGN_CENTER);
    rk_ui_end(ui);
}

RK_ON(frame)
void show_address(const Match *self, rk_ui *ui, const rk_frame *frame) {
    const rk_online_status status = rk_game_online_status(frame->game);
    if (status.is_host) {
        rk_ui_label(ui, "Others join at {0}", .values = RK_STRINGS(status.address), .anchor = RK_ANCHOR_BOTTOM_RIGHT);
    }
}

RK_ON(frame)
void offer_to_leave(const Match *self, rk_ui *ui, const rk_frame *frame) {
    for (uint32_t player = 0; player < rk_game_seat_count(frame->game); player++) {
        if (rk_ui_wants_menu(ui, player)) {
            rk_game_leave_online(frame->game);
        }
    }
}
