#pragma once
#include "audio/clip.h"

#define RK_BLIP_HERTZ 880

/// What plays in place of a broken sound: a short, quiet tone. One for a loop has a pause after it. Free it as any
/// clip.
rk_sound_clip rk_blip_create(bool is_for_loop);
