#include "render/canvas.h"

#include "render/chunk_axis.h"
#include "render/small_tiles.h"

static void clear(const rk_canvas *canvas, uint32_t pixel) {
    for (uint32_t y = 0; y < canvas->height; y++) {
        uint32_t *row = canvas->pixels + y * canvas->stride;
        for (size_t x = 0, width = canvas->width; x < width; x++) {
            row[x] = pixel;
        }
    }
}

static rk_projection projection_from(const rk_canvas *canvas, const rk_viewport *viewport, rk_point origin) {
    return (rk_projection){.zoom = viewport->zoom,
                           .shift = {(origin.x - viewport->center.x) * viewport->zoom + canvas->width / 2.0,
                                     (origin.y - viewport->center.y) * viewport->zoom + canvas->height / 2.0}};
}

static void draw_chunk(const rk_canvas *canvas, const rk_render_frame *frame, const rk_render_view *view,
                       const rk_tile_chunk *chunk, rk_finish finish) {
    rk_projection projection = projection_from(canvas, &view->viewport, chunk->origin);
    if (rk_raster_small_tiles(canvas, projection, chunk, frame->milliseconds, finish)) {
        return;
    }
    const rk_chunk_axis columns = rk_chunk_columns(chunk, projection.zoom, projection.shift);
    const rk_chunk_axis rows = rk_chunk_rows(chunk, projection.zoom, projection.shift);
    const uint32_t tint = rk_pixel_of(chunk->color);
    for (uint32_t row = 0; row < rows.count; row = rk_chunk_axis_next(&rows, row)) {
        const uint32_t *cells = chunk->cells + (ptrdiff_t)row * chunk->row_stride;
        projection.offset.y = chunk->first.y + (double)row * chunk->step.y;
        for (uint32_t column = 0; column < columns.count; column = rk_chunk_axis_next(&columns, column)) {
            const rk_tile_look *look = &chunk->looks[cells[(ptrdiff_t)column * chunk->column_stride]];
            const rk_tile_still *still = rk_tile_look_at(look, frame->milliseconds);
            if (still != NULL) {
                projection.offset.x = chunk->first.x + (double)column * chunk->step.x;
                rk_raster_quad(canvas, &projection, still->texture, &still->quad, tint, finish);
            }
        }
    }
}

static void draw_view(const rk_canvas *canvas, const rk_render_frame *frame, const rk_render_view *view) {
    if (view->clears) {
        clear(canvas, rk_pixel_of(view->clear_color));
    }
    const rk_projection world = projection_from(canvas, &view->viewport, (rk_point){0});
    for (uint32_t i = view->first_batch; i < view->first_batch + view->batch_count; i++) {
        const rk_draw_batch *batch = &frame->batches.items[i];
        for (uint32_t item = batch->first; item < batch->first + batch->count; item++) {
            if (batch->is_tiles) {
                draw_chunk(canvas, frame, view, &frame->chunks.items[item], batch->finish);
            } else {
                const rk_quad *quad = &frame->sprites.items[item];
                rk_raster_quad(canvas, &world, batch->texture, quad, rk_pixel_of(quad->color), batch->finish);
            }
        }
    }
}

static rk_canvas canvas_of(rk_texture *target) {
    return (rk_canvas){target->pixels, target->width, target->height, target->width};
}

static uint32_t fitting(uint32_t start, uint32_t size, uint32_t room) {
    return start >= room ? 0 : size < room - start ? size : room - start;
}

void rk_canvas_draw(const rk_canvas *canvas, const rk_render_frame *frame) {
    clear(canvas, rk_pixel_of(frame->clear_color));
    for (uint32_t i = 0; i < frame->target_count; i++) {
        const rk_canvas target = canvas_of(frame->targets.items[i]);
        clear(&target, 0);
    }
    for (size_t i = 0; i < frame->views.count; i++) {
        const rk_render_view *view = &frame->views.items[i];
        rk_canvas part = view->target != NULL ? canvas_of(view->target) : *canvas;
        part.width = fitting(view->left, view->viewport.width, part.width);
        part.height = fitting(view->top, view->viewport.height, part.height);
        if (part.width > 0 && part.height > 0) {
            part.pixels += view->top * part.stride + view->left;
            draw_view(&part, frame, view);
        }
    }
}

static uint8_t straighten(uint32_t channel, uint32_t alpha) {
    return (uint8_t)(alpha == 255 || alpha == 0 ? channel : (channel * 255 + alpha / 2) / alpha);
}

void rk_image_straighten(const rk_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint32_t pixel = ((const uint32_t *)image->pixels)[i];
        const uint32_t alpha = pixel >> 24;
        const rk_color color = {straighten(pixel >> 16 & 255, alpha), straighten(pixel >> 8 & 255, alpha),
                                straighten(pixel & 255, alpha), (uint8_t)alpha};
        memcpy(image->pixels + i * 4, &color, sizeof color);
    }
}

rk_image rk_render_frame_to_image(const rk_render_frame *frame) {
    const rk_image image = rk_image_create(frame->width, frame->height);
    // Both formats take four bytes a pixel, so the picture is drawn and converted in place.
    rk_canvas_draw(&(rk_canvas){(uint32_t *)image.pixels, image.width, image.height, image.width}, frame);
    rk_image_straighten(&image);
    return image;
}

bool rk_render_frame_save_png(const rk_render_frame *frame, const char *path, rk_error *err) {
    if (!rk_image_check_size(frame->width, frame->height, path, err)) {
        return false;
    }
    rk_image image = rk_render_frame_to_image(frame);
    const bool saved = rk_image_save_png(&image, path, err);
    rk_image_free(&image);
    return saved;
}
