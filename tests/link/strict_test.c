// The rules of a strict link. In each program PICK(right, wrong) selects between a variant that
// satisfies a rule and a variant that violates it. The violating variant must compile, and fail
// only a strict link, with a located error.
#include "support.h"

struct rule {
    const char *error;
    struct glspv_source sources[5];
};

// clang-format off
#define EMPTY void main() {}
#define POINTS layout(points) in; layout(points, max_vertices = 1) out;

static const struct rule rules[] = {
    // The sources of one stage.
    {"must declare its size", {COMP(430, PICK(layout(local_size_x = 1) in;, ) EMPTY)}},
    {"a different local_size_y", {COMP(430, layout(local_size_x = 2, local_size_y = 2) in; EMPTY),
                              COMP(430, layout(local_size_x = 2) PICK(layout(local_size_y = 2), ) in;)}},
    {"'gl_FragCoord' must be redeclared",
     {FRAG(150, layout(origin_upper_left) in vec4 gl_FragCoord; EMPTY),
      FRAG(150, PICK(layout(origin_upper_left) in vec4 gl_FragCoord;, ) vec4 f() { return gl_FragCoord; })}},
    {"'gl_FragDepth' must be redeclared",
     {FRAG(420, layout(depth_less) out float gl_FragDepth; EMPTY),
      FRAG(420, float f() { return PICK(gl_FragDepth, gl_FragDepth = 1); })}},
    {"'gl_PerVertex' must be redeclared",
     {VERT(150, out gl_PerVertex { vec4 gl_Position; }; EMPTY),
      VERT(150, PICK(out gl_PerVertex { vec4 gl_Position; };, ) void f() { gl_Position = vec4(1); })}},
    {"'invariant' in only some sources",
     {VERT(150, invariant out float v; EMPTY), VERT(150, out float v; PICK(invariant v;, ))}},
    {"differs in its layout",
     {VERT(150, uniform B { float f; }; EMPTY), VERT(150, layout(PICK(shared, std140)) uniform B { float f; };)}},
    {"'a' needs a size", {VERT(430, buffer B { float a[], b[]; }; void main() { PICK(a, b)[1] = 1; })}},
    {"must write gl_Position", {VERT(130, void main() { PICK(gl_Position.x, gl_PointSize) = 1; })}},
    {"requires 'layout(points) out;'",
     {VERT(400, EMPTY), GEOM(400, layout(points) in; layout(line_strip, max_vertices = 2) out;
                             void main() { EmitStreamVertex(PICK(0, 1)); })}},

    // Varyings.
    {"'v' has different interpolation",
     {VERT(300 es, PICK(smooth, flat) out float v; EMPTY), FRAG(300 es, in lowp float v; EMPTY)}},
    {"'v' has different interpolation",
     {VERT(430, PICK(, noperspective) out float v; EMPTY), FRAG(430, in float v; EMPTY)}},
    {"'B.v' has different interpolation",
     {VERT(150, out B { flat float v; }; EMPTY), FRAG(150, in B { PICK(flat, ) float v; } b; EMPTY)}},
    {"'centroid' or 'sample'",
     {VERT(420, centroid out float v; EMPTY), FRAG(420, PICK(centroid, ) in float v; EMPTY)}},
    {"different invariance",
     {VERT(410, invariant out float v; EMPTY), FRAG(410, PICK(invariant, ) in float v; EMPTY)}},
    {"different invariance",
     {VERT(100, PICK(invariant, ) varying float v; EMPTY), FRAG(100, invariant varying lowp float v; EMPTY)}},
    {"another order", {VERT(150, out B { float a; float b; }; EMPTY),
                       FRAG(150, in B { float PICK(a, b); float PICK(b, a); }; EMPTY)}},
    {"'B' has different members", {VERT(150, out B { float a; PICK(, float b;) }; EMPTY),
                                   FRAG(150, in B { float a; }; EMPTY)}},
    {"'a' and 'b' have different members",
     {VERT(410, struct S { float x; }; layout(location = 1) out S a; EMPTY),
      FRAG(410, struct T { float PICK(x, y); }; layout(location = 1) in T b; EMPTY)}},
    {"no output of that name", {VERT(150, EMPTY), FRAG(150, in float v; float f() { return PICK(1., v); } EMPTY)}},
    {"no output at its location",
     {VERT(410, PICK(layout(location = 1), ) out float v; EMPTY),
      FRAG(410, layout(location = 1) in float v; out float c; void main() { c = v; })}},
    {"without a location",
     {VERT(410, PICK(, layout(location = 1)) out float v; EMPTY),
      FRAG(410, in float v; out float c; void main() { c = v; })}},
    {"'v' is a variable outside any block here, but a member of the block 'B'",
     {VERT(150, out B { float v; } PICK(b, ); EMPTY), FRAG(150, in float v; EMPTY)}},
    {"never writes", {VERT(120, varying float v; void main() { gl_Position = vec4(PICK(v = 1., 1.)); }),
                      FRAG(120, varying float v; void main() { gl_FragColor = vec4(v); })}},
    {"only stream 0", {VERT(400, EMPTY), GEOM(400, POINTS layout(stream = PICK(0, 1)) out float v; EMPTY),
                       FRAG(400, in float v; out float c; void main() { c = v; })}},

    // Built-in varyings.
    {"'gl_BackColor' and 'gl_Color' have different interpolation",
     {VERT(130, PICK(smooth out vec4 gl_BackColor;, ) void main() { gl_Position = gl_BackColor = vec4(1); }),
      FRAG(130, smooth in vec4 gl_Color; void main() { gl_FragColor = gl_Color; })}},
    {"'gl_FrontSecondaryColor' and 'gl_SecondaryColor'",
     {VERT(130, flat out vec4 gl_FrontSecondaryColor; void main() { gl_Position = gl_FrontSecondaryColor = vec4(1); }),
      FRAG(130, void main() { gl_FragColor = PICK(gl_Color, gl_SecondaryColor); })}},
    {"'gl_ClipDistance' has different sizes",
     {VERT(150, out float gl_ClipDistance[3]; EMPTY), FRAG(150, in float gl_ClipDistance[PICK(3, 2)]; EMPTY)}},
    {"'gl_CullDistance' has different sizes",
     {VERT(450, out float gl_CullDistance[3]; EMPTY),
      FRAG(450, out float c; void main() { c = gl_CullDistance[PICK(0, 3)]; })}},
    {"'gl_PerVertex' has different members",
     {VERT(150, out gl_PerVertex { vec4 gl_Position; PICK(float gl_PointSize;, float gl_ClipDistance[1];) }; EMPTY),
      GEOM(150, POINTS in gl_PerVertex { vec4 gl_Position; } gl_in[]; EMPTY)}},
    {"'gl_PerVertex' has different members",
     {VERT(150, out gl_PerVertex { vec4 gl_Position; }; EMPTY),
      GEOM(150, POINTS void main() { gl_PointSize = gl_in[0].PICK(gl_Position.x, gl_PointSize); })}},
    {"only be invariant if 'gl_Position' is",
     {VERT(100, invariant PICK(gl_Position, gl_PointSize); EMPTY), FRAG(100, invariant gl_FragCoord; EMPTY)}},
    {"only be invariant if 'gl_PointSize' is",
     {VERT(100, invariant PICK(gl_PointSize, gl_Position); EMPTY), FRAG(100, invariant gl_PointCoord; EMPTY)}},

    // Uniforms and blocks.
    {"'u' has different precisions",
     {VERT(300 es, uniform float u; EMPTY), FRAG(300 es, uniform PICK(highp, mediump) float u; EMPTY)}},
    {"'u.f' has different precisions",
     {VERT(100, struct S { float f; }; uniform S u; void main() { gl_PointSize = u.f; }),
      FRAG(100, struct S { lowp float f; }; uniform S u; lowp float f() { return PICK(1., u.f); } EMPTY)}},
    {"'B.f' has different precisions", {VERT(300 es, uniform B { float f; }; EMPTY),
                                        FRAG(300 es, uniform B { PICK(highp, lowp) float f; }; EMPTY)}},
    {"different image formats", {VERT(420, layout(r32f) uniform image2D i; EMPTY),
                                 FRAG(420, layout(PICK(r32f, rgba8)) uniform image2D i; EMPTY)}},
    {"different memory qualifiers", {VERT(310 es, layout(r32f) uniform highp image2D i; EMPTY),
                                     FRAG(310 es, layout(r32f) PICK(, readonly) uniform highp image2D i; EMPTY)}},
    {"'B.f' has different memory qualifiers",
     {VERT(430, coherent buffer B { float f; }; EMPTY), FRAG(430, buffer B { PICK(coherent, ) float f; }; EMPTY)}},
    {"'B' has different layouts", {VERT(150, layout(std140) uniform; uniform B { float f; }; EMPTY),
                                   FRAG(150, PICK(layout(std140), ) uniform B { float f; }; EMPTY)}},
    {"'B' has different layouts", {VERT(430, buffer B { float f; }; EMPTY),
                                   FRAG(430, layout(PICK(shared, packed)) buffer B { float f; }; EMPTY)}},
    {"'B.f' has different layouts", {VERT(150, layout(row_major) uniform B { float f; }; EMPTY),
                                     FRAG(150, uniform B { PICK(layout(row_major), ) float f; }; EMPTY)}},
    {"'B.f' has different layouts",
     {VERT(440, layout(std140) uniform B { float f; }; EMPTY),
      FRAG(440, layout(std140) uniform B { PICK(, layout(offset = 0)) float f; }; EMPTY)}},
    {"with an instance name and without",
     {VERT(150, uniform B { float f; } a; EMPTY), FRAG(150, uniform B { float f; } PICK(b, ); EMPTY)}},
    {"'f' is a member of the block 'B' here, but a variable outside any block",
     {VERT(150, uniform float f; EMPTY), FRAG(150, uniform B { float f; } PICK(b, ); EMPTY)}},
    {"but a member of the block 'A'",
     {VERT(430, buffer A { float f; }; EMPTY), FRAG(430, PICK(uniform, buffer) B { float f; }; EMPTY)}},
    {"counters 'a' and 'b' overlap",
     {VERT(420, layout(binding = 0) uniform atomic_uint a[2]; EMPTY),
      FRAG(420, layout(binding = 0, offset = PICK(8, 4)) uniform atomic_uint b; EMPTY)}},
};
// clang-format on

