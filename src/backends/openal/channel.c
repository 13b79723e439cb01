#include "backends/openal/channel.h"

#include <AL/alext.h>
#include <math.h>

#define FRAMES_PER_BUFFER 8192

bool rk_al_channel_init(rk_al_channel *channel) {
    *channel = (rk_al_channel){0};
    alGenSources(1, &channel->source);
    alGenBuffers(RK_AL_BUFFERS, channel->buffers);
    alSourcei(channel->source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(channel->source, AL_ROLLOFF_FACTOR, 0);
    // Stereo goes to the speakers as it was mixed.
    alSourcei(channel->source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    return alGetError() == AL_NO_ERROR;
}

void rk_al_channel_free(rk_al_channel *channel) {
    rk_al_channel_stop(channel);
    alDeleteSources(1, &channel->source);
    alDeleteBuffers(RK_AL_BUFFERS, channel->buffers);
}

void rk_al_channel_start(rk_al_channel *channel, const rk_excerpt *excerpt) {
    channel->reader = rk_sound_reader_open(excerpt);
    channel->has_more = true;
    if (excerpt->clip->samples.count > 0) {
        rk_al_channel_feed(channel);
    }
}

void rk_al_channel_mix(const rk_al_channel *channel, rk_channel_mix mix) {
    // OpenAL's stereo speakers stand 30 degrees to each side.
    const float across = mix.pan / 2;
    alSourcef(channel->source, AL_GAIN, mix.gain);
    alSourcef(channel->source, AL_PITCH, mix.pitch);
    alSource3f(channel->source, AL_POSITION, across, 0, -sqrtf(1 - across * across));
}

void rk_al_channel_stop(rk_al_channel *channel) {
    alSourceRewind(channel->source);
    alSourcei(channel->source, AL_BUFFER, AL_NONE);
    rk_sound_reader_close(&channel->reader);
    channel->has_more = false;
}

static ALint ask(const rk_al_channel *channel, ALenum what) {
    ALint answer = 0;
    alGetSourcei(channel->source, what, &answer);
    return answer;
}

/// Returns how many buffers are still to be played.
static ALint drop_played(const rk_al_channel *channel) {
    ALuint played[RK_AL_BUFFERS];
    alSourceUnqueueBuffers(channel->source, ask(channel, AL_BUFFERS_PROCESSED), played);
    return ask(channel, AL_BUFFERS_QUEUED);
}

bool rk_al_channel_feed(rk_al_channel *channel) {
    if (!channel->has_more || drop_played(channel) == RK_AL_BUFFERS) {
        return false;
    }
    int16_t samples[FRAMES_PER_BUFFER * RK_MAX_SOUND_CHANNELS];
    rk_sound_reader *reader = &channel->reader;
    const size_t frames = rk_sound_reader_read(reader, samples, FRAMES_PER_BUFFER);
    channel->has_more = frames == FRAMES_PER_BUFFER;
    if (frames == 0) {
        return false;
    }
    const ALuint buffer = channel->buffers[channel->next_buffer++ % RK_AL_BUFFERS];
    alBufferData(buffer, reader->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples,
                 (ALsizei)(frames * reader->channels * sizeof *samples), (ALsizei)reader->excerpt.clip->facts.rate);
    // One that has run dry would start again with what it has played.
    const bool is_playing = ask(channel, AL_SOURCE_STATE) == AL_PLAYING;
    if (!is_playing) {
        alSourcei(channel->source, AL_BUFFER, AL_NONE);
    }
    alSourceQueueBuffers(channel->source, 1, &buffer);
    if (!is_playing) {
        alSourcePlay(channel->source);
    }
    // After any error, such as a device that is gone, asking for more would never end.
    return alGetError() == AL_NO_ERROR && is_playing;
}
