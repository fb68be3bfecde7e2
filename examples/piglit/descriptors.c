// Makes a pipeline layout from the reflection, and fills its descriptors from GL's binding points.
#include "context.h"

VkShaderStageFlags get_shader_stage_flags(uint32_t stages)
{
    static const VkShaderStageFlags bits[] = {
        [GLSPV_STAGE_VERTEX] = VK_SHADER_STAGE_VERTEX_BIT,
        [GLSPV_STAGE_TESS_CONTROL] = VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
        [GLSPV_STAGE_TESS_EVALUATION] = VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
        [GLSPV_STAGE_GEOMETRY] = VK_SHADER_STAGE_GEOMETRY_BIT,
        [GLSPV_STAGE_FRAGMENT] = VK_SHADER_STAGE_FRAGMENT_BIT,
        [GLSPV_STAGE_COMPUTE] = VK_SHADER_STAGE_COMPUTE_BIT,
    };
    VkShaderStageFlags flags = 0;
    for (size_t stage = 0; stage < COUNT(bits); stage++)
        flags |= stages & 1u << stage ? bits[stage] : 0;
    return flags;
}

static uint32_t get_descriptor_count(const struct glspv_descriptor *descriptor)
{
    return descriptor->bindless ? HANDLE_COUNT : descriptor->count;
}

static VkDescriptorSetLayout create_set_layout(const struct glspv_descriptor *const *descriptors,
                                               size_t count)
{
    VkDescriptorSetLayoutBinding *bindings = allocate_scoped(count, sizeof *bindings);
    VkDescriptorBindingFlags *flags = allocate_scoped(count, sizeof *flags);
    for (size_t i = 0; i < count; i++) {
        flags[i] = descriptors[i]->bindless ? VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT : 0;
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = descriptors[i]->binding,
            .descriptorType = (VkDescriptorType)descriptors[i]->type,
            .descriptorCount = get_descriptor_count(descriptors[i]),
            .stageFlags = get_shader_stage_flags(descriptors[i]->stages),
        };
    }
    VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = (uint32_t)count,
        .pBindingFlags = flags,
    };
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext = &flags_info,
        .bindingCount = (uint32_t)count,
        .pBindings = bindings,
    };
    VkDescriptorSetLayout layout;
    CREATE(DescriptorSetLayout, &info, &layout);
    return layout;
}

static void allocate_set(struct executable *executable, VkDescriptorSetLayout layout)
{
    const struct glspv_reflection *reflection = executable->reflection;
    VkDescriptorPoolSize *sizes = allocate_scoped(reflection->descriptor_count, sizeof *sizes);
    for (size_t i = 0; i < reflection->descriptor_count; i++) {
        sizes[i].type = (VkDescriptorType)reflection->descriptors[i]->type;
        sizes[i].descriptorCount = get_descriptor_count(reflection->descriptors[i]);
    }
    VkDescriptorPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = (uint32_t)reflection->descriptor_count,
        .pPoolSizes = sizes,
    };
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    CREATE(DescriptorPool, &pool_info, &info.descriptorPool);
    VK(vkAllocateDescriptorSets(device.handle, &info, &executable->descriptors));
}

static void create_layout(struct executable *executable)
{
    const struct glspv_reflection *reflection = executable->reflection;
    VkDescriptorSetLayout sets[MAX_DESCRIPTOR_SETS];
    for (uint32_t i = 0; i < executable->set; i++)
        sets[i] = create_set_layout(nullptr, 0);
    sets[executable->set] =
        create_set_layout(reflection->descriptors, reflection->descriptor_count);
    if (reflection->descriptor_count)
        allocate_set(executable, sets[executable->set]);

    VkPushConstantRange range = {get_shader_stage_flags(reflection->push_constant_stages),
                                 reflection->push_constant_offset, reflection->push_constant_size};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = executable->set + 1,
        .pSetLayouts = sets,
        .pushConstantRangeCount = range.stageFlags != 0,
        .pPushConstantRanges = &range,
    };
    CREATE(PipelineLayout, &info, &executable->layout);
}

static void write_descriptor(const struct executable *executable, size_t index, uint32_t element,
                             const VkDescriptorBufferInfo *buffer,
                             const VkDescriptorImageInfo *image)
{
    const struct glspv_descriptor *descriptor = executable->reflection->descriptors[index];
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = executable->descriptors,
        .dstBinding = descriptor->binding,
        .dstArrayElement = element,
        .descriptorCount = 1,
        .descriptorType = (VkDescriptorType)descriptor->type,
        .pBufferInfo = buffer,
        .pImageInfo = image,
    };
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
}

// As in piglit, each uniform block has a buffer of its own. Other blocks use their binding point.
static void write_block(const struct context *gl, const struct program *program, size_t index)
{
    const struct glspv_block *block = program->reflection->blocks[index];
    int32_t point = block->gl_binding < 0 ? 0 : block->gl_binding;
    VkDescriptorBufferInfo info = {.range = VK_WHOLE_SIZE};
    if (block->kind == GLSPV_BLOCK_STORAGE && point < MAX_BINDINGS)
        info.buffer = gl->storage_buffers[point].handle;
    if (block->kind == GLSPV_BLOCK_ATOMIC_COUNTERS && point < MAX_BINDINGS)
        info.buffer = gl->counter_buffers[point].handle;
    if (block->kind == GLSPV_BLOCK_FEEDBACK && point < MAX_FEEDBACK_BUFFERS)
        info.buffer = gl->feedback_buffers[point].handle;
    if (!info.buffer)
        info.buffer = program->blocks[index].handle;
    write_descriptor(&gl->executable, program->first_descriptor + (size_t)block->descriptor,
                     (uint32_t)block->descriptor_element, &info, nullptr);
}

