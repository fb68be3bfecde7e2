// Inputs that would overflow the stack, exhaust memory or time out, compiled on a thread with a
// small stack.
#include "frontend_test.h"

#include <pthread.h>
#include <sys/resource.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { STACK_SIZE = 8 << 20, MAX_RSS_KILOBYTES = 4 << 20 }; // sanitizers multiply both
#else
enum { STACK_SIZE = 512 << 10, MAX_RSS_KILOBYTES = 256 << 10 };
#endif

#define TABLE "const vec4 a[4] = vec4[](vec4(1), vec4(2), vec4(3), vec4(4));\n"

// A source is `before`, `left` repeated `count` times, `middle`, `right` repeated `count` times,
// and `after`. In `left`, `@` is the repetition index, and `$` is that index plus one.
struct input {
    const char *before, *left;
    int count;
    const char *middle, *right, *after;
    const char *error;
};

#define MAIN "void main() { "
#define DEEP "expression is deeper than the limit of 1024"
#define REFERENCES "#extension GL_EXT_buffer_reference : require\n"
#define LONG_NAME "a_prefix_of_fifty_characters_that_all_names_share_"
#define TOKENS "more tokens than the limit"

static const struct input inputs[] = {
    {MAIN "o = x", " + x", 200000, "", "", "; }", DEEP},
    {MAIN "o = x", " + x * x", 1000, "", "", "; }", nullptr},
    {MAIN "o = x", ".x", 200000, "", "", "; }", DEEP},
    {MAIN "o = ", "- ", 200000, "x", "", "; }", DEEP},
    {MAIN, "o = x, ", 100000, "x", "", "; }", nullptr},
    {MAIN "float a = x > 0 ? ", "x, ", 100000, "x", "", " : x; }", nullptr},
    {MAIN "while (bool b = x > 0) ", "x, ", 100000, "x", "", "; }", nullptr},
    {MAIN, "o = ", 200000, "x", "", "; }", DEEP},
    {MAIN "o = ", "x > 0 ? x : ", 100000, "x", "", "; }", DEEP},
    {MAIN "o = ", "x > 0 ? x : ", 1000, "x", "", "; }", nullptr},
    {MAIN "o = ", "abs(", 250, "x", ")", "; }", nullptr},
    {MAIN, "if (x < @) o = @; else ", 10000, "o = x;", "", " }", nullptr},
    {"struct S {", "float m@;", 15000, "} s;" MAIN, "o += s.m14999;", "}", nullptr},
    {"", "float f(float a[$]) { return a[@]; }", 15000, MAIN "float a[9000];", "o += f(a);", "}",
     nullptr},
    {"float a", "[1]", 300, "", "", ";", "arrays are nested deeper"},
    {MAIN "float a", ", a@ = x", 5000, "", "", "; }", nullptr},
    {MAIN "o = ", "(", 200, "x", "+x+x+x+x+x+x+x+x+x+x)", "; }", DEEP},
    {MAIN "o = ", "(", 200000, "x", ")", "; }", "brackets are nested deeper"},
    {MAIN, "if (x > 0) ", 50000, "o = x;", "", " }", "nested deeper"},
    {MAIN, "if (x > @) { ", 100, "o = x;", "}", " }", nullptr},
    {"const float a[] = {", "@, ", 20000, "0", "", "};" MAIN "o = a[int(x)] + a[1]; }", nullptr},
    {MAIN, "o = x;", 300000, "", "", " }", TOKENS},
    {"/*", "0123456789abcdef", 1 << 20, "", "", "*/", "larger than the limit of 16777216 bytes"},
    {"#define A0 x\n", "#define A$ A@ A@\n", 40, "", "", "A40", TOKENS},
    {"#define A0\n", "#define A$ A@ A@\n", 40, "", "", "A40", TOKENS},
    {"#define D(a) a a\n", "D(", 40, "x", ")", "", TOKENS},
    {"#define D(a) a\n", "D(", 300, "x", ")", "", "macro arguments are nested deeper"},
    {"#if ", "(", 100000, "1", ")", "\n#endif", "expression is nested deeper"},
    {"#include \"self.h\"", "", 0, "", "", "", "#include is nested deeper than the limit of 64"},
    {"", "#include \"once.h\"\n", 100000, "", "", "", TOKENS},
    {"struct S0 { float a; };", "struct S$ { S@ a, b; };", 40, "", "", "", "has more members"},
    {"struct S0 { float a; };", "struct S$ { S@ a; };", 20000, "", "", "",
     "structs are nested deeper"},
    {TABLE "struct S0 { vec4 a[4]; }; const S0 s0 = S0(a);",
     "struct S$ { S@ a[2]; }; const S$ s$ = {{s@, s@}};", 40, "", "", "",
     "scalars is larger than the limit"},
    {TABLE "const vec4 b[][4] = {", "a, ", 1000, "}; const vec4 c[][1000][4] = {", "b, ", "};",
     "scalars is larger than the limit"},
    {TABLE "const vec4 b[][4] = {", "a, ", 5000, "};" MAIN, "{ const vec4 c[][5000][4] = {b}; }",
     "}", "total size of folded constants"},
    {"struct S0 { float a; }; const S0 s0 = S0(1);",
     "struct S$ { S@ a, b; }; const S$ s$ = S$(s@, s@);", 16, MAIN,
     "o += float(s16 == s16 && s16 == s16 && s16 == s16 && s16 == s16 && s16 == s16 && s16 == "
     "s16);",
     "}", "total size of folded constants"},
    {MAIN "float a[30000], b[30000]; a[int(x)] = 1; b[int(x)] = 2;",
     "if (a == b) o += 1; a[int(x)] = o;", 60, "", "", "}", nullptr},
    // Arithmetic on a reference doesn't allocate the block's 10,000 offsets each time.
    {"#extension GL_EXT_buffer_reference2 : require\nlayout(buffer_reference) buffer R {",
     "float m@;", 10000, "}; layout(push_constant) uniform P { R p; };" MAIN "R q = p;",
     "q = q + 1;", "o = q.m1; }", nullptr},
    {REFERENCES "layout(buffer_reference) buffer R0 { int i; };",
     "layout(buffer_reference) buffer R$ { R@ next; int i; };", 3000,
     "layout(push_constant) uniform P { R3000 p; };", "", MAIN "o = p.next.next.i; }", nullptr},
    {REFERENCES "struct S0 { int i; };",
     "layout(buffer_reference) buffer R@ { S@ s; }; struct S$ { R@ next[2]; int i; };", 3000,
     "layout(push_constant) uniform P { S3000 p; };", "", MAIN "o = p.next[1].s.i; }", nullptr},
};

