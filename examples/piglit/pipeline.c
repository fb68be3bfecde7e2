// Makes pipelines from the linked modules. The graphics state is what GL's conventions need besides
// the shaders: the winding, the provoking vertex, and the origin of the tessellation domain.
#include "context.h"

#include <string.h>

static VkPipelineShaderStageCreateInfo *create_stages(const struct glspv_result *result)
{
    VkPipelineShaderStageCreateInfo *stages = allocate_scoped(result->module_count, sizeof *stages);
    for (size_t i = 0; i < result->module_count; i++) {
        const struct glspv_module *module = result->modules[i];
        VkShaderModuleCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = module->word_count * sizeof *module->words,
            .pCode = module->words,
        };
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = (VkShaderStageFlagBits)get_shader_stage_flags(1u << module->stage),
            .pName = "main",
        };
        CREATE(ShaderModule, &info, &stages[i].module);
    }
    return stages;
}

VkPipeline get_compute_pipeline(struct context *gl)
{
    struct executable *executable = &gl->executable;
    if (executable->pipeline)
        return executable->pipeline;
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = *create_stages(executable->result),
        .layout = executable->layout,
    };
    VK(vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr,
                                &executable->pipeline));
    defer_cleanup(destroy_Pipeline, executable->pipeline);
    return executable->pipeline;
}

static VkFormat get_attribute_format(const struct glspv_resource *input)
{
    switch (input->component_type) {
    case GLSPV_COMPONENT_FLOAT:
        return VK_FORMAT_R32G32B32A32_SFLOAT;
    case GLSPV_COMPONENT_INT:
        return VK_FORMAT_R32G32B32A32_SINT;
    case GLSPV_COMPONENT_UINT:
    case GLSPV_COMPONENT_DOUBLE: // emulated
        return VK_FORMAT_R32G32B32A32_UINT;
    default:
        fail_test("an attribute of the type %s is not supported", input->type_name);
    }
}

static VkPipelineVertexInputStateCreateInfo
build_vertex_input_state(const struct glspv_reflection *reflection)
{
    static const VkVertexInputBindingDescription binding = {.stride = sizeof(struct vertex)};

    // Several inputs may share a location, each with its own components.
    VkFormat formats[MAX_ATTRIBUTES] = {};
    for (size_t i = 0; i < reflection->input_count; i++) {
        const struct glspv_resource *input = reflection->inputs[i];
        for (uint32_t k = 0; k < count_attribute_locations(input); k++)
            formats[(uint32_t)input->location + k] = get_attribute_format(input);
    }
    VkVertexInputAttributeDescription *attributes =
        allocate_scoped(MAX_ATTRIBUTES, sizeof *attributes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < MAX_ATTRIBUTES; i++) {
        if (formats[i])
            attributes[count++] = (VkVertexInputAttributeDescription){
                .location = i, .format = formats[i], .offset = i * 4 * sizeof(union word)};
    }
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = attributes,
    };
}

static VkPipelineTessellationStateCreateInfo build_tessellation_state(uint32_t patch_vertices)
{
    static const VkPipelineTessellationDomainOriginStateCreateInfo origin = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO,
        .domainOrigin = VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT,
    };
    return (VkPipelineTessellationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .pNext = &origin,
        .patchControlPoints = patch_vertices,
    };
}

static VkPipelineRasterizationStateCreateInfo
build_rasterization_state(const struct framebuffer *framebuffer, const struct pipeline_key *key)
{
    VkPipelineRasterizationProvokingVertexStateCreateInfoEXT *provoking =
        allocate_scoped(1, sizeof *provoking);
    *provoking = (typeof(*provoking)){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT,
        .provokingVertexMode = key->provoking_vertex,
    };
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .pNext = provoking,
        // Vulkan computes winding with the first row at the top, so an unflipped image is mirrored.
        .frontFace =
            framebuffer->flip_y ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1,
    };
}

static VkPipelineColorBlendStateCreateInfo build_blend_state(const struct framebuffer *framebuffer)
{
    VkPipelineColorBlendAttachmentState *attachments =
        allocate_scoped(framebuffer->color_count, sizeof *attachments);
    for (uint32_t i = 0; i < framebuffer->color_count; i++)
        attachments[i].colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                        VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    return (VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = framebuffer->color_count,
        .pAttachments = attachments,
    };
}

static void create_graphics_pipeline(struct executable *executable,
                                     const struct framebuffer *framebuffer,
                                     const struct pipeline_key *key)
{
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};

    VkPipelineVertexInputStateCreateInfo input = build_vertex_input_state(executable->reflection);
    VkPipelineTessellationStateCreateInfo patches = build_tessellation_state(key->patch_vertices);
    VkPipelineRasterizationStateCreateInfo raster = build_rasterization_state(framebuffer, key);
    VkPipelineColorBlendStateCreateInfo blend = build_blend_state(framebuffer);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = key->topology,
    };
    VkPipelineViewportStateCreateInfo viewports = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = device.limits.maxViewports,
        .scissorCount = device.limits.maxViewports,
    };
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = framebuffer->colors[0]->image.samples,
    };
    VkPipelineDynamicStateCreateInfo dynamic_state = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = COUNT(dynamic),
        .pDynamicStates = dynamic,
    };
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = (uint32_t)executable->result->module_count,
        .pStages = create_stages(executable->result),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pTessellationState = &patches,
        .pViewportState = &viewports,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_state,
        .layout = executable->layout,
        .renderPass = key->render_pass,
    };
    VK(vkCreateGraphicsPipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr,
                                 &executable->pipeline));
    defer_cleanup(destroy_Pipeline, executable->pipeline);
}

VkPipeline get_graphics_pipeline(struct context *gl, VkPrimitiveTopology topology,
                                 uint32_t patch_vertices)
{
    struct pipeline_key key = {
        .render_pass = gl->framebuffer->render_pass,
        .topology = topology,
        .patch_vertices = patch_vertices,
        // Line stipple measures from the provoking vertex.
        .provoking_vertex = gl->extended_state.line_stipple
                                ? VK_PROVOKING_VERTEX_MODE_FIRST_VERTEX_EXT
                                : VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT,
    };
    if (!gl->executable.pipeline || memcmp(&key, &gl->pipeline_key, sizeof key) != 0) {
        create_graphics_pipeline(&gl->executable, gl->framebuffer, &key);
        gl->pipeline_key = key;
    }
    return gl->executable.pipeline;
}
