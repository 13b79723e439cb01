#include "input/keyboard.h"

#include <string.h>

/// Two taps may wait. More would only make a stalled game act late on keys that the player has given up on.
#define MOST_UNSAMPLED_CHANGES 4

void rk_keyboard_set(rk_keyboard *keyboard, rk_control key, bool down) {
    if (!rk_key_name(key) || rk_key_set_has(keyboard->held, key) == down) {
        return;
    }
    keyboard->held.words[key / 64] ^= (uint64_t)1 << key % 64;
    if (++keyboard->unsampled_changes[key] > MOST_UNSAMPLED_CHANGES) {
        keyboard->unsampled_changes[key] -= 2;
    }
}

void rk_keyboard_press(rk_keyboard *keyboard, rk_control key) {
    rk_keyboard_set(keyboard, key, true);
}

void rk_keyboard_release(rk_keyboard *keyboard, rk_control key) {
    rk_keyboard_set(keyboard, key, false);
}

void rk_keyboard_release_all(rk_keyboard *keyboard) {
    for (rk_control key = RK_KEY_NONE; key < RK_CONTROL_COUNT; key++) {
        rk_keyboard_set(keyboard, key, false);
    }
}

bool rk_keyboard_holds(const rk_keyboard *keyboard, rk_key_set keys) {
    return rk_key_sets_overlap(keyboard->held, keys);
}

rk_key_set rk_keyboard_sample(rk_keyboard *keyboard) {
    rk_key_set down = keyboard->held;
    for (rk_control key = RK_KEY_NONE; key < RK_CONTROL_COUNT; key++) {
        if (keyboard->unsampled_changes[key] > 0) {
            // With an odd number of changes still to come, the key is the opposite of what it will be.
            const uint64_t opposite = --keyboard->unsampled_changes[key] & 1u;
            down.words[key / 64] ^= opposite << key % 64;
        }
    }
    return down;
}

void rk_keyboard_drop_taps(rk_keyboard *keyboard) {
    memset(keyboard->unsampled_changes, 0, sizeof keyboard->unsampled_changes);
}
