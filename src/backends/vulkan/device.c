#include "backends/vulkan/device.h"

#include "backends/vulkan/instance.h"
#include "render/codes.h"
#include <stdarg.h>
#include <stdio.h>

enum { MOST_DEVICES = 32, MOST_FAMILIES = 32 };

bool rk_vk_fail(rk_vk_device *device, uint32_t code, const char *format, ...) {
    if (device->has_failed) {
        return false;
    }
    device->has_failed = true;
    device->failure = (rk_error){.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(device->failure.message, sizeof device->failure.message, format, arguments);
    va_end(arguments);
    return false;
}

static const char *cause_of(VkResult result) {
    switch (result) {
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window's surface was lost";
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
        return "memory ran out";
    default:
        return "the driver refused";
    }
}

bool rk_vk_check(rk_vk_device *device, VkResult result, const char *task) {
    return result >= VK_SUCCESS ||
           rk_vk_fail(device, RK_CODE_GPU_FAILED,
                      "Vulkan could not %s (%s, VkResult %d); update the driver, or use --renderer software", task,
                      cause_of(result), (int)result);
}

bool rk_vk_device_renew_surface(rk_vk_device *device) {
    if (device->surface != VK_NULL_HANDLE) {
        vkDestroySurfaceKHR(device->instance, device->surface, NULL);
        device->surface = VK_NULL_HANDLE;
    }
    uint64_t surface = 0;
    if (!device->desc.create_surface(device->desc.window, device->instance, &surface)) {
        return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                          "Vulkan cannot draw in this window; install a driver, or use --renderer software");
    }
    memcpy(&device->surface, &surface, sizeof surface);
    return true;
}

static bool find_family(const rk_vk_device *device, VkPhysicalDevice physical, uint32_t *family) {
    VkQueueFamilyProperties families[MOST_FAMILIES];
    uint32_t count = RK_COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        VkBool32 can_show = device->surface == VK_NULL_HANDLE;
        if (!can_show) {
            vkGetPhysicalDeviceSurfaceSupportKHR(physical, *family, device->surface, &can_show);
        }
        if (can_show && (families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
            return true;
        }
    }
    return false;
}

static int merit_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 1;
    default:
        return 2;
    }
}

static bool choose_physical(rk_vk_device *device) {
    VkPhysicalDevice candidates[MOST_DEVICES];
    uint32_t count = RK_COUNT(candidates);
    if (vkEnumeratePhysicalDevices(device->instance, &count, candidates) < VK_SUCCESS) {
        count = 0;
    }
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidates[i], &properties);
        uint32_t family = 0;
        if (merit_of(properties.deviceType) > best && find_family(device, candidates[i], &family)) {
            best = merit_of(properties.deviceType);
            device->physical = candidates[i];
            device->properties = properties;
            device->family = family;
        }
    }
    if (best == 0) {
        return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                          "Vulkan has no device that can draw here; install a driver, or use --renderer software");
    }
    if (device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU && !device->desc.allows_emulation) {
        return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                          "Vulkan's only device, %s, runs on the processor and is slower; --renderer vulkan takes it",
                          device->properties.deviceName);
    }
    vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    return true;
}

static bool create_logical(rk_vk_device *device) {
    const char *const extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = device->family, .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
        .enabledExtensionCount = device->surface != VK_NULL_HANDLE, .ppEnabledExtensionNames = &extension};
    VkDevice handle = VK_NULL_HANDLE;
    if (!rk_vk_check(device, vkCreateDevice(device->physical, &info, NULL, &handle), "open the device")) {
        return false;
    }
    device->handle = handle;
    vkGetDeviceQueue(handle, device->family, 0, &device->queue);
    return true;
}

bool rk_vk_device_open(rk_vk_device *device, const rk_gpu_desc *desc) {
    *device = (rk_vk_device){.desc = *desc};
    return rk_vk_instance_open(device) && (desc->create_surface == NULL || rk_vk_device_renew_surface(device)) &&
           choose_physical(device) && create_logical(device);
}

void rk_vk_device_close(rk_vk_device *device) {
    if (device->handle != VK_NULL_HANDLE) {
        vkDestroyDevice(device->handle, NULL);
    }
    if (device->surface != VK_NULL_HANDLE) {
        vkDestroySurfaceKHR(device->instance, device->surface, NULL);
    }
    rk_vk_instance_close(device);
}
