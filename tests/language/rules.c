// One small source for the valid and the invalid side of each rule. An accepted source must produce
// a valid module.
#include "language_test.h"

#include <fenv.h>
#include <glspv/glspv.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define USE(name) "#extension GL_" name " : require\n"
#define MAIN(body) "void main() { " body " }"
#define TYPES USE("EXT_shader_explicit_arithmetic_types")
#define REFERENCES                                                                                 \
    USE("EXT_buffer_reference2")                                                                   \
    USE("ARB_gpu_shader_int64") "layout(buffer_reference) buffer R { int a; };"
#define SCOPES USE("KHR_memory_scope_semantics") "shared int n;"
#define MATRICES USE("KHR_cooperative_matrix") USE("KHR_memory_scope_semantics")
#define SUBROUTINE "subroutine float T(float x); subroutine(T) float f(float x) { return x; }"
#define YUV USE("EXT_YUV_target") "precision mediump float;"
#define POINTS "layout(points) in; layout(points, max_vertices = 1) out;"

// An ONLY_STRICT case reports its error in STRICT_GL mode, and compiles in GL mode.
enum mode { VULKAN, GL, STRICT_GL, ONLY_STRICT };

// `text` follows the #version, and gets an empty main() unless it defines one. `error` is a
// substring of the first error, or NULL.
struct rule {
    const char *stage, *version;
    enum mode mode;
    const char *text, *error;
};

