// A client of libshaderc, built with its own header. To see that the real library meets the same
// expectations, but for HLSL: LD_PRELOAD=libshaderc.so.1 build/shaderc_client_test --real
#include "../api/suite.h"

#include <shaderc/shaderc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERSION "#version 450\n"
#define EMPTY_MAIN VERSION "void main() {}\n"

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options;
static shaderc_compilation_result_t result;

static void store_result(shaderc_compilation_result_t next)
{
    shaderc_result_release(result);
    result = next;
}

static void reset_options(void)
{
    shaderc_compile_options_release(options);
    options = shaderc_compile_options_initialize();
}

static shaderc_compilation_status get_status(void)
{
    return shaderc_result_get_compilation_status(result);
}

static shaderc_compilation_status compile_with_kind(shaderc_shader_kind kind, const char *name,
                                                    const char *text)
{
    store_result(shaderc_compile_into_spv_assembly(compiler, text, strlen(text), kind, name, "main",
                                                   options));
    return get_status();
}

static shaderc_compilation_status compile_fragment(const char *text)
{
    return compile_with_kind(shaderc_fragment_shader, "shader", text);
}

static bool output_contains(const char *phrase)
{
    ck_assert_msg(get_status() == shaderc_compilation_status_success, "%s",
                  shaderc_result_get_error_message(result));
    char *text = strndup(shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    bool found = strstr(text, phrase);
    free(text);
    return found;
}

static void expect_error(const char *phrase)
{
    const char *message = shaderc_result_get_error_message(result);
    ck_assert_int_eq(get_status(), shaderc_compilation_status_compilation_error);
    ck_assert_msg(strstr(message, phrase), "no '%s' in: %s", phrase, message);
    ck_assert_uint_gt(shaderc_result_get_num_errors(result), 0);
    ck_assert_uint_eq(shaderc_result_get_length(result), 0);
}

static const uint32_t *get_words(void)
{
    ck_assert_int_eq(get_status(), shaderc_compilation_status_success);
    return (const uint32_t *)shaderc_result_get_bytes(result);
}

START_TEST(compiles_a_span_of_text)
{
    store_result(shaderc_compile_into_spv(compiler, EMPTY_MAIN "junk", strlen(EMPTY_MAIN),
                                          shaderc_vertex_shader, "shader", "main", nullptr));
    ck_assert_uint_eq(get_words()[0], 0x07230203);
    ck_assert_uint_eq(shaderc_result_get_length(result) % 4, 0);
    ck_assert_str_eq(shaderc_result_get_error_message(result), "");

    store_result(shaderc_compile_into_spv(compiler, EMPTY_MAIN, 0, shaderc_vertex_shader, "shader",
                                          "main", nullptr));
    expect_error("error");
    compile_with_kind(shaderc_vertex_shader, nullptr, EMPTY_MAIN);
    expect_error("name");
    compile_fragment(VERSION "void main() { nothing; }\n");
    expect_error("shader:2:");
    ck_assert_uint_eq(shaderc_result_get_num_errors(result), 1);

    store_result(shaderc_compile_into_spv_assembly(compiler, EMPTY_MAIN, strlen(EMPTY_MAIN),
                                                   shaderc_vertex_shader, "shader", "other",
                                                   nullptr));
    ck_assert(output_contains("OpEntryPoint Vertex %main \"main\""));
}
END_TEST

START_TEST(maps_each_kind_to_its_stage)
{
#define KIND(name) shaderc_glsl_##name##_shader, shaderc_glsl_default_##name##_shader
#define RAYS "#extension GL_EXT_ray_tracing : require\n"
#define MESH "#extension GL_EXT_mesh_shader : require\n"
    static const struct {
        shaderc_shader_kind forced, fallback;
        const char *model, *declarations;
    } kinds[] = {
        {KIND(vertex), "Vertex", ""},
        {KIND(fragment), "Fragment", ""},
        {KIND(compute), "GLCompute", ""},
        {KIND(geometry), "Geometry", "layout(points) in; layout(points, max_vertices = 1) out;"},
        {KIND(tess_control), "TessellationControl", "layout(vertices = 3) out;"},
        {KIND(tess_evaluation), "TessellationEvaluation", "layout(quads) in;"},
        {KIND(raygen), "RayGeneration", RAYS},
        {KIND(anyhit), "AnyHit", RAYS},
        {KIND(closesthit), "ClosestHit", RAYS},
        {KIND(miss), "Miss", RAYS},
        {KIND(intersection), "Intersection", RAYS},
        {KIND(callable), "Callable", RAYS},
        {KIND(task), "Task", MESH},
        {KIND(mesh), "Mesh", MESH "layout(points, max_vertices = 1, max_primitives = 1) out;"},
    };
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    for (size_t i = 0; i < 2 * COUNT(kinds); i++) {
        char text[256], entry[64];
        snprintf(text, sizeof text, "#version 460\n%s void main() {}", kinds[i / 2].declarations);
        snprintf(entry, sizeof entry, "OpEntryPoint %s", kinds[i / 2].model);
        compile_with_kind(i % 2 ? kinds[i / 2].fallback : kinds[i / 2].forced, "shader", text);
        ck_assert_msg(output_contains(entry), "%s", entry);
    }
}
END_TEST

START_TEST(stage_comes_from_the_pragma_and_never_the_name)
{
    const char *vertex = VERSION "#pragma shader_stage(vertex)\nvoid main() {}\n";
    compile_with_kind(shaderc_glsl_infer_from_source, "a.frag", vertex);
    ck_assert(output_contains("OpEntryPoint Vertex"));
    compile_with_kind(shaderc_glsl_default_compute_shader, "a.frag", vertex);
    ck_assert(output_contains("OpEntryPoint Vertex"));
    compile_with_kind(shaderc_compute_shader, "a.frag", vertex);
    ck_assert(output_contains("OpEntryPoint GLCompute"));
    compile_with_kind(shaderc_glsl_default_compute_shader, "a.frag", EMPTY_MAIN);
    ck_assert(output_contains("OpEntryPoint GLCompute"));
    ck_assert_int_eq(compile_with_kind(shaderc_glsl_infer_from_source, "a.frag", EMPTY_MAIN),
                     shaderc_compilation_status_invalid_stage);
}
END_TEST

START_TEST(a_clone_has_its_own_macros)
{
    shaderc_compile_options_add_macro_definition(options, "NAME?", 4, "first", 5);
    shaderc_compile_options_add_macro_definition(options, "NAME", 4, "second?", 6);
    shaderc_compile_options_add_macro_definition(options, "NOTHING", 7, nullptr, 0);
    shaderc_compile_options_t clone = shaderc_compile_options_clone(options);
    shaderc_compile_options_add_macro_definition(options, "NAME", 4, "third", 5);
    shaderc_compile_options_release(options);
    options = clone;

    const char *text = VERSION "layout(location = 0) out NOTHING vec4 NAME; void main() {}\n";
    compile_fragment(text);
    ck_assert(output_contains("OpName %second \"second\""));
    store_result(shaderc_compile_into_preprocessed_text(
        compiler, text, strlen(text), shaderc_glsl_infer_from_source, "shader", "main", options));
    ck_assert(output_contains("vec4 second;"));
}
END_TEST

START_TEST(warnings_are_counted_promoted_or_hidden)
{
    const char *text = VERSION "#extension GL_NO_such_thing : warn\nvoid main() {}\n";
    ck_assert_int_eq(compile_fragment(text), shaderc_compilation_status_success);
    ck_assert_uint_eq(shaderc_result_get_num_warnings(result), 1);
    shaderc_compile_options_set_warnings_as_errors(options);
    compile_fragment(text);
    expect_error("GL_NO_such_thing");
    shaderc_compile_options_set_suppress_warnings(options);
    shaderc_compile_options_set_warnings_as_errors(options);
    ck_assert_int_eq(compile_fragment(text), shaderc_compilation_status_success);
    ck_assert_str_eq(shaderc_result_get_error_message(result), "");
}
END_TEST

START_TEST(applies_targets_and_versions)
{
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_1);
    compile_fragment(EMPTY_MAIN);
    ck_assert(output_contains("; Version: 1.3"));
    shaderc_compile_options_set_target_spirv(options, shaderc_spirv_version_1_1);
    compile_fragment(EMPTY_MAIN);
    ck_assert(output_contains("; Version: 1.1"));

    reset_options();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_opengl, 0);
    shaderc_compile_options_set_forced_version_profile(options, 430, shaderc_profile_core);
    compile_fragment("#if __VERSION__ == 430\nvoid main() {}\n#endif\n");
    ck_assert(output_contains("OriginLowerLeft"));
    shaderc_compile_options_set_target_env(options, shaderc_target_env_opengl_compat, 0);
    compile_fragment(EMPTY_MAIN);
    expect_error("target environment 2");
}
END_TEST

