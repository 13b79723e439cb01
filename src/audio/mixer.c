#include "audio/mixer.h"

#include "audio/blip.h"
#include "base/memory.h"
#include <math.h>
#include <stdlib.h>

/// For the voices that are leaving.
#define SPARE_CHANNELS 32
/// A device runs behind the frames' clock, so a sound that has ended keeps its channel this much longer.
#define DEVICE_LAG_SECONDS 0.5f
/// A sound in one ear alone is tiring on headphones.
#define WIDEST_PAN 0.8f
/// So that two loops of nearly one loudness do not keep taking each other's voice.
#define LOOP_STEALING_MARGIN 1.5f

void rk_ramp_to(rk_ramp *ramp, float goal, float seconds) {
    *ramp = (rk_ramp){seconds > 0 ? ramp->value : goal, goal, seconds > 0 ? seconds : 0};
}

static void advance_ramp(rk_ramp *ramp, float seconds) {
    const float part = seconds < ramp->seconds_left ? seconds / ramp->seconds_left : 1;
    ramp->value = part < 1 ? ramp->value + (ramp->goal - ramp->value) * part : ramp->goal;
    ramp->seconds_left = fmaxf(ramp->seconds_left - seconds, 0);
}

uint32_t rk_mixer_channel_count(uint32_t most_voices) {
    return most_voices + SPARE_CHANNELS;
}

void rk_mixer_connect(rk_mixer *mixer, const rk_mixer_desc *desc) {
    mixer->desc = *desc;
    mixer->channel_count = rk_mixer_channel_count(desc->most_voices);
    mixer->voices = RK_NEW(rk_mixer_voice, mixer->channel_count);
    mixer->blip = rk_blip_create(false);
    mixer->looping_blip = rk_blip_create(true);
}

void rk_mixer_init(rk_mixer *mixer) {
    *mixer = (rk_mixer){0};
    for (size_t bus = 0; bus < RK_BUS_COUNT; bus++) {
        mixer->volumes[bus] = 1;
        mixer->levels[bus] = (rk_ramp){1, 1};
    }
}

static void free_channel(rk_mixer *mixer, rk_mixer_voice *voice) {
    if (voice->clip != NULL) {
        mixer->desc.backend->stop(mixer->desc.output, (uint32_t)(voice - mixer->voices));
        rk_asset_release(voice->asset);
    }
    *voice = (rk_mixer_voice){0};
}

void rk_mixer_free(rk_mixer *mixer) {
    for (uint32_t i = 0; i < mixer->channel_count; i++) {
        free_channel(mixer, &mixer->voices[i]);
    }
    free(mixer->voices);
    rk_sound_clip_free(&mixer->blip);
    rk_sound_clip_free(&mixer->looping_blip);
    *mixer = (rk_mixer){0};
}

/// As the nearest listener hears it: in full within the view, and ever less out to its range.
static rk_channel_mix place(const rk_mixer *mixer, const rk_sound *sound) {
    const bool is_placed = sound->has_position && mixer->listener_count > 0;
    rk_channel_mix mix = {.gain = is_placed ? 0 : 1, .pitch = rk_within(sound->pitch, 0.25f, 4)};
    for (uint32_t i = 0; i < mixer->listener_count && is_placed; i++) {
        const rk_camera_view *view = &mixer->listeners[i];
        const rk_vec2 half = rk_vec2_scale(view->size, 0.5f / view->zoom);
        const rk_vec2 offset = rk_vec2_sub(sound->position, view->center);
        const float outside = rk_vec2_length((rk_vec2){fdimf(fabsf(offset.x), half.x), fdimf(fabsf(offset.y), half.y)});
        const float nearness = outside == 0 ? 1 : rk_within(1 - outside / fmaxf(sound->range, 0), 0, 1);
        if (nearness * nearness > mix.gain) {
            mix.gain = nearness * nearness;
            mix.pan = rk_within(offset.x / half.x, -1, 1) * WIDEST_PAN;
        }
    }
    mix.gain *= rk_within(sound->volume, 0, 1);
    return mix;
}

float rk_mixer_loudness(const rk_mixer *mixer, const rk_sound *sound) {
    return place(mixer, sound).gain;
}

/// Of equals, the older gives way first.
static bool matters_less(const rk_mixer *mixer, const rk_mixer_voice *a, const rk_mixer_voice *b) {
    if (a->sound.priority != b->sound.priority) {
        return a->sound.priority < b->sound.priority;
    }
    const float difference = rk_mixer_loudness(mixer, &a->sound) - rk_mixer_loudness(mixer, &b->sound);
    return difference != 0 ? difference < 0 : a->id < b->id;
}