// clang-format off
static const struct rule rules[] = {
    // Source that only strict mode rejects.
    {"vert", "100", ONLY_STRICT, "#if 1\n#endif one", "extra tokens"},
    {"vert", "300 es", ONLY_STRICT, "#undef GL_ES", "reserved"},
    {"vert", "100", ONLY_STRICT, "#define A (1-1)\n#define A (1 - 1)", "redefined"},
    {"vert", "110", ONLY_STRICT, "#define S(x) #x", "no operator '#'"},
    {"vert", "110", ONLY_STRICT, "#line 1 \"a\"", "file's name"},
    {"vert", "110", STRICT_GL, USE("ARB_shading_language_include") "#line 1 \"a\"", nullptr},
    {"vert", "110", ONLY_STRICT, MAIN("\n#pragma debug(on)\n"), "in a function"},
    {"vert", "110", STRICT_GL, "void f() {}\n#pragma debug(on)\n", nullptr},
    {"vert", "110", ONLY_STRICT, MAIN("const float x = abs(1.0);"), "not constant"},
    {"vert", "110", ONLY_STRICT, "void f(int) {}", "requires a name"},
    {"vert", "110", ONLY_STRICT, "void f(out int a[2]) {}", "array as a value"},
    {"vert", "110", ONLY_STRICT, "void f(int a) {} struct f { int x; };", "name of a function"},
    {"vert", "110", ONLY_STRICT, "struct f { int x; }; void f(int a) {}", "redefinition"},
    {"vert", "120", ONLY_STRICT, "float exp(float a, float b) { return exp(a); }", "no matching"},
    {"vert", "110", ONLY_STRICT, "uniform int n;" MAIN("int k = min(n, 4);"), "needs '#version 130'"},
    {"vert", "120", GL, "int a[min(3, 4) / 2 == 1.5 ? 1 : -1];", nullptr},
    {"vert", "110", STRICT_GL, "struct S { int a[2]; }; void f(int[2]);" MAIN("S s, t; s = t;"), nullptr},
    {"vert", "100", ONLY_STRICT, "struct S { int a[2]; }; S f();", "array as a value"},
    {"vert", "100", ONLY_STRICT, "lowp float f(); highp float f() { return 1.0; }", "different return precision"},
    {"vert", "130", ONLY_STRICT, "highp struct S { int a; };", "precision"},
    {"vert", "130", ONLY_STRICT, "int row_major;", "reserved"},
    {"vert", "140", STRICT_GL, "int row_major, packed;", nullptr},
    {"vert", "300 es", STRICT_GL, "int bitCount(int x) { return x; }", nullptr},
    {"vert", "130", ONLY_STRICT, "int n = gl_MaxImageUnits;", "needs '#version 420'"},
    {"vert", "330", ONLY_STRICT, MAIN("memoryBarrier();"), "needs '#version 420'"},
    {"vert", "150", STRICT_GL, USE("ARB_gpu_shader_int64") "int64_t x;;", nullptr},
    {"frag", "100", ONLY_STRICT, "uniform sampler2D s;" MAIN("texture2DLod(s, vec2(0), 1.0);"), "explicit level"},
    {"frag", "100", ONLY_STRICT, "invariant gl_FrontFacing;", "can't be 'invariant'"},
    {"frag", "110", STRICT_GL, "uniform sampler2DRect s;" MAIN("gl_FragColor = texture2DRect(s, vec2(0));"), nullptr},
    {"frag", "110", ONLY_STRICT, "#extension GL_ARB_texture_rectangle : disable\nuniform sampler2DRect s;", "rectangle"},
    {"vert", "330", ONLY_STRICT, "layout(location = 0) attribute vec4 v;", "requires 'in' or 'out'"},
    {"vert", "330", ONLY_STRICT, "in layout(location = 0) vec4 v;", "order"},
    {"vert", "330", ONLY_STRICT, "layout(location = 0, location = 1) in vec4 v;", "repeating"},
    {"vert", "110", ONLY_STRICT, USE("ARB_explicit_attrib_location") "centroid out vec4 v;", "'centroid'"},
    {"vert", "120", ONLY_STRICT, "layout(std140) uniform;", "uniform block"},
    {"vert", "440", ONLY_STRICT, "uniform B { layout(offset = 16) int a; };", "'std140' or 'std430'"},
    {"vert", "440", ONLY_STRICT, "layout(xfb_offset = 4) out B { float a; double b; };", "multiple of 8"},
    {"vert", "150", ONLY_STRICT, "uniform B { int a; } b[];", "requires an explicit size"},
    {"vert", "330", ONLY_STRICT, "uniform B { int a; } b[2];" MAIN("b[b[0].a].a;"), "variable index"},
    {"vert", "310 es", ONLY_STRICT, "layout(binding = 0, location = 1) uniform atomic_uint n;", "location"},
    {"vert", "150", ONLY_STRICT, "out gl_PerVertex { float gl_ClipDistance[]; }; out float gl_ClipDistance[2];", "outside the block"},
    {"geom", "150", ONLY_STRICT, POINTS "out int gl_Layer;", "can't be redeclared"},
    {"geom", "150", STRICT_GL, "in vec4 a[2], b[3];", "an earlier array has 2"},
    {"geom", "400", STRICT_GL, POINTS MAIN("EmitStreamVertex(-1);"), "negative"},
    {"frag", "420", ONLY_STRICT, "layout(r32f) uniform image2D i;" MAIN("imageAtomicExchange(i, ivec2(0), 1.0);"), "of floats"},

    // OpenGL's own extensions.
    {"frag", "420", STRICT_GL, USE("NV_shader_atomic_float") "layout(r32f) uniform image2D i;" MAIN("imageAtomicAdd(i, ivec2(0), 1.0);"), nullptr},
    {"frag", "310 es", STRICT_GL, USE("NV_image_formats") "layout(rg8) readonly uniform lowp image2D i;", nullptr},
    {"frag", "310 es", GL, "layout(rg8) readonly uniform lowp image2D i;", "GL_NV_image_formats"},
    {"vert", "300 es", GL, MAIN("gl_ClipDistance[0] = 1.0;"), "GL_EXT_clip_cull_distance"},
    {"vert", "150", STRICT_GL, USE("AMD_vertex_shader_layer") "out gl_PerVertex { vec4 gl_Position; int gl_Layer; };" MAIN("gl_Layer = 1;"), nullptr},
    {"frag", "400", STRICT_GL, "uniform int n; out int c;" MAIN("c = gl_SampleMaskIn[n];"), nullptr},
    {"frag", "420", STRICT_GL, USE("ARB_bindless_texture"), nullptr},
    {"frag", "420", STRICT_GL, USE("ARB_bindless_texture") "uniform B { sampler2D s; };", nullptr},
    {"frag", "420", STRICT_GL, USE("ARB_bindless_texture") "uniform uvec2 h;" MAIN("texture(sampler2D(h), vec2(0));"), nullptr},
    {"frag", "420", GL, USE("ARB_bindless_texture") "uniform B { atomic_uint s; };", "can't have the type"},
    {"frag", "420", GL, USE("ARB_bindless_texture") "out sampler2D s;", "be samplers or images"},
    {"frag", "420", GL, USE("ARB_bindless_texture") "uniform ivec2 h;" MAIN("sampler2D(h);"), "cannot construct"},
    {"frag", "420", GL, USE("ARB_bindless_texture") MAIN("sampler2D s; samplerCube(s);"), "cannot construct"},
    {"frag", "420", GL, USE("ARB_bindless_texture") MAIN("sampler2D s; s == s;"), "opaque"},
    {"frag", "420", GL, USE("ARB_bindless_texture") "uniform sampler2D s; void f(out sampler2D p) {}" MAIN("f(s);"), "a uniform"},
    {"frag", "420", GL, USE("ARB_bindless_texture") "layout(bindless_sampler) uniform float x;", "not a sampler or an image"},
    {"frag", "420", GL, USE("ARB_bindless_texture") "layout(bindless_image) uniform; layout(bound_image) uniform;", "conflicts with"},
    {"frag", "420", GL, USE("ARB_bindless_texture") "struct S { layout(r32i) image2D i; };", "does not match"},
    {"vert", "430", GL, MAIN("float a[]; const int n = a.length(); float b[n];"), "constant integer"},
    {"vert", "450", VULKAN, SUBROUTINE, "only available in OpenGL"},
    {"vert", "330", GL, SUBROUTINE, "GL_ARB_shader_subroutine"},
    {"vert", "400", GL, SUBROUTINE "subroutine uniform T u;" MAIN("u(true);"), "no matching function"},
    {"vert", "400", GL, SUBROUTINE "subroutine uniform T u;" MAIN("u = u;"), "expected '('"},
    {"vert", "400", GL, SUBROUTINE "subroutine uniform T u[2];" MAIN("u[2](1.0);"), "out of range"},
    {"vert", "400", GL, SUBROUTINE MAIN("T(1.0);"), "not a function"},
    {"vert", "400", GL, SUBROUTINE "subroutine(T) float g(int x) { return 1.0; }", "the subroutine type 'T'"},
    {"vert", "400", GL, SUBROUTINE "subroutine(T) float g(float x);", "a definition"},
    {"vert", "400", GL, SUBROUTINE "layout(location = 1) subroutine uniform T u;", "needs '#version 430'"},
    {"vert", "400", GL, "subroutine int x;", "must be a uniform"},
    {"vert", "400", GL, "uniform B { subroutine int x; };", "'subroutine'"},
    {"frag", "300 es", GL, YUV "uniform yuvCscStandardEXT s;", "storage qualifier"},
    {"frag", "300 es", GL, YUV MAIN("itu_601 == itu_709;"), "invalid operands"},
    {"frag", "300 es", GL, YUV MAIN("yuvCscStandardEXT(1);"), "cannot construct"},
    {"frag", "300 es", GL, YUV MAIN("rgb_2_yuv(vec3(0), 1);"), "requires a 'vec3'"},
    {"frag", "300 es", GL, YUV "layout(yuv) out vec4 c;" MAIN("gl_FragDepth = 0.0;"), "can't write depth"},
    {"frag", "300 es", GL, YUV "layout(yuv, location = 0) out vec4 c;", "another layout"},
    {"frag", "300 es", GL, "int itu_601, yuvCscStandardEXT;", nullptr},

    // A macro's body is on the line of its call's closing parenthesis.
    {"vert", "450", VULKAN, "#define AT __LINE__\n#define F(a) AT * 10 + a\nint x[F(__LINE__\n) == 54 ? 1 : -1];", nullptr},
    {"frag", "450", VULKAN, USE("AMD_shader_explicit_vertex_parameter") "__explicitInterpAMD in uvec4 v; out uvec4 c;" MAIN("c = interpolateAtVertexAMD(v, 0u);"), nullptr},

    // Scopes.
    {"vert", "450", VULKAN, MAIN("for (int k = 0; k < 2; k++) if (k > 0) k++; k = 77;"), "undeclared identifier 'k'"},
    {"vert", "450", VULKAN, MAIN("for (int k = 0; k < 2; k++) { int k; }"), "redefinition of 'k'"},
    {"vert", "450", VULKAN, "const int x = 2;" MAIN("const int x = x + 1; int a[x == 3 ? 1 : -1];"), nullptr},
    {"vert", "450", VULKAN, "void f(int a) { int a; }", "redefinition of 'a'"},
    {"vert", "100", GL, "void f(int a) { int a; }", nullptr},
    {"vert", "450", VULKAN, MAIN("float sin; sin(1.0);"), "'sin' is not a function here"},
    {"vert", "450", VULKAN, "struct S { int a; };" MAIN("S S = S(1); S.a++;"), nullptr},
    {"vert", "450", VULKAN, "int gl_mine;", "reserved"},
    {"vert", "450", VULKAN, "struct S { vec4 gl_Position; }; void gl_mine() {}", nullptr},
    {"vert", "450", STRICT_GL, "struct S { vec4 gl_Position; };", "reserved"},
    {"vert", "450", VULKAN, "highp uniform U { vec4 u; } V; out V { vec4 a; };" MAIN("a = V.u;"), nullptr},
    {"vert", "450", STRICT_GL, "uniform U { vec4 u; } V; out V { vec4 a; };", "redefinition of 'V'"},
    {"vert", "450", VULKAN, "uniform U { vec4 u; } V; uniform V { vec4 a; };", "redefinition of 'V'"},
    {"vert", "450", VULKAN, "in vec4 V; out V { vec4 a; };", "redefinition of 'V'"},

    // Conversions and overloads, by version.
    {"vert", "110", GL, "float f = 1;", "cannot convert 'int' to 'float'"},
    {"vert", "120", GL, "float f = 1;", nullptr},
    {"vert", "330", GL, "uint u = 1;", "cannot convert 'int' to 'uint'"},
    {"vert", "330", GL, USE("ARB_gpu_shader5") "uint u = 1;", nullptr},
    {"vert", "310 es", VULKAN, "float f = 1;", "cannot convert 'int' to 'float'"},
    {"vert", "450", VULKAN, "int f(float a) { return 1; } bool f(double a) { return true; } int i = f(1);", nullptr},
    {"vert", "450", VULKAN, "void f(float a, int b) {} void f(int a, float b) {}" MAIN("f(1, 1);"), "ambiguous call"},
    {"vert", "450", VULKAN, "void f(out int a) { a = 1; }" MAIN("float x; f(x);"), nullptr},
    {"vert", "450", VULKAN, "void f(inout int a) {}" MAIN("float x; f(x);"), "no matching function"},
    {"vert", "450", VULKAN, "int f(); float f();", "different return type"},
    {"vert", "310 es", VULKAN, "float sin(int a) { return 0.0; }", "can't redeclare the built-in"},
    {"vert", "450", VULKAN, TYPES MAIN("int16_t a = 1s; a = bitfieldReverse(bitCount(a));"), nullptr},

    // An extension enables only its own features.
    {"vert", "130", GL, USE("ARB_gpu_shader_fp64") "double d; float sample, buffer;", nullptr},
    {"vert", "150", GL, USE("ARB_gpu_shader_fp64") "int i = bitCount(1);", "'bitCount"},
    {"vert", "450", VULKAN, TYPES "#extension GL_EXT_shader_explicit_arithmetic_types : disable\nint8_t a;", "'int8_t' needs"},
    {"tese", "310 es", VULKAN, USE("OES_tessellation_shader") USE("EXT_tessellation_shader") "#extension GL_EXT_tessellation_shader : disable\nlayout(quads) in; patch in vec4 p;", nullptr},
    {"vert", "450", VULKAN, USE("EXT_shader_16bit_storage") "buffer B { float16_t h; };" MAIN("h = h * h;"), "this use of 'float16_t'"},
    {"vert", "450", VULKAN, USE("EXT_shader_16bit_storage") "buffer B { float16_t h; };" MAIN("h = float16_t(2.0);"), nullptr},

    // Constructors and initializers.
    {"vert", "450", VULKAN, "vec4 v = vec4(vec2(1), 2);", "too few components"},
    {"vert", "450", VULKAN, "vec2 v = vec2(1, 2, 3);", "too many arguments"},
    {"vert", "450", VULKAN, "mat2 m = mat2(mat2(1), 1);", "only argument"},
    {"vert", "450", VULKAN, "float a[][2] = {{1, 2}, {3, 4}, {5, 6}}; int b[a.length() - 2];", nullptr},
    {"vert", "450", VULKAN, "vec2 v = {1, 2, 3};", "too many arguments"},
    {"vert", "450", VULKAN, USE("EXT_debug_printf") "int i = int(\"seven\");", "from 'string'"},
    {"vert", "120", GL, "float x[]; void f() { x[1] = 2.0; } float x[] = float[2](1.0, 2.0);", nullptr},
    {"vert", "120", GL, "float x[]; void f() { x[3] = 2.0; } float x[2];", "too small"},
    {"vert", "450", VULKAN, REFERENCES "int a[int(uint64_t(R(3ul)))];", nullptr},
    {"comp", "450", VULKAN, MATRICES "#define M coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator>\nconst M zero = M(0.0); buffer B { float b[]; };" MAIN("coopMatStore(zero, b, 0, 8, gl_CooperativeMatrixLayoutRowMajor);"), nullptr},

    // Write and read access.
    {"vert", "450", VULKAN, "in vec4 a;" MAIN("a.x = 1;"), "which is an input"},
    {"vert", "450", VULKAN, MAIN("vec2 v; v.xx = v;"), "repeats a component"},
    {"vert", "450", VULKAN, MAIN("int a; (a + 1)++;"), "l-value required"},
    {"vert", "450", VULKAN, "readonly buffer B { int a; };" MAIN("a = 1;"), "'readonly'"},
    {"vert", "450", VULKAN, "writeonly buffer B { int a; };" MAIN("int b = a;"), "'writeonly'"},
    {"vert", "450", VULKAN, "writeonly buffer B { int a; };" MAIN("a += abs(a);"), nullptr},
    {"vert", "450", STRICT_GL, "writeonly buffer B { int a; };" MAIN("a += 1;"), "'writeonly'"},
    {"tesc", "450", VULKAN, "layout(vertices = 3) out;" MAIN("gl_out[0].gl_PointSize = 1;"), "gl_InvocationID"},
    {"vert", "450", VULKAN, REFERENCES MAIN("R r[2]; r[0] = R(8ul); r[0] += 1;"), nullptr},
    {"vert", "450", VULKAN, USE("EXT_buffer_reference2") "layout(buffer_reference) buffer R; void f(R r) { r + 1; }", "has no size"},
    {"vert", "450", VULKAN, REFERENCES "void f(R r, int c[2]) { R s = c ? r : r; }", "must be a 'bool'"},

    // Precision.
    {"frag", "310 es", VULKAN, "float f;", "no default precision"},
    {"frag", "310 es", VULKAN, MAIN("{ precision lowp float; float a; } float b;"), "no default precision"},
    {"vert", "310 es", VULKAN, "lowp bool b;", "can't have a precision"},

    // Specialization constants.
    {"vert", "450", VULKAN, "layout(constant_id = 70000) const int N = 2; const int M = N * 2; int a[M];", nullptr},
    {"vert", "450", VULKAN, "layout(constant_id = 1) const float F = 2; const float G = F * 2;", "constant expression"},
    {"vert", "450", VULKAN, "layout(constant_id = 1) const int A = 1; layout(constant_id = 1) const int B = 1;", "already used by 'A'"},
    {"vert", "450", VULKAN, "layout(constant_id = 1) const int N = 2; int a[N]; int b[N] = a;", "can't have an initializer"},
    {"vert", "450", VULKAN, "layout(constant_id = 1) const int N = 2; out float a[2][N];", "specialized"},
    {"vert", "450", VULKAN, "layout(constant_id = 1) const int N = 2; buffer B { int a[N % -3 + 2]; layout(offset = 4) int b; };", nullptr},
    {"vert", "450", VULKAN, "layout(constant_id = 3) gl_MaxImageUnits;" MAIN("switch (1) { case gl_MaxImageUnits: break; }"), "can't be specialized"},
    {"vert", "450", VULKAN, "layout(constant_id = 3) gl_MaxImageUnits;" MAIN("gl_PointSize = gl_MaxImageUnits;"), nullptr},

    // Layouts.
    {"vert", "450", VULKAN, "layout(set = 300, binding = 70000) uniform sampler2D s;", nullptr},
    {"vert", "450", VULKAN, "uniform B { vec4 a; layout(offset = 8) float b; };", "starts before the end of 'a'"},
    {"vert", "450", VULKAN, "uniform B { layout(offset = 4) vec2 a; };", "multiple of its alignment"},
    {"vert", "450", VULKAN, "layout(location = 0) out mat2 a; layout(location = 1) out float b;", "overlaps"},
    {"vert", "450", VULKAN, "layout(location = 0, component = 3) out vec2 a;", "can't start at component 3"},
    {"vert", "450", VULKAN, "layout(xfb_offset = 0) out vec4 a; layout(xfb_offset = 8) out float b;", "overlaps"},
    {"frag", "450", VULKAN, "layout(location = 8) out vec4 a;", "gl_MaxDrawBuffers"},
    {"frag", "450", VULKAN, "in int a;", "must be 'flat'"},
    {"frag", "450", VULKAN, "in B { int a; };", "must be 'flat'"},
    {"frag", "450", VULKAN, "layout(depth_any) out float gl_FragDepth; layout(depth_less) out float gl_FragDepth;", "contradicts"},
    {"geom", "450", VULKAN, "layout(lines, points) in; layout(points, max_vertices = 2, max_vertices = 1) out;" POINTS, nullptr},
    {"geom", "450", VULKAN, POINTS "layout(lines) in;", "contradicts"},
    {"geom", "450", VULKAN, POINTS "in float a[2];", "the stage needs 1"},
    {"geom", "450", VULKAN, "layout(points) in;", "must declare its output primitive"},
    {"comp", "450", VULKAN, "layout(local_size_x = 100000) in;", "exceeds the limit"},
    {"vert", "450", VULKAN, "struct S { layout(offset = 0) int a; };", "can't have the qualifier 'layout'"},

    // Built-ins.
    {"vert", "450", VULKAN, "out gl_PerVertex { vec4 gl_Position; };" MAIN("gl_PointSize = 1;"), "not in the redeclaration"},
    {"vert", "450", VULKAN, "out gl_PerVertex { vec4 gl_Position; } gl_PerVertex;", "without an instance name"},
    {"vert", "450", VULKAN, MAIN("gl_ClipDistance[gl_MaxClipDistances] = 1;"), "gl_MaxClipDistances"},
    {"vert", "450", VULKAN, MAIN("dFdx(1.0);"), "not available in vertex shaders"},
    {"frag", "450", VULKAN, "flat in double d; out float f;" MAIN("f = float(interpolateAtCentroid(d));"), "cannot interpolate doubles"},
    {"frag", "450", VULKAN, "uniform sampler2D s;" MAIN("textureOffset(s, vec2(0), ivec2(99));"), "texel offset"},
    {"frag", "450", VULKAN, USE("ARB_sparse_texture_clamp") USE("ARB_sparse_texture2") "uniform isampler2D s;" MAIN("ivec4 t; sparseTextureOffsetClampARB(s, vec2(0), ivec2(1), 2.0, t);"), nullptr},
    {"frag", "450", VULKAN, MAIN("gl_SampleMask[1] = 0;"), "out of range"},
    {"comp", "450", VULKAN, SCOPES "void f(int s) { atomicAdd(n, 1, gl_ScopeDevice, gl_StorageSemanticsShared, s); }", "must be a constant"},
    {"comp", "450", VULKAN, SCOPES MAIN("atomicAdd(n + 1, 1);"), "l-value required"},
    {"comp", "450", VULKAN, SCOPES MAIN("atomicCompSwap(n, 1, 2, gl_ScopeWorkgroup, 0, 0, gl_StorageSemanticsShared, gl_SemanticsAcquire);"), "stronger"},
    {"vert", "450", VULKAN, USE("EXT_nonuniform_qualifier") "int i = nonuniformEXT(1, 2);", "one argument"},
    {"vert", "450", VULKAN, USE("EXT_spirv_intrinsics") "spirv_instruction(extensions = [1], id = 1) void f();", "expected a string"},

    // Statements.
    {"vert", "450", VULKAN, MAIN("switch (1) { case 1: case 1: break; }"), "duplicate label"},
    {"vert", "450", VULKAN, MAIN("continue;"), "must be in a loop"},
    {"vert", "450", VULKAN, "int f() { return; }", "must return a value"},
    {"vert", "450", VULKAN, "void f(); void g() { f(); } void f() { g(); }", "recursively"},
    {"vert", "450", VULKAN, ";", "empty declaration"},
    {"vert", "450", GL, ";", nullptr},
};
// clang-format on

