#pragma once
#include "backends/vulkan/chunks.h"
#include "backends/vulkan/swapchain.h"
#include "backends/vulkan/textures.h"

struct rk_gpu {
    rk_vk_device device;
    rk_vk_pipelines pipelines;
    rk_vk_textures textures;
    rk_vk_chunks chunks;
    rk_vk_swapchain swapchain;
    rk_vk_stream streams[RK_VK_FRAMES_IN_FLIGHT];
};

// The entries of `rk_gpu_backend`.

rk_gpu *rk_vk_open(const rk_gpu_desc *desc, rk_error *err);
void rk_vk_close(rk_gpu *gpu);
rk_gpu_facts rk_vk_facts(const rk_gpu *gpu);
bool rk_vk_draw(rk_gpu *gpu, const rk_render_frame *frame, rk_error *err);
bool rk_vk_read(rk_gpu *gpu, const rk_render_frame *frame, uint32_t *pixels, rk_error *err);
