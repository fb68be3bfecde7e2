#include "storage.h"

#include <string.h>

static void free_memory(void *memory)
{
    vkFreeMemory(device.handle, memory, nullptr);
}

static VkDeviceMemory allocate_memory(const VkMemoryRequirements *requirements,
                                      VkMemoryPropertyFlags flags)
{
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = requirements->size,
                                 .memoryTypeIndex = find_memory_type(requirements, flags)};
    VkDeviceMemory memory;
    VK(vkAllocateMemory(device.handle, &info, nullptr, &memory));
    defer_cleanup(free_memory, memory);
    return memory;
}

struct buffer create_buffer(size_t size)
{
    struct buffer buffer = {.size = size};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size ? size : 1,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT,
    };
    CREATE(Buffer, &info, &buffer.handle);

    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device.handle, buffer.handle, &requirements);
    VkDeviceMemory memory = allocate_memory(
        &requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(device.handle, buffer.handle, memory, 0));
    VK(vkMapMemory(device.handle, memory, 0, VK_WHOLE_SIZE, 0, (void **)&buffer.bytes));
    memset(buffer.bytes, 0, size);
    return buffer;
}

static bool is_depth_image(const struct image *image)
{
    return image->format == VK_FORMAT_D32_SFLOAT;
}

// Returns a copy region that covers all of `image`.
static VkBufferImageCopy get_image_region(const struct image *image)
{
    bool volume = image->type == VK_IMAGE_VIEW_TYPE_3D;
    return (VkBufferImageCopy){
        .imageSubresource.aspectMask =
            is_depth_image(image) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
        .imageSubresource.layerCount = volume ? 1 : image->depth,
        .imageExtent = {image->width, image->height, volume ? image->depth : 1},
    };
}

static VkImageSubresourceRange get_image_range(const struct image *image)
{
    VkImageSubresourceLayers layers = get_image_region(image).imageSubresource;
    return (VkImageSubresourceRange){layers.aspectMask, 0, 1, 0, layers.layerCount};
}

static VkImageType get_image_type(VkImageViewType type)
{
    if (type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return VK_IMAGE_TYPE_1D;
    return type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

static void transition_to_general_layout(const struct image *image)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .image = image->handle,
        .subresourceRange = get_image_range(image),
    };
    vkCmdPipelineBarrier(begin_commands(), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                         &barrier);
    submit_commands();
}

void create_image(struct image *image)
{
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = get_image_type(image->type),
        .format = image->format,
        .extent = get_image_region(image).imageExtent,
        .mipLevels = 1,
        .arrayLayers = get_image_range(image).layerCount,
        .samples = image->samples,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT,
    };
    if (!is_depth_image(image))
        info.usage |= VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (image->type == VK_IMAGE_VIEW_TYPE_CUBE || image->type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
        info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (image->format == VK_FORMAT_R32_SFLOAT)
        info.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    CREATE(Image, &info, &image->handle);

    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device.handle, image->handle, &requirements);
    VkDeviceMemory memory = allocate_memory(&requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    VK(vkBindImageMemory(device.handle, image->handle, memory, 0));
    transition_to_general_layout(image);

    VkImageViewCreateInfo view_info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = image->type,
        .format = image->format,
        .subresourceRange = get_image_range(image),
    };
    CREATE(ImageView, &view_info, &image->view);
    view_info.format = VK_FORMAT_R32_UINT;
    if (image->format == VK_FORMAT_R32_SFLOAT)
        CREATE(ImageView, &view_info, &image->uint_view);
}

void write_image(const struct image *image, const struct buffer *texels)
{
    VkBufferImageCopy region = get_image_region(image);
    vkCmdCopyBufferToImage(begin_commands(), texels->handle, image->handle, VK_IMAGE_LAYOUT_GENERAL,
                           1, &region);
    submit_commands();
}

static struct image resolve_samples(const struct image *image)
{
    struct image resolved = *image;
    resolved.samples = 1;
    create_image(&resolved);
    VkBufferImageCopy whole = get_image_region(image);
    VkImageResolve region = {.srcSubresource = whole.imageSubresource,
                             .dstSubresource = whole.imageSubresource,
                             .extent = whole.imageExtent};
    vkCmdResolveImage(begin_commands(), image->handle, VK_IMAGE_LAYOUT_GENERAL, resolved.handle,
                      VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    submit_commands();
    return resolved;
}

void read_image(const struct image *image, const struct buffer *texels)
{
    VkImage source = image->samples > 1 ? resolve_samples(image).handle : image->handle;
    VkBufferImageCopy region = get_image_region(image);
    vkCmdCopyImageToBuffer(begin_commands(), source, VK_IMAGE_LAYOUT_GENERAL, texels->handle, 1,
                           &region);
    submit_commands();
}

void clear_image(const struct image *image, const float color[4])
{
    VkClearColorValue value;
    memcpy(value.float32, color, sizeof value.float32);
    VkImageSubresourceRange range = get_image_range(image);
    vkCmdClearColorImage(begin_commands(), image->handle, VK_IMAGE_LAYOUT_GENERAL, &value, 1,
                         &range);
    submit_commands();
}
