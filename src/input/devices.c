#include "input/devices.h"

#include <retick/math.h>

// A stick that rests between the two does not chatter.
#define PRESSING_TILT 0.5f
#define RELEASING_TILT 0.4f
/// Many sticks stop short of 1 on the diagonals.
#define FULL_TILT 0.97f
#define MOST_NOTCHES_AT_ONCE 8.0f

static float past_dead_zone(float tilt, float dead_zone) {
    return rk_clamp((tilt - dead_zone) / (FULL_TILT - dead_zone), 0, 1);
}

static float tilt_of(const rk_gamepad *pad, uint32_t button) {
    if (button >= RK_PAD_LEFT_TRIGGER) {
        return pad->axes[RK_PAD_AXIS_LEFT_TRIGGER + button - RK_PAD_LEFT_TRIGGER];
    }
    const uint32_t side = button - RK_PAD_LEFT_STICK_LEFT;
    return rk_max(side % 2 == 0 ? -pad->axes[side / 2] : pad->axes[side / 2], 0);
}

static void follow_axes(const rk_devices *devices, rk_gamepad *pad) {
    // A round dead zone keeps a stick's direction, where one for each axis would snap it to them.
    for (uint32_t x = RK_PAD_AXIS_LEFT_X; x <= RK_PAD_AXIS_RIGHT_X; x += 2) {
        const float length = rk_vec2_length((rk_vec2){pad->raw[x], pad->raw[x + 1]});
        const float scale = length > 0 ? past_dead_zone(length, devices->stick_dead_zone) / length : 0;
        pad->axes[x] = pad->raw[x] * scale;
        pad->axes[x + 1] = pad->raw[x + 1] * scale;
    }
    for (uint32_t axis = RK_PAD_AXIS_LEFT_TRIGGER; axis < RK_PAD_AXIS_COUNT; axis++) {
        pad->axes[axis] = past_dead_zone(pad->raw[axis], devices->trigger_dead_zone);
    }
    for (uint32_t button = RK_PAD_LEFT_STICK_LEFT; button < RK_PAD_BUTTON_COUNT; button++) {
        const bool was_down = rk_key_set_has(pad->buttons.held, RK_CONTROL_PAD + button);
        const bool is_down = tilt_of(pad, button) >= (was_down ? RELEASING_TILT : PRESSING_TILT);
        rk_keyboard_set(&pad->buttons, RK_CONTROL_PAD + button, is_down);
    }
}

static void release_gamepad(rk_gamepad *pad) {
    rk_keyboard_release_all(&pad->buttons);
    *pad = (rk_gamepad){.is_connected = pad->is_connected, .buttons = pad->buttons};
}

static void apply_to_gamepad(rk_devices *devices, const rk_input_event *event) {
    rk_gamepad *pad = &devices->pads[event->gamepad];
    if (event->kind == RK_INPUT_GAMEPAD && pad->is_connected != event->is_down) {
        *pad = (rk_gamepad){.is_connected = event->is_down};
    } else if (event->kind == RK_INPUT_GAMEPAD_BUTTON && pad->is_connected) {
        rk_keyboard_set(&pad->buttons, event->control, event->is_down);
    } else if (event->kind == RK_INPUT_GAMEPAD_AXIS && pad->is_connected) {
        pad->raw[event->axis] = event->vector.x;
        follow_axes(devices, pad);
    }
}

/// Returns the part of a notch that is left over. `back` is followed by the control for the other way.
static float tap_for_notches(rk_keyboard *keys, float notches, rk_control back) {
    const float limited = rk_clamp(notches, -MOST_NOTCHES_AT_ONCE, MOST_NOTCHES_AT_ONCE);
    const int32_t whole = (int32_t)limited;
    for (int32_t i = 0; i < (whole < 0 ? -whole : whole); i++) {
        rk_keyboard_press(keys, whole < 0 ? back : back + 1);
        rk_keyboard_release(keys, whole < 0 ? back : back + 1);
    }
    return limited - (float)whole;
}

void rk_devices_apply(rk_devices *devices, const rk_input_event *event) {
    rk_vec2 *part = &devices->part_notches;
    switch (event->kind) {
    case RK_INPUT_KEY:
    case RK_INPUT_MOUSE_BUTTON:
        rk_keyboard_set(&devices->keys, event->control, event->is_down);
        break;
    case RK_INPUT_MOUSE_MOVE:
        devices->pointer = event->vector;
        devices->has_pointer = true;
        break;
    case RK_INPUT_MOUSE_SCROLL:
        part->x = tap_for_notches(&devices->keys, part->x + event->vector.x, RK_CONTROL_WHEEL_LEFT);
        part->y = tap_for_notches(&devices->keys, part->y + event->vector.y, RK_CONTROL_WHEEL_UP);
        break;
    case RK_INPUT_GAMEPAD:
    case RK_INPUT_GAMEPAD_BUTTON:
    case RK_INPUT_GAMEPAD_AXIS:
        apply_to_gamepad(devices, event);
        break;
    case RK_INPUT_FOCUS_LOST:
        rk_keyboard_release_all(&devices->keys);
        for (size_t i = 0; i < RK_MAX_GAMEPADS; i++) {
            release_gamepad(&devices->pads[i]);
        }
        break;
    case RK_INPUT_TEXT:
    case RK_INPUT_FOCUS_GAINED:
        break;
    }
}

bool rk_devices_hold(const rk_devices *devices, rk_key_set keys) {
    bool holds = rk_keyboard_holds(&devices->keys, keys);
    for (size_t i = 0; i < RK_MAX_GAMEPADS; i++) {
        holds = holds || rk_keyboard_holds(&devices->pads[i].buttons, keys);
    }
    return holds;
}

void rk_devices_drop_taps(rk_devices *devices) {
    rk_keyboard_drop_taps(&devices->keys);
    for (size_t i = 0; i < RK_MAX_GAMEPADS; i++) {
        rk_keyboard_drop_taps(&devices->pads[i].buttons);
    }
}

void rk_gamepad_sample(rk_gamepad *pad, rk_controls *controls) {
    controls->down = rk_key_set_union(controls->down, rk_keyboard_sample(&pad->buttons));
    for (uint32_t button = RK_PAD_LEFT_STICK_LEFT; button < RK_PAD_BUTTON_COUNT; button++) {
        controls->tilts[button] = rk_max(controls->tilts[button], tilt_of(pad, button));
    }
}
