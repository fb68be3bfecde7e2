// A client of glslang's C interface, built with glslang 16's headers. With --real it runs only the
// tests that glslang itself also passes. Any other argument is an output directory for the modules.
#include "client.h"

#include <stdio.h>
#include <string.h>

#define VERSION "#version 450\n"
#define INCLUDES VERSION "#extension GL_GOOGLE_include_directive : require\n"
#define BUFFER "layout(binding = 0) buffer Io { int v[]; };\n"
#define COLOR_OUTPUT "layout(location = 0) out vec4 colour;\n"
#define OPTIONS(...) ((glslang_spv_options_t){__VA_ARGS__})
#define UNOPTIMIZED OPTIONS(.disable_optimizer = true)
#define BINDING(name) get_decoration(name, SpvDecorationBinding)
#define SET(name) get_decoration(name, SpvDecorationDescriptorSet)
#define LOCATION(name) get_decoration(name, SpvDecorationLocation)

static const glslang_stage_t vertex = GLSLANG_STAGE_VERTEX, fragment = GLSLANG_STAGE_FRAGMENT,
                             compute = GLSLANG_STAGE_COMPUTE;

static void add_parsed_shader(glslang_stage_t stage, const char *code, int options)
{
    add_shader(stage, code);
    glslang_shader_set_options(shader, options);
    expect_parse_success();
}

// VkFFT forces its version, treats any message as a failure, and deletes the shader first.
START_TEST(supports_vkfft_call_sequence)
{
    start_program();
    input.stage = compute;
    input.code = VERSION BUFFER "layout(local_size_x = 64) in;\nvoid main() { v[0] = 77; }\n";
    input.default_version = 450;
    input.force_default_version_and_profile = 1;
    glslang_shader_t *vkfft_shader = glslang_shader_create(&input);
    ck_assert(glslang_shader_preprocess(vkfft_shader, &input) &&
              glslang_shader_parse(vkfft_shader, &input));
    ck_assert_str_eq(glslang_shader_get_info_log(vkfft_shader), "");
    ck_assert_str_eq(glslang_shader_get_info_debug_log(vkfft_shader), "");
    glslang_program_add_shader(program, vkfft_shader);
    expect_link_success(GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT);
    ck_assert_str_eq(glslang_program_get_info_debug_log(program), "");
    glslang_program_SPIRV_generate(program, compute);
    ck_assert_ptr_null(glslang_program_SPIRV_get_messages(program));
    glslang_shader_delete(vkfft_shader);
    ck_assert(has_constant(77));

    uint32_t copy[1024];
    size_t count = glslang_program_SPIRV_get_size(program);
    ck_assert_uint_le(count, COUNT(copy));
    glslang_program_SPIRV_get(program, copy);
    ck_assert_mem_eq(copy, glslang_program_SPIRV_get_ptr(program), count * sizeof *copy);
    ck_assert_uint_eq(copy[1], GLSLANG_TARGET_SPV_1_0);

    glslang_version_t version;
    glslang_get_version(&version);
    ck_assert(version.major == 16 && version.minor >= 6 && version.flavor);
}
END_TEST

