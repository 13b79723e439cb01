#pragma once
#include "audio/decoder.h"
#include "base/text.h"

#define RK_MAX_SOUND_CHANNELS 2
#define RK_MIN_SOUND_RATE 1000
#define RK_MAX_SOUND_RATE 384000
#define RK_MAX_SOUND_SECONDS 7200
/// A longer sound stays as its file has it, and is decoded as it plays.
#define RK_MAX_DECODED_FRAMES (1u << 19)

/// A sound file that has been read through and found whole. Nothing in it changes.
typedef struct rk_sound_clip {
    rk_sound_facts facts;      ///< With the frames that it really has, and a loop within them.
    RK_ARRAY(int16_t) samples; ///< Empty if it is streamed from the next two.
    rk_text file;
    const rk_decoder_backend *decoder;
} rk_sound_clip;

/// Overwrites `clip`, which needs no freeing after a failure.
bool rk_sound_clip_load(rk_sound_clip *clip, const char *path, const rk_decoder_backend *decoder, rk_report *report);
void rk_sound_clip_free(rk_sound_clip *clip);
