// Running a list of Check tests.
#ifndef GLSPV_TESTS_API_SUITE_H
#define GLSPV_TESTS_API_SUITE_H

#include <check.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Returns the exit status.
int run_tests(const char *name, const TTest *const *tests, size_t count);

#endif
