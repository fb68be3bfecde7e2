// Threads share one cache.
#include "cache_sources.h"

#include <pthread.h>

enum { THREAD_COUNT = 4, ROUND_COUNT = 48, SET_COUNT = 2, MAX_CACHE_SIZE = 1 << 20 };

static struct source_set source_sets[SET_COUNT];
static struct glspv_result *expected_results[SET_COUNT][VARIANT_COUNT];
static struct glspv_cache *cache;
static pthread_barrier_t barrier;

struct worker {
    pthread_t thread;
    uint64_t state;
    size_t failure_count;
};

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    struct glspv_result *result = nullptr;
    pthread_barrier_wait(&barrier);
    for (int round = 0; round < ROUND_COUNT; round++) {
        uint32_t set = generate_number(&worker->state, SET_COUNT);
        uint32_t variant = generate_number(&worker->state, VARIANT_COUNT);
        glspv_result_free(result);
        result = compile_variant(&source_sets[set], variant, cache);
        worker->failure_count += !are_results_equal(result, expected_results[set][variant]) ||
                                 glspv_cache_size(cache) > MAX_CACHE_SIZE;
    }
    // The last result is freed while the main thread frees the cache.
    pthread_barrier_wait(&barrier);
    glspv_result_free(result);
    return nullptr;
}

START_TEST(concurrent_cached_results_match_uncached_results)
{
    for (uint32_t set = 0; set < SET_COUNT; set++) {
        generate_sources(&source_sets[set], 2 + set);
        for (uint32_t variant = 0; variant < VARIANT_COUNT; variant++)
            expected_results[set][variant] = compile_variant(&source_sets[set], variant, nullptr);
    }
    cache = glspv_cache_create(MAX_CACHE_SIZE);
    struct worker workers[THREAD_COUNT];
    pthread_barrier_init(&barrier, nullptr, THREAD_COUNT + 1);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (struct worker){.state = i};
        ck_assert_int_eq(pthread_create(&workers[i].thread, nullptr, run_worker, &workers[i]), 0);
    }
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    ck_assert_uint_gt(glspv_cache_size(cache), 0);
    glspv_cache_free(cache);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        pthread_join(workers[i].thread, nullptr);
        ck_assert_uint_eq(workers[i].failure_count, 0);
    }
    pthread_barrier_destroy(&barrier);
    for (uint32_t set = 0; set < SET_COUNT; set++)
        for (uint32_t variant = 0; variant < VARIANT_COUNT; variant++)
            glspv_result_free(expected_results[set][variant]);
}
END_TEST

int main(void)
{
    return run_tests("cache_threads", &concurrent_cached_results_match_uncached_results, 1);
}
