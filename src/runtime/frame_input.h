#pragma once
#include "base/os/thread.h"
#include "runtime/project.h"
#include <retick/game.h>

typedef enum rk_input_kind {
    RK_INPUT_KEY,
    RK_INPUT_MOUSE_MOVE,
    RK_INPUT_MOUSE_BUTTON,
    RK_INPUT_MOUSE_SCROLL,
    RK_INPUT_FOCUS_LOST,
    RK_INPUT_FOCUS_GAINED,
} rk_input_kind;

typedef struct rk_input_event {
    rk_input_kind kind;
    uint64_t at_ns;
    rk_key key;
    rk_mouse_button button;
    bool is_down;
    rk_vec2 vector; ///< A move's position, or a scroll's notches.
} rk_input_event;

typedef RK_ARRAY(rk_input_event) rk_input_events;

typedef struct rk_mouse_state {
    rk_vec2 position;
    bool has_position;
    bool held[RK_MOUSE_BUTTON_COUNT];
} rk_mouse_state;

/// Input events on their way from any thread to the two sides, which take them at different times: a frame takes all
/// that have come, and a tick those from before it was due.
typedef struct rk_frame_input {
    rk_input_source keyboard; ///< The default service. First, so that it can find the rest.
    const rk_project *project;
    rk_mutex *lock; ///< Over `arrived`, and only ever held for a copy.
    rk_input_events arrived, for_frames, for_ticks;
    rk_keyboard frames_keys, ticks_keys;
    rk_key_set sampled_keys; ///< What every player sees in the coming tick, once it `has_sampled`.
    bool has_sampled;
    rk_mouse_state frames_mouse;
    bool lacks_focus;
} rk_frame_input;

void rk_frame_input_init(rk_frame_input *input, const rk_project *project);
void rk_frame_input_free(rk_frame_input *input);

/// A frame's input step.
void rk_frame_input_publish(rk_frame_input *input, rk_events *events);
/// Brings the ticks' keyboard up to that time.
void rk_frame_input_reach(rk_frame_input *input, uint64_t at_ns);
/// The same for a time in which no tick ran, so that no tick sees the presses that came and went in it.
void rk_frame_input_skip_to(rk_frame_input *input, uint64_t at_ns);