START_TEST(compiles_every_stage)
{
    static const struct {
        const char *extension;
        SpvExecutionModel model;
        const char *layout;
    } stages[GLSLANG_STAGE_COUNT] = {
        {"ray_query", SpvExecutionModelVertex, ""},
        {"ray_query", SpvExecutionModelTessellationControl, "layout(vertices = 3) out;"},
        {"ray_query", SpvExecutionModelTessellationEvaluation, "layout(triangles) in;"},
        {"ray_query", SpvExecutionModelGeometry,
         "layout(points) in; layout(points, max_vertices = 1) out;"},
        {"ray_query", SpvExecutionModelFragment, ""},
        {"ray_query", SpvExecutionModelGLCompute, ""},
        {"ray_tracing", SpvExecutionModelRayGenerationKHR, ""},
        {"ray_tracing", SpvExecutionModelIntersectionKHR, ""},
        {"ray_tracing", SpvExecutionModelAnyHitKHR, ""},
        {"ray_tracing", SpvExecutionModelClosestHitKHR, ""},
        {"ray_tracing", SpvExecutionModelMissKHR, ""},
        {"ray_tracing", SpvExecutionModelCallableKHR, ""},
        {"mesh_shader", SpvExecutionModelTaskEXT, ""},
        {"mesh_shader", SpvExecutionModelMeshEXT,
         "layout(points, max_vertices = 1, max_primitives = 1) out;"},
    };
    for (glslang_stage_t stage = 0; stage < GLSLANG_STAGE_COUNT; stage++) {
        char code[256];
        snprintf(code, sizeof code,
                 "#version 460\n#extension GL_EXT_%s : enable\n%s void main() {%s}",
                 stages[stage].extension, stages[stage].layout,
                 stage == GLSLANG_STAGE_TASK ? "EmitMeshTasksEXT(1, 1, 1);" : "");
        start_program();
        input.client_version = GLSLANG_TARGET_VULKAN_1_2;
        input.target_language_version = GLSLANG_TARGET_SPV_1_4;
        add_shader(stage, code);
        expect_compile_success();
        const uint32_t *words = glslang_program_SPIRV_get_ptr(program);
        ck_assert_uint_eq(words[1], GLSLANG_TARGET_SPV_1_4);
        for (words += 5; (*words & 0xffff) != SpvOpEntryPoint;)
            words += *words >> 16;
        ck_assert_uint_eq(words[1], stages[stage].model);
    }
}
END_TEST

START_TEST(reports_errors_at_each_step)
{
    start_program();
    add_shader(compute, VERSION "#error stop here\n");
    ck_assert(!glslang_shader_preprocess(shader, &input));
    assert_contains(glslang_shader_get_info_log(shader), "ERROR: 0:2: ");
    assert_contains(glslang_shader_get_info_log(shader), "stop here");

    start_program();
    input.messages = GLSLANG_MSG_DISPLAY_ERROR_COLUMN;
    add_shader(compute, VERSION "void main() {\nmissing = 1; }\n");
    ck_assert(glslang_shader_preprocess(shader, &input) && !glslang_shader_parse(shader, &input));
    assert_contains(glslang_shader_get_info_log(shader), "ERROR: 0:3:1: ");

    start_program();
    add_parsed_shader(compute, VERSION "void helper() {}\n", 0);
    ck_assert(!glslang_program_link(program, 0));
    assert_contains(glslang_program_get_info_log(program), "ERROR: ");
}
END_TEST

START_TEST(applies_message_bits)
{
    for (int quiet = 0; quiet < 2; quiet++) {
        start_program();
        input.messages = quiet ? GLSLANG_MSG_SUPPRESS_WARNINGS_BIT : 0;
        add_parsed_shader(compute, VERSION "#extension GL_NO_such_thing : warn\nvoid main() {}\n",
                          0);
        ck_assert_int_eq(!strstr(glslang_shader_get_info_log(shader), "WARNING: 0:2: "), quiet);
    }
    for (int on = 0; on < 2; on++) {
        start_program();
        input.messages = on ? GLSLANG_MSG_RELAXED_ERRORS_BIT : 0;
        add_shader(fragment,
                   "#version 310 es\n" COLOR_OUTPUT "void main() { colour = vec4(1); }\n");
        ck_assert_int_eq(try_parse(), on);

        start_program();
        input.messages = on ? GLSLANG_MSG_HLSL_OFFSETS_BIT : 0;
        input.client_version = GLSLANG_TARGET_VULKAN_1_1;
        add_parsed_shader(compute,
                          VERSION
                          "layout(binding = 0) buffer B { float a; vec3 b; };\nvoid spare() "
                          "{}\nvoid main() { a = b.x; }\n",
                          0);
        expect_link_success(on ? GLSLANG_MSG_KEEP_UNCALLED_BIT : 0);
        expect_generate_success(compute, UNOPTIMIZED);
        ck_assert_int_eq(get_member_offset("B", 1), on ? 4 : 16);
        ck_assert_int_eq(has_text("spare"), on);
    }
}
END_TEST

