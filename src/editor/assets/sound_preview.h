#pragma once
#include "audio/output.h"

/// Plays one sound file, apart from any game. A zeroed one is stopped.
typedef struct rk_sound_preview {
    const rk_output_backend *backend;
    rk_output *output; ///< NULL while it is stopped, so that the device is free.
    const rk_sound_clip *clip;
    bool loops;
    uint64_t started_at_ns;
} rk_sound_preview;

/// `clip` must last until it is stopped. `is_loopback` is as for `rk_output_desc`.
bool rk_sound_preview_start(rk_sound_preview *preview, const rk_sound_clip *clip, bool loops, bool is_loopback,
                            rk_error *err);
void rk_sound_preview_stop(rk_sound_preview *preview);
/// How far through the sound it is at that time, from 0 to 1, and beyond once it has ended.
double rk_sound_preview_share(const rk_sound_preview *preview, uint64_t now_ns);
