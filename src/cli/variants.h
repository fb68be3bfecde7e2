// --variants: reads the list of variants, and reports those whose modules are identical.
#ifndef GLSPV_CLI_VARIANTS_H
#define GLSPV_CLI_VARIANTS_H

#include "cli/jobs.h"

// One line of the list.
struct cli_variant {
    const char *location; // FILE:LINE
    char **arguments;     // ends with NULL
};

// Returns the variants in the file at `path` and stores their `count`, or exits with an error.
struct cli_variant *cli_read_variants(const char *path, size_t *count);

// Names the variant after its diagnostics, if `job` is one and has any.
void cli_report_variant_status(const struct cli_job *job);

// Prints which of the successful `jobs` have the same modules as an earlier one, and the totals.
void cli_report_identical_variants(const struct cli_job *jobs, size_t count);

#endif
