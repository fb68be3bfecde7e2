// glspv's own interface. Only the mode "cached" has a cache.
#include "interfaces.h"

#include "../bench.h"

#include <stdlib.h>

enum operation { COMPILE, LINK, JOIN, LOAD };

struct prepared_program {
    struct glspv_result *stages[MAX_SOURCE_COUNT];
    size_t binary_size;
    char binary[];
};

static enum operation operation;
static bool writes_json;
static struct glspv_gl_options gl = {.size = sizeof gl};
static struct glspv_check_options checks = {.size = sizeof checks, .report_set = 7};
static struct glspv_options mode_options = {.size = sizeof mode_options, .gl = &gl};

static struct glspv_include find_include(void *, const struct glspv_include_request *request)
{
    const struct glspv_source *file = bench_load_include(request->includer, request->name);
    return (struct glspv_include){.name = file->name, .text = file->text, .length = file->length};
}

static void initialize_backend(void)
{
    operation = bench_has_mode("gl-link") ? LINK
                : bench_has_mode("join")  ? JOIN
                : bench_has_mode("load")  ? LOAD
                                          : COMPILE;
    writes_json = bench_has_mode("json");
    gl.separable = operation == JOIN;
    mode_options.include = find_include;
    mode_options.reflect = writes_json || bench_has_mode("reflect") || operation != COMPILE;
    if (operation != COMPILE || bench_has_mode("gl-compile"))
        mode_options.dialect = GLSPV_DIALECT_GL;
    if (bench_has_mode("syntax") || bench_has_mode("gl-compile"))
        mode_options.output = GLSPV_OUTPUT_NONE;
    if (bench_has_mode("full-debug"))
        mode_options.debug = GLSPV_DEBUG_FULL;
    checks.robust = bench_has_mode("robust") ? GLSPV_ROBUST_CLAMP : GLSPV_ROBUST_NONE;
    checks.checks = bench_has_mode("check") ? GLSPV_CHECK_ALL : 0;
    mode_options.checks = checks.robust || checks.checks ? &checks : nullptr;
}

static void begin_pass(void)
{
    glspv_cache_free(mode_options.cache);
    mode_options.cache = bench_has_mode("cached") ? glspv_cache_create(0) : nullptr;
}

static void prepare_entry(struct bench_entry *entry)
{
    if (operation != JOIN && operation != LOAD)
        return;
    struct glspv_result *linked = glspv_link(entry->sources, entry->source_count, &mode_options);
    size_t size = glspv_save_program(linked, nullptr, nullptr, 0);
    struct prepared_program *program = calloc(1, sizeof *program + size);
    if (!program)
        bench_exit_with_error(entry->sources->name, "out of memory");
    program->binary_size = glspv_save_program(linked, nullptr, program->binary, size);
    glspv_result_free(linked);
    for (size_t i = 0; operation == JOIN && i < entry->source_count; i++)
        program->stages[i] = glspv_link(&entry->sources[i], 1, &mode_options);
    entry->prepared = program;
}

// Frees `result`, and returns whether it is a success.
static bool consume_result(struct glspv_result *result)
{
    bool succeeded = result->status == GLSPV_OK;
    if (writes_json)
        glspv_free(glspv_reflection_json(result->reflection));
    glspv_result_free(result);
    return succeeded;
}

static bool run_entry(const struct bench_entry *entry)
{
    const struct prepared_program *program = entry->prepared;
    if (operation == LOAD)
        return consume_result(glspv_load_program(program->binary, program->binary_size, nullptr));
    if (operation == JOIN)
        return consume_result(glspv_join((const struct glspv_result *const *)program->stages,
                                         entry->source_count, nullptr));
    struct glspv_options options = mode_options;
    options.macros = entry->macros;
    options.macro_count = entry->macro_count;
    options.target = (enum glspv_target)entry->vulkan_minor;
    options.auto_bind_uniforms = options.auto_map_locations = entry->assigns_numbers;
    if (operation == LINK)
        return consume_result(glspv_link(entry->sources, entry->source_count, &options));
    bool succeeded = true;
    for (size_t i = 0; i < entry->source_count; i++)
        succeeded &= consume_result(glspv_compile(&entry->sources[i], &options));
    return succeeded;
}

const struct bench_backend bench_native = {
    "native",
    " plain cached syntax full-debug reflect json robust check gl-compile gl-link join load ",
    initialize_backend,
    prepare_entry,
    begin_pass,
    run_entry};
