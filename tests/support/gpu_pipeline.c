// Pipelines with their descriptor sets, and the commands that run them.
#include "gpu_internal.h"

#include <string.h>

struct gpu_pipeline {
    const struct gpu *gpu;
    const struct gpu_image *target;
    VkDescriptorSetLayout set_layouts[GPU_MAX_SETS];
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet sets[GPU_MAX_SETS];
    VkPipelineLayout layout;
    VkShaderModule modules[2];
    VkPipeline handle;
    unsigned char push_constants[GPU_PUSH_BYTES];
};

static void destroy_pipeline(VkDevice device, void *object)
{
    struct gpu_pipeline *pipeline = object;
    vkDestroyPipeline(device, pipeline->handle, nullptr);
    vkDestroyShaderModule(device, pipeline->modules[0], nullptr);
    vkDestroyShaderModule(device, pipeline->modules[1], nullptr);
    vkDestroyPipelineLayout(device, pipeline->layout, nullptr);
    vkDestroyDescriptorPool(device, pipeline->descriptor_pool, nullptr);
    for (int set = 0; set < GPU_MAX_SETS; set++)
        vkDestroyDescriptorSetLayout(device, pipeline->set_layouts[set], nullptr);
}

// Returns how many of the program's first `count` descriptors have the set and binding of
// `reference`.
static uint32_t count_same_binding(const struct gpu_program *program, size_t count,
                                   const struct gpu_descriptor *reference)
{
    uint32_t match_count = 0;
    for (size_t i = 0; i < count; i++)
        match_count += program->descriptors[i].set == reference->set &&
                       program->descriptors[i].binding == reference->binding;
    return match_count;
}

static VkDescriptorSetLayout create_set_layout(VkDevice device, const struct gpu_program *program,
                                               uint32_t set)
{
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_DESCRIPTORS];
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
    for (size_t i = 0; i < program->descriptor_count; i++) {
        const struct gpu_descriptor *descriptor = &program->descriptors[i];
        if (descriptor->set == set && count_same_binding(program, i, descriptor) == 0)
            bindings[info.bindingCount++] =
                (VkDescriptorSetLayoutBinding){.binding = descriptor->binding,
                                               .descriptorType = descriptor->type,
                                               .descriptorCount = count_same_binding(
                                                   program, program->descriptor_count, descriptor),
                                               .stageFlags = VK_SHADER_STAGE_ALL};
    }
    VkDescriptorSetLayout layout;
    GPU_CHECK(vkCreateDescriptorSetLayout(device, &info, nullptr, &layout));
    return layout;
}

static void create_layout(struct gpu_pipeline *pipeline, const struct gpu_program *program)
{
    VkDevice device = pipeline->gpu->device;
    for (uint32_t set = 0; set < GPU_MAX_SETS; set++)
        pipeline->set_layouts[set] = create_set_layout(device, program, set);
    VkPushConstantRange range = {.stageFlags = VK_SHADER_STAGE_ALL, .size = GPU_PUSH_BYTES};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = GPU_MAX_SETS,
                                       .pSetLayouts = pipeline->set_layouts,
                                       .pushConstantRangeCount = 1,
                                       .pPushConstantRanges = &range};
    GPU_CHECK(vkCreatePipelineLayout(device, &info, nullptr, &pipeline->layout));
}

static void allocate_sets(struct gpu_pipeline *pipeline)
{
    VkDevice device = pipeline->gpu->device;
    VkDescriptorPoolSize sizes[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1];
    const uint32_t size_count = sizeof sizes / sizeof *sizes;
    for (uint32_t type = 0; type < size_count; type++)
        sizes[type] = (VkDescriptorPoolSize){(VkDescriptorType)type, GPU_MAX_DESCRIPTORS};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = GPU_MAX_SETS,
                                       .poolSizeCount = size_count,
                                       .pPoolSizes = sizes};
    GPU_CHECK(vkCreateDescriptorPool(device, &pool, nullptr, &pipeline->descriptor_pool));
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = pipeline->descriptor_pool,
                                        .descriptorSetCount = GPU_MAX_SETS,
                                        .pSetLayouts = pipeline->set_layouts};
    GPU_CHECK(vkAllocateDescriptorSets(device, &info, pipeline->sets));
}

static void write_descriptor(const struct gpu_pipeline *pipeline,
                             const struct gpu_descriptor *descriptor, uint32_t element)
{
    gpu_require_condition(descriptor->set < GPU_MAX_SETS, "a set below GPU_MAX_SETS");
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (descriptor->buffer) {
        buffer.buffer = descriptor->buffer->handle;
    } else {
        image.sampler = descriptor->image->sampler;
        image.imageView = descriptor->image->view;
    }
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = pipeline->sets[descriptor->set],
                                  .dstBinding = descriptor->binding,
                                  .dstArrayElement = element,
                                  .descriptorCount = 1,
                                  .descriptorType = descriptor->type,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(pipeline->gpu->device, 1, &write, 0, nullptr);
}

static VkPipelineShaderStageCreateInfo create_stage(struct gpu_pipeline *pipeline,
                                                    VkShaderStageFlagBits stage,
                                                    struct gpu_module module,
                                                    const VkSpecializationInfo *constants)
{
    VkShaderModule *handle = &pipeline->modules[stage == VK_SHADER_STAGE_FRAGMENT_BIT];
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = module.word_count * sizeof *module.words,
                                     .pCode = module.words};
    GPU_CHECK(vkCreateShaderModule(pipeline->gpu->device, &info, nullptr, handle));
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = *handle,
        .pName = "main",
        .pSpecializationInfo = constants};
}

