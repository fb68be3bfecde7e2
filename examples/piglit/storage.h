// Plain Vulkan: buffers and images. To stay short, every buffer is mapped, and every image is
// always in the general layout.
#ifndef STORAGE_H
#define STORAGE_H

#include "device.h"

struct buffer {
    VkBuffer handle;
    size_t size;
    unsigned char *bytes;
};

struct image {
    // Set by the caller of create_image().
    VkImageViewType type;
    VkFormat format;
    uint32_t width, height;
    uint32_t depth; // or the number of layers
    uint32_t samples;

    VkImage handle;
    VkImageView view;
    VkImageView uint_view; // of an R32_SFLOAT image
};

// Returns a zero-initialized buffer that supports every usage.
struct buffer create_buffer(size_t size);

void create_image(struct image *image);

// Copy all of an image, tightly packed. Reading resolves samples.
void write_image(const struct image *image, const struct buffer *texels);
void read_image(const struct image *image, const struct buffer *texels);

void clear_image(const struct image *image, const float color[4]);

#endif
