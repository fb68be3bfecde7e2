// The API, versions and extensions that a GL layer supports, and the WebGL-specific rules.
#include "support.h"

#include <stdio.h>
#include <string.h>

#define MAIN(body) "void main() { " body " }"
#define USE(name) "#extension GL_" name " : require\n"
#define HAS(name) "#ifndef " name "\n#error lacks\n#endif\n"
#define LACKS(name) "#ifdef " name "\n#error has\n#endif\n"
#define ES3 "#version 300 es\n"
#define FLOATS "precision mediump float;"
#define X16 "xxxxxxxxxxxxxxxx"
#define X256 X16 X16 X16 X16 X16 X16 X16 X16 X16 X16 X16 X16 X16 X16 X16 X16
#define NESTED "struct A { int x; }; struct B { A a[2]; }; struct C { B b; }; struct D { C c; };"

#define ES31 "#version 310 es\n"
#define PLANES ES3 USE("ANGLE_shader_pixel_local_storage") FLOATS
#define PLANE "layout(binding = 0, rgba8) uniform lowp pixelLocalANGLE p;"

enum { ANY, CORE, COMPATIBILITY, ES, WEBGL1, WEBGL2 };

// `extension` is the only supported extension, or NULL for all. `error` is a substring of the log,
// or NULL.
// clang-format off
static const struct {
    int api;
    uint32_t max_version;
    const char *extension, *name, *text, *error;
} shaders[] = {
    {CORE, 330, nullptr, "a.vert", "#version 330\n", nullptr},
    {CORE, 330, nullptr, "a.vert", "#version 400\n", "the highest is 330"},
    {CORE, 0, nullptr, "a.vert", "#version 150 compatibility\n", "does not support compatibility shaders"},
    {CORE, 0, nullptr, "a.vert", "#version 140\n" MAIN("gl_Position = gl_Vertex;"), "removed"},
    {CORE, 0, nullptr, "a.vert", "#version 150\n" USE("ARB_compatibility"), "not supported"},
    {COMPATIBILITY, 0, nullptr, "a.vert", "#version 140\n" MAIN("gl_Position = ftransform();"), nullptr},
    {COMPATIBILITY, 330, "", "a.vert", "#version 100\n", "GL_ARB_ES2_compatibility"},
    {COMPATIBILITY, 330, "GL_ARB_ES2_compatibility", "a.vert", "#version 100\n", nullptr},
    {CORE, 430, "", "a.vert", ES3, nullptr},
    {CORE, 460, "", "a.vert", "#version 320 es\n", "GL_ARB_ES3_2_compatibility"},
    {CORE, 0, nullptr, "a.vert", "#version 330\n" LACKS("GL_VERTEX_SHADER") LACKS("GL_OES_texture_3D"), nullptr},
    {ES, 0, nullptr, "a.vert", HAS("GL_ES"), nullptr},
    {ES, 0, nullptr, "a.vert", "#version 330\n", "does not support desktop GLSL"},
    {ES, 300, nullptr, "a.vert", "#version 310 es\n", "the highest is 300"},
    {ES, 0, "GL_OES_texture_3D", "a.vert", HAS("GL_OES_texture_3D") LACKS("GL_EXT_frag_depth"), nullptr},
    {ES, 0, "GL_OES_texture_3D", "a.vert", USE("EXT_frag_depth"), "not supported"},
    {ES, 0, "", "a.frag", "#extension all : warn\n" MAIN("dFdx(1.0);"), "'dFdx' needs"},
    {ES, 0, "GL_EXT_geometry_shader", "a.vert", "#version 310 es\n" USE("EXT_geometry_shader") LACKS("GL_OES_shader_io_blocks") "out B { vec4 v; };", nullptr},
    {ES, 0, "GL_KHR_shader_subgroup_basic", "a.vert", "#version 310 es\n" HAS("GL_KHR_shader_subgroup_basic"), nullptr},
    {ES, 0, "GL_NV_image_formats", "a.vert", "#version 310 es\n" USE("NV_image_formats") "layout(r16) readonly uniform lowp image2D i;", "GL_EXT_texture_norm16"},
    {ANY, 0, "GL_ARB_gpu_shader5", "a.vert", "#version 150\n" HAS("GL_ARB_gpu_shader5") LACKS("GL_ARB_gpu_shader_fp64"), nullptr},
    {ANY, 330, nullptr, "a.vert", "", "needs an API"},

    {WEBGL1, 0, nullptr, "a.vert", ES3, "the highest is 100"},
    {WEBGL2, 0, nullptr, "a.vert", "\n" ES3, "first line"},
    {WEBGL1, 0, nullptr, "a.vert", HAS("GL_OES_standard_derivatives") LACKS("GL_OES_texture_3D"), nullptr},
    {WEBGL2, 0, nullptr, "a.vert", LACKS("GL_OES_standard_derivatives"), nullptr},
    {WEBGL2, 0, nullptr, "a.vert", ES3 USE("ANGLE_clip_cull_distance") USE("ANGLE_multi_draw") MAIN("gl_CullDistance[0] = float(gl_DrawID);"), nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "int webgl_x;", "reserved"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "struct S { int _webgl_x; };", "reserved"},
    {WEBGL1, 0, nullptr, "a.vert", "int webgl, a__b, " X256 ";", nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "int y" X256 ";", "longer than 256"},
    {WEBGL2, 0, nullptr, "a.vert", "int y" X256 ";", nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "#define UNUSED y" X256, "longer than 256"},
    {WEBGL1, 0, nullptr, "a.vert", "void f(int k) { int k; }", "redefinition"},
    {WEBGL1, 0, nullptr, "a.vert", "void f(struct S { int m; } s) {}", "can't define a struct"},
    {WEBGL1, 0, nullptr, "a.vert", NESTED, nullptr},
    {WEBGL1, 0, nullptr, "a.vert", NESTED "struct E { D d; };", "nesting limit of 4"},
    {WEBGL1, 0, nullptr, "a.vert", "// a \\\n b\n", nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "#define D defined(D)\n#if D\n#endif\n", "'defined'"},
    {WEBGL1, 0, nullptr, "a.vert", "#define D 1\n#if D && defined(D)\n#endif\n", nullptr},
    {WEBGL1, 0, nullptr, "a.frag", MAIN("dFdx(1.0);") "\n" USE("OES_standard_derivatives"), nullptr},
    {WEBGL1, 0, nullptr, "a.frag", "int x;\n#extension GL_EXT_frag_depth : disable\n", "before any code"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "int x;\n" USE("ANGLE_multi_draw"), "before any code"},
    {WEBGL1, 0, nullptr, "a.vert", "uniform float u; float a = sin(u), b = a + 1.0;", nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "attribute float v; float a = v;", "initializer of global"},
    {WEBGL1, 0, nullptr, "a.vert", "float a, b = a++;", "initializer of global"},
    {WEBGL1, 0, nullptr, "a.vert", "float f() { return 1.0; } float a = f();", "initializer of global"},
    {WEBGL1, 0, nullptr, "a.vert", "uniform sampler2D s; vec4 a = texture2D(s, vec2(0));", "initializer of global"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "uniform float u; float a = u;", "not constant"},

    {WEBGL1, 0, nullptr, "a.vert", "uniform vec4 u[2]; vec4 a[4096];" MAIN("mat4 b[1024];"), nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "float a[16385];", "'a' exceeds the limit of 65536 bytes"},
    {WEBGL1, 0, nullptr, "a.vert", "struct S { mat4 m[32]; };" MAIN("S local[33];"), "'local' exceeds"},
    {WEBGL1, 0, nullptr, "a.vert", "void f(out vec4 p[4097]) {}", "'p' exceeds"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "out vec4 o[4097];", "'o' exceeds"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "struct S { vec4 v[4096]; } s;" MAIN("S[2](s, s);"), "'S[2]' exceeds"},
    {ES, 0, nullptr, "a.vert", "float a[16385];", nullptr},

    // Appendix A.
    {WEBGL1, 0, nullptr, "a.vert", MAIN("for (int i = 4; i > 0; --i) for (float x = 0.0; x != 2.0; x += 0.5) {}"), nullptr},
    {WEBGL1, 0, nullptr, "a.vert", MAIN("while (false) {}"), "be a 'for'"},
    {WEBGL2, 0, nullptr, "a.vert", MAIN("do {} while (false);"), "be a 'for'"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 MAIN("do {} while (false);"), nullptr},
    {WEBGL1, 0, nullptr, "a.vert", MAIN("int i; for (i = 0; i < 4; i++) {}"), "declares one"},
    {WEBGL1, 0, nullptr, "a.vert", MAIN("for (int i = 0, k = 0; i < 4; i++) {}"), "declares one"},
    {WEBGL1, 0, nullptr, "a.vert", "uniform int n;" MAIN("for (int i = n; i < 4; i++) {}"), "constant value"},
    {WEBGL1, 0, nullptr, "a.vert", "uniform int n;" MAIN("for (int i = 0; i < n; i++) {}"), "compare its index"},
    {WEBGL1, 0, nullptr, "a.vert", MAIN("for (int i = 1; i < 4; i *= 2) {}"), "add a constant"},
    {WEBGL1, 0, nullptr, "a.vert", MAIN("for (int i = 0; i < 4; i++) i = 2;"), "loop's index"},
    {WEBGL1, 0, nullptr, "a.vert", "void f(out int x) {}" MAIN("for (int i = 0; i < 4; i++) f(i);"), "loop's index"},
    {WEBGL1, 0, nullptr, "a.vert", "uniform vec4 a[4]; uniform int n;" MAIN("gl_Position = a[n];"), nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "uniform sampler2D s[2]; uniform int n;" MAIN("texture2D(s[n], vec2(0));"), "loop indices"},
    {WEBGL1, 0, nullptr, "a.vert", "uniform int n;" MAIN("gl_Position[n] = 1.0;"), "loop indices"},
    {WEBGL1, 0, nullptr, "a.frag", FLOATS "uniform vec4 a[4]; uniform int n;" MAIN("gl_FragColor = a[n];"), "loop indices"},
    {WEBGL1, 0, nullptr, "a.frag", FLOATS "uniform vec4 a[4];" MAIN("for (int i = 0; i < 2; i++) gl_FragColor += a[2 * i + 1];"), nullptr},

    {WEBGL2, 0, nullptr, "a.frag", MAIN("gl_FragData[1] = vec4(1);"), "must be 0"},
    {WEBGL1, 0, nullptr, "a.frag", USE("EXT_draw_buffers") MAIN("gl_FragData[1] = vec4(1);"), nullptr},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "uniform B { vec4 v; };", nullptr},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "layout(shared) uniform B { vec4 v; };", "only the layout 'std140'"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 MAIN("int a[2], b[2]; a = true ? a : b;"), "does not accept"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "void f() {}" MAIN("f(), 1;"), "does not accept 'void'"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "uniform B { vec4 v; } b;" MAIN("b;"), "'B' can't be used as a value"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "uniform B { vec4 v; } b[2];" "int f() { return (b[0], 1); }", "'B' can't be used as a value"},
    {ANY, 0, nullptr, "a.vert", "uniform struct S { sampler2D s; } u; void f() { u; }", "'S' can't be used as a value"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "uniform struct { sampler2D s; } u[2];" MAIN("textureSize(u[gl_VertexID].s, 0);"), "must be a constant"},
    {ES, 0, nullptr, "a.vert", ES3 "uniform struct { sampler2D s; } u[2];" MAIN("textureSize(u[gl_VertexID].s, 0);"), nullptr},
    {WEBGL2, 0, nullptr, "a.frag", ES3 USE("EXT_conservative_depth") "layout(depth_unchanged) out highp float gl_FragDepth;", "'depth_unchanged'"},

    // What ANGLE and Mesa accept.
    {WEBGL1, 0, nullptr, "a.vert", "struct S { float[2] m; }; float f(vec2[3] p) { return p[2].x; }", nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "float[2] a;", "an array as a value"},
    {WEBGL1, 0, nullptr, "a.vert", "float isampler1D, usampler3D, isampler2DRect;", nullptr},
    {WEBGL1, 0, nullptr, "a.vert", "float sampler3D;", "reserved"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "float isampler1D;", "reserved"},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "uniform float step;" MAIN("gl_PointSize = step;"), nullptr},
    {WEBGL2, 0, nullptr, "a.vert", ES3 "uniform float step;" MAIN("step(0.0, 1.0);"), "not a function"},

    // Pixel local storage.
    {WEBGL2, 0, nullptr, "a.frag", PLANES "layout(rgba8) uniform lowp pixelLocalANGLE p;", "requires layout(binding"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES "layout(binding = 0) uniform lowp pixelLocalANGLE p;", "requires the format"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES "layout(binding = 0, r32ui) uniform lowp pixelLocalANGLE p;", "does not match"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES "layout(binding = 0, r32f) uniform pixelLocalANGLE p;", "no default precision"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES "layout(binding = 0, r32f) uniform lowp pixelLocalANGLE p[2];", "can't be an array"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES "struct S { lowp pixelLocalANGLE p; };", "struct's member"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES "void f(layout(rgba8) lowp pixelLocalANGLE p) {}", "have a format"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES "layout(binding = 1) uniform sampler2D s;", "'#version 310 es'"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES PLANE "layout(binding = 0, r32f) uniform lowp pixelLocalANGLE q;", "another plane"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES PLANE "void f() { discard; }", "'discard'"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES PLANE MAIN("return;"), "return from 'main'"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES PLANE MAIN("gl_FragDepth = 0.0;"), "write 'gl_FragDepth'"},
    {WEBGL2, 0, nullptr, "a.frag", PLANES MAIN("gl_FragDepth = 0.0; discard;"), nullptr},
    {WEBGL2, 0, nullptr, "a.vert", PLANES PLANE, "pixelLocalANGLE"},
    {ES, 0, nullptr, "a.frag", ES31 USE("ANGLE_shader_pixel_local_storage") PLANE "layout(r32f) uniform highp image2D i;", "declare the image 'i'"},
    {ES, 0, nullptr, "a.frag", ES31 USE("ANGLE_shader_pixel_local_storage") PLANE MAIN("imageLoad(p, ivec2(0));"), "no matching function"},
};
// clang-format on

