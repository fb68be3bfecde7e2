#include "device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct device device;

static VkInstance instance;
static VkDebugUtilsMessengerEXT messenger;
static VkPhysicalDevice physical_device;
static uint32_t queue_family;
static VkQueue queue;
static VkCommandPool command_pool;
static VkCommandBuffer commands;
static char layer_message[500];

#define DEFINE_DESTROY(Type)                                                                       \
    void destroy_##Type(void *object)                                                              \
    {                                                                                              \
        vkDestroy##Type(device.handle, object, nullptr);                                           \
    }
OBJECT_TYPES(DEFINE_DESTROY)

void check_vulkan_result(VkResult result, const char *call)
{
    if (result != VK_SUCCESS)
        fail_test("%.*s returned %d", (int)strcspn(call, "("), call, result);
}

static VkBool32 store_first_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                    VkDebugUtilsMessageTypeFlagsEXT types,
                                    const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)types, (void)user;
    if (!layer_message[0])
        snprintf(layer_message, sizeof layer_message, "%s", data->pMessage);
    return VK_FALSE;
}

void check_validation_messages(void)
{
    if (!layer_message[0])
        return;
    const char *message = format_text("%s", layer_message);
    layer_message[0] = '\0';
    fail_test("%s", message);
}

#define INSTANCE_FUNCTION(name) ((PFN_##name)vkGetInstanceProcAddr(instance, #name))
#define DEVICE_FUNCTION(name) ((PFN_##name)vkGetDeviceProcAddr(device.handle, #name))

static void create_instance(bool validation_layer)
{
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = validation_layer,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = validation_layer,
        .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME},
    };
    VK(vkCreateInstance(&info, nullptr, &instance));
    if (!validation_layer)
        return;

    VkDebugUtilsMessengerCreateInfoEXT messenger_info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = store_first_message,
    };
    VK(INSTANCE_FUNCTION(vkCreateDebugUtilsMessengerEXT)(instance, &messenger_info, nullptr,
                                                         &messenger));
}

static bool matches_selector(const VkPhysicalDeviceProperties *properties,
                             const char *device_selector)
{
    if (strcmp(device_selector, "gpu") == 0)
        return properties->deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    return strcasestr(properties->deviceName,
                      strcmp(device_selector, "lavapipe") == 0 ? "llvmpipe" : device_selector);
}

// The loader exposes the drivers that VK_ICD_FILENAMES names, or else all installed drivers.
static void choose_device(void)
{
    const char *device_selector = getenv("GLSPV_DEVICE");
    device_selector = device_selector && *device_selector ? device_selector : "lavapipe";
    uint32_t count = 0;
    VK(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    VkPhysicalDevice *candidates = allocate_scoped(count, sizeof(VkPhysicalDevice));
    VK(vkEnumeratePhysicalDevices(instance, &count, candidates));
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidates[i], &properties);
        if (matches_selector(&properties, device_selector) &&
            properties.apiVersion >= VK_API_VERSION_1_3) {
            physical_device = candidates[i];
            device.limits = properties.limits;
            return;
        }
    }
    fail_test("no Vulkan 1.3 device is '%s' (lavapipe is in Debian's mesa-vulkan-drivers)",
              device_selector);
}

static uint32_t choose_queue_family(void)
{
    const VkQueueFlags required_flags = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & required_flags) == required_flags)
            return i;
    fail_test("the device has no graphics and compute queue family");
}

uint32_t find_memory_type(const VkMemoryRequirements *requirements, VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical_device, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
        if ((requirements->memoryTypeBits >> i & 1) &&
            (memory.memoryTypes[i].propertyFlags & flags) == flags)
            return i;
    fail_test("the device has no memory type with the flags %#x", flags);
}

// Copies the `names` that the device supports to `kept`, and returns their count.
static uint32_t filter_supported_extensions(const char *const *names, size_t name_count,
                                            const char **kept)
{
    uint32_t count = 0, kept_count = 0;
    VK(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, nullptr));
    VkExtensionProperties *supported = allocate_scoped(count, sizeof *supported);
    VK(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, supported));
    for (size_t i = 0; i < name_count; i++)
        for (uint32_t k = 0; k < count; k++)
            if (strcmp(supported[k].extensionName, names[i]) == 0) {
                kept[kept_count++] = names[i];
                break;
            }
    return kept_count;
}

static void create_device(void)
{
    static const char *const extensions[] = {
        VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME,
        VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME,
        VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME,
        VK_EXT_SHADER_SUBGROUP_BALLOT_EXTENSION_NAME,
        VK_EXT_SHADER_SUBGROUP_VOTE_EXTENSION_NAME,
        VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME,
        VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME,
    };
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomics = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT};
    VkPhysicalDeviceProvokingVertexFeaturesEXT provoking = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT,
        .pNext = &atomics};
    VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT,
        .pNext = &provoking};
    VkPhysicalDeviceVulkan13Features features13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = &feedback};
    VkPhysicalDeviceVulkan12Features features12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &features13};
    VkPhysicalDeviceVulkan11Features features11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &features12};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &features11};
    vkGetPhysicalDeviceFeatures2(physical_device, &features);

    const char *enabled[COUNT(extensions)];
    queue_family = choose_queue_family();
    VkDeviceQueueCreateInfo queue_info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue_info,
        .enabledExtensionCount =
            filter_supported_extensions(extensions, COUNT(extensions), enabled),
        .ppEnabledExtensionNames = enabled,
    };
    VK(vkCreateDevice(physical_device, &info, nullptr, &device.handle));
    vkGetDeviceQueue(device.handle, queue_family, 0, &queue);
    device.bind_feedback_buffers = DEVICE_FUNCTION(vkCmdBindTransformFeedbackBuffersEXT);
    device.begin_feedback = DEVICE_FUNCTION(vkCmdBeginTransformFeedbackEXT);
    device.end_feedback = DEVICE_FUNCTION(vkCmdEndTransformFeedbackEXT);
}

void open_device(bool validation_layer)
{
    create_instance(validation_layer);
    choose_device();
    create_device();

    VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .queueFamilyIndex = queue_family};
    VK(vkCreateCommandPool(device.handle, &pool_info, nullptr, &command_pool));
    VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = command_pool,
        .commandBufferCount = 1,
    };
    VK(vkAllocateCommandBuffers(device.handle, &info, &commands));
}

// The instance stays until the process ends: unloading lavapipe leaks its tables, which a leak
// checker would report.
void close_device(void)
{
    vkDestroyCommandPool(device.handle, command_pool, nullptr);
    vkDestroyDevice(device.handle, nullptr);
}

// Orders all earlier accesses before all later accesses, on the device and the host.
static void record_barrier(void)
{
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask =
            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, nullptr, 0, nullptr);
}

VkCommandBuffer begin_commands(void)
{
    VK(vkResetCommandPool(device.handle, command_pool, 0));
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VK(vkBeginCommandBuffer(commands, &info));
    return commands;
}

void submit_commands(void)
{
    record_barrier();
    VK(vkEndCommandBuffer(commands));
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &commands,
    };
    VK(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(queue));
}
