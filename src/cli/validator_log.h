// Diagnostics in glslangValidator's format, which editor plug-ins parse.
#ifndef GLSPV_CLI_VALIDATOR_LOG_H
#define GLSPV_CLI_VALIDATOR_LOG_H

#include "cli/jobs.h"

// Prints the diagnostics of `job`, which must have a result, as "ERROR: 0:3: message".
void cli_print_validator_log(const struct cli_command *command, const struct cli_job *job);

#endif
