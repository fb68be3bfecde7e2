// Runs a variant on the device, with the resources that docs/testing.md lists, and compares values.
#include "check.h"
#include "util.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_COUNT = 4,
    BUFFER_WORDS = 256,
    PUSH_WORDS = GPU_PUSH_BYTES / 4,
    ADDRESS_WORDS = 2 * BUFFER_COUNT,
    IMAGE_COUNT = 2,
    IMAGE_SIDE = 4,
    // The odd width leaves two helper invocations in the right-hand quad.
    TARGET_WIDTH = 3,
    TARGET_HEIGHT = 2,
    VIEWPORT_SIDE = 8, // as in cover.vert
};

struct run {
    struct gpu *gpu;
    struct gpu_program program;
    struct gpu_descriptor descriptors[GPU_MAX_DESCRIPTORS];
    struct gpu_constant constants[GPU_MAX_CONSTANTS];
    struct {
        uint64_t addresses[BUFFER_COUNT];
        int32_t words[PUSH_WORDS - ADDRESS_WORDS];
    } push;
    const struct gpu_buffer *io;
};

static void fill_sequence(int32_t *words, size_t count, size_t first)
{
    for (size_t i = 0; i < count; i++)
        words[i] = (int32_t)(first + i);
}

static void add_descriptor(struct run *run, struct gpu_descriptor descriptor)
{
    run->descriptors[run->program.descriptor_count++] = descriptor;
}

static void add_buffers(struct run *run)
{
    for (uint32_t binding = 0; binding < BUFFER_COUNT; binding++) {
        struct gpu_buffer *buffer = gpu_create_buffer(run->gpu, BUFFER_WORDS * sizeof(int32_t));
        fill_sequence(buffer->data, BUFFER_WORDS, 0);
        VkDescriptorType type =
            binding == 1 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        add_descriptor(run,
                       (struct gpu_descriptor){.binding = binding, .type = type, .buffer = buffer});
        run->push.addresses[binding] = buffer->address;
    }
    run->io = run->descriptors[0].buffer;
    fill_sequence(run->push.words, PUSH_WORDS - ADDRESS_WORDS, ADDRESS_WORDS);
}

static void add_images(struct run *run)
{
    static const VkDescriptorType types[] = {
        VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLER};
    for (uint32_t element = 0; element < IMAGE_COUNT; element++) {
        struct gpu_image *image =
            gpu_create_image(run->gpu, VK_FORMAT_R32_SINT, IMAGE_SIDE, IMAGE_SIDE);
        for (uint32_t y = 0; y < IMAGE_SIDE; y++)
            fill_sequence(gpu_get_image_row(image, y), IMAGE_SIDE,
                          (size_t)(element * IMAGE_SIDE + y) * IMAGE_SIDE);
        for (uint32_t i = 0; i < sizeof types / sizeof *types; i++)
            add_descriptor(run, (struct gpu_descriptor){
                                    .binding = BUFFER_COUNT + i, .type = types[i], .image = image});
    }
}

// Parses "ID = VALUE". A value with a point is a float.
static struct gpu_constant parse_constant(const char *text)
{
    const char *value = capture_group("^\\d+ = (-?[\\d.]+)$", text);
    if (!value)
        errx(EXIT_FAILURE, "invalid directive: spec: %s", text);
    struct gpu_constant constant = {(uint32_t)strtoul(text, nullptr, 10),
                                    (uint32_t)strtoll(value, nullptr, 10)};
    if (strchr(value, '.')) {
        float float_value = strtof(value, nullptr);
        memcpy(&constant.bits, &float_value, sizeof float_value);
    }
    return constant;
}

static void add_constants(struct run *run, const struct directive *directive)
{
    for (; (directive = find_directive(directive, DIRECTIVE_SPEC)); directive = directive->next) {
        if (run->program.constant_count == GPU_MAX_CONSTANTS)
            errx(EXIT_FAILURE, "too many specialization constants");
        run->constants[run->program.constant_count++] = parse_constant(directive->text);
    }
}

