#include "input/keys.h"

#include "base/text.h"

static const char *const names[RK_CONTROL_COUNT] = {
    [RK_KEY_A] = "A",
    [RK_KEY_B] = "B",
    [RK_KEY_C] = "C",
    [RK_KEY_D] = "D",
    [RK_KEY_E] = "E",
    [RK_KEY_F] = "F",
    [RK_KEY_G] = "G",
    [RK_KEY_H] = "H",
    [RK_KEY_I] = "I",
    [RK_KEY_J] = "J",
    [RK_KEY_K] = "K",
    [RK_KEY_L] = "L",
    [RK_KEY_M] = "M",
    [RK_KEY_N] = "N",
    [RK_KEY_O] = "O",
    [RK_KEY_P] = "P",
    [RK_KEY_Q] = "Q",
    [RK_KEY_R] = "R",
    [RK_KEY_S] = "S",
    [RK_KEY_T] = "T",
    [RK_KEY_U] = "U",
    [RK_KEY_V] = "V",
    [RK_KEY_W] = "W",
    [RK_KEY_X] = "X",
    [RK_KEY_Y] = "Y",
    [RK_KEY_Z] = "Z",
    [RK_KEY_0] = "0",
    [RK_KEY_1] = "1",
    [RK_KEY_2] = "2",
    [RK_KEY_3] = "3",
    [RK_KEY_4] = "4",
    [RK_KEY_5] = "5",
    [RK_KEY_6] = "6",
    [RK_KEY_7] = "7",
    [RK_KEY_8] = "8",
    [RK_KEY_9] = "9",
    [RK_KEY_LEFT] = "Left",
    [RK_KEY_RIGHT] = "Right",
    [RK_KEY_UP] = "Up",
    [RK_KEY_DOWN] = "Down",
    [RK_KEY_SPACE] = "Space",
    [RK_KEY_ENTER] = "Enter",
    [RK_KEY_ESCAPE] = "Escape",
    [RK_KEY_TAB] = "Tab",
    [RK_KEY_BACKSPACE] = "Backspace",
    [RK_KEY_INSERT] = "Insert",
    [RK_KEY_DELETE] = "Delete",
    [RK_KEY_HOME] = "Home",
    [RK_KEY_END] = "End",
    [RK_KEY_PAGE_UP] = "PageUp",
    [RK_KEY_PAGE_DOWN] = "PageDown",
    [RK_KEY_CAPS_LOCK] = "CapsLock",
    [RK_KEY_PAUSE] = "Pause",
    [RK_KEY_LEFT_SHIFT] = "LeftShift",
    [RK_KEY_RIGHT_SHIFT] = "RightShift",
    [RK_KEY_LEFT_CTRL] = "LeftCtrl",
    [RK_KEY_RIGHT_CTRL] = "RightCtrl",
    [RK_KEY_LEFT_ALT] = "LeftAlt",
    [RK_KEY_RIGHT_ALT] = "RightAlt",
    [RK_KEY_F1] = "F1",
    [RK_KEY_F2] = "F2",
    [RK_KEY_F3] = "F3",
    [RK_KEY_F4] = "F4",
    [RK_KEY_F5] = "F5",
    [RK_KEY_F6] = "F6",
    [RK_KEY_F7] = "F7",
    [RK_KEY_F8] = "F8",
    [RK_KEY_F9] = "F9",
    [RK_KEY_F10] = "F10",
    [RK_KEY_F11] = "F11",
    [RK_KEY_F12] = "F12",
    [RK_KEY_MINUS] = "Minus",
    [RK_KEY_EQUALS] = "Equals",
    [RK_KEY_LEFT_BRACKET] = "LeftBracket",
    [RK_KEY_RIGHT_BRACKET] = "RightBracket",
    [RK_KEY_BACKSLASH] = "Backslash",
    [RK_KEY_SEMICOLON] = "Semicolon",
    [RK_KEY_APOSTROPHE] = "Apostrophe",
    [RK_KEY_GRAVE] = "Grave",
    [RK_KEY_COMMA] = "Comma",
    [RK_KEY_PERIOD] = "Period",
    [RK_KEY_SLASH] = "Slash",
    [RK_KEY_KEYPAD_0] = "Keypad0",
    [RK_KEY_KEYPAD_1] = "Keypad1",
    [RK_KEY_KEYPAD_2] = "Keypad2",
    [RK_KEY_KEYPAD_3] = "Keypad3",
    [RK_KEY_KEYPAD_4] = "Keypad4",
    [RK_KEY_KEYPAD_5] = "Keypad5",
    [RK_KEY_KEYPAD_6] = "Keypad6",
    [RK_KEY_KEYPAD_7] = "Keypad7",
    [RK_KEY_KEYPAD_8] = "Keypad8",
    [RK_KEY_KEYPAD_9] = "Keypad9",
    [RK_KEY_KEYPAD_PLUS] = "KeypadPlus",
    [RK_KEY_KEYPAD_MINUS] = "KeypadMinus",
    [RK_KEY_KEYPAD_MULTIPLY] = "KeypadMultiply",
    [RK_KEY_KEYPAD_DIVIDE] = "KeypadDivide",
    [RK_KEY_KEYPAD_PERIOD] = "KeypadPeriod",
    [RK_KEY_KEYPAD_ENTER] = "KeypadEnter",
    [RK_CONTROL_MOUSE + RK_MOUSE_LEFT] = "MouseLeft",
    [RK_CONTROL_MOUSE + RK_MOUSE_RIGHT] = "MouseRight",
    [RK_CONTROL_MOUSE + RK_MOUSE_MIDDLE] = "MouseMiddle",
    [RK_CONTROL_MOUSE + RK_MOUSE_BACK] = "MouseBack",
    [RK_CONTROL_MOUSE + RK_MOUSE_FORWARD] = "MouseForward",
    [RK_CONTROL_WHEEL_LEFT] = "WheelLeft",
    [RK_CONTROL_WHEEL_RIGHT] = "WheelRight",
    [RK_CONTROL_WHEEL_UP] = "WheelUp",
    [RK_CONTROL_WHEEL_DOWN] = "WheelDown",
    [RK_CONTROL_PAD + RK_PAD_SOUTH] = "PadSouth",
    [RK_CONTROL_PAD + RK_PAD_EAST] = "PadEast",
    [RK_CONTROL_PAD + RK_PAD_WEST] = "PadWest",
    [RK_CONTROL_PAD + RK_PAD_NORTH] = "PadNorth",
    [RK_CONTROL_PAD + RK_PAD_BACK] = "PadBack",
    [RK_CONTROL_PAD + RK_PAD_GUIDE] = "PadGuide",
    [RK_CONTROL_PAD + RK_PAD_START] = "PadStart",
    [RK_CONTROL_PAD + RK_PAD_LEFT_STICK] = "PadLeftStick",
    [RK_CONTROL_PAD + RK_PAD_RIGHT_STICK] = "PadRightStick",
    [RK_CONTROL_PAD + RK_PAD_LEFT_SHOULDER] = "PadLeftShoulder",
    [RK_CONTROL_PAD + RK_PAD_RIGHT_SHOULDER] = "PadRightShoulder",
    [RK_CONTROL_PAD + RK_PAD_UP] = "PadUp",
    [RK_CONTROL_PAD + RK_PAD_DOWN] = "PadDown",
    [RK_CONTROL_PAD + RK_PAD_LEFT] = "PadLeft",
    [RK_CONTROL_PAD + RK_PAD_RIGHT] = "PadRight",
    [RK_CONTROL_PAD + RK_PAD_LEFT_STICK_LEFT] = "PadLeftStickLeft",
    [RK_CONTROL_PAD + RK_PAD_LEFT_STICK_RIGHT] = "PadLeftStickRight",
    [RK_CONTROL_PAD + RK_PAD_LEFT_STICK_UP] = "PadLeftStickUp",
    [RK_CONTROL_PAD + RK_PAD_LEFT_STICK_DOWN] = "PadLeftStickDown",
    [RK_CONTROL_PAD + RK_PAD_RIGHT_STICK_LEFT] = "PadRightStickLeft",
    [RK_CONTROL_PAD + RK_PAD_RIGHT_STICK_RIGHT] = "PadRightStickRight",
    [RK_CONTROL_PAD + RK_PAD_RIGHT_STICK_UP] = "PadRightStickUp",
    [RK_CONTROL_PAD + RK_PAD_RIGHT_STICK_DOWN] = "PadRightStickDown",
    [RK_CONTROL_PAD + RK_PAD_LEFT_TRIGGER] = "PadLeftTrigger",
    [RK_CONTROL_PAD + RK_PAD_RIGHT_TRIGGER] = "PadRightTrigger",
};

