#include "backends/sdl/scale.h"

#include "base/text.h"
#include <SDL_syswm.h>
#include <math.h>

#define ORDINARY_DOTS_PER_INCH 96
#define LARGEST_SCALE 8

float rk_sdl_pixels_per_point(SDL_Window *window) {
    int points = 0;
    int pixels = 0;
    SDL_GetWindowSize(window, &points, NULL);
    SDL_GetWindowSizeInPixels(window, &pixels, NULL);
    return points > 0 && pixels > 0 ? (float)pixels / (float)points : 1;
}

/// X11 has no points. Its desktops give their scale as the setting Xft.dpi, which SDL2 does not read.
static double dots_per_inch_on_x11(SDL_Window *window) {
    double dots = 0;
#ifdef SDL_VIDEO_DRIVER_X11
    typedef char *setting_reader(Display *, const char *, const char *);
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return 0;
    }
    void *xlib = SDL_LoadObject("libX11.so.6");
    setting_reader *read_setting = xlib != NULL ? (setting_reader *)SDL_LoadFunction(xlib, "XGetDefault") : NULL;
    const char *text = read_setting != NULL ? read_setting(info.info.x11.display, "Xft", "dpi") : NULL;
    dots = text != NULL && rk_parse_double(text, &dots) ? dots : 0;
    SDL_UnloadObject(xlib);
#endif
    (void)window;
    return dots;
}

float rk_sdl_display_scale(SDL_Window *window) {
    const double scale = dots_per_inch_on_x11(window) / ORDINARY_DOTS_PER_INCH;
    return scale >= 1 && scale <= LARGEST_SCALE ? (float)scale : rk_sdl_pixels_per_point(window);
}

void rk_sdl_enlarge_to_scale(SDL_Window *window, uint32_t width, uint32_t height) {
    double factor = rk_sdl_display_scale(window) / rk_sdl_pixels_per_point(window);
    SDL_Rect room;
    if (factor <= 1 || SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room) != 0) {
        return;
    }
    factor = fmin(factor, fmin((double)room.w / width, (double)room.h / height));
    if (factor > 1) {
        SDL_SetWindowSize(window, (int)(width * factor), (int)(height * factor));
        SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
}
