#pragma once
#include "render/frame.h"

// The software renderer. It needs no backend and no display, and allocates nothing while it draws.

/// Memory to draw in, at most RK_MAX_IMAGE_SIDE on a side.
typedef struct rk_canvas {
    uint32_t *pixels; ///< As `rk_pixel_of` makes them.
    uint32_t width, height;
    size_t stride; ///< Pixels from one row to the next.
} rk_canvas;

/// Clears the canvas, which should have the frame's size, and draws a frame that has ended.
void rk_canvas_draw(const rk_canvas *canvas, const rk_render_frame *frame);

/// Converts an image's memory, which holds pixels as `rk_pixel_of` makes them, to what an image should hold.
void rk_image_straighten(const rk_image *image);
/// Draws a frame off screen, at its own size, and returns its pixels with straight alpha.
/// The size must be one that `rk_image_check_size` accepts.
rk_image rk_render_frame_to_image(const rk_render_frame *frame);
/// Draws a frame off screen and writes it as a PNG: a screenshot. Fails if it is too large or cannot be written.
bool rk_render_frame_save_png(const rk_render_frame *frame, const char *path, rk_error *err);
