// Nonstandard GL source that is accepted because drivers accept it, and source that is still
// rejected.
#include "frontend_test.h"

#define USING(version, extension) "#version " version "\n#extension GL_" extension " : require\n"
#define ES_FLOATS "precision mediump float;\n"

static const struct {
    const char *name, *text, *error;
} cases[] = {
    {"a.frag",
     USING("120", "ARB_arrays_of_arrays") "#if __VERSION__ != 120 || !GL_ARB_arrays_of_arrays || "
                                          "defined GL_core_profile\n#error\n#endif\n"
                                          "uniform sampler2D texture[2][2]; varying vec2 sample; "
                                          "uniform float buffer, shared, uint;\n"
                                          "struct patch { float flat; }; int round(float layout) { "
                                          "return int(layout); }\n"
                                          "void main() { gl_FragColor = texture2D(texture[1][0], "
                                          "sample) * patch(buffer + shared).flat;\n"
                                          "gl_FragColor[round(uint)] = 1.0; }",
     nullptr},
    {"a.frag", "#version 120\nuniform float a[2][2]; void main() {}", "array of arrays"},
    {"a.frag", "#version 120\n#extension GL_ARB_arrays_of_arrays : disable\nuniform float a[2][2];",
     "array of arrays"},
    {"a.frag",
     USING("150", "ARB_gpu_shader5") "sample in vec4 v; out vec4 c; void main() { c = fma(v, v, "
                                     "vec4(bitCount(int(v.x)))); }",
     nullptr},
    {"a.vert",
     USING("400", "ARB_gpu_shader_int64") "uniform int64_t i; void main() { gl_Position = "
                                          "vec4(abs(i) + 1l); }",
     nullptr},
    {"a.comp",
     USING("330", "ARB_compute_shader") "layout(local_size_x = 2) in; shared uint n; void main() { "
                                        "atomicAdd(n, 1u); }",
     nullptr},
    {"a.vert",
     USING("130", "ARB_separate_shader_objects") "out vec4 gl_Position; void main() { gl_Position "
                                                 "= gl_Vertex; }",
     nullptr},
    {"a.comp", "#version 430\nlayout(binding = 2) uniform atomic_uint n; void main() {}", nullptr},
    {"a.frag", "#version 120\nint a[16777217.0 == 16777216.0 ? 1 : -1]; void main() {}", nullptr},
    {"a.comp", "#version 330\nvoid main() {}", "a compute shader needs '#version 430'"},
    {"a.vert",
     USING("130", "ARB_cull_distance") "out float gl_CullDistance[2]; void main() { gl_Position = "
                                       "gl_Vertex; gl_CullDistance[1] = 1.0; }",
     nullptr},
    {"a.vert",
     USING("120", "ARB_draw_instanced") "void main() { gl_Position = vec4(gl_InstanceIDARB); }",
     nullptr},
    {"a.vert",
     USING("100", "EXT_draw_instanced") "void main() { gl_Position = vec4(gl_InstanceIDEXT); }",
     nullptr},
    {"a.frag", USING("100", "EXT_draw_buffers") "void main() { gl_FragData[2] = vec4(1); }",
     nullptr},
    {"a.frag",
     USING("120", "EXT_gpu_shader4") "uniform sampler2DArrayShadow s; uniform sampler2D t; uniform "
                                     "unsigned int n; varying out vec4 c;\n"
                                     "void main() { c = shadow2DArray(s, shadow2DArray(s, vec4(n "
                                     ">> 1))).rgba;\n"
                                     "#pragma debug(on)\nc += texelFetch2D(t, ivec2(0), 0); }",
     nullptr},
    {"a.frag", USING("120", "VENDOR_imagined"), "extension not supported"},
    {"a.frag",
     "#define X 1.0f + \\\n 2.0\nprecision highp float; varying lowp vec4 v;\n"
     "void main() { mediump float filter = X; gl_FragColor = v * filter; }",
     nullptr},
    {"a.frag", "#version 110\n// No continuation here: \\\nvoid main() {}", nullptr},
    {"a.frag", "#version 110\nvoid main() { uint a; }", "'uint' needs '#version 130'"},
    {"a.frag", "#version 100\nvoid main() { int a = 1 << 2; }", "integer operator needs"},
    {"a.vert",
     "#version 150\nout gl_PerVertex { vec4 gl_Position; }; void main() { gl_Position = vec4(1); }",
     nullptr},
    {"a.vert", "#version 140\nuniform mat4 m; void main() { gl_Position = inverse(m)[0]; }",
     nullptr},
    {"a.frag",
     USING("100", "EXT_shader_framebuffer_fetch_non_coherent") ES_FLOATS
     "layout(noncoherent) highp vec4 gl_LastFragData[gl_MaxDrawBuffers];\n"
     "void main() { gl_FragColor = gl_LastFragData[0]; }",
     nullptr},
    {"a.frag",
     USING("100",
           "ARM_shader_framebuffer_fetch") "void main() { gl_FragColor = gl_LastFragColorARM; }",
     nullptr},
    {"a.frag",
     USING("100", "EXT_shader_framebuffer_fetch") "void main() { gl_LastFragData[0] = vec4(1); }",
     "l-value"},
    {"a.frag", "#version 100\nvoid main() { gl_FragColor = gl_LastFragData[0]; }",
     "GL_EXT_shader_framebuffer_fetch"},
    {"a.frag", "#version 300 es\n" ES_FLOATS "inout vec4 c; void main() {}", "inout"},
};

START_TEST(accepts_or_rejects_gl_source)
{
    struct glspv_options options = {.dialect = GLSPV_DIALECT_GL, .validate = true};
    expect_result(compile_text(cases[_i].name, cases[_i].text, options), cases[_i].error);
}
END_TEST

static void expect_in_assembly(const char *text, const char *substring)
{
    struct glspv_options options = {.dialect = GLSPV_DIALECT_GL, .output = GLSPV_OUTPUT_ASSEMBLY};
    struct glspv_result *result = compile_text("a.frag", text, options);
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    ck_assert_ptr_nonnull(strstr(result->modules[0]->text, substring));
    glspv_result_free(result);
}

START_TEST(keeps_names_as_written)
{
    expect_in_assembly(
        USING("120",
              "ARB_gpu_shader5") "varying vec4 sample; void main() { gl_FragColor = sample; }",
        "\"sample\"");
}
END_TEST

START_TEST(reads_inout_outputs)
{
    expect_in_assembly(USING("300 es", "EXT_shader_framebuffer_fetch_non_coherent") ES_FLOATS
                       "layout(noncoherent, location = 1) inout vec4 c;\n"
                       "void halve(inout vec4 v) { v *= 0.5; } void main() { halve(c); }",
                       "InputAttachmentIndex");
}
END_TEST

void add_gl_dialect_tests(TCase *tests)
{
    tcase_add_loop_test(tests, accepts_or_rejects_gl_source, 0, COUNT(cases));
    tcase_add_test(tests, keeps_names_as_written);
    tcase_add_test(tests, reads_inout_outputs);
}