START_TEST(maps_limit_enumerators)
{
    shaderc_compile_options_set_limit(options, shaderc_limit_max_draw_buffers, 3);
    shaderc_compile_options_set_limit(options, shaderc_limit_max_draw_buffers, 77);
    shaderc_compile_options_set_limit(options, shaderc_limit_min_program_texel_offset, -78);
    shaderc_compile_options_set_limit(options, shaderc_limit_max_samples, 79);
    compile_fragment(VERSION
                     "layout(location = 0) out ivec3 v;\n"
                     "void main() {\n"
                     "    v = ivec3(gl_MaxDrawBuffers, gl_MinProgramTexelOffset, gl_MaxSamples);\n"
                     "}\n");
    ck_assert(output_contains("%int_77 %int_n78 %int_79"));
}
END_TEST

START_TEST(bindings_start_at_their_bases)
{
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_auto_map_locations(options, true);
    shaderc_compile_options_set_binding_base_for_stage(options, shaderc_fragment_shader,
                                                       shaderc_uniform_kind_image, 99);
    for (int kind = 0; kind <= shaderc_uniform_kind_unordered_access_view; kind++)
        shaderc_compile_options_set_binding_base(options, kind, 10 * (kind + 1));
    shaderc_compile_options_set_binding_base_for_stage(options, shaderc_fragment_shader,
                                                       shaderc_uniform_kind_sampler, 25);
    shaderc_compile_options_set_binding_base_for_stage(options, shaderc_vertex_shader,
                                                       shaderc_uniform_kind_texture, 99);
    compile_fragment(VERSION
                     "layout(r32f) uniform image2D i; uniform sampler s; uniform texture2D t;\n"
                     "uniform U { vec2 v; } u; buffer B { ivec2 v; } b; out vec4 c;\n"
                     "void main() { c = imageLoad(i, b.v) + texture(sampler2D(t, s), u.v); }\n");
    static const char *const expected[] = {"%i Binding 10", "%s Binding 25", "%t Binding 30",
                                           "%u Binding 40", "%b Binding 50", "%c Location 0"};
    for (size_t i = 0; i < COUNT(expected); i++)
        ck_assert_msg(output_contains(expected[i]), "%s", expected[i]);
}
END_TEST

