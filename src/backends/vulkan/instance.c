#include "backends/vulkan/instance.h"

#include "base/memory.h"
#include "base/os/process.h"
#include "base/os/thread.h"
#include "render/codes.h"
#include <stdatomic.h>

enum { MOST_EXTENSIONS = 16 };

// volk keeps its function pointers in globals. They are filled once, with the loader's own entry points, which serve
// every instance and device. So that none is missing, every instance has all the extensions for surfaces.
static atomic_flag is_starting = ATOMIC_FLAG_INIT;

static uint32_t list_surface_extensions(const char *names[MOST_EXTENSIONS]) {
    static const char *const wanted[] = {"VK_KHR_surface",         "VK_KHR_xlib_surface",  "VK_KHR_xcb_surface",
                                         "VK_KHR_wayland_surface", "VK_KHR_win32_surface", "VK_EXT_metal_surface"};
    uint32_t offered_count = 0;
    vkEnumerateInstanceExtensionProperties(NULL, &offered_count, NULL);
    VkExtensionProperties *offered = RK_NEW(VkExtensionProperties, offered_count + 1);
    vkEnumerateInstanceExtensionProperties(NULL, &offered_count, offered);
    // Where Wayland cannot be, asking for it has Mesa print an error.
    const bool may_be_wayland = rk_environment("WAYLAND_DISPLAY") != NULL || rk_environment("XDG_RUNTIME_DIR") != NULL;
    uint32_t count = 0;
    for (size_t i = 0; i < RK_COUNT(wanted); i++) {
        if (!may_be_wayland && strstr(wanted[i], "wayland") != NULL) {
            continue;
        }
        for (uint32_t j = 0; j < offered_count; j++) {
            if (strcmp(wanted[i], offered[j].extensionName) == 0) {
                names[count++] = wanted[i];
                break;
            }
        }
    }
    free(offered);
    return count;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL pass_on(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                              VkDebugUtilsMessageTypeFlagsEXT types,
                                              const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity;
    (void)types;
    const rk_gpu_desc *desc = user;
    desc->complain(desc->listener, data->pMessage);
    return VK_FALSE;
}

/// The last instance unloads the drivers and the layer, and LeakSanitizer then reports what they held, under no name.
static void keep_drivers_loaded(const VkInstanceCreateInfo *info) {
#ifdef __SANITIZE_ADDRESS__
    static VkInstance never_destroyed[2];
    if (never_destroyed[info->enabledLayerCount] == VK_NULL_HANDLE) {
        vkCreateInstance(info, NULL, &never_destroyed[info->enabledLayerCount]);
    }
#endif
    (void)info;
}

static bool create_instance(rk_vk_device *device) {
    const char *extensions[MOST_EXTENSIONS];
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Retick",
                                                 .apiVersion = VK_API_VERSION_1_0},
        .enabledExtensionCount = list_surface_extensions(extensions), .ppEnabledExtensionNames = extensions};
    const char *const layer = "VK_LAYER_KHRONOS_validation";
    const VkValidationFeatureEnableEXT feature = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &feature};
    if (device->desc.complain != NULL) {
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        info.pNext = &features;
    }
    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = vkCreateInstance(&info, NULL, &instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                          "Vulkan's validation layer is not installed; install it, or turn render.validate off");
    }
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                          "there is no Vulkan driver; install the graphics card's, or use --renderer software");
    }
    keep_drivers_loaded(&info);
    device->instance = result == VK_SUCCESS ? instance : VK_NULL_HANDLE;
    return rk_vk_check(device, result, "start");
}

static bool load_and_create(rk_vk_device *device) {
    const bool is_first = volkGetLoadedInstance() == VK_NULL_HANDLE;
    if (is_first && volkInitialize() != VK_SUCCESS) {
        return rk_vk_fail(device, RK_CODE_GPU_UNAVAILABLE,
                          "Vulkan is not installed; install its loader and a driver, or use --renderer software");
    }
    if (!create_instance(device)) {
        return false;
    }
    if (is_first) {
        volkLoadInstance(device->instance);
    }
    return true;
}

static bool listen_for_complaints(rk_vk_device *device) {
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = pass_on, .pUserData = &device->desc};
    const PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(device->instance, "vkCreateDebugUtilsMessengerEXT");
    return rk_vk_check(device, create(device->instance, &info, NULL, &device->messenger), "start validating");
}

bool rk_vk_instance_open(rk_vk_device *device) {
    while (atomic_flag_test_and_set(&is_starting)) {
        rk_thread_yield();
    }
    const bool is_open = load_and_create(device);
    atomic_flag_clear(&is_starting);
    return is_open && (device->desc.complain == NULL || listen_for_complaints(device));
}

void rk_vk_instance_close(rk_vk_device *device) {
    if (device->messenger != VK_NULL_HANDLE) {
        const PFN_vkDestroyDebugUtilsMessengerEXT destroy = (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            device->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy(device->instance, device->messenger, NULL);
    }
    if (device->instance != VK_NULL_HANDLE) {
        vkDestroyInstance(device->instance, NULL);
    }
}
