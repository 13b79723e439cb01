// Input as hosts send it, and as frames hear of it.
#include "runtime/game.h"
#include <math.h>

void rk_game_send_key(rk_game *game, rk_key key, bool is_down, uint64_t at_ns) {
    if (key > RK_KEY_NONE && key < RK_KEY_COUNT) {
        rk_frame_input_send(&game->input, (rk_input_event){RK_INPUT_KEY, at_ns, .control = key, .is_down = is_down});
    }
}

void rk_game_send_text(rk_game *game, const char *text, uint64_t at_ns) {
    while (*text != '\0') {
        rk_input_event event = {RK_INPUT_TEXT, at_ns, .text = {*text++}};
        size_t size = 1;
        for (; size + 1 < sizeof event.text && ((uint8_t)*text & 0xc0) == 0x80; size++) {
            event.text[size] = *text++;
        }
        const uint8_t first = (uint8_t)event.text[0];
        const size_t whole_size = 1u + (first >= 0x80) + (first >= 0xe0) + (first >= 0xf0);
        if (size == whole_size && first >= ' ' && (first < 0x7f || first >= 0xc2) && first <= 0xf4) {
            rk_frame_input_send(&game->input, event);
        }
    }
}

static void send_vector(rk_game *game, rk_input_kind kind, rk_vec2 vector, uint64_t at_ns) {
    if (isfinite(vector.x) && isfinite(vector.y)) {
        rk_frame_input_send(&game->input, (rk_input_event){kind, at_ns, .vector = vector});
    }
}

void rk_game_send_mouse_move(rk_game *game, rk_vec2 position, uint64_t at_ns) {
    send_vector(game, RK_INPUT_MOUSE_MOVE, position, at_ns);
}

void rk_game_send_mouse_button(rk_game *game, rk_mouse_button button, bool is_down, uint64_t at_ns) {
    if ((unsigned)button < RK_MOUSE_BUTTON_COUNT) {
        rk_frame_input_send(&game->input, (rk_input_event){RK_INPUT_MOUSE_BUTTON, at_ns,
                                                           .control = RK_CONTROL_MOUSE + button, .is_down = is_down});
    }
}

void rk_game_send_mouse_scroll(rk_game *game, rk_vec2 notches, uint64_t at_ns) {
    send_vector(game, RK_INPUT_MOUSE_SCROLL, notches, at_ns);
}

void rk_game_send_focus_lost(rk_game *game, uint64_t at_ns) {
    rk_frame_input_send(&game->input, (rk_input_event){RK_INPUT_FOCUS_LOST, at_ns});
}

void rk_game_send_focus_gained(rk_game *game, uint64_t at_ns) {
    rk_frame_input_send(&game->input, (rk_input_event){RK_INPUT_FOCUS_GAINED, at_ns});
}

bool rk_game_key_is_down(const rk_game *game, rk_key key) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return key < RK_KEY_COUNT && rk_key_set_has(game->input.frames.keys.held, key);
}

rk_vec2 rk_game_mouse_position(const rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->input.frames.pointer;
}

bool rk_game_mouse_is_down(const rk_game *game, rk_mouse_button button) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return (unsigned)button < RK_MOUSE_BUTTON_COUNT &&
           rk_key_set_has(game->input.frames.keys.held, RK_CONTROL_MOUSE + button);
}

void rk_game_set_typing(rk_game *game, bool is_typing) {
    atomic_store(&game->input.is_typing, is_typing);
}

static bool is_swallowed(rk_game *game, rk_control control, uint32_t gamepad, bool is_down) {
    rk_key_set *swallowed = &game->input.swallowed;
    rk_key_set alone = {0};
    rk_key_set_add(&alone, control);
    if (is_down && rk_game_offer_to_capture(game, control, gamepad)) {
        *swallowed = rk_key_set_union(*swallowed, alone);
        return true;
    }
    const bool was_swallowed = rk_key_sets_overlap(*swallowed, alone);
    *swallowed = rk_key_set_without(*swallowed, alone);
    return was_swallowed && !is_down;
}

static void publish_control(rk_game *game, rk_control control, uint32_t gamepad, bool is_down) {
    if (control < RK_KEY_COUNT) {
        RK_PUBLISH(game->events, rk_key_changed, &(rk_key_changed){(rk_key)control, is_down});
    } else if (control < RK_CONTROL_PAD) {
        const rk_mouse_button button = (rk_mouse_button)(control - RK_CONTROL_MOUSE);
        RK_PUBLISH(game->events, rk_mouse_button_changed,
                   &(rk_mouse_button_changed){game->input.frames.pointer, button, is_down});
    } else {
        const rk_gamepad_button button = (rk_gamepad_button)(control - RK_CONTROL_PAD);
        RK_PUBLISH(game->events, rk_gamepad_button_changed,
                   &(rk_gamepad_button_changed){gamepad, rk_game_gamepad_owner(game, gamepad), button, is_down});
    }
}

