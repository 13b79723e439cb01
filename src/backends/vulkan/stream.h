#pragma once
#include "backends/vulkan/memory.h"

typedef struct rk_vk_block {
    rk_vk_buffer buffer;
    size_t used;
    uint64_t used_in; ///< The last frame that did.
} rk_vk_block;

/// All that one frame in flight sends to the device: its commands, and the bytes that they read.
typedef struct rk_vk_stream {
    VkCommandPool pool;
    VkCommandBuffer uploads; ///< Run before `draws`, so that they can be recorded in the middle of a render pass.
    VkCommandBuffer draws;
    VkFence finished;
    VkSemaphore acquired;
    RK_ARRAY(rk_vk_block) blocks;
} rk_vk_stream;

/// Bytes in a buffer.
typedef struct rk_vk_span {
    VkBuffer buffer; ///< Null after a failure.
    VkDeviceSize offset;
} rk_vk_span;

bool rk_vk_stream_create(rk_vk_device *device, rk_vk_stream *stream);
void rk_vk_stream_destroy(rk_vk_device *device, rk_vk_stream *stream);

/// Waits until the device has finished with the stream's last frame.
bool rk_vk_stream_wait(rk_vk_device *device, rk_vk_stream *stream);
/// After the wait, starts recording a frame.
bool rk_vk_stream_begin(rk_vk_device *device, rk_vk_stream *stream);
/// Copies bytes to where this frame's commands can read them. Allocates only if recent frames sent less.
rk_vk_span rk_vk_stream_send(rk_vk_device *device, rk_vk_stream *stream, const void *bytes, size_t size);
/// Unless `drawn` is null, the frame waits for `acquired`, and signals `drawn` when it is done.
bool rk_vk_stream_submit(rk_vk_device *device, rk_vk_stream *stream, VkSemaphore drawn);
