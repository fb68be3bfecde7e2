// Buffers in mapped memory, and images that the host accesses through a staging buffer.
#include "gpu_internal.h"

#include <string.h>

static void destroy_memory(VkDevice device, void *object)
{
    vkFreeMemory(device, *(VkDeviceMemory *)object, nullptr);
}

// Vulkan orders memory types so that the first match has the fewest additional properties.
static uint32_t choose_memory_type(const struct gpu *gpu, uint32_t allowed,
                                   VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &memory);
    // Prefer device-local memory, or a benchmark would measure bus transfers.
    const VkMemoryPropertyFlags preferred_flags[] = {flags | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                                     flags};
    for (size_t k = 0; k < sizeof preferred_flags / sizeof *preferred_flags; k++)
        for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
            if ((allowed >> i & 1) &&
                (memory.memoryTypes[i].propertyFlags & preferred_flags[k]) == preferred_flags[k])
                return i;
    gpu_require_condition(false, "finding a memory type");
    return 0;
}

static VkDeviceMemory allocate_memory(struct gpu *gpu, const VkMemoryRequirements *requirements,
                                      VkMemoryPropertyFlags properties)
{
    VkDeviceMemory *memory = gpu_allocate_object(gpu, sizeof(VkDeviceMemory), destroy_memory);
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &flags,
        .allocationSize = requirements->size,
        .memoryTypeIndex = choose_memory_type(gpu, requirements->memoryTypeBits, properties)};
    GPU_CHECK(vkAllocateMemory(gpu->device, &info, nullptr, memory));
    return *memory;
}

static void destroy_buffer(VkDevice device, void *object)
{
    vkDestroyBuffer(device, ((struct gpu_buffer *)object)->handle, nullptr);
}

struct gpu_buffer *gpu_create_buffer(struct gpu *gpu, size_t size)
{
    struct gpu_buffer *buffer = gpu_allocate_object(gpu, sizeof *buffer, destroy_buffer);
    buffer->size = size;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    GPU_CHECK(vkCreateBuffer(gpu->device, &info, nullptr, &buffer->handle));

    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(gpu->device, buffer->handle, &requirements);
    VkDeviceMemory memory =
        allocate_memory(gpu, &requirements,
                        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    GPU_CHECK(vkMapMemory(gpu->device, memory, 0, VK_WHOLE_SIZE, 0, &buffer->data));
    memset(buffer->data, 0, requirements.size);
    GPU_CHECK(vkBindBufferMemory(gpu->device, buffer->handle, memory, 0));

    VkBufferDeviceAddressInfo address = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = buffer->handle};
    buffer->address = vkGetBufferDeviceAddress(gpu->device, &address);
    return buffer;
}

enum { TEXEL_BYTES = 4 };

// A GPU can't store or draw to an image in mapped memory, so the host has a copy.
struct gpu_staging {
    const struct gpu *gpu;
    const struct gpu_image *image;
    const struct gpu_buffer *texels;
    bool stale; // a dispatch or draw may have changed the image since the last copy
    struct gpu_staging *next;
};

static const VkImageSubresourceRange whole_image = {
    .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};

static void destroy_image(VkDevice device, void *object)
{
    struct gpu_image *image = object;
    vkDestroySampler(device, image->sampler, nullptr);
    vkDestroyImageView(device, image->view, nullptr);
    vkDestroyImage(device, image->handle, nullptr);
}

static void bind_image_memory(struct gpu *gpu, const struct gpu_image *image)
{
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(gpu->device, image->handle, &requirements);
    VkDeviceMemory memory =
        allocate_memory(gpu, &requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    GPU_CHECK(vkBindImageMemory(gpu->device, image->handle, memory, 0));
}

static void destroy_nothing(VkDevice device, void *object)
{
    (void)device, (void)object;
}

static void create_image_staging(struct gpu *gpu, struct gpu_image *image)
{
    size_t size = (size_t)image->width * image->height * TEXEL_BYTES;
    image->staging = gpu_allocate_object(gpu, sizeof *image->staging, destroy_nothing);
    *image->staging = (struct gpu_staging){
        .gpu = gpu, .image = image, .texels = gpu_create_buffer(gpu, size), .next = gpu->stagings};
    gpu->stagings = image->staging;
}

// The general layout supports copies and every shader access, so an image stays in it.
static void transition_to_general_layout(const struct gpu *gpu, const struct gpu_image *image)
{
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = image->handle,
                                    .subresourceRange = whole_image};
    vkCmdPipelineBarrier(gpu_begin_commands(gpu), VK_PIPELINE_STAGE_HOST_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                         &barrier);
    gpu_submit_commands(gpu);
}

struct gpu_image *gpu_create_image(struct gpu *gpu, VkFormat format, uint32_t width,
                                   uint32_t height)
{
    struct gpu_image *image = gpu_allocate_object(gpu, sizeof *image, destroy_image);
    *image = (struct gpu_image){.width = width, .height = height, .format = format};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = {width, height, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .tiling = VK_IMAGE_TILING_OPTIMAL,
                              .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    GPU_CHECK(vkCreateImage(gpu->device, &info, nullptr, &image->handle));
    bind_image_memory(gpu, image);
    create_image_staging(gpu, image);
    transition_to_general_layout(gpu, image);

    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image->handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = format,
                                  .subresourceRange = whole_image};
    GPU_CHECK(vkCreateImageView(gpu->device, &view, nullptr, &image->view));
    VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    GPU_CHECK(vkCreateSampler(gpu->device, &sampler, nullptr, &image->sampler));
    return image;
}

static VkBufferImageCopy get_full_image_region(const struct gpu_image *image)
{
    return (VkBufferImageCopy){
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {image->width, image->height, 1}};
}

void gpu_upload_images(const struct gpu *gpu)
{
    for (struct gpu_staging *staging = gpu->stagings; staging; staging = staging->next) {
        if (staging->stale)
            continue;
        VkBufferImageCopy region = get_full_image_region(staging->image);
        vkCmdCopyBufferToImage(gpu_begin_commands(gpu), staging->texels->handle,
                               staging->image->handle, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
        gpu_submit_commands(gpu);
        staging->stale = true;
    }
}

void *gpu_get_image_row(const struct gpu_image *image, uint32_t y)
{
    struct gpu_staging *staging = image->staging;
    if (staging->stale) {
        VkBufferImageCopy region = get_full_image_region(image);
        vkCmdCopyImageToBuffer(gpu_begin_commands(staging->gpu), image->handle,
                               VK_IMAGE_LAYOUT_GENERAL, staging->texels->handle, 1, &region);
        gpu_submit_commands(staging->gpu);
        staging->stale = false;
    }
    return (char *)staging->texels->data + (size_t)y * image->width * TEXEL_BYTES;
}
