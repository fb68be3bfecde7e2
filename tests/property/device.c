// Executes a program's module on the Vulkan device, and compares its buffers with the evaluator's.
#include "check.h"
#include "gpu.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_BYTES = 4096,
    BUFFER_COUNT = BINDING_EXCHANGE + 1,
    BLOCK_SCALARS = MAX_ELEMENTS * MAX_SCALARS,
    PIPELINES_PER_RESET = 32, // allocating buffers is slow on a GPU, so pipelines share them
};

static struct gpu *gpu;
static struct gpu_buffer *buffers[BUFFER_COUNT];
static unsigned pipeline_count;

// Any nonzero word is true in a buffer, so `index` varies the bit.
static uint32_t encode_scalar(enum scalar scalar, uint32_t value, unsigned index)
{
    if (scalar == FLOAT) {
        float real = (float)(int32_t)value;
        memcpy(&value, &real, sizeof value);
    }
    return scalar == BOOL ? value << index % 32 : value;
}

static bool encodes_value(enum scalar scalar, uint32_t word, uint32_t value)
{
    if (scalar == BOOL)
        return (word != 0) == value;
    bool negative_zero = scalar == FLOAT && word == 0x80000000u;
    return (negative_zero ? 0 : word) == encode_scalar(scalar, value, 0);
}

static void write_block(const struct program *program, unsigned binding)
{
    const struct block *block = &program->blocks[binding];
    uint32_t *words = buffers[binding]->data;
    struct slot slots[BLOCK_SCALARS];
    compute_block_layout(block, slots);
    for (unsigned i = 0; i < block->type->size; i++)
        words[slots[i].offset / 4] =
            encode_scalar(slots[i].scalar, program->memory[block->address + i], i);
}

static bool check_block(const struct program *program, unsigned binding,
                        const struct evaluation *expected, bool quiet)
{
    const struct block *block = &program->blocks[binding];
    const uint32_t *words = buffers[binding]->data;
    struct slot slots[BLOCK_SCALARS];
    compute_block_layout(block, slots);
    for (unsigned i = 0; i < block->type->size; i++) {
        uint32_t word = words[slots[i].offset / 4], value = expected->memory[block->address + i];
        if (encodes_value(slots[i].scalar, word, value))
            continue;
        if (!quiet)
            printf("b%u has %#x at offset %u, expected %#x\n", binding, word, slots[i].offset,
                   encode_scalar(slots[i].scalar, value, 0));
        return false;
    }
    return true;
}

static void prepare_buffers(const struct program *program)
{
    if (!gpu) {
        // No module occurs twice, so the drivers' disk caches only cost time.
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
        setenv("__GL_SHADER_DISK_CACHE", "0", 0);
        setenv("GALLIVM_PERF", "nopt", 0); // a shader runs once, so skip LLVM's optimizations
        gpu = gpu_open_device();
    }
    if (pipeline_count++ % PIPELINES_PER_RESET == 0) {
        gpu_destroy_objects(gpu);
        for (unsigned i = 0; i < BUFFER_COUNT; i++)
            buffers[i] = gpu_create_buffer(gpu, BUFFER_BYTES);
    }
    for (unsigned i = 0; i < BUFFER_COUNT; i++)
        memset(buffers[i]->data, 0, BUFFER_BYTES);
    for (unsigned i = 0; i < BLOCK_COUNT; i++)
        write_block(program, i);
    uint32_t *lookup_table = (uint32_t *)buffers[BINDING_RESULT]->data + MAX_INVOCATIONS;
    for (unsigned i = 0; i < LOOKUP_TABLE_SIZE; i++)
        lookup_table[i] = get_lookup_value(i);
}

static void dispatch_module(const struct program *program, const struct glspv_module *module)
{
    struct gpu_descriptor descriptors[BINDING_ARRAY + 2];
    for (unsigned i = 0; i < COUNT_OF(descriptors); i++)
        descriptors[i] = (struct gpu_descriptor){
            .binding = i < BINDING_ARRAY ? i : BINDING_ARRAY,
            .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .buffer = buffers[i < BINDING_ALIAS ? i : 1 + (i - BINDING_ALIAS) % 2]};
    if (!has_feature(program, FEATURE_READONLY_BUFFER))
        descriptors[0].type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    struct gpu_constant constants[CONSTANT_COUNT];
    for (unsigned id = 0; id < CONSTANT_COUNT; id++)
        constants[id] = (struct gpu_constant){id, program->memory[program->constants[id]->address]};
    const struct {
        uint32_t indices[2];
        uint64_t addresses[2];
    } push_constants = {{0, 1}, {buffers[1]->address, buffers[2]->address}};

    struct gpu_program shader = {.compute = {module->words, module->word_count},
                                 .descriptors = descriptors,
                                 .descriptor_count = COUNT_OF(descriptors),
                                 .constants = constants,
                                 .constant_count = CONSTANT_COUNT,
                                 .push_constants = &push_constants,
                                 .push_constant_size = sizeof push_constants};
    gpu_dispatch_compute(gpu_create_pipeline(gpu, &shader), 1, 1, 1);
}

bool execute_module(const struct program *program, const struct glspv_module *module,
                    const struct evaluation *expected, bool quiet)
{
    prepare_buffers(program);
    dispatch_module(program, module);
    const uint32_t *traces = buffers[BINDING_RESULT]->data;
    bool matches = true;
    for (unsigned i = 0; i < program->invocation_count && matches; i++) {
        matches = traces[i] == expected->traces[i];
        if (!matches && !quiet)
            printf("invocation %u has trace %u, expected %u\n", i, traces[i], expected->traces[i]);
    }
    for (unsigned i = 0; i < BLOCK_COUNT; i++)
        matches &= check_block(program, i, expected, quiet);
    return matches;
}

void close_device(void)
{
    if (gpu)
        gpu_close_device(gpu);
    gpu = nullptr;
    pipeline_count = 0;
}
