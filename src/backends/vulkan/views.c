#include "backends/vulkan/views.h"

#include "render/chunk_axis.h"

enum { LOOSE_TILES_AT_ONCE = 512 };
/// In pixels. A float can add it to any position on a screen.
#define HAIR (1.0 / 1024)

typedef struct painter {
    rk_gpu *gpu;
    rk_vk_stream *stream;
    const rk_render_frame *frame;
    rk_vk_span sprites;
    rk_vk_texture *target; ///< Of the render pass that is open, or NULL.
    const rk_viewport *viewport;
    rk_point cut; ///< How much of the view lies above and to the left of its target.
    rk_vk_constants constants;
    VkPipeline bound_pipeline;
    VkDescriptorSet bound_texture;
} painter;

static void spread_color(rk_color color, float channels[4]) {
    const uint32_t pixel = rk_pixel_of(color);
    channels[0] = (float)(pixel >> 16 & 255) / 255;
    channels[1] = (float)(pixel >> 8 & 255) / 255;
    channels[2] = (float)(pixel & 255) / 255;
    channels[3] = (float)(pixel >> 24) / 255;
}

static void clear_image(VkCommandBuffer commands, rk_vk_image *image, rk_color color) {
    VkClearColorValue value;
    spread_color(color, value.float32);
    rk_vk_image_use(commands, image, RK_VK_COPIED_TO);
    vkCmdClearColorImage(commands, image->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, &value, 1, &RK_VK_WHOLE_IMAGE);
}

/// Ends the open pass, and begins one on `target` unless that is NULL.
static void switch_target(painter *p, rk_vk_texture *target) {
    VkCommandBuffer commands = p->stream->draws;
    if (p->target == target) {
        return;
    }
    if (p->target != NULL) {
        vkCmdEndRenderPass(commands);
    }
    if (p->target != NULL && p->target != &p->gpu->textures.picture) {
        rk_vk_image_use(commands, &p->target->image, RK_VK_SAMPLED);
    }
    p->target = target;
    if (target != NULL) {
        const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                            .renderPass = p->gpu->pipelines.pass, .framebuffer = target->framebuffer,
                                            .renderArea.extent = {target->image.width, target->image.height}};
        rk_vk_image_use(commands, &target->image, RK_VK_DRAWN_TO);
        vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    }
}

/// A shift a hair below a simple fraction must stay below it in floats, or edges that all but meet pixel centres would
/// fall on their other side.
static float narrow_shift(double shift) {
    const double simple = rint(shift * 16) / 16;
    return (float)(shift < simple && shift > simple - HAIR ? simple - HAIR : shift);
}

/// Has positions count from an anchor, which lies at `anchor` from `origin`. Near the view's centre, it keeps floats
/// fine enough however far out that is.
static void set_anchor(painter *p, rk_point origin, rk_point anchor) {
    const rk_point shift = rk_viewport_project(p->viewport, origin);
    p->constants.shift = (rk_vec2){narrow_shift(shift.x + anchor.x * p->viewport->zoom - p->cut.x),
                                   narrow_shift(shift.y + anchor.y * p->viewport->zoom - p->cut.y)};
}

/// Draws `count` of the quads, from the `first` on.
static void draw_quads(painter *p, rk_vk_span quads, uint32_t first, uint32_t count, const rk_texture *texture) {
    rk_gpu *gpu = p->gpu;
    VkCommandBuffer commands = p->stream->draws;
    VkDescriptorSet set = rk_vk_textures_get(&gpu->device, &gpu->textures, p->stream, texture);
    if (gpu->device.has_failed) {
        return;
    }
    if (set != p->bound_texture) {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, gpu->pipelines.layout, 0, 1, &set, 0, NULL);
        p->bound_texture = set;
    }
    p->constants.is_plain = texture == NULL;
    vkCmdPushConstants(commands, gpu->pipelines.layout, RK_VK_CONSTANT_STAGES, 0, sizeof p->constants, &p->constants);
    vkCmdBindVertexBuffers(commands, 0, 1, &quads.buffer, &quads.offset);
    vkCmdDraw(commands, 4, count, 0, first);
}

