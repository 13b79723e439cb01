#include "editor/assets/sound_preview.h"

#include "base/os/clock.h"
#include "editor/assets/codes.h"
#include "host/sound.h"
#include <math.h>

bool rk_sound_preview_start(rk_sound_preview *preview, const rk_sound_clip *clip, bool loops, bool is_loopback,
                            rk_error *err) {
    rk_sound_preview_stop(preview);
    rk_error cause = {0};
    const rk_output_backend *backend = rk_sound_device_backend(&cause);
    rk_output *output = NULL;
    if (backend == NULL || !backend->open(&output, &(rk_output_desc){1, is_loopback}, &cause)) {
        return rk_fail(err, RK_CODE_NO_PREVIEW_DEVICE, (rk_place){0}, "there is no sound device (%s); connect one",
                       cause.message);
    }
    const rk_excerpt excerpt = {clip, 0, clip->facts.loop_start, loops ? clip->facts.loop_end : 0};
    backend->start(output, 0, &excerpt, (rk_channel_mix){.gain = 1, .pitch = 1});
    *preview = (rk_sound_preview){backend, output, clip, loops, rk_clock_ns()};
    return true;
}

void rk_sound_preview_stop(rk_sound_preview *preview) {
    if (preview->output != NULL) {
        preview->backend->stop(preview->output, 0);
        preview->backend->close(preview->output);
    }
    *preview = (rk_sound_preview){0};
}

double rk_sound_preview_share(const rk_sound_preview *preview, uint64_t now_ns) {
    const rk_sound_facts *facts = &preview->clip->facts;
    const double start = (double)facts->loop_start;
    const double frame = (double)(now_ns - preview->started_at_ns) / 1e9 * facts->rate;
    const bool is_looped = preview->loops && frame > start;
    return (is_looped ? start + fmod(frame - start, (double)facts->loop_end - start) : frame) / (double)facts->frames;
}
