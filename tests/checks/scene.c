// The resources bound to a shader under test.
#include "checks_test.h"

#include "gpu.h"

#include <stdio.h>

enum { BUFFER_COUNT = 3, IMAGE_COUNT = 3, WIDTH = 4, HEIGHT = 2 };

const char *const region_names[REGION_COUNT] = {"io",     "block0", "block1",
                                                "image0", "image1", "target"};

// One of each pair of descriptors in set 0 is usable.
static const struct {
    struct glspv_heap_table head;
    struct glspv_heap_binding bindings[4];
    uint32_t slots[6];
} heap = {
    {GLSPV_HEAP_TABLE_VERSION, 4},
    {{0, 0, 0}, {14, 2, 0}, {16, 2, 0}, {18, 2, 1}},
    {GLSPV_HEAP_SLOT(GLSPV_DESCRIPTOR_STORAGE_BUFFER), 0,
     GLSPV_HEAP_SLOT(GLSPV_DESCRIPTOR_STORAGE_IMAGE),
     GLSPV_HEAP_SLOT(GLSPV_DESCRIPTOR_SAMPLED_IMAGE), 0,
     GLSPV_HEAP_SLOT(GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER)},
};

struct scene *create_scene(void)
{
    struct scene *scene = calloc(1, sizeof *scene);
    ck_assert_ptr_nonnull(scene);
    scene->groups = 1;
    scene->report_size = sizeof scene->report;
    for (uint32_t i = 0; i < REGION_WORDS; i++) {
        const uint32_t words[BUFFER_COUNT] = {10 + i, 100 + i, 200 + i};
        const float texels[IMAGE_COUNT] = {1.0f + i, 11.0f + i, -1.0f};
        for (int region = 0; region < BUFFER_COUNT; region++) {
            scene->memory[region][i] = words[region];
            memcpy(&scene->memory[BUFFER_COUNT + region][i], &texels[region], sizeof(float));
        }
    }
    return scene;
}

char *read_text(const char *path)
{
    enum { MAX_FILE_SIZE = 1 << 16 };
    FILE *file = fopen(path, "rb");
    char *text = calloc(1, MAX_FILE_SIZE);
    ck_assert_msg(file && text, "can't read %s", path);
    ck_assert_uint_lt(fread(text, 1, MAX_FILE_SIZE, file), MAX_FILE_SIZE);
    fclose(file);
    return text;
}

struct glspv_result *compile_shader(const char *path, bool inject_error,
                                    struct glspv_options options, struct glspv_check_options checks)
{
    checks.size = sizeof checks;
    checks.report_set = 1;
    checks.heap_table_binding = 1;
    options.size = sizeof options;
    options.checks = &checks;
    options.macros = &(struct glspv_macro){"FAULT", inject_error ? "1" : "0"};
    options.macro_count = 1;
    options.read_includes = options.validate = true;
    char *text = read_text(path);
    struct glspv_result *result =
        glspv_compile(&(struct glspv_source){.name = path, .text = text}, &options);
    free(text);
    ck_assert_msg(result->status == GLSPV_OK, "%.2000s", result->log);
    return result;
}

static struct gpu_buffer *create_buffer(struct gpu *gpu, const void *bytes, size_t size)
{
    struct gpu_buffer *buffer = gpu_create_buffer(gpu, size);
    memcpy(buffer->data, bytes, size);
    return buffer;
}

static struct gpu_module get_gpu_module(const struct glspv_module *module)
{
    return (struct gpu_module){module->words, module->word_count};
}

static void draw_triangle(struct gpu *gpu, struct gpu_program program,
                          const struct glspv_module *module)
{
    bool is_vertex = module->stage == GLSPV_STAGE_VERTEX;
    struct glspv_result *other =
        compile_shader(is_vertex ? SHADERS "/other/plain.frag" : SHADERS "/other/cover.vert", false,
                       (struct glspv_options){}, (struct glspv_check_options){});
    program.vertex = get_gpu_module(is_vertex ? module : other->modules[0]);
    program.fragment = get_gpu_module(is_vertex ? other->modules[0] : module);
    gpu_draw_triangles(gpu_create_pipeline(gpu, &program), 3, is_vertex ? 2 : 1);
    glspv_result_free(other);
}

void run_shader(struct scene *scene, const struct glspv_module *module)
{
    struct gpu *gpu = gpu_open_device();
    struct gpu_buffer *buffers[BUFFER_COUNT];
    struct gpu_image *images[IMAGE_COUNT];
    for (int i = 0; i < BUFFER_COUNT; i++) {
        buffers[i] = create_buffer(gpu, scene->memory[i], sizeof scene->memory[i]);
        images[i] = gpu_create_image(gpu, VK_FORMAT_R32_SFLOAT, WIDTH, HEIGHT);
        for (uint32_t y = 0; y < HEIGHT; y++)
            memcpy(gpu_get_image_row(images[i], y), &scene->memory[BUFFER_COUNT + i][y * WIDTH],
                   WIDTH * sizeof(float));
    }
    struct gpu_buffer *report = create_buffer(gpu, scene->report, scene->report_size);
    const struct gpu_descriptor descriptors[] = {
        {0, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = buffers[0]},
        {0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = buffers[1]},
        {0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = buffers[2]},
        {0, 2, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .image = images[0]},
        {0, 2, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .image = images[1]},
        {0, 3, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .image = images[0]},
        {0, 3, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .image = images[1]},
        {1, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = report},
        {1, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = create_buffer(gpu, &heap, sizeof heap)},
    };
    const uint64_t push[] = {buffers[0]->address, 0};
    struct gpu_program program = {.descriptors = descriptors,
                                  .descriptor_count = COUNT(descriptors),
                                  .push_constants = push,
                                  .push_constant_size = sizeof push};
    if (module->stage == GLSPV_STAGE_COMPUTE) {
        program.compute = get_gpu_module(module);
        gpu_dispatch_compute(gpu_create_pipeline(gpu, &program), scene->groups, 1, 1);
    } else {
        program.target = images[IMAGE_COUNT - 1];
        draw_triangle(gpu, program, module);
    }
    for (int i = 0; i < BUFFER_COUNT; i++) {
        memcpy(scene->memory[i], buffers[i]->data, sizeof scene->memory[i]);
        for (uint32_t y = 0; y < HEIGHT; y++)
            memcpy(&scene->memory[BUFFER_COUNT + i][y * WIDTH], gpu_get_image_row(images[i], y),
                   WIDTH * sizeof(float));
    }
    memcpy(scene->report, report->data, scene->report_size);
    gpu_close_device(gpu);
}