START_TEST(supports_each_client)
{
    static const char code[] = VERSION "layout(location = 3) uniform vec4 place;\nvoid main() { "
                                       "gl_Position = place * gl_VertexID; }\n";
    start_program();
    add_shader(vertex, code);
    ck_assert(!try_parse());

    start_program();
    input.client = GLSLANG_CLIENT_OPENGL;
    input.client_version = GLSLANG_TARGET_OPENGL_450;
    add_shader(vertex, code);
    expect_compile_success();
    ck_assert_int_eq(LOCATION("place"), 3);

    start_program();
    input.client = GLSLANG_CLIENT_NONE;
    input.target_language = GLSLANG_TARGET_NONE;
    add_parsed_shader(vertex, "attribute vec4 place;\nvoid main() { gl_Position = place; }\n", 0);
    add_parsed_shader(fragment, "void main() { gl_FragColor = vec4(1); }\n", 0);
    expect_link_success(0);
}
END_TEST

START_TEST(applies_version_settings)
{
    start_program();
    input.default_version = 450;
    add_shader(compute, BUFFER "void main() { v[0] = __VERSION__; }\n");
    expect_compile_success();
    ck_assert(has_constant(450));

    start_program();
    add_shader(compute, "#version 330\n" BUFFER "void main() { v[0] = __VERSION__; }\n");
    glslang_shader_set_glsl_version(shader, 460);
    expect_compile_success();
    ck_assert(has_constant(460));
}
END_TEST

START_TEST(applies_resource_limits)
{
    char *text = (char *)glslang_default_resource_string();
    assert_contains(text, "MaxDrawBuffers 32\n");
    glslang_resource_t *limits = glslang_resource();
    glslang_decode_resource_limits(limits, text);
    free(text);
    ck_assert_mem_eq(limits, glslang_default_resource(), sizeof *limits);
    ck_assert_int_eq(limits->min_program_texel_offset, -8);
    ck_assert_int_eq(limits->max_atomic_counter_buffer_size, 16384);

    char changes[] =
        " MaxSamples\t91\r\nMaxDualSourceDrawBuffersEXT 92 MaxMeshViewCountNV 93 doWhileLoops 0";
    glslang_decode_resource_limits(limits, changes);
    ck_assert(limits->max_samples == 91 && limits->max_dual_source_draw_buffers_ext == 92 &&
              limits->max_mesh_view_count_nv == 93);
    ck_assert(limits->limits.while_loops && !limits->limits.do_while_loops);

    limits->max_vertex_attribs = 94;
    limits->max_compute_work_group_size_x = 2048;
    static const char code[] = VERSION BUFFER "layout(local_size_x = 2048) in;\n"
                                              "void main() { v[0] = gl_MaxSamples; v[1] = "
                                              "gl_MaxVertexAttribs; v[2] = gl_MaxDrawBuffers; }\n";
    start_program();
    add_shader(compute, code);
    ck_assert(!try_parse());
    start_program();
    input.resource = limits;
    add_shader(compute, code);
    expect_compile_success();
    ck_assert(has_constant(91) && has_constant(94) && has_constant(32));
}
END_TEST

START_TEST(applies_preambles)
{
    start_program();
    add_shader(compute, VERSION BUFFER "int other();\nvoid main() { v[0] = N; v[1] = other(); }\n");
    glslang_shader_set_preamble(shader, "#define N 71\n");
    expect_parse_success();
    assert_contains(glslang_shader_get_preprocessed_code(shader), "71");
    add_shader(compute, "unused");
    glslang_shader_set_preamble(shader, "#define N 72\n");
    glslang_shader_set_preprocessed_code(shader, VERSION "int other() { return N; }\n");
    ck_assert(glslang_shader_parse(shader, &input));
    expect_link_success(0);
    expect_generate_success(compute, UNOPTIMIZED);
    ck_assert(has_constant(71) && has_constant(72));
}
END_TEST

struct include_state {
    char calls[256];
    int open_count;
};

