// The flags that select warnings and the format of diagnostics, in both command-line syntaxes.
#ifndef GLSPV_CLI_WARNINGS_H
#define GLSPV_CLI_WARNINGS_H

#include "cli/arguments.h"

extern const struct cli_flag_group cli_warning_flags;

#endif
