#include "backends/sdl/presenter.h"

#include "base/os/clock.h"
#include "base/os/file.h"
#include "render/canvas.h"

#define USUAL_REFRESH_RATE 60
/// OpenGL's GL_RENDERER.
#define RENDERER_NAME 0x1f01

/// Without a card, OpenGL is emulated: slower than plain copies, and deaf to vsync.
static bool is_emulated(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || strncmp(info.name, "opengl", strlen("opengl")) != 0) {
        return false;
    }
    const char *(*get_string)(unsigned) = (const char *(*)(unsigned))SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string != NULL ? get_string(RENDERER_NAME) : NULL;
    return name == NULL || strstr(name, "llvmpipe") != NULL || strstr(name, "softpipe") != NULL;
}

/// Saves loading the emulation, which takes a noticeable time and much memory, only to turn it down.
static bool may_have_graphics_card(void) {
#ifdef __linux__
    return rk_path_kind_of("/dev/dri") != RK_PATH_MISSING || rk_path_kind_of("/dev/nvidiactl") != RK_PATH_MISSING;
#else
    return true;
#endif
}

void rk_sdl_presenter_start(rk_sdl_presenter *presenter, SDL_Window *window, bool vsync) {
    *presenter = (rk_sdl_presenter){.window = window};
    if (vsync && may_have_graphics_card()) {
        presenter->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    }
    if (presenter->renderer != NULL && is_emulated(presenter->renderer)) {
        SDL_DestroyRenderer(presenter->renderer);
        presenter->renderer = NULL;
    }
    // X11 can show plain memory, but SDL would go through OpenGL unless told not to. Wayland has no other way.
    if (presenter->renderer == NULL && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    SDL_DisplayMode mode;
    const bool rate_known =
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0 && mode.refresh_rate > 0;
    presenter->frame_ns = vsync ? 1000000000u / (uint64_t)(rate_known ? mode.refresh_rate : USUAL_REFRESH_RATE) : 0;
}

static void draw(SDL_Surface *surface, const rk_render_frame *frame) {
    rk_canvas_draw(
        &(rk_canvas){surface->pixels, (uint32_t)surface->w, (uint32_t)surface->h, (size_t)surface->pitch / 4}, frame);
}

static void drop_buffers(rk_sdl_presenter *presenter) {
    if (presenter->texture != NULL) {
        SDL_DestroyTexture(presenter->texture);
    }
    SDL_FreeSurface(presenter->surface);
    presenter->texture = NULL;
    presenter->surface = NULL;
}

static bool draw_aside(rk_sdl_presenter *presenter, int width, int height, const rk_render_frame *frame) {
    if (presenter->surface == NULL || presenter->surface->w != width || presenter->surface->h != height) {
        drop_buffers(presenter);
        presenter->surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    }
    if (presenter->surface != NULL) {
        draw(presenter->surface, frame);
    }
    return presenter->surface != NULL;
}

static bool show_through_card(rk_sdl_presenter *presenter, const rk_render_frame *frame) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(presenter->window, &width, &height);
    if (!draw_aside(presenter, width, height, frame)) {
        return false;
    }
    if (presenter->texture == NULL) {
        presenter->texture =
            SDL_CreateTexture(presenter->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, width, height);
    }
    if (presenter->texture == NULL ||
        SDL_UpdateTexture(presenter->texture, NULL, presenter->surface->pixels, presenter->surface->pitch) != 0 ||
        SDL_RenderCopy(presenter->renderer, presenter->texture, NULL, NULL) != 0) {
        return false;
    }
    SDL_RenderPresent(presenter->renderer);
    return true;
}

static bool show_through_memory(rk_sdl_presenter *presenter, const rk_render_frame *frame) {
    SDL_Surface *screen = SDL_GetWindowSurface(presenter->window);
    if (screen == NULL) {
        return false;
    }
    const uint32_t format = screen->format->format;
    if (format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888) {
        draw(screen, frame);
    } else if (!draw_aside(presenter, screen->w, screen->h, frame) ||
               SDL_BlitSurface(presenter->surface, NULL, screen, NULL) != 0) {
        return false;
    }
    return SDL_UpdateWindowSurface(presenter->window) == 0;
}

/// A frame that is late starts a new rhythm rather than hurrying the next ones.
static void wait_for_next_frame(rk_sdl_presenter *presenter) {
    // A card does the waiting, but not for a window that is minimised: half a frame keeps that from spinning.
    const uint64_t interval = presenter->renderer != NULL ? presenter->frame_ns / 2 : presenter->frame_ns;
    const uint64_t now = rk_clock_ns();
    if (now < presenter->next_frame_at) {
        rk_sleep_ns(presenter->next_frame_at - now);
    }
    presenter->next_frame_at = (now < presenter->next_frame_at ? presenter->next_frame_at : now) + interval;
}

bool rk_sdl_presenter_show(rk_sdl_presenter *presenter, const rk_render_frame *frame) {
    const bool is_minimised = (SDL_GetWindowFlags(presenter->window) & SDL_WINDOW_MINIMIZED) != 0;
    const bool shown =
        is_minimised || (presenter->renderer != NULL ? show_through_card : show_through_memory)(presenter, frame);
    wait_for_next_frame(presenter);
    return shown;
}

void rk_sdl_presenter_stop(rk_sdl_presenter *presenter) {
    drop_buffers(presenter);
    if (presenter->renderer != NULL) {
        SDL_DestroyRenderer(presenter->renderer);
    }
}
