// The contents of the output files. Each function adds one output.
#ifndef GLSPV_CLI_FORMATS_H
#define GLSPV_CLI_FORMATS_H

#include "cli/command.h"
#include "cli/files.h"

// Adds the words of `module`, in the command's output format.
void cli_add_words(struct cli_outputs *outputs, const char *path, const struct cli_command *command,
                   const struct glspv_module *module);

// Adds the outputs of --reflect and --print-features, if those flags are set.
void cli_add_reports(struct cli_outputs *outputs, const struct cli_command *command,
                     const struct glspv_result *result);

struct cli_names {
    const char **items;
    size_t count;
};

// Appends a name unless it is there already.
void cli_add_name(struct cli_names *names, const char *name);

// Adds a make and Ninja rule for each of `targets`. Reports an error and returns false if a name
// cannot be escaped.
bool cli_add_dependencies(struct cli_outputs *outputs, const char *path,
                          const struct cli_names *targets, const struct cli_names *sources);

#endif