/// The nearest whole number that a float can hold.
static double whole_float(double value) {
    return (float)rint(value);
}

static void draw_sprites(painter *p, const rk_draw_batch *batch) {
    const rk_point anchor = {whole_float(p->viewport->center.x), whole_float(p->viewport->center.y)};
    set_anchor(p, (rk_point){0}, anchor);
    p->constants.offset = (rk_vec2){(float)-anchor.x, (float)-anchor.y};
    spread_color(RK_WHITE, p->constants.tint);
    draw_quads(p, p->sprites, batch->first, batch->count, batch->texture);
}

static void send_and_draw(painter *p, const rk_quad *quads, rk_vk_run *run) {
    if (run->count > 0) {
        const rk_vk_span sent = rk_vk_stream_send(&p->gpu->device, p->stream, quads, run->count * sizeof *quads);
        draw_quads(p, sent, 0, run->count, run->texture);
        run->count = 0;
    }
}

/// For a chunk that is not kept. `first` leads from the anchor to its first cell.
static void draw_loose_tiles(painter *p, const rk_tile_chunk *chunk, rk_point first) {
    const rk_point origin = rk_viewport_project(p->viewport, chunk->origin);
    const rk_chunk_axis columns = rk_chunk_columns(chunk, p->viewport->zoom, origin);
    const rk_chunk_axis rows = rk_chunk_rows(chunk, p->viewport->zoom, origin);
    rk_quad quads[LOOSE_TILES_AT_ONCE];
    rk_vk_run run = {0};
    p->constants.offset = (rk_vec2){0};
    for (uint32_t row = 0; row < rows.count; row = rk_chunk_axis_next(&rows, row)) {
        const uint32_t *cells = chunk->cells + (ptrdiff_t)row * chunk->row_stride;
        for (uint32_t column = 0; column < columns.count; column = rk_chunk_axis_next(&columns, column)) {
            const rk_tile_look *look = &chunk->looks[cells[(ptrdiff_t)column * chunk->column_stride]];
            const rk_tile_still *still = rk_tile_look_at(look, p->frame->milliseconds);
            if (still == NULL) {
                continue;
            }
            if (still->texture != run.texture || run.count == RK_COUNT(quads)) {
                send_and_draw(p, quads, &run);
                run.texture = still->texture;
            }
            const rk_point cell = {first.x + (double)column * chunk->step.x, first.y + (double)row * chunk->step.y};
            quads[run.count++] = rk_vk_place_tile(chunk, still, cell);
        }
    }
    send_and_draw(p, quads, &run);
}

static void draw_chunk(painter *p, const rk_tile_chunk *chunk) {
    // All chunks of a layer get the same anchor, and so round alike.
    const rk_point center = p->viewport->center;
    const rk_point anchor = {rint(center.x - chunk->origin.x), rint(center.y - chunk->origin.y)};
    set_anchor(p, chunk->origin, anchor);
    const rk_point first = {chunk->first.x - anchor.x, chunk->first.y - anchor.y};
    spread_color(chunk->color, p->constants.tint);
    if (!rk_vk_chunk_can_be_kept(chunk)) {
        draw_loose_tiles(p, chunk, first);
        return;
    }
    p->constants.offset = (rk_vec2){(float)first.x, (float)first.y};
    const rk_vk_tiles tiles =
        rk_vk_chunks_get(&p->gpu->device, &p->gpu->chunks, p->stream, chunk, p->frame->milliseconds);
    for (uint32_t i = 0, done = 0; i < tiles.run_count; done += tiles.runs[i++].count) {
        draw_quads(p, tiles.quads, done, tiles.runs[i].count, tiles.runs[i].texture);
    }
}