struct job {
    const char *text;
    struct glspv_options options;
    struct glspv_result *result;
};

static void *run_job(void *argument)
{
    struct job *job = argument;
    job->result = compile_text("a.frag", job->text, job->options);
    return nullptr;
}

static char *build_text(const struct input *input)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fprintf(out, V450 "layout(location = 0) in float x; layout(location = 0) out float o;\n%s",
            input->before);
    for (int i = 0; i < input->count; i++) {
        for (const char *c = input->left; *c; c++) {
            if (*c == '@' || *c == '$')
                fprintf(out, "%d", i + (*c == '$'));
            else
                fputc(*c, out);
        }
    }
    fputs(input->middle, out);
    for (int i = 0; i < input->count; i++)
        fputs(input->right, out);
    fputs(input->after, out);
    fclose(out);
    return text;
}

static void check_input(const struct input *input, const struct glspv_limits *limits)
{
    char *text = build_text(input);
    struct job job = {.text = text, .options.limits = limits};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_job, &job), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    ck_assert(!job.result->status || job.result->status == GLSPV_ERROR_MEMORY ||
              (job.result->diagnostic_count && job.result->diagnostics[0]->line));
    expect_result(job.result, input->error);
    free(text);
}

// Check runs each iteration in a separate process.
START_TEST(handles_extreme_input)
{
    check_input(&inputs[_i], nullptr);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    ck_assert_int_lt(usage.ru_maxrss, MAX_RSS_KILOBYTES);
}
END_TEST

