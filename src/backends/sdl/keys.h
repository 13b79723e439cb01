#pragma once
#include "backends/sdl/versions.h"
#include "input/keys.h"

/// Returns RK_KEY_NONE for a key that Retick has no name for.
rk_key rk_sdl_key(SDL_Scancode scancode);