START_TEST(enforces_supported_api_and_extensions)
{
    char text[1024];
    snprintf(text, sizeof text, "%s\n%s", shaders[_i].text,
             strstr(shaders[_i].text, "main(") ? "" : MAIN(""));
    options.dialect = GLSPV_DIALECT_GL;
    options.target = GLSPV_TARGET_VULKAN_1_1;
    gl.api = shaders[_i].api;
    gl.max_version = shaders[_i].max_version;
    gl.extensions = shaders[_i].extension ? &shaders[_i].extension : nullptr;
    gl.extension_count = shaders[_i].extension != nullptr;
    const struct glspv_source *sources = SOURCES({.name = shaders[_i].name, .text = text});
    if (shaders[_i].error)
        expect_link_failure(sources, shaders[_i].error);
    else
        compile_source(sources);
}
END_TEST

START_TEST(enforces_webgl_link_rules)
{
    const struct glspv_source *name_conflict =
        SOURCES(VERT(
                    100, attribute vec4 v; void main() { gl_Position = v; }),
                FRAG(100, uniform lowp vec4 v; void main() { gl_FragColor = v; }));
    const struct glspv_source *overlapping_attributes =
        SOURCES(VERT(
                    100, attribute vec4 a; attribute vec4 b; void main() { gl_Position = a + b; }),
                FRAG(100, void main(){}));
    options.dialect = GLSPV_DIALECT_GL;
    options.strict = true;
    link_options.attributes = (struct glspv_location_binding[]){{"a", 1, 0}, {"b", 1, 0}};
    link_options.attribute_count = 2;
    gl.api = GLSPV_GL_API_ES;
    link_program(name_conflict);
    link_program(overlapping_attributes);
    gl.api = GLSPV_GL_API_WEBGL1;
    link_program(name_conflict);
    expect_strict_link_failure(overlapping_attributes, "overlaps another");

    gl.api = GLSPV_GL_API_WEBGL2; // unused attributes may alias only in version 100
    link_program(SOURCES(VERT(100, attribute vec4 a; attribute vec4 b; void main(){}),
                         FRAG(100, void main(){})));
    expect_strict_link_failure(
        SOURCES(VERT(300 es, in vec4 a; in vec4 b; void main(){}), FRAG(300 es, void main(){})),
        "'b' overlaps another attribute, 'a', at location 1");
    expect_strict_link_failure(
        SOURCES(VERT(300 es, layout(location = 0) in mat2 m; in vec4 b; void main(){}),
                FRAG(300 es, void main(){})),
        "'b' overlaps another attribute, 'm'");
}
END_TEST

