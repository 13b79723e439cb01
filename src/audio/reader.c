#include "audio/reader.h"

#include <string.h>

rk_sound_reader rk_sound_reader_open(const rk_excerpt *excerpt) {
    return (rk_sound_reader){*excerpt, excerpt->is_mono ? 1 : excerpt->clip->facts.channels, excerpt->start};
}

static size_t read_on(rk_sound_reader *reader, int16_t *samples, size_t frames, bool has_jumped) {
    const rk_sound_clip *clip = reader->excerpt.clip;
    if (clip->samples.count > 0) {
        memcpy(samples, clip->samples.items + reader->next * clip->facts.channels,
               frames * clip->facts.channels * sizeof *samples);
        return frames;
    }
    if (reader->decoder == NULL) {
        reader->decoder =
            clip->decoder->open((const uint8_t *)clip->file.items, clip->file.count, &(rk_sound_facts){0}, NULL);
        has_jumped = reader->next != 0;
    }
    const bool is_there =
        reader->decoder != NULL && (!has_jumped || clip->decoder->seek(reader->decoder, reader->next));
    return is_there ? clip->decoder->read(reader->decoder, samples, frames) : 0;
}

size_t rk_sound_reader_read(rk_sound_reader *reader, int16_t *samples, size_t frames) {
    const rk_excerpt *excerpt = &reader->excerpt;
    const rk_sound_facts *facts = &excerpt->clip->facts;
    const uint64_t end = excerpt->loop_end != 0 ? excerpt->loop_end : facts->frames;
    size_t written = 0;
    for (size_t count = 1; written < frames && count > 0; written += count) {
        const bool jumps = reader->next >= end && excerpt->loop_end != 0;
        reader->next = jumps ? excerpt->loop_start : reader->next;
        const uint64_t left = reader->next < end ? end - reader->next : 0;
        count = left < frames - written ? left : frames - written;
        count = count > 0 ? read_on(reader, samples + written * facts->channels, count, jumps) : 0;
        reader->next += count;
    }
    for (size_t i = 0; i < written && reader->channels < facts->channels; i++) {
        samples[i] = (int16_t)((samples[2 * i] + samples[2 * i + 1]) / 2);
    }
    return written;
}

void rk_sound_reader_close(rk_sound_reader *reader) {
    if (reader->decoder != NULL) {
        reader->excerpt.clip->decoder->close(reader->decoder);
    }
    *reader = (rk_sound_reader){0};
}
