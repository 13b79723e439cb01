#include "audio/output.h"

#include <string.h>

static bool open_output(rk_output **output, const rk_output_desc *desc, rk_error *err) {
    (void)desc;
    (void)err;
    *output = NULL;
    return true;
}

static void close_output(rk_output *output) {
    (void)output;
}

static void start(rk_output *output, uint32_t channel, const rk_excerpt *excerpt, rk_channel_mix mix) {
    (void)output;
    (void)channel;
    (void)excerpt;
    (void)mix;
}

static void set_mix(rk_output *output, uint32_t channel, rk_channel_mix mix) {
    (void)output;
    (void)channel;
    (void)mix;
}

static void stop(rk_output *output, uint32_t channel) {
    (void)output;
    (void)channel;
}

static void render(rk_output *output, float *samples, uint32_t frames) {
    (void)output;
    memset(samples, 0, sizeof *samples * 2 * frames);
}

static bool is_lost(rk_output *output) {
    (void)output;
    return false;
}

const rk_output_backend rk_silent_output = {
    RK_OUTPUT_BACKEND_FORMAT, open_output, close_output, start, set_mix, stop, render, is_lost};
