// Prints the seconds that a compute shader takes on lavapipe: plain, robust by clamping, robust
// with zeros, with bounds and descriptors checked, and with every check. The shader may use four
// storage buffers, at bindings 0 to 3 of set 0.
//
//     glspv-bench-checks SHADER
#include "bench.h"
#include "gpu.h"

#include <glspv/glspv.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_COUNT = 4,
    BUFFER_BYTES = 1 << 20,
    REPORT_BYTES = 1 << 16,
    GROUP_COUNT = 256,
    TRIAL_COUNT = 25
};

static const struct glspv_check_options modes[] = {
    {0},
    {.robust = GLSPV_ROBUST_CLAMP},
    {.robust = GLSPV_ROBUST_ZERO},
    {.checks = GLSPV_CHECK_BOUNDS | GLSPV_CHECK_DESCRIPTORS},
    {.checks = GLSPV_CHECK_ALL},
};

enum { MODE_COUNT = sizeof modes / sizeof *modes };

// The last descriptor is the report buffer.
static struct gpu_pipeline *create_pipeline(struct gpu *gpu, const struct bench_file *shader,
                                            struct glspv_check_options mode,
                                            const struct gpu_descriptor *descriptors)
{
    mode.size = sizeof mode;
    mode.report_binding = BUFFER_COUNT;
    struct glspv_options options = {.size = sizeof options, .checks = &mode};
    struct glspv_source source = {.name = shader->path, .text = shader->bytes};
    struct glspv_result *result = glspv_compile(&source, &options);
    if (result->status != GLSPV_OK)
        bench_exit_with_error(shader->path, result->log);
    struct gpu_program program = {
        .compute = {result->modules[0]->words, result->modules[0]->word_count},
        .descriptors = descriptors,
        .descriptor_count = BUFFER_COUNT + 1,
    };
    struct gpu_pipeline *pipeline = gpu_create_pipeline(gpu, &program);
    glspv_result_free(result);
    return pipeline;
}

// Every dispatch starts from the same contents, and an empty report.
static void reset_buffers(const struct gpu_descriptor *descriptors)
{
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < BUFFER_COUNT; i++) {
        float *values = descriptors[i].buffer->data;
        for (size_t j = 0; j < BUFFER_BYTES / sizeof *values; j++)
            values[j] = (float)erand48(seed);
    }
    memset(descriptors[BUFFER_COUNT].buffer->data, 0, REPORT_BYTES);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        bench_exit_with_error(argv[0], "expected a compute shader");
    const struct bench_file *shader = bench_read_files(argv + 1, 1);
    struct gpu *gpu = gpu_open_device();
    struct gpu_descriptor descriptors[BUFFER_COUNT + 1];
    for (uint32_t i = 0; i <= BUFFER_COUNT; i++)
        descriptors[i] = (struct gpu_descriptor){
            .binding = i,
            .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .buffer = gpu_create_buffer(gpu, i < BUFFER_COUNT ? BUFFER_BYTES : REPORT_BYTES),
        };
    struct gpu_pipeline *pipelines[MODE_COUNT];
    for (int mode = 0; mode < MODE_COUNT; mode++)
        pipelines[mode] = create_pipeline(gpu, shader, modes[mode], descriptors);

    // The first dispatch also generates machine code, so it is never the best.
    double best[MODE_COUNT];
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
        for (int mode = 0; mode < MODE_COUNT; mode++) {
            reset_buffers(descriptors);
            double start = bench_get_seconds();
            gpu_dispatch_compute(pipelines[mode], GROUP_COUNT, 1, 1);
            double seconds = bench_get_seconds() - start;
            if (trial == 0 || seconds < best[mode])
                best[mode] = seconds;
        }
    }
    for (int mode = 0; mode < MODE_COUNT; mode++)
        printf("%.9f\n", best[mode]);
    gpu_close_device(gpu);
    return 0;
}
