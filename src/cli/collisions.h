// Keeps an output from replacing an input or another output of the same run, under any name.
#ifndef GLSPV_CLI_COLLISIONS_H
#define GLSPV_CLI_COLLISIONS_H

#include "cli/files.h"

// Registers a file that the run reads; "-" is standard input. Only the main thread may call this.
void cli_protect_input(const char *path);

// Returns false, after reporting an error, if an output in `groups` names a registered input, or
// the same file as an output with different contents.
bool cli_check_collisions(const struct cli_outputs *groups, size_t group_count);

#endif