static void expect_link_error(const struct glspv_source *sources, const char *error)
{
    options.dialect = GLSPV_DIALECT_GL;
    options.strict = false;
    link_program(sources);
    expect_strict_link_failure(sources, error);
}

START_TEST(enforces_strict_link_rule)
{
    options.dialect = GLSPV_DIALECT_GL;
    options.strict = true;
    options.preamble = "#define PICK(right, wrong) right\n";
    link_program(rules[_i].sources);
    options.preamble = "#define PICK(right, wrong) wrong\n";
    expect_link_error(rules[_i].sources, rules[_i].error);
}

// clang-format off
START_TEST(later_versions_relax_rules)
{
    options.dialect = GLSPV_DIALECT_GL;
    options.strict = true;
    link_program(SOURCES(VERT(440, flat out float v; EMPTY), FRAG(440, in float v; EMPTY)));
    link_program(SOURCES(VERT(430, sample out float v; EMPTY), FRAG(430, in float v; EMPTY)));
    link_program(SOURCES(VERT(420, invariant out float v; EMPTY), FRAG(420, in float v; EMPTY)));
    link_program(SOURCES(VERT(300 es, invariant centroid out float v; EMPTY), FRAG(300 es, in lowp float v; EMPTY)));
    link_program(SOURCES(VERT(310 es, uniform B { float f; }; EMPTY), FRAG(310 es, uniform B { lowp float f; }; EMPTY)));
    link_program(SOURCES(VERT(140, out float v; EMPTY), FRAG(130, in float v; void main() { gl_FragColor.x = v; })));
    link_program(SOURCES(VERT(320 es, out A { vec4 v; }; EMPTY), FRAG(320 es, in B { highp vec4 v; }; EMPTY)));
    struct glspv_source all_invariant = {.name = "a.vert", .text = "#version 100\n#pragma STDGL invariant(all)\nvarying float v; void main() {}"};
    link_program(SOURCES(all_invariant, FRAG(100, varying lowp float v; EMPTY)));
    gl.api = GLSPV_GL_API_WEBGL1;
    link_program(SOURCES(all_invariant, FRAG(100, invariant varying lowp float v; EMPTY)));
    expect_strict_link_failure(SOURCES(all_invariant, FRAG(100, varying lowp float v; EMPTY)), "invariance");
}

