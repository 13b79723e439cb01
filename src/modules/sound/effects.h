#pragma once
#include "runtime/rumble.h"
#include <retick/gamepad.h>
#include <retick/rumble.h>
#include <retick/sound.h>

// `effect` is the id of an `rk_effect`.

void rk_audio_start_effect(rk_audio *audio, const rk_sound *sound, uint64_t effect);
void rk_audio_cancel_effect(rk_audio *audio, uint64_t effect);
