#include "backends/vulkan/swapchain.h"

#include "base/memory.h"
#include "render/codes.h"

enum { MOST_FORMATS = 256, MOST_MODES = 16, MOST_LOSSES_RUNNING = 3 };
/// A compositor may keep the images of a window that is covered, and the game must still be able to end.
#define ACQUIRE_PATIENCE_NS 100000000u

static void release(rk_vk_device *device, rk_vk_swapchain *swapchain) {
    for (size_t i = 0; i < swapchain->images.count; i++) {
        vkDestroySemaphore(device->handle, swapchain->images.items[i].drawn, NULL);
    }
    swapchain->images.count = 0;
    if (swapchain->handle != VK_NULL_HANDLE) {
        vkDestroySwapchainKHR(device->handle, swapchain->handle, NULL);
    }
    swapchain->handle = VK_NULL_HANDLE;
    swapchain->is_stale = false;
    swapchain->has_lost_surface = false;
}

void rk_vk_swapchain_destroy(rk_vk_device *device, rk_vk_swapchain *swapchain) {
    release(device, swapchain);
    rk_array_free(&swapchain->images);
}

/// Returns whether the call worked. What making the swapchain or the surface again can mend is no failure.
static bool note_result(rk_vk_device *device, rk_vk_swapchain *swapchain, VkResult result) {
    if (result == VK_ERROR_SURFACE_LOST_KHR && ++swapchain->losses_running <= MOST_LOSSES_RUNNING) {
        swapchain->has_lost_surface = true;
        swapchain->is_stale = true;
    } else if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
        swapchain->is_stale = true;
    } else {
        rk_vk_check(device, result, "show a frame");
    }
    return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

/// Colours are already as the display wants them, so the format must not be one that encodes them again.
static bool choose_format(rk_vk_device *device, rk_vk_swapchain *swapchain, VkFormat *format) {
    VkSurfaceFormatKHR offered[MOST_FORMATS];
    uint32_t count = RK_COUNT(offered);
    const VkResult result = vkGetPhysicalDeviceSurfaceFormatsKHR(device->physical, device->surface, &count, offered);
    if (result != VK_INCOMPLETE && !note_result(device, swapchain, result)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        *format = offered[i].format;
        if (offered[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (*format == VK_FORMAT_B8G8R8A8_UNORM || *format == VK_FORMAT_R8G8B8A8_UNORM ||
             *format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 || *format == VK_FORMAT_A2B10G10R10_UNORM_PACK32)) {
            return true;
        }
    }
    return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                      "Vulkan offers no plain colour format for this display; use --renderer software");
}

static VkPresentModeKHR choose_mode(const rk_vk_device *device) {
    VkPresentModeKHR offered[MOST_MODES];
    uint32_t count = RK_COUNT(offered);
    VkPresentModeKHR mode = VK_PRESENT_MODE_FIFO_KHR;
    if (device->desc.vsync ||
        vkGetPhysicalDeviceSurfacePresentModesKHR(device->physical, device->surface, &count, offered) < VK_SUCCESS) {
        return mode;
    }
    for (uint32_t i = 0; i < count && mode != VK_PRESENT_MODE_IMMEDIATE_KHR; i++) {
        if (offered[i] == VK_PRESENT_MODE_IMMEDIATE_KHR || offered[i] == VK_PRESENT_MODE_MAILBOX_KHR) {
            mode = offered[i];
        }
    }
    return mode;
}

static uint32_t within(uint32_t value, uint32_t least, uint32_t most) {
    return value < least ? least : value > most ? most : value;
}

static bool list_images(rk_vk_device *device, rk_vk_swapchain *swapchain, VkExtent2D size) {
    const char *task = "list the window's images";
    uint32_t count = 0;
    if (!rk_vk_check(device, vkGetSwapchainImagesKHR(device->handle, swapchain->handle, &count, NULL), task)) {
        return false;
    }
    VkImage *handles = RK_NEW(VkImage, count);
    rk_vk_check(device, vkGetSwapchainImagesKHR(device->handle, swapchain->handle, &count, handles), task);
    for (uint32_t i = 0; i < count && !device->has_failed; i++) {
        rk_vk_screen_image screen = {{.handle = handles[i], .width = size.width, .height = size.height}};
        const VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        if (rk_vk_check(device, vkCreateSemaphore(device->handle, &info, NULL, &screen.drawn), task)) {
            rk_array_push(&swapchain->images, screen);
        }
    }
    free(handles);
    return !device->has_failed;
}

