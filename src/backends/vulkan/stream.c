#include "backends/vulkan/stream.h"

enum { SMALLEST_BLOCK = 1 << 20, ALIGNMENT = 16, IDLE_FRAMES_KEPT = 600 };

bool rk_vk_stream_create(rk_vk_device *device, rk_vk_stream *stream) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = device->family};
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    const VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    const char *task = "prepare a frame";
    if (!rk_vk_check(device, vkCreateCommandPool(device->handle, &pool, NULL, &stream->pool), task)) {
        return false;
    }
    const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = stream->pool, .commandBufferCount = 1};
    return rk_vk_check(device, vkAllocateCommandBuffers(device->handle, &commands, &stream->uploads), task) &&
           rk_vk_check(device, vkAllocateCommandBuffers(device->handle, &commands, &stream->draws), task) &&
           rk_vk_check(device, vkCreateFence(device->handle, &fence, NULL, &stream->finished), task) &&
           rk_vk_check(device, vkCreateSemaphore(device->handle, &semaphore, NULL, &stream->acquired), task);
}

void rk_vk_stream_destroy(rk_vk_device *device, rk_vk_stream *stream) {
    vkDestroyCommandPool(device->handle, stream->pool, NULL);
    vkDestroyFence(device->handle, stream->finished, NULL);
    vkDestroySemaphore(device->handle, stream->acquired, NULL);
    for (size_t i = 0; i < stream->blocks.count; i++) {
        rk_vk_buffer_destroy(device, &stream->blocks.items[i].buffer);
    }
    rk_array_free(&stream->blocks);
}

bool rk_vk_stream_wait(rk_vk_device *device, rk_vk_stream *stream) {
    return rk_vk_check(device, vkWaitForFences(device->handle, 1, &stream->finished, VK_TRUE, UINT64_MAX),
                       "finish a frame");
}

static void order_accesses(VkCommandBuffer commands, VkPipelineStageFlags after, VkPipelineStageFlags before,
                           VkAccessFlags access) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT, access};
    vkCmdPipelineBarrier(commands, after, before, 0, 1, &barrier, 0, NULL, 0, NULL);
}

bool rk_vk_stream_begin(rk_vk_device *device, rk_vk_stream *stream) {
    const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    const char *task = "begin a frame";
    if (!rk_vk_check(device, vkResetCommandPool(device->handle, stream->pool, 0), task) ||
        !rk_vk_check(device, vkBeginCommandBuffer(stream->uploads, &begin), task) ||
        !rk_vk_check(device, vkBeginCommandBuffer(stream->draws, &begin), task)) {
        return false;
    }
    for (size_t i = stream->blocks.count; i-- > 0;) {
        rk_vk_block *block = &stream->blocks.items[i];
        block->used = 0;
        if (block->used_in + IDLE_FRAMES_KEPT < device->frame) {
            rk_vk_buffer_destroy(device, &block->buffer);
            rk_array_remove(&stream->blocks, i, 1);
        }
    }
    // So that an upload can overwrite vertices which the frame before is still reading.
    order_accesses(stream->uploads, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT);
    return true;
}

static rk_vk_block *find_room(rk_vk_device *device, rk_vk_stream *stream, size_t size) {
    for (size_t i = 0; i < stream->blocks.count; i++) {
        if (stream->blocks.items[i].used + size <= stream->blocks.items[i].buffer.size) {
            return &stream->blocks.items[i];
        }
    }
    size_t room = SMALLEST_BLOCK;
    while (room < size) {
        room *= 2;
    }
    rk_vk_block block = {0};
    if (!rk_vk_buffer_create(device, &block.buffer, room, RK_VK_HOST_WRITES)) {
        return NULL;
    }
    // Smallest first, so that the large block of one upload falls idle.
    size_t at = 0;
    while (at < stream->blocks.count && stream->blocks.items[at].buffer.size <= room) {
        at++;
    }
    rk_array_insert(&stream->blocks, at, block);
    return &stream->blocks.items[at];
}

rk_vk_span rk_vk_stream_send(rk_vk_device *device, rk_vk_stream *stream, const void *bytes, size_t size) {
    rk_vk_block *block = device->has_failed ? NULL : find_room(device, stream, size);
    if (block == NULL) {
        return (rk_vk_span){0};
    }
    const rk_vk_span span = {block->buffer.handle, block->used};
    memcpy((char *)block->buffer.mapped + block->used, bytes, size);
    block->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    block->used_in = device->frame;
    return span;
}

bool rk_vk_stream_submit(rk_vk_device *device, rk_vk_stream *stream, VkSemaphore drawn) {
    order_accesses(stream->uploads, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
                   VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT);
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = drawn != VK_NULL_HANDLE,
                               .pWaitSemaphores = &stream->acquired,
                               .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
                               .commandBufferCount = 2,
                               .pCommandBuffers = (VkCommandBuffer[]){stream->uploads, stream->draws},
                               .signalSemaphoreCount = drawn != VK_NULL_HANDLE,
                               .pSignalSemaphores = &drawn};
    const char *task = "draw a frame";
    return !device->has_failed && rk_vk_check(device, vkEndCommandBuffer(stream->uploads), task) &&
           rk_vk_check(device, vkEndCommandBuffer(stream->draws), task) &&
           rk_vk_check(device, vkResetFences(device->handle, 1, &stream->finished), task) &&
           rk_vk_check(device, vkQueueSubmit(device->queue, 1, &info, stream->finished), task);
}
