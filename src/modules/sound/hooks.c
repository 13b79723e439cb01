// What frames do with the sounds and rumbles of ticks.
#include "modules/sound/effects.h"
#include <retick/frame.h>

RK_ON(effect)
static void rk_start_sound(const rk_sound *sound, const rk_effect *effect, rk_audio *audio) {
    rk_audio_start_effect(audio, sound, effect->id);
}

RK_ON(effect_cancelled)
static void rk_take_back_sound(const rk_sound *sound, const rk_effect *effect, rk_audio *audio) {
    (void)sound;
    rk_audio_cancel_effect(audio, effect->id);
}

RK_ON(effect)
static void rk_start_rumble(const rk_rumbling *rumbling, const rk_effect *effect, const rk_frame *frame) {
    rk_game_rumble(frame->game, rumbling->player, rumbling->heavy, rumbling->light, rumbling->seconds);
    rk_game_note_rumble(frame->game, rumbling->player, effect->id);
}

RK_ON(effect_cancelled)
static void rk_take_back_rumble(const rk_rumbling *rumbling, const rk_effect *effect, const rk_frame *frame) {
    rk_game_cancel_rumble(frame->game, rumbling->player, effect->id);
}
