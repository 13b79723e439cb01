#pragma once
#include "render/frame.h"
#include <SDL.h>

/// Gets frames on to the screen. Retick draws them itself (docs/rendering.md says why); SDL only shows the pixels.
typedef struct rk_sdl_presenter {
    SDL_Window *window;
    SDL_Renderer *renderer; ///< NULL unless a graphics card gives the display's true rhythm.
    SDL_Texture *texture;
    SDL_Surface *surface; ///< Drawn in when the window's own pixels cannot be.
    uint64_t frame_ns;    ///< 0 for no waiting.
    uint64_t next_frame_at;
} rk_sdl_presenter;

void rk_sdl_presenter_start(rk_sdl_presenter *presenter, SDL_Window *window, bool vsync);
/// On failure `SDL_GetError` has the reason.
bool rk_sdl_presenter_show(rk_sdl_presenter *presenter, const rk_render_frame *frame);
void rk_sdl_presenter_stop(rk_sdl_presenter *presenter);
