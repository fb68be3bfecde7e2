// Checks one random program, or a range of seeds in worker processes.
#ifndef GLSPV_TESTS_PROPERTY_CHECK_H
#define GLSPV_TESTS_PROPERTY_CHECK_H

#include "program.h"

#include <glspv/glspv.h>

enum { TIMEOUT_SECONDS = 60 }; // for one configuration of one program

enum check_result {
    PASSED,
    REJECTED,
    INVALID,
    WRONG_VALUES,
    COMPILER_CRASHED,
    DRIVER_CRASHED,
    RESULT_COUNT
};

struct check_options {
    struct generator_options generator;
    const char *compiler; // a shell command that replaces the library, or NULL
    bool uses_glslang;

    bool validates_only;
    bool quiet; // suppresses the details of a failure
};

// Lives in shared memory, so that the parent process can report where a worker crashed.
struct check_progress {
    unsigned long seed;
    unsigned configuration, target;
    bool in_driver;
};

// check.c. A seed has up to six configurations: no optimization, -O and -Os, and then the same with
// callbacks.
unsigned get_configuration_count(const struct program *program,
                                 const struct check_options *options);
// Compiles, validates and executes the configuration that `progress` names.
enum check_result check_configuration(const struct program *program,
                                      const struct check_options *options,
                                      struct check_progress *progress);
void report_failure(const struct check_progress *progress, enum check_result result);
bool configuration_has_callbacks(unsigned configuration);

// device.c. The device opens at the first call in a process. Returns whether the results equal
// `expected`.
bool execute_module(const struct program *program, const struct glspv_module *module,
                    const struct evaluation *expected, bool quiet);
void close_device(void);

// workers.c. Each returns the number of failed seeds.
unsigned long check_seeds(unsigned long first_seed, unsigned long seed_count, unsigned job_count,
                          const struct check_options *options);
// Prints the program of `seed` without the statements that its first failure does not need.
unsigned long reduce_seed(unsigned long seed, const struct check_options *options);

#endif