START_TEST(switches_change_the_module)
{
    static const struct {
        void (*set)(shaderc_compile_options_t, bool);
        const char *phrase;
    } switches[] = {
        {shaderc_compile_options_set_nan_clamp, "NMin"},
        {shaderc_compile_options_set_hlsl_offsets, "1 Offset 4"},
    };
    const char *text = VERSION "layout(binding = 0) uniform U { float f; vec3 v; };\n"
                               "layout(location = 0) out vec3 c;\n"
                               "void main() { c = min(v, v * f); }\n";
    for (size_t i = 0; i < 2 * COUNT(switches); i++) {
        switches[i / 2].set(options, i % 2);
        compile_fragment(text);
        ck_assert_msg(output_contains(switches[i / 2].phrase) == i % 2, "%s",
                      switches[i / 2].phrase);
    }
    ck_assert(!output_contains("OpLine"));
    shaderc_compile_options_set_generate_debug_info(options);
    compile_fragment(text);
    ck_assert(output_contains("OpLine"));

    reset_options();
    shaderc_compile_options_set_auto_combined_image_sampler(options, true);
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    compile_fragment(
        VERSION "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;\n"
                "layout(location = 0) out vec4 c; vec2 at() { return gl_FragCoord.xy; }\n"
                "void main() { c = texture(sampler2D(t, s), at()); }\n");
    ck_assert(output_contains("OpImageSample") && !output_contains("OpTypeSampler") &&
              !output_contains("OpFunctionCall"));
}
END_TEST

