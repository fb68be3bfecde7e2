// Plain Vulkan: the device, the lifetime of its objects, and submission.
#ifndef DEVICE_H
#define DEVICE_H

#include "scope.h"

#include <vulkan/vulkan.h>

// A worker process has one device.
extern struct device {
    VkDevice handle;
    VkPhysicalDeviceLimits limits;
    PFN_vkCmdBindTransformFeedbackBuffersEXT bind_feedback_buffers;
    PFN_vkCmdBeginTransformFeedbackEXT begin_feedback;
    PFN_vkCmdEndTransformFeedbackEXT end_feedback;
} device;

// Opens lavapipe, or the device that GLSPV_DEVICE names, with all of its features. Enables Vulkan
// validation if `validation_layer` is set.
void open_device(bool validation_layer);
void close_device(void);

// Returns the first memory type that satisfies `requirements` and has `flags`.
uint32_t find_memory_type(const VkMemoryRequirements *requirements, VkMemoryPropertyFlags flags);

// Fails the test if the validation layer has reported an error since the last call.
void check_validation_messages(void);

// Fails the test unless a call succeeds.
#define VK(call) check_vulkan_result(call, #call)
void check_vulkan_result(VkResult result, const char *call);

// Creates an object that is destroyed when the test ends: CREATE(Sampler, &info, &sampler).
#define CREATE(Type, info, object)                                                                 \
    (VK(vkCreate##Type(device.handle, info, nullptr, object)),                                     \
     defer_cleanup(destroy_##Type, *(object)))

#define OBJECT_TYPES(X)                                                                            \
    X(Buffer)                                                                                      \
    X(DescriptorPool)                                                                              \
    X(DescriptorSetLayout)                                                                         \
    X(Framebuffer)                                                                                 \
    X(Image) X(ImageView) X(Pipeline) X(PipelineLayout) X(RenderPass) X(Sampler) X(ShaderModule)
#define DECLARE_DESTROY(Type) void destroy_##Type(void *object);
OBJECT_TYPES(DECLARE_DESTROY)

// Starts the command buffer, after all earlier work. Submitting waits for it.
VkCommandBuffer begin_commands(void);
void submit_commands(void);

#endif
