#pragma once
#include "host/backend.h"
#include <retick/game.h>

/// Has pointers look through the scene's cameras.
void rk_builder_add_devices(rk_builder *builder);

// Between a window's devices and the game. Both belong on the window's thread.

/// Sends the game an event of the keyboard, the mouse, a gamepad or the focus. Any other is left alone.
void rk_pass_on_input(rk_game *game, const rk_window_event *event, uint64_t at_ns);
/// Does what the game has asked of the devices: rumbling, and taking text.
void rk_serve_devices(rk_game *game, const rk_display *display);