/// The least of the voices of one sound, or of all with the zero reference, if there are `limit` of them.
static rk_mixer_voice *least_if_full(rk_mixer *mixer, rk_sound_ref sound, uint32_t limit) {
    rk_mixer_voice *least = NULL;
    uint32_t count = 0;
    for (rk_mixer_voice *voice = mixer->voices; voice < mixer->voices + mixer->channel_count; voice++) {
        if (voice->id != 0 && !voice->is_leaving && (sound.id == 0 || voice->sound.sound.id == sound.id)) {
            least = least == NULL || matters_less(mixer, voice, least) ? voice : least;
            count++;
        }
    }
    return count >= limit ? least : NULL;
}

static bool outranks(const rk_mixer *mixer, const rk_mixer_voice *wish, const rk_mixer_voice *holder) {
    if (wish->sound.priority != holder->sound.priority) {
        return wish->sound.priority > holder->sound.priority;
    }
    const float margin = wish->loops ? LOOP_STEALING_MARGIN : 1;
    return rk_mixer_loudness(mixer, &wish->sound) >= rk_mixer_loudness(mixer, &holder->sound) * margin;
}

/// A free one, or else that of the voice which is nearest to having left.
static rk_mixer_voice *take_channel(rk_mixer *mixer) {
    rk_mixer_voice *best = NULL;
    for (rk_mixer_voice *voice = mixer->voices; voice < mixer->voices + mixer->channel_count; voice++) {
        if (voice->id == 0 || (voice->is_leaving && voice->clip == NULL)) {
            return voice;
        }
        if (voice->is_leaving && (best == NULL || voice->fade.seconds_left < best->fade.seconds_left)) {
            best = voice;
        }
    }
    if (best != NULL) {
        free_channel(mixer, best);
    }
    return best;
}

rk_mixer_voice *rk_mixer_play(rk_mixer *mixer, const rk_mixer_voice *wish) {
    if (mixer->channel_count == 0 || wish->sound.sound.id == 0) {
        return NULL;
    }
    // Has it load, even if it gets no voice this time.
    mixer->desc.find(mixer->desc.user, wish->sound.sound, &(bool){false});
    rk_mixer_voice *victim = least_if_full(mixer, wish->sound.sound, mixer->desc.most_per_sound);
    victim = victim != NULL ? victim : least_if_full(mixer, (rk_sound_ref){0}, mixer->desc.most_voices);
    if (victim != NULL && !outranks(mixer, wish, victim)) {
        return NULL;
    }
    if (victim != NULL) {
        rk_mixer_fade_out(victim, RK_QUICK_FADE_SECONDS);
        victim->key = 0;
    }
    rk_mixer_voice *voice = take_channel(mixer);
    if (voice != NULL) {
        *voice = *wish;
        voice->id = ++mixer->last_id;
    }
    return voice;
}

rk_mixer_voice *rk_mixer_find(rk_mixer *mixer, uint64_t key) {
    for (uint32_t i = 0; i < mixer->channel_count; i++) {
        if (mixer->voices[i].id != 0 && mixer->voices[i].key == key) {
            return &mixer->voices[i];
        }
    }
    return NULL;
}

void rk_mixer_fade_out(rk_mixer_voice *voice, float seconds) {
    voice->is_leaving = true;
    rk_ramp_to(&voice->fade, 0, fmaxf(seconds, RK_QUICK_FADE_SECONDS));
}

static void advance_voice(rk_mixer_voice *voice, float seconds) {
    const rk_sound_clip *clip = voice->clip;
    advance_ramp(&voice->fade, seconds);
    voice->seconds += seconds * rk_within(voice->sound.pitch, 0.25f, 4);
    if (!voice->loops && !voice->is_leaving && voice->seconds * clip->facts.rate >= (double)clip->facts.frames) {
        voice->is_leaving = true;
        rk_ramp_to(&voice->fade, voice->fade.value, DEVICE_LAG_SECONDS);
    }
}

void rk_mixer_advance(rk_mixer *mixer, float seconds) {
    for (size_t bus = 0; bus < RK_BUS_COUNT; bus++) {
        advance_ramp(&mixer->levels[bus], seconds);
    }
    for (rk_mixer_voice *voice = mixer->voices; voice < mixer->voices + mixer->channel_count; voice++) {
        // A frame after its fade has ended, so that the output has eased down to nothing.
        if (voice->is_leaving && (voice->clip == NULL || voice->fade.seconds_left == 0)) {
            free_channel(mixer, voice);
        } else if (voice->clip != NULL) {
            advance_voice(voice, seconds);
        }
    }
}

static rk_channel_mix mix_of(const rk_mixer *mixer, const rk_mixer_voice *voice) {
    rk_channel_mix mix = place(mixer, &voice->sound);
    const uint32_t bus = voice->sound.bus;
    // The root keeps the power of a cross-fade level.
    mix.gain *= sqrtf(fmaxf(voice->fade.value, 0)) * mixer->volumes[RK_BUS_MASTER] * mixer->levels[RK_BUS_MASTER].value;
    mix.gain /= voice->copies > 1 ? sqrtf((float)voice->copies) : 1;
    mix.gain *= bus < RK_BUS_MASTER ? mixer->volumes[bus] * mixer->levels[bus].value : 1;
    return mix;
}

