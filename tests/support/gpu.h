// Runs SPIR-V modules on a Vulkan 1.3 device, for tests and benchmarks.
//
//     struct gpu *gpu = gpu_open_device();
//     struct gpu_buffer *io = gpu_create_buffer(gpu, 256);
//     struct gpu_descriptor descriptor = {.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = io};
//     struct gpu_program program = {
//         .compute = {words, word_count}, .descriptors = &descriptor, .descriptor_count = 1};
//     gpu_dispatch_compute(gpu_create_pipeline(gpu, &program), 1, 1, 1);
//     check(io->data);
//     gpu_close_device(gpu);
//
// Buffers are mapped and coherent, and each run completes before its call returns. The device
// enables all of its core features except robust access, which would hide a shader's out-of-bounds
// writes. A failed Vulkan call prints its name and exits the process, so no result needs checking.
#ifndef GLSPV_TESTS_GPU_H
#define GLSPV_TESTS_GPU_H

#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan.h>

enum { GPU_MAX_SETS = 4, GPU_MAX_DESCRIPTORS = 32, GPU_MAX_CONSTANTS = 32, GPU_PUSH_BYTES = 128 };

struct gpu;
struct gpu_pipeline;

struct gpu_buffer {
    void *data; // zero-initialized
    size_t size;
    uint64_t address; // for buffer references
    VkBuffer handle;
};

// A two-dimensional, single-level image of zero-initialized 32-bit texels. It can be sampled
// (nearest, clamped to the edge), used as a storage image, and used as a color attachment.
struct gpu_image {
    uint32_t width, height;
    VkFormat format;
    VkImage handle;
    VkImageView view;
    VkSampler sampler;
    struct gpu_staging *staging; // the host copy that gpu_get_image_row() returns
};

// Descriptors that share a set and a binding form an array, in the order in which they are listed.
struct gpu_descriptor {
    uint32_t set, binding;
    VkDescriptorType type;
    const struct gpu_buffer *buffer; // for uniform and storage buffers
    const struct gpu_image *image;   // for images and samplers
};

struct gpu_module {
    const uint32_t *words;
    size_t word_count;
};

// The value of a 32-bit specialization constant.
struct gpu_constant {
    uint32_t id, bits;
};

// Has either `compute`, or `vertex`, `fragment` and `target`. Entry points are named "main".
struct gpu_program {
    struct gpu_module compute, vertex, fragment;
    const struct gpu_image *target; // color attachment 0; uncovered pixels are preserved
    VkExtent2D viewport;            // zero means the target's size
    const struct gpu_descriptor *descriptors;
    size_t descriptor_count;
    const struct gpu_constant *constants;
    size_t constant_count;
    const void *push_constants; // copied when the pipeline is created
    size_t push_constant_size;
};

// Opens lavapipe, unless GLSPV_DEVICE is `gpu` (the first non-CPU device) or a substring of a
// device name. To use another build of lavapipe, set VK_ICD_FILENAMES to its manifest.
struct gpu *gpu_open_device(void);

// Destroys all objects, and enables the features and extensions in `names`, named as in
// glspv_module, instead of those of an earlier call. If the device or the build's vk.xml lacks a
// name, returns that name and changes nothing.
const char *gpu_enable_features(struct gpu *gpu, const char *const *names, size_t count);

const char *gpu_get_name(const struct gpu *gpu);
uint32_t gpu_get_subgroup_size(const struct gpu *gpu);

// Returns whether a subgroup supports the cooperative matrix multiplication `configuration`, which
// lists MxNxK and the types of A, B, C and the result: "16x8x16 f16 f16 f32 f32", or "16x16x32 i8
// i8 i32 i32 saturating".
bool gpu_supports_matrix_multiply(const struct gpu *gpu, const char *configuration);

// Destroys every buffer, image and pipeline made so far.
void gpu_destroy_objects(struct gpu *gpu);

// Destroys all objects and closes the device.
void gpu_close_device(struct gpu *gpu);

// Returns the major version of lavapipe's Mesa release, such as 22; 0 for another driver.
unsigned gpu_get_mesa_version(const struct gpu *gpu);

struct gpu_buffer *gpu_create_buffer(struct gpu *gpu, size_t size);
struct gpu_image *gpu_create_image(struct gpu *gpu, VkFormat format, uint32_t width,
                                   uint32_t height);

// Returns row `y` of `image` for reading and writing, valid until the next dispatch or draw.
void *gpu_get_image_row(const struct gpu_image *image, uint32_t y);

// Lavapipe generates machine code at a pipeline's first run, so a benchmark should not time that.
struct gpu_pipeline *gpu_create_pipeline(struct gpu *gpu, const struct gpu_program *program);

void gpu_dispatch_compute(const struct gpu_pipeline *pipeline, uint32_t x, uint32_t y, uint32_t z);

// Draws a list of triangles. There are no vertex attributes: shaders use gl_VertexIndex.
void gpu_draw_triangles(const struct gpu_pipeline *pipeline, uint32_t vertex_count,
                        uint32_t instance_count);

#endif
