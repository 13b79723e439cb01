#pragma once
#include "backends/vulkan/device.h"

// Buffers and images, each with memory of its own. A failed creation leaves a zeroed one, which can be destroyed.

typedef enum rk_vk_home { RK_VK_ON_DEVICE, RK_VK_HOST_WRITES, RK_VK_HOST_READS } rk_vk_home;

typedef struct rk_vk_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    size_t size;
    void *mapped; ///< NULL on the device.
} rk_vk_buffer;

/// It serves for vertices and for copies either way.
bool rk_vk_buffer_create(rk_vk_device *device, rk_vk_buffer *buffer, size_t size, rk_vk_home home);
void rk_vk_buffer_destroy(rk_vk_device *device, rk_vk_buffer *buffer);

typedef enum rk_vk_use {
    RK_VK_UNUSED,
    RK_VK_COPIED_TO,
    RK_VK_COPIED_FROM,
    RK_VK_DRAWN_TO,
    RK_VK_SAMPLED,
    RK_VK_ACQUIRED,
    RK_VK_PRESENTED,
} rk_vk_use;

typedef struct rk_vk_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    uint32_t width, height;
    rk_vk_use use; ///< The last that was recorded.
} rk_vk_image;

#define RK_VK_WHOLE_IMAGE ((VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1})
#define RK_VK_IMAGE_LAYER ((VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1})

/// The longest side that an image can have.
uint32_t rk_vk_longest_side(const rk_vk_device *device);
bool rk_vk_image_create(rk_vk_device *device, rk_vk_image *image, uint32_t width, uint32_t height, bool is_drawn_to);
void rk_vk_image_destroy(rk_vk_device *device, rk_vk_image *image);
/// Records the barrier between the image's last use and this one. Not inside a render pass.
void rk_vk_image_use(VkCommandBuffer commands, rk_vk_image *image, rk_vk_use use);
