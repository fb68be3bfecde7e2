// The outputs of --reflect and --reflect-header, and their flags in both command-line syntaxes.
#ifndef GLSPV_CLI_REFLECTION_H
#define GLSPV_CLI_REFLECTION_H

#include "cli/arguments.h"
#include "cli/files.h"

extern const struct cli_flag_group cli_reflection_flags;

// Returns the flag with which `command` writes a reflection file, or NULL if it writes none.
const char *cli_get_reflection_flag(const struct cli_command *command);

// Exits with an error if the reflection flags of `command` conflict.
void cli_check_reflection_flags(const struct cli_command *command);

// Sets the members of `options` that request the reflection which `command` needs.
void cli_request_reflection(const struct cli_command *command, struct glspv_options *options);

void cli_add_reflection_outputs(struct cli_outputs *outputs, const struct cli_command *command,
                                const struct glspv_reflection *reflection);

#endif
