#pragma once
#include <retick/keys.h>

/// The physical key of a GTK key event, on X11 or Wayland. RK_KEY_NONE if games have no such key.
rk_key rk_key_of_keycode(uint32_t keycode);
