// GL's limits in a strict link. Each program links with the limit at exactly its usage, fails with
// the limit one lower, and links with that lower limit without `strict`.
#include "support.h"

#include <stdio.h>

struct limit_case {
    const char *limit;
    int value;
    struct glspv_source sources[5];
};

// clang-format off
#define EMPTY void main() {}
#define POINTS layout(points) in; layout(points, max_vertices = 3) out;
#define RESOURCES                                                                                  \
    uniform struct { sampler2D s[2]; dvec2 d; } lights[2]; uniform sampler2D idle;                 \
    layout(r32f) uniform image2D images[3]; uniform U { vec4 u[2]; } blocks[5];                    \
    buffer B { float f; vec4 rest[]; } buffers[2]; layout(binding = 1) uniform atomic_uint a[6], b;\
    layout(binding = 3) uniform atomic_uint c;                                                     \
    void main() { buffers[0].f = texture(lights[0].s[0], vec2(0)).x + imageLoad(images[0], ivec2(0)).x + \
                  blocks[0].u[0].x + atomicCounter(a[0]) + atomicCounter(b) + atomicCounter(c); }
#define TWO_STAGES {VERT(430, RESOURCES), FRAG(430, out vec4 colors[2]; void f() { colors[0].x = 1; } RESOURCES)}
#define VARYINGS(version) {VERT(version, out vec4 a[2], unread; out mat3 m; void main() { unread.x = 1.; }), \
    FRAG(version, precision highp float; in vec4 a[2]; in mat3 m; out float c; void main() { c = a[0].x + m[0].x; })}
#define TESSELLATION {VERT(400, out vec3 a; EMPTY),                                                \
    TESC(400, layout(vertices = 3) out; in vec3 a[]; out dvec2 b[]; patch out vec2 p;              \
         void main() { b[gl_InvocationID] = p = a[0].xy; }),                                       \
    TESE(400, layout(quads) in; in dvec2 b[]; patch in vec2 p; out float e; void main() { e = float(b[0] + p); })}
#define GEOMETRY {VERT(400, out vec3 a; EMPTY), GEOM(400, POINTS in vec3 a[]; out vec2 g;          \
    void main() { gl_Position.xy = g = a[0].xy; EmitStreamVertex(2); })}
#define PACKED(declarations, sum) {VERT(100, declarations; EMPTY),                                 \
    FRAG(100, precision mediump float; declarations; void main() { gl_FragColor = vec4(sum); })}

