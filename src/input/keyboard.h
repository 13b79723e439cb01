#pragma once
#include "input/keys.h"

/// Turns key events, which come at any time, into one value per action and tick. A zeroed one has nothing held.
typedef struct rk_keyboard {
    rk_key_set held;
    uint8_t unsampled_changes[RK_CONTROL_COUNT];
} rk_keyboard;

/// Pressing a held key, releasing a free one and RK_KEY_NONE all change nothing.
void rk_keyboard_press(rk_keyboard *keyboard, rk_control key);
void rk_keyboard_release(rk_keyboard *keyboard, rk_control key);
void rk_keyboard_set(rk_keyboard *keyboard, rk_control key, bool down);
/// For when the window loses the focus, and with it the releases to come.
void rk_keyboard_release_all(rk_keyboard *keyboard);
/// Whether any of `keys` is down now, for the frame side.
bool rk_keyboard_holds(const rk_keyboard *keyboard, rk_key_set keys);

/// Returns the keys that are down for the next tick. A key changes at most once per call and the rest waits for later
/// calls, so a tap or a gap shorter than a tick still shows.
rk_key_set rk_keyboard_sample(rk_keyboard *keyboard);
/// Forgets the taps that no tick has seen. Call it after a time without ticks, such as a rewind.
void rk_keyboard_drop_taps(rk_keyboard *keyboard);
