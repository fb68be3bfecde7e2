// Prints the seconds that a device takes to create a pipeline from a module, and to run it once. A
// compute shader may use four storage buffers, at bindings 0 to 3 of set 0, and must ignore the y
// of its workgroup. A fragment shader covers a square, and has only push constants, each its side.
//
//     glspv-bench-execution compute|fragment MODULE
#include "bench.h"
#include "gpu.h"

#include <glspv/glspv.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_COUNT = 4, BUFFER_BYTES = 1 << 20, GROUP_COUNT = 256, SIDE = 256, TRIAL_COUNT = 5 };
enum { MAX_REPEATS = 1 << 15 };

static struct gpu_module compile_shader(const char *name, const char *text)
{
    struct glspv_source source = {.name = name, .text = text};
    struct glspv_result *result = glspv_compile(&source, nullptr); // lasts as long as the process
    if (result->status != GLSPV_OK)
        bench_exit_with_error(name, result->log);
    return (struct gpu_module){result->modules[0]->words, result->modules[0]->word_count};
}

static void fill_buffers(struct gpu *gpu, struct gpu_descriptor *descriptors)
{
    unsigned short seed[3] = {1, 2, 3};
    for (uint32_t i = 0; i < BUFFER_COUNT; i++) {
        struct gpu_buffer *buffer = gpu_create_buffer(gpu, BUFFER_BYTES);
        for (size_t j = 0; j < BUFFER_BYTES / sizeof(float); j++)
            ((float *)buffer->data)[j] = (float)erand48(seed);
        descriptors[i] = (struct gpu_descriptor){
            .binding = i, .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = buffer};
    }
}

static double time_runs(const struct gpu_pipeline *pipeline, bool is_draw, uint32_t repeat_count)
{
    double start = bench_get_seconds();
    if (is_draw)
        gpu_draw_triangles(pipeline, 3, repeat_count);
    else
        gpu_dispatch_compute(pipeline, GROUP_COUNT, repeat_count, 1);
    return bench_get_seconds() - start;
}

// The work is repeated within one submission until the submission overhead is negligible.
static double time_one_run(const struct gpu_pipeline *pipeline, bool is_draw)
{
    uint32_t repeat_count = 1;
    double best = time_runs(pipeline, is_draw, repeat_count); // lavapipe generates its code here
    while (repeat_count < MAX_REPEATS && time_runs(pipeline, is_draw, repeat_count) < 0.05)
        repeat_count *= 2;
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
        double seconds = time_runs(pipeline, is_draw, repeat_count) / repeat_count;
        best = seconds < best ? seconds : best;
    }
    return best;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        bench_exit_with_error(argv[0], "expected a stage and a module");
    bool is_draw = strcmp(argv[1], "fragment") == 0;
    const struct bench_file *file = bench_read_files(argv + 2, 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("__GL_SHADER_DISK_CACHE", "0", 1);
    struct gpu *gpu = gpu_open_device();

    struct gpu_descriptor descriptors[BUFFER_COUNT];
    float sides[GPU_PUSH_BYTES / sizeof(float)];
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        sides[i] = SIDE;
    fill_buffers(gpu, descriptors);
    struct gpu_program program = {.descriptors = descriptors,
                                  .descriptor_count = BUFFER_COUNT,
                                  .push_constants = sides,
                                  .push_constant_size = sizeof sides};
    if (is_draw) {
        program.target = gpu_create_image(gpu, VK_FORMAT_R8G8B8A8_UNORM, SIDE, SIDE);
        program.vertex = compile_shader(
            "a.vert", "#version 450\nvoid main() { gl_Position = vec4("
                      "gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1); }");
    }

    // An empty shader initializes the driver's compiler.
    struct gpu_module *measured = is_draw ? &program.fragment : &program.compute;
    *measured = compile_shader(is_draw ? "a.frag" : "a.comp", "#version 450\nvoid main() {}");
    gpu_create_pipeline(gpu, &program);
    *measured = (struct gpu_module){(const uint32_t *)file->bytes, file->size / 4};
    double start = bench_get_seconds();
    const struct gpu_pipeline *pipeline = gpu_create_pipeline(gpu, &program);
    printf("%.9f\n", bench_get_seconds() - start);
    printf("%.12f\n", time_one_run(pipeline, is_draw));
    gpu_close_device(gpu);
    return 0;
}
