// A cache never changes a result, and stays within its size.
#include "cache_sources.h"

#include <string.h>

static struct source_set sources;

// Returns the status.
static enum glspv_status expect_same_result(uint32_t variant, struct glspv_cache *cache)
{
    struct glspv_result *expected = compile_variant(&sources, variant, nullptr);
    struct glspv_result *actual = compile_variant(&sources, variant, cache);
    ck_assert_msg(are_results_equal(actual, expected), "variant %u differs:\n%s\nexpected:\n%s",
                  variant, actual->log, expected->log);
    enum glspv_status status = expected->status;
    glspv_result_free(actual);
    glspv_result_free(expected);
    return status;
}

// The smaller sizes force evictions, and recordings that end early.
START_TEST(results_do_not_depend_on_the_cache)
{
    static const size_t max_sizes[] = {64 << 20, 1, 64 << 10, 90 << 10, 400 << 10};
    size_t success_count = 0, failure_count = 0;
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT(max_sizes); i++) {
        struct glspv_cache *cache = glspv_cache_create(max_sizes[i]);
        for (uint64_t seed = 8 * i; seed < 8 * i + (i ? 5 : 16); seed++) {
            generate_sources(&sources, seed);
            for (int round = 0; round < 20; round++) {
                bool succeeded =
                    expect_same_result(generate_number(&state, VARIANT_COUNT), cache) == GLSPV_OK;
                ++*(succeeded ? &success_count : &failure_count);
                ck_assert_uint_le(glspv_cache_size(cache), max_sizes[i]);
            }
        }
        glspv_cache_free(cache);
    }
    ck_assert_uint_gt(success_count, 200);
    ck_assert_uint_gt(failure_count, 50);
}
END_TEST

// An edit in the last bytes keeps the file's name, address, length and hash.
START_TEST(a_changed_file_is_not_served_stale)
{
    struct glspv_cache *cache = glspv_cache_create(0);
    generate_sources(&sources, 2);
    char *header = sources.header_texts[0];
    memset(header, ' ', 1023);
    memcpy(header + 1023, "\nv += 0.0;", sizeof "\nv += 0.0;");
    for (int digit = 0; digit < 4; digit++) {
        header[1031] = (char)('0' + digit);
        for (int round = 0; round < 8; round++)
            ck_assert_int_eq(expect_same_result(16, cache), GLSPV_OK);
    }
    glspv_cache_free(cache);
}
END_TEST

START_TEST(repeated_files_are_recorded_once)
{
    struct glspv_cache *cache = glspv_cache_create(0);
    ck_assert_uint_eq(glspv_cache_size(cache), 0);
    generate_sources(&sources, 2);
    size_t sizes[12];
    for (size_t i = 0; i < COUNT(sizes); i++) {
        expect_same_result(0, cache);
        sizes[i] = glspv_cache_size(cache);
    }
    ck_assert_uint_gt(sizes[0], 0);
    ck_assert_uint_eq(sizes[1], sizes[0]);
    ck_assert_uint_gt(sizes[5], sizes[1] + strlen(sources.main_text));
    ck_assert_uint_eq(sizes[11], sizes[5]);

    // A result takes its memory from the cache, and returns it.
    struct glspv_result *result = compile_variant(&sources, 0, cache);
#ifndef __SANITIZE_ADDRESS__ // where the arena has no chunks
    ck_assert_uint_lt(glspv_cache_size(cache), sizes[11]);
#endif
    glspv_result_free(result);
    ck_assert_uint_eq(glspv_cache_size(cache), sizes[11]);
    glspv_cache_free(cache);
}
END_TEST

START_TEST(results_outlive_the_cache)
{
    struct glspv_cache *cache = glspv_cache_create(0);
    generate_sources(&sources, 3);
    struct glspv_result *results[16];
    for (uint32_t i = 0; i < COUNT(results); i++)
        results[i] = compile_variant(&sources, i, cache);
    glspv_cache_free(cache);
    for (uint32_t i = 0; i < COUNT(results); i++) {
        struct glspv_result *expected = compile_variant(&sources, i, nullptr);
        ck_assert(are_results_equal(results[i], expected));
        glspv_result_free(expected);
        glspv_result_free(results[i]);
    }
    ck_assert_uint_eq(glspv_cache_size(nullptr), 0);
    glspv_cache_free(nullptr);
}
END_TEST

int main(void)
{
    const TTest *const tests[] = {results_do_not_depend_on_the_cache,
                                  a_changed_file_is_not_served_stale,
                                  repeated_files_are_recorded_once, results_outlive_the_cache};
    return run_tests("cache", tests, COUNT(tests));
}