START_TEST(geometry_parameters_come_from_link_options)
{
    const struct glspv_source *source =
        SOURCES({.name = "a.geom",
                 .text = USE("ARB_geometry_shader4") "varying in float w[];" MAIN(
                     "gl_Position = gl_PositionIn[3] * w[gl_PrimitiveIDIn]; EmitVertex();")});
    options.dialect = GLSPV_DIALECT_GL;
    link_options.geometry_input = GLSPV_GL_LINES_ADJACENCY;
    expect_link_failure(source, "'geometry_vertices' from 1 to 256, not 0");
    link_options.geometry_vertices = 5;
    const struct glspv_reflection *reflection = compile_source(source);
    ck_assert_uint_eq(reflection->geometry_input, 0xA);  // GL_LINES_ADJACENCY
    ck_assert_uint_eq(reflection->geometry_output, 0x5); // GL_TRIANGLE_STRIP
    ck_assert_uint_eq(reflection->geometry_vertices, 5);
    link_options.geometry_input = GLSPV_GL_DEFAULT_PRIMITIVE;
    expect_link_failure(source, "index 3 is out of range");

    options.output = GLSPV_OUTPUT_NONE; // glCompileShader assumes no primitive
    glspv_result_free(result);
    result = glspv_compile(source, &options);
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
}
END_TEST

