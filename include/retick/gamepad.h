#pragma once
#include <retick/events.h>

// Gamepads, as frames hear of them. Ticks see only actions. docs/input.md says which player a gamepad belongs to.

typedef struct rk_game rk_game;

/// Gamepads count from 0. One that is plugged in takes the lowest free number.
#define RK_MAX_GAMEPADS 8

/// Named by position: south is A on an Xbox pad. A trigger or a stick counts as down from half way.
typedef enum rk_gamepad_button {
    RK_PAD_SOUTH,
    RK_PAD_EAST,
    RK_PAD_WEST,
    RK_PAD_NORTH,
    RK_PAD_BACK,
    RK_PAD_GUIDE,
    RK_PAD_START,
    RK_PAD_LEFT_STICK, ///< Pressed in.
    RK_PAD_RIGHT_STICK,
    RK_PAD_LEFT_SHOULDER,
    RK_PAD_RIGHT_SHOULDER,
    RK_PAD_UP,
    RK_PAD_DOWN,
    RK_PAD_LEFT,
    RK_PAD_RIGHT,
    // The rest follow from the axes.
    RK_PAD_LEFT_STICK_LEFT,
    RK_PAD_LEFT_STICK_RIGHT,
    RK_PAD_LEFT_STICK_UP,
    RK_PAD_LEFT_STICK_DOWN,
    RK_PAD_RIGHT_STICK_LEFT,
    RK_PAD_RIGHT_STICK_RIGHT,
    RK_PAD_RIGHT_STICK_UP,
    RK_PAD_RIGHT_STICK_DOWN,
    RK_PAD_LEFT_TRIGGER,
    RK_PAD_RIGHT_TRIGGER,
    RK_PAD_BUTTON_COUNT,
} rk_gamepad_button;

/// Sticks go from -1 to 1, to the right and down. Triggers go from 0 to 1.
typedef enum rk_gamepad_axis {
    RK_PAD_AXIS_LEFT_X,
    RK_PAD_AXIS_LEFT_Y,
    RK_PAD_AXIS_RIGHT_X,
    RK_PAD_AXIS_RIGHT_Y,
    RK_PAD_AXIS_LEFT_TRIGGER,
    RK_PAD_AXIS_RIGHT_TRIGGER,
    RK_PAD_AXIS_COUNT,
} rk_gamepad_axis;

RK_API bool rk_game_has_gamepad(const rk_game *game, uint32_t player);
RK_API bool rk_game_gamepad_is_down(const rk_game *game, uint32_t player, rk_gamepad_button button);
/// With the dead zone taken out.
RK_API float rk_game_gamepad_axis(const rk_game *game, uint32_t player, rk_gamepad_axis axis);
/// Gives a gamepad to one of the first RK_MAX_GAMEPADS players, and theirs to whoever had this one.
RK_API void rk_game_assign_gamepad(rk_game *game, uint32_t gamepad, uint32_t player);
/// Runs the heavy and the light motor, each from 0 to 1, for up to a minute, in place of any rumble before.
RK_API void rk_game_rumble(rk_game *game, uint32_t player, float heavy, float light, float seconds);

// For hosts, from any thread, as `rk_game_send_key`. A gamepad that is not connected is ignored.

RK_API void rk_game_send_gamepad(rk_game *game, uint32_t gamepad, bool is_connected, uint64_t at_ns);
/// For the buttons that do not follow from the axes.
RK_API void rk_game_send_gamepad_button(rk_game *game, uint32_t gamepad, rk_gamepad_button button, bool is_down,
                                        uint64_t at_ns);
/// `value` is as the device gives it, with no dead zone.
RK_API void rk_game_send_gamepad_axis(rk_game *game, uint32_t gamepad, rk_gamepad_axis axis, float value,
                                      uint64_t at_ns);

RK_EVENT(rk_gamepad_changed, {
    uint32_t gamepad, player;
    bool is_connected;
});
/// It comes for a player who has not joined too, so it serves for "press to join".
RK_EVENT(rk_gamepad_button_changed, {
    uint32_t gamepad, player;
    rk_gamepad_button button;
    bool is_down;
});
