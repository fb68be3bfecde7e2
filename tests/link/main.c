#include "support.h"

#include "../support/run_suite.h"

int main(void)
{
    Suite *suite = suite_create("link");
    suite_add_tcase(suite, create_numbering_tests());
    suite_add_tcase(suite, create_linking_tests());
    suite_add_tcase(suite, create_reflection_tests());
    suite_add_tcase(suite, create_json_tests());
    suite_add_tcase(suite, create_rebind_tests());
    suite_add_tcase(suite, create_program_binary_tests());
    suite_add_tcase(suite, create_strict_tests());
    suite_add_tcase(suite, create_limits_tests());
    suite_add_tcase(suite, create_gl_api_tests());
    suite_add_tcase(suite, create_subroutine_tests());
    return run_suite(suite);
}