/// Names that stand for two keys, and what people commonly call others.
static const struct {
    const char *name;
    rk_control keys[2];
} aliases[] = {
    {"Shift", {RK_KEY_LEFT_SHIFT, RK_KEY_RIGHT_SHIFT}},
    {"Ctrl", {RK_KEY_LEFT_CTRL, RK_KEY_RIGHT_CTRL}},
    {"Alt", {RK_KEY_LEFT_ALT, RK_KEY_RIGHT_ALT}},
    {"Return", {RK_KEY_ENTER}},
    {"Esc", {RK_KEY_ESCAPE}},
};

static bool is_key(rk_control key) {
    return key > RK_KEY_NONE && key < RK_CONTROL_COUNT;
}

void rk_key_set_add(rk_key_set *keys, rk_control key) {
    if (is_key(key)) {
        keys->words[key / 64] |= (uint64_t)1 << key % 64;
    }
}

bool rk_key_set_has(rk_key_set keys, rk_control key) {
    return is_key(key) && (keys.words[key / 64] >> key % 64 & 1);
}

bool rk_key_sets_overlap(rk_key_set a, rk_key_set b) {
    uint64_t shared = 0;
    for (size_t i = 0; i < RK_COUNT(a.words); i++) {
        shared |= a.words[i] & b.words[i];
    }
    return shared != 0;
}

