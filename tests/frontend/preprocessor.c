// The preprocessor, stage selection, and file encodings and line endings.
#include "frontend_test.h"

#include <locale.h>

static const struct glspv_options preprocess = {.output = GLSPV_OUTPUT_PREPROCESSED};

// After `#version 450`. Each output has its white space reduced to single spaces.
static const char *const expansions[][2] = {
    {"#define A B\n#define B 1\nA", "1"},
    {"#define A A + B\n#define B A\nA B", "A + A A + B"},
    {"#define F(x) x * F(x)\nF(F(2))", "2 * F(2) * F(2 * F(2))"},
    {"#define F(x) <x>\nF + F\n(\n1\n)", "F + < 1 >"},
    {"#define F(x) x\n#define G F\nG(G)(1)", "F(1)"},
    {"#define F(a, b) b a\nF((1, 2), 3) F(, 4) F(,)", "3 (1, 2) 4"},
    {"#define F() 1\n#define G (x)\nF() G", "1 (x)"},
    {"#define P(a, b) a ## b\n#define X 1\nP(X, 2) P(, X) P(+, =) P(1, .5) P(v, 2D)",
     "X2 1 += 1.5 v2D"},
    {"#define P(a, b, c) a ## b ## c\nP(x, , z) P(, , z) P(x, y, )", "xz z xy"},
    {"#define P(a, b) a ## b\n#define Q(a, b) P(a, b)\n#define X 1\nQ(v, X)", "v1"},
    {"#define A 1\n#undef A\n#define A 2\n#define A  2 // again\nA", "2"},
    {"#define F(x) x\nF(a\n#if 0\nb\n#endif\nc)", "a c"},
    {"__LINE__ __VERSION__\n#line 70 3\n__LINE__ __FILE__", "2 450 #line 70 3 70 3"},
    {"VULKAN GL_core_profile GL_FRAGMENT_SHADER GL_VERTEX_SHADER GL_ES",
     "100 1 1 GL_VERTEX_SHADER GL_ES"},
    {"#if 1 + 2 * 3 == 7 && -1 < 0 && (5 % 3 << 2) == 8 && !UNKNOWN\nyes\n#endif", "yes"},
    {"#if 0 && 1 / 0\nno\n#elif defined VULKAN && !defined(X)\nyes\n#elif 1 / 0\n#else\nno\n#endif",
     "yes"},
    {"#if 0\n#if 1\n#else\n#bad\n#endif\n' 09 \"/*\"\n/*\n#else\n*/\n #  else\nyes\n#endif", "yes"},
    {"#define A 1 \\\n + 2\nA a\\\nb // c \\\n d\ne /* \n */ __LINE__", "1 + 2 ab e 8"},
    {"#define A 1 /*\n*/ + 2\nA\n#\n", "1 + 2"},
    {"#define S(x) #x\n#define T(x) S(x)\n#define N 3\nS(N + 1) T(N)", "\"N + 1\" \"3\""},

    // The boundaries of the lexer's and the macro expander's fast paths.
    {"A\n#define A 1\nA\n#undef A\nA\n#define A(x) x\nA A(2)", "A 1 A A 2"},
    {"a+=b++-=--*=/=%=&=&&|=||^=^^<=<<<<=>=>>>>===!=~?:",
     "a += b ++ -= -- *= /= %= &= && |= || ^= ^^ <= << <<= >= >> >>= == != ~ ? :"},
    {"#define az_AZ09 x\naz_AZ09/az_AZ09:az_AZ09@az_AZ09`az_AZ09{az_AZ09^az_AZ09[",
     "x / x : x @ x ` x { x ^ x["},
    {"#define abcdefghijklmno 15\n#define abcdefghijklmnop 16\n#define abcdefghijklmnopq 17\n"
     "abcdefghijklmnopq abcdefghijklmnop abcdefghijklmno abcdefghijklmnopr",
     "17 16 15 abcdefghijklmnopr"},
    {"a\n  \\\n  __LINE__\n\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t#define X __LINE__\nX", "a 4 6"},
    {"#define E\n#define F(x) <x x>\nF(a E) F(E) F(E b)", "< a a > < > < b b >"},
};

static void expect_text(struct glspv_result *result, const char *expected)
{
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    char text[512] = "", *copy = strdup(result->modules[0]->text + strlen(V450));
    for (char *token = strtok(copy, " \n"); token; token = strtok(nullptr, " \n"))
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", *text ? " " : "", token);
    ck_assert_str_eq(text, expected);
    free(copy);
    glspv_result_free(result);
}

START_TEST(expands_macros)
{
    char text[512];
    snprintf(text, sizeof text, V450 "%s", expansions[_i][0]);
    expect_text(compile_text("a.frag", text, preprocess), expansions[_i][1]);
}
END_TEST

