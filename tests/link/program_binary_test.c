// Saving, loading, trimming and joining compiled programs. tests/gl draws with such programs.
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 24, CHECKSUM_OFFSET = 16, VERSION_OFFSET = 8 };

// clang-format off
static void link_sample_program(void)
{
    static const char *const captured[] = {"gl_SkipComponents1", "uv"};
    options.dialect = GLSPV_DIALECT_GL;
    gl.separable = gl.flip_y = true;
    link_options.feedback_varyings = captured;
    link_options.feedback_varying_count = COUNT(captured);
    link_program(SOURCES(
        VERT(430, uniform double gain = 2; uniform sampler2D maps[2]; in vec4 p;
             layout(row_major) buffer B { mat2 m[]; }; invariant centroid out vec2 uv;
             void main() { uv = m[1] * texture(maps[1], p.xy).xy * float(gain); gl_Position = p; })));
}
// clang-format on

static uint8_t *save_program(const struct glspv_result *program, const char *key, size_t *size)
{
    *size = glspv_save_program(program, key, nullptr, 0);
    uint8_t *bytes = malloc(*size);
    ck_assert_uint_eq(glspv_save_program(program, key, bytes, *size), *size);
    return bytes;
}

static void expect_same_names(const char *const *a, const char *const *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ck_assert_str_eq(a[i], b[i]);
}

static void expect_same_program(const struct glspv_result *a, const struct glspv_result *b)
{
    ck_assert_msg(b->status == GLSPV_OK, "%s", b->log);
    ck_assert_uint_eq(a->module_count, b->module_count);
    for (size_t i = 0; i < a->module_count; i++) {
        const struct glspv_module *x = a->modules[i];
        const struct glspv_module *y = b->modules[i];
        ck_assert_int_eq(x->stage, y->stage);
        ck_assert_uint_eq(x->word_count, y->word_count);
        ck_assert(memcmp(x->words, y->words, x->word_count * sizeof *x->words) == 0);
        ck_assert_pstr_eq(x->text, y->text);
        ck_assert_uint_eq(x->feature_count, y->feature_count);
        expect_same_names(x->features, y->features, x->feature_count);
        ck_assert_uint_eq(x->extension_count, y->extension_count);
        expect_same_names(x->extensions, y->extensions, x->extension_count);
    }
    char *texts[] = {glspv_reflection_json(a->reflection), glspv_reflection_json(b->reflection)};
    ck_assert_pstr_eq(texts[0], texts[1]);
    glspv_free(texts[0]);
    glspv_free(texts[1]);
}

static void expect_failure(struct glspv_result *rejected, enum glspv_status status,
                           const char *text)
{
    ck_assert_msg(rejected->status == status && strstr(rejected->log, text),
                  "expected \"%s\" in \"%s\"", text, rejected->log);
    ck_assert_uint_eq(rejected->module_count, 0);
    glspv_result_free(rejected);
}

START_TEST(saved_program_round_trips)
{
    link_sample_program();
    size_t size = 0;
    uint8_t *bytes = save_program(result, "device 1", &size);
    struct glspv_result *loaded = glspv_load_program(bytes, size, "device 1");
    expect_failure(glspv_load_program(bytes, size, "device 2"), GLSPV_ERROR_BINARY, "another key");
    expect_failure(glspv_load_program(bytes, size, nullptr), GLSPV_ERROR_BINARY, "another key");

    bytes[0] = 0;
    ck_assert_uint_eq(glspv_save_program(result, "device 1", bytes, size - 1), size);
    ck_assert_uint_eq(bytes[0], 0);
    free(bytes);
    expect_same_program(result, loaded);
    glspv_result_free(loaded);

    expect_link_failure(SOURCES(VERT(450, wrong)), "error");
    ck_assert_uint_eq(glspv_save_program(result, nullptr, nullptr, 0), 0);
}

START_TEST(rejects_corrupt_and_incompatible_binaries)
{
    options.output = GLSPV_OUTPUT_BINARY;
    link_sample_program();
    size_t size = 0;
    uint8_t *bytes = save_program(result, nullptr, &size);
    for (size_t i = 0; i < size; i += i < HEADER_SIZE ? 1 : 7) {
        expect_failure(glspv_load_program(bytes, i, nullptr), GLSPV_ERROR_BINARY, "program binary");
        bytes[i] ^= 1 << i % 8;
        expect_failure(glspv_load_program(bytes, size, nullptr), GLSPV_ERROR_BINARY,
                       "program binary");
        bytes[i] ^= 1 << i % 8;
    }
    bytes[VERSION_OFFSET]++;
    expect_failure(glspv_load_program(bytes, size, nullptr), GLSPV_ERROR_BINARY, "version");
    expect_failure(glspv_load_program(result->modules[0]->words, 64, nullptr), GLSPV_ERROR_BINARY,
                   "not a program");
    expect_failure(glspv_load_program(nullptr, 64, nullptr), GLSPV_ERROR_BINARY, "not a program");
    free(bytes);
}

