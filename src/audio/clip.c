#include "audio/clip.h"

#include "audio/codes.h"
#include "audio/container.h"
#include "base/os/file.h"

#define FRAMES_PER_READ 4096
/// An MP3's header counts its encoder's padding in some files and not in others.
#define MP3_SLACK_FRAMES 2304

static bool check_length(uint64_t frames, uint32_t rate, rk_place place, rk_error *err) {
    return frames <= (uint64_t)RK_MAX_SOUND_SECONDS * rate ||
           rk_fail(err, RK_CODE_SOUND_LIMIT, place, "the sound lasts over %llu seconds and the limit is %d; split it",
                   (unsigned long long)(frames / rate), RK_MAX_SOUND_SECONDS);
}

static bool check_limits(rk_sound_facts facts, rk_place place, rk_error *err) {
    if (facts.channels < 1 || facts.channels > RK_MAX_SOUND_CHANNELS) {
        return rk_fail(err, RK_CODE_SOUND_LIMIT, place,
                       "the sound has %u channels and the limit is %d; export it as mono or stereo", facts.channels,
                       RK_MAX_SOUND_CHANNELS);
    }
    if (facts.rate < RK_MIN_SOUND_RATE || facts.rate > RK_MAX_SOUND_RATE) {
        return rk_fail(err, RK_CODE_SOUND_LIMIT, place,
                       "the sound has %u samples a second, outside %d to %d; export it at 44100 or 48000", facts.rate,
                       RK_MIN_SOUND_RATE, RK_MAX_SOUND_RATE);
    }
    return check_length(facts.frames, facts.rate, place, err);
}

/// Memory follows what the file holds, never what it claims.
static bool decode_all(rk_sound_clip *clip, rk_decoder *decoder, rk_place place, rk_error *err) {
    int16_t samples[FRAMES_PER_READ * RK_MAX_SOUND_CHANNELS];
    clip->facts.frames = 0;
    for (size_t count = FRAMES_PER_READ; count == FRAMES_PER_READ;) {
        count = clip->decoder->read(decoder, samples, FRAMES_PER_READ);
        clip->facts.frames += count;
        if (clip->decoder->damage(decoder) != NULL) {
            return rk_fail(err, RK_CODE_SOUND_CORRUPT, place,
                           "the sound is damaged or cut off after %llu samples (%s); restore it, or export it again",
                           (unsigned long long)clip->facts.frames, clip->decoder->damage(decoder));
        }
        if (!check_length(clip->facts.frames, clip->facts.rate, place, err)) {
            return false;
        }
        for (size_t i = 0; i < count * clip->facts.channels && clip->facts.frames <= RK_MAX_DECODED_FRAMES; i++) {
            rk_array_push(&clip->samples, samples[i]);
        }
    }
    return true;
}

static bool decode(rk_sound_clip *clip, rk_container container, rk_place place, rk_error *err) {
    rk_error cause = {0};
    rk_decoder *decoder =
        clip->decoder->open((const uint8_t *)clip->file.items, clip->file.count, &clip->facts, &cause);
    if (decoder == NULL) {
        return rk_fail(err, RK_CODE_SOUND_FORMAT, place,
                       "this cannot be read as a sound (%s); restore it, or export it as WAV, Ogg, FLAC or MP3",
                       cause.message);
    }
    clip->facts.frames = container.guesses_length ? 0 : clip->facts.frames;
    const uint64_t claimed = clip->facts.frames;
    const bool is_read = check_limits(clip->facts, place, err) && decode_all(clip, decoder, place, err);
    clip->decoder->close(decoder);
    if (is_read && clip->facts.frames + (container.is_mp3 ? MP3_SLACK_FRAMES : 0) < claimed) {
        return rk_fail(err, RK_CODE_SOUND_TRUNCATED, place,
                       "the sound is cut off after %llu of its %llu samples; restore it, or export it again",
                       (unsigned long long)clip->facts.frames, (unsigned long long)claimed);
    }
    return is_read && (clip->facts.frames > 0 || rk_fail(err, RK_CODE_SOUND_TRUNCATED, place,
                                                         "the sound has no samples; restore it, or export it again"));
}

static void settle_loop(rk_sound_facts *facts, rk_container container, rk_place place, rk_report *report) {
    if (container.loop_start != 0 || container.loop_end != 0) {
        facts->loop_start = container.loop_start;
        facts->loop_end = container.loop_end;
    }
    // Some editors count the last sample in, and some do not.
    if (facts->loop_end == 0 || facts->loop_end == facts->frames + 1) {
        facts->loop_end = facts->frames;
    }
    if (facts->loop_start >= facts->loop_end || facts->loop_end > facts->frames) {
        rk_report_warning(report, RK_CODE_SOUND_LOOP, place,
                          "the loop from sample %llu to %llu is not within the sound's %llu, so all of it repeats; "
                          "correct the loop points",
                          (unsigned long long)facts->loop_start, (unsigned long long)facts->loop_end,
                          (unsigned long long)facts->frames);
        facts->loop_start = 0;
        facts->loop_end = facts->frames;
    }
}

bool rk_sound_clip_load(rk_sound_clip *clip, const char *path, const rk_decoder_backend *decoder, rk_report *report) {
    *clip = (rk_sound_clip){.decoder = decoder};
    const rk_place place = {path};
    rk_container container;
    rk_error err;
    if (!rk_read_file(path, &clip->file, &err) || !rk_container_check(&container, &clip->file, place, &err) ||
        !decode(clip, container, place, &err)) {
        rk_sound_clip_free(clip);
        return rk_report_add(report, &err);
    }
    settle_loop(&clip->facts, container, place, report);
    if (clip->facts.frames > RK_MAX_DECODED_FRAMES) {
        rk_array_free(&clip->samples);
    } else {
        rk_array_free(&clip->file);
    }
    return true;
}

void rk_sound_clip_free(rk_sound_clip *clip) {
    rk_array_free(&clip->samples);
    rk_array_free(&clip->file);
}
