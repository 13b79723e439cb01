#pragma once
#include "audio/output.h"
#include <retick/builder.h>

/// Adds sounds as assets, their types, the service rk_audio, and rumble from ticks.
void rk_builder_add_sound(rk_builder *builder);
/// For a host that has opened a window, before the game starts: `audio.output` "auto" then means the device.
void rk_game_want_sound(rk_game *game);

/// As `rk_sound_clip_load`, with the engine's decoder and the file's import settings.
bool rk_sound_file_load(rk_sound_clip *clip, const char *file, rk_report *report);
/// NULL if it does not load.
const rk_output_backend *rk_sound_device_backend(rk_error *cause);