static void create_compute_pipeline(struct gpu_pipeline *pipeline,
                                    const struct gpu_program *program,
                                    const VkSpecializationInfo *constants)
{
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = create_stage(pipeline, VK_SHADER_STAGE_COMPUTE_BIT, program->compute, constants),
        .layout = pipeline->layout};
    GPU_CHECK(vkCreateComputePipelines(pipeline->gpu->device, VK_NULL_HANDLE, 1, &info, nullptr,
                                       &pipeline->handle));
}

static void create_graphics_pipeline(struct gpu_pipeline *pipeline,
                                     const struct gpu_program *program,
                                     const VkSpecializationInfo *constants)
{
    const struct gpu_image *target = program->target;
    VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(pipeline, VK_SHADER_STAGE_VERTEX_BIT, program->vertex, constants),
        create_stage(pipeline, VK_SHADER_STAGE_FRAGMENT_BIT, program->fragment, constants)};
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkRect2D scissor = {.extent = {target->width, target->height}};
    VkExtent2D extent = program->viewport.width ? program->viewport : scissor.extent;
    VkViewport viewport = {0, 0, (float)extent.width, (float)extent.height, 0, 1};
    VkPipelineViewportStateCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &viewport,
        .scissorCount = 1,
        .pScissors = &scissor};
    VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendAttachmentState attachment = {.colorWriteMask = 0xf};
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment};
    VkPipelineRenderingCreateInfo rendering = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = 1,
                                               .pColorAttachmentFormats = &target->format};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &rendering,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &view,
                                         .pRasterizationState = &rasterization,
                                         .pMultisampleState = &multisample,
                                         .pColorBlendState = &blend,
                                         .layout = pipeline->layout};
    GPU_CHECK(vkCreateGraphicsPipelines(pipeline->gpu->device, VK_NULL_HANDLE, 1, &info, nullptr,
                                        &pipeline->handle));
}

static void create_specialized_pipeline(struct gpu_pipeline *pipeline,
                                        const struct gpu_program *program)
{
    VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS];
    for (size_t i = 0; i < program->constant_count; i++) {
        size_t offset = i * sizeof *program->constants + offsetof(struct gpu_constant, bits);
        entries[i] = (VkSpecializationMapEntry){program->constants[i].id, (uint32_t)offset,
                                                sizeof program->constants[i].bits};
    }
    VkSpecializationInfo constants = {.mapEntryCount = (uint32_t)program->constant_count,
                                      .pMapEntries = entries,
                                      .dataSize =
                                          program->constant_count * sizeof *program->constants,
                                      .pData = program->constants};
    if (program->target)
        create_graphics_pipeline(pipeline, program, &constants);
    else
        create_compute_pipeline(pipeline, program, &constants);
}

struct gpu_pipeline *gpu_create_pipeline(struct gpu *gpu, const struct gpu_program *program)
{
    gpu_require_condition(program->descriptor_count <= GPU_MAX_DESCRIPTORS &&
                              program->constant_count <= GPU_MAX_CONSTANTS &&
                              program->push_constant_size <= GPU_PUSH_BYTES,
                          "a program within the limits of gpu.h");
    struct gpu_pipeline *pipeline = gpu_allocate_object(gpu, sizeof *pipeline, destroy_pipeline);
    pipeline->gpu = gpu;
    pipeline->target = program->target;
    if (program->push_constants)
        memcpy(pipeline->push_constants, program->push_constants, program->push_constant_size);

    create_layout(pipeline, program);
    allocate_sets(pipeline);
    for (size_t i = 0; i < program->descriptor_count; i++) {
        const struct gpu_descriptor *descriptor = &program->descriptors[i];
        write_descriptor(pipeline, descriptor, count_same_binding(program, i, descriptor));
    }
    create_specialized_pipeline(pipeline, program);
    return pipeline;
}

static VkCommandBuffer begin_pipeline_commands(const struct gpu_pipeline *pipeline,
                                               VkPipelineBindPoint point)
{
    gpu_upload_images(pipeline->gpu);
    VkCommandBuffer commands = gpu_begin_commands(pipeline->gpu);
    vkCmdBindPipeline(commands, point, pipeline->handle);
    vkCmdBindDescriptorSets(commands, point, pipeline->layout, 0, GPU_MAX_SETS, pipeline->sets, 0,
                            nullptr);
    vkCmdPushConstants(commands, pipeline->layout, VK_SHADER_STAGE_ALL, 0, GPU_PUSH_BYTES,
                       pipeline->push_constants);
    return commands;
}

void gpu_dispatch_compute(const struct gpu_pipeline *pipeline, uint32_t x, uint32_t y, uint32_t z)
{
    vkCmdDispatch(begin_pipeline_commands(pipeline, VK_PIPELINE_BIND_POINT_COMPUTE), x, y, z);
    gpu_submit_commands(pipeline->gpu);
}

void gpu_draw_triangles(const struct gpu_pipeline *pipeline, uint32_t vertex_count,
                        uint32_t instance_count)
{
    const struct gpu_image *target = pipeline->target;
    VkRenderingAttachmentInfo attachment = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                            .imageView = target->view,
                                            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                            .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .renderArea.extent = {target->width, target->height},
                                 .layerCount = 1,
                                 .colorAttachmentCount = 1,
                                 .pColorAttachments = &attachment};
    VkCommandBuffer commands = begin_pipeline_commands(pipeline, VK_PIPELINE_BIND_POINT_GRAPHICS);
    vkCmdBeginRendering(commands, &rendering);
    vkCmdDraw(commands, vertex_count, instance_count, 0, 0);
    vkCmdEndRendering(commands);
    gpu_submit_commands(pipeline->gpu);
}