static glsl_include_result_t *resolve_include(struct include_state *include_state, char kind,
                                              const char *name, const char *includer, size_t depth)
{
    static glsl_include_result_t local = {"dir/a.h", "#include \"b.h\"\n", 15},
                                 system = {"sys/b.h", "const int b = 55;\nnot part of it", 18},
                                 broken = {"c.h", "\nint c = ;\n", 11},
                                 missing = {"", "no luck", 7};
    size_t used = strlen(include_state->calls);
    snprintf(include_state->calls + used, sizeof include_state->calls - used, "%c %s '%s' %d;",
             kind, name, includer, (int)depth);
    include_state->open_count++;
    return *name == 'a' && kind == 'L'   ? &local
           : *name == 'b' && kind == 'S' ? &system
           : *name == 'c'                ? &broken
                                         : &missing;
}

static glsl_include_result_t *find_local(void *include_state, const char *name,
                                         const char *includer, size_t depth)
{
    return resolve_include(include_state, 'L', name, includer, depth);
}

static glsl_include_result_t *find_system(void *include_state, const char *name,
                                          const char *includer, size_t depth)
{
    return resolve_include(include_state, 'S', name, includer, depth);
}

static int release_include(void *include_state, glsl_include_result_t *result)
{
    (void)result;
    return --((struct include_state *)include_state)->open_count;
}

static void add_shader_with_includes(struct include_state *include_state, const char *code)
{
    start_program();
    *include_state = (struct include_state){};
    input.callbacks = (glsl_include_callbacks_t){find_system, find_local, release_include};
    input.callbacks_ctx = include_state;
    add_shader(compute, code);
}

START_TEST(calls_include_callbacks)
{
    static struct include_state include_state;
    add_shader_with_includes(&include_state,
                             INCLUDES "#include \"a.h\"\n" BUFFER "void main() { v[0] = b; }\n");
    expect_compile_success();
    ck_assert(has_constant(55));
    ck_assert_str_eq(include_state.calls, "L a.h '' 1;L b.h 'dir/a.h' 2;S b.h 'dir/a.h' 2;");
    ck_assert_int_eq(include_state.open_count, 0);

    add_shader_with_includes(&include_state, INCLUDES "#include <a.h>\n");
    ck_assert(!glslang_shader_preprocess(shader, &input));
    assert_contains(glslang_shader_get_info_log(shader), "no luck");
    ck_assert_str_eq(include_state.calls, "S a.h '' 1;");
    ck_assert_int_eq(include_state.open_count, 0);

    add_shader_with_includes(&include_state, INCLUDES "#include <c.h>\n");
    ck_assert(!try_parse());
    assert_contains(glslang_shader_get_info_log(shader), "ERROR: c.h:2: ");
}
END_TEST

START_TEST(applies_entry_points_and_inversion)
{
    start_program();
    add_shader(vertex, VERSION
               "layout(location = 0) in vec4 place;\nvoid begin() { gl_Position = place; }\n");
    ck_assert(glslang_shader_preprocess(shader, &input));
    glslang_shader_set_source_entry_point(shader, "begin");
    glslang_shader_set_entry_point(shader, "renamed");
    glslang_shader_set_invert_y(shader, true);
    ck_assert(glslang_shader_parse(shader, &input));
    expect_link_success(0);
    expect_generate_success(vertex, UNOPTIMIZED);
    ck_assert(has_text("renamed"));
    ck_assert_uint_eq(count_instructions(SpvOpFNegate), 1);

    start_program();
    add_shader(vertex, VERSION "void main() {}\n");
    glslang_shader_set_entry_point(shader, "renamed");
    expect_compile_success();
    ck_assert(!has_text("renamed"));
}
END_TEST

