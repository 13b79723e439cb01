#pragma once
#include "base/text.h"
#include <retick/error.h>

/// What a sound file's framing tells, and a decoder passes over in silence.
typedef struct rk_container {
    bool is_mp3;
    bool guesses_length;           ///< It does not say how long it is, so a decoder's figure is an estimate.
    uint64_t loop_start, loop_end; ///< From the tags LOOPSTART, and LOOPEND or LOOPLENGTH. 0 for those that it lacks.
} rk_container;

/// Fails for a file that is cut off, or whose checksums are wrong. One of an unknown kind is left to the decoder.
bool rk_container_check(rk_container *container, const rk_text *file, rk_place place, rk_error *err);
