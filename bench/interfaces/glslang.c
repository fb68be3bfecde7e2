// Any library with glslang's C interface, called as glslang's README shows. Entries with macros or
// includes are not supported.
#include "glslang_c/abi.h"
#include "interfaces.h"

static bool checks_only, emits_debug_info;

static void initialize_backend(void)
{
    checks_only = bench_has_mode("syntax");
    emits_debug_info = bench_has_mode("full-debug");
    BENCH_CALL(glslang_initialize_process);
}

static bool generate_module(struct glslang_shader *shader, const struct glslang_input *input,
                            bool maps_io)
{
    struct glslang_spirv_options options = {
        .debug = emits_debug_info, .never_optimize = true, .full_debug = emits_debug_info};
    struct glslang_program *program = BENCH_CALL(glslang_program_create);
    BENCH_CALL(glslang_program_add_shader, program, shader);
    bool succeeded = BENCH_CALL(glslang_program_link, program, input->messages) &&
                     (!maps_io || BENCH_CALL(glslang_program_map_io, program));
    if (succeeded)
        BENCH_CALL(glslang_program_SPIRV_generate_with_options, program, input->stage, &options);
    succeeded = succeeded && BENCH_CALL(glslang_program_SPIRV_get_size, program);
    BENCH_CALL(glslang_program_delete, program);
    return succeeded;
}

static bool run_entry(const struct bench_entry *entry)
{
    static const int stages[] = {0, 0, 1, 2, 3, 12, 13, 4, 5, 6, 7, 8, 9, 10, 11}; // by glspv_stage
    static const int spirv_minors[] = {0, 3, 5, 6, 6}; // by Vulkan minor
    const struct glslang_input input = {
        .language = GLSLANG_LANGUAGE_GLSL,
        .stage = stages[entry->sources->stage],
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = (int)(1u << 22 | entry->vulkan_minor << 12),
        .target = 1, // SPIR-V
        .target_version = (int)GLSPV_SPIRV(spirv_minors[entry->vulkan_minor]),
        .code = entry->sources->text,
        .default_version = 100,
        .default_profile = 1, // none
        .messages = GLSLANG_SPIRV_RULES | GLSLANG_VULKAN_RULES,
        .resources = BENCH_CALL(glslang_default_resource),
    };
    struct glslang_shader *shader = BENCH_CALL(glslang_shader_create, &input);
    if (entry->assigns_numbers)
        BENCH_CALL(glslang_shader_set_options, shader,
                   GLSLANG_MAP_BINDINGS | GLSLANG_MAP_LOCATIONS);
    bool succeeded = !entry->macro_count && BENCH_CALL(glslang_shader_preprocess, shader, &input) &&
                     BENCH_CALL(glslang_shader_parse, shader, &input) &&
                     (checks_only || generate_module(shader, &input, entry->assigns_numbers));
    BENCH_CALL(glslang_shader_delete, shader);
    return succeeded;
}

const struct bench_backend bench_glslang = {.name = "glslang",
                                            .modes = " plain syntax full-debug ",
                                            .initialize = initialize_backend,
                                            .run = run_entry};
