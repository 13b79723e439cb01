#include "backends/vulkan/textures.h"

#include "render/codes.h"

enum { MOST_TEXTURES = 16384 };
/// A copy that is not drawn stays for a while, unless the idle ones add up, as when a picture changes in each frame.
enum { IDLE_FRAMES_KEPT = 600, MOST_IDLE_TEXTURES = 1024, MOST_IDLE_PIXELS = 64 << 20 };

bool rk_vk_textures_create(rk_vk_device *device, rk_vk_textures *textures, const rk_vk_pipelines *pipelines) {
    textures->pipelines = pipelines;
    textures->white = rk_texture_create(&(rk_image){1, 1, (uint8_t[]){255, 255, 255, 255}}, NULL);
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, MOST_TEXTURES};
    const VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                             .maxSets = MOST_TEXTURES, .poolSizeCount = 1, .pPoolSizes = &size};
    return rk_vk_check(device, vkCreateDescriptorPool(device->handle, &info, NULL, &textures->pool),
                       "make room for textures");
}

static void destroy_texture(rk_vk_device *device, rk_vk_textures *textures, rk_vk_texture *texture) {
    if (texture->set != VK_NULL_HANDLE) {
        vkFreeDescriptorSets(device->handle, textures->pool, 1, &texture->set);
        textures->set_count--;
    }
    vkDestroyFramebuffer(device->handle, texture->framebuffer, NULL);
    rk_vk_image_destroy(device, &texture->image);
    *texture = (rk_vk_texture){0};
}

void rk_vk_textures_destroy(rk_vk_device *device, rk_vk_textures *textures) {
    for (size_t i = 0; i < textures->kept.count; i++) {
        destroy_texture(device, textures, &textures->kept.items[i]);
    }
    for (size_t i = 0; i < textures->targets.count; i++) {
        destroy_texture(device, textures, &textures->targets.items[i]);
    }
    destroy_texture(device, textures, &textures->picture);
    vkDestroyDescriptorPool(device->handle, textures->pool, NULL);
    rk_array_free(&textures->kept);
    rk_array_free(&textures->targets);
    rk_map_free(&textures->places);
    free(textures->white);
}

static bool describe(rk_vk_device *device, rk_vk_textures *textures, rk_vk_texture *texture) {
    const uint32_t allowed = device->properties.limits.maxMemoryAllocationCount / 16 * 15;
    if (textures->set_count >= MOST_TEXTURES || textures->set_count >= allowed) {
        return rk_vk_fail(device, RK_CODE_GPU_LIMIT,
                          "over %u images are in use at once; gather them into sheets, or use --renderer software",
                          textures->set_count);
    }
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, textures->pool, 1,
                                              &textures->pipelines->texture_layout};
    if (!rk_vk_check(device, vkAllocateDescriptorSets(device->handle, &info, &texture->set), "add a texture")) {
        return false;
    }
    textures->set_count++;
    const VkDescriptorImageInfo image = {textures->pipelines->sampler, texture->image.view,
                                         VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = texture->set, .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .pImageInfo = &image};
    vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return true;
}

static bool fit_target(rk_vk_device *device, rk_vk_textures *textures, rk_vk_texture *target, VkExtent2D size) {
    target->used_in = device->frame;
    if (target->image.width == size.width && target->image.height == size.height) {
        return true;
    }
    if (!rk_vk_check(device, vkDeviceWaitIdle(device->handle), "finish a frame")) {
        return false;
    }
    destroy_texture(device, textures, target);
    target->used_in = device->frame;
    const VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = textures->pipelines->pass,
                                          .attachmentCount = 1,
                                          .pAttachments = &target->image.view,
                                          .width = size.width,
                                          .height = size.height,
                                          .layers = 1};
    return rk_vk_image_create(device, &target->image, size.width, size.height, true) &&
           describe(device, textures, target) &&
           rk_vk_check(device, vkCreateFramebuffer(device->handle, &info, NULL, &target->framebuffer), "make a target");
}

