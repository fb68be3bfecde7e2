// Prints the seconds that lavapipe takes to create a pipeline from each of a shader's modules. A
// fragment shader gets a vertex shader that feeds its inputs, the same one for every module.
//
//     glspv-bench-pipelines SHADER MODULE...
#include "bench.h"
#include "gpu.h"

#include <glspv/glspv.h>

#include <stdio.h>
#include <stdlib.h>

enum { TRIAL_COUNT = 7 };

static struct glspv_result *compile_shader(struct glspv_source source)
{
    struct glspv_options options = {.size = sizeof options, .reflect = true};
    struct glspv_result *result = glspv_compile(&source, &options);
    if (result->status != GLSPV_OK)
        bench_exit_with_error(source.name, result->log);
    return result;
}

static struct glspv_result *compile_vertex_shader(const struct glspv_reflection *fragment)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        bench_exit_with_error("bench", "out of memory");
    fputs("#version 450\n#define WRITE(v, type) v = type(gl_VertexIndex);\n", stream);
    for (size_t i = 0; i < fragment->input_count; i++) {
        const struct glspv_resource *input = fragment->inputs[i];
        if (input->location >= 0)
            fprintf(stream, "layout(location = %d) out %s v%zu[%u];\n", input->location,
                    input->type_name, i, input->array_size);
    }
    fputs("void main() {\n    WRITE(gl_Position, vec4)\n", stream);
    for (size_t i = 0; i < fragment->input_count; i++) {
        const struct glspv_resource *input = fragment->inputs[i];
        for (uint32_t j = 0; input->location >= 0 && j < input->array_size; j++)
            fprintf(stream, "    WRITE(v%zu[%u], %s)\n", i, j, input->type_name);
    }
    fputs("}\n", stream);
    fclose(stream);
    struct glspv_result *result =
        compile_shader((struct glspv_source){.name = "a.vert", .text = text});
    free(text);
    return result;
}

// Nothing is executed, so one buffer and one image can back every descriptor.
static size_t list_descriptors(const struct glspv_reflection *reflection,
                               const struct gpu_buffer *buffer, const struct gpu_image *image,
                               struct gpu_descriptor *list)
{
    size_t count = 0;
    for (size_t i = 0; i < reflection->descriptor_count; i++) {
        const struct glspv_descriptor *slot = reflection->descriptors[i];
        bool is_buffer = slot->type == GLSPV_DESCRIPTOR_UNIFORM_BUFFER ||
                         slot->type == GLSPV_DESCRIPTOR_STORAGE_BUFFER;
        bool is_image = slot->type == GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER ||
                        slot->type == GLSPV_DESCRIPTOR_SAMPLED_IMAGE ||
                        slot->type == GLSPV_DESCRIPTOR_STORAGE_IMAGE;
        if (!is_buffer && !is_image && slot->type != GLSPV_DESCRIPTOR_SAMPLER)
            bench_exit_with_error(
                slot->name,
                "unsupported descriptor type; expected a buffer, an image or a sampler");
        if (count + slot->count > GPU_MAX_DESCRIPTORS)
            bench_exit_with_error(slot->name, "the descriptor count exceeds GPU_MAX_DESCRIPTORS");
        for (uint32_t element = 0; element < slot->count; element++)
            list[count++] =
                (struct gpu_descriptor){slot->set, slot->binding, (VkDescriptorType)slot->type,
                                        is_buffer ? buffer : nullptr, is_buffer ? nullptr : image};
    }
    return count;
}

static double time_creation(struct gpu *gpu, const struct glspv_reflection *reflection,
                            const struct glspv_module *vertex_shader, const struct bench_file *file)
{
    struct gpu_descriptor descriptors[GPU_MAX_DESCRIPTORS];
    const struct gpu_image *image = gpu_create_image(gpu, VK_FORMAT_R8G8B8A8_UNORM, 4, 4);
    struct gpu_program program = {
        .descriptors = descriptors,
        .descriptor_count =
            list_descriptors(reflection, gpu_create_buffer(gpu, 4096), image, descriptors),
    };
    struct gpu_module module = {(const uint32_t *)file->bytes, file->size / 4};
    if (vertex_shader) {
        program.vertex = (struct gpu_module){vertex_shader->words, vertex_shader->word_count};
        program.fragment = module;
        program.target = image;
    } else {
        program.compute = module;
    }
    double start = bench_get_seconds();
    gpu_create_pipeline(gpu, &program);
    double seconds = bench_get_seconds() - start;
    gpu_destroy_objects(gpu);
    return seconds;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        bench_exit_with_error(argv[0], "expected a shader and its modules");
    const struct bench_file *files = bench_read_files(argv + 1, argc - 1);
    struct glspv_result *shader =
        compile_shader((struct glspv_source){.name = files[0].path, .text = files[0].bytes});
    struct glspv_result *vertex_shader = nullptr;
    if (shader->modules[0]->stage == GLSPV_STAGE_FRAGMENT)
        vertex_shader = compile_vertex_shader(shader->reflection);

    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    struct gpu *gpu = gpu_open_device();
    for (int i = 1; i < argc - 1; i++) {
        double best = 0;
        for (int trial = 0; trial < TRIAL_COUNT; trial++) {
            double seconds =
                time_creation(gpu, shader->reflection,
                              vertex_shader ? vertex_shader->modules[0] : nullptr, &files[i]);
            if (trial == 0 || seconds < best)
                best = seconds;
        }
        printf("%.9f\n", best);
    }
    gpu_close_device(gpu);
    glspv_result_free(vertex_shader);
    glspv_result_free(shader);
    return 0;
}