// The installed header may predate these functions, which libshaderc 2026.5 added.
// NOLINTBEGIN(readability-redundant-declaration)
void shaderc_compile_options_set_generate_nonsemantic_debug_info(shaderc_compile_options_t options);
void shaderc_compile_options_set_generate_nonsemantic_debug_source(
    shaderc_compile_options_t options);
// NOLINTEND(readability-redundant-declaration)

START_TEST(generates_nonsemantic_debug_info)
{
    reset_options();
    shaderc_compile_options_set_generate_nonsemantic_debug_info(options);
    shaderc_compile_options_set_generate_debug_info(options);
    compile_fragment(EMPTY_MAIN);
    ck_assert(output_contains("NonSemantic.Shader.DebugInfo.100"));

    reset_options();
    shaderc_compile_options_set_generate_nonsemantic_debug_source(options);
    compile_fragment(EMPTY_MAIN);
    ck_assert(output_contains("DebugSource") && output_contains("void main"));
}
END_TEST

START_TEST(a_clone_has_its_own_limits_and_bases)
{
    shaderc_compile_options_set_limit(options, shaderc_limit_max_samples, 77);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_storage_buffer, 40);
    shaderc_compile_options_t clone = shaderc_compile_options_clone(options);
    shaderc_compile_options_set_limit(options, shaderc_limit_max_samples, 78);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_storage_buffer, 50);
    shaderc_compile_options_release(options);
    options = clone;

    compile_fragment(VERSION "layout(binding = 1) buffer B { int v; };\n"
                             "void main() { v = gl_MaxSamples; }\n");
    ck_assert(output_contains("Binding 41\n") && output_contains("%int_77"));
}
END_TEST

START_TEST(hlsl_io_mapping_shifts_writable_buffers)
{
    reset_options();
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_unordered_access_view,
                                             40);
    static const char text[] =
        VERSION "layout(binding = 1) buffer B { int v; };\nvoid main() { v = 1; }\n";
    compile_fragment(text);
    ck_assert(output_contains("Binding 1\n"));
    shaderc_compile_options_set_hlsl_io_mapping(options, true);
    compile_fragment(text);
    ck_assert(output_contains("Binding 41\n"));
}
END_TEST

struct includer {
    char requests[256];
    int open_count;
};

// "local" is found beside its includer, and "system" only by the standard search.
static shaderc_include_result *resolve_include(void *user, const char *name, int type,
                                               const char *from, size_t depth)
{
    struct includer *includer = user;
    size_t used = strlen(includer->requests);
    snprintf(includer->requests + used, sizeof includer->requests - used, "%s %d %s %zu;", name,
             type, from, depth);
    includer->open_count++;
    shaderc_include_result *file = malloc(sizeof *file);
    if (strcmp(name, "local") == 0)
        *file = (shaderc_include_result){"dir/local?", 9, "#include \"system\"\n?", 18, nullptr};
    else if (strcmp(name, "system") == 0 && type == shaderc_include_type_standard)
        *file = (shaderc_include_result){"sys", 3, "void main() {}\n?", 15, nullptr};
    else
        *file = (shaderc_include_result){"", 0, "no such luck?", 12, nullptr};
    return file;
}

static void release_include(void *user, shaderc_include_result *file)
{
    ((struct includer *)user)->open_count--;
    free(file);
}

START_TEST(includes_go_through_the_callbacks)
{
    compile_fragment(VERSION "#include \"local\"\n");
    expect_error("include");

    struct includer includer = {};
    shaderc_compile_options_set_include_callbacks(options, resolve_include, release_include,
                                                  &includer);
    compile_fragment(VERSION "#include \"local\"\n");
    ck_assert(output_contains("OpEntryPoint"));
    ck_assert_str_eq(includer.requests,
                     "local 0 shader 1;system 0 dir/local 2;system 1 dir/local 2;");
    ck_assert_int_eq(includer.open_count, 0);

    compile_fragment(VERSION "#include <absent>\n");
    expect_error("no such luck");
    ck_assert_ptr_null(strstr(shaderc_result_get_error_message(result), "luck?"));
    ck_assert_int_eq(includer.open_count, 0);
}
END_TEST

