#include "modules/sound/service.h"

#include "audio/codes.h"
#include "modules/sound/effects.h"
#include "runtime/game.h"
#include <math.h>

#define CANCELLING_FADE_SECONDS 0.08f

rk_audio *rk_audio_create(rk_game *game) {
    rk_audio *audio = RK_NEW(rk_audio, 1);
    audio->game = game;
    audio->shelf = (rk_sound_shelf){game->assets, game->report};
    rk_mixer_init(&audio->mixer);
    rk_audio_load_volumes(audio);
    return audio;
}

void rk_audio_destroy(rk_audio *audio) {
    const rk_mixer_desc desc = audio->mixer.desc;
    rk_audio_save_volumes(audio, INFINITY);
    rk_user_file_close(&audio->saved_volumes);
    rk_mixer_free(&audio->mixer);
    if (desc.backend != NULL) {
        desc.backend->close(desc.output);
    }
    rk_sound_shelf_free(&audio->shelf);
    free(audio);
}

bool rk_audio_open(rk_audio *audio, const rk_output_backend *backend, bool is_loopback, rk_error *err) {
    const rk_options *options = audio->game->options;
    rk_mixer_desc desc = {.backend = backend,
                          .most_voices = (uint32_t)rk_options_integer(options, "audio.voices"),
                          .most_per_sound = (uint32_t)rk_options_integer(options, "audio.voices_per_sound"),
                          .find = rk_sound_shelf_find,
                          .user = &audio->shelf};
    if (!backend->open(&desc.output, &(rk_output_desc){rk_mixer_channel_count(desc.most_voices), is_loopback}, err)) {
        return false;
    }
    audio->shelf.waits = is_loopback || audio->game->desc.waits_for_scenes;
    rk_mixer_connect(&audio->mixer, &desc);
    return true;
}

static void borrow_output(rk_audio *audio, rk_audio *previous) {
    rk_mixer_desc desc = previous->mixer.desc;
    desc.user = &audio->shelf;
    audio->shelf.waits = previous->shelf.waits;
    audio->lost = previous->lost;
    rk_mixer_connect(&audio->mixer, &desc);
}

void rk_audio_take_over(rk_audio *audio, rk_audio *previous) {
    rk_mixer *mixer = &audio->mixer;
    const rk_mixer *old = &previous->mixer;
    const rk_mixer_desc old_desc = old->desc;
    rk_audio_save_volumes(previous, INFINITY);
    memcpy(mixer->volumes, old->volumes, sizeof mixer->volumes);
    if (mixer->channel_count == 0 && old->channel_count > 0) {
        borrow_output(audio, previous);
    }
    for (uint32_t i = 0; i < mixer->channel_count && i < old->channel_count; i++) {
        const rk_mixer_voice *voice = &old->voices[i];
        // Those that a component keeps going. They start again from where they are, once their sounds have loaded.
        if (voice->id != 0 && !voice->is_leaving && (voice->loops || voice->key == voice->sound.sound.id)) {
            mixer->voices[i] = *voice;
            mixer->voices[i].clip = NULL;
            mixer->voices[i].asset = NULL;
        }
    }
    mixer->last_id = old->last_id;
    audio->follower = previous->follower;
    rk_mixer_free(&previous->mixer);
    if (old_desc.backend != NULL && old_desc.output != mixer->desc.output) {
        old_desc.backend->close(old_desc.output);
    }
}

void rk_audio_begin_frame(rk_audio *audio, const rk_frame *frame) {
    if (audio->mixer.channel_count > 0) {
        rk_mixer_advance(&audio->mixer, frame->unscaled_dt);
        rk_audio_watch_device(audio, frame->unscaled_dt);
    }
    rk_audio_save_volumes(audio, frame->unscaled_dt);
}

static void follow_cameras(rk_mixer *mixer, const rk_frame *frame) {
    const rk_cameras *cameras = RK_SERVICE(frame->services, rk_cameras, NULL);
    mixer->listener_count = 0;
    for (uint32_t screen = 0; screen < RK_MAX_SCREENS; screen++) {
        const rk_camera_view view = rk_cameras_view(cameras, screen);
        if (view.size.x > 0 && view.zoom > 0) {
            mixer->listeners[mixer->listener_count++] = view;
        }
    }
}

