#pragma once
#include "input/bindings.h"
#include "input/keyboard.h"

typedef enum rk_input_kind {
    RK_INPUT_KEY,
    RK_INPUT_TEXT,
    RK_INPUT_MOUSE_MOVE,
    RK_INPUT_MOUSE_BUTTON,
    RK_INPUT_MOUSE_SCROLL,
    RK_INPUT_GAMEPAD,
    RK_INPUT_GAMEPAD_BUTTON,
    RK_INPUT_GAMEPAD_AXIS,
    RK_INPUT_FOCUS_LOST,
    RK_INPUT_FOCUS_GAINED,
} rk_input_kind;

typedef struct rk_input_event {
    rk_input_kind kind;
    uint64_t at_ns;
    rk_control control;
    bool is_down; ///< Or, of a gamepad, is connected.
    uint32_t gamepad;
    rk_gamepad_axis axis;
    rk_vec2 vector; ///< A move's position, a scroll's notches, or in `x` an axis's value.
    char text[5];   ///< One character.
} rk_input_event;

typedef struct rk_gamepad {
    bool is_connected;
    rk_keyboard buttons;
    float raw[RK_PAD_AXIS_COUNT];
    float axes[RK_PAD_AXIS_COUNT]; ///< With the dead zones taken out.
} rk_gamepad;

/// How every device stands after some events. A zeroed one has nothing held.
typedef struct rk_devices {
    rk_keyboard keys; ///< With the mouse's buttons, and a tap for each notch of its wheel.
    rk_vec2 pointer, part_notches;
    bool has_pointer;
    rk_gamepad pads[RK_MAX_GAMEPADS];
    float stick_dead_zone, trigger_dead_zone;
} rk_devices;

void rk_devices_apply(rk_devices *devices, const rk_input_event *event);
/// Whether any of `keys` is down now, on any device.
bool rk_devices_hold(const rk_devices *devices, rk_key_set keys);
/// As `rk_keyboard_drop_taps`.
void rk_devices_drop_taps(rk_devices *devices);
/// As `rk_keyboard_sample`, adding to `controls`.
void rk_gamepad_sample(rk_gamepad *pad, rk_controls *controls);
