// The least that shows a frame through SDL, as a peer for an exported game's start.
#include "backends/sdl/versions.h"

int main(void) {
    // As in the software renderer, which would otherwise be spared the start of OpenGL that this pays for.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("bare", 1280, 720, 0);
    SDL_Surface *surface = window != NULL ? SDL_GetWindowSurface(window) : NULL;
    const int status = surface == NULL || !SDL_FillSurfaceRect(surface, NULL, 0) || !SDL_UpdateWindowSurface(window);
    SDL_Quit();
    return status;
}
