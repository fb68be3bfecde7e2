// Runs the suite that the argument names.
#include "checks_test.h"

#include "../support/run_suite.h"

int main(int argc, char **argv)
{
    TCase *tests = tcase_create("checks");
    tcase_set_timeout(tests, 300);
    if (argc < 2 || strcmp(argv[1], "shaders") == 0)
        add_shader_tests(tests);
    if (argc < 2 || strcmp(argv[1], "buffers") == 0)
        add_buffer_tests(tests);
    Suite *suite = suite_create("checks");
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
