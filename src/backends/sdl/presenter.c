#include "backends/sdl/presenter.h"

#include "base/os/clock.h"
#include "render/canvas.h"
#include "render/renderers.h"

#define USUAL_REFRESH_RATE 60
/// OpenGL's GL_RENDERER.
#define RENDERER_NAME 0x1f01

/// Without a card, OpenGL is emulated: slower than plain copies, and deaf to vsync.
static bool is_emulated(SDL_Renderer *renderer) {
    const char *kind = SDL_GetRendererName(renderer);
    if (strncmp(kind, "opengl", strlen("opengl")) != 0) {
        return strcmp(kind, "software") == 0;
    }
    const char *(*get_string)(unsigned) = (const char *(*)(unsigned))SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string != NULL ? get_string(RENDERER_NAME) : NULL;
    return name == NULL || strstr(name, "llvmpipe") != NULL || strstr(name, "softpipe") != NULL;
}

void rk_sdl_presenter_init(rk_sdl_presenter *presenter, SDL_Window *window, bool vsync) {
    const double rate = rk_sdl_refresh_rate(window);
    *presenter = (rk_sdl_presenter){.window = window,
                                    .lock = rk_mutex_create(),
                                    .vsync = vsync,
                                    .refresh_ns = (uint64_t)(1e9 / (rate >= 1 ? rate : USUAL_REFRESH_RATE))};
}

void rk_sdl_presenter_free(rk_sdl_presenter *presenter) {
    rk_sdl_presenter_stop(presenter);
    rk_mutex_destroy(presenter->lock);
}

static void start(rk_sdl_presenter *presenter) {
    presenter->has_started = true;
    if (presenter->vsync && !presenter->follows_vulkan && rk_may_have_graphics_card()) {
        // It queues its commands, so a resize, which the polling thread hears of, does not reach the card from there.
        presenter->renderer = rk_sdl_create_synced_renderer(presenter->window);
    }
    if (presenter->renderer != NULL && is_emulated(presenter->renderer)) {
        SDL_DestroyRenderer(presenter->renderer);
        presenter->renderer = NULL;
    }
    // X11 can show plain memory, but SDL would go through OpenGL unless told not to. Wayland has no other way.
    if (presenter->renderer == NULL && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

static void drop_buffers(rk_sdl_presenter *presenter) {
    if (presenter->texture != NULL) {
        SDL_DestroyTexture(presenter->texture);
    }
    SDL_DestroySurface(presenter->surface);
    presenter->texture = NULL;
    presenter->surface = NULL;
}

bool rk_sdl_presenter_is_visible(const rk_sdl_presenter *presenter) {
    rk_mutex_lock(presenter->lock);
    const bool is_visible = (SDL_GetWindowFlags(presenter->window) & SDL_WINDOW_MINIMIZED) == 0;
    rk_mutex_unlock(presenter->lock);
    return is_visible;
}

static void prepare(rk_sdl_presenter *presenter, const rk_render_frame *frame) {
    const int width = (int)frame->width;
    const int height = (int)frame->height;
    if (!presenter->has_started) {
        start(presenter);
    }
    if (presenter->surface == NULL || presenter->surface->w != width || presenter->surface->h != height) {
        drop_buffers(presenter);
        presenter->surface = SDL_CreateSurface(width, height, SDL_PIXELFORMAT_XRGB8888);
    }
}

static bool hand_to_card(rk_sdl_presenter *presenter) {
    const SDL_Surface *surface = presenter->surface;
    if (presenter->texture == NULL) {
        presenter->texture = SDL_CreateTexture(presenter->renderer, SDL_PIXELFORMAT_XRGB8888,
                                               SDL_TEXTUREACCESS_STREAMING, surface->w, surface->h);
    }
    return presenter->texture != NULL && SDL_UpdateTexture(presenter->texture, NULL, surface->pixels, surface->pitch) &&
           SDL_RenderTexture(presenter->renderer, presenter->texture, NULL, NULL) &&
           SDL_FlushRenderer(presenter->renderer);
}

static bool show_through_memory(rk_sdl_presenter *presenter) {
    SDL_Surface *screen = SDL_GetWindowSurface(presenter->window);
    return screen != NULL && SDL_BlitSurface(presenter->surface, NULL, screen, NULL) &&
           SDL_UpdateWindowSurface(presenter->window);
}

static bool draw_and_show(rk_sdl_presenter *presenter, const rk_render_frame *frame) {
    const SDL_Surface *surface = presenter->surface;
    if (surface == NULL) {
        return false;
    }
    rk_canvas_draw(
        &(rk_canvas){surface->pixels, (uint32_t)surface->w, (uint32_t)surface->h, (size_t)surface->pitch / 4}, frame);
    rk_mutex_lock(presenter->lock);
    const bool ok = presenter->renderer != NULL ? hand_to_card(presenter) : show_through_memory(presenter);
    rk_mutex_unlock(presenter->lock);
    if (ok && presenter->renderer != NULL) {
        SDL_RenderPresent(presenter->renderer);
    }
    return ok;
}

/// A frame that is late starts a new rhythm rather than hurrying the next ones.
void rk_sdl_presenter_keep_rhythm(rk_sdl_presenter *presenter, bool card_has_waited) {
    if (!presenter->vsync) {
        return;
    }
    // A card may not wait for a window that is covered: half a frame keeps that from spinning.
    const uint64_t interval = card_has_waited ? presenter->refresh_ns / 2 : presenter->refresh_ns;
    const uint64_t now = rk_clock_ns();
    if (now < presenter->next_frame_at) {
        rk_sleep_ns(presenter->next_frame_at - now);
    }
    presenter->next_frame_at = (now < presenter->next_frame_at ? presenter->next_frame_at : now) + interval;
}

bool rk_sdl_presenter_show(rk_sdl_presenter *presenter, const rk_render_frame *frame) {
    rk_mutex_lock(presenter->lock);
    prepare(presenter, frame);
    rk_mutex_unlock(presenter->lock);
    const bool ok = !rk_sdl_presenter_is_visible(presenter) || draw_and_show(presenter, frame);
    rk_sdl_presenter_keep_rhythm(presenter, presenter->renderer != NULL);
    return ok;
}

void rk_sdl_presenter_stop(rk_sdl_presenter *presenter) {
    rk_mutex_lock(presenter->lock);
    drop_buffers(presenter);
    if (presenter->renderer != NULL) {
        SDL_DestroyRenderer(presenter->renderer);
    }
    presenter->renderer = NULL;
    presenter->has_started = false;
    rk_mutex_unlock(presenter->lock);
}
