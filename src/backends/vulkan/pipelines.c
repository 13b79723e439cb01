#include "backends/vulkan/pipelines.h"

enum { IDLE_FRAMES_KEPT = 36000 };

static const uint32_t vertex_code[] =
#include "quad.vert.inc"
    ;
static const uint32_t fragment_code[] =
#include "quad.frag.inc"
    ;

static bool create_module(rk_vk_device *device, const uint32_t *code, size_t size, VkShaderModule *module) {
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size,
                                           .pCode = code};
    return rk_vk_check(device, vkCreateShaderModule(device->handle, &info, NULL, module), "load a shader");
}

static bool create_pass(rk_vk_device *device, VkRenderPass *pass) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkAttachmentDescription attachment = {.format = RK_VK_FORMAT,
                                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                                .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                                .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                                .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                                .initialLayout = layout,
                                                .finalLayout = layout};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &(VkAttachmentReference){0, layout}};
    const VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .attachmentCount = 1,
                                         .pAttachments = &attachment, .subpassCount = 1, .pSubpasses = &subpass};
    return rk_vk_check(device, vkCreateRenderPass(device->handle, &info, NULL, pass), "make a render pass");
}

static bool create_layouts(rk_vk_device *device, rk_vk_pipelines *pipelines) {
    const VkSamplerCreateInfo sampler = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                  VK_SHADER_STAGE_FRAGMENT_BIT};
    const VkDescriptorSetLayoutCreateInfo texture = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                     .bindingCount = 1, .pBindings = &binding};
    const VkPushConstantRange constants = {RK_VK_CONSTANT_STAGES, 0, sizeof(rk_vk_constants)};
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                               .pSetLayouts = &pipelines->texture_layout, .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &constants};
    const char *task = "lay out its pipelines";
    return rk_vk_check(device, vkCreateSampler(device->handle, &sampler, NULL, &pipelines->sampler), task) &&
           rk_vk_check(device, vkCreateDescriptorSetLayout(device->handle, &texture, NULL, &pipelines->texture_layout),
                       task) &&
           rk_vk_check(device, vkCreatePipelineLayout(device->handle, &layout, NULL, &pipelines->layout), task);
}

bool rk_vk_pipelines_create(rk_vk_device *device, rk_vk_pipelines *pipelines) {
    return create_pass(device, &pipelines->pass) && create_layouts(device, pipelines) &&
           create_module(device, vertex_code, sizeof vertex_code, &pipelines->vertex_shader);
}

void rk_vk_pipelines_destroy(rk_vk_device *device, rk_vk_pipelines *pipelines) {
    for (size_t i = 0; i < pipelines->made.count; i++) {
        vkDestroyPipeline(device->handle, pipelines->made.items[i].handle, NULL);
    }
    rk_array_free(&pipelines->made);
    vkDestroyShaderModule(device->handle, pipelines->vertex_shader, NULL);
    vkDestroyPipelineLayout(device->handle, pipelines->layout, NULL);
    vkDestroyDescriptorSetLayout(device->handle, pipelines->texture_layout, NULL);
    vkDestroySampler(device->handle, pipelines->sampler, NULL);
    vkDestroyRenderPass(device->handle, pipelines->pass, NULL);
}

static VkPipelineColorBlendAttachmentState blending_of(rk_blend blend) {
    const VkBlendFactor above = blend == RK_BLEND_MULTIPLY ? VK_BLEND_FACTOR_DST_COLOR : VK_BLEND_FACTOR_ONE;
    const VkBlendFactor below = blend == RK_BLEND_ADD      ? VK_BLEND_FACTOR_ONE
                                : blend == RK_BLEND_SCREEN ? VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR
                                                           : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return (VkPipelineColorBlendAttachmentState){.blendEnable = VK_TRUE,
                                                 .srcColorBlendFactor = above,
                                                 .dstColorBlendFactor = below,
                                                 .srcAlphaBlendFactor = above,
                                                 .dstAlphaBlendFactor = below,
                                                 .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                                                   VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

static bool link_pipeline(rk_vk_device *device, const rk_vk_pipelines *pipelines, VkShaderModule fragment_shader,
                          rk_vk_pipeline *pipeline) {
    static const VkVertexInputBindingDescription binding = {0, sizeof(rk_quad), VK_VERTEX_INPUT_RATE_INSTANCE};
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(rk_quad, corner)},
        {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(rk_quad, across)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(rk_quad, down)},
        {3, 0, VK_FORMAT_R32G32_UINT, offsetof(rk_quad, source_x)},
        {4, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(rk_quad, color)},
    };
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkBool32 is_smooth = pipeline->is_smooth;
    const VkSpecializationInfo smoothness = {1, &(VkSpecializationMapEntry){0, 0, sizeof is_smooth}, sizeof is_smooth,
                                             &is_smooth};
    const VkPipelineShaderStageCreateInfo stages[] = {
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_VERTEX_BIT,
         .module = pipelines->vertex_shader, .pName = "main"},
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
         .module = fragment_shader, .pName = "main", .pSpecializationInfo = &smoothness},
    };
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &binding, .vertexAttributeDescriptionCount = RK_COUNT(attributes),
        .pVertexAttributeDescriptions = attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                        .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                           .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState factors = blending_of(pipeline->blend);
    const VkPipelineColorBlendStateCreateInfo blending = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                          .attachmentCount = 1, .pAttachments = &factors};
    const VkPipelineDynamicStateCreateInfo changing = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                       .dynamicStateCount = RK_COUNT(dynamic),
                                                       .pDynamicStates = dynamic};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = RK_COUNT(stages),
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pColorBlendState = &blending,
                                               .pDynamicState = &changing,
                                               .layout = pipelines->layout,
                                               .renderPass = pipelines->pass};
    return rk_vk_check(device,
                       vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle),
                       "make a pipeline");
}

VkPipeline rk_vk_pipelines_get(rk_vk_device *device, rk_vk_pipelines *pipelines, const rk_shader *shader,
                               rk_blend blend, bool is_smooth) {
    static const rk_shader plain = {0, sizeof fragment_code, fragment_code};
    shader = shader != NULL ? shader : &plain;
    for (size_t i = 0; i < pipelines->made.count; i++) {
        rk_vk_pipeline *made = &pipelines->made.items[i];
        if (made->shader_id == shader->id && made->blend == blend && made->is_smooth == is_smooth) {
            made->used_in = device->frame;
            return made->handle;
        }
    }
    rk_vk_pipeline pipeline = {shader->id, blend, is_smooth, .used_in = device->frame};
    VkShaderModule module = VK_NULL_HANDLE;
    if (create_module(device, shader->spirv, shader->size, &module) &&
        link_pipeline(device, pipelines, module, &pipeline)) {
        rk_array_push(&pipelines->made, pipeline);
    }
    vkDestroyShaderModule(device->handle, module, NULL);
    return pipeline.handle;
}

void rk_vk_pipelines_sweep(rk_vk_device *device, rk_vk_pipelines *pipelines) {
    for (size_t i = pipelines->made.count; i-- > 0;) {
        const rk_vk_pipeline *made = &pipelines->made.items[i];
        if (made->shader_id != 0 && made->used_in + IDLE_FRAMES_KEPT < device->frame) {
            vkDestroyPipeline(device->handle, made->handle, NULL);
            rk_array_remove(&pipelines->made, i, 1);
        }
    }
}