static const char *const errors[][2] = {
    {V450 "#if 1\n", "a.frag:2:2: error: #if without #endif"},
    {V450 "#ifdef X\n", "a.frag:2:2: error: #ifdef without #endif"},
    {V450 "#include \"open.h\"\n#endif", "open.h:1:2: error: #if without #endif"},
    {V450 "#else", "#else without #if"},
    {V450 "#if 0\n#else\n#elif 1\n#endif", "4:2: error: #elif after #else"},
    {V450 "#if 1 / 0\n#endif", "2:7: error: division by zero"},
    {V450 "#if 1.0\n#endif", "expected an integer"},
    {V450 "#if 1 2\n#endif", "unexpected '2'"},
    {"#version 310 es\n#if X\n#endif", "'X' is not defined"},
    {V450 "#error it's  over", "#error it's  over"},
    {V450 "#warn", "unknown directive '#warn'"},
    {V450 "#define A 1\n#define A 2", "2:9: note: the first definition is here"},
    {V450 "#define GL_mine 1", "are reserved"},
    {V450 "#undef __LINE__", "cannot #undef '__LINE__'"},
    {V450 "#define F(a, a)", "duplicate macro parameter 'a'"},
    {V450 "#define F(a) a\nF(1, 2)", "macro 'F' expects 1 argument, but got 2"},
    {V450 "#define F(a) a\nF(1", "3:1: error: the arguments of macro 'F' have no closing ')'"},
    {V450 "#define F(a) a ## +\nF(x)", "pasting forms 'x+'"},
    {V450 "#define F(a) a ##\nF(x)", "'##' is at an end"},
    {V450 "#define F(a) ###a", "'###' is not an operator"},
    {V450 "#include \"absent.h\"", "cannot include 'absent.h': no such file"},
    {V450 "#extension GL_EXT_multiview : on", "expected 'require'"},
    {V450 "int a; /* ", "2:8: error: unterminated comment"},
    {V450 "int a = 08;", "invalid digit in octal literal"},
    {V450 "int a = 4294967296;", "too large"},
    {V450 "float a = 1f;", "needs a decimal point"},
    {V450 "int caf\xc3\xa9;", "2:8: error: invalid character U+00E9"},
    {V450 "int\xc2\xa0x;", "2:4: error: invalid character U+00A0"},
    {V450 "int x\xe2\x80\x8b\xc2\xa0;", "invalid character U+200B"},
    {V450 "int \xf0\x9f\x98\x80;", "invalid character U+1F600"},
    {V450 "int x\x1b;", "invalid character U+001B"},
    {V450 "#define\xc2\xa0X", "2:8: note: invalid character U+00A0"},
    {"#version 450\xe3\x80\x80\n", "1:13: note: invalid character U+3000"},
    {V450 "int caf\xe9;", "invalid byte 0xE9"},
    {V450 "int x\xc0\x80;", "invalid byte 0xC0"},
    {V450 "int x\xed\xa0\x80;", "invalid byte 0xED"},
    {"#define A\n" V450, "doesn't start with #version"},
    {V450 V450, "#version must come before"},
    {"#version 451\n", "GLSL has no version '451'"},
    {"#version 310\n", "needs the profile 'es'"},
    {"#version 330\nint a\\\nb;", "2:6: error: line continuation needs"},
};

START_TEST(rejects_invalid_source)
{
    expect_result(compile_text("a.frag", errors[_i][0], preprocess), errors[_i][1]);
}
END_TEST

START_TEST(output_matches_glslc)
{
    struct glspv_result *result =
        compile_text("a.frag",
                     V450 "#include \"value.h\"\n#include \"once.h\"\n#include \"once.h\"\n"
                          "  void f(){if(v.x>VALUE)g(1,a[2]);}\n#pragma debug ( on )\n",
                     preprocess);
    ck_assert_str_eq(result->modules[0]->text,
                     V450 "#extension GL_GOOGLE_include_directive : enable\n#line 1 \"a.frag\"\n\n"
                          "#line 1 \"value.h\"\nint value;\n\n#line 3 \"a.frag\"\n"
                          "#line 1 \"once.h\"\n\nint once;\n#line 4 \"a.frag\"\n\n"
                          "  void f() { if (v.x > 7) g(1, a[2]); }\n#pragma debug(on)\n");
    ck_assert_uint_eq(result->include_count, 2);
    glspv_result_free(result);
}
END_TEST