static uint64_t frame_at(const rk_sound_facts *facts, float seconds) {
    const uint64_t frame = (uint64_t)llround((double)rk_within(seconds, 0, RK_MAX_SOUND_SECONDS) * facts->rate);
    return frame < facts->frames ? frame : facts->frames;
}

static rk_excerpt excerpt_of(const rk_mixer_voice *voice) {
    const rk_sound_clip *clip = voice->clip;
    rk_excerpt excerpt = {clip, (uint64_t)(voice->seconds * clip->facts.rate), .is_mono = voice->sound.has_position};
    if (voice->loops) {
        const uint64_t start = frame_at(&clip->facts, voice->loop_start);
        const uint64_t end = voice->loop_end > 0 ? frame_at(&clip->facts, voice->loop_end) : clip->facts.frames;
        const bool has_own = voice->asset != NULL && (voice->loop_start > 0 || voice->loop_end > 0) && start < end;
        excerpt.loop_start = has_own ? start : clip->facts.loop_start;
        excerpt.loop_end = has_own ? end : clip->facts.loop_end;
    }
    if (voice->loops && excerpt.start >= excerpt.loop_end) {
        excerpt.start =
            excerpt.loop_start + (excerpt.start - excerpt.loop_start) % (excerpt.loop_end - excerpt.loop_start);
    }
    return excerpt;
}

static bool is_waiting_copy(const rk_mixer_voice *voice, const rk_sound *sound) {
    return voice->clip == NULL && !voice->is_leaving && !voice->loops && voice->sound.sound.id == sound->sound.id &&
           voice->sound.pitch == sound->pitch;
}

/// Copies that start together add up wave for wave, and far louder than as many real sounds would. The last to start
/// has no others left to count, so the first settles it for all.
static void share_with_copies(rk_mixer *mixer, const rk_mixer_voice *first) {
    const rk_sound sound = first->sound;
    rk_mixer_voice *const end = mixer->voices + mixer->channel_count;
    uint32_t count = 0;
    for (const rk_mixer_voice *voice = mixer->voices; voice < end; voice++) {
        count += is_waiting_copy(voice, &sound);
    }
    for (rk_mixer_voice *voice = mixer->voices; voice < end; voice++) {
        voice->copies = is_waiting_copy(voice, &sound) ? count : voice->copies;
    }
}

static void start_channel(rk_mixer *mixer, const rk_mixer_voice *voice) {
    const rk_excerpt excerpt = excerpt_of(voice);
    mixer->desc.backend->start(mixer->desc.output, (uint32_t)(voice - mixer->voices), &excerpt, mix_of(mixer, voice));
}

void rk_mixer_move_to(rk_mixer *mixer, const rk_output_backend *backend, rk_output *output) {
    mixer->desc.backend->close(mixer->desc.output);
    mixer->desc.backend = backend;
    mixer->desc.output = output;
    for (rk_mixer_voice *voice = mixer->voices; voice < mixer->voices + mixer->channel_count; voice++) {
        if (voice->is_leaving) {
            free_channel(mixer, voice);
        } else if (voice->clip != NULL) {
            start_channel(mixer, voice);
        }
    }
}

static void start_if_loaded(rk_mixer *mixer, rk_mixer_voice *voice) {
    bool has_failed = false;
    const rk_loaded_asset *asset = mixer->desc.find(mixer->desc.user, voice->sound.sound, &has_failed);
    if (asset == NULL && !has_failed) {
        return;
    }
    if (voice->copies == 0) {
        share_with_copies(mixer, voice);
    }
    if (asset != NULL) {
        voice->asset = rk_asset_retain(asset);
        voice->clip = asset->value;
    } else {
        voice->clip = voice->loops ? &mixer->looping_blip : &mixer->blip;
    }
    start_channel(mixer, voice);
}

void rk_mixer_flush(rk_mixer *mixer) {
    // Only now, since the camera may have leapt to a sound in the frame that asked for it.
    for (rk_mixer_voice *voice = mixer->voices; voice < mixer->voices + mixer->channel_count; voice++) {
        if (voice->clip == NULL && voice->sound.has_position && rk_mixer_loudness(mixer, &voice->sound) == 0) {
            free_channel(mixer, voice);
        }
    }
    for (uint32_t channel = 0; channel < mixer->channel_count; channel++) {
        rk_mixer_voice *voice = &mixer->voices[channel];
        if (voice->clip != NULL) {
            mixer->desc.backend->mix(mixer->desc.output, channel, mix_of(mixer, voice));
        } else if (voice->id != 0 && !voice->is_leaving) {
            start_if_loaded(mixer, voice);
        }
    }
}
