// Any library with libshaderc's C interface.
#include "interfaces.h"

#include <shaderc/shaderc.h>

#include <stdlib.h>
#include <string.h>

static shaderc_compiler_t compiler;
static typeof(shaderc_compile_into_spv) *compile_function;

// Each pass has a new compiler, so that a pass gains nothing from the cache of an earlier one. The
// old compiler is released last, since libshaderc frees its built-in tables with the last compiler.
static void begin_pass(void)
{
    shaderc_compiler_t previous = compiler;
    compiler = BENCH_CALL(shaderc_compiler_initialize);
    if (previous)
        BENCH_CALL(shaderc_compiler_release, previous);
}

static void initialize_backend(void)
{
    compile_function =
        bench_find_symbol(bench_has_mode("preprocess") ? "shaderc_compile_into_preprocessed_text"
                                                       : "shaderc_compile_into_spv");
    begin_pass();
}

static shaderc_include_result *find_include(void *, const char *name, int, const char *includer,
                                            size_t)
{
    const struct glspv_source *file = bench_load_include(includer, name);
    shaderc_include_result *result = malloc(sizeof *result);
    if (result)
        *result = (shaderc_include_result){file->name, strlen(file->name), file->text, file->length,
                                           nullptr};
    return result;
}

static void release_include(void *, shaderc_include_result *result)
{
    free(result);
}

static void prepare_entry(struct bench_entry *entry)
{
    shaderc_compile_options_t options = BENCH_CALL(shaderc_compile_options_initialize);
    for (const struct glspv_macro *macro = entry->macros;
         macro < entry->macros + entry->macro_count; macro++)
        BENCH_CALL(shaderc_compile_options_add_macro_definition, options, macro->name,
                   strlen(macro->name), macro->value, strlen(macro->value));
    BENCH_CALL(shaderc_compile_options_set_target_env, options, shaderc_target_env_vulkan,
               1u << 22 | entry->vulkan_minor << 12);
    BENCH_CALL(shaderc_compile_options_set_auto_bind_uniforms, options, entry->assigns_numbers);
    BENCH_CALL(shaderc_compile_options_set_auto_map_locations, options, entry->assigns_numbers);
    BENCH_CALL(shaderc_compile_options_set_include_callbacks, options, find_include,
               release_include, nullptr);
    if (bench_has_mode("optimize"))
        BENCH_CALL(shaderc_compile_options_set_optimization_level, options,
                   shaderc_optimization_level_performance);
    if (bench_has_mode("debug"))
        BENCH_CALL(shaderc_compile_options_set_generate_debug_info, options);
    entry->prepared = options;
}

static bool run_entry(const struct bench_entry *entry)
{
    static const shaderc_shader_kind kinds[] = {shaderc_glsl_infer_from_source,
                                                shaderc_vertex_shader,
                                                shaderc_tess_control_shader,
                                                shaderc_tess_evaluation_shader,
                                                shaderc_geometry_shader,
                                                shaderc_task_shader,
                                                shaderc_mesh_shader,
                                                shaderc_fragment_shader,
                                                shaderc_compute_shader,
                                                shaderc_raygen_shader,
                                                shaderc_intersection_shader,
                                                shaderc_anyhit_shader,
                                                shaderc_closesthit_shader,
                                                shaderc_miss_shader,
                                                shaderc_callable_shader}; // by enum glspv_stage
    const struct glspv_source *source = entry->sources;
    shaderc_compilation_result_t result =
        compile_function(compiler, source->text, source->length, kinds[source->stage], source->name,
                         "main", entry->prepared);
    bool succeeded = BENCH_CALL(shaderc_result_get_compilation_status, result) ==
                     shaderc_compilation_status_success;
    BENCH_CALL(shaderc_result_release, result);
    return succeeded;
}

const struct bench_backend bench_shaderc = {
    "shaderc",          " plain optimize debug preprocess failure ",
    initialize_backend, prepare_entry,
    begin_pass,         run_entry};