START_TEST(applies_macros_and_preamble)
{
    const struct glspv_macro macros[] = {{"A", "1"}, {"B", "2"}, {"B", nullptr}, {"F(x)", "-x"}};
    struct glspv_options options = preprocess;
    options.macros = macros;
    options.macro_count = COUNT(macros);
    options.preamble = "#define C A\nfirst";
    expect_text(compile_text("a.frag", V450 "B C F(3) __LINE__", options), "first B 1 - 3 2");
}
END_TEST

START_TEST(applies_version_and_resource_limits)
{
    const char *text =
        "int a[__VERSION__ == 320 && gl_MaxDrawBuffers == 3 ? 1 : -1]; void main() {}";
    struct glspv_resource_limit limit = {"MaxDrawBuffers", 3};
    struct glspv_options options = {.forced_version = 320, .forced_profile = GLSPV_PROFILE_ES};
    expect_result(compile_text("a.frag", text, options), "size must be from 1");
    options.resource_limits = &limit;
    options.resource_limit_count = 1;
    expect_result(compile_text("a.frag", text, options), nullptr);
    limit.name = "MaxDrawBuffer";
    expect_result(compile_text("a.frag", text, options), "unknown resource limit 'MaxDrawBuffer'");
}
END_TEST

START_TEST(finds_the_stage)
{
    static const struct {
        const char *name, *text;
        enum glspv_stage stage;
    } sources[] = {
        {"a.vert", V450 "#pragma shader_stage(fragment)\nvoid main() {}", GLSPV_STAGE_FRAGMENT},
        {"a.vert", V450 "#if 0\n#pragma shader_stage(fragment)\n#endif\nvoid main() {}",
         GLSPV_STAGE_VERTEX},
        {"a.glsl", V450 "#include \"stage.h\"\nvoid main() {}", GLSPV_STAGE_COMPUTE},
    };
    struct glspv_options options = {};
    for (int i = 0; i < COUNT(sources); i++) {
        struct glspv_result *result = compile_text(sources[i].name, sources[i].text, options);
        ck_assert_int_eq(result->modules[0]->stage, sources[i].stage);
        glspv_result_free(result);
    }
    expect_result(compile_text("a.glsl", V450 "void main() {}", options),
                  "cannot determine the shader's stage");
    expect_result(compile_text("a.vert", V450 "int a;\n#pragma shader_stage(vertex)", options),
                  "before any code");
    expect_result(compile_text("a.vert", V450 "#pragma shader_stage(pixel)", options),
                  "invalid stage 'pixel'");
    expect_result(compile_text("a.vert",
                               V450 "#pragma shader_stage(vertex)\n#pragma shader_stage(compute)",
                               options),
                  "3:22: error: conflicting stages");
}
END_TEST

#define SHADER(end)                                                                                \
    "#version 450" end "#define X 0.12345678901234567 \\" end " + 1.5" end "// caf\xc3\xa9" end    \
    "layout(location = 0) out float f;" end "void main() { f = X; }"

START_TEST(ignores_line_endings_bom_and_locale)
{
    static const char *const variants[] = {SHADER("\n"), SHADER("\r\n") "\r\n", SHADER("\r"),
                                           "\xef\xbb\xbf" SHADER("\n") "\n"};
    struct glspv_options options = {.debug = GLSPV_DEBUG_LINES};
    struct glspv_result *clean = compile_text("a.frag", SHADER("\n") "\n", options);
    for (int i = 0; i < COUNT(variants); i++)
        expect_same_module(clean, compile_text("a.frag", variants[i], options));

    setenv("LOCPATH", LOCALES, 1);
    ck_assert(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',');
    expect_same_module(clean, compile_text("a.frag", SHADER("\n"), options));
    setlocale(LC_NUMERIC, "C");
    glspv_result_free(clean);
}
END_TEST

START_TEST(reports_utf16_input)
{
    static const char texts[][8] = {"\xff\xfe#\0v\0e", "\xfe\xff\0#\0v", "#\0v\0e\0r"};
    for (int i = 0; i < COUNT(texts); i++)
        expect_result(glspv_compile(&(struct glspv_source){"a.frag", texts[i], 8, 0}, nullptr),
                      "UTF-16");
}
END_TEST

void add_preprocessor_tests(TCase *tests)
{
    tcase_add_loop_test(tests, expands_macros, 0, COUNT(expansions));
    tcase_add_loop_test(tests, rejects_invalid_source, 0, COUNT(errors));
    tcase_add_test(tests, output_matches_glslc);
    tcase_add_test(tests, applies_macros_and_preamble);
    tcase_add_test(tests, applies_version_and_resource_limits);
    tcase_add_test(tests, finds_the_stage);
    tcase_add_test(tests, ignores_line_endings_bom_and_locale);
    tcase_add_test(tests, reports_utf16_input);
}
