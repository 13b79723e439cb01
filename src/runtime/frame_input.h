#pragma once
#include "base/os/thread.h"
#include "runtime/project.h"
#include <retick/game.h>

typedef struct rk_key_event {
    uint64_t at_ns;
    rk_key key; ///< RK_KEY_NONE releases every key.
    bool is_down;
} rk_key_event;

typedef RK_ARRAY(rk_key_event) rk_key_events;

/// Key events on their way from any thread to the two sides, which take them at different times: a frame takes all
/// that have come, and a tick those from before it was due.
typedef struct rk_frame_input {
    rk_input_source keyboard; ///< The default service. First, so that it can find the rest.
    const rk_project *project;
    rk_mutex *lock; ///< Over `arrived`, and only ever held for a copy.
    rk_key_events arrived, for_frames, for_ticks;
    rk_keyboard frames_keys, ticks_keys;
} rk_frame_input;

void rk_frame_input_init(rk_frame_input *input, const rk_project *project);
void rk_frame_input_free(rk_frame_input *input);

/// A frame's input step.
void rk_frame_input_publish(rk_frame_input *input, rk_events *events);
/// Brings the ticks' keyboard up to that time.
void rk_frame_input_reach(rk_frame_input *input, uint64_t at_ns);
/// The same for a time in which no tick ran, so that no tick sees the presses that came and went in it.
void rk_frame_input_skip_to(rk_frame_input *input, uint64_t at_ns);
