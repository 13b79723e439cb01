#pragma once
#include "render/gpu.h"
#include <volk.h>

/// The layout of `rk_pixel_of`.
#define RK_VK_FORMAT VK_FORMAT_B8G8R8A8_UNORM
#define RK_VK_FRAMES_IN_FLIGHT 2

/// A zeroed one, or one that opened only in part, can be closed.
typedef struct rk_vk_device {
    rk_gpu_desc desc;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface; ///< Null off screen.
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDevice handle;
    uint32_t family;
    VkQueue queue;

    uint64_t frame; ///< The number of the frame that is being recorded.
    /// The first failure. Whatever fails after it returns false or NULL too, and the frame is never submitted.
    bool has_failed;
    rk_error failure;
} rk_vk_device;

/// The device must stay where it is.
bool rk_vk_device_open(rk_vk_device *device, const rk_gpu_desc *desc);
void rk_vk_device_close(rk_vk_device *device);
/// Replaces the window's surface, which must have no swapchain.
bool rk_vk_device_renew_surface(rk_vk_device *device);

/// Notes the failure unless one came before it. Always returns false.
bool rk_vk_fail(rk_vk_device *device, uint32_t code, const char *format, ...) RK_PRINTF(3, 4);
/// Notes a result that is an error. `task` completes "Vulkan could not ...".
bool rk_vk_check(rk_vk_device *device, VkResult result, const char *task);