START_TEST(rejects_mismatched_versions)
{
    expect_link_error(SOURCES(VERT(300 es, EMPTY), FRAG(100, EMPTY)), "version 100 can't be linked with one of version 300 es");
    expect_link_error(SOURCES(VERT(310 es, EMPTY), FRAG(320 es, EMPTY)), "version 320 es can't");
    expect_link_error(SOURCES(VERT(330, EMPTY), FRAG(300 es, EMPTY)), "with one of version 330");
    expect_link_error(SOURCES(VERT(100, EMPTY), VERT(100, float f;), FRAG(100, EMPTY)), "only one vertex shader");
}

START_TEST(only_a_separable_program_may_lack_stages)
{
    const struct glspv_source vertex = VERT(320 es, EMPTY), fragment = FRAG(320 es, EMPTY);
    const struct rule programs[] = {
        {"geometry stage needs a vertex", {GEOM(150, POINTS EMPTY)}},
        {"control stage needs a vertex", {TESC(400, layout(vertices = 1) out; EMPTY)}},
        {"evaluation stage needs a vertex", {TESE(400, layout(quads) in; EMPTY)}},
        {"needs a fragment", {vertex}},
        {"needs a vertex", {fragment}},
        {"needs a tessellation evaluation", {vertex, TESC(320 es, layout(vertices = 1) out; EMPTY), fragment}},
        {"needs a tessellation control", {vertex, TESE(320 es, layout(quads) in; EMPTY), fragment}},
    };
    for (size_t i = 0; i < COUNT(programs); i++) {
        gl.separable = false;
        expect_link_error(programs[i].sources, programs[i].error);
        gl.separable = true;
        link_program(programs[i].sources);
    }
    gl.separable = false;
    compile_source(&fragment);
    link_program(SOURCES(FRAG(150, EMPTY)));
}

