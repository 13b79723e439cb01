#pragma once
#include <retick/gamepad.h>

/// Says which effect the player's rumble came from.
void rk_game_note_rumble(rk_game *game, uint32_t player, uint64_t effect);
/// Stops it, unless another has taken its place.
void rk_game_cancel_rumble(rk_game *game, uint32_t player, uint64_t effect);
