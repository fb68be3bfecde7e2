// Concurrent compilations produce the same results as serial compilations. This test also runs
// under ThreadSanitizer.
#include "support.h"

#include <pthread.h>

enum { THREAD_COUNT = 8, ROUND_COUNT = 3, TASK_COUNT = 9 };

static struct glspv_result *run_task(size_t task)
{
    static const struct {
        const char *name, *text;
        struct glspv_options options;
    } tasks[TASK_COUNT - 1] = {
        {"a.vert", vertex_text, {.reflect = true}},
        {"a.frag", fragment_text, {.debug = GLSPV_DEBUG_FULL}},
        {"a.comp", compute_text, {.target = GLSPV_TARGET_VULKAN_1_3}},
        {"a.frag", broken_text, {0}},
        {"a.frag", fragment_text, {.optimize = GLSPV_OPTIMIZE_SPEED, .validate = true}},
        {"a.frag", fragment_text, {.spirv_opt = true}},
        {"a.comp", compute_text, {.target = GLSPV_TARGET_OPENGL}},
        {"a.vert", "void main() { gl_Position = ftransform(); }", {.dialect = GLSPV_DIALECT_GL}},
    };
    if (task == COUNT(tasks)) {
        struct glspv_source sources[] = {{.name = "a.vert", .text = vertex_text},
                                         {.name = "a.frag", .text = fragment_text}};
        return glspv_link(sources, COUNT(sources), nullptr);
    }
    struct glspv_options options = tasks[task].options;
    options.size = sizeof options;
    return compile_text(tasks[task].name, tasks[task].text, &options);
}

struct worker {
    pthread_t thread;
    pthread_barrier_t *start;
    size_t first_task;
    struct glspv_result *results[ROUND_COUNT * TASK_COUNT];
};

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    pthread_barrier_wait(worker->start);
    for (size_t i = 0; i < COUNT(worker->results); i++)
        worker->results[i] = run_task((worker->first_task + i) % TASK_COUNT);
    return nullptr;
}

// The threads make the process's first library calls, and exit before their results are read.
START_TEST(concurrent_results_match_serial_results)
{
    struct worker workers[THREAD_COUNT];
    pthread_barrier_t start;
    pthread_barrier_init(&start, nullptr, THREAD_COUNT);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (struct worker){.start = &start, .first_task = i / 2};
        ck_assert_int_eq(pthread_create(&workers[i].thread, nullptr, run_worker, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREAD_COUNT; i++)
        pthread_join(workers[i].thread, nullptr);
    pthread_barrier_destroy(&start);

    struct glspv_result *serial_results[TASK_COUNT];
    size_t failures = 0;
    for (size_t task = 0; task < TASK_COUNT; task++) {
        serial_results[task] = run_task(task);
        failures += serial_results[task]->status != GLSPV_OK;
    }
    ck_assert_uint_eq(failures, 1);
    for (struct worker *worker = workers; worker < workers + THREAD_COUNT; worker++) {
        for (size_t i = 0; i < COUNT(worker->results); i++) {
            ck_assert(are_results_equal(worker->results[i],
                                        serial_results[(worker->first_task + i) % TASK_COUNT]));
            glspv_result_free(worker->results[i]);
        }
    }
    for (size_t task = 0; task < TASK_COUNT; task++)
        glspv_result_free(serial_results[task]);
}
END_TEST

int main(void)
{
    return run_tests("threads", &concurrent_results_match_serial_results, 1);
}
