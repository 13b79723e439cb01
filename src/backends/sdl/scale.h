#pragma once
#include <SDL.h>

/// SDL gives the mouse in points.
float rk_sdl_pixels_per_point(SDL_Window *window);
/// As `rk_game_display_scale`.
float rk_sdl_display_scale(SDL_Window *window);