#define RESOURCES                                                                                  \
    VERSION COLOR_OUTPUT                                                                           \
        "layout(binding = 1) uniform sampler smp;\n"                                               \
        "layout(binding = 1) uniform texture2D tex;\n"                                             \
        "layout(set = 1, binding = 1) uniform sampler2D both;\n"                                   \
        "layout(binding = 1, rgba8) uniform image2D img;\n"                                        \
        "layout(binding = 1) uniform U { vec2 at; } u;\n"                                          \
        "layout(set = 1, binding = 1) uniform W { vec2 at; } w;\n"                                 \
        "buffer S { vec4 tint; } s;\n"                                                             \
        "void main() { colour = texture(sampler2D(tex, smp), u.at) + texture(both, "               \
        "w.at) + imageLoad(img, ivec2(0)) + s.tint; }\n"

START_TEST(applies_binding_shifts)
{
    start_program();
    add_shader(fragment, RESOURCES);
    ck_assert(!try_parse());

    start_program();
    add_shader(fragment, RESOURCES);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS);
    for (glslang_resource_type_t kind = 0; kind < GLSLANG_RESOURCE_TYPE_COUNT; kind++)
        glslang_shader_shift_binding(shader, kind, 10 * (kind + 1));
    glslang_shader_shift_binding_for_set(shader, GLSLANG_RESOURCE_TYPE_UBO, 200, 1);
    expect_parse_success();
    expect_link_success(0);
    glslang_program_SPIRV_generate_with_options(program, fragment, &UNOPTIMIZED);
    ck_assert_int_eq(BINDING("smp"), 1);
    expect_map_success();
    expect_generate_success(fragment, UNOPTIMIZED);
    static const struct {
        const char *name;
        int binding;
    } expected[] = {{"smp", 11}, {"tex", 21},  {"img", 31}, {"u", 41},
                    {"s", 50},   {"both", 71}, {"w", 201}};
    for (size_t i = 0; i < COUNT(expected); i++)
        ck_assert_int_eq(BINDING(expected[i].name), expected[i].binding);
}
END_TEST

START_TEST(assigns_automatic_bindings_and_locations)
{
    for (int by_kind = 0; by_kind < 2; by_kind++) {
        start_program();
        add_shader(fragment, VERSION
                   "in vec2 at; in vec4 tint; out vec4 colour;\nuniform sampler2D a, b; uniform U "
                   "{ vec4 more; } u;\n"
                   "void main() { colour = texture(a, at) + texture(b, at) + u.more + tint; }\n");
        glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS);
        glslang_shader_set_options(shader,
                                   GLSLANG_SHADER_AUTO_MAP_LOCATIONS |
                                       (by_kind ? GLSLANG_SHADER_BINDINGS_PER_RESOURCE_TYPE : 0));
        glslang_shader_set_resource_set_binding(shader, (const char *[]){"3"}, 1);
        expect_compile_success();
        ck_assert(LOCATION("at") == 0 && LOCATION("tint") == 1 && LOCATION("colour") == 0);
        ck_assert(BINDING("a") == 0 && BINDING("b") == 1 && SET("b") == 3);
        ck_assert_int_eq(BINDING("u"), by_kind ? 0 : 2);
    }
}
END_TEST

START_TEST(resolver_maps_stages_consistently)
{
    int automatic = GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS;
    start_program();
    add_parsed_shader(vertex,
                      VERSION
                      "out vec4 a; out vec4 b; uniform P { vec4 x; } p; uniform Q { vec4 y; } "
                      "q;\nvoid main() { a = p.x; b = q.y; }\n",
                      automatic);
    add_parsed_shader(fragment,
                      VERSION "in vec4 b; in vec4 a; uniform Q { vec4 y; } q;\n" COLOR_OUTPUT
                              "void main() { colour = a * b + q.y; }\n",
                      automatic);
    expect_link_success(0);
    glslang_mapper_t *mapper = glslang_glsl_mapper_create();
    glslang_resolver_t *resolver = glslang_glsl_resolver_create(program, vertex);
    ck_assert(glslang_program_map_io_with_resolver_and_mapper(program, resolver, mapper));
    glslang_glsl_resolver_delete(resolver);
    glslang_glsl_mapper_delete(mapper);
    expect_generate_success(vertex, UNOPTIMIZED);
    int a = LOCATION("a"), b = LOCATION("b"), p = BINDING("p"), q = BINDING("q");
    ck_assert(a + b == 1 && p + q == 1);
    expect_generate_success(fragment, UNOPTIMIZED);
    ck_assert(LOCATION("a") == a && LOCATION("b") == b && BINDING("q") == q);
}
END_TEST

