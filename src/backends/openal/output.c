#include "audio/output.h"

#include "backends/openal/alsa.h"
#include "backends/openal/channel.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <stdatomic.h>
#include <stdlib.h>

#define FEEDING_INTERVAL_NS 20000000u
#define FRAMES_PER_RENDER 1024u

typedef struct locked_channel {
    rk_al_channel channel;
    rk_mutex *lock; ///< Its own, so that decoding for one holds up no other.
} locked_channel;

struct rk_output {
    ALCdevice *device;
    ALCcontext *context;
    locked_channel *channels;
    uint32_t channel_count;
    /// Keeps sound going through a long frame, and decoding off the game thread. A loopback has none.
    rk_thread *feeder;
    rk_semaphore *alarm;
    atomic_bool is_closing;
};

// A context is current for one call on one thread, since a process may run several games.

static void enter(const rk_output *output) {
    alcSetThreadContext(output->context);
}

static void leave(void) {
    alcSetThreadContext(NULL);
}

static void feed(rk_output *output) {
    enter(output);
    for (uint32_t i = 0; i < output->channel_count; i++) {
        for (bool wants_more = true; wants_more;) {
            rk_mutex_lock(output->channels[i].lock);
            wants_more = rk_al_channel_feed(&output->channels[i].channel);
            rk_mutex_unlock(output->channels[i].lock);
        }
    }
    leave();
}

static void keep_feeding(void *argument) {
    rk_output *output = argument;
    while (!atomic_load(&output->is_closing)) {
        feed(output);
        rk_semaphore_wait_until(output->alarm, rk_clock_ns() + FEEDING_INTERVAL_NS);
    }
}

static void close_output(rk_output *output) {
    atomic_store(&output->is_closing, true);
    if (output->feeder != NULL) {
        rk_semaphore_post(output->alarm);
        rk_thread_join(output->feeder);
    }
    enter(output);
    for (uint32_t i = 0; i < output->channel_count; i++) {
        rk_al_channel_free(&output->channels[i].channel);
        rk_mutex_destroy(output->channels[i].lock);
    }
    leave();
    if (output->context != NULL) {
        alcDestroyContext(output->context);
    }
    alcCloseDevice(output->device);
    rk_semaphore_destroy(output->alarm);
    free(output->channels);
    free(output);
}

static bool make_channels(rk_output *output, const rk_output_desc *desc) {
    // A list of attributes ends at a key of 0.
    const ALCint attributes[] = {ALC_MONO_SOURCES,
                                 (ALCint)desc->channel_count,
                                 ALC_HRTF_SOFT,
                                 ALC_FALSE,
                                 desc->is_loopback ? ALC_FREQUENCY : 0,
                                 RK_LOOPBACK_RATE,
                                 ALC_FORMAT_CHANNELS_SOFT,
                                 ALC_STEREO_SOFT,
                                 ALC_FORMAT_TYPE_SOFT,
                                 ALC_FLOAT_SOFT,
                                 0};
    output->context = alcCreateContext(output->device, attributes);
    output->channels = RK_NEW(locked_channel, desc->channel_count);
    bool is_made = output->context != NULL;
    enter(output);
    while (is_made && output->channel_count < desc->channel_count) {
        locked_channel *next = &output->channels[output->channel_count++];
        next->lock = rk_mutex_create();
        is_made = rk_al_channel_init(&next->channel);
    }
    leave();
    return is_made;
}

static bool open_output(rk_output **opened, const rk_output_desc *desc, rk_error *err) {
    ALCdevice *device = desc->is_loopback ? alcLoopbackOpenDeviceSOFT(NULL) : rk_al_open_default_device();
    if (device == NULL) {
        return rk_fail(err, 0, (rk_place){0}, "OpenAL finds no device");
    }
    rk_output *output = RK_NEW(rk_output, 1);
    output->device = device;
    output->alarm = rk_semaphore_create();
    const bool has_channels = make_channels(output, desc);
    if (has_channels && !desc->is_loopback) {
        output->feeder = rk_thread_start("retick-sound", keep_feeding, output);
    }
    if (!has_channels || (!desc->is_loopback && output->feeder == NULL)) {
        close_output(output);
        return rk_fail(err, 0, (rk_place){0}, "the device does not start with %u channels", desc->channel_count);
    }
    *opened = output;
    return true;
}

static void set_mix(rk_output *output, uint32_t channel, rk_channel_mix mix) {
    enter(output);
    rk_al_channel_mix(&output->channels[channel].channel, mix);
    leave();
}

static void start(rk_output *output, uint32_t channel, const rk_excerpt *excerpt, rk_channel_mix mix) {
    set_mix(output, channel, mix);
    enter(output);
    rk_mutex_lock(output->channels[channel].lock);
    rk_al_channel_start(&output->channels[channel].channel, excerpt);
    rk_mutex_unlock(output->channels[channel].lock);
    leave();
    if (output->feeder != NULL) {
        rk_semaphore_post(output->alarm);
    }
}

static void stop(rk_output *output, uint32_t channel) {
    enter(output);
    rk_mutex_lock(output->channels[channel].lock);
    rk_al_channel_stop(&output->channels[channel].channel);
    rk_mutex_unlock(output->channels[channel].lock);
    leave();
}

static void render(rk_output *output, float *samples, uint32_t frames) {
    for (uint32_t done = 0; done < frames; done += FRAMES_PER_RENDER) {
        feed(output);
        alcRenderSamplesSOFT(output->device, samples + (size_t)2 * done,
                             (ALCsizei)(frames - done < FRAMES_PER_RENDER ? frames - done : FRAMES_PER_RENDER));
    }
}

static bool is_lost(rk_output *output) {
    ALCint is_connected = ALC_TRUE;
    if (output->feeder != NULL) {
        alcGetIntegerv(output->device, ALC_CONNECTED, 1, &is_connected);
    }
    return is_connected == ALC_FALSE;
}

RK_API const rk_output_backend rk_output_backend_table = {
    RK_OUTPUT_BACKEND_FORMAT, open_output, close_output, start, set_mix, stop, render, is_lost};
