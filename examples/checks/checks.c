// Compiles a compute shader with every check, runs it on lavapipe, and prints the findings. The
// shader gets 8 workgroups, and a storage buffer at binding 0. With a second argument, the report
// buffer is also saved there, for `glspv --decode`.
//
//     glspv-example-checks blur.comp [REPORT]
#include "gpu.h"

#include <glspv/glspv.h>

#include <stdio.h>
#include <stdlib.h>

enum { REPORT_SET = 3, BUFFER_BYTES = 1 << 16, GROUP_COUNT = 8 };

static void exit_with_file_error(const char *path)
{
    perror(path);
    exit(2);
}

static struct glspv_result *compile_checked(const char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file)
        exit_with_file_error(path);
    size_t length = fread(text, 1, sizeof text - 1, file);
    if (ferror(file) || fclose(file) != 0)
        exit_with_file_error(path);
    struct glspv_source source = {
        .name = path, .text = text, .length = length, .stage = GLSPV_STAGE_COMPUTE};
    struct glspv_check_options checks = {
        .size = sizeof checks, .checks = GLSPV_CHECK_ALL, .report_set = REPORT_SET};
    struct glspv_options options = {.size = sizeof options, .checks = &checks};
    return glspv_compile(&source, &options);
}

// The application adds only one zero-initialized storage buffer.
static const struct gpu_buffer *dispatch_shader(struct gpu *gpu, const struct glspv_module *module)
{
    const struct gpu_buffer *report = gpu_create_buffer(gpu, BUFFER_BYTES);
    const struct gpu_descriptor descriptors[] = {
        {.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = gpu_create_buffer(gpu, BUFFER_BYTES)},
        {.set = REPORT_SET, .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = report},
    };
    struct gpu_program program = {.compute = {module->words, module->word_count},
                                  .descriptors = descriptors,
                                  .descriptor_count = 2};
    gpu_dispatch_compute(gpu_create_pipeline(gpu, &program), GROUP_COUNT, 1, 1);
    return report;
}

static void save_report(const char *path, const struct gpu_buffer *report)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(report->data, report->size, 1, file) != 1 || fclose(file) != 0)
        exit_with_file_error(path);
}

static bool run_and_check_report(const struct glspv_module *module, const char *report_path)
{
    struct gpu *gpu = gpu_open_device();
    const struct gpu_buffer *report = dispatch_shader(gpu, module);
    if (report_path)
        save_report(report_path, report);
    struct glspv_findings *findings =
        glspv_decode(&module->check_table, 1, report->data, report->size);
    if (findings->error)
        fprintf(stderr, "%s\n", findings->error);
    fputs(findings->text, stdout);
    bool clean = !findings->error && !findings->failure_count && !findings->lost;
    glspv_findings_free(findings);
    gpu_close_device(gpu);
    return clean;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fputs("usage: glspv-example-checks SHADER [REPORT]\n", stderr);
        return 2;
    }
    struct glspv_result *result = compile_checked(argv[1]);
    fputs(result->log, stderr);
    bool clean = result->status == GLSPV_OK && run_and_check_report(result->modules[0], argv[2]);
    glspv_result_free(result);
    return clean ? 0 : 1;
}