static bool create(rk_vk_device *device, rk_vk_swapchain *swapchain, VkExtent2D wanted) {
    VkSurfaceCapabilitiesKHR can;
    VkFormat format = VK_FORMAT_UNDEFINED;
    if (!note_result(device, swapchain,
                     vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->physical, device->surface, &can)) ||
        !choose_format(device, swapchain, &format)) {
        return false;
    }
    if (!(can.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT)) {
        return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                          "Vulkan cannot copy to this window; use --renderer software");
    }
    const VkExtent2D size = {within(wanted.width, can.minImageExtent.width, can.maxImageExtent.width),
                             within(wanted.height, can.minImageExtent.height, can.maxImageExtent.height)};
    if (size.width == 0 || size.height == 0) {
        return false;
    }
    const VkSwapchainCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR, .surface = device->surface,
        .minImageCount = within(2, can.minImageCount, can.maxImageCount != 0 ? can.maxImageCount : UINT32_MAX),
        .imageFormat = format, .imageExtent = size, .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT, .preTransform = can.currentTransform,
        // The lowest bit, which is opaque wherever that is offered.
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(can.supportedCompositeAlpha & -can.supportedCompositeAlpha),
        .presentMode = choose_mode(device), .clipped = VK_TRUE};
    VkSwapchainKHR handle = VK_NULL_HANDLE;
    if (!note_result(device, swapchain, vkCreateSwapchainKHR(device->handle, &info, NULL, &handle))) {
        return false;
    }
    swapchain->handle = handle;
    swapchain->wanted = wanted;
    return list_images(device, swapchain, size);
}

static bool renew(rk_vk_device *device, rk_vk_swapchain *swapchain, VkExtent2D wanted) {
    const bool has_lost_surface = swapchain->has_lost_surface;
    if (!rk_vk_check(device, vkDeviceWaitIdle(device->handle), "finish a frame")) {
        return false;
    }
    release(device, swapchain);
    return (!has_lost_surface || rk_vk_device_renew_surface(device)) && create(device, swapchain, wanted);
}

bool rk_vk_swapchain_acquire(rk_vk_device *device, rk_vk_swapchain *swapchain, rk_vk_stream *stream, VkExtent2D size) {
    const bool fits = swapchain->handle != VK_NULL_HANDLE && !swapchain->is_stale &&
                      swapchain->wanted.width == size.width && swapchain->wanted.height == size.height;
    return (fits || renew(device, swapchain, size)) &&
           note_result(device, swapchain,
                       vkAcquireNextImageKHR(device->handle, swapchain->handle, ACQUIRE_PATIENCE_NS, stream->acquired,
                                             VK_NULL_HANDLE, &swapchain->current));
}

void rk_vk_swapchain_present(rk_vk_device *device, rk_vk_swapchain *swapchain, rk_vk_stream *stream,
                             rk_vk_image *picture) {
    rk_vk_screen_image *screen = &swapchain->images.items[swapchain->current];
    // The two sizes differ for a frame or so while the window is resized.
    const VkImageBlit whole = {RK_VK_IMAGE_LAYER,
                               {{0}, {(int32_t)picture->width, (int32_t)picture->height, 1}},
                               RK_VK_IMAGE_LAYER,
                               {{0}, {(int32_t)screen->image.width, (int32_t)screen->image.height, 1}}};
    screen->image.use = RK_VK_ACQUIRED;
    rk_vk_image_use(stream->draws, picture, RK_VK_COPIED_FROM);
    rk_vk_image_use(stream->draws, &screen->image, RK_VK_COPIED_TO);
    vkCmdBlitImage(stream->draws, picture->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, screen->image.handle,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &whole, VK_FILTER_NEAREST);
    rk_vk_image_use(stream->draws, &screen->image, RK_VK_PRESENTED);
    const VkPresentInfoKHR info = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &screen->drawn,  .swapchainCount = 1,
                                   .pSwapchains = &swapchain->handle,  .pImageIndices = &swapchain->current};
    if (rk_vk_stream_submit(device, stream, screen->drawn) &&
        note_result(device, swapchain, vkQueuePresentKHR(device->queue, &info))) {
        swapchain->losses_running = 0;
    }
}