START_TEST(applies_limits_from_options)
{
    static const struct {
        struct glspv_limits limits;
        const char *error;
    } cases[] = {
        {{.size = 0}, nullptr},
        {{.source_bytes = 1000}, "limit of 1000 bytes"},
        {{.include_depth = 1}, "limit of 1\n"},
        {{.tokens = 500}, "limit of 500\n"},
        {{.nesting_depth = 2}, "limit of 2\n"},
        {{.expression_depth = 2}, "limit of 2 operators"},
        {{.object_scalars = 19}, "limit of 19 scalars"},
        {{.memory_megabytes = 1}, "the limit for a compilation is 1 MB"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        struct input input = {"float missing;\n#include \"outer.h\"\n"
                              "const vec4 v = vec4(1), a[] = {v, v, v, v, v}, b[] = a;\n" MAIN,
                              "o += (((x + 1)) * 2);",
                              1200,
                              "",
                              "",
                              " }",
                              cases[i].error};
        struct glspv_limits limits = cases[i].limits;
        limits.size = sizeof limits;
        check_input(&input, &limits);
    }
}
END_TEST

// Each input passes only if the work that counts against `limits` is linear in its length.
START_TEST(counts_work_against_the_limits)
{
    static const struct {
        struct glspv_limits limits;
        struct input input;
    } cases[] = {
        // 2,000 calls with a conversion, which are not each compared with 2,000 overloads.
        {{.tokens = 100000},
         {"",
          "struct S@ { float a; }; float f(S@ s, float y) { return y; }"
          "float g@() { return f(S@(1), 1); }",
          2000, "", "", MAIN "o = g7(); }", nullptr}},
        // These 256 overloads differ only in component types, so each call has them all.
        {{.tokens = 50000},
         {"#define F0(a, b, c, d, e, g, h, i) float f(a, b, c, d, e, g, h, i);\n"
          "#define F1(a, b, c, d, e, g) F0(a, b, c, d, e, g, int, int) "
          "F0(a, b, c, d, e, g, int, float) F0(a, b, c, d, e, g, float, int) "
          "F0(a, b, c, d, e, g, float, float)\n"
          "#define F2(a, b, c, d) F1(a, b, c, d, int, int) F1(a, b, c, d, int, float) "
          "F1(a, b, c, d, float, int) F1(a, b, c, d, float, float)\n"
          "#define F3(a, b) F2(a, b, int, int) F2(a, b, int, float) F2(a, b, float, int) "
          "F2(a, b, float, float)\n"
          "F3(int, int) F3(int, float) F3(float, int) F3(float, float)\n" MAIN,
          "f(1u, x, x, x, x, x, x, x);", 300, "", "", "}",
          "overload resolution of 'f' exceeds the limit of 400000 parameter comparisons"}},
        {{.object_scalars = 4000},
         {"struct S { float a[60]; };" MAIN "S s, t; s.a[int(x)] = 1; t.a[int(x)] = 2;",
          "o += float(s == t);", 20, "", "", "}", "exceed the limit of 1000 elements"}},
        {{.object_scalars = 4000},
         {"struct S { float a[30]; }; layout(binding = 0) buffer B { S s[]; };" MAIN,
          "{ S t = s[@]; o += t.a[int(x)]; }", 40, "", "", "}",
          "exceed the limit of 1000 elements"}},
        // Counting all of the header each time would take 30,000 tokens more.
        {{.tokens = 40000}, {"", "#include \"guarded.h\"\n", 1000, "", "", MAIN "}", nullptr}},
        {{.tokens = 40000},
         {"", "#undef GUARD\n#include \"guarded.h\"\n", 1000, "", "", MAIN "}", TOKENS}},
        {{.size = 0},
         {"", "#include \"guarded.h\"\n", 4, "#define FAIL\n", "", "#include \"guarded.h\"\n",
          "guarded.h:10:2: error: #error after the guard"}},
        // The search for a suggestion starts at the last declaration, and has a limit on its steps.
        {{.size = 0},
         {"float " LONG_NAME "last;", "float " LONG_NAME "@;", 100, "", "",
          MAIN LONG_NAME "lost = 1; }", "did you mean '" LONG_NAME "last'"}},
        {{.size = 0},
         {"float " LONG_NAME "last;", "float " LONG_NAME "@;", 30000, "", "",
          MAIN LONG_NAME "lost = 1; }", "did you mean '" LONG_NAME "29999'"}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        struct glspv_limits limits = cases[i].limits;
        limits.size = sizeof limits;
        check_input(&cases[i].input, &limits);
    }
}
END_TEST

void add_limits_tests(TCase *tests)
{
    tcase_add_loop_test(tests, handles_extreme_input, 0, COUNT(inputs));
    tcase_add_test(tests, counts_work_against_the_limits);
    tcase_add_test(tests, applies_limits_from_options);
}
