// Every public function accepts NULL for each pointer. Check reports a crash as a failure.
#include "support.h"

#include "glslang_c/abi.h"
#include "shaderc/abi.h"

#include <string.h>

static void expect_status(struct glspv_result *result, enum glspv_status expected)
{
    ck_assert_int_eq(result->status, expected);
    ck_assert_str_ne(result->log, "");
    glspv_result_free(result);
}

START_TEST(library_accepts_null)
{
    expect_status(glspv_compile(nullptr, nullptr), GLSPV_ERROR_OPTIONS);
    expect_status(glspv_compile(&(struct glspv_source){}, nullptr), GLSPV_ERROR_OPTIONS);
    expect_status(glspv_link(nullptr, 2, nullptr), GLSPV_ERROR_OPTIONS);
    expect_status(glspv_assemble(nullptr, nullptr), GLSPV_ERROR_OPTIONS);
    expect_status(glspv_join(nullptr, 2, nullptr), GLSPV_ERROR_OPTIONS);
    expect_status(glspv_join((const struct glspv_result *[]){nullptr}, 1, nullptr),
                  GLSPV_ERROR_OPTIONS);
    expect_status(glspv_load_program(nullptr, 100, nullptr), GLSPV_ERROR_BINARY);
    ck_assert_uint_eq(glspv_save_program(nullptr, nullptr, nullptr, 100), 0);
    ck_assert_ptr_null(glspv_result_trim(nullptr));
    ck_assert_ptr_null(glspv_reflection_json(nullptr));
    ck_assert_ptr_null(glspv_format_reflection_header(nullptr, nullptr));
    ck_assert_int_eq(glspv_stage_from_word(nullptr), GLSPV_STAGE_AUTO);
    ck_assert_int_eq(glspv_stage_from_path(nullptr), GLSPV_STAGE_AUTO);
    ck_assert(!glspv_rebind(nullptr, 100, nullptr, 1));
    struct glspv_findings *findings = glspv_decode(nullptr, 1, nullptr, 100);
    ck_assert_ptr_nonnull(findings->error);
    glspv_findings_free(findings);
    glspv_findings_free(nullptr);
    glspv_result_free(nullptr);
    glspv_free(nullptr);

    struct glspv_options options = {.size = sizeof options, .reflect = true};
    struct glspv_result *result = compile_text("a.frag", fragment_text, &options);
    const struct glspv_reflection *reflection = result->reflection;
    ck_assert_uint_gt(reflection->output_count, 0);
    ck_assert_ptr_null(
        glspv_find_resource(reflection->outputs, reflection->output_count, nullptr, nullptr));
    ck_assert_ptr_null(glspv_find_resource(nullptr, 1, "a", nullptr));
    ck_assert(!glspv_rebind(result->modules[0]->words, result->modules[0]->word_count, nullptr, 1));
    glspv_result_free(result);
}
END_TEST

START_TEST(shaderc_accepts_null)
{
    shaderc_compiler_release(nullptr);
    shaderc_get_spv_version(nullptr, nullptr);
    shaderc_compile_options_release(nullptr);
    shaderc_compile_options_add_macro_definition(nullptr, nullptr, 1, nullptr, 1);
    shaderc_compile_options_set_auto_bind_uniforms(nullptr, true);
    shaderc_compile_options_set_auto_combined_image_sampler(nullptr, true);
    shaderc_compile_options_set_auto_map_locations(nullptr, true);
    shaderc_compile_options_set_binding_base(nullptr, 1, 1);
    shaderc_compile_options_set_binding_base_for_stage(nullptr, 1, 1, 1);
    shaderc_compile_options_set_forced_version_profile(nullptr, 1, 1);
    shaderc_compile_options_set_generate_debug_info(nullptr);
    shaderc_compile_options_set_generate_nonsemantic_debug_info(nullptr);
    shaderc_compile_options_set_generate_nonsemantic_debug_source(nullptr);
    shaderc_compile_options_set_hlsl_16bit_types(nullptr, true);
    shaderc_compile_options_set_hlsl_functionality1(nullptr, true);
    shaderc_compile_options_set_hlsl_io_mapping(nullptr, true);
    shaderc_compile_options_set_hlsl_offsets(nullptr, true);
    shaderc_compile_options_set_hlsl_register_set_and_binding(nullptr, nullptr, nullptr, nullptr);
    shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(nullptr, 1, nullptr,
                                                                        nullptr, nullptr);
    shaderc_compile_options_set_include_callbacks(nullptr, nullptr, nullptr, nullptr);
    shaderc_compile_options_set_invert_y(nullptr, true);
    shaderc_compile_options_set_limit(nullptr, 1, 1);
    shaderc_compile_options_set_max_id_bound(nullptr, 1);
    shaderc_compile_options_set_nan_clamp(nullptr, true);
    shaderc_compile_options_set_optimization_level(nullptr, 1);
    shaderc_compile_options_set_preserve_bindings(nullptr, true);
    shaderc_compile_options_set_source_language(nullptr, 1);
    shaderc_compile_options_set_suppress_warnings(nullptr);
    shaderc_compile_options_set_target_env(nullptr, 1, 1);
    shaderc_compile_options_set_target_spirv(nullptr, 1);
    shaderc_compile_options_set_vulkan_rules_relaxed(nullptr, true);
    shaderc_compile_options_set_warnings_as_errors(nullptr);
    shaderc_result_release(nullptr);
    ck_assert(!shaderc_parse_version_profile(nullptr, nullptr, nullptr));
    ck_assert(!shaderc_parse_version_profile("450", nullptr, nullptr));
    ck_assert_int_eq(shaderc_result_get_compilation_status(nullptr), SHADERC_NULL_RESULT);
    ck_assert_ptr_null(shaderc_result_get_bytes(nullptr));
    ck_assert_ptr_null(shaderc_result_get_error_message(nullptr));
    ck_assert_uint_eq(shaderc_result_get_length(nullptr), 0);
    ck_assert_uint_eq(shaderc_result_get_num_errors(nullptr), 0);
    ck_assert_uint_eq(shaderc_result_get_num_warnings(nullptr), 0);

    struct shaderc_options *options = shaderc_compile_options_clone(nullptr);
    shaderc_compile_options_add_macro_definition(options, nullptr, 1, nullptr, 1);
    struct shaderc_result *result =
        shaderc_compile_into_spv(nullptr, nullptr, 1, 0, "a", nullptr, options);
    ck_assert_int_eq(shaderc_result_get_compilation_status(result), SHADERC_COMPILATION_ERROR);
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
}
END_TEST

