// The training run of profile-guided optimization: compiles each shader that an argument names in
// the ways that users do. See Optimization.cmake.
#include "support/context.h"

#include <stdio.h>
#include <stdlib.h>

static const struct glspv_check_options all_checks = {.size = sizeof all_checks,
                                                      .checks = GLSPV_CHECK_ALL};

// A shader that needs other options fails, which trains the diagnostics.
static const struct {
    int repeat_count; // the cache replays a file from its fifth use on
    bool uses_cache;
    struct glspv_options options;
} workloads[] = {
    {8, false, {.target = GLSPV_TARGET_VULKAN_1_0}},
    {8, true, {.target = GLSPV_TARGET_VULKAN_1_3}},
    {4, false, {.target = GLSPV_TARGET_VULKAN_1_2, .optimize = GLSPV_OPTIMIZE_SPEED}},
    {4, false, {.dialect = GLSPV_DIALECT_GL, .reflect = true}},
    {1, false, {.target = GLSPV_TARGET_VULKAN_1_3, .debug = GLSPV_DEBUG_LINES, .reflect = true}},
    {1, false, {.target = GLSPV_TARGET_VULKAN_1_3, .debug = GLSPV_DEBUG_FULL}},
    {1, false, {.target = GLSPV_TARGET_VULKAN_1_3, .checks = &all_checks}},
    {2, false, {.output = GLSPV_OUTPUT_PREPROCESSED}},
};

// Returns the number of compilations that succeed.
static int run_workloads(const struct glspv_source *source, struct glspv_cache *cache)
{
    int success_count = 0;
    for (size_t i = 0; i < GLSPV_COUNT(workloads); i++) {
        struct glspv_options options = workloads[i].options;
        options.size = sizeof options;
        options.read_includes = options.auto_map_locations = options.auto_bind_uniforms = true;
        options.cache = workloads[i].uses_cache ? cache : nullptr;
        for (int k = 0; k < workloads[i].repeat_count; k++) {
            struct glspv_result *result = glspv_compile(source, &options);
            success_count += result->status == GLSPV_OK;
            glspv_result_free(result);
        }
    }
    return success_count;
}

int main(int argc, char **argv)
{
    static char text[1 << 20];
    struct glspv_cache *cache = glspv_cache_create(0);
    int success_count = 0;
    for (int i = 1; i < argc; i++) {
        ptrdiff_t length = glspv_read_file(argv[i], text, sizeof text);
        if (length <= 0) {
            fprintf(stderr, "cannot read the training shader '%s'\n", argv[i]);
            return EXIT_FAILURE;
        }
        struct glspv_source source = {.name = argv[i], .text = text, .length = (size_t)length};
        success_count += run_workloads(&source, cache);
    }
    glspv_cache_free(cache);
    if (!success_count)
        fputs("no training shader compiles\n", stderr);
    return success_count ? EXIT_SUCCESS : EXIT_FAILURE;
}
