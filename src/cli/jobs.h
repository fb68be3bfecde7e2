// Reads and compiles the inputs, in parallel with -j.
#ifndef GLSPV_CLI_JOBS_H
#define GLSPV_CLI_JOBS_H

#include "cli/command.h"
#include "cli/formats.h"

enum cli_job_kind { CLI_JOB_COMPILE, CLI_JOB_LINK, CLI_JOB_ASSEMBLE };

// One call of the library.
struct cli_job {
    enum cli_job_kind kind;
    const struct cli_command *command;           // NULL means that of the run
    const char *variant_name, *variant_location; // NULL without --variants
    const struct cli_input *inputs;
    size_t input_count;
    bool loads_binaries; // a link's inputs are program binaries
    const char *key;     // the key with which the binaries were saved

    bool check_sources_on_error; // after an error before translation, compute `sources_are_valid`

    bool sources_are_valid;       // each source is valid alone, so the error is a link error
    struct glspv_result *result;  // for the caller to free; NULL if an input couldn't be read
    const char *unreadable_input; // the name of the input that could not be read
    int read_error;               // the errno of that failure
    bool done;
    bool succeeded; // it compiled, and its outputs were written
};

// Runs the jobs. Calls `finish` for each, on this thread and in their order. No output may
// then replace a file that one of them included.
void cli_run_jobs(const struct cli_command *command, struct cli_job *jobs, size_t count,
                  void (*finish)(void *user, struct cli_job *), void *user);

// Prints the job's diagnostics.
void cli_report_job(const struct cli_command *command, const struct cli_job *job);

// Appends the names of the job's inputs, and of the files that they include.
void cli_list_sources(struct cli_names *names, const struct cli_job *job);

#endif
