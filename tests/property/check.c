// Compiles, validates and executes one configuration of a program.
#define _GNU_SOURCE // asprintf
#include "check.h"
#include "validity.h"

#include <err.h>
#include <stdlib.h>
#include <unistd.h>

enum { LEVEL_COUNT = 3 };

static const struct {
    const char *flag;
    enum glspv_optimize optimize;
} levels[LEVEL_COUNT] = {
    {"", GLSPV_OPTIMIZE_NONE}, {" -O", GLSPV_OPTIMIZE_SPEED}, {" -Os", GLSPV_OPTIMIZE_SIZE}};

// The seed selects one, for all optimization levels.
static const struct option_set targets[] = {
    {"--target-env=vulkan1.0", {.target = GLSPV_TARGET_VULKAN_1_0}},
    {"--target-env=vulkan1.1", {.target = GLSPV_TARGET_VULKAN_1_1}},
    {"--target-env=vulkan1.2", {.target = GLSPV_TARGET_VULKAN_1_2}},
    {"--target-env=vulkan1.3", {.target = GLSPV_TARGET_VULKAN_1_3}},
    {"--target-env=vulkan1.1 -g", {.target = GLSPV_TARGET_VULKAN_1_1, .debug = GLSPV_DEBUG_LINES}},
    {"--target-env=vulkan1.3 -gV", {.target = GLSPV_TARGET_VULKAN_1_3, .debug = GLSPV_DEBUG_FULL}},
    {"--target-env=vulkan1.2 --vulkan-memory-model",
     {.target = GLSPV_TARGET_VULKAN_1_2, .vulkan_memory_model = true}},
};

bool configuration_has_callbacks(unsigned configuration)
{
    return configuration >= LEVEL_COUNT;
}

unsigned get_configuration_count(const struct program *program, const struct check_options *options)
{
    // The supported glslang releases lack GL_NV_cooperative_matrix2.
    return has_feature(program, FEATURE_CALLBACKS) && !options->uses_glslang ? 2 * LEVEL_COUNT
                                                                             : LEVEL_COUNT;
}

static unsigned select_target(const struct program *program, const struct check_progress *progress)
{
    if (configuration_has_callbacks(progress->configuration))
        return 3;
    unsigned index = progress->seed % COUNT_OF(targets);
    return index == 0 && has_feature(program, FEATURE_SUBGROUPS) ? 1 : index;
}

void report_failure(const struct check_progress *progress, enum check_result result)
{
    static const char *const descriptions[RESULT_COUNT] = {
        [REJECTED] = "rejected",
        [INVALID] = "invalid module",
        [WRONG_VALUES] = "wrong values",
        [COMPILER_CRASHED] = "the compiler crashed or timed out",
        [DRIVER_CRASHED] = "the driver crashed or timed out"};
    printf("FAIL seed %lu, %s%s%s: %s\n", progress->seed, targets[progress->target].flags,
           levels[progress->configuration % LEVEL_COUNT].flag,
           configuration_has_callbacks(progress->configuration) ? ", with callbacks" : "",
           descriptions[result]);
}

static struct glspv_result *compile_program(const struct program *program, bool with_callbacks,
                                            const struct glspv_options *options)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        err(EXIT_FAILURE, "open_memstream");
    print_program(program, with_callbacks, out);
    fclose(out);
    struct glspv_source source = {.name = "random.comp", .text = text, .length = length};
    struct glspv_result *result = glspv_compile(&source, options);
    free(text);
    return result;
}

static bool is_valid(const struct program *program, const struct glspv_module *module,
                     const struct glspv_options *options, bool quiet)
{
    bool scalar_layout = false;
    for (unsigned i = 0; i < BLOCK_COUNT; i++)
        scalar_layout |= program->blocks[i].packing == PACKING_SCALAR;
    char *message = validate_module(module, options, scalar_layout);
    bool valid = !message;
    if (message && !quiet)
        puts(message);
    free(message);
    return valid;
}

static enum check_result check_module(const struct program *program,
                                      const struct glspv_module *module,
                                      const struct evaluation *expected,
                                      const struct check_options *options,
                                      struct check_progress *progress)
{
    if (!is_valid(program, module, &targets[progress->target].options, options->quiet))
        return INVALID;
    if (options->validates_only || configuration_has_callbacks(progress->configuration))
        return PASSED;
    progress->in_driver = true;
    bool matches = execute_module(program, module, expected, options->quiet);
    progress->in_driver = false;
    return matches ? PASSED : WRONG_VALUES;
}

static enum check_result check_with_library(const struct program *program,
                                            const struct evaluation *expected,
                                            const struct check_options *options,
                                            struct check_progress *progress)
{
    struct glspv_options compile_options = targets[progress->target].options;
    compile_options.size = sizeof compile_options;
    compile_options.optimize = levels[progress->configuration % LEVEL_COUNT].optimize;
    compile_options.validate = !has_loadable_validator();
    compile_options.parser = options->uses_glslang ? GLSPV_PARSER_GLSLANG : GLSPV_PARSER_GLSPV;
    compile_options.warnings = GLSPV_WARNINGS_IGNORE;
    struct glspv_result *compiled = compile_program(
        program, configuration_has_callbacks(progress->configuration), &compile_options);
    if (!options->quiet)
        fputs(compiled->log, stdout);
    enum check_result result = compiled->status == GLSPV_ERROR_SOURCE ? REJECTED : INVALID;
    if (compiled->status == GLSPV_OK)
        result = check_module(program, compiled->modules[0], expected, options, progress);
    glspv_result_free(compiled);
    return result;
}

static enum check_result check_with_command(const struct program *program,
                                            const struct evaluation *expected,
                                            const struct check_options *options,
                                            struct check_progress *progress)
{
    static uint32_t words[1 << 22];
    FILE *source = tmpfile();
    char *command;
    if (!source || asprintf(&command, "%s %s%s -w -fshader-stage=comp /dev/fd/%d -o -",
                            options->compiler, targets[progress->target].flags,
                            levels[progress->configuration % LEVEL_COUNT].flag, fileno(source)) < 0)
        err(EXIT_FAILURE, "cannot create the source file or the command");
    print_program(program, configuration_has_callbacks(progress->configuration), source);
    fflush(source);
    FILE *output = popen(command, "r"); // NOLINT(bugprone-command-processor): it is the user's
    if (!output)
        err(EXIT_FAILURE, "popen");
    struct glspv_module module = {
        .words = words, .word_count = fread(words, sizeof *words, COUNT_OF(words), output)};
    int status = pclose(output);
    fclose(source);
    free(command);
    return status ? REJECTED : check_module(program, &module, expected, options, progress);
}

enum check_result check_configuration(const struct program *program,
                                      const struct check_options *options,
                                      struct check_progress *progress)
{
    // The reducer can leave a program that the evaluator does not accept.
    struct evaluation expected;
    if (!evaluate_program(program, &expected))
        return PASSED;
    alarm(TIMEOUT_SECONDS);
    progress->target = select_target(program, progress);
    enum check_result result = options->compiler
                                   ? check_with_command(program, &expected, options, progress)
                                   : check_with_library(program, &expected, options, progress);
    alarm(0);
    return result;
}