static void update_checksum(uint8_t *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = HEADER_SIZE; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    memcpy(bytes + CHECKSUM_OFFSET, &hash, sizeof hash);
}

// Every binary that loads can be reflected and joined without a sanitizer error.
START_TEST(handles_corruption_with_valid_checksum)
{
    options.output = GLSPV_OUTPUT_BINARY;
    link_sample_program();
    size_t size = 0;
    size_t rejected = 0;
    uint8_t *bytes = save_program(result, nullptr, &size);
    for (size_t i = HEADER_SIZE; i < size; i += 3) {
        bytes[i] ^= 0x84;
        update_checksum(bytes, size);
        struct glspv_result *loaded = glspv_load_program(bytes, size, nullptr);
        ck_assert(loaded->status == GLSPV_OK || loaded->status == GLSPV_ERROR_BINARY);
        rejected += loaded->status != GLSPV_OK;
        glspv_free(glspv_reflection_json(loaded->reflection));
        glspv_result_free(glspv_join((const struct glspv_result *[]){loaded}, 1, nullptr));
        glspv_result_free(loaded);
        bytes[i] ^= 0x84;
    }
    ck_assert(rejected > 0 && rejected < (size - HEADER_SIZE) / 3);
    free(bytes);
}

START_TEST(trimming_preserves_result)
{
    link_sample_program();
    struct glspv_result *first = result;
    result = nullptr;
    link_sample_program();
    first = glspv_result_trim(first);
    expect_same_program(result, first);
    glspv_result_free(first);

    expect_link_failure(SOURCES(VERT(450, void main() { absent = 1; })), "absent");
    result = glspv_result_trim(result);
    ck_assert_int_eq(result->status, GLSPV_ERROR_SOURCE);
    ck_assert_uint_eq(result->diagnostics[0]->line, 2);
    ck_assert_str_eq(result->diagnostics[0]->file, "a.vert");
    ck_assert_ptr_nonnull(strstr(result->log, result->diagnostics[0]->message));
    ck_assert_ptr_null(glspv_result_trim(nullptr));
}

// Links `first` and `second` as separable programs, and stores their joined pipeline in `result`.
static void join_programs(const struct glspv_source *first, const struct glspv_source *second)
{
    struct glspv_result *programs[2];
    options.dialect = GLSPV_DIALECT_GL;
    gl.separable = true;
    for (size_t i = 0; i < 2; i++) {
        link_program(i ? second : first);
        programs[i] = result;
        result = nullptr;
    }
    result = glspv_join((const struct glspv_result *const *)programs, 2, &options);
    glspv_result_free(programs[0]);
    glspv_result_free(programs[1]);
}

static void expect_join_error(const char *text)
{
    expect_failure(result, GLSPV_ERROR_SOURCE, text);
    result = nullptr;
}

// clang-format off
START_TEST(join_merges_pipeline_layout)
{
    options.target = _i ? GLSPV_TARGET_VULKAN_1_2 : GLSPV_TARGET_VULKAN_1_0;
    options.debug = _i ? GLSPV_DEBUG_FULL : GLSPV_DEBUG_NONE;
    gl.descriptor_set = 1;
    gl.flip_y = true;
    join_programs(SOURCES(FRAG(450, uniform sampler2D s; in vec2 uv, absent; layout(location = 7) in vec2 low;
                      out vec4 c; void main() { c = texture(s, uv + absent.y + low); })),
         SOURCES(VERT(450, uniform vec2 u; in vec4 p; out vec2 a, b, c, uv;
                      layout(location = 7) out vec4 wide;
                      void main() { gl_Position = wide = p; uv = u; })));
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    ck_assert_ptr_nonnull(strstr(result->log, "warning: the fragment stage reads 'absent'"));
    ck_assert_int_eq(get_location(1, "uv"), get_location(0, "uv"));
    ck_assert_int_eq(get_location(1, "absent"), -1);
    const struct glspv_module *fragment = result->modules[1];
    ck_assert_str_eq(fragment->features[fragment->feature_count - 1], "maintenance4");

    const struct glspv_reflection *reflection = result->reflection;
    ck_assert_uint_eq(reflection->descriptor_count, 2);
    ck_assert_str_eq(reflection->descriptors[0]->name, "s");
    ck_assert_uint_eq(reflection->descriptors[1]->binding, 1);
    ck_assert_uint_eq(reflection->descriptors[1]->set, 1);
    ck_assert(module_contains(0, "Binding 1") && module_contains(1, "Binding 0"));
    ck_assert_uint_eq(reflection->push_constant_stages, BIT(VERTEX));
    ck_assert(ENTRY(input, "p") && ENTRY(output, "c"));
}

