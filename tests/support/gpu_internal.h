// Declarations shared by the files of the Vulkan harness.
#ifndef GLSPV_TESTS_GPU_INTERNAL_H
#define GLSPV_TESTS_GPU_INTERNAL_H

#include "gpu.h"

#define GPU_COUNT(array) (sizeof(array) / sizeof *(array))
#define GPU_END(array) ((array) + GPU_COUNT(array))
#define GPU_CHECK(call) gpu_require_condition((call) == VK_SUCCESS, #call)

struct gpu {
    VkInstance instance;
    VkPhysicalDevice physical;
    char name[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE + VK_MAX_DRIVER_INFO_SIZE + 2];
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkExtensionProperties *extensions;
    uint32_t extension_count;
    char enabled[4096]; // the features and extensions that `device` was created with
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    unsigned mesa_version;
    struct gpu_object *owned; // newest first
    struct gpu_staging *stagings;
};

typedef void gpu_destructor(VkDevice device, void *object);

// Exits the process with a message that contains `description` unless `condition` is true.
void gpu_require_condition(bool condition, const char *description);

// Allocates a zeroed object, which gpu_destroy_objects() passes to `destroy` and then frees.
void *gpu_allocate_object(struct gpu *gpu, size_t size, gpu_destructor *destroy);

bool gpu_has_extension(const struct gpu *gpu, const char *name);

// Creates the logical device, in place of any earlier one. `features` is a chain of structs.
void gpu_replace_device(struct gpu *gpu, const void *features, const char *const *extensions,
                        uint32_t extension_count);

// Uploads the texels of each image that the host has accessed since the last run.
void gpu_upload_images(const struct gpu *gpu);

// gpu_submit_commands() executes the commands recorded since gpu_begin_commands(), and makes their
// writes visible to the host.
VkCommandBuffer gpu_begin_commands(const struct gpu *gpu);
void gpu_submit_commands(const struct gpu *gpu);

#endif
