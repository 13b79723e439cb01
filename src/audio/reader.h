#pragma once
#include "audio/clip.h"

/// What to play of a clip, in its frames.
typedef struct rk_excerpt {
    const rk_sound_clip *clip;
    uint64_t start;
    uint64_t loop_start, loop_end; ///< With an end of 0 it plays once.
    bool is_mono;                  ///< Two channels are mixed into one, so that it can be panned.
} rk_excerpt;

/// Gives an excerpt's samples in order, round its loop without a gap.
typedef struct rk_sound_reader {
    rk_excerpt excerpt;
    uint32_t channels;
    uint64_t next;
    rk_decoder *decoder; ///< For a streamed clip, from the first read on.
} rk_sound_reader;

rk_sound_reader rk_sound_reader_open(const rk_excerpt *excerpt);
/// Returns how many frames it wrote, which is fewer only at the end. `samples` has room for two channels.
size_t rk_sound_reader_read(rk_sound_reader *reader, int16_t *samples, size_t frames);
/// A zeroed one is fine.
void rk_sound_reader_close(rk_sound_reader *reader);
