#pragma once
#include <retick/builder.h>

/// Adds sounds as assets, their types, the service rk_audio, and rumble from ticks.
void rk_builder_add_sound(rk_builder *builder);
/// For a host that has opened a window, before the game starts: `audio.output` "auto" then means the device.
void rk_game_want_sound(rk_game *game);
