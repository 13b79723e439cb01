#include "backends/vulkan/renderer.h"

#include "backends/vulkan/views.h"
#include "base/memory.h"

/// A picture is read back in pieces of this side, which every device can draw.
enum { PIECE_SIDE = 4096 };

static bool has_worked(const rk_gpu *gpu, rk_error *err) {
    if (gpu->device.has_failed && err != NULL) {
        *err = gpu->device.failure;
    }
    return !gpu->device.has_failed;
}

rk_gpu *rk_vk_open(const rk_gpu_desc *desc, rk_error *err) {
    rk_gpu *gpu = RK_NEW(rk_gpu, 1);
    rk_vk_device *device = &gpu->device;
    bool is_open = rk_vk_device_open(device, desc) && rk_vk_pipelines_create(device, &gpu->pipelines) &&
                   rk_vk_textures_create(device, &gpu->textures, &gpu->pipelines);
    for (size_t i = 0; i < RK_VK_FRAMES_IN_FLIGHT && is_open; i++) {
        is_open = rk_vk_stream_create(device, &gpu->streams[i]);
    }
    if (!has_worked(gpu, err)) {
        rk_vk_close(gpu);
        return NULL;
    }
    return gpu;
}

void rk_vk_close(rk_gpu *gpu) {
    rk_vk_device *device = &gpu->device;
    if (device->handle != VK_NULL_HANDLE) {
        // On a lost device this fails, but returns, and everything can then be destroyed.
        vkDeviceWaitIdle(device->handle);
        rk_vk_swapchain_destroy(device, &gpu->swapchain);
        for (size_t i = 0; i < RK_VK_FRAMES_IN_FLIGHT; i++) {
            rk_vk_stream_destroy(device, &gpu->streams[i]);
        }
        rk_vk_chunks_destroy(device, &gpu->chunks);
        rk_vk_textures_destroy(device, &gpu->textures);
        rk_vk_pipelines_destroy(device, &gpu->pipelines);
    }
    rk_vk_device_close(device);
    free(gpu);
}

rk_gpu_facts rk_vk_facts(const rk_gpu *gpu) {
    return (rk_gpu_facts){.name = gpu->device.properties.deviceName,
                          .is_emulated = gpu->device.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                          .kept_textures = (uint32_t)gpu->textures.kept.count,
                          .kept_chunks = (uint32_t)gpu->chunks.kept.count,
                          .uploads = gpu->textures.uploads + gpu->chunks.uploads};
}

/// Returns the stream of the next frame once it is free, or NULL on failure.
static rk_vk_stream *next_stream(rk_gpu *gpu) {
    rk_vk_stream *stream = &gpu->streams[(gpu->device.frame + 1) % RK_VK_FRAMES_IN_FLIGHT];
    return !gpu->device.has_failed && rk_vk_stream_wait(&gpu->device, stream) ? stream : NULL;
}

/// Records the drawing of a part of the frame into the picture.
static bool record(rk_gpu *gpu, rk_vk_stream *stream, const rk_render_frame *frame, VkRect2D part) {
    rk_vk_device *device = &gpu->device;
    device->frame++;
    if (!rk_vk_stream_begin(device, stream) || !rk_vk_textures_prepare(device, &gpu->textures, frame, part.extent)) {
        return false;
    }
    rk_vk_pipelines_sweep(device, &gpu->pipelines);
    rk_vk_chunks_sweep(device, &gpu->chunks);
    rk_vk_draw_views(gpu, stream, frame, part.offset);
    return !device->has_failed;
}

bool rk_vk_draw(rk_gpu *gpu, const rk_render_frame *frame, rk_error *err) {
    rk_vk_device *device = &gpu->device;
    const VkRect2D whole = {.extent = {frame->width, frame->height}};
    rk_vk_stream *stream = next_stream(gpu);
    if (stream == NULL || frame->width == 0 || frame->height == 0) {
        return has_worked(gpu, err);
    }
    if (device->desc.create_surface == NULL) {
        if (record(gpu, stream, frame, whole)) {
            rk_vk_stream_submit(device, stream, VK_NULL_HANDLE);
        }
    } else if (rk_vk_swapchain_acquire(device, &gpu->swapchain, stream, whole.extent) &&
               record(gpu, stream, frame, whole)) {
        rk_vk_swapchain_present(device, &gpu->swapchain, stream, &gpu->textures.picture.image);
    }
    return has_worked(gpu, err);
}

static void read_piece(rk_gpu *gpu, const rk_render_frame *frame, VkRect2D piece, const rk_vk_buffer *copy,
                       uint32_t *pixels) {
    rk_vk_stream *stream = next_stream(gpu);
    if (stream == NULL || !record(gpu, stream, frame, piece)) {
        return;
    }
    rk_vk_image *picture = &gpu->textures.picture.image;
    const VkBufferImageCopy region = {.imageSubresource = RK_VK_IMAGE_LAYER,
                                      .imageExtent = {picture->width, picture->height, 1}};
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    rk_vk_image_use(stream->draws, picture, RK_VK_COPIED_FROM);
    vkCmdCopyImageToBuffer(stream->draws, picture->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy->handle, 1,
                           &region);
    vkCmdPipelineBarrier(stream->draws, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         NULL, 0, NULL);
    if (!rk_vk_stream_submit(&gpu->device, stream, VK_NULL_HANDLE) || !rk_vk_stream_wait(&gpu->device, stream)) {
        return;
    }
    for (size_t row = 0; row < picture->height; row++) {
        memcpy(pixels + ((size_t)piece.offset.y + row) * frame->width + piece.offset.x,
               (const uint32_t *)copy->mapped + row * picture->width, picture->width * sizeof(uint32_t));
    }
}

static uint32_t piece_side(uint32_t remaining) {
    return remaining < PIECE_SIDE ? remaining : PIECE_SIDE;
}

bool rk_vk_read(rk_gpu *gpu, const rk_render_frame *frame, uint32_t *pixels, rk_error *err) {
    const size_t size = (size_t)piece_side(frame->width) * piece_side(frame->height) * sizeof(uint32_t);
    rk_vk_buffer copy;
    if (size == 0 || !rk_vk_buffer_create(&gpu->device, &copy, size, RK_VK_HOST_READS)) {
        return has_worked(gpu, err);
    }
    for (uint32_t top = 0; top < frame->height; top += PIECE_SIDE) {
        for (uint32_t left = 0; left < frame->width; left += PIECE_SIDE) {
            const VkRect2D piece = {{(int32_t)left, (int32_t)top},
                                    {piece_side(frame->width - left), piece_side(frame->height - top)}};
            read_piece(gpu, frame, piece, &copy, pixels);
        }
    }
    rk_vk_buffer_destroy(&gpu->device, &copy);
    return has_worked(gpu, err);
}
