// The diagnostics that an invalid shader produces, and the follow-on errors that are suppressed.
#include "frontend_test.h"

#define MAIN(body) V450 "void main() {\n" body "\n}\n"
#define GL_HINT "0:0: this shader appears to be written for OpenGL"

// Each case's diagnostics are exactly those listed, as "line:column: start of the message".
static const struct {
    const char *text, *expected[4];
} cases[] = {
    {MAIN("float colour; color = 1.0; color.x = vec2(color);"),
     {"3:15: use of undeclared identifier 'color'; did you mean 'colour'?"}},
    {MAIN("vec3 v = normalise(vec3(1)) * mat2(1);\nint i = 1.5;"),
     {"3:10: call to undeclared function 'normalise'; did you mean 'normalize'?",
      "4:5: cannot convert 'float' to 'int'"}},
    {MAIN("float a = gl_fragCoord.x;"),
     {"3:11: use of undeclared identifier 'gl_fragCoord'; did you mean 'gl_FragCoord'?"}},
    {MAIN("struct S { int weight; } s; s.wieght = 1;"),
     {"3:31: no member named 'wieght'; did you mean 'weight'?"}},
    {MAIN("do int inner = 0; while (inner < 1);"), {"3:26: use of undeclared identifier 'inner'"}},
    {MAIN("flaot a;"), {"3:1: unknown type name 'flaot'; did you mean 'float'?"}},
    {V450 "layout(binding = 0) uniform sampler2d s;",
     {"2:29: unknown type name 'sampler2d'; did you mean 'sampler2D'?"}},
    {MAIN("int a = 1\nint b;"), {"3:10: syntax error: expected ';' before 'int'"}},
    {V450 "void main() {", {"2:14: syntax error: expected '}' before the end of the file"}},
    {MAIN("sin(1.0, /* two */ 2.0);"),
     {"3:1: no matching function for call to 'sin(float, float)'"}},
    {V450 "#define TWICE(x) (x + x)\nfloat f = TWICE( nope );",
     {"3:18: use of undeclared identifier 'nope'"}},
    {V450 "#define BAD nope\nfloat f = \\\n  BAD;", {"4:3: use of undeclared identifier 'nope'"}},
    {V450 "void f() {\n f(); }\nvoid main() {}", {"3:2: function 'f' is called recursively"}},
    {V450 "void f();\nvoid main() { f(); }",
     {"3:15: function 'f' is called, but has no definition"}},
    {V450, {"0:0: missing entry point"}},
    {V450 "#extension GL_no_such : require", {"2:12: extension not supported: GL_no_such"}},
    {MAIN("gl_FragColor = vec4(1);"),
     {"3:1: 'gl_FragColor' was removed from the core profile in GLSL 420", GL_HINT}},
    {V450 "uniform float f;", {"2:15: 'f' is a uniform outside a block", GL_HINT}},
    {V450 "#extension GL_EXT_shader_explicit_arithmetic_types : enable\nf16vec4 h = "
          "vec4(1);\nuint16_t u = 1u;",
     {"3:9: cannot convert 'vec4' to 'f16vec4'", "4:10: cannot convert 'uint' to 'uint16_t'"}},
    {V450 "void f(int a);\nvoid f(out vec2 a);\nvoid main() { f(true); }",
     {"4:15: no matching function for call to 'f(bool)'", "2:6: candidate: f(int)",
      "3:6: candidate: f(out vec2)"}},
    {V450 "int a;\nfloat a;", {"3:7: redefinition of 'a'", "2:5: the first declaration is here"}},
    {MAIN("int a = (1 + ;\nint b = 2 2;\nbool c = 3;"),
     {"3:14: syntax error: expected an expression before ';'",
      "4:11: syntax error: expected ';' before '2'", "5:6: cannot convert 'int' to 'bool'"}},
    {MAIN("uint64_t big;"), {"3:1: 'uint64_t' needs '#extension GL_"}},
    {"#version 100\n", {"1:10: Vulkan needs '#version 310 es' or later", GL_HINT}},
};

START_TEST(reports_exact_diagnostics)
{
    struct glspv_result *result = compile_text("a.frag", cases[_i].text, (struct glspv_options){});
    ck_assert_int_eq(result->status, GLSPV_ERROR_SOURCE);
    size_t count = 0;
    for (const char *expected; (expected = cases[_i].expected[count]); count++) {
        ck_assert_msg(count < result->diagnostic_count, "%s", result->log);
        const struct glspv_diagnostic *diagnostic = result->diagnostics[count];
        char text[256];
        snprintf(text, sizeof text, "%u:%u: %s", diagnostic->line, diagnostic->column,
                 diagnostic->message);
        ck_assert_msg(strncmp(text, expected, strlen(expected)) == 0, "%s", result->log);
    }
    ck_assert_msg(count == result->diagnostic_count, "%s", result->log);
    glspv_result_free(result);
}
END_TEST

static const char *const logs[][2] = {
    {V450 "#include \"outer.h\"\n", "In file included from a.frag:2:\n"
                                    "In file included from outer.h:2:\n"
                                    "inner.h:1:20: error: use of undeclared identifier 'missing'\n"
                                    "    1 | float f() { return missing; }\n"
                                    "      |                    ^\n"},
    {V450 "\tint a = /* \xc3\xa9 */ b;\r\n",
     "a.frag:2:19: error: use of undeclared identifier 'b'\n"
     "    2 | \tint a = /* \xc3\xa9 */ b;\n"
     "      | \t                ^\n"},
    {V450 "#line 1 \"other\"\nint a = b;\n", "other:1:9: error: use of undeclared identifier 'b'\n"
                                             "    1 | int a = b;\n"
                                             "      |         ^\n"},
};

START_TEST(shows_source_location)
{
    struct glspv_result *result = compile_text("a.frag", logs[_i][0], (struct glspv_options){});
    ck_assert_str_eq(result->log, logs[_i][1]);
    glspv_result_free(result);
}
END_TEST

START_TEST(colors_output_on_request)
{
    expect_result(compile_text("a.frag", V450 "?", (struct glspv_options){.colour = true}),
                  "\033[1;31merror: \033[0m");
}
END_TEST

START_TEST(applies_warnings_option)
{
    const char *text = V450 "#extension GL_no_such : enable\nvoid main() {}";
    struct glspv_result *result = compile_text("a.frag", text, (struct glspv_options){});
    ck_assert_ptr_nonnull(strstr(result->log, "a.frag:2:12: warning: "));
    expect_result(result, nullptr);
    result =
        compile_text("a.frag", text, (struct glspv_options){.warnings = GLSPV_WARNINGS_IGNORE});
    ck_assert_str_eq(result->log, "");
    expect_result(result, nullptr);
    expect_result(
        compile_text("a.frag", text, (struct glspv_options){.warnings = GLSPV_WARNINGS_AS_ERRORS}),
        "a.frag:2:12: error: ");
}
END_TEST

void add_diagnostics_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reports_exact_diagnostics, 0, COUNT(cases));
    tcase_add_loop_test(tests, shows_source_location, 0, COUNT(logs));
    tcase_add_test(tests, colors_output_on_request);
    tcase_add_test(tests, applies_warnings_option);
}
