#pragma once
#include "backends/vulkan/device.h"

/// Loads Vulkan, and makes the device's `instance` and `messenger`.
bool rk_vk_instance_open(rk_vk_device *device);
void rk_vk_instance_close(rk_vk_device *device);