static struct gpu_module read_module(const char *path)
{
    size_t size = 0;
    const void *words = read_file(path, &size);
    return (struct gpu_module){words, size / sizeof(uint32_t)};
}

static void dispatch_compute(struct run *run, const struct toolchain *tools)
{
    run->program.compute = read_module(tools->output);
    gpu_dispatch_compute(gpu_create_pipeline(run->gpu, &run->program), 1, 1, 1);
}

static void draw_fragment(struct run *run, const struct toolchain *tools)
{
    run->program.fragment = read_module(tools->output);
    const char *log;
    if (compile_shader(tools, "", RUNNER_DIRECTORY "/cover.vert", &log))
        errx(EXIT_FAILURE, "%s", log);
    run->program.vertex = read_module(tools->output);

    struct gpu_image *target =
        gpu_create_image(run->gpu, VK_FORMAT_R32_SINT, TARGET_WIDTH, TARGET_HEIGHT);
    for (uint32_t y = 0; y < TARGET_HEIGHT; y++)
        memset(gpu_get_image_row(target, y), 0xff, TARGET_WIDTH * sizeof(int32_t));
    run->program.target = target;
    run->program.viewport = (VkExtent2D){VIEWPORT_SIDE, VIEWPORT_SIDE};
    gpu_draw_triangles(gpu_create_pipeline(run->gpu, &run->program), 3, 1);
}

// Returns element `index` of the array "v" or "pixel", or NULL if `index` is out of range.
static const int32_t *get_result_element(const struct run *run, const char *array,
                                         unsigned long index)
{
    if (strcmp(array, "v") == 0)
        return index < BUFFER_WORDS ? (const int32_t *)run->io->data + index : nullptr;
    if (!run->program.target || index / TARGET_WIDTH >= TARGET_HEIGHT)
        return nullptr;
    return (const int32_t *)gpu_get_image_row(run->program.target, index / TARGET_WIDTH) +
           index % TARGET_WIDTH;
}

// Checks "v[K] = A B C" or "pixel[K] = A B C".
static const char *check_values(const struct run *run, const char *text)
{
    const char *array = capture_group("^(v|pixel)\\[\\d+\\] =(?: +-?\\d+)+$", text);
    if (!array)
        errx(EXIT_FAILURE, "invalid directive: expect: %s", text);
    unsigned long first = strtoul(strchr(text, '[') + 1, nullptr, 10);
    const char *found = "";
    bool same = true;
    char *rest = strchr(text, '=') + 1;
    for (unsigned long index = first; *rest; index++) {
        const int32_t *value = get_result_element(run, array, index);
        if (!value)
            errx(EXIT_FAILURE, "out of range: expect: %s", text);
        same &= *value == strtoll(rest, &rest, 10);
        found = format_string("%s %d", found, *value);
    }
    return same ? nullptr
                : format_string("got %s[%lu] =%s, expected %s", array, first, found, text);
}

const char *check_execution(struct gpu *gpu, const struct toolchain *tools,
                            const struct variant *variant)
{
    struct run run = {.gpu = gpu};
    run.program = (struct gpu_program){.descriptors = run.descriptors,
                                       .constants = run.constants,
                                       .push_constants = &run.push,
                                       .push_constant_size = sizeof run.push};
    add_buffers(&run);
    add_images(&run);
    add_constants(&run, variant->directives);
    if (capture_group("\\.frag$", variant->path))
        draw_fragment(&run, tools);
    else
        dispatch_compute(&run, tools);

    const char *failure = nullptr;
    for (const struct directive *directive = variant->directives; directive && !failure;
         directive = directive->next)
        if (directive->kind == DIRECTIVE_EXPECT)
            failure = check_values(&run, directive->text);
    gpu_destroy_objects(gpu);
    return failure;
}
