// A million sprites through the Vulkan renderer, beside a bare loop that sends the same quads to the same device.
#include "backends/vulkan/renderer.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "median.h"
#include <stdio.h>

// The bare shaders know the first four.
enum { WIDTH = 1920, HEIGHT = 1080, SIDE = 16, SHEET_SIDE = 256, ROUNDS = 7 };

static const uint32_t bare_vertex_code[] =
#include "bare.vert.inc"
    ;
static const uint32_t bare_fragment_code[] =
#include "bare.frag.inc"
    ;

typedef struct bench {
    rk_gpu *gpu;
    rk_texture *sheet;
    rk_render_frame frame;
    rk_vk_pipelines bare_pipelines;
    uint32_t sprites, frames;
} bench;

static rk_texture *make_sheet(void) {
    rk_texture *sheet = rk_texture_create_blank(SHEET_SIDE, SHEET_SIDE);
    for (uint32_t i = 0; i < SHEET_SIDE * SHEET_SIDE; i++) {
        const uint64_t bits = rk_hash_combine(1, i);
        sheet->pixels[i] =
            rk_pixel_of((rk_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)});
    }
    return rk_texture_seal(sheet);
}

static void build_frame(bench *b) {
    const rk_viewport viewport = {{WIDTH / 2.0, HEIGHT / 2.0}, 1, WIDTH, HEIGHT};
    rk_render_frame_begin(&b->frame, viewport, (rk_color){0, 0, 0, 255}, 0);
    for (uint32_t i = 0; i < b->sprites; i++) {
        const uint64_t bits = rk_hash_combine(2, i);
        const rk_vec2 corner = {(float)(bits & 0xffff) / 65536 * (WIDTH - SIDE),
                                (float)(bits >> 16 & 0xffff) / 65536 * (HEIGHT - SIDE)};
        const uint16_t x = (uint16_t)((bits >> 32 & 15) * SIDE);
        const uint16_t y = (uint16_t)((bits >> 36 & 15) * SIDE);
        const rk_quad quad = {corner, {SIDE, 0}, {0, SIDE}, x, y, SIDE, SIDE, {(uint8_t)(bits >> 40), 255, 255, 255}};
        rk_render_frame_add_sprite(&b->frame, b->sheet, &quad, (rk_depth){0});
    }
    rk_render_frame_end(&b->frame);
}

static void draw_with_renderer(bench *b) {
    rk_vk_draw(b->gpu, &b->frame, NULL);
}

/// One copy, one clear and one draw, with as many frames in flight. It borrows the renderer's picture and texture.
static void draw_bare(bench *b) {
    static const rk_shader shader = {1, sizeof bare_fragment_code, bare_fragment_code};
    rk_vk_device *device = &b->gpu->device;
    rk_vk_stream *stream = &b->gpu->streams[++device->frame % RK_VK_FRAMES_IN_FLIGHT];
    VkPipeline pipeline = rk_vk_pipelines_get(device, &b->bare_pipelines, &shader, RK_BLEND_NORMAL, false);
    if (device->has_failed || !rk_vk_stream_wait(device, stream) || !rk_vk_stream_begin(device, stream)) {
        return;
    }
    const rk_vk_span quads = rk_vk_stream_send(device, stream, b->frame.sprites.items, b->sprites * sizeof(rk_quad));
    VkDescriptorSet sheet = rk_vk_textures_get(device, &b->gpu->textures, stream, b->sheet);
    rk_vk_texture *picture = &b->gpu->textures.picture;
    const VkRect2D whole = {.extent = {WIDTH, HEIGHT}};
    const VkRenderPassBeginInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, b->bare_pipelines.pass,
                                        picture->framebuffer, whole};
    VkCommandBuffer commands = stream->draws;
    rk_vk_image_use(commands, &picture->image, RK_VK_DRAWN_TO);
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdClearAttachments(commands, 1, &(VkClearAttachment){VK_IMAGE_ASPECT_COLOR_BIT}, 1, &(VkClearRect){whole, 0, 1});
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, 0, WIDTH, HEIGHT, 0, 1});
    vkCmdSetScissor(commands, 0, 1, &whole);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, b->bare_pipelines.layout, 0, 1, &sheet, 0, NULL);
    vkCmdBindVertexBuffers(commands, 0, 1, &quads.buffer, &quads.offset);
    vkCmdDraw(commands, 4, b->sprites, 0, 0);
    vkCmdEndRenderPass(commands);
    rk_vk_stream_submit(device, stream, VK_NULL_HANDLE);
}

static bool prepare_bare_loop(bench *b) {
    rk_vk_device *device = &b->gpu->device;
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = sizeof bare_vertex_code, .pCode = bare_vertex_code};
    if (!rk_vk_pipelines_create(device, &b->bare_pipelines)) {
        return false;
    }
    vkDestroyShaderModule(device->handle, b->bare_pipelines.vertex_shader, NULL);
    return rk_vk_check(device, vkCreateShaderModule(device->handle, &info, NULL, &b->bare_pipelines.vertex_shader),
                       "load a shader");
}

/// In milliseconds a frame, until the device has finished the last.
static double time_frames(bench *b, void (*step)(bench *b)) {
    const uint64_t start = rk_clock_ns();
    for (uint32_t i = 0; i < b->frames; i++) {
        step(b);
    }
    vkDeviceWaitIdle(b->gpu->device.handle);
    return (double)(rk_clock_ns() - start) / 1e6 / b->frames;
}

static void compare(bench *b) {
    double building[ROUNDS];
    double ours[ROUNDS];
    double bare[ROUNDS];
    // The median leaves out the first round, which makes the pipelines and buffers.
    for (size_t round = 0; round < ROUNDS; round++) {
        building[round] = time_frames(b, build_frame);
        ours[round] = time_frames(b, draw_with_renderer);
        bare[round] = time_frames(b, draw_bare);
    }
    printf("%10s %10s %8s %8s %24s\n", "Retick", "bare loop", "ratio", "target", "building, game thread");
    printf("%10.2f %10.2f %8.2f %8s %24.2f\n", median(ours, ROUNDS), median(bare, ROUNDS),
           median(ours, ROUNDS) / median(bare, ROUNDS), rk_vk_facts(b->gpu).is_emulated ? "none" : "1.15",
           median(building, ROUNDS));
}

int main(void) {
    rk_error err = {0};
    bench b = {.gpu = rk_vk_open(&(rk_gpu_desc){.allows_emulation = true}, &err)};
    if (b.gpu == NULL) {
        printf("\nSprites on Vulkan: skipped, as %s\n", err.message);
        return 0;
    }
    const rk_gpu_facts facts = rk_vk_facts(b.gpu);
    b.sheet = make_sheet();
    b.sprites = facts.is_emulated ? 20000 : 1000000;
    b.frames = facts.is_emulated ? 2 : 30;
    printf("\n%u sprites of %d pixels at %dx%d on %s, in milliseconds a frame\n", b.sprites, SIDE, WIDTH, HEIGHT,
           facts.name);
    if (facts.is_emulated) {
        printf("That is the processor and no graphics card: the run is smaller, and says nothing of a card.\n");
    }
    if (prepare_bare_loop(&b)) {
        compare(&b);
    }
    const bool has_failed = b.gpu->device.has_failed;
    if (has_failed) {
        printf("The figures mean nothing, as %s\n", b.gpu->device.failure.message);
    }
    rk_vk_pipelines_destroy(&b.gpu->device, &b.bare_pipelines);
    rk_vk_close(b.gpu);
    rk_render_frame_free(&b.frame);
    free(b.sheet);
    return has_failed;
}
