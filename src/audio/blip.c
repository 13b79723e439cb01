#include "audio/blip.h"

#include <retick/math.h>

enum { RATE = 24000, TONE_FRAMES = RATE / 10, LOOP_FRAMES = 2 * RATE, PEAK = INT16_MAX / 10 };

rk_sound_clip rk_blip_create(bool is_for_loop) {
    const uint32_t frames = is_for_loop ? LOOP_FRAMES : TONE_FRAMES;
    rk_sound_clip clip = {.facts = {.rate = RATE, .channels = 1, .frames = frames, .loop_end = frames}};
    for (uint32_t frame = 0; frame < frames; frame++) {
        // It swells and dies away, or it would click.
        const float swell = frame < TONE_FRAMES ? rk_sin(RK_PI * (float)frame / TONE_FRAMES) : 0;
        const float wave = rk_sin(2 * RK_PI * (float)(frame * RK_BLIP_HERTZ % RATE) / RATE);
        rk_array_push(&clip.samples, (int16_t)(PEAK * swell * wave));
    }
    return clip;
}
