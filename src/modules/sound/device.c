// Carries on in silence while a device is gone, and looks for another.
#include "audio/codes.h"
#include "modules/sound/service.h"
#include "runtime/game.h"

/// A look can hold up a frame, so each wait is twice the last.
#define FIRST_WAIT_SECONDS 0.25f

static void lose(rk_audio *audio) {
    audio->lost = (rk_lost_device){audio->mixer.desc.backend, FIRST_WAIT_SECONDS, FIRST_WAIT_SECONDS};
    rk_mixer_move_to(&audio->mixer, &rk_silent_output, NULL);
    rk_report_warning(audio->game->report, RK_CODE_NO_SOUND_DEVICE, (rk_place){0},
                      "the sound device is gone, so the game is silent until there is one; connect one");
}

static void look_again(rk_audio *audio) {
    rk_lost_device *lost = &audio->lost;
    rk_output *output = NULL;
    if (lost->backend->open(&output, &(rk_output_desc){audio->mixer.channel_count}, NULL)) {
        rk_mixer_move_to(&audio->mixer, lost->backend, output);
        *lost = (rk_lost_device){0};
    } else {
        lost->wait *= 2;
        lost->seconds_left = lost->wait;
    }
}

void rk_audio_watch_device(rk_audio *audio, float seconds) {
    if (audio->lost.backend != NULL) {
        audio->lost.seconds_left -= seconds;
        if (audio->lost.seconds_left <= 0) {
            look_again(audio);
        }
    } else if (audio->mixer.desc.backend->is_lost(audio->mixer.desc.output)) {
        lose(audio);
    }
}
