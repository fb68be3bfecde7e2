#ifndef GLSPV_TESTS_RUN_SUITE_H
#define GLSPV_TESTS_RUN_SUITE_H

#include <check.h>
#include <stdlib.h>

// Runs and frees the suite, and returns main's status. A run that selects no test fails.
static inline int run_suite(Suite *suite)
{
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) && !srunner_ntests_failed(runner);
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