rk_key_set rk_key_set_without(rk_key_set keys, rk_key_set unwanted) {
    for (size_t i = 0; i < RK_COUNT(keys.words); i++) {
        keys.words[i] &= ~unwanted.words[i];
    }
    return keys;
}

rk_key_set rk_key_set_union(rk_key_set a, rk_key_set b) {
    for (size_t i = 0; i < RK_COUNT(a.words); i++) {
        a.words[i] |= b.words[i];
    }
    return a;
}

rk_key_set rk_key_set_of_gamepad(void) {
    rk_key_set keys = {0};
    for (rk_control key = RK_CONTROL_PAD; key < RK_CONTROL_COUNT; key++) {
        rk_key_set_add(&keys, key);
    }
    return keys;
}

rk_control rk_key_set_item(rk_key_set keys, uint32_t index) {
    for (rk_control key = RK_KEY_NONE + 1; key < RK_CONTROL_COUNT; key++) {
        if (rk_key_set_has(keys, key) && index-- == 0) {
            return key;
        }
    }
    return RK_KEY_NONE;
}

const char *rk_key_name(rk_control key) {
    return is_key(key) ? names[key] : NULL;
}

bool rk_key_set_add_named(rk_key_set *keys, const char *name) {
    for (rk_control key = RK_KEY_NONE + 1; key < RK_CONTROL_COUNT; key++) {
        if (rk_equal_ignoring_case(name, names[key])) {
            rk_key_set_add(keys, key);
            return true;
        }
    }
    for (size_t i = 0; i < RK_COUNT(aliases); i++) {
        if (rk_equal_ignoring_case(name, aliases[i].name)) {
            rk_key_set_add(keys, aliases[i].keys[0]);
            rk_key_set_add(keys, aliases[i].keys[1]);
            return true;
        }
    }
    return false;
}

const char *rk_key_nearest_name(const char *name) {
    rk_nearest nearest = {.wanted = name};
    for (rk_control key = RK_KEY_NONE + 1; key < RK_CONTROL_COUNT; key++) {
        rk_nearest_offer(&nearest, names[key]);
    }
    for (size_t i = 0; i < RK_COUNT(aliases); i++) {
        rk_nearest_offer(&nearest, aliases[i].name);
    }
    return nearest.best;
}

rk_key rk_key_named(const char *name) {
    for (rk_key key = RK_KEY_NONE + 1; key < RK_KEY_COUNT; key++) {
        if (rk_equal_ignoring_case(rk_key_name(key), name)) {
            return key;
        }
    }
    return RK_KEY_NONE;
}
