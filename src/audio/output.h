#pragma once
#include "audio/reader.h"

// What a backend that makes sound provides: numbered channels, each playing one thing. It decides nothing, and tells
// nothing of what plays, so a game behaves the same on each. Use an output from one thread at a time.

typedef struct rk_output rk_output;

#define RK_LOOPBACK_RATE 48000

typedef struct rk_output_desc {
    uint32_t channel_count;
    bool is_loopback; ///< No device: time passes only in `render`.
} rk_output_desc;

typedef struct rk_channel_mix {
    float gain;
    float pan; ///< From -1, the left, to 1. Only for one channel of samples.
    float pitch;
} rk_channel_mix;

#define RK_OUTPUT_BACKEND_FORMAT 2
#define RK_OUTPUT_BACKEND_SYMBOL "rk_output_backend_table"

typedef struct rk_output_backend {
    uint32_t format; ///< RK_OUTPUT_BACKEND_FORMAT.
    /// On failure `err` has the cause alone.
    bool (*open)(rk_output **output, const rk_output_desc *desc, rk_error *err);
    void (*close)(rk_output *output);
    /// For a channel that is stopped. The clip must last until it is stopped again.
    void (*start)(rk_output *output, uint32_t channel, const rk_excerpt *excerpt, rk_channel_mix mix);
    void (*mix)(rk_output *output, uint32_t channel, rk_channel_mix mix);
    void (*stop)(rk_output *output, uint32_t channel);
    /// For a loopback: writes the next frames, left and right, at RK_LOOPBACK_RATE.
    void (*render)(rk_output *output, float *samples, uint32_t frames);
    /// Its device is gone, and it is good for nothing but closing.
    bool (*is_lost)(rk_output *output);
} rk_output_backend;

extern const rk_output_backend rk_silent_output;