START_TEST(coherent_pixel_local_storage_has_interlock)
{
    options.dialect = GLSPV_DIALECT_GL;
    gl.api = GLSPV_GL_API_WEBGL2;
    gl.extensions = (const char *[]){"GL_ANGLE_shader_pixel_local_storage",
                                     "GL_ANGLE_shader_pixel_local_storage_coherent"};
    gl.extension_count = 2;
    compile_source(SOURCES(
        {.name = "a.frag", .text = PLANES PLANE MAIN("pixelLocalStoreANGLE(p, vec4(1));")}));
    ck_assert(module_contains(0, "PixelInterlockOrderedEXT"));
    ck_assert(module_contains(0, "OpBeginInvocationInterlockEXT"));
    ck_assert(module_contains(0, "OpEndInvocationInterlockEXT"));
}
END_TEST

START_TEST(pixel_local_storage_is_reflected)
{
    options.dialect = GLSPV_DIALECT_GL;
    const struct glspv_reflection *reflection = compile_source(
        SOURCES({.name = "a.frag",
                 .text = PLANES PLANE
                 "layout(binding = 3, r32ui) uniform highp upixelLocalANGLE unused;" MAIN(
                     "pixelLocalStoreANGLE(p, vec4(1));")}));
    ck_assert_uint_eq(reflection->uniform_count, 0);
    ck_assert_uint_eq(reflection->descriptor_count, 2);
    ck_assert_int_eq(reflection->descriptors[1]->type, GLSPV_DESCRIPTOR_STORAGE_IMAGE);
    ck_assert_int_eq(reflection->descriptors[1]->attachment, 3);
}
END_TEST

START_TEST(yuv_is_reflected)
{
    options.dialect = GLSPV_DIALECT_GL;
    ck_assert(
        compile_source(&(struct glspv_source){
                           .name = "a.frag",
                           .text = ES3 USE("EXT_YUV_target") FLOATS
                           "uniform __samplerExternal2DY2YEXT s; layout(yuv) out vec4 c;" MAIN(
                               "c = texture(s, vec2(0));")})
            ->yuv_output);
    ck_assert_uint_eq(ENTRY(uniform, "s")->gl_type, 0x8BE7);
}
END_TEST

TCase *create_gl_api_tests(void)
{
    const TTest *tests[] = {
        enforces_webgl_link_rules, yuv_is_reflected, pixel_local_storage_is_reflected,
        coherent_pixel_local_storage_has_interlock, geometry_parameters_come_from_link_options};
    TCase *all = create_test_case("gl_api", tests, COUNT(tests));
    tcase_add_loop_test(all, enforces_supported_api_and_extensions, 0, COUNT(shaders));
    return all;
}
