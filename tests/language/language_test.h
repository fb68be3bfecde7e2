// Declarations shared by the language tests.
#ifndef GLSPV_TESTS_LANGUAGE_TEST_H
#define GLSPV_TESTS_LANGUAGE_TEST_H

#include <check.h>

void add_rules_tests(TCase *tests);
void add_tables_tests(TCase *tests);

#endif
