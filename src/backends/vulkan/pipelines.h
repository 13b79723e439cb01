#pragma once
#include "backends/vulkan/device.h"

/// What each draw is told. shaders/constants.glsl has the same layout.
typedef struct rk_vk_constants {
    rk_vec2 offset, shift;
    rk_vec2 view_corner, view_size;
    float tint[4];
    float zoom, seconds;
    uint32_t is_plain, unused;
    float parameters[RK_SHADER_PARAMETERS];
} rk_vk_constants;

#define RK_VK_CONSTANT_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

typedef struct rk_vk_pipeline {
    uint64_t shader_id; ///< 0 for the engine's own.
    rk_blend blend;
    bool is_smooth;
    VkPipeline handle;
    uint64_t used_in;
} rk_vk_pipeline;

/// Every pipeline draws instances of `rk_quad`, with one texture, in one kind of pass. Each is made on first use.
typedef struct rk_vk_pipelines {
    VkRenderPass pass; ///< Keeps what its image, which is RK_VK_DRAWN_TO, already holds.
    VkSampler sampler;
    VkDescriptorSetLayout texture_layout;
    VkPipelineLayout layout;
    VkShaderModule vertex_shader;
    RK_ARRAY(rk_vk_pipeline) made;
} rk_vk_pipelines;

bool rk_vk_pipelines_create(rk_vk_device *device, rk_vk_pipelines *pipelines);
void rk_vk_pipelines_destroy(rk_vk_device *device, rk_vk_pipelines *pipelines);
/// `shader` may be NULL. Returns null on failure.
VkPipeline rk_vk_pipelines_get(rk_vk_device *device, rk_vk_pipelines *pipelines, const rk_shader *shader,
                               rk_blend blend, bool is_smooth);
/// Drops those of projects' shaders that have long been unused, as they are after a reload.
void rk_vk_pipelines_sweep(rk_vk_device *device, rk_vk_pipelines *pipelines);
