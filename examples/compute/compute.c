// Compiles a shader at run time and runs it on the first Vulkan device. The shader evaluates the
// GLSL expression on the command line for x from 0 to 7:
//
//     $ glspv-example-compute 'x * x + 1'
//     1 2 5 10 17 26 37 50
#include <glspv/glspv.h>
#include <vulkan/vulkan.h>

#include <stdio.h>
#include <stdlib.h>

enum { VALUE_COUNT = 8 };

static const char shader[] = "#version 450\n"
                             "layout(local_size_x = 1) in;\n"
                             "layout(binding = 0) buffer Values { float values[]; };\n"
                             "void main() {\n"
                             "    float x = float(gl_GlobalInvocationID.x);\n"
                             "    values[gl_GlobalInvocationID.x] = FORMULA;\n"
                             "}\n";

// The only glspv call that is required; there is no initialization.
static struct glspv_result *compile_shader(const char *formula)
{
    struct glspv_source source = {.name = "formula.comp", .text = shader};
    struct glspv_macro macro = {"FORMULA", formula};
    struct glspv_options options = {.size = sizeof options, .macros = &macro, .macro_count = 1};
    return glspv_compile(&source, &options);
}

// The rest is Vulkan.

#define INFO(type, name, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##name, __VA_ARGS__})

struct gpu {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t family;
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool descriptors;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkCommandPool commands;
};

static void check_result(VkResult result)
{
    if (result < 0) {
        fprintf(stderr, "error: Vulkan failed with VkResult %d\n", result);
        exit(1);
    }
}

static void open_device(struct gpu *gpu)
{
    check_result(
        vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO), NULL, &gpu->instance));
    uint32_t count = 1;
    check_result(vkEnumeratePhysicalDevices(gpu->instance, &count, &gpu->physical));
    check_result(count ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);

    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);
    while (gpu->family + 1 < count && !(families[gpu->family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        gpu->family++;
    VkDeviceQueueCreateInfo *queue =
        INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = gpu->family,
             .queueCount = 1, .pQueuePriorities = &(float){1});
    check_result(vkCreateDevice(gpu->physical,
                                INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount = 1, .pQueueCreateInfos = queue),
                                NULL, &gpu->device));
}

static void create_buffer(struct gpu *gpu)
{
    check_result(vkCreateBuffer(gpu->device,
                                INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO,
                                     .size = VALUE_COUNT * sizeof(float),
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
                                NULL, &gpu->buffer));
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(gpu->device, gpu->buffer, &requirements);
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &memory);

    // Vulkan guarantees such a memory type for every buffer.
    uint32_t flags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t type = 0;
    while (!(requirements.memoryTypeBits >> type & 1) ||
           ~memory.memoryTypes[type].propertyFlags & flags)
        type++;
    check_result(
        vkAllocateMemory(gpu->device,
                         INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO,
                              .allocationSize = requirements.size, .memoryTypeIndex = type),
                         NULL, &gpu->memory));
    check_result(vkBindBufferMemory(gpu->device, gpu->buffer, gpu->memory, 0));
}

static void create_descriptor_set(struct gpu *gpu)
{
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    check_result(vkCreateDescriptorSetLayout(gpu->device,
                                             INFO(VkDescriptorSetLayoutCreateInfo,
                                                  DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = 1, .pBindings = &binding),
                                             NULL, &gpu->set_layout));
    VkDescriptorPoolSize size = {type, 1};
    check_result(
        vkCreateDescriptorPool(gpu->device,
                               INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
                                    .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size),
                               NULL, &gpu->descriptors));
    check_result(
        vkAllocateDescriptorSets(gpu->device,
                                 INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
                                      .descriptorPool = gpu->descriptors, .descriptorSetCount = 1,
                                      .pSetLayouts = &gpu->set_layout),
                                 &gpu->set));
    VkDescriptorBufferInfo range = {gpu->buffer, 0, VK_WHOLE_SIZE};
    VkWriteDescriptorSet *write =
        INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = gpu->set, .descriptorCount = 1,
             .descriptorType = type, .pBufferInfo = &range);
    vkUpdateDescriptorSets(gpu->device, 1, write, 0, NULL);
}

