#pragma once
#include "backends/sdl/versions.h"
#include "base/os/thread.h"
#include "render/frame.h"

/// Gets frames on to the screen. Retick draws them itself (docs/renderers.md says why); SDL only shows the pixels.
typedef struct rk_sdl_presenter {
    SDL_Window *window;
    /// SDL's video calls are not safe on two threads at once. Drawing and waiting, the slow parts, are done without it.
    rk_mutex *lock;
    bool vsync, has_started;
    /// Vulkan has tried to show frames here. OpenGL would make the window anew, on the card that has just failed.
    bool follows_vulkan;
    SDL_Renderer *renderer; ///< NULL unless a graphics card gives the display's true rhythm.
    SDL_Texture *texture;
    SDL_Surface *surface; ///< Drawn in, then copied to the window.
    uint64_t refresh_ns;
    uint64_t next_frame_at;
} rk_sdl_presenter;

void rk_sdl_presenter_init(rk_sdl_presenter *presenter, SDL_Window *window, bool vsync);
void rk_sdl_presenter_free(rk_sdl_presenter *presenter);

bool rk_sdl_presenter_is_visible(const rk_sdl_presenter *presenter);

// These are for one thread, because a graphics context belongs to the thread that made it.

/// On failure `SDL_GetError` has the reason.
bool rk_sdl_presenter_show(rk_sdl_presenter *presenter, const rk_render_frame *frame);
void rk_sdl_presenter_keep_rhythm(rk_sdl_presenter *presenter, bool card_has_waited);
void rk_sdl_presenter_stop(rk_sdl_presenter *presenter);
