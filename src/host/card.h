#pragma once
#include "base/os/library.h"
#include "render/gpu.h"
#include "render/renderers.h"
#include <retick/log.h>

/// An open Vulkan renderer: `card.backend->draw(card.gpu, &frame, &err)`.
typedef struct rk_card {
    const rk_gpu_backend *backend;
    rk_gpu *gpu;
    rk_library *library;
} rk_card;

/// Loads the backend and opens a renderer. On failure `card` is zeroed.
bool rk_card_open(rk_card *card, const rk_gpu_desc *desc, rk_error *err);
/// A zeroed card is left alone.
void rk_card_close(rk_card *card);

/// How frames are to be drawn. A zeroed one leaves the choice open, and says nothing.
typedef struct rk_drawing {
    rk_renderer_wish wish;
    bool validates; ///< Turns on Vulkan's validation layer, whose complaints are errors in the log.
    rk_logger *logger;
    bool has_warned_of_shaders;
} rk_drawing;

/// For a renderer with no window, which `drawing` must outlast.
rk_gpu_desc rk_drawing_gpu_desc(rk_drawing *drawing);
/// Call it for each frame that the software renderer draws. It says once that shaders are left out.
void rk_drawing_warn_of_shaders(rk_drawing *drawing, const rk_render_frame *frame);
/// As `rk_render_frame_save_png`, but with Vulkan if that is the wish.
bool rk_drawing_save_png(rk_drawing *drawing, const rk_render_frame *frame, const char *path, rk_error *err);