START_TEST(relaxed_stages_share_their_block)
{
    static const char *const codes[] = {
        VERSION "uniform vec4 place;\nvoid main() { gl_Position = place; }\n",
        VERSION "uniform vec4 tint;\n" COLOR_OUTPUT "void main() { colour = tint; }\n"};
    start_program();
    for (int i = 0; i < 2; i++) {
        add_shader(i ? fragment : vertex, codes[i]);
        glslang_shader_set_options(shader, GLSLANG_SHADER_VULKAN_RULES_RELAXED);
        glslang_shader_set_default_uniform_block_name(shader, "Loose");
        glslang_shader_set_default_uniform_block_set_and_binding(shader, 2, 5);
        expect_parse_success();
    }
    expect_link_success(0);
    for (int i = 0; i < 2; i++) {
        expect_generate_success(i ? fragment : vertex, UNOPTIMIZED);
        ck_assert(SET("Loose") == 2 && BINDING("Loose") == 5);
        ck_assert_int_eq(get_member_offset("Loose", 1), 16);
    }
}
END_TEST

static bool link_shader_pair(const char *fragment_code, int messages)
{
    start_program();
    add_parsed_shader(vertex,
                      VERSION "layout(location = 0) out vec4 a; layout(location = 1) out vec4 "
                              "unread;\nvoid main() { a = vec4(1); unread = vec4(2); }\n",
                      0);
    add_parsed_shader(fragment, fragment_code, 0);
    return glslang_program_link(program, messages);
}

#define READS(declaration, name)                                                                   \
    VERSION COLOR_OUTPUT declaration " " name ";\nvoid main() { colour = vec4(" name "); }\n"

START_TEST(matches_stage_interfaces)
{
    ck_assert(!link_shader_pair(READS("layout(location = 0) flat in ivec4", "a"), 0));
    assert_contains(glslang_program_get_info_log(program), "ERROR: ");
    ck_assert(link_shader_pair(READS("layout(location = 7) in vec4", "orphan"), 0));
    expect_generate_success(fragment, UNOPTIMIZED);
    ck_assert_int_eq(LOCATION("orphan"), 7);
    ck_assert(!link_shader_pair(READS("layout(location = 7) in vec4", "orphan"),
                                GLSLANG_MSG_VALIDATE_CROSS_STAGE_IO_BIT));
    assert_contains(glslang_program_get_info_log(program), "orphan");
    for (int drop = 0; drop < 2; drop++) {
        ck_assert(link_shader_pair(READS("layout(location = 0) in vec4", "a"),
                                   drop ? GLSLANG_MSG_LINK_TIME_OPTIMIZATION_BIT : 0));
        expect_generate_success(vertex, UNOPTIMIZED);
        ck_assert_int_eq(LOCATION("unread"), drop ? -1 : 1);
    }
}
END_TEST

#define HELPER                                                                                     \
    VERSION BUFFER "int twice(int x) { return x * v[1]; }\nvoid main() { v[0] = twice(v[2]); }\n"

START_TEST(applies_module_options)
{
    start_program();
    add_shader(compute, HELPER);
    expect_compile_success();
    ck_assert(has_text("twice") && !count_instructions(SpvOpLine));
    expect_generate_success(compute, OPTIONS(.strip_debug_info = true, .validate = true));
    ck_assert(!has_text("twice"));
    expect_generate_success(compute, OPTIONS(.optimize_size = true, .disable_optimizer = true));
    ck_assert_uint_eq(count_instructions(SpvOpFunctionCall), 1);
    expect_generate_success(compute, OPTIONS(.optimize_size = true));
    ck_assert_uint_eq(count_instructions(SpvOpFunctionCall), 0);
    expect_generate_success(compute, OPTIONS(.optimize_performance = true));
    ck_assert_uint_eq(count_instructions(SpvOpFunctionCall), 0);
}
END_TEST

