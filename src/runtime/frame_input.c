#include "runtime/frame_input.h"

#include "runtime/game.h"
#include <math.h>

static void sample_keyboard(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    rk_frame_input *input = (rk_frame_input *)self;
    const rk_project *project = input->project;
    (void)tick;
    if (!input->has_sampled) {
        input->has_sampled = true;
        input->sampled_keys = rk_keyboard_sample(&input->ticks_keys);
    }
    if (player < RK_MAX_KEYBOARD_PLAYERS) {
        rk_bindings_read(input->sampled_keys, project->actions, project->bindings[player], project->action_count,
                         levels);
    }
}

void rk_frame_input_init(rk_frame_input *input, const rk_project *project) {
    *input = (rk_frame_input){.keyboard.sample = sample_keyboard, .project = project, .lock = rk_mutex_create()};
}

void rk_frame_input_free(rk_frame_input *input) {
    rk_mutex_destroy(input->lock);
    rk_array_free(&input->arrived);
    rk_array_free(&input->for_frames);
    rk_array_free(&input->for_ticks);
}

static void send(rk_frame_input *input, rk_input_event event) {
    rk_mutex_lock(input->lock);
    rk_array_push(&input->arrived, event);
    rk_mutex_unlock(input->lock);
}

void rk_game_send_key(rk_game *game, rk_key key, bool is_down, uint64_t at_ns) {
    if (key > RK_KEY_NONE && key < RK_KEY_COUNT) {
        send(&game->input, (rk_input_event){RK_INPUT_KEY, at_ns, .key = key, .is_down = is_down});
    }
}

static void send_vector(rk_game *game, rk_input_kind kind, rk_vec2 vector, uint64_t at_ns) {
    if (isfinite(vector.x) && isfinite(vector.y)) {
        send(&game->input, (rk_input_event){kind, at_ns, .vector = vector});
    }
}

void rk_game_send_mouse_move(rk_game *game, rk_vec2 position, uint64_t at_ns) {
    send_vector(game, RK_INPUT_MOUSE_MOVE, position, at_ns);
}

void rk_game_send_mouse_button(rk_game *game, rk_mouse_button button, bool is_down, uint64_t at_ns) {
    if ((unsigned)button < RK_MOUSE_BUTTON_COUNT) {
        send(&game->input, (rk_input_event){RK_INPUT_MOUSE_BUTTON, at_ns, .button = button, .is_down = is_down});
    }
}

void rk_game_send_mouse_scroll(rk_game *game, rk_vec2 notches, uint64_t at_ns) {
    send_vector(game, RK_INPUT_MOUSE_SCROLL, notches, at_ns);
}

void rk_game_send_focus_lost(rk_game *game, uint64_t at_ns) {
    send(&game->input, (rk_input_event){RK_INPUT_FOCUS_LOST, at_ns});
}

void rk_game_send_focus_gained(rk_game *game, uint64_t at_ns) {
    send(&game->input, (rk_input_event){RK_INPUT_FOCUS_GAINED, at_ns});
}

bool rk_game_key_is_down(const rk_game *game, rk_key key) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return key < RK_KEY_COUNT && rk_key_set_has(game->input.frames_keys.held, key);
}

static void take_arrivals(rk_frame_input *input) {
    rk_mutex_lock(input->lock);
    for (size_t i = 0; i < input->arrived.count; i++) {
        rk_array_push(&input->for_frames, input->arrived.items[i]);
        rk_array_push(&input->for_ticks, input->arrived.items[i]);
    }
    input->arrived.count = 0;
    rk_mutex_unlock(input->lock);
}

static void apply(rk_keyboard *keys, rk_input_event event) {
    if (event.kind == RK_INPUT_FOCUS_LOST) {
        rk_keyboard_release_all(keys);
    } else if (event.kind == RK_INPUT_KEY && event.is_down) {
        rk_keyboard_press(keys, event.key);
    } else if (event.kind == RK_INPUT_KEY) {
        rk_keyboard_release(keys, event.key);
    }
}

