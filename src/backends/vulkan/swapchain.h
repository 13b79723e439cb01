#pragma once
#include "backends/vulkan/stream.h"

typedef struct rk_vk_screen_image {
    rk_vk_image image; ///< Only its handle and size.
    VkSemaphore drawn;
} rk_vk_screen_image;

/// The window's images. A zeroed one is made when it is first needed, and again whenever it no longer fits.
typedef struct rk_vk_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D wanted; ///< The size of the frame that it was made for.
    bool is_stale, has_lost_surface;
    uint32_t losses_running; ///< Of the surface, with no frame shown between them.
    RK_ARRAY(rk_vk_screen_image) images;
    uint32_t current;
} rk_vk_swapchain;

void rk_vk_swapchain_destroy(rk_vk_device *device, rk_vk_swapchain *swapchain);
/// Returns false if there is nothing to draw on for now, as when the window is minimised, and also on failure.
bool rk_vk_swapchain_acquire(rk_vk_device *device, rk_vk_swapchain *swapchain, rk_vk_stream *stream, VkExtent2D size);
/// Copies the picture to the acquired image, submits the stream, and shows the result.
void rk_vk_swapchain_present(rk_vk_device *device, rk_vk_swapchain *swapchain, rk_vk_stream *stream,
                             rk_vk_image *picture);