static const struct limit_case link_cases[] = {
    {"MaxCombinedTextureImageUnits", 8, TWO_STAGES},
    {"MaxCombinedImageUniforms", 6, TWO_STAGES},
    {"MaxCombinedAtomicCounters", 16, TWO_STAGES},
    {"MaxCombinedAtomicCounterBuffers", 4, TWO_STAGES},
    {"MaxCombinedUniformBlocks", 10, TWO_STAGES},
    {"MaxCombinedShaderStorageBlocks", 4, TWO_STAGES},
    {"MaxCombinedShaderOutputResources", 10, TWO_STAGES},
    {"MaxCombinedShaderOutputResources", 2, {FRAG(430, out vec4 c[2]; void main() { c[0].x = 1; })}},
    {"MaxAtomicCounterBufferSize", 28, TWO_STAGES},
    {"MaxUniformBlockSize", 32, TWO_STAGES},
    {"MaxShaderStorageBlockSize", 16, TWO_STAGES},
    {"MaxUniformLocations", 9, TWO_STAGES},
    {"MaxUniformLocations", 12, {VERT(430, layout(location = 10) uniform float unused[2]; EMPTY)}},
    {"MaxVertexUniformVectors", 2, {VERT(300 es, uniform float u[8]; void main() { gl_PointSize = u[0]; }), FRAG(300 es, EMPTY)}},
    {"MaxVertexUniformVectors", 8, {VERT(100, uniform float u[8]; void main() { gl_PointSize = u[0]; }), FRAG(100, EMPTY)}},
    {"MaxFragmentUniformVectors", 6, PACKED(struct S { mediump vec3 v; mediump float f; mediump mat2 m; }; uniform S s[2], s[0].f)},

    {"MaxVertexAttribs", 6, {VERT(410, in mat4 m; in vec2 v[2], idle; void main() { gl_Position = m[0] * v[0].x; })}},
    {"MaxVertexAttribs", 8, {VERT(410, layout(location = 7) in dvec4 d; void main() { gl_Position = vec4(d); })}},
    {"MaxDrawBuffers", 3, {FRAG(150, out vec4 a, b[2]; void main() { a = b[0] = vec4(1); })}},
    {"MaxDualSourceDrawBuffersEXT", 2, {FRAG(330, layout(location = 0, index = 1) out vec4 a; layout(location = 1) out vec4 b;
                                             void main() { a = b = vec4(1); })}},

    {"MaxVertexOutputComponents", 17, VARYINGS(330)},
    {"MaxFragmentInputComponents", 17, VARYINGS(330)},
    {"MaxVaryingComponents", 17, VARYINGS(330)},
    {"MaxVertexOutputVectors", 5, VARYINGS(300 es)},
    {"MaxFragmentInputVectors", 5, VARYINGS(300 es)},
    {"MaxVaryingVectors", 5, VARYINGS(300 es)},
    {"MaxVertexOutputComponents", 24, {VERT(410, layout(location = 5) out float v; void main() { v = 1; })}},
    {"MaxTessControlInputComponents", 3, TESSELLATION},
    {"MaxTessControlOutputComponents", 4, TESSELLATION},
    {"MaxTessControlTotalOutputComponents", 14, TESSELLATION},
    {"MaxTessPatchComponents", 2, TESSELLATION},
    {"MaxTessEvaluationInputComponents", 4, TESSELLATION},
    {"MaxTessEvaluationOutputComponents", 1, TESSELLATION},
    {"MaxGeometryInputComponents", 3, GEOMETRY},
    {"MaxGeometryOutputComponents", 2, GEOMETRY},
    {"MaxGeometryTotalOutputComponents", 18, GEOMETRY},
    {"MaxVertexStreams", 3, GEOMETRY},
    {"MaxVertexStreams", 4, {VERT(400, EMPTY), GEOM(400, POINTS layout(stream = 3) out float g; EMPTY)}},

    // ESSL 1.00's packing: beside vec3s, in pairs of vec2s, whole rows for a mat2, and built-ins.
    {"MaxVaryingVectors", 3, PACKED(varying mediump vec3 a[3]; varying mediump float b[2]; varying mediump float c, a[0].x + b[0] + c)},
    {"MaxVaryingVectors", 3, PACKED(varying mediump vec2 a[3]; varying mediump vec2 b[2]; varying mediump vec2 c, a[0].x + b[0].x + c.x)},
    {"MaxVaryingVectors", 4, PACKED(varying mediump vec2 a[2]; varying mediump vec2 b[2]; varying mediump vec2 c[2], a[0].x + b[0].x + c[0].x)},
    {"MaxVaryingVectors", 3, PACKED(varying mediump mat2 m; varying mediump float f; varying mediump vec4 idle, m[0].x + f)},
    {"MaxVaryingVectors", 2, PACKED(varying mediump float f, gl_FragCoord.x + f)},

    {"MaxComputeWorkGroupInvocations", 24, {COMP(430, layout(local_size_x = 2, local_size_y = 3, local_size_z = 4) in; EMPTY)}},
    {"MaxComputeSharedMemorySize", 36, {COMP(430, layout(local_size_x = 1) in; shared vec4 a[2], idle; shared int i;
                                             void main() { i = int(a[0].x); })}},
};

static const struct {
    const char *word;
    struct glspv_source source;
} stages[] = {
    {"Vertex", VERT(430, RESOURCES)},
    {"TessControl", TESC(430, layout(vertices = 1) out; RESOURCES)},
    {"TessEvaluation", TESE(430, layout(quads) in; RESOURCES)},
    {"Geometry", GEOM(430, POINTS RESOURCES)},
    {"Fragment", FRAG(430, RESOURCES)},
    {"Compute", COMP(430, layout(local_size_x = 1) in; RESOURCES)},
};