// These four publish only what is a change.

static void publish_key(rk_frame_input *input, rk_events *events, rk_key key, bool is_down) {
    if (rk_key_set_has(input->frames_keys.held, key) != is_down) {
        apply(&input->frames_keys, (rk_input_event){RK_INPUT_KEY, .key = key, .is_down = is_down});
        RK_PUBLISH(events, rk_key_changed, &(rk_key_changed){key, is_down});
    }
}

static void publish_move(rk_mouse_state *mouse, rk_events *events, rk_vec2 position) {
    const rk_vec2 delta = mouse->has_position ? rk_vec2_sub(position, mouse->position) : (rk_vec2){0};
    if (!mouse->has_position || delta.x != 0 || delta.y != 0) {
        mouse->has_position = true;
        mouse->position = position;
        RK_PUBLISH(events, rk_mouse_moved, &(rk_mouse_moved){position, delta});
    }
}

static void publish_button(rk_mouse_state *mouse, rk_events *events, rk_mouse_button button, bool is_down) {
    if (mouse->held[button] != is_down) {
        mouse->held[button] = is_down;
        RK_PUBLISH(events, rk_mouse_button_changed, &(rk_mouse_button_changed){mouse->position, button, is_down});
    }
}

static void publish_focus(rk_frame_input *input, rk_events *events, bool has_focus) {
    if (input->lacks_focus == has_focus) {
        input->lacks_focus = !has_focus;
        RK_PUBLISH(events, rk_focus_changed, &(rk_focus_changed){has_focus});
    }
}

static void release_everything(rk_frame_input *input, rk_events *events) {
    for (rk_key key = RK_KEY_NONE + 1; key < RK_KEY_COUNT; key++) {
        publish_key(input, events, key, false);
    }
    for (rk_mouse_button button = 0; button < RK_MOUSE_BUTTON_COUNT; button++) {
        publish_button(&input->frames_mouse, events, button, false);
    }
}

static void publish(rk_frame_input *input, rk_events *events, rk_input_event event) {
    rk_mouse_state *mouse = &input->frames_mouse;
    switch (event.kind) {
    case RK_INPUT_KEY:
        publish_key(input, events, event.key, event.is_down);
        break;
    case RK_INPUT_MOUSE_MOVE:
        publish_move(mouse, events, event.vector);
        break;
    case RK_INPUT_MOUSE_BUTTON:
        publish_button(mouse, events, event.button, event.is_down);
        break;
    case RK_INPUT_MOUSE_SCROLL:
        RK_PUBLISH(events, rk_mouse_scrolled, &(rk_mouse_scrolled){mouse->position, event.vector});
        break;
    case RK_INPUT_FOCUS_LOST:
        release_everything(input, events);
        publish_focus(input, events, false);
        break;
    case RK_INPUT_FOCUS_GAINED:
        publish_focus(input, events, true);
        break;
    }
}

void rk_frame_input_publish(rk_frame_input *input, rk_events *events) {
    take_arrivals(input);
    for (size_t i = 0; i < input->for_frames.count; i++) {
        publish(input, events, input->for_frames.items[i]);
    }
    input->for_frames.count = 0;
}

void rk_frame_input_reach(rk_frame_input *input, uint64_t at_ns) {
    take_arrivals(input);
    size_t taken = 0;
    for (; taken < input->for_ticks.count && input->for_ticks.items[taken].at_ns <= at_ns; taken++) {
        apply(&input->ticks_keys, input->for_ticks.items[taken]);
    }
    rk_array_remove(&input->for_ticks, 0, taken);
    input->has_sampled = false;
}

void rk_frame_input_skip_to(rk_frame_input *input, uint64_t at_ns) {
    rk_frame_input_reach(input, at_ns);
    rk_keyboard_drop_taps(&input->ticks_keys);
}
