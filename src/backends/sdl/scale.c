#include "backends/sdl/scale.h"

#include <math.h>

#define LARGEST_SCALE 8

float rk_sdl_pixels_per_point(SDL_Window *window) {
    int points = 0;
    int pixels = 0;
    SDL_GetWindowSize(window, &points, NULL);
    SDL_GetWindowSizeInPixels(window, &pixels, NULL);
    return points > 0 && pixels > 0 ? (float)pixels / (float)points : 1;
}

float rk_sdl_display_scale(SDL_Window *window) {
    const double scale = rk_sdl_desktop_scale(window);
    return scale >= 1 && scale <= LARGEST_SCALE ? (float)scale : rk_sdl_pixels_per_point(window);
}

void rk_sdl_enlarge_to_scale(SDL_Window *window, uint32_t width, uint32_t height) {
    double factor = rk_sdl_display_scale(window) / rk_sdl_pixels_per_point(window);
    SDL_Rect room;
    if (factor <= 1 || !SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(window), &room)) {
        return;
    }
    factor = fmin(factor, fmin((double)room.w / width, (double)room.h / height));
    if (factor > 1) {
        SDL_SetWindowSize(window, (int)(width * factor), (int)(height * factor));
    }
}