START_TEST(glslang_accepts_null_objects)
{
    glslang_get_version(nullptr);
    glslang_shader_delete(nullptr);
    glslang_shader_set_preprocessed_code(nullptr, nullptr);
    glslang_shader_set_preamble(nullptr, nullptr);
    glslang_shader_set_entry_point(nullptr, nullptr);
    glslang_shader_set_source_entry_point(nullptr, nullptr);
    glslang_shader_set_invert_y(nullptr, true);
    glslang_shader_set_options(nullptr, 1);
    glslang_shader_set_glsl_version(nullptr, 1);
    glslang_shader_set_default_uniform_block_set_and_binding(nullptr, 1, 1);
    glslang_shader_set_default_uniform_block_name(nullptr, nullptr);
    glslang_shader_shift_binding(nullptr, 1, 1);
    glslang_shader_shift_binding_for_set(nullptr, 1, 1, 1);
    glslang_shader_set_resource_set_binding(nullptr, nullptr, 1);
    glslang_program_delete(nullptr);
    glslang_program_add_shader(nullptr, nullptr);
    glslang_program_add_source_text(nullptr, 1, nullptr, 1);
    glslang_program_set_source_file(nullptr, 1, nullptr);
    glslang_program_SPIRV_generate(nullptr, 1);
    glslang_program_SPIRV_generate_with_options(nullptr, 1, nullptr);
    glslang_program_SPIRV_get(nullptr, nullptr);
    glslang_glsl_mapper_delete(nullptr);
    glslang_glsl_resolver_delete(nullptr);
    glslang_decode_resource_limits(nullptr, nullptr);
    ck_assert_ptr_null(glslang_shader_create(nullptr));
    ck_assert(!glslang_shader_preprocess(nullptr, nullptr));
    ck_assert(!glslang_shader_parse(nullptr, nullptr));
    ck_assert_str_eq(glslang_shader_get_preprocessed_code(nullptr), "");
    ck_assert_str_eq(glslang_shader_get_info_log(nullptr), "ERROR: the shader is NULL\n");
    ck_assert_str_eq(glslang_shader_get_info_debug_log(nullptr), "");
    ck_assert(!glslang_program_link(nullptr, 0));
    ck_assert(!glslang_program_map_io(nullptr));
    ck_assert(!glslang_program_map_io_with_resolver_and_mapper(nullptr, nullptr, nullptr));
    ck_assert_str_eq(glslang_program_get_info_log(nullptr), "ERROR: the program is NULL\n");
    ck_assert_str_eq(glslang_program_get_info_debug_log(nullptr), "");
    ck_assert_uint_eq(glslang_program_SPIRV_get_size(nullptr), 0);
    ck_assert_ptr_null(glslang_program_SPIRV_get_ptr(nullptr));
    ck_assert_ptr_nonnull(glslang_program_SPIRV_get_messages(nullptr));
}
END_TEST

START_TEST(glslang_accepts_null_arguments)
{
    struct glslang_input input = {.client = GLSLANG_CLIENT_VULKAN, .code = vertex_text};
    struct glslang_shader *shader = glslang_shader_create(&input);
    glslang_shader_set_preamble(shader, nullptr);
    glslang_shader_set_entry_point(shader, nullptr);
    glslang_shader_set_preprocessed_code(shader, nullptr);
    glslang_shader_set_resource_set_binding(shader, nullptr, 1);
    ck_assert(!glslang_shader_parse(shader, nullptr));
    ck_assert(glslang_shader_parse(shader, &input));

    struct glslang_program *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    glslang_program_add_source_text(program, 0, nullptr, 1);
    glslang_program_set_source_file(program, 0, nullptr);
    ck_assert(glslang_program_link(program, 0));
    glslang_program_SPIRV_generate_with_options(program, 0, nullptr);
    ck_assert_uint_gt(glslang_program_SPIRV_get_size(program), 0);
    glslang_program_SPIRV_get(program, nullptr);

    glslang_program_add_shader(program, nullptr);
    ck_assert(!glslang_program_link(program, 0));
    ck_assert_ptr_nonnull(strstr(glslang_program_get_info_log(program), "is NULL"));
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}
END_TEST

int main(void)
{
    const TTest *tests[] = {library_accepts_null, shaderc_accepts_null,
                            glslang_accepts_null_objects, glslang_accepts_null_arguments};
    return run_tests("null", tests, COUNT(tests));
}