START_TEST(embeds_debug_information)
{
    static const char text[] = HELPER "// as its author wrote it\n";
    start_program();
    add_shader(compute, text);
    expect_compile_success();
    glslang_program_set_source_file(program, compute, "shaders/twice.comp");
    glslang_program_add_source_text(program, compute, text, 20);
    glslang_program_add_source_text(program, compute, text + 20, strlen(text + 20));
    expect_generate_success(compute, OPTIONS(.generate_debug_info = true));
    ck_assert(has_text(text) && has_text("shaders/twice.comp") && count_instructions(SpvOpLine));
    for (int source = 0; source < 2; source++) {
        expect_generate_success(compute, OPTIONS(.emit_nonsemantic_shader_debug_info = true,
                                                 .emit_nonsemantic_shader_debug_source = source));
        ck_assert(has_text("NonSemantic.Shader.DebugInfo.10") && has_text("shaders/twice.comp"));
        ck_assert_int_eq(has_text(text), source);
        ck_assert_int_eq(has_text("return"), source);
    }
    for (int keep = 0; keep < 2; keep++) {
        start_program();
        input.messages = keep ? GLSLANG_MSG_DEBUG_INFO_BIT : 0;
        add_shader(compute, text);
        expect_compile_success();
        expect_generate_success(compute, OPTIONS(.generate_debug_info = true));
        ck_assert_int_eq(has_text("return"), keep);
    }
}
END_TEST

// The tests below apply only to glspv.

// glslang 16.6 crashes here.
START_TEST(generates_module_without_entry_point)
{
    start_program();
    add_shader(compute, HELPER);
    expect_compile_success();
    expect_generate_success(compute, OPTIONS(.compile_only = true));
    ck_assert_uint_eq(count_instructions(SpvOpEntryPoint), 0);
}
END_TEST

START_TEST(splits_long_debug_text)
{
    static char text[600000];
    memset(text, 'x', sizeof text - 1);
    start_program();
    add_shader(compute, HELPER);
    expect_compile_success();
    glslang_program_add_source_text(program, compute, text, sizeof text);
    expect_generate_success(compute, OPTIONS(.generate_debug_info = true));
    ck_assert_uint_eq(count_instructions(SpvOpSourceContinued), 2);
    expect_generate_success(compute, OPTIONS(.emit_nonsemantic_shader_debug_source = true));
    ck_assert_uint_gt(glslang_program_SPIRV_get_size(program), sizeof text / 4);
}
END_TEST

static void expect_no_module(glslang_stage_t stage, const char *reason)
{
    glslang_program_SPIRV_generate(program, stage);
    ck_assert_uint_eq(glslang_program_SPIRV_get_size(program), 0);
    assert_contains(glslang_program_SPIRV_get_messages(program), reason);
}

START_TEST(reports_unsupported_operations)
{
    start_program();
    input.language = GLSLANG_SOURCE_HLSL;
    add_shader(fragment, "float4 main() : SV_Target { return 1; }");
    ck_assert(!glslang_shader_preprocess(shader, &input) && !glslang_shader_parse(shader, &input));
    assert_contains(glslang_shader_get_info_log(shader), "HLSL is not supported");
    ck_assert(!glslang_program_link(program, 0) && !glslang_program_map_io(program));
    expect_no_module(fragment, "not linked");

    start_program();
    add_shader(GLSLANG_STAGE_COUNT, HELPER);
    ck_assert(!try_parse());
    assert_contains(glslang_shader_get_info_log(shader), "'stage' 14 is not a glslang_stage_t");
    input.code = nullptr;
    ck_assert_ptr_null(glslang_shader_create(&input));

    start_program();
    input.client = GLSLANG_CLIENT_NONE;
    input.target_language = GLSLANG_TARGET_NONE;
    input.messages = GLSLANG_MSG_AST_BIT;
    glslang_resource_t restricted = *glslang_default_resource();
    restricted.limits.while_loops = false;
    input.resource = &restricted;
    add_parsed_shader(compute, HELPER "layout(local_size_x = 1) in;\n", 0);
    assert_contains(glslang_shader_get_info_log(shader), "doesn't enforce");
    assert_contains(glslang_shader_get_info_debug_log(shader), "no syntax tree");
    expect_link_success(0);
    expect_no_module(compute, "requires a Vulkan or OpenGL");
    expect_no_module(vertex, "no parsed vertex shader");
}
END_TEST

