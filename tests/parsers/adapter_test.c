// Tests the features that the adapter adds to glslang: source locations, multiple sources, threads
// and allocation failures.
#include "../support/run_suite.h"

#include <glspv/glspv.h>

#include <check.h>
#include <pthread.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define V450 "#version 450\n"

// Defined in failing_new.cpp: C++ allocations fail after `count` more allocations; never, if
// `count` is negative.
void fail_new_after(long count);

static struct glspv_include find_include(void *user, const struct glspv_include_request *request)
{
    static const char text[] = "\nfloat f() { return   missing; }\n";
    (void)user;
    return (struct glspv_include){request->name, text, sizeof text - 1, nullptr};
}

static struct glspv_options create_glslang_options(enum glspv_output output)
{
    return (struct glspv_options){.size = sizeof(struct glspv_options),
                                  .parser = GLSPV_PARSER_GLSLANG,
                                  .output = output,
                                  .include = find_include};
}

static struct glspv_result *compile_text(const char *text, enum glspv_output output)
{
    struct glspv_options options = create_glslang_options(output);
    return glspv_compile(&(struct glspv_source){.name = "a.vert", .text = text}, &options);
}

// Checks that the log contains `substring`, or is empty if `substring` is NULL. Frees `result`.
static void expect_result(struct glspv_result *result, enum glspv_status status,
                          const char *substring)
{
    ck_assert_msg(result->status == status &&
                      (substring ? !!strstr(result->log, substring) : !*result->log),
                  "expected %s, but the status is %d, with: %s",
                  substring ? substring : "no message", result->status, result->log);
    glspv_result_free(result);
}

static const char *const errors[][2] = {
    {V450 "void main() { colour = 1; }", "a.vert:2:15: error: 'colour' : undeclared identifier\n"},
    {V450 "#include \"b.h\"\nvoid main() {}", "from a.vert:2:\nb.h:2:22: error: 'missing'"},
    {V450 "#define X missing\n#line 70 \"c.h\"\nint a = X;", "c.h:70:9: error: 'missing'"},
    {V450 "void main() { sin(\n1, 2); }", "a.vert:2:15: error: 'sin' : no matching overloaded"},
    {V450 "void main() { int a = (1 +); }", "a.vert:2:27: error: syntax error"},
    {V450 "void main() {\nint a;", "a.vert:3:6: error: syntax error"},
    {V450 "#extension GL_no_such : require\nvoid main() {}", "a.vert:2:12: error: '#extension'"},
    {V450 "void f();\nvoid main() { f(); }", "a.vert: error: Linking vertex stage: No function"},
    {V450, "a.vert: error: Linking vertex stage: Missing entry point"},
};

START_TEST(reports_error_locations)
{
    expect_result(compile_text(errors[_i][0], GLSPV_OUTPUT_BINARY), GLSPV_ERROR_SOURCE,
                  errors[_i][1]);
}
END_TEST

START_TEST(forwards_warnings)
{
    expect_result(
        compile_text(V450 "#extension GL_no_such : enable\nvoid main() {}", GLSPV_OUTPUT_BINARY),
        GLSPV_OK, "a.vert:2:12: warning: ");
}
END_TEST

START_TEST(checks_single_source)
{
    expect_result(compile_text(V450 "void f();\nvoid g() { f(); }", GLSPV_OUTPUT_NONE), GLSPV_OK,
                  nullptr);
    expect_result(compile_text(errors[0][0], GLSPV_OUTPUT_NONE), GLSPV_ERROR_SOURCE, errors[0][1]);
}
END_TEST

START_TEST(links_multiple_sources_of_a_stage)
{
    struct glspv_options options = create_glslang_options(GLSPV_OUTPUT_BINARY);
    struct glspv_source sources[] = {
        {.name = "a.vert", .text = V450 "vec4 f();\nvoid main() { gl_Position = f(); }"},
        {.name = "b.vert", .text = V450 "\nvec4 f() { return vec4(1); }"},
    };
    expect_result(glspv_link(sources, 2, &options), GLSPV_OK, nullptr);
    sources[1].text = V450 "\nvec4 f() { return other; }";
    expect_result(glspv_link(sources, 2, &options), GLSPV_ERROR_SOURCE,
                  "b.vert:3:19: error: 'other'");
}
END_TEST

// Each version has separate built-in tables, which the first thread that needs them creates.
static const char *const shaders[] = {
    V450 "void main() { gl_Position = vec4(sin(float(gl_VertexIndex))); }",
    "#version 310 es\nvoid main() { gl_Position = vec4(abs(gl_InstanceIndex)); }",
    "#version 140\nvoid main() { gl_ClipDistance[2] = 1.0; }",
};

struct worker {
    pthread_t thread;
    int first;
    struct glspv_result *results[4 * COUNT(shaders)];
};

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    for (int i = 0; i < COUNT(worker->results); i++)
        worker->results[i] =
            compile_text(shaders[(worker->first + i) % COUNT(shaders)], GLSPV_OUTPUT_BINARY);
    return nullptr;
}

// Frees `first` and `second`.
static void expect_same_module(struct glspv_result *first, struct glspv_result *second)
{
    ck_assert_msg(!first->status && !second->status, "%s%s", first->log, second->log);
    const struct glspv_module *a = first->modules[0], *b = second->modules[0];
    ck_assert_uint_eq(a->word_count, b->word_count);
    ck_assert(memcmp(a->words, b->words, a->word_count * sizeof *a->words) == 0);
    glspv_result_free(first);
    glspv_result_free(second);
}

START_TEST(concurrent_results_match_serial_results)
{
    static struct worker workers[6];
    for (int i = 0; i < COUNT(workers); i++) {
        workers[i].first = i;
        ck_assert_int_eq(pthread_create(&workers[i].thread, nullptr, run_worker, &workers[i]), 0);
    }
    for (int i = 0; i < COUNT(workers); i++)
        pthread_join(workers[i].thread, nullptr);
    for (int i = 0; i < COUNT(workers); i++)
        for (int j = 0; j < COUNT(workers[i].results); j++)
            expect_same_module(compile_text(shaders[(i + j) % COUNT(shaders)], GLSPV_OUTPUT_BINARY),
                               workers[i].results[j]);
}
END_TEST

// The sanitizers have an operator new of their own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
START_TEST(handles_allocation_failures)
{
    struct glspv_result *reference_result = compile_text(shaders[2], GLSPV_OUTPUT_BINARY),
                        *injected_result;
    long count = 0;
    for (;; count += 1 + count / 16) {
        fail_new_after(count);
        injected_result = compile_text(shaders[2], GLSPV_OUTPUT_BINARY);
        fail_new_after(-1);
        if (injected_result->status == GLSPV_OK)
            break;
        expect_result(injected_result, GLSPV_ERROR_MEMORY, "memory");
    }
    ck_assert_int_gt(count, 10);
    expect_same_module(reference_result, injected_result);
}
END_TEST
#endif

int main(void)
{
    Suite *suite = suite_create("adapter");
    TCase *tests = tcase_create("adapter");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, concurrent_results_match_serial_results);
    tcase_add_loop_test(tests, reports_error_locations, 0, COUNT(errors));
    tcase_add_test(tests, forwards_warnings);
    tcase_add_test(tests, checks_single_source);
    tcase_add_test(tests, links_multiple_sources_of_a_stage);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    tcase_add_test(tests, handles_allocation_failures);
#endif
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
