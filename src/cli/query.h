// glslangValidator's -q: a reflection as lines of text.
#ifndef GLSPV_CLI_QUERY_H
#define GLSPV_CLI_QUERY_H

#include "cli/command.h"

void cli_print_query(const struct glspv_reflection *reflection,
                     const struct cli_query_options *options);

#endif