static bool apply_finish(painter *p, rk_finish finish) {
    const rk_shading *shading = finish.shading != 0 ? &p->frame->shadings.items[finish.shading - 1] : &(rk_shading){0};
    memcpy(p->constants.parameters, shading->parameters, sizeof shading->parameters);
    VkPipeline pipeline =
        rk_vk_pipelines_get(&p->gpu->device, &p->gpu->pipelines, shading->shader, finish.blend, finish.is_smooth);
    if (pipeline != VK_NULL_HANDLE && pipeline != p->bound_pipeline) {
        vkCmdBindPipeline(p->stream->draws, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        p->bound_pipeline = pipeline;
    }
    return !p->gpu->device.has_failed;
}

/// Confines drawing to what `target`, whose corner is at `corner`, has of the view. Returns false if that is nothing.
static bool enter_view(painter *p, const rk_render_view *view, rk_vk_texture *target, VkOffset2D corner) {
    const rk_point start = {(double)view->left - corner.x, (double)view->top - corner.y};
    const rk_area part = {{fmax(start.x, 0), fmax(start.y, 0)},
                          {fmin(start.x + view->viewport.width, target->image.width),
                           fmin(start.y + view->viewport.height, target->image.height)}};
    if (rk_area_is_empty(part) || (view->batch_count == 0 && !view->clears)) {
        return false;
    }
    const rk_vec2 at = {(float)part.min.x, (float)part.min.y};
    const rk_vec2 size = {(float)(part.max.x - part.min.x), (float)(part.max.y - part.min.y)};
    const VkRect2D rectangle = {{(int32_t)at.x, (int32_t)at.y}, {(uint32_t)size.x, (uint32_t)size.y}};
    p->viewport = &view->viewport;
    p->cut = (rk_point){part.min.x - start.x, part.min.y - start.y};
    p->constants.view_corner = at;
    p->constants.view_size = size;
    p->constants.zoom = (float)view->viewport.zoom;
    switch_target(p, target);
    vkCmdSetViewport(p->stream->draws, 0, 1, &(VkViewport){at.x, at.y, size.x, size.y, 0, 1});
    vkCmdSetScissor(p->stream->draws, 0, 1, &rectangle);
    if (view->clears) {
        VkClearAttachment clear = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT};
        spread_color(view->clear_color, clear.clearValue.color.float32);
        vkCmdClearAttachments(p->stream->draws, 1, &clear, 1, &(VkClearRect){rectangle, 0, 1});
    }
    return true;
}

static void draw_batches(painter *p, const rk_render_view *view) {
    const rk_draw_batch *batches = p->frame->batches.items;
    for (uint32_t i = view->first_batch; i < view->first_batch + view->batch_count; i++) {
        if (!apply_finish(p, batches[i].finish)) {
            return;
        }
        if (!batches[i].is_tiles) {
            draw_sprites(p, &batches[i]);
            continue;
        }
        for (uint32_t chunk = 0; chunk < batches[i].count && !p->gpu->device.has_failed; chunk++) {
            draw_chunk(p, &p->frame->chunks.items[batches[i].first + chunk]);
        }
    }
}

void rk_vk_draw_views(rk_gpu *gpu, rk_vk_stream *stream, const rk_render_frame *frame, VkOffset2D corner) {
    painter p = {gpu, stream, frame, .constants.seconds = (float)((double)frame->milliseconds / 1000)};
    rk_vk_textures *textures = &gpu->textures;
    if (frame->sprites.count > 0) {
        p.sprites =
            rk_vk_stream_send(&gpu->device, stream, frame->sprites.items, frame->sprites.count * sizeof(rk_quad));
    }
    clear_image(stream->draws, &textures->picture.image, frame->clear_color);
    for (uint32_t i = 0; i < frame->target_count; i++) {
        clear_image(stream->draws, &textures->targets.items[i].image, (rk_color){0});
        rk_vk_image_use(stream->draws, &textures->targets.items[i].image, RK_VK_SAMPLED);
    }
    for (size_t i = 0; i < frame->views.count; i++) {
        const rk_render_view *view = &frame->views.items[i];
        const bool is_in = view->target != NULL
                               ? enter_view(&p, view, &textures->targets.items[view->target->id], (VkOffset2D){0})
                               : enter_view(&p, view, &textures->picture, corner);
        if (is_in) {
            draw_batches(&p, view);
        }
    }
    switch_target(&p, NULL);
}
