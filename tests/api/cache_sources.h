// Seeded random sources that exercise the preprocessor, for the tests of the cache.
#ifndef GLSPV_TESTS_API_CACHE_SOURCES_H
#define GLSPV_TESTS_API_CACHE_SOURCES_H

#include "support.h"

enum { SOURCE_CAPACITY = 1 << 16, HEADER_COUNT = 2, VARIANT_COUNT = 32 };

struct source_set {
    char main_text[SOURCE_CAPACITY];
    char header_texts[HEADER_COUNT][SOURCE_CAPACITY];
};

uint32_t generate_number(uint64_t *state, uint32_t bound);
void generate_sources(struct source_set *sources, uint64_t seed);

// The bits of `variant`, which is below VARIANT_COUNT, select macros and options.
struct glspv_result *compile_variant(const struct source_set *sources, uint32_t variant,
                                     struct glspv_cache *cache);

#endif
