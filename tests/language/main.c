// Runs the tests of the language.
#include "language_test.h"

#include "../support/run_suite.h"

int main(void)
{
    Suite *suite = suite_create("language");
    TCase *tests = tcase_create("language");
    tcase_set_timeout(tests, 60);
    add_rules_tests(tests);
    add_tables_tests(tests);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