static void create_pipeline(struct gpu *gpu, const struct glspv_module *module)
{
    VkShaderModule code;
    check_result(
        vkCreateShaderModule(gpu->device,
                             INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO,
                                  .codeSize = module->word_count * 4, .pCode = module->words),
                             NULL, &code));
    check_result(
        vkCreatePipelineLayout(gpu->device,
                               INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
                                    .setLayoutCount = 1, .pSetLayouts = &gpu->set_layout),
                               NULL, &gpu->layout));
    VkPipelineShaderStageCreateInfo *stage =
        INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
             .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = code, .pName = "main");
    check_result(
        vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1,
                                 INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO,
                                      .stage = *stage, .layout = gpu->layout),
                                 NULL, &gpu->pipeline));
    vkDestroyShaderModule(gpu->device, code, NULL);
}

static void dispatch_shader(struct gpu *gpu)
{
    check_result(vkCreateCommandPool(
        gpu->device,
        INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = gpu->family),
        NULL, &gpu->commands));
    VkCommandBuffer command_buffer;
    check_result(
        vkAllocateCommandBuffers(gpu->device,
                                 INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
                                      .commandPool = gpu->commands, .commandBufferCount = 1),
                                 &command_buffer));
    check_result(vkBeginCommandBuffer(command_buffer,
                                      INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
    VkPipelineBindPoint compute = VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(command_buffer, compute, gpu->pipeline);
    vkCmdBindDescriptorSets(command_buffer, compute, gpu->layout, 0, 1, &gpu->set, 0, NULL);
    vkCmdDispatch(command_buffer, VALUE_COUNT, 1, 1);
    VkMemoryBarrier *barrier =
        INFO(VkMemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
             .dstAccessMask = VK_ACCESS_HOST_READ_BIT);
    vkCmdPipelineBarrier(command_buffer, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, barrier, 0, NULL, 0, NULL);
    check_result(vkEndCommandBuffer(command_buffer));

    VkQueue queue;
    vkGetDeviceQueue(gpu->device, gpu->family, 0, &queue);
    VkSubmitInfo *submit = INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1,
                                .pCommandBuffers = &command_buffer);
    check_result(vkQueueSubmit(queue, 1, submit, VK_NULL_HANDLE));
    check_result(vkQueueWaitIdle(queue));
}

static void print_values(struct gpu *gpu)
{
    void *mapped;
    check_result(vkMapMemory(gpu->device, gpu->memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    const float *values = mapped;
    for (int i = 0; i < VALUE_COUNT; i++)
        printf("%g%c", values[i], i + 1 < VALUE_COUNT ? ' ' : '\n');
}

static void close_device(struct gpu *gpu)
{
    vkDestroyCommandPool(gpu->device, gpu->commands, NULL);
    vkDestroyPipeline(gpu->device, gpu->pipeline, NULL);
    vkDestroyPipelineLayout(gpu->device, gpu->layout, NULL);
    vkDestroyDescriptorPool(gpu->device, gpu->descriptors, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, gpu->set_layout, NULL);
    vkDestroyBuffer(gpu->device, gpu->buffer, NULL);
    vkFreeMemory(gpu->device, gpu->memory, NULL);
    vkDestroyDevice(gpu->device, NULL);
    vkDestroyInstance(gpu->instance, NULL);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: %s EXPRESSION\n", argv[0]);
        return 2;
    }
    struct glspv_result *result = compile_shader(argv[1]);
    fputs(result->log, stderr);
    if (result->status != GLSPV_OK) {
        glspv_result_free(result);
        return 1;
    }

    struct gpu gpu = {0};
    open_device(&gpu);
    create_buffer(&gpu);
    create_descriptor_set(&gpu);
    create_pipeline(&gpu, result->modules[0]);
    glspv_result_free(result);
    dispatch_shader(&gpu);
    print_values(&gpu);
    close_device(&gpu);
    return 0;
}
