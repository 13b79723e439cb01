#include "backends/vulkan/memory.h"

#include "render/codes.h"

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

/// Returns `memoryTypeCount` if there is none.
static uint32_t find_type(const rk_vk_device *device, uint32_t allowed, VkMemoryPropertyFlags flags) {
    uint32_t type = 0;
    while (type < device->memory.memoryTypeCount &&
           !((allowed >> type & 1) && (device->memory.memoryTypes[type].propertyFlags & flags) == flags)) {
        type++;
    }
    return type;
}

static bool allocate(rk_vk_device *device, const VkMemoryRequirements *needs, rk_vk_home home, VkDeviceMemory *memory) {
    static const VkMemoryPropertyFlags preferred[] = {[RK_VK_ON_DEVICE] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                                      [RK_VK_HOST_WRITES] = MAPPABLE,
                                                      [RK_VK_HOST_READS] =
                                                          MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    uint32_t type = find_type(device, needs->memoryTypeBits, preferred[home]);
    if (type == device->memory.memoryTypeCount) {
        // Vulkan promises that there is such a type.
        type = find_type(device, needs->memoryTypeBits, preferred[home] & MAPPABLE);
    }
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, type};
    return rk_vk_check(device, vkAllocateMemory(device->handle, &info, NULL, memory), "allocate memory");
}

static bool back_buffer(rk_vk_device *device, rk_vk_buffer *buffer, rk_vk_home home) {
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    return allocate(device, &needs, home, &buffer->memory) &&
           rk_vk_check(device, vkBindBufferMemory(device->handle, buffer->handle, buffer->memory, 0), "bind memory") &&
           (home == RK_VK_ON_DEVICE ||
            rk_vk_check(device, vkMapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped),
                        "map memory"));
}

bool rk_vk_buffer_create(rk_vk_device *device, rk_vk_buffer *buffer, size_t size, rk_vk_home home) {
    *buffer = (rk_vk_buffer){.size = size};
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                     .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (rk_vk_check(device, vkCreateBuffer(device->handle, &info, NULL, &buffer->handle), "make a buffer") &&
        back_buffer(device, buffer, home)) {
        return true;
    }
    rk_vk_buffer_destroy(device, buffer);
    return false;
}

void rk_vk_buffer_destroy(rk_vk_device *device, rk_vk_buffer *buffer) {
    vkDestroyBuffer(device->handle, buffer->handle, NULL);
    vkFreeMemory(device->handle, buffer->memory, NULL);
    *buffer = (rk_vk_buffer){0};
}

static uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

uint32_t rk_vk_longest_side(const rk_vk_device *device) {
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    return lesser(limits->maxImageDimension2D, lesser(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
}

static bool back_image(rk_vk_device *device, rk_vk_image *image) {
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->handle, image->handle, &needs);
    const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image->handle,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = RK_VK_FORMAT,
                                        .subresourceRange = RK_VK_WHOLE_IMAGE};
    return allocate(device, &needs, RK_VK_ON_DEVICE, &image->memory) &&
           rk_vk_check(device, vkBindImageMemory(device->handle, image->handle, image->memory, 0), "bind memory") &&
           rk_vk_check(device, vkCreateImageView(device->handle, &view, NULL, &image->view), "make an image");
}

bool rk_vk_image_create(rk_vk_device *device, rk_vk_image *image, uint32_t width, uint32_t height, bool is_drawn_to) {
    *image = (rk_vk_image){0};
    const uint32_t longest = rk_vk_longest_side(device);
    if (width > longest || height > longest) {
        return rk_vk_fail(device, RK_CODE_GPU_LIMIT,
                          "an image is %u by %u pixels, and %s takes at most %u on a side; split the image, or use "
                          "--renderer software",
                          width, height, device->properties.deviceName, longest);
    }
    const VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = RK_VK_FORMAT,
        .extent = {width, height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (is_drawn_to ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0)};
    *image = (rk_vk_image){.width = width, .height = height};
    if (rk_vk_check(device, vkCreateImage(device->handle, &info, NULL, &image->handle), "make an image") &&
        back_image(device, image)) {
        return true;
    }
    rk_vk_image_destroy(device, image);
    return false;
}

void rk_vk_image_destroy(rk_vk_device *device, rk_vk_image *image) {
    vkDestroyImageView(device->handle, image->view, NULL);
    vkDestroyImage(device->handle, image->handle, NULL);
    vkFreeMemory(device->handle, image->memory, NULL);
    *image = (rk_vk_image){0};
}

typedef struct use_facts {
    VkImageLayout layout;
    VkPipelineStageFlags stage;
    VkAccessFlags access;
} use_facts;

void rk_vk_image_use(VkCommandBuffer commands, rk_vk_image *image, rk_vk_use use) {
    static const use_facts facts[] = {
        [RK_VK_UNUSED] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0},
        [RK_VK_COPIED_TO] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                             VK_ACCESS_TRANSFER_WRITE_BIT},
        [RK_VK_COPIED_FROM] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_ACCESS_TRANSFER_READ_BIT},
        [RK_VK_DRAWN_TO] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                            VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
        [RK_VK_SAMPLED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                           VK_ACCESS_SHADER_READ_BIT},
        // The stage at which a frame waits for the swapchain.
        [RK_VK_ACQUIRED] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TRANSFER_BIT, 0},
        [RK_VK_PRESENTED] = {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0},
    };
    const use_facts *last = &facts[image->use];
    const use_facts *next = &facts[use];
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = last->access,
                                          .dstAccessMask = next->access,
                                          .oldLayout = last->layout,
                                          .newLayout = next->layout,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image->handle,
                                          .subresourceRange = RK_VK_WHOLE_IMAGE};
    vkCmdPipelineBarrier(commands, last->stage, next->stage, 0, 0, NULL, 0, NULL, 1, &barrier);
    image->use = use;
}
