// Opens a device, owns the objects made on it, and runs commands.
#include "gpu_internal.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct gpu_object {
    struct gpu_object *next;
    gpu_destructor *destroy;
    max_align_t object[];
};

void gpu_require_condition(bool condition, const char *description)
{
    if (condition)
        return;
    fprintf(stderr, "Vulkan harness: failed: %s\n", description);
    exit(EXIT_FAILURE);
}

static void *allocate_zeroed(size_t size)
{
    void *memory = calloc(1, size);
    gpu_require_condition(memory != nullptr, "allocating memory");
    return memory;
}

static void create_instance(struct gpu *gpu, const char *device_selector)
{
    // Loading hardware drivers is slow, and some of them leak memory.
    if (!device_selector)
        setenv("VK_LOADER_DRIVERS_SELECT", "*lvp*", 0);
    // Subgroups then have 8 invocations on every processor.
    setenv("LP_NATIVE_VECTOR_WIDTH", "256", 0);
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    GPU_CHECK(vkCreateInstance(&info, nullptr, &gpu->instance));
}

// Selects `device` if it matches `device_selector` and supports Vulkan 1.3.
static void select_device_if_matching(struct gpu *gpu, VkPhysicalDevice device,
                                      const char *device_selector)
{
    gpu->subgroups.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES;
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES, .pNext = &gpu->subgroups};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    vkGetPhysicalDeviceProperties2(device, &properties);
    bool lavapipe = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE, matches = lavapipe;
    if (device_selector && strcmp(device_selector, "gpu") == 0)
        matches = properties.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    else if (device_selector)
        matches = strcasestr(properties.properties.deviceName, device_selector);
    if (!matches || properties.properties.apiVersion < VK_API_VERSION_1_3)
        return;
    gpu->physical = device;
    snprintf(gpu->name, sizeof gpu->name, "%s, %s", properties.properties.deviceName,
             driver.driverInfo);
    if (lavapipe)
        gpu->mesa_version = (unsigned)strtoul(driver.driverInfo + strlen("Mesa "), nullptr, 10);
}

static void choose_device(struct gpu *gpu, const char *device_selector)
{
    VkPhysicalDevice devices[16];
    uint32_t count = GPU_COUNT(devices);
    if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count && !gpu->physical; i++)
        select_device_if_matching(gpu, devices[i], device_selector);
    gpu_require_condition(gpu->physical != nullptr,
                          device_selector ? "finding a Vulkan 1.3 device for GLSPV_DEVICE"
                                          : "finding lavapipe (Debian: mesa-vulkan-drivers)");
    // If the driver were unloaded, LeakSanitizer would report what its global variables hold.
    dlopen("libvulkan_lvp.so", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);

    GPU_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, nullptr, &count, nullptr));
    gpu->extensions = allocate_zeroed((count + 1) * sizeof *gpu->extensions);
    GPU_CHECK(
        vkEnumerateDeviceExtensionProperties(gpu->physical, nullptr, &count, gpu->extensions));
    gpu->extension_count = count;
}

// Returns a queue family that supports graphics and compute, or else one that supports compute.
static uint32_t choose_queue_family(const struct gpu *gpu)
{
    static const VkQueueFlags choices[] = {VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT,
                                           VK_QUEUE_COMPUTE_BIT};
    VkQueueFamilyProperties families[16];
    uint32_t count = GPU_COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);
    for (const VkQueueFlags *flags = choices; flags < GPU_END(choices); flags++)
        for (uint32_t i = 0; i < count; i++)
            if ((families[i].queueFlags & *flags) == *flags)
                return i;
    gpu_require_condition(false, "finding a compute queue family");
    return 0;
}

static void create_command_buffer(struct gpu *gpu, uint32_t family)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = family};
    GPU_CHECK(vkCreateCommandPool(gpu->device, &pool, nullptr, &gpu->command_pool));
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = gpu->command_pool,
                                        .commandBufferCount = 1};
    GPU_CHECK(vkAllocateCommandBuffers(gpu->device, &info, &gpu->commands));
}

static void destroy_device(struct gpu *gpu)
{
    vkDestroyCommandPool(gpu->device, gpu->command_pool, nullptr);
    vkDestroyDevice(gpu->device, nullptr);
}

void gpu_replace_device(struct gpu *gpu, const void *features, const char *const *extensions,
                        uint32_t extension_count)
{
    if (gpu->device)
        destroy_device(gpu);
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = choose_queue_family(gpu),
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extension_count,
                               .ppEnabledExtensionNames = extensions};
    GPU_CHECK(vkCreateDevice(gpu->physical, &info, nullptr, &gpu->device));
    vkGetDeviceQueue(gpu->device, queue.queueFamilyIndex, 0, &gpu->queue);
    create_command_buffer(gpu, queue.queueFamilyIndex);
}

struct gpu *gpu_open_device(void)
{
    const char *device_selector = getenv("GLSPV_DEVICE");
    if (device_selector && (!*device_selector || strcmp(device_selector, "lavapipe") == 0))
        device_selector = nullptr;
    struct gpu *gpu = allocate_zeroed(sizeof *gpu);
    create_instance(gpu, device_selector);
    choose_device(gpu, device_selector);
    gpu_enable_features(gpu, nullptr, 0);
    return gpu;
}

const char *gpu_get_name(const struct gpu *gpu)
{
    return gpu->name;
}

uint32_t gpu_get_subgroup_size(const struct gpu *gpu)
{
    return gpu->subgroups.subgroupSize;
}

unsigned gpu_get_mesa_version(const struct gpu *gpu)
{
    return gpu->mesa_version;
}

void *gpu_allocate_object(struct gpu *gpu, size_t size, gpu_destructor *destroy)
{
    struct gpu_object *owned = allocate_zeroed(sizeof *owned + size);
    owned->next = gpu->owned;
    owned->destroy = destroy;
    gpu->owned = owned;
    return owned->object;
}

void gpu_destroy_objects(struct gpu *gpu)
{
    gpu->stagings = nullptr;
    while (gpu->owned) {
        struct gpu_object *owned = gpu->owned;
        gpu->owned = owned->next;
        owned->destroy(gpu->device, owned->object);
        free(owned);
    }
}

void gpu_close_device(struct gpu *gpu)
{
    gpu_destroy_objects(gpu);
    destroy_device(gpu);
    vkDestroyInstance(gpu->instance, nullptr);
    free(gpu->extensions);
    free(gpu);
}

VkCommandBuffer gpu_begin_commands(const struct gpu *gpu)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    GPU_CHECK(vkBeginCommandBuffer(gpu->commands, &info));
    return gpu->commands;
}

void gpu_submit_commands(const struct gpu *gpu)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT |
                                                VK_ACCESS_MEMORY_READ_BIT |
                                                VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                         &barrier, 0, nullptr, 0, nullptr);
    GPU_CHECK(vkEndCommandBuffer(gpu->commands));
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &gpu->commands};
    GPU_CHECK(vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE));
    GPU_CHECK(vkQueueWaitIdle(gpu->queue));
    GPU_CHECK(vkResetCommandPool(gpu->device, gpu->command_pool, 0));
}