static void give_notice_of_blips(rk_audio *audio) {
    for (uint32_t i = 0; i < audio->mixer.channel_count; i++) {
        const rk_mixer_voice *voice = &audio->mixer.voices[i];
        if (voice->clip != NULL && voice->asset == NULL) {
            rk_sound_shelf_give_notice(&audio->shelf, voice->sound.sound.id);
        }
    }
}

void rk_audio_end_frame(rk_audio *audio, const rk_frame *frame) {
    if (audio->mixer.channel_count > 0) {
        follow_cameras(&audio->mixer, frame);
        rk_follow_music(&audio->follower, &audio->mixer, frame);
        rk_follow_loops(&audio->mixer, frame);
        rk_mixer_flush(&audio->mixer);
        rk_sound_shelf_age_notices(&audio->shelf, frame->unscaled_dt);
        give_notice_of_blips(audio);
    }
}

void rk_audio_reload(rk_audio *audio, uint64_t id) {
    rk_sound_shelf_forget(&audio->shelf, id);
    for (uint32_t i = 0; i < audio->mixer.channel_count; i++) {
        rk_mixer_voice *voice = &audio->mixer.voices[i];
        // Whatever wants it will start it anew.
        if (voice->loops && voice->sound.sound.id == id) {
            rk_mixer_fade_out(voice, RK_QUICK_FADE_SECONDS);
            voice->key = 0;
        }
    }
}

void rk_audio_render(rk_audio *audio, float *samples, uint32_t frames) {
    audio->mixer.desc.backend->render(audio->mixer.desc.output, samples, frames);
}

static rk_voice play(rk_audio *audio, const rk_sound *sound, uint64_t key) {
    RK_CHECK_GAME_THREAD(audio->game->tasks);
    const rk_mixer_voice *voice =
        rk_mixer_play(&audio->mixer, &(rk_mixer_voice){.key = key, .sound = *sound, .fade = {1, 1}});
    return (rk_voice){voice != NULL ? voice->id : 0};
}

void rk_audio_start_effect(rk_audio *audio, const rk_sound *sound, uint64_t effect) {
    play(audio, sound, effect);
}

void rk_audio_cancel_effect(rk_audio *audio, uint64_t effect) {
    rk_mixer_voice *voice = rk_mixer_find(&audio->mixer, effect);
    if (voice != NULL) {
        rk_mixer_fade_out(voice, CANCELLING_FADE_SECONDS);
    }
}

rk_voice rk_audio_play(rk_audio *audio, rk_sound_ref sound) {
    return play(audio, &(rk_sound){sound, .volume = 1, .pitch = 1, .bus = RK_BUS_UI}, 0);
}

rk_voice rk_audio_play_with(rk_audio *audio, rk_value sound) {
    if (sound.type != RK_TYPE(rk_sound)) {
        rk_report_error(audio->game->report, RK_CODE_NOT_A_SOUND, (rk_place){0},
                        "rk_audio_play_with was given a %s; give it RK_VALUE(rk_sound, ...)", sound.type->name);
        return (rk_voice){0};
    }
    return play(audio, sound.data != NULL ? sound.data : sound.type->defaults, 0);
}

static rk_mixer_voice *if_playing(const rk_audio *audio, rk_voice voice) {
    RK_CHECK_GAME_THREAD(audio->game->tasks);
    for (uint32_t i = 0; i < audio->mixer.channel_count && voice.id != 0; i++) {
        if (audio->mixer.voices[i].id == voice.id && !audio->mixer.voices[i].is_leaving) {
            return &audio->mixer.voices[i];
        }
    }
    return NULL;
}

void rk_audio_stop(rk_audio *audio, rk_voice voice, float fade_seconds) {
    rk_mixer_voice *playing = if_playing(audio, voice);
    if (playing != NULL) {
        rk_mixer_fade_out(playing, fade_seconds);
    }
}

bool rk_audio_is_playing(const rk_audio *audio, rk_voice voice) {
    return if_playing(audio, voice) != NULL;
}

void rk_audio_fade_bus(rk_audio *audio, rk_bus bus, float level, float seconds) {
    RK_CHECK_GAME_THREAD(audio->game->tasks);
    if ((unsigned)bus < RK_BUS_COUNT) {
        rk_ramp_to(&audio->mixer.levels[bus], rk_within(level, 0, 1), seconds);
    }
}
