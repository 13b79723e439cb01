#pragma once
#include "backends/sdl/versions.h"

/// SDL gives the mouse in points.
float rk_sdl_pixels_per_point(SDL_Window *window);
/// As `rk_game_display_scale`.
float rk_sdl_display_scale(SDL_Window *window);
/// Where the system has a scale but no points, enlarges a new window by that, as far as its display has room.
void rk_sdl_enlarge_to_scale(SDL_Window *window, uint32_t width, uint32_t height);
