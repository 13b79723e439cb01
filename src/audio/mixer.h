#pragma once
#include "audio/output.h"
#include "base/within.h"
#include <retick/asset_manager.h>
#include <retick/camera.h>
#include <retick/sound.h>

#define RK_BUS_COUNT (RK_BUS_MASTER + 1)
/// The shortest fade that does not click.
#define RK_QUICK_FADE_SECONDS 0.03f

/// A value on its way to a goal.
typedef struct rk_ramp {
    float value, goal, seconds_left;
} rk_ramp;

/// One playing of a sound.
typedef struct rk_mixer_voice {
    uint64_t id;  ///< 0 for a free channel.
    uint64_t key; ///< The caller's, to find it by.
    rk_sound sound;
    bool loops;
    float loop_start, loop_end; ///< Seconds. With both 0, the clip's own.
    rk_ramp fade;
    double seconds; ///< Of the sound that have played, counting each time round a loop.
    /// It no longer counts as playing, and keeps its channel only for its fade or the device's last samples.
    bool is_leaving;
    uint32_t copies;              ///< How many of its sound started with it, itself included.
    const rk_sound_clip *clip;    ///< NULL until it has loaded and started.
    const rk_loaded_asset *asset; ///< Holds `clip`, unless that is the blip of a broken sound.

    // For whoever keeps it in step with a component.
    bool is_wanted;
    float fade_out_seconds;
} rk_mixer_voice;

typedef struct rk_mixer_desc {
    const rk_output_backend *backend;
    rk_output *output; ///< With `rk_mixer_channel_count` channels.
    uint32_t most_voices, most_per_sound;
    /// Lends a sound whose value starts with an `rk_sound_clip`. NULL while it loads, and for good with `*has_failed`.
    const rk_loaded_asset *(*find)(void *user, rk_sound_ref sound, bool *has_failed);
    void *user;
} rk_mixer_desc;

/// Decides what plays and how loud, by the frames' clock alone.
typedef struct rk_mixer {
    rk_mixer_desc desc;
    rk_mixer_voice *voices; ///< By channel.
    uint32_t channel_count;
    uint64_t last_id;
    rk_sound_clip blip, looping_blip;
    float volumes[RK_BUS_COUNT];
    rk_ramp levels[RK_BUS_COUNT];
    rk_camera_view listeners[RK_MAX_SCREENS];
    uint32_t listener_count; ///< With none, every place is heard in full.
} rk_mixer;

uint32_t rk_mixer_channel_count(uint32_t most_voices);
/// Nothing plays until it is connected, which is done once.
void rk_mixer_init(rk_mixer *mixer);
void rk_mixer_connect(rk_mixer *mixer, const rk_mixer_desc *desc);
/// Closes the output, and has what is playing go on from where it is on another, of as many channels.
void rk_mixer_move_to(rk_mixer *mixer, const rk_output_backend *backend, rk_output *output);
void rk_mixer_free(rk_mixer *mixer);

/// Takes a voice for `wish`, from another if it outranks one. NULL if it does not.
rk_mixer_voice *rk_mixer_play(rk_mixer *mixer, const rk_mixer_voice *wish);
/// The voice of that key, even one that is leaving, or NULL.
rk_mixer_voice *rk_mixer_find(rk_mixer *mixer, uint64_t key);
void rk_mixer_fade_out(rk_mixer_voice *voice, float seconds);
/// How loud a sound is where it is, before fades and buses.
float rk_mixer_loudness(const rk_mixer *mixer, const rk_sound *sound);
/// Lets time pass for what is playing.
void rk_mixer_advance(rk_mixer *mixer, float seconds);
/// Tells the output how things stand, and starts the voices that are ready.
void rk_mixer_flush(rk_mixer *mixer);

void rk_ramp_to(rk_ramp *ramp, float goal, float seconds);