static void drop_kept(rk_vk_device *device, rk_vk_textures *textures, size_t place) {
    rk_vk_texture *texture = &textures->kept.items[place];
    rk_map_remove(&textures->places, texture->id);
    destroy_texture(device, textures, texture);
    if (place != --textures->kept.count) {
        *texture = textures->kept.items[textures->kept.count];
        rk_map_put(&textures->places, texture->id, place);
    }
}

static void sweep(rk_vk_device *device, rk_vk_textures *textures) {
    uint64_t idle_count = 0;
    uint64_t idle_pixels = 0;
    for (size_t i = textures->kept.count; i-- > 0;) {
        const rk_vk_texture *texture = &textures->kept.items[i];
        const uint64_t age = device->frame - texture->used_in;
        if (age <= RK_VK_FRAMES_IN_FLIGHT) {
            continue;
        }
        idle_count++;
        idle_pixels += (uint64_t)texture->image.width * texture->image.height;
        if (age > IDLE_FRAMES_KEPT || idle_count > MOST_IDLE_TEXTURES || idle_pixels > MOST_IDLE_PIXELS) {
            drop_kept(device, textures, i);
        }
    }
    while (textures->targets.count > 0 &&
           textures->targets.items[textures->targets.count - 1].used_in + IDLE_FRAMES_KEPT < device->frame) {
        destroy_texture(device, textures, &textures->targets.items[--textures->targets.count]);
    }
}

bool rk_vk_textures_prepare(rk_vk_device *device, rk_vk_textures *textures, const rk_render_frame *frame,
                            VkExtent2D picture) {
    sweep(device, textures);
    for (uint32_t i = 0; i < frame->target_count; i++) {
        if (i == textures->targets.count) {
            rk_array_push(&textures->targets, (rk_vk_texture){0});
        }
        const rk_texture *target = frame->targets.items[i];
        if (!fit_target(device, textures, &textures->targets.items[i], (VkExtent2D){target->width, target->height})) {
            return false;
        }
    }
    return fit_target(device, textures, &textures->picture, picture);
}

static bool upload(rk_vk_device *device, rk_vk_stream *stream, const rk_texture *texture, rk_vk_image *image) {
    const rk_vk_span pixels =
        rk_vk_stream_send(device, stream, texture->pixels, (size_t)texture->width * texture->height * sizeof(uint32_t));
    if (pixels.buffer == VK_NULL_HANDLE) {
        return false;
    }
    const VkBufferImageCopy copy = {pixels.offset, .imageSubresource = RK_VK_IMAGE_LAYER,
                                    .imageExtent = {texture->width, texture->height, 1}};
    rk_vk_image_use(stream->uploads, image, RK_VK_COPIED_TO);
    vkCmdCopyBufferToImage(stream->uploads, pixels.buffer, image->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                           &copy);
    rk_vk_image_use(stream->uploads, image, RK_VK_SAMPLED);
    return true;
}

VkDescriptorSet rk_vk_textures_get(rk_vk_device *device, rk_vk_textures *textures, rk_vk_stream *stream,
                                   const rk_texture *texture) {
    texture = texture != NULL ? texture : textures->white;
    if (texture->is_target) {
        return textures->targets.items[texture->id].set;
    }
    uint64_t place = 0;
    if (rk_map_get(&textures->places, texture->id, &place)) {
        textures->kept.items[place].used_in = device->frame;
        return textures->kept.items[place].set;
    }
    rk_vk_texture copy = {.id = texture->id, .used_in = device->frame};
    if (!rk_vk_image_create(device, &copy.image, texture->width, texture->height, false) ||
        !describe(device, textures, &copy) || !upload(device, stream, texture, &copy.image)) {
        destroy_texture(device, textures, &copy);
        return VK_NULL_HANDLE;
    }
    rk_map_put(&textures->places, copy.id, textures->kept.count);
    rk_array_push(&textures->kept, copy);
    textures->uploads++;
    return copy.set;
}
