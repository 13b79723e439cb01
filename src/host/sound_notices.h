#pragma once
#include "modules/camera/painters.h"
#include <retick/sound.h>

/// Names the broken sounds that are playing, or have just played, over the picture.
rk_painter rk_sound_notices_painter(rk_audio *audio);
