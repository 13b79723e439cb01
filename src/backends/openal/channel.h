#pragma once
#include "audio/output.h"
#include <AL/al.h>

#define RK_AL_BUFFERS 6

/// One OpenAL source, fed a piece at a time. Its context must be the calling thread's.
typedef struct rk_al_channel {
    ALuint source;
    ALuint buffers[RK_AL_BUFFERS];
    uint32_t next_buffer;
    rk_sound_reader reader;
    bool has_more;
} rk_al_channel;

bool rk_al_channel_init(rk_al_channel *channel);
void rk_al_channel_free(rk_al_channel *channel);
/// A clip that is decoded already starts at once, and any other when it is first fed.
void rk_al_channel_start(rk_al_channel *channel, const rk_excerpt *excerpt);
void rk_al_channel_mix(const rk_al_channel *channel, rk_channel_mix mix);
void rk_al_channel_stop(rk_al_channel *channel);
/// Queues one more piece. False if none is needed.
bool rk_al_channel_feed(rk_al_channel *channel);
