#pragma once
#include "audio/mixer.h"
#include <retick/frame.h>

#define RK_REMEMBERED_TRACKS 8

/// Music that has given way, in case that is undone.
typedef struct rk_left_track {
    rk_sound_ref sound;
    double seconds; ///< That it had played.
    double left_at; ///< By the frames' clock.
    uint64_t left_in_tick;
} rk_left_track;

/// Keeps the mixer in step with the loops and the music that a world has. A zeroed one is ready.
typedef struct rk_sound_follower {
    rk_sound_ref track;
    bool track_has_started;
    rk_left_track left[RK_REMEMBERED_TRACKS];
    uint32_t left_count;
} rk_sound_follower;

void rk_follow_loops(rk_mixer *mixer, const rk_frame *frame);
void rk_follow_music(rk_sound_follower *follower, rk_mixer *mixer, const rk_frame *frame);
