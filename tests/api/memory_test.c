// The library when malloc fails, and over many compilations. This program replaces glibc's malloc,
// so the failures also reach the C++ code of SPIRV-Tools.
#include "support.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);

static long allocations;
static long first_failure = -1, failure_count;

static bool should_fail_allocation(void)
{
    long index = allocations++;
    return first_failure >= 0 && index >= first_failure && index - first_failure < failure_count;
}

GLSPV_API void *malloc(size_t size)
{
    return should_fail_allocation() ? nullptr : __libc_malloc(size);
}

GLSPV_API void *calloc(size_t nmemb, size_t size)
{
    return should_fail_allocation() ? nullptr : __libc_calloc(nmemb, size);
}

GLSPV_API void *realloc(void *ptr, size_t size)
{
    return should_fail_allocation() ? nullptr : __libc_realloc(ptr, size);
}

enum outcome { OUT_OF_MEMORY, SUCCEEDED, NO_FAILURE_INJECTED, UNEXPECTED_RESULT };

// Compiles with `count` allocations failing from index `first`, and then again without failures.
static enum outcome compile_with_failures(const struct glspv_options *options, long first,
                                          long count)
{
    allocations = 0;
    first_failure = first;
    failure_count = count;
    struct glspv_result *injected_result = compile_text("a.frag", fragment_text, options);
    first_failure = -1;
    bool reached = allocations > first;

    struct glspv_result *reference_result = compile_text("a.frag", fragment_text, options);
    bool out_of_memory =
        injected_result->status == GLSPV_ERROR_MEMORY && strstr(injected_result->log, "memory");
    if (reference_result->status != GLSPV_OK ||
        !(out_of_memory || are_results_equal(injected_result, reference_result))) {
        fprintf(stderr, "with allocation failures, status %d: %swithout: %s\n",
                injected_result->status, injected_result->log, reference_result->log);
        return UNEXPECTED_RESULT;
    }
    return out_of_memory ? OUT_OF_MEMORY : reached ? SUCCEEDED : NO_FAILURE_INJECTED;
}

// Each trial runs in a new process, so that the library's one-time initialization also sees
// failures.
static void inject_failures_at_each_index(const struct glspv_options *options, long count)
{
    int out_of_memory = 0;
    for (long first = 0;; first += 1 + first / 32) {
        int status;
        pid_t child = fork();
        ck_assert_int_ge(child, 0);
        if (child == 0)
            _exit(compile_with_failures(options, first, count));
        waitpid(child, &status, 0);
        ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) < UNEXPECTED_RESULT,
                      "wait status %#x when allocation %ld fails", status, first);
        if (WEXITSTATUS(status) == NO_FAILURE_INJECTED)
            break;
        out_of_memory += WEXITSTATUS(status) == OUT_OF_MEMORY;
    }
    ck_assert_int_ge(out_of_memory, 2); // the context, and a chunk
}

START_TEST(one_allocation_fails)
{
    inject_failures_at_each_index(
        &(struct glspv_options){.size = sizeof(struct glspv_options), .reflect = true}, 1);
}
END_TEST

START_TEST(all_later_allocations_fail)
{
    inject_failures_at_each_index(nullptr, __LONG_MAX__);
}
END_TEST

START_TEST(allocations_of_the_optimizer_fail)
{
    struct glspv_options options = {
        .size = sizeof options, .optimize = GLSPV_OPTIMIZE_SIZE, .output = GLSPV_OUTPUT_ASSEMBLY};
    // Loads the component module first: its static constructors cannot report a failure.
    glspv_result_free(compile_text("a.frag", fragment_text, &options));
    inject_failures_at_each_index(&options, __LONG_MAX__);
    options.spirv_opt = true;
    // The same holds for the optimizer's local statics, which SPIRV-Tools builds without
    // exceptions.
    glspv_result_free(compile_text("a.frag", fragment_text, &options));
    inject_failures_at_each_index(&options, __LONG_MAX__);
}
END_TEST

static size_t get_heap_usage(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static size_t get_heap_usage_after(long compilations)
{
    static const char *const sources[][2] = {{"a.vert", vertex_text},
                                             {"a.frag", fragment_text},
                                             {"a.comp", compute_text},
                                             {"a.frag", broken_text}};
    for (long i = 0; i < compilations; i++)
        glspv_result_free(compile_text(sources[i % 4][0], sources[i % 4][1], nullptr));
    return get_heap_usage();
}

// The tolerance covers malloc's caches, and is less than one minimal block per compilation.
START_TEST(heap_usage_stays_constant)
{
    const char *count_text = getenv("GLSPV_TEST_COMPILATIONS");
    size_t before = get_heap_usage_after(400);
    size_t after = get_heap_usage_after(count_text ? strtol(count_text, nullptr, 10) : 4000);
    ck_assert_uint_le(after, before + 16 * 1024);
}
END_TEST

// Averages over many results, so that malloc's caches are negligible.
START_TEST(trimmed_result_size_is_near_module_size)
{
    struct glspv_result *results[100];
    size_t before = get_heap_usage();
    for (size_t i = 0; i < COUNT(results); i++)
        results[i] = glspv_result_trim(compile_text("a.frag", fragment_text, nullptr));
    size_t bytes_per_result = (get_heap_usage() - before) / COUNT(results);
    ck_assert_uint_le(bytes_per_result,
                      results[0]->modules[0]->word_count * sizeof(uint32_t) + 2048);
    for (size_t i = 0; i < COUNT(results); i++)
        glspv_result_free(results[i]);
}
END_TEST

int main(void)
{
    const TTest *tests[] = {one_allocation_fails, all_later_allocations_fail,
                            allocations_of_the_optimizer_fail, heap_usage_stays_constant,
                            trimmed_result_size_is_near_module_size};
    return run_tests("memory", tests, COUNT(tests));
}