static void check_rule(const struct rule *rule)
{
    char text[1024];
    snprintf(text, sizeof text, "#version %s\n%s\n%s", rule->version, rule->text,
             strstr(rule->text, "main(") ? "" : MAIN(""));
    struct glspv_source source = {"a", text, 0, glspv_stage_from_word(rule->stage)};
    struct glspv_options options = {.size = sizeof options,
                                    .target = GLSPV_TARGET_VULKAN_1_2,
                                    .dialect = rule->mode == VULKAN ? GLSPV_DIALECT_TARGET
                                                                    : GLSPV_DIALECT_GL,
                                    .strict = rule->mode >= STRICT_GL,
                                    .auto_bind_uniforms = true,
                                    .auto_map_locations = true,
                                    .validate = true};
    struct glspv_result *result = glspv_compile(&source, &options);
    bool passed = rule->error ? result->status == GLSPV_ERROR_SOURCE &&
                                    strstr(result->diagnostics[0]->message, rule->error)
                              : result->status == GLSPV_OK;
    ck_assert_msg(passed, "expected %s for\n%s\n%s", rule->error ? rule->error : "success", text,
                  result->log);
    glspv_result_free(result);
}

START_TEST(enforces_rule)
{
    const struct rule *rule = &rules[_i];
    check_rule(rule);
    if (rule->mode == ONLY_STRICT)
        check_rule(&(struct rule){rule->stage, rule->version, GL, rule->text, nullptr});
}
END_TEST

