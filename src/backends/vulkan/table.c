#include "backends/vulkan/renderer.h"

RK_API const rk_gpu_backend rk_gpu_backend_table = {
    .format = RK_GPU_BACKEND_FORMAT,
    .open = rk_vk_open,
    .close = rk_vk_close,
    .facts = rk_vk_facts,
    .draw = rk_vk_draw,
    .read = rk_vk_read,
};