START_TEST(texture_shift_excludes_combined_samplers)
{
    start_program();
    add_parsed_shader(fragment,
                      VERSION
                      "layout(binding = 0) uniform texture2D a; layout(binding = 1) uniform "
                      "sampler2D b;\nvoid main() {}\n",
                      0);
    glslang_shader_shift_binding(shader, GLSLANG_RESOURCE_TYPE_TEXTURE, 8);
    expect_link_success(0);
    expect_map_success();
    expect_generate_success(fragment, OPTIONS());
    ck_assert_int_eq(get_decoration("a", SpvDecorationBinding), 8);
    ck_assert_int_eq(get_decoration("b", SpvDecorationBinding), 1);
}
END_TEST

START_TEST(records_only_the_file_name)
{
    // glslang 16.7 appends `emit_source_file_name` to the struct of the 16.6 header.
    struct {
        glslang_spv_options_t options;
        bool emit_source_file_name;
    } extended = {.emit_source_file_name = true};
    start_program();
    add_shader(compute, HELPER);
    expect_compile_success();
    glslang_program_set_source_file(program, compute, "named.comp");
    glslang_program_SPIRV_generate_with_options(program, compute, &extended.options);
    ck_assert(has_text("named.comp") && !has_text("return"));
    ck_assert_uint_eq(count_instructions(SpvOpLine), 0);
    extended.emit_source_file_name = false;
    glslang_program_SPIRV_generate_with_options(program, compute, &extended.options);
    ck_assert(!has_text("named.comp"));
}
END_TEST

START_TEST(messages_contain_assembly_and_errors)
{
    start_program();
    add_parsed_shader(compute,
                      VERSION
                      "#extension GL_EXT_spirv_intrinsics : require\n" BUFFER
                      "spirv_instruction(id = 129) int float_add(int a, int b);\nvoid main() { "
                      "v[0] = float_add(v[1], v[2]); }\n",
                      0);
    expect_link_success(0);
    glslang_program_SPIRV_generate_with_options(program, compute, &OPTIONS(.disassemble = true));
    assert_contains(glslang_program_SPIRV_get_messages(program), "OpFAdd");
    glslang_program_SPIRV_generate_with_options(program, compute, &OPTIONS(.validate = true));
    assert_contains(glslang_program_SPIRV_get_messages(program), "validator rejected");
    ck_assert_uint_eq(count_instructions(SpvOpFAdd), 1);
}
END_TEST

int main(int argc, char **argv)
{
    enum { GLSPV_ONLY_TEST_COUNT = 6 };
    const TTest *const tests[] = {
        supports_vkfft_call_sequence,
        compiles_every_stage,
        reports_errors_at_each_step,
        applies_message_bits,
        supports_each_client,
        applies_version_settings,
        applies_resource_limits,
        applies_preambles,
        calls_include_callbacks,
        applies_entry_points_and_inversion,
        applies_binding_shifts,
        assigns_automatic_bindings_and_locations,
        resolver_maps_stages_consistently,
        relaxed_stages_share_their_block,
        matches_stage_interfaces,
        applies_module_options,
        embeds_debug_information,
        generates_module_without_entry_point,
        texture_shift_excludes_combined_samplers,
        records_only_the_file_name,
        splits_long_debug_text,
        reports_unsupported_operations,
        messages_contain_assembly_and_errors,
    };
    bool real = argc > 1 && strcmp(argv[1], "--real") == 0;
    module_directory = argc > 1 && !real ? argv[1] : nullptr;
    if (!glslang_initialize_process())
        return 1;
    int status = run_tests("glslang_c", tests, COUNT(tests) - (real ? GLSPV_ONLY_TEST_COUNT : 0));
    glslang_finalize_process();
    return status;
}
