#pragma once
#include "backends/sdl/versions.h"
#include "render/window.h"

/// The gamepads that are plugged in, by their numbers.
typedef struct rk_sdl_gamepads {
    SDL_Gamepad *open[RK_MAX_GAMEPADS];
    bool has_started;
} rk_sdl_gamepads;

/// Where the system has no support for gamepads, there are never any.
void rk_sdl_gamepads_start(rk_sdl_gamepads *pads);
void rk_sdl_gamepads_stop(rk_sdl_gamepads *pads);
/// Opens and closes gamepads as they come and go. False for an event that is about none of them.
bool rk_sdl_gamepads_translate(rk_sdl_gamepads *pads, const SDL_Event *from, rk_window_event *event);
void rk_sdl_gamepads_rumble(rk_sdl_gamepads *pads, uint32_t gamepad, float heavy, float light, float seconds);