START_TEST(unmatched_16_bit_inputs_require_arithmetic)
{
    join_programs(SOURCES(VERT(450, void main() {})),
         SOURCES({.name = "a.frag", .text =
             "#version 450\n#extension GL_EXT_shader_16bit_storage : require\n"
             "in f16vec2 h[2]; flat in int16_t s; out vec2 c;\n"
             "void main() { c = vec2(h[1]) * int(s); }"}));
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    const struct glspv_module *fragment = result->modules[1];
    ck_assert_str_eq(fragment->features[fragment->feature_count - 2], "shaderInt16");
    ck_assert_str_eq(fragment->features[fragment->feature_count - 1], "shaderFloat16");
    ck_assert_str_eq(fragment->extensions[fragment->extension_count - 1],
                     "VK_KHR_shader_float16_int8");
}

START_TEST(rejects_invalid_pipelines)
{
    const struct glspv_source *vertex = SOURCES(VERT(450, out vec2 v; void main() {}));
    const struct glspv_source *geometry = SOURCES(GEOM(450, layout(points) in;
        layout(points, max_vertices = 1) out; void main() {}));
    join_programs(vertex, SOURCES(FRAG(450, in vec3 v; out vec3 c; void main() { c = v; })));
    expect_join_error("input 'v' is vec3, but the vertex stage's output 'v' is vec2");
    join_programs(vertex, vertex);
    expect_join_error("two of the programs have a vertex stage");
    join_programs(SOURCES(vertex[0], FRAG(450, void main() {})), geometry);
    expect_join_error("the geometry stage lies between");
    join_programs(geometry, SOURCES(FRAG(450, void main() {})));
    expect_join_error("no vertex stage");
    join_programs(vertex, SOURCES(COMP(450, layout(local_size_x = 1) in; void main() {})));
    expect_join_error("compute");

    gl.separable = false;
    link_program(vertex);
    expect_failure(glspv_join((const struct glspv_result *[]){result}, 1, nullptr),
                   GLSPV_ERROR_OPTIONS, "separable");
    expect_failure(glspv_join(nullptr, 0, nullptr), GLSPV_ERROR_OPTIONS, "no program");
}

START_TEST(strict_join_requires_exact_match_in_es)
{
    const struct glspv_source *vertex = SOURCES(VERT(310 es, layout(location = 1) out vec4 v; void main() {}));
    options.strict = true;
    join_programs(vertex, SOURCES(FRAG(310 es, layout(location = 1) centroid in highp vec4 other; void main() {})));
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    join_programs(vertex, SOURCES(FRAG(310 es, void main() {})));
    expect_join_error("the output 'v' has no matching input");
    join_programs(vertex, SOURCES(FRAG(310 es, in highp vec4 w; void main() {})));
    expect_join_error("the input 'w' has no matching output");
    join_programs(vertex, SOURCES(FRAG(310 es, in highp vec4 v; void main() {})));
    expect_join_error("different location qualifiers");
    join_programs(vertex, SOURCES(FRAG(310 es, layout(location = 1) in highp vec2 v; void main() {})));
    expect_join_error("different types");
    join_programs(vertex, SOURCES(FRAG(310 es, layout(location = 1) in lowp vec4 v; void main() {})));
    expect_join_error("different precisions");
    join_programs(vertex, SOURCES(FRAG(310 es, layout(location = 1) flat in highp vec4 v; void main() {})));
    expect_join_error("different interpolation");

    join_programs(SOURCES(VERT(450, out vec4 v; void main() {})), SOURCES(FRAG(450, void main() {})));
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    options.strict = false;
    join_programs(vertex, SOURCES(FRAG(310 es, void main() {})));
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
}
// clang-format on

TCase *create_program_binary_tests(void)
{
    const TTest *tests[] = {saved_program_round_trips,
                            rejects_corrupt_and_incompatible_binaries,
                            handles_corruption_with_valid_checksum,
                            trimming_preserves_result,
                            unmatched_16_bit_inputs_require_arithmetic,
                            rejects_invalid_pipelines,
                            strict_join_requires_exact_match_in_es};
    TCase *all = create_test_case("finished", tests, COUNT(tests));
    tcase_add_loop_test(all, join_merges_pipeline_layout, 0, 2);
    return all;
}
