// The least that shows a frame through SDL, as a peer for an exported game's start.
#include <SDL.h>

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("bare", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 1280, 720, 0);
    SDL_Surface *surface = window != NULL ? SDL_GetWindowSurface(window) : NULL;
    const int status = surface == NULL || SDL_FillRect(surface, NULL, 0) != 0 || SDL_UpdateWindowSurface(window) != 0;
    SDL_Quit();
    return status;
}