// The resource usage of RESOURCES in any stage.
static const struct {
    const char *before, *after;
    int value;
} stage_cases[] = {
    {"Max", "TextureImageUnits", 4}, {"Max", "ImageUniforms", 3}, {"Max", "AtomicCounters", 8},
    {"Max", "AtomicCounterBuffers", 2}, {"Max", "UniformBlocks", 5}, {"Max", "ShaderStorageBlocks", 2},
    {"Max", "UniformComponents", 8}, {"MaxCombined", "UniformComponents", 48},
};

// Exceeding these limits is a compile error.
static const struct limit_case compile_cases[] = {
    {"MaxUniformBufferBindings", 5, {VERT(430, layout(binding = 3) uniform U { float f; } u[2]; EMPTY)}},
    {"MaxShaderStorageBufferBindings", 4, {VERT(430, layout(binding = 3) buffer B { float f; }; EMPTY)}},
    {"MaxImageUnits", 4, {VERT(430, layout(binding = 3, r32f) uniform image2D i; EMPTY)}},
    {"MaxGeometryShaderInvocations", 5, {VERT(400, EMPTY), GEOM(400, POINTS layout(invocations = 5) in; EMPTY)}},
};
// clang-format on

static struct glspv_resource_limit limit;

// On return, `limit.value` is one less than `value`.
static void link_at_limit(const char *name, int value, const struct glspv_source *sources)
{
    options.dialect = GLSPV_DIALECT_GL;
    options.output = GLSPV_OUTPUT_BINARY;
    options.validate = false;
    options.resource_limits = &limit;
    options.resource_limit_count = 1;
    limit = (struct glspv_resource_limit){name, value};
    options.strict = true;
    link_program(sources);
    limit.value--;
    options.strict = false;
    link_program(sources);
}

static void expect_required_limit(const char *name, int value, const struct glspv_source *sources)
{
    link_at_limit(name, value, sources);
    expect_strict_link_failure(sources, name);
}

START_TEST(enforces_program_limit)
{
    expect_required_limit(link_cases[_i].limit, link_cases[_i].value, link_cases[_i].sources);
}

START_TEST(enforces_per_stage_limits)
{
    gl.separable = true;
    for (size_t i = 0; i < COUNT(stage_cases); i++) {
        char name[64];
        bool nameless = i == 0 && *stages[_i].word == 'F'; // GL_MAX_TEXTURE_IMAGE_UNITS
        snprintf(name, sizeof name, "%s%s%s", stage_cases[i].before,
                 nameless ? "" : stages[_i].word, stage_cases[i].after);
        expect_required_limit(name, stage_cases[i].value, SOURCES(stages[_i].source));
    }
}

START_TEST(enforces_shader_limit)
{
    const struct limit_case *limit_case = &compile_cases[_i];
    link_at_limit(limit_case->limit, limit_case->value, limit_case->sources);
    options.strict = true;
    expect_link_failure(limit_case->sources, limit_case->limit);
}

START_TEST(enforces_transform_feedback_limits)
{
    static const char *const interleaved[] = {"a", "gl_SkipComponents2", "gl_NextBuffer", "b"};
    static const char *const separate[] = {"a", "b"};
    const struct glspv_source *vertex = SOURCES(VERT(400, out vec3 a; out dvec2 b; EMPTY));
    link_options.feedback_varyings = interleaved;
    link_options.feedback_varying_count = COUNT(interleaved);
    expect_required_limit("MaxTransformFeedbackInterleavedComponents", 5, vertex);
    expect_required_limit("MaxTransformFeedbackBuffers", 2, vertex);
    link_options.feedback_varyings = separate;
    link_options.feedback_varying_count = COUNT(separate);
    link_options.feedback_separate = true;
    expect_required_limit("MaxTransformFeedbackSeparateComponents", 4, vertex);
    expect_required_limit("MaxTransformFeedbackSeparateAttribs", 2, vertex);
}

TCase *create_limits_tests(void)
{
    const TTest *tests[] = {enforces_transform_feedback_limits};
    TCase *all = create_test_case("limits", tests, COUNT(tests));
    tcase_add_loop_test(all, enforces_program_limit, 0, COUNT(link_cases));
    tcase_add_loop_test(all, enforces_per_stage_limits, 0, COUNT(stages));
    tcase_add_loop_test(all, enforces_shader_limit, 0, COUNT(compile_cases));
    return all;
}
