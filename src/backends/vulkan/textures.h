#pragma once
#include "backends/vulkan/pipelines.h"
#include "backends/vulkan/stream.h"
#include "base/map.h"

/// An image that shaders can read.
typedef struct rk_vk_texture {
    rk_vk_image image;
    VkDescriptorSet set;
    VkFramebuffer framebuffer; ///< Only for a target.
    uint64_t id, used_in;
} rk_vk_texture;

/// The device's copies of textures, by id, and the images that frames draw into.
typedef struct rk_vk_textures {
    const rk_vk_pipelines *pipelines;
    VkDescriptorPool pool;
    uint32_t set_count;
    rk_texture *white;
    RK_ARRAY(rk_vk_texture) kept;
    rk_map places; ///< In `kept`, by id.
    uint64_t uploads;
    rk_vk_texture picture;
    RK_ARRAY(rk_vk_texture) targets;
} rk_vk_textures;

bool rk_vk_textures_create(rk_vk_device *device, rk_vk_textures *textures, const rk_vk_pipelines *pipelines);
void rk_vk_textures_destroy(rk_vk_device *device, rk_vk_textures *textures);
/// Before a frame is recorded: gives `picture` this size and `targets` the frame's, and drops unused copies.
bool rk_vk_textures_prepare(rk_vk_device *device, rk_vk_textures *textures, const rk_render_frame *frame,
                            VkExtent2D picture);
/// Uploads the texture if it is new. NULL gives one white texel. Returns null on failure.
VkDescriptorSet rk_vk_textures_get(rk_vk_device *device, rk_vk_textures *textures, rk_vk_stream *stream,
                                   const rk_texture *texture);
