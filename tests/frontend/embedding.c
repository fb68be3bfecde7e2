// A compilation must not leak memory, or affect the result of another compilation.
#include "frontend_test.h"

#include <malloc.h>
#include <pthread.h>

static const struct {
    const char *name, *text;
} shaders[] = {
    {"a.frag", V450 "layout(binding = 0) uniform sampler2D s; layout(location = 0) out vec4 c;\n"
                    "vec4 f() { precision lowp int; return texture(s, gl_FragCoord.xy); }\n"
                    "void main() { c = max(f(), 0.5); }"},
    {"a.vert",
     V450 "void main() { gl_ClipDistance[3] = 1.0; gl_Position = vec4(gl_VertexIndex); }"},
    {"a.vert", V450 "#pragma STDGL invariant(all)\nvoid main() { gl_ClipDistance[0] = 1.0; }"},
    {"a.comp", "#version 310 es\nlayout(local_size_x = 4) in; shared uint n;\n"
               "void main() { switch (n) { case 1u: atomicAdd(n, gl_WorkGroupSize.x); } }"},
    {"a.frag", V450 "void main() { switch (1) { case 1: precision lowp int; colour = 1; ) } }"},
};

enum { INVALID_SHADER_INDEX = COUNT(shaders) - 1, THREAD_COUNT = 8 };

static struct glspv_result *compile_shader(int index)
{
    return compile_text(shaders[index].name, shaders[index].text, (struct glspv_options){});
}

static size_t get_heap_usage(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

START_TEST(heap_usage_stays_constant)
{
    size_t baseline = 0;
    for (int i = 0; i < 100000; i++) {
        // Most iterations compile the smallest shader, to keep the test short.
        struct glspv_result *result = compile_shader(i % 10 < COUNT(shaders) ? i % 10 : 1);
        if ((result->status == GLSPV_OK) == (i % 10 == INVALID_SHADER_INDEX))
            ck_abort_msg("compilation %d: %s", i, result->log);
        glspv_result_free(result);
        baseline = i == 999 ? get_heap_usage() : baseline;
    }
    ck_assert_uint_lt(get_heap_usage(), baseline + 16384);
}
END_TEST

void add_memory_tests(TCase *tests)
{
    tcase_add_test(tests, heap_usage_stays_constant);
}

struct worker {
    pthread_t thread;
    int first;
    struct glspv_result *results[20 * INVALID_SHADER_INDEX];
};

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    for (int i = 0; i < COUNT(worker->results); i++)
        worker->results[i] = compile_shader((worker->first + i) % INVALID_SHADER_INDEX);
    return nullptr;
}

// The threads make the first library calls, and each compiles the shaders in a different order.
START_TEST(concurrent_results_match_serial_results)
{
    static struct worker workers[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        workers[i].first = i;
        ck_assert_int_eq(pthread_create(&workers[i].thread, nullptr, run_worker, &workers[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(workers[i].thread, nullptr);
    for (int i = 0; i < THREAD_COUNT; i++) {
        for (int j = 0; j < COUNT(workers[i].results); j++) {
            struct glspv_result *serial_result = compile_shader((i + j) % INVALID_SHADER_INDEX);
            expect_same_module(serial_result, workers[i].results[j]);
            glspv_result_free(serial_result);
        }
    }
}
END_TEST

void add_threads_tests(TCase *tests)
{
    tcase_add_test(tests, concurrent_results_match_serial_results);
}