static struct glspv_result *link_sources(const char *first, const char *second)
{
    struct glspv_source sources[] = {{"a.geom", first, 0, GLSPV_STAGE_AUTO},
                                     {"b.geom", second, 0, GLSPV_STAGE_AUTO}};
    return glspv_link(
        sources, 2,
        &(struct glspv_options){.size = sizeof(struct glspv_options), .dialect = GLSPV_DIALECT_GL});
}

START_TEST(links_multiple_sources_of_a_stage)
{
    static const char *const cases[][3] = {
        {"layout(points) in; void f();" MAIN("f();"),
         "layout(points, max_vertices = 1) out; void f() {}", nullptr},
        {POINTS "float a[];" MAIN("a[1] = 1;"), "float a[4];", nullptr},
        {POINTS "float a[];" MAIN("a[5] = 1;"), "float a[4];", "too small"},
        {POINTS "float a;" MAIN(""), "int a;", "differs in its type"},
        {POINTS "float a = 1;" MAIN(""), "float a = 2;", "differs in its initializer"},
        {POINTS MAIN(""), "layout(lines) in;", "contradicts"},
        {POINTS MAIN(""), MAIN(""), "redefinition of function 'main'"},
        {POINTS MAIN("f();"), "void f() {}", "undeclared function"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        char first[256], second[256];
        snprintf(first, sizeof first, "#version 450\n%s", cases[i][0]);
        snprintf(second, sizeof second, "#version 450\n%s", cases[i][1]);
        struct glspv_result *result = link_sources(first, second);
        ck_assert_msg(cases[i][2] ? result->status && strstr(result->log, cases[i][2])
                                  : !result->status,
                      "case %d: %s", i, result->log);
        glspv_result_free(result);
    }
}
END_TEST

START_TEST(checks_a_source_without_its_stage)
{
    struct glspv_options options = {.size = sizeof options, .output = GLSPV_OUTPUT_NONE};
    struct glspv_source source = {"a.geom", "#version 450\nvoid g(); void f() { g(); }", 0,
                                  GLSPV_STAGE_AUTO};
    struct glspv_result *result = glspv_compile(&source, &options);
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    ck_assert_uint_eq(result->module_count, 0);
    glspv_result_free(result);

    source.text = "#version 450\nvoid f() { g(); }";
    result = glspv_compile(&source, &options);
    ck_assert_int_eq(result->status, GLSPV_ERROR_SOURCE);
    glspv_result_free(result);
}
END_TEST

START_TEST(folding_ignores_rounding_mode)
{
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    struct glspv_source source = {
        "a.vert",
        "#version 450\n"
        "int a[floatBitsToUint(1.0 / 3.0) == 0x3eaaaaabu && floatBitsToUint(0.7) == 0x3f333333u &&"
        "      unpackDouble2x32(1.0lf / 3.0lf).x == 0x55555555u && 0.1lf + 0.2lf == "
        "0.30000000000000004lf ? 1 : -1];" MAIN(""),
        0, GLSPV_STAGE_AUTO};
    for (int i = 0; i < COUNT(modes); i++) {
        fesetround(modes[i]);
        struct glspv_result *result = glspv_compile(&source, nullptr);
        ck_assert_int_eq(fegetround(), modes[i]);
        fesetround(FE_TONEAREST);
        ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
        glspv_result_free(result);
    }
}
END_TEST

void add_rules_tests(TCase *tests)
{
    tcase_add_loop_test(tests, enforces_rule, 0, COUNT(rules));
    tcase_add_test(tests, links_multiple_sources_of_a_stage);
    tcase_add_test(tests, checks_a_source_without_its_stage);
    tcase_add_test(tests, folding_ignores_rounding_mode);
}
