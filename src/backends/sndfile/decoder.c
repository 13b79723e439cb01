#include "audio/decoder.h"

#include "base/memory.h"
#include <math.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#define FRAMES_PER_READ 1024

struct rk_decoder {
    SNDFILE *file;
    size_t channels;
    const uint8_t *bytes;
    sf_count_t size, at;
};

static sf_count_t size_of_bytes(void *user) {
    return ((const rk_decoder *)user)->size;
}

static sf_count_t place_in_bytes(void *user) {
    return ((const rk_decoder *)user)->at;
}

static sf_count_t seek_in_bytes(sf_count_t offset, int whence, void *user) {
    rk_decoder *decoder = user;
    const sf_count_t wanted = offset + (whence == SEEK_CUR ? decoder->at : whence == SEEK_END ? decoder->size : 0);
    decoder->at = wanted >= 0 ? wanted : decoder->at;
    return wanted >= 0 ? wanted : -1;
}

static sf_count_t read_bytes(void *into, sf_count_t wanted, void *user) {
    rk_decoder *decoder = user;
    const sf_count_t count = wanted < decoder->size - decoder->at ? wanted : decoder->size - decoder->at;
    if (count <= 0) {
        return 0;
    }
    memcpy(into, decoder->bytes + decoder->at, (size_t)count);
    decoder->at += count;
    return count;
}

static rk_decoder *open_decoder(const uint8_t *bytes, size_t size, rk_sound_facts *facts, rk_error *err) {
    rk_decoder *decoder = RK_NEW(rk_decoder, 1);
    *decoder = (rk_decoder){.bytes = bytes, .size = (sf_count_t)size};
    SF_VIRTUAL_IO io = {
        .get_filelen = size_of_bytes, .seek = seek_in_bytes, .read = read_bytes, .tell = place_in_bytes};
    SF_INFO info = {0};
    decoder->file = sf_open_virtual(&io, SFM_READ, &info, decoder);
    if (decoder->file == NULL) {
        rk_fail(err, 0, (rk_place){0}, "%s", sf_strerror(NULL));
        free(decoder);
        return NULL;
    }
    decoder->channels = (size_t)info.channels;
    *facts = (rk_sound_facts){(uint32_t)info.samplerate, (uint32_t)info.channels,
                              info.frames > 0 && info.frames < SF_COUNT_MAX ? (uint64_t)info.frames : 0};
    SF_INSTRUMENT sampler = {0};
    if (sf_command(decoder->file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) && sampler.loop_count > 0) {
        facts->loop_start = sampler.loops[0].start;
        facts->loop_end = sampler.loops[0].end;
    }
    return decoder;
}

static void close_decoder(rk_decoder *decoder) {
    sf_close(decoder->file);
    free(decoder);
}

// By way of floats: asked for integers, libsndfile does not scale a file of floats, and wraps what overshoots.
static size_t read_frames(rk_decoder *decoder, int16_t *samples, size_t frames) {
    size_t written = 0;
    for (sf_count_t count = 1; written < frames && count > 0 && sf_error(decoder->file) == SF_ERR_NO_ERROR;) {
        float part[FRAMES_PER_READ * 2];
        const size_t wanted = frames - written < FRAMES_PER_READ ? frames - written : FRAMES_PER_READ;
        count = sf_readf_float(decoder->file, part, (sf_count_t)wanted);
        for (size_t i = 0; i < (size_t)count * decoder->channels; i++) {
            const float scaled = isnan(part[i]) ? 0 : part[i] * -INT16_MIN;
            *samples++ = (int16_t)(scaled > INT16_MAX ? INT16_MAX : scaled < INT16_MIN ? INT16_MIN : scaled);
        }
        written += (size_t)count;
    }
    return written;
}

static bool seek(rk_decoder *decoder, uint64_t frame) {
    return sf_seek(decoder->file, (sf_count_t)frame, SEEK_SET) >= 0;
}

static const char *damage(rk_decoder *decoder) {
    return sf_error(decoder->file) != SF_ERR_NO_ERROR ? sf_strerror(decoder->file) : NULL;
}

RK_API const rk_decoder_backend rk_decoder_backend_table = {
    RK_DECODER_BACKEND_FORMAT, open_decoder, close_decoder, read_frames, seek, damage};
