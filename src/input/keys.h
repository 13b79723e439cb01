#pragma once
#include <retick/gamepad.h>
#include <retick/keys.h>
#include <retick/mouse.h>

/// Whatever can be bound: an `rk_key`, or one of these. Below, all of them are called keys.
typedef uint32_t rk_control;
enum {
    RK_CONTROL_MOUSE = RK_KEY_COUNT, ///< Plus an `rk_mouse_button`.
    RK_CONTROL_WHEEL_LEFT = RK_CONTROL_MOUSE + RK_MOUSE_BUTTON_COUNT,
    RK_CONTROL_WHEEL_RIGHT,
    RK_CONTROL_WHEEL_UP,
    RK_CONTROL_WHEEL_DOWN,
    RK_CONTROL_PAD, ///< Plus an `rk_gamepad_button`.
    RK_CONTROL_COUNT = RK_CONTROL_PAD + RK_PAD_BUTTON_COUNT,
};

/// Any number of keys. A zeroed set is empty.
typedef struct rk_key_set {
    uint64_t words[(RK_CONTROL_COUNT + 63) / 64];
} rk_key_set;

void rk_key_set_add(rk_key_set *keys, rk_control key);
bool rk_key_set_has(rk_key_set keys, rk_control key);
bool rk_key_sets_overlap(rk_key_set a, rk_key_set b);
rk_key_set rk_key_set_union(rk_key_set a, rk_key_set b);
rk_key_set rk_key_set_without(rk_key_set keys, rk_key_set unwanted);
/// Every control that a gamepad has.
rk_key_set rk_key_set_of_gamepad(void);
/// Its keys in order, and RK_KEY_NONE past the last.
rk_control rk_key_set_item(rk_key_set keys, uint32_t index);

/// The name that game.json uses, such as "Space". NULL for RK_KEY_NONE.
const char *rk_key_name(rk_control key);
/// Of the keyboard, in any case. RK_KEY_NONE if there is no such key.
rk_key rk_key_named(const char *name);
/// Adds the key of that name, in any letter case. "Shift", "Ctrl" and "Alt" add both of theirs. False if unknown.
bool rk_key_set_add_named(rk_key_set *keys, const char *name);
/// The name that a misspelt one was meant to be, or NULL.
const char *rk_key_nearest_name(const char *name);