START_TEST(assembles_text)
{
    store_result(shaderc_assemble_into_spv(compiler, "OpCapability Shader?", 19, nullptr));
    ck_assert_uint_eq(get_words()[5], 2 << 16 | 17);
    ck_assert_uint_eq(shaderc_result_get_length(result), 28);
    store_result(shaderc_assemble_into_spv(compiler, "Nonsense", 8, options));
    ck_assert_int_eq(get_status(), shaderc_compilation_status_invalid_assembly);
    ck_assert_uint_eq(shaderc_result_get_num_errors(result), 1);
    store_result(shaderc_assemble_into_spv(compiler, nullptr, 0, options));
    ck_assert_int_eq(get_status(), shaderc_compilation_status_invalid_assembly);
}
END_TEST

START_TEST(parses_versions)
{
    int version;
    shaderc_profile profile;
    ck_assert(shaderc_parse_version_profile("310es", &version, &profile));
    ck_assert(version == 310 && profile == shaderc_profile_es);
    ck_assert(shaderc_parse_version_profile("450 core", &version, &profile));
    ck_assert(version == 450 && profile == shaderc_profile_core);
    ck_assert(shaderc_parse_version_profile("140", &version, &profile));
    ck_assert(version == 140 && profile == shaderc_profile_none);
    static const char *const invalid_versions[] = {"", "45", "451", "4500", "450cor", "es"};
    for (size_t i = 0; i < COUNT(invalid_versions); i++)
        ck_assert(!shaderc_parse_version_profile(invalid_versions[i], &version, &profile));

    unsigned spirv, revision;
    shaderc_get_spv_version(&spirv, &revision);
    ck_assert_uint_eq(spirv, 0x10600);
}
END_TEST

// NOLINTBEGIN(readability-redundant-declaration): older headers lack these.
void shaderc_compile_options_set_vulkan_rules_relaxed(shaderc_compile_options_t, bool);
void shaderc_compile_options_set_preserve_bindings(shaderc_compile_options_t, bool);
void shaderc_compile_options_set_max_id_bound(shaderc_compile_options_t, uint32_t);
// NOLINTEND(readability-redundant-declaration)

START_TEST(supports_newest_functions)
{
    const char *text = VERSION "uniform vec4 loose; layout(location = 0) out vec4 c;\n"
                               "layout(binding = 7) uniform sampler2D unused;\n"
                               "void main() { c = loose; }\n";
    compile_fragment(text);
    expect_error("shader:2:");
    shaderc_compile_options_set_vulkan_rules_relaxed(options, true);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, 1 << 22 | 4 << 12);
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_size);
    shaderc_compile_options_set_preserve_bindings(options, true);
    shaderc_compile_options_set_max_id_bound(options, 1 << 24);
    compile_fragment(text);
    ck_assert(output_contains("; Version: 1.6") && output_contains("Binding 7"));
}
END_TEST

START_TEST(rejects_hlsl)
{
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    compile_fragment("void main() {}");
    expect_error("HLSL is not supported");
}
END_TEST

int main(int argc, char **argv)
{
    // Check runs each test in a separate process, so each starts with these objects.
    compiler = shaderc_compiler_initialize();
    reset_options();
    const TTest *tests[] = {
        compiles_a_span_of_text,
        generates_nonsemantic_debug_info,
        hlsl_io_mapping_shifts_writable_buffers,
        maps_each_kind_to_its_stage,
        stage_comes_from_the_pragma_and_never_the_name,
        a_clone_has_its_own_macros,
        a_clone_has_its_own_limits_and_bases,

        warnings_are_counted_promoted_or_hidden,
        applies_targets_and_versions,
        maps_limit_enumerators,
        bindings_start_at_their_bases,
        switches_change_the_module,
        includes_go_through_the_callbacks,
        assembles_text,
        parses_versions,
        supports_newest_functions,
        rejects_hlsl,
    };
    bool real = argc > 1 && strcmp(argv[1], "--real") == 0;
    int failed = run_tests("shaderc", tests, COUNT(tests) - real);
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    return failed;
}
