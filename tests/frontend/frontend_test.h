// Helpers shared by the frontend's test suites.
#ifndef GLSPV_TESTS_FRONTEND_TEST_H
#define GLSPV_TESTS_FRONTEND_TEST_H

#include <glspv/glspv.h>

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define V450 "#version 450\n"

// Compiles `text`, after setting `options.size`. #include resolves to the files listed in main.c.
struct glspv_result *compile_text(const char *name, const char *text, struct glspv_options options);

// Checks that `result` failed with `substring` in its log, or succeeded if `substring` is NULL.
// Frees `result`.
void expect_result(struct glspv_result *result, const char *substring);

// Checks that `first` and `second` succeeded with the same module. Frees `second`.
void expect_same_module(const struct glspv_result *first, struct glspv_result *second);

void add_preprocessor_tests(TCase *tests);
void add_diagnostics_tests(TCase *tests);
void add_gl_dialect_tests(TCase *tests);
void add_limits_tests(TCase *tests);
void add_memory_tests(TCase *tests);
void add_threads_tests(TCase *tests);

#endif