START_TEST(desktop_overlaps_are_link_errors)
{
    options.dialect = GLSPV_DIALECT_GL;
    expect_strict_link_failure(SOURCES(VERT(410, layout(location = 0) out vec4 a[2]; layout(location = 1) out vec4 b; EMPTY)),
                    "'b' overlaps 'a'");
}

START_TEST(control_shader_inherits_patch_size)
{
    options.dialect = GLSPV_DIALECT_GL;
    link_program(SOURCES(TESC(400, void f() { gl_out[gl_InvocationID].gl_Position = vec4(1); }),
                         TESC(400, layout(vertices = 3) out; void f(); void main() { f(); })));
    ck_assert(module_contains(0, "OutputVertices 3"));
}

START_TEST(es_attributes_never_alias)
{
    static const struct glspv_location_binding bindings[] = {{"m", 0, 0}, {"v", 1, 0}};
    link_options.attributes = bindings;
    link_options.attribute_count = COUNT(bindings);
    expect_link_error(SOURCES(VERT(300 es, in mat2 m; in vec2 v; void main() { gl_Position.xy = m * v; }), FRAG(300 es, EMPTY)),
                      "the attribute 'v' overlaps");
    link_program(SOURCES(VERT(100, attribute mat2 m; attribute vec2 v; void main() { gl_Position.xy = m * v; }), FRAG(100, EMPTY)));
}

START_TEST(captures_never_overlap)
{
    const struct glspv_source *vertex = SOURCES(VERT(400, out float a[2], ab; EMPTY));
    const char *names[] = {"a[1]", "a"};
    link_options.feedback_varyings = names;
    link_options.feedback_varying_count = COUNT(names);
    expect_link_error(vertex, "'a[1]' and 'a' overlap");
    names[0] = "ab";
    link_program(vertex);
    expect_link_error(SOURCES(FRAG(400, EMPTY)), "no stage to capture");
    names[0] = "gl_SkipComponents1";
    link_options.feedback_separate = true;
    expect_link_error(vertex, "only for interleaved");
}
// clang-format on

TCase *create_strict_tests(void)
{
    const TTest *tests[] = {later_versions_relax_rules,
                            rejects_mismatched_versions,
                            only_a_separable_program_may_lack_stages,
                            desktop_overlaps_are_link_errors,
                            control_shader_inherits_patch_size,
                            es_attributes_never_alias,
                            captures_never_overlap};
    TCase *all = create_test_case("strict", tests, COUNT(tests));
    tcase_add_loop_test(all, enforces_strict_link_rule, 0, COUNT(rules));
    return all;
}
