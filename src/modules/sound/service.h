#pragma once
#include "modules/sound/follow.h"
#include "modules/sound/shelf.h"
#include "runtime/user_file.h"

typedef struct rk_lost_device {
    const rk_output_backend *backend; ///< NULL while none is lost.
    float wait, seconds_left;         ///< Until the next look for one.
} rk_lost_device;

struct rk_audio {
    rk_game *game;
    rk_mixer mixer;
    rk_lost_device lost;
    rk_sound_shelf shelf;
    rk_sound_follower follower;
    rk_user_file saved_volumes;
    float seconds_until_saving; ///< 0 if no volume has changed.
};

/// It starts with no output, and then plays and loads nothing.
rk_audio *rk_audio_create(rk_game *game);
void rk_audio_destroy(rk_audio *audio);
/// Once, before anything plays. Fails, with the cause alone, if the backend does not open.
bool rk_audio_open(rk_audio *audio, const rk_output_backend *backend, bool is_loopback, rk_error *err);
/// For a reload, before anything plays: takes the output, and has music and loops go on. `previous` is left closed.
void rk_audio_take_over(rk_audio *audio, rk_audio *previous);
/// For one that is open. Notices a lost device, and replaces it.
void rk_audio_watch_device(rk_audio *audio, float seconds);
/// Before a frame's ticks, whose sounds start afterwards.
void rk_audio_begin_frame(rk_audio *audio, const rk_frame *frame);
/// After the frame's cameras have moved.
void rk_audio_end_frame(rk_audio *audio, const rk_frame *frame);
/// For a sound that has changed on disk.
void rk_audio_reload(rk_audio *audio, uint64_t id);
/// As `rk_output_backend.render`.
void rk_audio_render(rk_audio *audio, float *samples, uint32_t frames);

void rk_audio_load_volumes(rk_audio *audio);
/// Saves them if that is due after `seconds` more.
void rk_audio_save_volumes(rk_audio *audio, float seconds);
