#pragma once
#include <retick/error.h>

// What a backend that reads sound files provides. Any thread may call it, but a decoder belongs to one at a time.
// A frame is one sample for each channel.

typedef struct rk_decoder rk_decoder;

typedef struct rk_sound_facts {
    uint32_t rate, channels;
    uint64_t frames;               ///< As the file claims. 0 if it does not say.
    uint64_t loop_start, loop_end; ///< In frames, and the end is not played. An end of 0 means the sound's.
} rk_sound_facts;

#define RK_DECODER_BACKEND_FORMAT 1
#define RK_DECODER_BACKEND_SYMBOL "rk_decoder_backend_table"

typedef struct rk_decoder_backend {
    uint32_t format; ///< RK_DECODER_BACKEND_FORMAT.
    /// `bytes` must outlive the decoder. On failure `err` has the cause alone.
    rk_decoder *(*open)(const uint8_t *bytes, size_t size, rk_sound_facts *facts, rk_error *err);
    void (*close)(rk_decoder *decoder);
    /// Returns how many frames it wrote, which is fewer only at the end or at damage. For one or two channels.
    size_t (*read)(rk_decoder *decoder, int16_t *samples, size_t frames);
    bool (*seek)(rk_decoder *decoder, uint64_t frame);
    /// What was wrong with the last read, or NULL.
    const char *(*damage)(rk_decoder *decoder);
} rk_decoder_backend;
