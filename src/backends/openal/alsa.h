#pragma once
#include <AL/alc.h>

/// `alcOpenDevice` for the default device, without the many lines that ALSA prints when it has no card.
ALCdevice *rk_al_open_default_device(void);