static void write_textures(const struct context *gl, const struct program *program,
                           const struct glspv_resource *uniform, const uint32_t *units)
{
    enum glspv_descriptor_type type = program->reflection->descriptors[uniform->descriptor]->type;
    if (type == GLSPV_DESCRIPTOR_INPUT_ATTACHMENT)
        return;
    bool storage = type == GLSPV_DESCRIPTOR_STORAGE_IMAGE;
    if (!storage && type != GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER)
        fail_test("a %s is not supported", uniform->type_name);

    struct texture *const *bound = storage ? gl->images : gl->textures;
    for (uint32_t i = 0; i < uniform->array_size; i++) {
        struct texture *texture =
            get_uniform_texture(gl, units[i] < MAX_BINDINGS ? bound[units[i]] : nullptr, uniform);
        VkDescriptorImageInfo info = {get_texture_sampler(texture), texture->image.view,
                                      VK_IMAGE_LAYOUT_GENERAL};
        if (program->reflection->descriptors[uniform->descriptor]->uint_view)
            info.imageView = texture->image.uint_view;
        if (gl->settings.gl.sampler_depth_modes)
            store_depth_mode(gl, program, program->reflection->descriptors[uniform->descriptor],
                             (uint32_t)uniform->descriptor_element + i, texture);
        if (!info.imageView)
            fail_test("'%s' requires a texture of the format GL_R32F", uniform->name);
        write_descriptor(&gl->executable, program->first_descriptor + (size_t)uniform->descriptor,
                         (uint32_t)uniform->descriptor_element + i, nullptr, &info);
    }
}

// Framebuffer fetch reads the color attachments and the depth attachment.
static void write_attachments(const struct context *gl, size_t index)
{
    const struct glspv_descriptor *descriptor = gl->executable.reflection->descriptors[index];
    for (uint32_t i = 0; i < descriptor->count; i++) {
        uint32_t attachment = (uint32_t)descriptor->attachment + i;
        const struct framebuffer *framebuffer = gl->framebuffer;
        const struct texture *texture =
            attachment < framebuffer->color_count     ? framebuffer->colors[attachment]
            : attachment == GLSPV_GL_DEPTH_ATTACHMENT ? framebuffer->depth
                                                      : nullptr;
        if (!texture)
            fail_test("the shader fetches from attachment %u, which is missing", attachment);
        VkDescriptorImageInfo info = {.imageView = texture->image.view,
                                      .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
        write_descriptor(&gl->executable, index, i, nullptr, &info);
    }
}

// The tests bind a plane of pixel local storage as the image unit of the same number.
static void write_plane(const struct context *gl, size_t index)
{
    int32_t plane = gl->executable.reflection->descriptors[index]->attachment;
    if (plane >= MAX_BINDINGS || !gl->images[plane])
        fail_test("plane %d of pixel local storage has no texture", plane);
    VkDescriptorImageInfo info = {.imageView = gl->images[plane]->image.view,
                                  .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    write_descriptor(&gl->executable, index, 0, nullptr, &info);
}

static void write_bindless_array(const struct context *gl, size_t index)
{
    struct texture *textures[HANDLE_COUNT];
    collect_handle_textures(gl, gl->executable.reflection->descriptors[index]->type, textures);
    for (uint32_t i = 0; i < HANDLE_COUNT; i++) {
        if (!textures[i])
            continue;
        VkDescriptorImageInfo info = {get_texture_sampler(textures[i]), textures[i]->image.view,
                                      VK_IMAGE_LAYOUT_GENERAL};
        write_descriptor(&gl->executable, index, i, nullptr, &info);
    }
}

static void write_program(const struct context *gl, const struct program *program)
{
    const struct glspv_reflection *reflection = program->reflection;
    for (size_t i = 0; i < reflection->block_count; i++) {
        if (reflection->blocks[i]->descriptor >= 0)
            write_block(gl, program, i);
    }
    for (size_t i = 0; i < reflection->uniform_count; i++) {
        if (program->units[i])
            write_textures(gl, program, reflection->uniforms[i], program->units[i]);
    }
}

void prepare_descriptors(struct context *gl)
{
    const struct glspv_reflection *reflection = require_linked_program(gl);
    if (!gl->executable.layout)
        create_layout(&gl->executable);

    for (size_t i = 0; i < gl->program_count; i++)
        write_program(gl, &gl->programs[i]);
    for (size_t i = 0; i < reflection->descriptor_count; i++) {
        if (reflection->descriptors[i]->type == GLSPV_DESCRIPTOR_INPUT_ATTACHMENT)
            write_attachments(gl, i);
        else if (reflection->descriptors[i]->bindless)
            write_bindless_array(gl, i);
        else if (reflection->descriptors[i]->attachment >= 0)
            write_plane(gl, i);
    }
}

void bind_descriptors(const struct context *gl, VkCommandBuffer commands, VkPipelineBindPoint point)
{
    const struct executable *executable = &gl->executable;
    const struct glspv_reflection *reflection = executable->reflection;
    if (reflection->descriptor_count)
        vkCmdBindDescriptorSets(commands, point, executable->layout, executable->set, 1,
                                &executable->descriptors, 0, nullptr);

    // The push constant range ends with the last struct that the options need.
    struct {
        struct glspv_gl_state state;
        struct glspv_gl_feedback_state feedback;
        struct glspv_gl_extended_state extended;
    } constants = {gl->state, gl->feedback_state, gl->extended_state};
    if (reflection->push_constant_stages)
        vkCmdPushConstants(
            commands, executable->layout, get_shader_stage_flags(reflection->push_constant_stages),
            reflection->push_constant_offset, reflection->push_constant_size, &constants);
}