static void publish_changes(rk_game *game, rk_key_set before, rk_key_set after, uint32_t gamepad) {
    if (memcmp(&before, &after, sizeof before) == 0) {
        return;
    }
    for (rk_control control = RK_KEY_NONE + 1; control < RK_CONTROL_COUNT; control++) {
        const bool is_down = rk_key_set_has(after, control);
        if (is_down != rk_key_set_has(before, control) && !is_swallowed(game, control, gamepad, is_down)) {
            publish_control(game, control, gamepad, is_down);
        }
    }
}

static void publish_move(rk_game *game, const rk_devices *before, rk_vec2 position) {
    const rk_vec2 delta = before->has_pointer ? rk_vec2_sub(position, before->pointer) : (rk_vec2){0};
    if (!before->has_pointer || delta.x != 0 || delta.y != 0) {
        RK_PUBLISH(game->events, rk_mouse_moved, &(rk_mouse_moved){position, delta});
    }
}

static void publish_scroll(rk_game *game, rk_vec2 notches) {
    const rk_control vertical = notches.y < 0 ? RK_CONTROL_WHEEL_UP : RK_CONTROL_WHEEL_DOWN;
    const rk_control horizontal = notches.x < 0 ? RK_CONTROL_WHEEL_LEFT : RK_CONTROL_WHEEL_RIGHT;
    if (!rk_game_offer_to_capture(game, fabsf(notches.x) > fabsf(notches.y) ? horizontal : vertical, 0)) {
        RK_PUBLISH(game->events, rk_mouse_scrolled, &(rk_mouse_scrolled){game->input.frames.pointer, notches});
    }
}

static void publish_focus(rk_game *game, bool has_focus) {
    if (game->input.lacks_focus == has_focus) {
        game->input.lacks_focus = !has_focus;
        rk_game_cancel_capture(game);
        RK_PUBLISH(game->events, rk_focus_changed, &(rk_focus_changed){has_focus});
    }
}

static void publish_text(rk_game *game, const rk_input_event *event) {
    rk_text_typed typed = {0};
    memcpy(typed.text, event->text, sizeof event->text);
    RK_PUBLISH(game->events, rk_text_typed, &typed);
}

/// What the change of the devices' buttons does not tell.
static void publish_rest(rk_game *game, const rk_devices *before, const rk_input_event *event) {
    const rk_key_set repeating = rk_key_set_without(before->keys.held, game->input.swallowed);
    if (event->kind == RK_INPUT_KEY && event->is_down && rk_key_set_has(repeating, event->control)) {
        RK_PUBLISH(game->events, rk_key_repeated, &(rk_key_repeated){(rk_key)event->control});
    } else if (event->kind == RK_INPUT_TEXT) {
        publish_text(game, event);
    } else if (event->kind == RK_INPUT_MOUSE_MOVE) {
        publish_move(game, before, event->vector);
    } else if (event->kind == RK_INPUT_MOUSE_SCROLL) {
        publish_scroll(game, event->vector);
    } else if (event->kind == RK_INPUT_GAMEPAD && event->is_down != before->pads[event->gamepad].is_connected) {
        RK_PUBLISH(game->events, rk_gamepad_changed,
                   &(rk_gamepad_changed){event->gamepad, rk_game_gamepad_owner(game, event->gamepad), event->is_down});
    } else if (event->kind == RK_INPUT_FOCUS_LOST || event->kind == RK_INPUT_FOCUS_GAINED) {
        publish_focus(game, event->kind == RK_INPUT_FOCUS_GAINED);
    }
}

void rk_game_publish_input(rk_game *game) {
    rk_frame_input *input = &game->input;
    rk_frame_input_take_arrivals(input);
    for (size_t i = 0; i < input->for_frames.count; i++) {
        const rk_input_event event = input->for_frames.items[i];
        const rk_devices before = input->frames;
        rk_devices_apply(&input->frames, &event);
        input->events_heard++;
        publish_changes(game, before.keys.held, input->frames.keys.held, 0);
        for (uint32_t pad = 0; pad < RK_MAX_GAMEPADS; pad++) {
            publish_changes(game, before.pads[pad].buttons.held, input->frames.pads[pad].buttons.held, pad);
        }
        publish_rest(game, &before, &event);
    }
    input->for_frames.count = 0;
}
